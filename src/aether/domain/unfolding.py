"""What a world has in store: scheduled actions, endings, and the data that systems work on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from aether.domain.actions import Action
from aether.domain.components import ComponentTable
from aether.domain.events import WorldEvent
from aether.domain.records import Ending
from aether.domain.stage import Stage
from aether.errors import AetherValidationError
from aether.journal.commits import Cause
from aether.journal.component import Component
from aether.mind.checks import Words, checked
from aether.mind.facts import FactField
from aether.mind.tables import WORLD

V = TypeVar("V")


class Unfolding(Stage):
    _cause: Cause | None = None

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
        suspect = accused and self.characters[accused].id
        ending = Ending(text, won, suspect, tuple(believing), tuple(self.items[item].id for item in holding))
        self._tables.endings.set(WORLD, (*self.endings, ending))

    def end(self, ending: Ending) -> None:
        outcome = self._tables.outcome
        outcome.set(WORLD, outcome.component.validate(ending))

    def schedule(self, minute: int, what: Action | WorldEvent) -> None:
        """Have the tick that reaches a world minute attempt an action, or make an event happen."""
        if not isinstance(minute, int) or minute <= self.clock.minute or not isinstance(what, Action | WorldEvent):
            raise AetherValidationError(
                f"Schedule an Action or a WorldEvent for a world minute after the present one, {self.clock.minute}."
            )
        kept = {"actor_id", "target_id", "target_ids", "data", "witnessed_by"}
        entry = isinstance(what, Action), what.model_dump_json(include=kept)
        scheduled = self._tables.scheduled
        scheduled.set(str(minute), (*scheduled.rows.get(str(minute), ()), entry))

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
