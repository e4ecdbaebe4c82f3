"""What a world has in store: endings, and the data that systems work on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from aether.core.checks import Words, checked
from aether.core.facts import FactField
from aether.core.patterns import is_variable
from aether.domain.components import ComponentTable
from aether.domain.records import Ending, Reckoning
from aether.domain.stage import Stage
from aether.errors import AetherValidationError
from aether.journal.commits import Cause
from aether.journal.component import Component, explain
from aether.limits import check_size
from aether.mind.atomic import atomic
from aether.mind.tables import WORLD

V = TypeVar("V")


class Unfolding(Stage):
    @property
    def _cause(self) -> Cause | None:
        return self._tables.journal.cause

    @property
    def ticking(self) -> bool:
        """Whether a tick or a turn of `interact` is under way. Ticks then move the clock, and an action should not."""
        return self._cause is not None and self._cause.kind in ("turn", "tick")

    @property
    def ending(self) -> Ending | None:
        """How the story ended, once it has."""
        return self._tables.outcome.rows.get(WORLD)

    @property
    def endings(self) -> tuple[Ending, ...]:
        return self._tables.endings.rows.get(WORLD, ())

    @atomic
    @checked
    def add_ending(
        self,
        text: Words,
        *,
        won: bool,
        accused: str | None = None,
        believing: Sequence[FactField] = (),
        holding: Sequence[str] = (),
    ) -> None:
        """What an accusation leads to. The first ending that fits is the one reached.

        It fits if it names the `accused` or nobody, and the accuser believes those facts and holds those items.
        """
        suspect = (
            accused if accused is None or accused in self._tables.disguises.values() else self.characters[accused].id
        )
        ending = Ending(text, won, suspect, tuple(believing), tuple(self.items[item].id for item in holding))
        self._tables.endings.set(WORLD, (*self.endings, ending))

    @atomic
    @checked
    def add_epilogue(
        self,
        about: FactField,
        *,
        heading: str = "",
        who: Sequence[str] = (),
        truth: Sequence[FactField] = (),
        nobody: str | None = None,
    ) -> None:
        """Have any ending go on to tell who believed a fact, and why. The fact may have variables."""
        if about.denied or any(each.subject is None for each in (about, *truth)):
            raise AetherValidationError("An epilogue is about a plain fact: [subject, attribute, value].")
        loose = [term for each in truth for term in (each.subject, each.value) if is_variable(term)]
        if loose := [term for term in loose if term not in (about.subject, about.value)]:
            raise AetherValidationError(f"Nothing gives {loose[0]} a value. Name it in `about`.")
        epilogue = self._tables.epilogue
        epilogue.set(
            WORLD, (*epilogue.rows.get(WORLD, ()), Reckoning(about, heading, tuple(who), tuple(truth), nobody))
        )

    @atomic
    def add_story(self, **pattern: Any) -> None:
        """Have the chronicle look for a kind of story, in place of any of that name. The keys are a scenario's."""
        from aether.rules.story_patterns import CONCLUDED, MISREMEMBERED, TOLD, StoryPattern

        check_size(pattern)
        try:
            story = StoryPattern.model_validate(pattern)
        except ValidationError as error:
            raise AetherValidationError(f"That is no story pattern: {explain(error)}") from None
        for beat in (*story.beats, *story.outcomes):
            # A host may report events of any type.
            if beat.event not in (TOLD, CONCLUDED, MISREMEMBERED) and not self._tables.is_hosted:
                self._tables.faculties.check_event(beat.event)
        self._tables.stories.set(story.name, story.model_dump_json(exclude_defaults=True))

    @atomic
    def end(self, ending: Ending) -> None:
        """End the story. Any epilogue is worked out now, and joins the ending's text as further paragraphs."""
        outcome = self._tables.outcome
        ending = outcome.component.validate(ending)
        if reckonings := self._tables.epilogue.rows.get(WORLD):
            from aether.domain.epilogue.telling import epilogue_of

            ending = ending._replace(text="\n\n".join([ending.text, *epilogue_of(self, reckonings)]))
        outcome.set(WORLD, ending)

    def query(self, *components: Component[Any]) -> Iterator[tuple[Any, ...]]:
        """Each key that has a row in all of these components, followed by those rows, in sorted order."""
        tables: list[ComponentTable[Any]] = [self.component(component) for component in components]
        for key in min(tables, key=len, default=()):
            if all(key in table for table in tables):
                yield key, *(table[key] for table in tables)

    def resource(self, component: Component[V]) -> V | None:
        """A module's one record for the whole world, such as the weather."""
        return self.component(component).get(WORLD)

    def set_resource(self, component: Component[V], record: V) -> None:
        self.component(component)[WORLD] = record
