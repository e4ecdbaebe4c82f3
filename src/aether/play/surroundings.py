"""What one character has in view. People go by whom it takes them for."""

from collections.abc import KeysView
from functools import cached_property

from aether.domain.recognition import (
    all_perceived_as,
    description_of,
    named_as,
    people_in_view,
)
from aether.domain.records import Exit
from aether.domain.tables import tables_of
from aether.play.narration.wording import Wording


class Surroundings:
    def __init__(self, say: Wording) -> None:
        self.say, self.world, self.actor = say, say.world, say.reader
        self.tables = tables_of(self.world)
        self.aware = self.actor in self.tables.characters.rows and not self.tables.senseless(self.actor)
        """Whoever is not sees nothing, and does not know where they are."""
        self.room = self.world.location_of(self.actor) if self.aware and not self.world.hosted else None

    @cached_property
    def people(self) -> list[str]:
        """The others in view, as it takes them to be."""
        return [*self._bodies]

    @cached_property
    def _bodies(self) -> dict[str, str]:
        bodies = people_in_view(self.tables, self.actor) if self.aware else []
        return dict(zip(all_perceived_as(self.tables, self.actor, bodies), bodies, strict=True))

    def body(self, someone: str) -> str:
        """For reading what is plain to see of someone in view. It must never be shown. Any other id stays as it is."""
        return self._bodies.get(someone, someone)

    def holder(self, item: str) -> str | None:
        holder = self.tables.holder(item)
        return holder and self.world.perceived_as(self.actor, holder)

    def is_senseless(self, someone: str) -> bool:
        """Whether someone in view is asleep, or worse."""
        return someone in self._bodies and self.tables.senseless(self._bodies[someone])

    def description(self, entity: str | None) -> str:
        body = self.body(entity or "")
        return description_of(self.tables, self.actor, body) if body in self.tables.entities.rows else ""

    def guise_shown(self, someone: str) -> str | None:
        """The guise by which someone in view is called, if not by name."""
        shown = named_as(self.tables, self.actor, self._bodies[someone]) if someone in self._bodies else None
        return shown if shown in self.tables.guises.rows else None

    @cached_property
    def items(self) -> list[str]:
        worn = (item for who in self.people for item in self.worn_by(who))
        at_hand = (item.id for item in self.world.visible_items(self.actor)) if self.aware else ()
        return [*dict.fromkeys((*at_hand, *(item for item in worn if self.world.can_see(self.actor, item))))]

    @cached_property
    def exits(self) -> tuple[Exit, ...]:
        return self.tables.exits.rows.get(self.room or "", ())

    @cached_property
    def doors(self) -> dict[str, str]:
        """Each door of the room, and the room beyond it."""
        return {door.id: door.other_side(self.room or "") for door in self.world.passages_at(self.room)}

    @cached_property
    def in_view(self) -> KeysView[str]:
        return dict.fromkeys([*self.items, *self.people, self.actor, *self.doors, *filter(None, [self.room])]).keys()

    @cached_property
    def contents(self) -> dict[str | None, list[str]]:
        """The items in view, by what directly holds them."""
        found: dict[str | None, list[str]] = {}
        for item in self.items:
            found.setdefault(self.holder(item), []).append(item)
        return found

    def worn_by(self, who: str) -> list[str]:
        return [item for _, item in self.tables.characters.rows[self.body(who)].equipped]
