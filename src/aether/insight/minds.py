"""One mind, in words and ready to show. A reader who is not the author gets only what that mind holds."""

from collections.abc import Sequence

from pydantic import Field

from aether import BeliefStatus, Character, Fact, NotFoundError, Source, World
from aether.core.facts import FactField, topic_of
from aether.core.mere_words import as_said, unmarked
from aether.domain.tables import tables_of
from aether.insight import deeds, evidence, names, rumours, topics
from aether.insight.evidence import Explained, Explainer, Ground
from aether.insight.follows import Follows
from aether.insight.names import Named
from aether.insight.pending import attribute_of
from aether.insight.rules.motives import rule_behind
from aether.insight.truth.judge import Judge
from aether.language.names import plain_words
from aether.language.templates import sentence
from aether.mind.beliefs.believer import HELD
from aether.mind.beliefs.trail import Trail
from aether.mind.decisions import Decision, Feelings
from aether.mind.views import Belief, Goal, MemoryRecord, Reason, Relationship, View


class Bond(Relationship):
    name: str


class KeptSecret(View):
    """A secret, and what is said in its place."""

    statement: str
    cover: str | None


class Planted(View):
    statement: str
    facts: list[FactField]
    as_fact: bool
    """False if the words could not be read as a fact, and are kept as a plain proposition."""


class Mind(Named):
    minute: int
    role: str
    background: str
    is_player: bool
    room: Named | None
    traits: list[str]
    emotion: str
    feelings: Feelings
    energy: float
    refusing: bool
    goals: list[Goal]
    """The active ones, the most pressing first."""
    plan: list[str]
    """The steps that are left after the last decision."""
    last_decision: Decision | None
    beliefs: dict[BeliefStatus, int]
    memories: int
    forgotten: int
    ties: list[Bond]
    secrets: list[KeptSecret]
    holding_back: bool
    """Whether some kind of new belief waits for approval. Only an author is told."""
    commit: int | None = None
    """Where the story stood, to send as `seen` with a change to this mind. Only an author is told."""
    guise: Named | None = None
    """What it is got up as. Only an author is told."""
    follows: Follows | None = None
    """In the reply to a curation or its undoing, what that did to its beliefs."""
    planted: Planted | None = None
    """In the reply to planting a belief, how the words were read."""


class Stated(View):
    statement: str
    fact: FactField
    """What to name in `approve` or `reject`."""
    origin: str
    minute: int
    """When it was last learned."""


class Claimed(Stated):
    """A value that waits for approval."""

    teller: Named | None
    source: Source
    attribute: str | None
    """None for a proposition."""


class BeliefLine(Stated):
    id: str
    status: BeliefStatus
    confidence: float
    source: Source
    rumour_id: str | None
    wrong: bool
    """Whether it is held though it is surely false. Only an author is told."""
    truth: str | None = None
    """What is really so, if it is wrong."""
    lie: bool
    """Whether it is held on word that began as a lie. Only an author is told."""


class Cause(Stated):
    """One piece of evidence."""

    memory: MemoryRecord | None
    lie: bool
    teller: "Why | None"
    """What its teller believed as it spoke, about the time that it spoke of. Only an author is told."""
    knew_better: bool = False
    """Whether it was a lie, and that belief was at odds with it."""
    premises: list["Why"]
    """As they were held when the conclusion was drawn."""
    other_premises: list[str]
    """Those with no belief to show for them, such as that something is not where it was."""
    shaken_premises: list[str] = Field(default_factory=list)
    """Those that have since been doubted or given up."""
    slip: str | None = None
    """How the rumour changed in this mind, if it did. Only an author is told."""


class Why(View):
    """A belief, and its evidence."""

    id: str
    believer: Named
    statement: str
    status: BeliefStatus
    confidence: float
    support: list[Cause]
    against: list[Cause]
    left_out: int
    repeated: bool
    """Whether its evidence is left out because the tree already has it."""


class WhyDone(Decision):
    noticed: list[MemoryRecord]
    believing: list[Why]
    also_believing: list[str]
    outcome: list[str]
    rule: str | None = None
    """The rule or trigger that called for it. Only an author is told."""


