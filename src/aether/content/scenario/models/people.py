"""Characters: what they are, know, want and do each day."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from aether.content.scenario.fields import (
    FEW_KEYS,
    LOWER_CASE,
    NUMERIC,
    CharacterRef,
    Entry,
    FactEntry,
    ItemRef,
    ListOf,
    LocationRef,
    Name,
    Number,
    PlaceRef,
    Statement,
    Text,
    Time,
    TimeOfDay,
    as_text,
    stated,
)
from aether.content.scenario.models.things import Thing
from aether.content.scenario.models.values import Chosen, Money, Share
from aether.core.facts import Source
from aether.limits import quoted
from aether.mind.views import GoalKind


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
    rooms: ListOf[PlaceRef] | None = None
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


class Work(Entry):
    at: LocationRef
    """Where a day's work is done, and the cash box is kept."""
    wage: Money = 0
    """What a day's work brings in, besides what is sold."""
    makes: Name | None = None
    """The word for the wares, such as "bread"."""
    output: Annotated[int, Field(ge=1, le=1_000_000), NUMERIC] = 10
    price: Money = 1
    food: bool = False
    """Whether each of the wares is a meal."""
    uses: Name | None = None
    """Another's wares, of which a day's work uses one up."""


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
    looks: Name | None = None
    """What those who do not know them call them, where `knows_faces` is off: "a tall woman"."""
    knows: ListOf[CharacterRef] = []
    """Whom they know by sight there, besides their factions and those to whom they have a tie."""
    location: LocationRef | None = None
    """Where the character is before the prologue."""
    status: Name = "active"
    emotion: Name = "neutral"
    hidden: bool = False
    capacity: Annotated[int, Field(ge=0), NUMERIC] | None = None
    money: Money = 0
    age: Annotated[int, Field(ge=0, le=100_000), NUMERIC] | None = None
    work: Work | None = None
    """How they earn a living, with the module `livelihood`."""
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
    intro: Text = ""
    """What someone who plays this character reads first."""

    @property
    def wording(self) -> dict[str, str]:
        return self.lines | ({"intro": self.intro} if self.intro else {})


class Agenda(Entry):
    character: CharacterRef
    location: LocationRef
    start_minute: TimeOfDay
    end_minute: TimeOfDay
    activity: Text = ""
