"""The immutable records that the physical world is made of."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from aether.core.checks import Prose, Words
from aether.core.facts import Fact, Value
from aether.journal.values import Text
from aether.limits import MOST_MONEY

Amount = Annotated[int, Field(ge=0, le=MOST_MONEY, strict=True)]
"""Of money."""

OF_AGE = 18

UseMode = Literal["keep", "consume", "transform"]

OPPOSITE = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
}
OPPOSITE |= {back: out for out, back in OPPOSITE.items()}
Direction = Literal[
    "north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down", "in", "out"
]


class WorldRow(NamedTuple):
    name: Words
    description: Prose = ""
    seed: int = 0
    intro: Prose = ""
    modules: tuple[str, ...] = ()
    meta: str = "{}"


class Work(NamedTuple):
    """How a character earns its living, where the module `livelihood` is installed."""

    at: str
    """The room in which it does a day's work, and keeps its cash box."""
    wage: Amount = 0
    """What a day's work brings in, besides what it sells."""
    makes: Words | None = None
    """The word for its wares, such as "bread"."""
    output: Annotated[int, Field(ge=1, le=1_000_000)] = 10
    """How many of them a day's work makes."""
    price: Amount = 1
    food: bool = False
    """Whether each of them is a meal."""
    uses: Words | None = None
    """Another's wares, of which a day's work uses one up."""


class Entity(NamedTuple):
    kind: str
    order: int
    name: Words
    description: Prose = ""
    article: str | None = None
    aliases: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()
    meta: str = "{}"
    """The author's own data, as JSON."""


class CharacterRow(NamedTuple):
    role: Prose = ""
    background: Prose = ""
    pronouns: str = ""
    traits: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    fears: tuple[str, ...] = ()
    speaking_style: Prose | None = None
    factions: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()
    capacity: Annotated[int, Field(ge=0)] | None = None
    equipped: tuple[tuple[str, str], ...] = ()


class Posture(NamedTuple):
    """What a character is covertly doing. It ends with their next open action."""

    hidden: bool = False
    known_to: tuple[str, ...] = ()
    listening_to: str | None = None


class Effect(NamedTuple):
    """What using an item does: on `target`, or on nothing, while `needs` hold, it makes `sets` true."""

    target: str | None = None
    sets: tuple[Fact, ...] = ()
    needs: tuple[Fact, ...] = ()
    text: str = ""
    """What those present perceive: a template with the slots `actor`, `item` and `target`."""
    otherwise: str = ""
    """The refusal when `needs` do not hold."""
    consumes: bool = False


class ItemRow(NamedTuple):
    hidden: bool = False
    known_to: tuple[str, ...] = ()
    """Who saw it hidden, and so can still reach it."""
    tags: tuple[str, ...] = ()
    portable: bool = True
    is_container: bool = False
    container_open: bool = False
    locked: bool = False
    key_item_id: str | None = None
    use_mode: UseMode = "keep"
    transform_name: Words | None = None
    transform_description: Prose | None = None
    consumed: bool = False
    effects: tuple[Effect, ...] = ()


class HostVerb(NamedTuple):
    needs: tuple[Fact, ...]
    achieves: tuple[Fact, ...]
    wording: str
    importance: float


class IntentionRow(NamedTuple):
    id: str
    minute: int
    deed: Text
    """The step, and what it will do to the mind, as JSON."""
    motive: Text | str
    score: float
    goal_id: str | None
    to: str | None
    decision: int
    """The number of its trace."""
    withdrawn: Text | None = None


class OwnVerb(NamedTuple):
    phrases: tuple[str, ...]
    wordings: tuple[str, ...] = ()
    otherwise: str = ""


class Placement(NamedTuple):
    holder: str
    order: int


class Exit(NamedTuple):
    to: str
    direction: Direction | None = None
    name: str | None = None


class PassageRow(NamedTuple):
    from_location_id: str
    to_location_id: str
    locked: bool = False
    is_open: bool = True
    key_item_id: str | None = None
    bidirectional: bool = True

    @property
    def stands_open(self) -> bool:
        return self.is_open and not self.locked


SLEEP = "sleep"
"""The activity on an agenda that sends a character to bed."""


class AgendaEntry(NamedTuple):
    """Every day from `start_minute` up to `end_minute`, which may be past midnight."""

    id: str
    character_id: str
    location_id: str
    start_minute: int
    end_minute: int
    activity: str = ""
    """What they do there, as a template with the slot `actor`."""

    def covers(self, minute_of_day: int) -> bool:
        if self.start_minute <= self.end_minute:
            return self.start_minute <= minute_of_day < self.end_minute
        return minute_of_day >= self.start_minute or minute_of_day < self.end_minute


class Inference(NamedTuple):
    """Whoever believes all of `when` concludes `then`. A subject or value that starts with `?` is a variable."""

    when: tuple[Fact, ...]
    then: Fact
    confidence: float = 0.8
    who: tuple[str, ...] = ()
    """Who reasons this way; everyone if empty."""


class Ending(NamedTuple):
    text: str
    won: bool
    accused: str | None = None
    believing: tuple[Fact, ...] = ()
    holding: tuple[str, ...] = ()


class Reckoning(NamedTuple):
    """One question that an epilogue answers."""

    about: Fact
    heading: str = ""
    who: tuple[str, ...] = ()
    """Characters or factions; everyone but players if empty."""
    truth: tuple[Fact, ...] = ()
    """A belief is right if any of these is so. With none, it is right if it is so itself."""
    nobody: str | None = None
    """What is told if nobody has a belief. If it is "", the question is then left out."""


Properties = dict[str, Value]
