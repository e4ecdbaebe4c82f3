"""What an author writes into a mind, read as facts. Unlike a player, an author may name anything in the world."""

from collections.abc import Iterator
from functools import cached_property

from aether.agency.reasoning import TAKEN_BY
from aether.core.facts import Fact, Value
from aether.domain.world import World
from aether.language.en.corrections import FIRST_OR_SECOND_PERSON, TAKING, Assertion, assertions
from aether.language.words import words_of
from aether.play.narration.wording import Wording
from aether.play.parser.claims import Speech
from aether.play.scope import NotUnderstood, Scope

MOST_SENTENCES = 20


class _Everything(Scope):
    @cached_property
    def known(self) -> dict[str, int | None]:
        tables = self.tables
        secrets = (each.stated.subject for row in tables.secrets.rows.values() for each in row)
        topics = (subject for subject, _ in self.trail.topics())
        return dict.fromkeys(sorted({*tables.entities.rows, *tables.guises.rows, *filter(None, (*secrets, *topics))}))

    def believes(self, fact: Fact) -> bool:
        """Words that are already held as a proposition may still be read as a fact."""
        return False


class _Statement(Speech):
    def _wordings(self) -> Iterator[tuple[str, str, Value, bool]]:
        """Every world has minds that conclude who took a thing, whether or not it has a word for theft."""
        tables = self._scope.tables
        declared = {*tables.attributes.rows, *tables.attributes_of_modules}
        yield from ((each, TAKEN_BY, True, False) for name, each in TAKING.items() if name not in declared)
        yield from super()._wordings()


def facts_in(world: World, character_id: str, text: str) -> list[Fact]:
    """One for each sentence that can be read. "I" is the character."""
    scope = _Everything(Wording(world, character_id))
    sentences = [*assertions(text)][:MOST_SENTENCES]
    found = (next(filter(None, (_read(scope, each) for each in readings)), None) for readings in sentences)
    return [*dict.fromkeys(filter(None, found))]


def _read(scope: Scope, assertion: Assertion) -> Fact | None:
    try:
        name = words_of(assertion.quoted_from)
        speaker = scope.mentioned(name, ("character",)) if name else None
        fact = _Statement(scope, speaker).statement(assertion.words).fact if assertion.words else None
    except NotUnderstood:
        return None
    if fact is None or speaker is None:
        return fact
    # It was read as if said to its speaker, so "I" and "you" have changed places.
    is_personal = not FIRST_OR_SECOND_PERSON.isdisjoint(words_of(assertion.words))
    swapped: dict[object, str] = {scope.actor: speaker, speaker: scope.actor} if is_personal else {}
    return fact._replace(subject=swapped.get(fact.subject, fact.subject), value=swapped.get(fact.value, fact.value))
