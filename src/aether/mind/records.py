"""The immutable records that minds are made of. Times are world milliseconds.

`seq` orders records across a mind's tables, and ties evidence to the episode that it came with.
"""

import math
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from aether.core.facts import LOCATION, Fact, Source, Topic, Value, topic_of
from aether.journal.values import Stamp, Text
from aether.language import templates
from aether.language.catalogue import worded
from aether.mind.stored_facts import rejoined

LIE = "lie"
PRIVATE = "private"
"""The tag of a memory that its owner never recites."""
SPOKEN_OF = "spoken_of"
"""An episode's slot for the name behind a spoken "it" or "she", by which the memory can still be found."""


class MemoryType(StrEnum):
    OBSERVED = "observed"
    EXPERIENCED = "experienced"
    LEARNED = "learned"
    INFERRED = "inferred"
    FORGOTTEN = "forgotten"


class MemoryCategory(StrEnum):
    SOCIAL = "social"
    ENVIRONMENTAL = "environmental"
    COMBAT = "combat"
    DISCOVERY = "discovery"
    EMOTIONAL = "emotional"
    QUEST = "quest"


class Episode(NamedTuple):
    """One perception, shared by all who had that view of it."""

    seq: int
    time: int
    place: str | None
    kind: str
    """The key of its template; empty for a memory given as free text."""
    template: Text | str
    """A host's wording is text that can be erased."""
    cast: tuple[tuple[str, str, str], ...]
    """Each slot, the id that fills it, and the name as it was perceived."""
    texts: tuple[tuple[str, Text | str], ...]
    manner: str
    type: MemoryType
    category: MemoryCategory
    importance: float
    emotional_weight: float
    emotion: str | None
    certainty: float
    participants: tuple[str, ...]
    places: tuple[str, ...]
    tags: tuple[str, ...]
    believed: bool
    """Whether its summary is also held as a belief."""
    half_life: int
    """0 for a pinned memory, which never fades."""
    rehearsed: int
    stamp: Stamp

    def strength(self, now: int) -> float:
        if not self.half_life or now <= self.rehearsed:
            return self.importance
        return self.importance * math.pow(0.5, (now - self.rehearsed) / self.half_life)

    def worded(self, voice: templates.Voice, viewer: str | None = None, manner: str = "") -> str:
        word = _worded if self.texts or isinstance(self.template, Text) else _worded_before
        return word(str(self.template), self.cast, self.texts, voice, viewer, manner, bool(self.kind))

    def summary(self) -> str:
        return self.worded(templates.REPORTED)

    def perspective(self, owner: str) -> str:
        if not self.kind:
            return str(self.texts[-1][1])
        remembered = self.worded(templates.REMEMBERED, owner, self.manner)
        return worded("memory.own_lie", memory=remembered) if self.is_own_lie else remembered

    @property
    def is_own_lie(self) -> bool:
        """The first tag of a perceived event is its type. Only the liar's copy has `LIE` after that."""
        return bool(self.kind) and LIE in self.tags[1:]

    def addresses(self, owner: str) -> bool:
        """Whether it was said or done to this character. The first participant is the one who did it."""
        return owner in self.participants[1:] and self.manner != "overheard"

    def is_deed_of(self, owner: str) -> bool:
        return bool(self.manner) and self.participants[:1] == (owner,)

    def search_text(self) -> str:
        if self.is_own_lie:
            return f"{self.summary()} {LIE}"
        if not self.kind:
            return "\n".join([str(text) for _, text in self.texts])
        return " ".join([self.summary(), *[str(text) for slot, text in self.texts if slot == SPOKEN_OF]])


def _worded(
    template: str,
    cast: tuple[tuple[str, str, str], ...],
    texts: tuple[tuple[str, Text | str], ...],
    voice: templates.Voice,
    viewer: str | None,
    manner: str,
    sentence: bool,
) -> str:
    values: dict[str, object] = {slot: name for slot, _, name in cast}
    values.update(texts)
    own = tuple([slot for slot, who, _ in cast if who == viewer]) if viewer else ()
    return templates.render(template, values, voice, own, manner, sentence=sentence)


