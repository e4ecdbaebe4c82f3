"""What a character will not say, and to whom."""

from aether.core.facts import Fact, overlaps, span_of, topic_of
from aether.mind.records import SecretRow
from aether.mind.tables import MindTables


def guards(tables: MindTables, owner: str) -> list[SecretRow]:
    """Its secrets, and as secrets numbered 0, what its goals need kept quiet."""
    found = list(tables.secrets.rows.get(owner, ()))
    if found and (identities := tables.identities(owner)):
        found = [
            each._replace(fact=identities.in_fact(each.fact), shared_with=tuple(map(identities.of, each.shared_with)))
            for each in found
        ]
    furtive = tables.settings(owner).furtive
    for goal in tables.goals.parts(owner).values():
        want = goal.want
        if want and goal.status != "failed" and (goal.kind == "conceal" or (furtive and tables.is_item(want.subject))):
            found.append(SecretRow(0, want, None))
    return found


def touches(tables: MindTables, guard: SecretRow, fact: Fact) -> bool:
    """Whether stating or asking for a fact bears on a secret."""
    secret = guard.stated
    if guard.for_a_goal and tables.is_item(secret.subject) and secret.subject in (fact.subject, fact.value):
        return True
    if topic_of(secret.subject, secret.attribute) != topic_of(fact.subject, fact.attribute):
        return False
    if tables.attribute(fact.attribute).many and fact.value not in (None, secret.value):
        return False
    if secret.at is None or not tables.attribute(fact.attribute).changes:
        return True
    return fact.at is not None and overlaps(secret.at, *span_of(fact.at))


_AGAINST_VALUES = {"honesty": "lie", "honest": "lie", "discretion": "gossip", "property": "take"}


def forbidding(values: tuple[str, ...], *deeds: str) -> str | None:
    """The value, if any, that forbids one of these deeds: an action's type, or `lie`, `gossip` or `take`."""
    for value in values:
        folded = value.casefold().strip()
        if _AGAINST_VALUES.get(folded) in deeds or (folded.startswith("never ") and folded[6:].strip() in deeds):
            return value
    return None
