"""The scenario format. The JSON Schema is made from these models."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

import json
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from aether.content.problems import did_you_mean
from aether.content.scenario.directory import KINDS
from aether.content.scenario.fields import (
    FEW_KEYS,
    LAST_DAY,
    LOWER_CASE,
    NUMERIC,
    Change,
    CharacterRef,
    Compass,
    Data,
    EntityRef,
    Entry,
    FactEntry,
    ItemRef,
    ListOf,
    LocationRef,
    Name,
    Number,
    Scalar,
    State,
    Statement,
    Text,
    Time,
    TimeOfDay,
    as_text,
    context,
    stated,
)
from aether.core.facts import Source
from aether.core.settings import Settings
from aether.domain.records import UseMode
from aether.limits import MOST_MONEY, quoted
from aether.mind.views import GoalKind

Share = Annotated[float, Field(ge=0, le=1), NUMERIC]

Money = Annotated[int, Field(ge=0, le=MOST_MONEY), NUMERIC]

FACT_PARAMETERS = ("claim", "about")


def _known_setting(name: str) -> str:
    if name not in Settings.model_fields:
        raise ValueError(f"There is no setting {quoted(name)}.{did_you_mean(name, Settings.model_fields)}")
    return name


def _valid_settings(chosen: dict[str, Any]) -> dict[str, Any]:
    return Settings.model_validate(chosen).model_dump(include=set(chosen))


Chosen = Annotated[
    dict[Annotated[str, AfterValidator(_known_setting)], Scalar], FEW_KEYS, AfterValidator(_valid_settings)
]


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


class Item(Thing):
    location: LocationRef | None = None
    owner: CharacterRef | None = None
    inside: ItemRef | None = None
    """A container. It wins over `location` and `owner`."""
    on: ItemRef | None = None
    """What it lies on. It is in the room where that is."""
    equipped: Name | None = None
    """The slot in which its owner wears it."""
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


class Personality(Entry):
    traits: ListOf[str] = []
    values: ListOf[str] = []
    fears: ListOf[str] = []
    speaking_style: Text | None = None


class Goal(Entry):
    text_means = "description"

    description: Name
    priority: Annotated[int, Field(ge=0, le=100), NUMERIC] = 50
    want: FactEntry | None = None
    """The fact to bring about, find out, spread, conceal or guard. To follow: [WHO, location, LEADER]."""
    rooms: ListOf[LocationRef] | None = None
    """The round of a patrol, in order."""
    kind: Annotated[GoalKind, LOWER_CASE] | None = None
    start: Time | None = None
    deadline: Time | None = None

    @model_validator(mode="after")
    def _has_time(self) -> Self:
        if self.start is not None and self.deadline is not None and self.deadline < self.start:
            raise ValueError("The deadline comes before the start.")
        return self


class Belief(FactEntry):
    believed_value: Annotated[str, BeforeValidator(as_text)] | None = None
    """Another name for `value`."""
    confidence: Share = 1.0
    source: Annotated[Source, LOWER_CASE] = Source.ASSUMED

    @model_validator(mode="after")
    def _has_one_value(self) -> Self:
        if self.believed_value is not None:
            if self.value is not None:
                raise ValueError("Give `value` or `believed_value`, not both.")
            self.value, self.believed_value = self.believed_value, None
        return self


class Lore(FactEntry):
    faction: Name | None = None
    """Who knows it. By default, everyone."""
    confidence: Share = 0.9


class Memory(Entry):
    text_means = "summary"

    summary: Name
    perspective: Text | None = None
    importance: Share = 0.5
    emotional_weight: Share = 0.0
    emotion: str | None = None
    tags: ListOf[str] = []
    participants: ListOf[CharacterRef] = []
    locations: ListOf[LocationRef] = []


class Secret(Entry):
    text_means = "fact"

    fact: Statement
    cover: Statement | None = None
    """What is said in its place, such as a false alibi."""
    broken_by: ListOf[ItemRef] = []
    """Items that bring it out when shown."""
    trust_needed: Number | None = None
    fear_needed: Number | None = None
    confession: Name | None = None
    shared_with: ListOf[CharacterRef] = []


class Pin(Entry):
    text_means = "text"

    text: Name
    key: str = ""
    kind: Name = "host"


class Feelings(Entry):
    trust: Number = 0.0
    affinity: Number = 0.0
    fear: Number = 0.0
    suspicion: Number = 0.0


class Relationship(Feelings):
    target: CharacterRef


class Tie(Feelings):
    """An edge between two characters: a mapping, or the list [source, target, trust, affinity]."""

    list_means = ("source", "target", "trust", "affinity")

    source: CharacterRef
    target: CharacterRef
    trust: Number = 0.5
    affinity: Number = 0.5
    one_way: bool = False

    @model_validator(mode="after")
    def _joins_two(self) -> Self:
        if self.source == self.target:
            raise ValueError(f"{quoted(self.source)} cannot have a tie to themselves.")
        return self


def _named_by_card(schema: dict[str, Any]) -> None:
    schema["anyOf"] = [{"required": schema.pop("required")}, {"required": ["card"]}]


class Character(Thing):
    model_config = ConfigDict(json_schema_extra=_named_by_card)

    role: Text = ""
    """A character whose role is "Player" never acts by itself."""
    background: Text = ""
    card: str | dict[str, Any] | None = None
    """A character card: the name of a file beside this one, or the card itself. It supplies a missing `name`."""
    lorebooks: ListOf[str | dict[str, Any]] = []
    pronouns: str = ""
    location: LocationRef | None = None
    """Where the character is before the prologue."""
    status: Name = "active"
    emotion: Name = "neutral"
    hidden: bool = False
    capacity: Annotated[int, Field(ge=0), NUMERIC] | None = None
    money: Money = 0
    factions: ListOf[Name] = []
    capabilities: ListOf[Name] = []
    personality: Personality | None = None
    goals: ListOf[Goal] = []
    beliefs: ListOf[Annotated[Belief, AfterValidator(stated)]] = []
    memories: ListOf[Memory] = []
    secrets: ListOf[Secret] = []
    pins: ListOf[Pin] = []
    relationships: ListOf[Relationship] = []
    settings: Chosen = {}
    lines: Annotated[dict[Name, Text], FEW_KEYS] = {}
    """Its own wording for stock remarks, such as `greeting` or `no_idea`. `|` divides alternatives."""


class Agenda(Entry):
    character: CharacterRef
    location: LocationRef
    start_minute: TimeOfDay
    end_minute: TimeOfDay
    activity: Text = ""


class Attribute(Entry):
    many: bool = False
    changes: bool = False
    wording: Name | None = None
    denial: Name | None = None


OneOrMore = Annotated[
    list[Name],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(json_schema_extra={"type": ["array", "string"]}),
]


class Verb(Entry):
    """One that players can type, and rules can wait for with `did`."""

    text_means = "phrases"

    phrases: OneOrMore = []
    """How it is typed: "pray at|to {thing}". By default, as its name."""
    wording: OneOrMore = []
    """What is seen, for each set of slots. By default it is made from the phrase."""
    otherwise: Text = ""
    """What the player is told next, if no trigger fires."""


class Inference(Entry):
    """Whoever believes all of `when` concludes `then`. A term such as "?x" is a variable."""

    when: Annotated[ListOf[Statement], Field(min_length=1)]
    then: Statement
    confidence: Share = 0.8
    who: ListOf[CharacterRef] = []


def _parameter(name: str, value: Any, info: ValidationInfo) -> Any:
    """Parameters named like ids are references, and `claim` and `about` are facts."""
    if value is not None and name in FACT_PARAMETERS:
        entry = FactEntry.model_validate(value, context=info.context)
        return entry.model_dump(mode="json", exclude_defaults=True)
    stem, _, ending = name.rpartition("_")
    kind = stem.rpartition("_")[2]
    kinds = [kind] if kind in KINDS else {"container": ["item"], "questioner": ["character"]}.get(kind, KINDS)
    directory = context(info).directory

    def resolved(reference: object) -> object:
        if kinds is KINDS:  # a module's own kind of id may name no entity
            return directory.find(str(reference), kinds) or reference
        return directory.require(str(reference), kinds)

    if ending == "ids" and isinstance(value, list):
        return [resolved(each) for each in value]
    return resolved(value) if ending == "id" and value is not None else value


class Deed(Entry):
    """An action, put through the rules."""

    actor: CharacterRef | None = None
    action: Name | None = None
    target: EntityRef | None = None
    parameters: Annotated[dict[str, Data], FEW_KEYS] = {}

    @field_validator("parameters")
    @classmethod
    def _resolved(cls, parameters: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return {name: _parameter(name, value, info) for name, value in parameters.items()}


class Beat(Deed):
    """One moment of the prologue: an action, changes that no verb makes, or the one and then the other."""

    at: Time | None = None
    sets: ListOf[Change] = []

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if (self.actor is None) != (self.action is None) or not (self.action or self.sets):
            raise ValueError("Give an `actor` and an `action`, or `sets`, or all three.")
        return self


class Appointment(Deed):
    """An action to attempt when the clock reaches `at`."""

    at: Time
    actor: CharacterRef
    action: Name


class Ending(Entry):
    """What an accusation leads to. The first that fits is reached."""

    text: Name
    won: bool
    accused: CharacterRef | None = None
    """By default, anyone."""
    believing: ListOf[Statement] = []
    """What the accuser must believe."""
    holding: ListOf[ItemRef] = []
    """What the accuser must carry."""
    at: Time | None = None
    """Reached at this time, and by no accusation."""


_SOME = {"type": ["array", "object", "string"]}
_RULE_KEYS = {
    "name": {"type": "string"},
    "who": {"type": ["array", "string"], "description": "Characters or factions. By default, everyone but players."},
    "on": {"type": "object", "description": "A moment: event, asked, told, shown, given, meets or requested."},
    "when": _SOME | {"description": "Conditions, all of which must hold."},
    "unless": _SOME | {"description": "Conditions, none of which may hold."},
    "then": _SOME | {"description": "Effects."},
    "once": {"type": "boolean"},
    "cooldown": {"type": "integer", "minimum": 0},
    "per": {"type": ["array", "string"]},
    "priority": {"type": "integer", "minimum": 0, "maximum": 200},
    "enabled": {"type": "boolean"},
    "meta": {},
}
Rule = Annotated[Any, WithJsonSchema({"type": "object", "properties": _RULE_KEYS, "additionalProperties": False})]
"""It has a reader of its own, which programs and modules use too."""


class Scenario(Entry):
    """A world for Aether."""

    name: Name
    description: Text = ""
    intro: Text = ""
    """What a player reads first."""
    start_minute: TimeOfDay = 480
    """When play starts. It may name the day too: "day 2, 09:00"."""
    start_day: Annotated[int, Field(ge=1, le=LAST_DAY), NUMERIC] = 1
    modules: ListOf[Name] = []
    """The modules to install, by name."""
    settings: Chosen = {}
    templates: Annotated[dict[Name, Text], FEW_KEYS] = {}
    """Wording to use in place of a module's, by key."""
    topics: ListOf[Name] = []
    """Subjects and places that facts mention, and that are not entities."""
    attributes: Annotated[dict[Name, Attribute], FEW_KEYS] = {}
    verbs: Annotated[dict[Name, Verb], FEW_KEYS] = {}
    locations: ListOf[Location] = []
    characters: ListOf[Character] = []
    items: ListOf[Item] = []
    passages: ListOf[Passage] = []
    agendas: ListOf[Agenda] = []
    ties: ListOf[Tie] = Field([], json_schema_extra={"type": ["array", "string"]})
    """An edge list, or the name of a CSV file beside this one."""
    lore: ListOf[Annotated[Lore, AfterValidator(stated)]] = []
    inferences: ListOf[Inference] = []
    rules: list[Rule] = []
    """What comes of a belief: each reads one mind, and has it speak, want, feel, conclude or try something."""
    triggers: list[Rule] = []
    """Rules that read the truth, and may change it."""
    chat_logs: ListOf[str | list[dict[str, Any]]] | None = None
    """SillyTavern chats that came before play: each the name of a file beside this one, or its messages."""
    prologue: ListOf[Beat] = []
    """Actions that happen before play starts."""
    schedule: ListOf[Appointment] = []
    endings: ListOf[Ending] = []

    @field_validator("start_minute")
    @classmethod
    def _within_the_day(cls, minute: int) -> int:
        if minute == 1440:
            raise ValueError("Play starts at a minute from 0 to 1439.")
        return minute

    def normal_form(self) -> dict[str, Any]:
        # Not pydantic's JSON mode: a card is kept as it came, and may have half of a surrogate pair in a key.
        normal: dict[str, Any] = json.loads(json.dumps(self.model_dump(exclude_none=True)))
        return normal