_worded_before = lru_cache(maxsize=8192)(_worded)
"""For episodes with no text, which therefore hold nothing that could be erased."""


class Evidence(NamedTuple):
    """A reason to believe one fact."""

    seq: int
    fact: Fact
    """Less any words, which are in `text`. `stated` is the whole of it."""
    source: Source
    confidence: float
    learned: int
    held: int
    """When it was last known to be so."""
    audience: tuple[str, ...]
    """Who openly shared it. Someone who holds it and is not here had it covertly."""
    stamp: Stamp
    room: str | None = None
    """Where it stayed in view, if it did."""
    tellers: tuple[str, ...] = ()
    """The first origin first, the one who told this mind last."""
    premises: tuple[Fact, ...] = ()
    via: str | None = None
    """The item or room that it was read from."""
    text: Text | None = None
    backed: bool = False
    """Whether it came with an episode, and so goes when that is forgotten."""
    concealed: bool = False
    """The thing was hidden, so not seeing it there proves nothing."""
    hedged: bool = False
    """Its teller said only what they last knew."""
    standing: Literal["", "refuted", "ruling", "retraction", "confession"] = ""
    """Known false on arrival; given by the author, and so decisive; the withdrawal of a belief; or owned up to."""

    @property
    def stated(self) -> Fact:
        return self.fact if self.text is None else rejoined(self.fact, self.text)

    @property
    def terms(self) -> Fact:
        """What rules are matched against: as `stated`, but a proposition has no attribute."""
        return self.fact if self.text is None or self.fact.subject is None else rejoined(self.fact, self.text)

    @property
    def topic(self) -> Topic:
        fact = self.fact if self.text is None else rejoined(self.fact, self.text)
        return topic_of(fact.subject, fact.attribute)

    @property
    def first_hand(self) -> bool:
        return self.source is Source.DIRECT_OBSERVATION


class Sighting(NamedTuple):
    """One look round a room, or through one's own pockets: evidence about all that is in view, and all that is not."""

    seq: int
    time: int
    room: str
    audience: tuple[str, ...]
    places: dict[str, str]
    """Each thing or person in view, and what holds it."""
    states: dict[str, dict[str, Value]]
    covers: tuple[str, ...]
    """The holders whose contents were in full view."""
    stamp: Stamp

    def about(self, subject: str, attribute: str) -> Evidence | None:
        value = self.places.get(subject) if attribute == LOCATION else self.states.get(subject, {}).get(attribute)
        return None if value is None else self.evidence(Fact(subject, attribute, value))

    def evidence(self, fact: Fact) -> Evidence:
        time = self.time
        return Evidence(
            self.seq, fact, Source.DIRECT_OBSERVATION, 1.0, time, time, self.audience, self.stamp, self.room
        )


class Name(NamedTuple):
    """What an entity was called from `seq` on. Minds use the name of their time, so an unseen change stays unseen."""

    seq: int
    kind: str
    label: str


class Pin(NamedTuple):
    number: int
    key: str
    kind: str
    text: Text
    stamp: Stamp


class Tally(NamedTuple):
    """What lore keeps of the faded episodes on one theme."""

    episodes: int
    latest: tuple[int, ...]
    seq: int


class Tie(NamedTuple):
    trust: float = 0.0
    affinity: float = 0.0
    fear: float = 0.0
    suspicion: float = 0.0


def shifted(tie: Tie, shift: Tie) -> Tie:
    return Tie(*(round(was + by, 9) for was, by in zip(tie, shift, strict=True)))


class Ruling(NamedTuple):
    """A person's word on one value: a tombstone or an approval."""

    seq: int
    subject: str | None
    attribute: Text | str
    value: Value

    @property
    def at(self) -> None:
        """It holds for all times."""


class TimedRuling(NamedTuple):
    """The same, on claims about one minute or span alone."""

    seq: int
    subject: str | None
    attribute: Text | str
    value: Value
    at: int | tuple[int, int]


class Hold(NamedTuple):
    """A kind of belief that waits for approval from `seq` on. None matches anything."""

    seq: int
    attribute: str | None
    source: Source | None


class Rulings(NamedTuple):
    rejected: tuple[Ruling | TimedRuling, ...] = ()
    approved: tuple[Ruling | TimedRuling, ...] = ()
    holds: tuple[Hold, ...] = ()


