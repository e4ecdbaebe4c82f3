"""A belief's evidence as a tree, followed through premises and into the minds of those who told it."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from aether import Character, Fact, World
from aether.insight import topics
from aether.insight.happenings import any_lie
from aether.mind.facts import Topic
from aether.mind.records import MemoryType
from aether.mind.views import Belief, MemoryRecord, Reason

REASONS_SHOWN = 4
"""For the belief asked about: the first, and the latest others. Seeing a thing daily makes hundreds."""
DEEPEST = 20


class Ground(BaseModel):
    """One piece of evidence, and what lies behind it."""

    reason: Reason
    memory: MemoryRecord | None = None
    lie: bool = False
    """Whether its teller meant to deceive. The listener cannot know this."""
    teller: "Explained | None" = None
    """What its teller believed at the time."""
    premises: list["Explained"] = Field(default_factory=list)


class Explained(BaseModel):
    character_id: str
    belief: Belief = Field(exclude=True)
    id: str
    statement: str
    status: str
    confidence: float
    support: list[Ground]
    against: list[Ground]
    left_out: int
    """How many more pieces of evidence there are."""
    repeated: bool
    """Whether its evidence is left out because the tree already has it."""


class Explainer:
    """For anyone but the `author`, it keeps to what the one mind holds: no lie is marked and no teller is read."""

    def __init__(self, world: World, *, whole: bool, author: bool = True) -> None:
        self.author = author
        self._world = world
        self._whole = whole
        self._histories: dict[tuple[str, Topic], list[Belief]] = {}
        self._followed: set[tuple[str, str]] = set()

    def explain(self, who: Character, belief: Belief, until: int | None = None, depth: int = 0) -> Explained:
        """`until` leaves out what was learned after that minute."""
        if not depth:
            self._followed.clear()
        # Rumours branch, join and come back to where they started, so each belief is followed only once.
        repeated = (who.id, belief.id) in self._followed
        self._followed.add((who.id, belief.id))
        support = [each for each in belief.evidence if until is None or each.learned_minute <= until]
        against = [each for each in belief.counter_evidence if until is None or each.learned_minute < until]
        kept, left_out = [], 0
        for reasons in ([], []) if repeated else (support, against):
            shown = reasons if self._whole else _telling(reasons, REASONS_SHOWN if until is None else 1)
            kept.append([self._ground(who, each, depth) for each in shown])
            left_out += len(reasons) - len(shown)
        return Explained(
            character_id=who.id,
            belief=belief,
            id=belief.id,
            statement=topics.statement(belief),
            status=belief.status,
            confidence=belief.confidence,
            support=kept[0],
            against=kept[1],
            left_out=left_out,
            repeated=repeated,
        )

    def explain_fact(self, who: Character, fact: Fact, minute: int, depth: int = 0) -> Explained | None:
        """The belief in a fact, as it stood at a minute."""
        held = None if fact.denied else self._held(who, fact, minute, same=True)
        return self.explain(who, held, minute, depth) if held else None

    def _ground(self, who: Character, reason: Reason, depth: int) -> Ground:
        ground = Ground(reason=reason, memory=who.memory.get(reason.memory_id) if reason.memory_id else None)
        if not self.author and ground.memory and ground.memory.type is MemoryType.FORGOTTEN:
            ground.memory = None
        ground.lie = self.author and bool(reason.tellers) and any_lie(self._world, reason.event_ids)
        if depth >= DEEPEST:
            return ground
        minute = reason.learned_minute
        teller = self._world.characters.get(reason.tellers[-1]) if reason.tellers and self.author else None
        if teller is not None and (theirs := self._held(teller, reason.fact, minute, same=not ground.lie)):
            ground.teller = self.explain(teller, theirs, minute, depth + 1)
        for premise in reason.premises:
            if explained := self.explain_fact(who, premise, minute, depth + 1):
                ground.premises.append(explained)
        return ground

    def _held(self, who: Character, fact: Fact, minute: int, *, same: bool) -> Belief | None:
        """The belief in a fact that had been formed by a minute; or, for a liar, the one held in its place."""
        if not same and fact.at is not None and (then := who.belief(fact.subject, fact.attribute, at=fact.at)):
            worded = self._world.phrase(fact._replace(value=then.value, denied=False))
            return then.model_copy(update={"proposition": worded})
        key = who.id, (fact.subject, fact.attribute)
        if key not in self._histories:
            self._histories[key] = who.knowledge.belief_history(fact.subject, fact.attribute, dated=True)
        formed = [each for each in self._histories[key] if each.evidence[0].learned_minute <= minute]
        fitting = [each for each in formed if (each.value == fact.value) == (same != fact.denied)]
        return next((each for each in reversed(fitting) if each.at == fact.at), fitting[-1] if fitting else None)


def untraced(facts: Sequence[Fact], explained: Sequence[Explained]) -> list[Fact]:
    """The facts that have no belief to show for them, such as that something is not where it was."""
    traced = {(each.belief.subject, each.belief.attribute, each.belief.value) for each in explained}
    return [fact for fact in facts if fact.denied or fact[:3] not in traced]


def _telling(reasons: list[Reason], most: int) -> list[Reason]:
    return reasons if len(reasons) <= most else [reasons[0], *reasons[len(reasons) - most + 1 :]]
