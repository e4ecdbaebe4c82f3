"""The parts of a character that are not its mind."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from aether.core.checks import Words, checked
from aether.core.frozen import FrozenDict, FrozenList
from aether.domain.handles import Part, Stored
from aether.domain.records import Posture
from aether.errors import AetherValidationError
from aether.mind.atomic import atomic


class Facet(Part):
    __slots__ = ()
    _kind = "character"


class Identity(Facet):
    __slots__ = ()
    _dumped = ("name", "role", "background", "pronouns")

    name = Stored[str]("entities")
    role = Stored[str]("characters")
    background = Stored[str]("characters")
    pronouns = Stored[str]("characters")


class Personality(Facet):
    __slots__ = ()
    _dumped = ("traits", "values", "fears", "speaking_style")

    traits = Stored[list[str]]("characters")
    values = Stored[list[str]]("characters")
    fears = Stored[list[str]]("characters")
    speaking_style = Stored[str | None]("characters")


class CharacterState(Facet):
    __slots__ = ()
    _dumped = ("emotion", "status", "location_id", "hidden", "listening_to")

    @property
    def location_id(self) -> str | None:
        return self._tables.whereabouts.rows.get(self._id)

    @location_id.setter
    @atomic
    def location_id(self, location_id: str | None) -> None:
        tables = self._tables
        self._row(tables.characters)
        if location_id != self.location_id:
            tables.whereabouts.set(self._id, self._room(location_id))
            tables.postures.set(self._id, None)
            tables.dislodge(self._id)

    @property
    def status(self) -> str:
        """Any word. The dead, the unconscious and the asleep neither act nor perceive."""
        return self._tables.statuses.rows.get(self._id, "active")

    @status.setter
    @atomic
    def status(self, status: str) -> None:
        self._set("statuses", status, "active")
        if self.aware:
            self._tables.searched.set(self._id, None)

    @property
    def emotion(self) -> str:
        return self._tables.emotions.rows.get(self._id, "neutral")

    @emotion.setter
    def emotion(self, emotion: str) -> None:
        self._set("emotions", emotion, "neutral")

    @property
    def aware(self) -> bool:
        """Whether the character can act and perceive."""
        return not self._tables.senseless(self._id)

    @property
    def hidden(self) -> bool:
        return self._posture.hidden

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._adopt(self._posture._replace(hidden=bool(hidden), known_to=()))

    def hide(self, known_to: Sequence[str]) -> None:
        """Hide from all but those who saw it."""
        self._adopt(self._posture._replace(hidden=True, known_to=tuple(known_to)))

    @property
    def listening_to(self) -> str | None:
        """The next room, if the character is eavesdropping on it."""
        return self._posture.listening_to

    @listening_to.setter
    def listening_to(self, location_id: str | None) -> None:
        self._adopt(self._posture._replace(listening_to=self._room(location_id)))

    def _room(self, location_id: str | None) -> str | None:
        return None if location_id is None else self._tables.require(location_id, "location")

    @property
    def _posture(self) -> Posture:
        return self._tables.postures.rows.get(self._id, Posture())

    @atomic
    def _adopt(self, posture: Posture) -> None:
        self._row(self._tables.characters)
        self._tables.postures.set(self._id, posture if any(posture) else None)

    @atomic
    @checked
    def _set(self, table: str, word: Words, usual: str) -> None:
        self._row(self._tables.characters)
        getattr(self._tables, table).set(self._id, None if word == usual else word)


class Inventory(Facet):
    __slots__ = ()
    _dumped = ("item_ids", "capacity", "equipped")

    capacity = Stored[int | None]("characters")
    """How many things can be held directly. What is inside a carried container does not count."""

    @property
    def item_ids(self) -> list[str]:
        return FrozenList(self._tables.contents(self._id), "call character.add_item or character.remove_item")

    @property
    def equipped(self) -> dict[str, str]:
        worn = dict(self._row(self._tables.characters).equipped)
        return FrozenDict(worn, "call inventory.equip or inventory.unequip")

    @property
    def full(self) -> bool:
        return self._tables.is_full(self._id)

    @checked
    def equip(self, item_id: str, slot: Words = "default") -> None:
        if self._tables.holder(item_id) != self._id:
            raise AetherValidationError(f"{self._id} cannot equip {item_id!r} without carrying it.")
        self._wear({each: worn for each, worn in self.equipped.items() if worn != item_id} | {slot: item_id})

    def unequip(self, slot: str) -> None:
        self._wear({each: worn for each, worn in self.equipped.items() if each != slot})

    @atomic
    def _wear(self, worn: dict[str, str]) -> None:
        characters = self._tables.characters
        characters.set(self._id, self._row(characters)._replace(equipped=tuple(sorted(worn.items()))))


class CapabilitySet(Facet):
    """What a character may attempt. Empty means anything."""

    __slots__ = ()
    _dumped = ("capabilities",)

    @property
    def capabilities(self) -> frozenset[str]:
        return frozenset(self)

    @capabilities.setter
    @atomic
    def capabilities(self, names: Iterable[str]) -> None:
        characters = self._tables.characters
        given: Any = names  # checked as a whole, so that a bare string is refused rather than spelled out
        row = characters.component.validate(self._row(characters)._replace(capabilities=given))
        characters.set(self._id, row._replace(capabilities=tuple(sorted(set(row.capabilities)))))

    def model_dump(self, **options: Any) -> dict[str, Any]:
        return {"capabilities": list(self)}

    def __iter__(self) -> Iterator[str]:
        return iter(self._row(self._tables.characters).capabilities)

    def __len__(self) -> int:
        return len(self.capabilities)
