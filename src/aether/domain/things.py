"""Handles on items, locations and passages."""

from collections.abc import Sequence
from typing import Any

from aether.core.frozen import FrozenList
from aether.domain.guises import Disguise, disguise_of, set_disguise
from aether.domain.handles import EntityHandle, Handle, Part, Stored
from aether.domain.possessions import Possession
from aether.domain.records import Effect, Exit, UseMode
from aether.errors import AetherValidationError
from aether.mind.atomic import atomic


class Holder:
    """One of the three ways to read and set what holds an item. Setting one clears the others."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def __get__(self, state: "ItemState", owner: type) -> str | None:
        holder = state._tables.holder(state._id)
        return holder if state._tables.kind(holder) == self._kind else None

    def __set__(self, state: "ItemState", holder: str | None) -> None:
        tables = state._tables
        state._row(tables.items)
        if holder is not None:
            tables.require(holder, self._kind)
        if holder is not None or tables.kind(tables.holder(state._id)) == self._kind:
            tables.journal.guard.run(tables.place, state._id, holder)


class Key(Stored[str | None]):
    """The item that fits a lock."""

    def __set__(self, handle: Handle, item_id: str | None) -> None:
        super().__set__(handle, None if item_id is None else handle._tables.require(item_id, "item"))


class IsContainer(Stored[bool]):
    def __set__(self, handle: Handle, is_container: bool) -> None:
        if not is_container and (inside := handle._tables.contents(handle._id)):
            raise AetherValidationError(f"{handle._id} must stay a container while it holds {', '.join(inside)}.")
        super().__set__(handle, is_container)


class ItemState(Part):
    __slots__ = ()
    _kind = "item"
    _dumped = ("location_id", "owner_id", "container_id", "consumed")

    location_id = Holder("location")
    owner_id = Holder("character")
    container_id = Holder("item")

    @property
    def consumed(self) -> bool:
        return self._row(self._tables.items).consumed

    @consumed.setter
    @atomic
    def consumed(self, consumed: bool) -> None:
        tables = self._tables
        tables.items.set(self._id, self._row(tables.items)._replace(consumed=bool(consumed)))
        if consumed:
            for inner in tables.contents(self._id):
                tables.place(
                    inner, next((each for each in tables.holders(self._id) if each in tables.exits.rows), None)
                )
            tables.place(self._id, None)


class Item(EntityHandle):
    __slots__ = ()
    _kind = "item"
    _dumped = (
        *("id", "name", "description", "hidden", "tags", "is_container", "container_open", "use_mode"),
        *("transform_name", "transform_description", "state", "portable", "locked", "key_item_id", "effects"),
        *("aliases", "facts", "properties", "meta"),
    )

    tags = Stored[list[str]]("items")
    portable = Stored[bool]("items")
    is_container = IsContainer("items")
    container_open = Stored[bool]("items")
    locked = Stored[bool]("items")
    key_item_id = Key("items")
    use_mode = Stored[UseMode]("items")
    transform_name = Stored[str | None]("items")
    transform_description = Stored[str | None]("items")
    effects = Stored[list[Effect]]("items")
    price = Possession[int | None]("prices", None)
    """What its owner asks for it, or None if it is not for sale."""
    belongs_to = Possession[str | None]("titles", None)
    """Whose it is, whoever holds it. Setting this tells nobody: see `world.add_lore`."""

    @property
    def state(self) -> ItemState:
        return ItemState(self._tables, self._id)

    @property
    def disguise(self) -> Disguise | None:
        """What it makes whoever wears it seem. It can also be set to mere looks: "a masked figure"."""
        return disguise_of(self._tables, self._id)

    @disguise.setter
    @atomic
    def disguise(self, disguise: Disguise | str | None) -> None:
        self._row(self._tables.items)
        set_disguise(self._tables, self._id, disguise)

    @property
    def hidden(self) -> bool:
        return self._row(self._tables.items).hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._conceal(hidden, ())

    def hide(self, known_to: Sequence[str]) -> None:
        """Hide it from all but those who saw where it went."""
        self._conceal(True, known_to)

    @atomic
    def _conceal(self, hidden: bool, known_to: Any) -> None:
        items = self._tables.items
        items.set(self._id, items.component.validate(self._row(items)._replace(hidden=hidden, known_to=known_to)))

    def reveal_to(self, character_ids: Sequence[str]) -> None:
        """Let more characters know where it is hidden."""
        row = self._row(self._tables.items)
        if row.hidden:
            self.hide(list(dict.fromkeys([*row.known_to, *character_ids])))

    @property
    def holder_id(self) -> str | None:
        """The room, container or character that directly holds it."""
        return self._tables.holder(self._id)

    @property
    def item_ids(self) -> list[str]:
        """What is directly inside it, hidden or not."""
        return FrozenList(self._tables.contents(self._id), "call item.move_to")

    @atomic
    def move_to(self, holder_id: str | None) -> None:
        """Put it in a room, a container or someone's hands, or with None nowhere."""
        self._row(self._tables.items)
        self._tables.place(self._id, holder_id)


class Location(EntityHandle):
    __slots__ = ()
    _kind = "location"
    _dumped = ("id", "name", "description", "connected_location_ids", "exits", "aliases", "facts", "properties", "meta")

    @property
    def exits(self) -> list[Exit]:
        return FrozenList(self._row(self._tables.exits), "call world.connect_locations")

    @property
    def connected_location_ids(self) -> list[str]:
        return FrozenList((way.to for way in self._row(self._tables.exits)), "call world.connect_locations")

    @property
    def item_ids(self) -> list[str]:
        """What lies directly in it, hidden or not."""
        return FrozenList(self._tables.contents(self._id), "call item.move_to")

    @property
    def character_ids(self) -> list[str]:
        """Who is in it, hidden or not."""
        return FrozenList(self._tables.occupants(self._id), "set character.state.location_id")


class Passage(EntityHandle):
    """A door or gate between two rooms."""

    __slots__ = ()
    _kind = "passage"
    _dumped = (
        *("id", "from_location_id", "to_location_id", "locked", "is_open", "key_item_id", "bidirectional"),
        *("name", "description", "aliases", "meta"),
    )

    from_location_id = Stored[str]("passages", settable=False)
    to_location_id = Stored[str]("passages", settable=False)
    bidirectional = Stored[bool]("passages", settable=False)
    locked = Stored[bool]("passages")
    is_open = Stored[bool]("passages")
    key_item_id = Key("passages")

    def other_side(self, location_id: str | None) -> str:
        return self.from_location_id if location_id == self.to_location_id else self.to_location_id
