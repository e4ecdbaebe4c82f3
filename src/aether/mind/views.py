"""What a mind shows to a program: read-only copies, in words and minutes."""

from datetime import UTC, datetime
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from aether.core.deferred import DeferredModel, fresh
from aether.core.facts import BeliefStatus, FactField, Source, Value
from aether.errors import AetherValidationError
from aether.journal.values import Stamp
from aether.mind.records import MemoryCategory, MemoryType


def wall_clock(stamp: Stamp) -> datetime:
    return datetime.fromtimestamp(stamp.seconds, UTC)


class View(DeferredModel):
    model_config = ConfigDict(frozen=True)
    _changed_by: ClassVar[str] = "a method of the character"

    def __setattr__(self, name: str, value: object) -> None:
        raise AetherValidationError(
            f"A {type(self).__name__} is a read-only copy. To change it, use {self._changed_by}."
        )


class Stamped(View):
    id: str = ""
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class MemoryRecord(Stamped):
    _changed_by = "character.memory.correct"

    summary: str
    perspective: str
    source_event_ids: list[str] = fresh(list)
    importance: float = 0.5
    emotional_weight: float = 0.0
    emotion: str | None = None
    confidence: float = 1.0
    tags: list[str] = fresh(list)
    participant_ids: list[str] = fresh(list)
    location_ids: list[str] = fresh(list)
    owner_id: str = ""
    type: MemoryType = MemoryType.EXPERIENCED
    category: MemoryCategory = MemoryCategory.ENVIRONMENTAL
    minute: int = 0
    """The world minute at which it happened."""
    age: str = "just now"
    strength: float = 0.5
    """Its importance as it has decayed by now."""
    pinned: bool = False


class WorkingMemoryItem(Stamped):
    text: str
    source_event_ids: list[str] = fresh(list)
    importance: float = 0.5


class MemorySummary(Stamped):
    statement: str
    source_memory_ids: list[str] = fresh(list)
    confidence: float = 0.8


class PinnedFact(Stamped):
    _changed_by = "pin_fact"

    key: str = ""
    text: str
    kind: str = "host"


class RecallPack(View):
    pinned: list[str] = fresh(list)
    semantic: list[str] = fresh(list)
    recent: list[str] = fresh(list)
    goal_relevant: list[str] = fresh(list)
    relationship_colored: list[str] = fresh(list)
    episodic_lines: list[str] = fresh(list)
    lore: list[str] = fresh(list)
    """The entries of this character's lorebooks that the query calls up."""


class Reason(View):
    """One piece of evidence for or against a belief."""

    fact: FactField
    statement: str
    source: Source
    confidence: float
    learned_minute: int
    held_minute: int
    tellers: list[str]
    """The first origin first, and the one who told this character last."""
    audience: list[str]
    read_from: str | None
    premises: list[FactField]
    memory_id: str | None
    event_ids: list[str]
    seq: int = Field(default=0, exclude=True, repr=False)
    """Its exact place in the world's history. It also counts what happened offstage, so it is never shown."""


class Belief(Stamped):
    _changed_by = "character.learn"

    proposition: str
    believed_value: str = "true"
    confidence: Annotated[float, Field(ge=0, le=1)] = 1.0
    source_event_ids: list[str] = fresh(list)
    subject: str | None = None
    attribute: str = ""
    value: Value = None
    at: int | tuple[int, int] | None = None
    status: BeliefStatus = BeliefStatus.ACTIVE
    source: Source = Source.ASSUMED
    tellers: list[str] = fresh(list)
    evidence: list[Reason] = fresh(list)
    counter_evidence: list[Reason] = fresh(list)
    supporting_memory_ids: list[str] = fresh(list)
    contradicting_memory_ids: list[str] = fresh(list)
    successor_id: str | None = None


class Relationship(View):
    _changed_by = "character.update_relationship"

    target_character_id: str
    trust: float = 0.0
    affinity: float = 0.0
    fear: float = 0.0
    suspicion: float = 0.0


class RelationshipDelta(View):
    from_character_id: str
    to_character_id: str
    trust_delta: float = 0.0
    affinity_delta: float = 0.0
    fear_delta: float = 0.0
    suspicion_delta: float = 0.0
    reason: str = ""
    event_id: str | None = None


GoalKind = Literal["achieve", "find_out", "spread", "conceal", "agenda", "rest", "follow", "guard", "patrol"] | str
"""A built-in kind, or one that a module adds."""


class Goal(View):
    _changed_by = "character.goals.fail, and add another"

    id: str = ""
    description: str
    priority: Annotated[int, Field(ge=0, le=100)] = 50
    active: bool = True
    kind: GoalKind = "achieve"
    want: FactField | None = None
    start: int | None = None
    """The world minute before which it is not pursued."""
    deadline: int | None = None
    """The world minute at which it fails."""


class Secret(View):
    id: str = ""
    fact: FactField
    cover: FactField | None = None
    broken_by: list[str] = fresh(list)
    trust_needed: float | None = None
    fear_needed: float | None = None
    confession: str | None = None
    shared_with: list[str] = fresh(list)
