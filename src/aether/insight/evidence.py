"""A belief's evidence as a tree, followed through premises and into the minds of those who told it.

Each premise is read as it was held when the conclusion was drawn, and each teller's mind as it stood when it spoke.
Those moments are all earlier than what they explain, so one rewind passes them all. The tree is put together after.
"""

import heapq
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from pydantic import BaseModel, Field

from aether import BeliefStatus, Fact, World
from aether.domain.tables import tables_of
from aether.insight import topics
from aether.insight.happenings import any_lie
from aether.journal.tables import pair
from aether.journal.values import ERASED
from aether.language.catalogue import worded
from aether.language.en.grammar import mid_sentence
from aether.language.templates import sentence
from aether.mind.beliefs import hindsight
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.slips import Slip
from aether.mind.beliefs.trail import Trail
from aether.mind.memory.memory import Memory
from aether.mind.naming import phrase
from aether.mind.records import MemoryType
from aether.mind.standpoints import Standpoint, standpoint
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
    """What its teller believed as it spoke, about the time that it spoke of."""
    knew_better: bool = False
    """Whether it was a lie, and that belief was at odds with it."""
    before_history: bool = False
    """Whether it dates from history that compacting has dropped, so that no teller or premise can be read."""
    slip: str | None = None
    """How the rumour changed in this mind, if it did. Only the author is told."""
    rule: str | None = None
    """The rule that drew it, if one did."""
    prompted_by: MemoryRecord | None = None
    """The memory of the moment at which that rule fired."""
    premises: list["Explained"] = Field(default_factory=list)
    """As they were held when the conclusion was drawn."""
    other_premises: list[str] = Field(default_factory=list)
    """Those with no belief to show for them, such as that something is not where it was."""
    shaken_premises: list[str] = Field(default_factory=list)
    """Those that had been doubted or given up by the time at which the conclusion is shown."""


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
    repeated: bool = False
    """Whether its evidence is left out because the tree already has it."""


class _Question(NamedTuple):
    """Where a mind stood on a fact, just before the record `seq` was made."""

    seq: int
    who: str
    fact: Fact
    lying: bool = False


class _Answer(NamedTuple):
    worded: str
    """The fact asked about, with the names of the time."""
    standpoint: Standpoint | None
    explained: Explained | None
    """Its grounds do not yet have their tellers and premises."""