class GoalRow(NamedTuple):
    number: int
    description: Text
    priority: int
    status: Literal["active", "completed", "failed"] = "active"
    kind: str = "achieve"
    want: Fact | None = None
    start: int | None = None
    deadline: int | None = None

    @property
    def id(self) -> str:
        return f"goal_{self.number}"


class SecretRow(NamedTuple):
    number: int
    fact: Fact
    text: Text | None
    """For a proposition, its words, as in `Evidence`."""
    cover: Fact | None = None
    broken_by: tuple[str, ...] = ()
    trust_needed: float | None = None
    fear_needed: float | None = None
    confession: Text | None = None
    shared_with: tuple[str, ...] = ()
    confided: bool = False
    """Whether it is another's, told in confidence."""

    @property
    def id(self) -> str:
        return f"secret_{self.number}"

    @property
    def for_a_goal(self) -> bool:
        """Whether it only stands for what a goal needs kept quiet. Such a one is never stored, nor confessed."""
        return not self.number

    @property
    def stated(self) -> Fact:
        return self.fact if self.text is None else rejoined(self.fact, self.text)


class Question(NamedTuple):
    """A question that someone has been asked and has not yet answered or refused."""

    seq: int
    asker: str
    listeners: tuple[str, ...]
    topic: Text
    about: Fact | None
    stamp: Stamp

    @classmethod
    def implied(cls, asker: str, listener: str, topic: str) -> "Question":
        """One that nobody put in words, as by holding something out. It is never stored."""
        return cls(0, asker, (listener,), Text(topic), None, Stamp(0))


class Energy(NamedTuple):
    """As it stood at `time`. It recovers from then on."""

    level: float
    time: int
    refusing: bool


class Affect(NamedTuple):
    """Feelings from 0 to 1, as they stood at `time`. They drift to a baseline from then on."""

    curiosity: float
    stress: float
    confidence: float
    threat: float
    time: int = 0


class Agent(NamedTuple):
    """How far a character has thought, and when it next will."""

    considered: int = 0
    """The number of the last episode that it has taken in."""
    alarm: int | None = None
    """The world minute at which it thinks again, whatever happens."""
    commitments: int = 0
    """How many goals and agenda entries it had been given."""


ERRAND = "errand"
"""The kind of duty that an accepted request gives. Its detail is the action, as JSON."""
URGE = "urge"
"""The kind of duty that a rule gives. Its detail is a JSON list that starts with the `seq` of what called for it."""


class Duty(NamedTuple):
    """Something owed to another character: a reply, a confession or an errand."""

    kind: str
    to: str
    detail: Text | str
    since: int


class Assumption(NamedTuple):
    """Something that a plan asked of its maker's beliefs. A fact with no value asks whether any is believed."""

    fact: Fact
    believed: bool


class KeptStep(NamedTuple):
    """The fields of a `Step` that can be stored, and then the room in which it is to be taken."""

    action_type: str
    parameters: dict[str, Any]
    target: str | None
    nature: str
    marks: tuple[str, ...]
    mark_minutes: int
    pause: int
    searching: bool
    achieves: Fact | None
    room: str | None


class IntentRow(NamedTuple):
    """A plan under way. Its times are world minutes."""

    began: int
    until: int | None
    """When the agenda or a goal next asks for something new."""
    motive: Text | str
    score: float
    goal_id: str | None
    rivalled: bool
    """Whether motives must still be weighed at each step, as when a stronger one only lacked a way."""
    steps: tuple[KeptStep, ...]
    """Those after the first."""
    beliefs: tuple[Fact, ...]
    assumptions: tuple[Assumption, ...]
    first_achieved: Fact | None


class DecisionRow(NamedTuple):
    time: int
    percepts: tuple[int, ...]
    options: tuple[tuple[Text | str, float, str], ...]
    """Each motive, its score, and what came of it."""
    motive: Text | str
    goal_id: str | None
    beliefs: tuple[Fact, ...]
    plan: tuple[str, ...]
    action_type: str | None
    parent: int | None
    rejection: str | None
    stamp: Stamp
