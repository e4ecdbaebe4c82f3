"""What a world has in store: endings, and the data that systems work on."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from aether.core.checks import Words, checked
from aether.core.facts import FactField
from aether.domain.components import ComponentTable
from aether.domain.records import Ending
from aether.domain.stage import Stage
from aether.journal.commits import Cause
from aether.journal.component import Component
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
    def end(self, ending: Ending) -> None:
        outcome = self._tables.outcome
        outcome.set(WORLD, outcome.component.validate(ending))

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
