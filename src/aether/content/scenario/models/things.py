"""Rooms, doors and items."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from aether.content.scenario.fields import (
    FEW_KEYS,
    LOWER_CASE,
    Change,
    CharacterRef,
    Compass,
    EntityRef,
    Entry,
    ItemRef,
    ListOf,
    LocationRef,
    Name,
    Scalar,
    State,
    Statement,
    Text,
    context,
)
from aether.content.scenario.models.values import Money
from aether.domain.records import UseMode


class Thing(Entry):
    id: str = ""
    """Kept as the id in the world. By default it is made from the name."""
    name: Name
    description: Text = ""
    article: str | None = None
    """"a", "an" or "some", or "" for a proper name."""
    aliases: ListOf[Name] = []
    """Other words that a player may use for it."""
    properties: Annotated[dict[Name, Scalar], FEW_KEYS] = {}
    """Changeable state that is plain to see, such as `lit`."""
    facts: ListOf[Statement] = []
    """What examining, reading or being shown it reveals."""


class Exit(Entry):
    text_means = "to"

    to: LocationRef
    direction: Compass | None = None
    name: Name | None = None
    one_way: bool = False


class Location(Thing):
    connections: ListOf[LocationRef] = []
    """Rooms joined to this one both ways, with no direction."""
    exits: ListOf[Exit] = Field([], json_schema_extra={"type": ["array", "object"]})
    """A list of exits, or a mapping from direction to room or exit."""

    @field_validator("exits", mode="before")
    @classmethod
    def _listed(cls, exits: Any) -> Any:
        if not isinstance(exits, Mapping):
            return exits
        return [{"direction": way, **(to if isinstance(to, Mapping) else {"to": to})} for way, to in exits.items()]


class Passage(Thing):
    name: Name = "door"
    from_location: LocationRef
    to_location: LocationRef
    direction: Compass | None = None
    locked: bool = False
    open: bool = True
    key: ItemRef | None = None
    one_way: bool = False


class Effect(Entry):
    """What using an item does."""

    target: EntityRef | None = None
    needs: ListOf[State] = []
    sets: ListOf[Change] = []
    text: Text = ""
    otherwise: Text = ""
    """The refusal when `needs` do not hold."""
    consumes: bool = False


class Disguise(Entry):
    """What an item makes its wearer seem. As text, it is the `looks`."""

    text_means = "looks"

    looks: Text = ""
    """What those who cannot name the wearer call it: "a masked figure"."""
    passes_as: Name | None = Field(None, alias="as")
    """The character, or the faction, for whom or for one of which the wearer is taken."""
    description: Text = ""
    """What examining the wearer shows."""
    id: str = ""
    """The guise's id in facts and rules. By default it is made from `looks`, or is `false_` and a character's id."""

    @field_validator("passes_as")
    @classmethod
    def _someone_or_a_faction(cls, word: str | None, info: ValidationInfo) -> str | None:
        return word and context(info).directory.character_or_faction(word)

    @model_validator(mode="after")
    def _looks_like_something(self) -> Self:
        if not (self.looks.strip() or self.passes_as):
            raise ValueError("A disguise needs `looks`, or `as` with a character or a faction.")
        return self


class Item(Thing):
    location: LocationRef | None = None
    owner: CharacterRef | None = None
    inside: ItemRef | None = None
    """A container. It wins over `location` and `owner`."""
    on: ItemRef | None = None
    """What it lies on. It is in the room where that is."""
    equipped: Name | None = None
    """The slot in which its owner wears it."""
    disguise: Disguise | None = None
    """Worn, it hides who its wearer is, or passes them off as someone else."""
    hidden: bool = False
    portable: bool = True
    tags: ListOf[str] = []
    is_container: bool = False
    container_open: bool = False
    locked: bool = False
    key: ItemRef | None = None
    use_mode: Annotated[UseMode, LOWER_CASE] = "keep"
    transform_name: Name | None = None
    transform_description: Text | None = None
    effects: ListOf[Effect] = []
    belongs_to: CharacterRef | None = None
    """Whose it is, as everyone knows. `owner` is only who holds it."""
    price: Money | None = None
    """What the one to whom it belongs asks for it."""

    @model_validator(mode="after")
    def _is_in_one_place(self) -> Self:
        if self.inside:
            self.location = self.owner = None
        if self.location and self.owner:
            raise ValueError("An item has a `location` or an `owner`, not both.")
        if self.on and (self.owner or self.inside):
            raise ValueError("An item that is `on` another has no `owner`, and is `inside` nothing.")
        if self.equipped and not self.owner:
            raise ValueError("Only an item with an `owner` can be equipped.")
        return self
