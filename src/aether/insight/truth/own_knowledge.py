"""What people know of their own affairs: their secrets, what they lived through, and what the author wrote of them."""

from functools import cache

from aether import Fact, Source, World
from aether.core.facts import mentions
from aether.domain.tables import tables_of
from aether.insight import curations
from aether.mind.records import Evidence
from aether.mind.tables import EVIDENCE


class OwnKnowledge:
    def __init__(self, world: World) -> None:
        self._world, self._tables = world, tables_of(world)
        self._lived = cache(self._find_lived)
        self.covers: dict[Fact, Fact] = {}
        """Each cover story, and the secret that it hides."""
        self._secrets: dict[str, list[Fact]] = {}
        for owner, secrets in sorted(self._tables.secrets.rows.items()):
            for secret in (each for each in secrets if not each.confided):
                if secret.cover:
                    self.covers[secret.cover] = secret.stated
                if mentions(secret.stated, owner):
                    self._secrets.setdefault(secret.stated.attribute, []).append(secret.stated)

    def secrets(self, attribute: str) -> list[Fact]:
        """Those that are kept by someone whom they are about."""
        return self._secrets.get(attribute, [])

    def bearing_on(self, fact: Fact) -> list[Fact]:
        """What is known on a fact's topic by the people whom it names, and by any whose secret it is."""
        known = [*self.secrets(fact.attribute)]
        for term in (fact.subject, fact.value):
            if term in self._tables.characters.rows:
                known += self._lived(str(term)).get(fact.attribute, ())
        return [each for each in known if each.subject == fact.subject]

    def _find_lived(self, who: str) -> dict[str, list[Fact]]:
        tables, lived = self._tables, dict[str, list[Fact]]()
        changes = (
            change
            for each in curations.standing(self._world, who)
            for change in curations.changes_of(self._world, each)
        )
        planted = {after.seq for component, _, _, after in changes if component is EVIDENCE and after}
        for evidence in tables.evidence.shelves[who].rows.values():
            fact = evidence.fact
            lasts = fact.at is not None or not tables.attribute(fact.attribute).changes
            if lasts and evidence.seq not in planted and _is_sure(evidence, who):
                lived.setdefault(fact.attribute, []).append(fact)
        return lived


def _is_sure(evidence: Evidence, who: str) -> bool:
    if evidence.tellers or evidence.via or evidence.confidence < 1 or evidence.standing not in ("", "ruling"):
        return False
    if evidence.first_hand:
        return mentions(evidence.fact, who)
    return evidence.fact.subject == who and evidence.source in (Source.ASSUMED, Source.INFERRED)