class Explainer:
    """For anyone but the `author`, it keeps to what the one mind holds: no lie is marked and no teller is read."""

    def __init__(self, world: World, *, whole: bool, author: bool = True) -> None:
        self.author = author
        self._world, self._tables = world, tables_of(world)
        self._whole = whole
        self._waiting: list[tuple[int, int, _Question]] = []  # a heap, with the latest on top
        self._order = count()
        self._answers: dict[_Question, _Answer] = {}

    def explain(self, who: str, beliefs: Sequence[Belief]) -> list[Explained]:
        """Beliefs as the mind now has them. Ask for all at once, since each call rewinds the world."""
        roots = [self._read(who, each, in_brief=False) for each in beliefs]
        hindsight.visit(self._tables, self._answer_all())
        return [self._tree(each, set()) for each in roots]

    def explain_facts(
        self, who: str, facts: Sequence[Fact], way_back: hindsight.Stops
    ) -> tuple[list[Explained], list[str]]:
        """The beliefs in some facts where `way_back` ends, and in words the facts that had no belief to show."""
        answers: list[_Answer] = []

        def stops() -> hindsight.Stops:
            yield from way_back
            answers.extend(self._answer(who, each) for each in facts)
            yield from self._answer_all()

        hindsight.visit(self._tables, stops())
        held, others = _traced(facts, answers or [self._unread(who, each) for each in facts])
        return [self._tree(each, set()) for each in held], others

    def _answer_all(self) -> hindsight.Stops:
        while self._waiting:
            *_, question = heapq.heappop(self._waiting)
            if question not in self._answers:
                yield hindsight.before(self._tables, question.seq)
                self._answers[question] = self._answer(question.who, question.fact, question.lying)

    def _answer(self, who: str, fact: Fact, lying: bool = False) -> _Answer:
        # Erased propositions all read alike, and one is no evidence about another.
        erased = fact.subject is None and fact.attribute == ERASED
        found = None if erased else standpoint(self._tables, who, fact, lying=lying)
        return _Answer(self._worded(who, fact), found, found and self._read(who, found.belief, in_brief=True))

    def _unread(self, who: str, fact: Fact) -> _Answer:
        return _Answer(self._worded(who, fact), None, None)

    def _read(self, who: str, belief: Belief, *, in_brief: bool) -> Explained:
        """One belief as the world stands, noting what there is to ask of earlier times."""
        support, against = belief.evidence, belief.counter_evidence
        if not self._whole:
            support, against = ([best_reason(belief)], against[-1:]) if in_brief else (_some(support), _some(against))
        return Explained(
            character_id=who,
            belief=belief,
            id=belief.id,
            statement=topics.statement(belief),
            status=belief.status,
            confidence=belief.confidence,
            support=[self._ground(who, each) for each in support],
            against=[self._ground(who, each) for each in against],
            left_out=len(belief.evidence) + len(belief.counter_evidence) - len(support) - len(against),
        )

    def _ground(self, who: str, reason: Reason) -> Ground:
        ground = Ground(
            reason=reason,
            memory=Memory(self._tables, who).get(reason.memory_id) if reason.memory_id else None,
            lie=self.author and bool(reason.tellers) and any_lie(self._world, reason.event_ids),
            shaken_premises=[self._worded(who, each) for each in reason.premises if self._is_shaken(who, each)],
        )
        if grounds := self._tables.grounds.rows.get(pair(who, str(reason.seq))):
            ground.rule = grounds.rule
            ground.prompted_by = Memory(self._tables, who).get(f"mem_{grounds.memory}") if grounds.memory else None
        if slip := self._slip(who, reason):
            ground.slip = self._slip_in_words(who, slip, reason)
        for question in filter(None, (self._of_teller(who, ground), *self._of_premises(who, reason))):
            heapq.heappush(self._waiting, (-question.seq, next(self._order), question))
        return ground

    def _slip(self, who: str, reason: Reason) -> Slip | None:
        return self._tables.slips.rows.get(pair(who, str(reason.seq))) if self.author else None

    def _slip_in_words(self, who: str, slip: Slip, reason: Reason) -> str:
        label, heard = self._world.label, self._world.phrase(_as_heard(slip, reason)).rstrip(".")
        names = {"person": label(who), "teller": label(slip.tellers[-1]), "origin": label(slip.tellers[0])}
        return sentence(worded(f"slip.{slip.drift}", heard=mid_sentence(heard), **names))

    def _of_teller(self, who: str, ground: Ground) -> _Question | None:
        reason = ground.reason
        if slip := self._slip(who, reason):
            return _Question(slip.seq, slip.tellers[-1], _as_heard(slip, reason), ground.lie)
        return (
            _Question(reason.seq, reason.tellers[-1], reason.fact, ground.lie)
            if self.author and reason.tellers
            else None
        )

    def _of_premises(self, who: str, reason: Reason) -> list[_Question]:
        """With the beliefs behind a rule's conclusion that it does not fall with."""
        grounds = self._tables.grounds.rows.get(pair(who, str(reason.seq)))
        return [_Question(reason.seq, who, each) for each in (*reason.premises, *(grounds.beliefs if grounds else ()))]

    def _is_shaken(self, who: str, premise: Fact) -> bool:
        believer = Believer(Trail(self._tables, who))
        if premise.denied:
            return not believer.believes(premise)
        holding = believer.holding(premise)
        return holding is None or holding.status is not BeliefStatus.ACTIVE

    def _worded(self, who: str, fact: Fact) -> str:
        return sentence(phrase(self._tables, fact, knower=who))

    def _tree(self, read: Explained, shown: set[object], depth: int = 0) -> Explained:
        # Rumours branch and join, so the same belief on the same evidence is followed only once.
        reasons = [*read.belief.evidence, *read.belief.counter_evidence]
        same = read.character_id, read.id, *(each.seq for each in reasons)
        if same in shown:
            return read.model_copy(update={"support": [], "against": [], "left_out": 0, "repeated": True})
        if depth >= DEEPEST:
            return read.model_copy(update={"support": [], "against": [], "left_out": len(reasons)})
        shown.add(same)
        support = [self._branch(read.character_id, each, shown, depth + 1) for each in read.support]
        against = [self._branch(read.character_id, each, shown, depth + 1) for each in read.against]
        return read.model_copy(update={"support": support, "against": against})

    def _branch(self, who: str, read: Ground, shown: set[object], depth: int) -> Ground:
        ground = read.model_copy()
        if ground.memory and not self.author and not self._still_remembered(who, ground.memory):
            ground.memory = None
        if ground.prompted_by and not self.author and not self._still_remembered(who, ground.prompted_by):
            ground.prompted_by = None
        of_teller, of_premises = self._of_teller(who, ground), self._of_premises(who, ground.reason)
        ground.before_history = any(each not in self._answers for each in filter(None, (of_teller, *of_premises)))
        if of_teller and not ground.before_history:
            _, theirs, explained = self._answers[of_teller]
            ground.teller = explained and self._tree(explained, shown, depth)
            ground.knew_better = ground.lie and theirs is not None and theirs.at_odds
        answers = [self._answers.get(each) or self._unread(who, each.fact) for each in of_premises]
        held, ground.other_premises = _traced([each.fact for each in of_premises], answers)
        ground.premises = [self._tree(each, shown, depth) for each in held]
        return ground

    def _still_remembered(self, who: str, memory: MemoryRecord) -> bool:
        now = Memory(self._tables, who).get(memory.id)
        return now.type is not MemoryType.FORGOTTEN and now.perspective == memory.perspective


def best_reason(belief: Belief) -> Reason:
    """The one that gives a belief its source and its tellers."""
    return max(reversed(belief.evidence), key=lambda reason: reason.confidence)


def _traced(facts: Sequence[Fact], answers: Sequence[_Answer]) -> tuple[list[Explained], list[str]]:
    """The beliefs in these very facts; and the other facts, in words."""
    held, others = [], []
    for fact, (words, found, explained) in zip(facts, answers, strict=True):
        if found and explained and not fact.denied and not found.fact.denied and found.fact.value == fact.value:
            held.append(explained)
        else:
            others.append(words)
    return held, others


def _some(reasons: list[Reason]) -> list[Reason]:
    return reasons if len(reasons) <= REASONS_SHOWN else [reasons[0], *reasons[1 - REASONS_SHOWN :]]


def _as_heard(slip: Slip, reason: Reason) -> Fact:
    """A slip keeps no words, and changes none."""
    return slip.heard if slip.drift in ("name", "number") else reason.fact