class MindReader:
    def __init__(self, world: World, who: Character, *, author: bool) -> None:
        self._world = world
        self._who = who
        self._author = author
        self._judge = Judge(world)
        self._knower = None if author else who.id

    def overview(self) -> Mind:
        world, who = self._world, self._who
        itself, room, rulings = who.self_model(), world.location_of(who.id), tables_of(world).rulings.rows.get(who.id)
        ties = sorted(itself.relationships, key=lambda tie: -abs(tie.trust) - abs(tie.affinity) - tie.suspicion)
        return Mind(
            **itself.model_dump(include={"name", "role", "traits", "emotion", "feelings", "energy", "refusing"}),
            id=who.id,
            minute=world.clock.minute,
            background=who.identity.background,
            is_player=who.is_player,
            room=self._named(room) if room and (self._author or who.state.aware) else None,
            goals=itself.goals,
            plan=itself.plan,
            last_decision=next(iter(who.decisions(1)), None),
            beliefs=who.knowledge.counts(),
            memories=len(who.memory),
            forgotten=who.memory.forgotten_count,
            ties=[Bond(**dict(tie), name=self._named(tie.target_character_id).name) for tie in ties],
            secrets=[
                KeptSecret(statement=self._worded(each.fact), cover=self._worded(each.cover) if each.cover else None)
                for each in who.secrets
            ],
            holding_back=self._author and bool(rulings and rulings.holds),
            commit=tables_of(world).journal.position.head if self._author else None,
            guise=names.guise_of(world, who.id) if self._author else None,
        )

    def beliefs(self, status: BeliefStatus | None = None, words: str = "", wrong: bool | None = None) -> list[Belief]:
        """The most telling first. Words match a belief's own, or the id of its subject."""
        wanted = plain_words(words)
        found = (
            each
            for each in self._who.knowledge.all()
            if status in (None, each.status)
            if not wanted or unmarked(each.subject) == words or wanted in plain_words(each.proposition)
            if wrong is None or wrong == bool(self.truth_against(each))
        )
        return topics.telling_first(self._world, found)

    def truth_against(self, belief: Belief) -> str | None:
        if not self._author or belief.status not in HELD:
            return None
        return self._judge.truth_against(Fact(belief.subject, belief.attribute, belief.value, belief.at))

    def line(self, belief: Belief) -> BeliefLine:
        world, fact = self._world, Fact(belief.subject, belief.attribute, belief.value, belief.at)
        judged, truth = self._author and belief.status in HELD, self.truth_against(belief)
        return BeliefLine(
            id=belief.id,
            statement=topics.statement(belief),
            fact=self._shown(fact),
            origin=topics.origin(world, belief, known_to=self._knower),
            minute=belief.evidence[-1].learned_minute,
            status=belief.status,
            confidence=belief.confidence,
            source=belief.source,
            rumour_id=rumours.rumour_id(fact) if belief.tellers else None,
            wrong=truth is not None,
            truth=truth,
            lie=judged and bool(belief.tellers) and self._rests_on_a_lie(belief),
        )

    def pending(self, reason: Reason) -> Claimed:
        teller = self._named(reason.tellers[-1]) if reason.tellers else None
        return Claimed(
            **dict(self._claimed(reason)), teller=teller, source=reason.source, attribute=attribute_of(reason)
        )

    def why(self, belief_id: str, *, whole: bool = False) -> Why:
        belief = next((each for each in self._who.knowledge.all() if each.id == belief_id), None)
        if belief is None:
            raise NotFoundError(f"{self._who.name} has no belief {belief_id!r} in mind at this time.")
        (explained,) = Explainer(self._world, whole=whole, author=self._author).explain(self._who.id, [belief])
        return self._why(explained)

    def why_done(self, decision_id: str) -> WhyDone:
        recent, every = self._who.decisions, (1, None)  # the latest is the one most asked for, and needs no cold read
        decision = next((each for limit in every for each in recent(limit) if each.id == decision_id), None)
        if decision is None:
            raise NotFoundError(f"{self._who.name} has made no decision {decision_id!r} by this time.")
        explainer = Explainer(self._world, whole=False, author=self._author)
        deed = deeds.explained(self._world, self._who, decision, explainer)
        return WhyDone(
            **dict(decision),
            noticed=deed.noticed,
            believing=self._whys(deed.beliefs),
            also_believing=deed.untraced,
            outcome=deed.outcome,
            rule=rule_behind(self._world, self._who.id, decision.why, decision.goal_id) if self._author else None,
        )

    def _rests_on_a_lie(self, belief: Belief) -> bool:
        told = Trail(tables_of(self._world), self._who.id).told(topic_of(belief.subject, belief.attribute))
        seq = evidence.best_reason(belief).seq
        return any(rumours.began_as_a_lie(self._world, each) for each in told if each.seq == seq)

    def _whys(self, explained: Sequence[Explained]) -> list[Why]:
        return [self._why(each) for each in explained]

    def _why(self, explained: Explained) -> Why:
        return Why(
            **explained.model_dump(include={"id", "statement", "status", "confidence", "left_out", "repeated"}),
            believer=self._named(explained.character_id),
            support=[self._cause(each) for each in explained.support],
            against=[self._cause(each) for each in explained.against],
        )

    def _cause(self, ground: Ground) -> Cause:
        return Cause(
            **dict(self._claimed(ground.reason)),
            memory=ground.memory,
            lie=ground.lie,
            teller=self._why(ground.teller) if ground.teller else None,
            knew_better=ground.knew_better,
            premises=self._whys(ground.premises),
            other_premises=ground.other_premises,
            shaken_premises=ground.shaken_premises,
            slip=ground.slip,
        )

    def _claimed(self, reason: Reason) -> Stated:
        origin = topics.origin(self._world, reason, known_to=self._knower)
        fact = self._shown(reason.fact)
        return Stated(statement=reason.statement, fact=fact, origin=origin, minute=reason.learned_minute)

    def _shown(self, fact: Fact) -> Fact:
        """The author needs it exactly, to rule on it."""
        return fact if self._author else as_said(fact)

    def _named(self, entity_id: str) -> Named:
        return names.named(self._world, entity_id, self._knower)

    def _worded(self, fact: Fact) -> str:
        return sentence(self._world.phrase(fact, known_to=self._knower))
