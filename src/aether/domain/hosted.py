"""What a host tells its world ahead of events: who is near whom, and what characters can do."""

import re
from collections.abc import Mapping, Sequence

from aether.core.checks import Prose, Words, checked
from aether.core.clock import MINUTE
from aether.core.facts import ACTIVE, STATUS, Fact, FactField, Value
from aether.core.patterns import ACTOR, variables_in
from aether.core.settings import Share
from aether.domain.own_verbs import MOST_VERBS, WithOwnVerbs
from aether.domain.records import HostVerb
from aether.domain.tables import WorldTables
from aether.domain.undeclared import note_things
from aether.errors import AetherValidationError
from aether.language.templates import check_slots
from aether.limits import quoted
from aether.mind.atomic import atomic

HOST = "aether.host"
"""The module of a host's verbs and events."""
MOST_NEAR = 1000
LONGEST_TEXT = 10_000
MOST_FACTS = 100
"""Of an observation, and of what a verb needs or achieves."""
A_NAME = re.compile(r"[^\W\d]\w{0,49}")
"""That of a host's verb, a type of event or one of its parts."""
_TAKEN = ("actor", "words", "text", "facts", "parts", "importance", "claim", "topic", "truthfulness", "hedged")
"""The other slots and attributes of a host's event."""


class Hosted(WithOwnVerbs):
    @property
    def hosted(self) -> bool:
        """Whether a host owns space: nobody perceives or acts unless it says so."""
        return self._tables.is_hosted

    def near(self, character_id: str) -> list[str]:
        """The people and things that the host has put near a character."""
        return [*self._tables.nearness.rows.get(self._tables.require(character_id, "character"), ())]

    @atomic
    @checked
    def set_near(self, near: Mapping[str, Sequence[Words]]) -> None:
        """Say all that each of these characters is now near: people whom it could talk to, and things in its reach.

        Two people are near each other if either is given the other. A thing may have any name.
        """
        tables = self._tables
        require_a_host(tables, "say who is near whom")
        wanted = {tables.require(who, "character"): {*names} - {who} for who, names in near.items()}
        for who in near:
            for other in tables.characters.rows.keys() & {*tables.nearness.rows.get(who, ()), *near[who]} - {who}:
                if other not in wanted:
                    wanted[other] = {each for each in tables.nearness.rows.get(other, ()) if each not in near}
                if other in near[who]:
                    wanted[other].add(who)
        for who in sorted(wanted):
            put_near(tables, who, wanted[who])
        note_things(tables, (), (name for names in near.values() for name in names))

    @atomic
    @checked
    def add_host_verb(
        self,
        name: Words,
        *,
        needs: Sequence[FactField] = (),
        achieves: Sequence[FactField] = (),
        wording: Prose = "",
        importance: Share = 0.4,
    ) -> None:
        """Declare something that the host can play out, in place of any verb of that name.

        `?actor` is whoever does it and `?target` its target. Any other variable is a parameter.
        """
        tables = self._tables
        require_a_host(tables, "declare a host's verbs")
        check_a_hosts_name(tables, name, "A verb's name")
        is_one_too_many = len(tables.host_verbs.rows) >= MOST_VERBS and name not in tables.host_verbs.rows
        if is_one_too_many or max(len(needs), len(achieves)) > MOST_FACTS:
            raise AetherValidationError(
                f"A world has at most {MOST_VERBS:,} verbs, and each needs and achieves {MOST_FACTS} facts at most."
            )
        verb = HostVerb(tuple(needs), tuple(achieves), wording, importance)
        for fact in (*needs, *achieves):
            if fact.subject is None or fact.value is None or fact.at is not None:
                raise AetherValidationError(f"Each fact of {name} needs a subject and a value, and has no time.")
            check_words(fact)
        for part in parts_of(verb):
            check_a_part(part)
        check_slots(wording, ("actor", *parts_of(verb)), f"The wording of {name}")
        tables.host_verbs.set(name, verb)


def parts_of(verb: HostVerb) -> list[str]:
    """Its parameters, and `target` if it has one."""
    variables = (each for fact in (*verb.achieves, *verb.needs) for each in variables_in(fact) if each != ACTOR)
    return [*dict.fromkeys(str(each)[1:] for each in variables)]


def require_a_host(tables: WorldTables, deed: str) -> None:
    if not tables.is_hosted:
        raise AetherValidationError(f"Only a hosted world lets you {deed}. Create it with `hosted=True`.")


def check_a_hosts_name(tables: WorldTables, name: str, what: str) -> None:
    """It becomes the type of an event. One of a module's would be read for attributes that it does not have."""
    if not A_NAME.fullmatch(name):
        raise AetherValidationError(f"{what} is one word of up to 50 letters, digits and _, and not {quoted(name)}.")
    if module := tables.faculties.module_of_event(name):
        raise AetherValidationError(f"{what} cannot be {name!r}, which is an event of the module {module}.")


def check_words(fact: Fact) -> None:
    words = "".join([part for part in fact[:3] if isinstance(part, str)])
    if len(words) > LONGEST_TEXT or not (words.isascii() or words == words.encode(errors="replace").decode()):
        raise AetherValidationError(f"A fact is Unicode text, of {LONGEST_TEXT:,} characters at most.")


def check_a_part(name: str) -> None:
    if not A_NAME.fullmatch(name) or name.startswith(("_", "model_")) or name in _TAKEN:
        raise AetherValidationError(f"{quoted(name)} cannot name a part. Use one word, other than {', '.join(_TAKEN)}.")


def put_near(tables: WorldTables, who: str, names: set[str]) -> None:
    """Whoever's surroundings have changed thinks again."""
    if len(names) > MOST_NEAR:
        raise AetherValidationError(f"{who} cannot be near more than {MOST_NEAR:,} people and things.")
    if (near := tuple(sorted(names))) != tables.nearness.rows.get(who, ()):
        tables.nearness.set(who, near or None)
        if agent := tables.agents.rows.get(who):
            tables.agents.set(who, agent._replace(alarm=tables.now // MINUTE))


def part_from_everyone(tables: WorldTables, name: str) -> None:
    for who in sorted(who for who, near in tables.nearness.rows.items() if name in near):
        put_near(tables, who, {*tables.nearness.rows[who]} - {name})


def note_what_is_so(tables: WorldTables, fact: Fact) -> None:
    """A hosted world's truth is what its host last said of the present."""
    subject, attribute = fact.subject, fact.attribute
    if subject is None or fact.at is not None or tables.attribute(attribute).many:
        return
    known: dict[str, Value] = tables.observed.rows.get(subject, {})
    if attribute == STATUS and subject in tables.characters.rows and not fact.denied:
        tables.statuses.set(subject, None if fact.value == ACTIVE else str(fact.value))
    elif not fact.denied and known.get(attribute) != fact.value:
        tables.observed.set(subject, {**known, attribute: fact.value})
    elif fact.denied and attribute in known and known[attribute] == fact.value:
        tables.observed.set(subject, {**known, attribute: None})
