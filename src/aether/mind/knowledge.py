"""One character's beliefs, as a program reads, gives and curates them."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from aether.core.checks import Words, checked
from aether.core.clock import MINUTE
from aether.core.facts import At, BeliefStatus, Fact, FactField, Source, Topic, span_of, topic_of
from aether.core.frozen import FrozenDict
from aether.core.mere_words import unmarked
from aether.core.settings import Share
from aether.errors import AetherValidationError, NotFoundError
from aether.language.templates import sentence
from aether.mind.atomic import atomic
from aether.mind.beliefs import hindsight
from aether.mind.beliefs.believer import HELD, Believer, Holding
from aether.mind.beliefs.rulings import concerns, verdict
from aether.mind.beliefs.trail import Trail
from aether.mind.memory.memory import Memory, memory_id
from aether.mind.naming import phrase
from aether.mind.records import Evidence, Hold, Ruling, Rulings, TimedRuling
from aether.mind.tables import MindTables, stamp
from aether.mind.views import Belief, Reason, wall_clock

REASONS_SHOWN = 12
"""How far behind its last decisive evidence a present belief lists its reasons. Its history has them all."""


class Outlook:
    """What a character believes, or what it thinks others believe."""

    def __init__(self, tables: MindTables, owner_id: str, sharers: tuple[str, ...] = ()) -> None:
        self._tables = tables
        self._owner = owner_id
        self._sharers = sharers

    def belief(self, subject: str | None, attribute: str, *, at: At = None, as_of: int | None = None) -> Belief | None:
        """The belief held about world minute `at`, as it stood at minute `as_of`. Both default to now."""
        found = self.values(subject, attribute, at=at, as_of=as_of)
        return found[0] if found else None

    @atomic
    def values(self, subject: str | None, attribute: str, *, at: At = None, as_of: int | None = None) -> list[Belief]:
        """As `belief`, but every value of a many-valued attribute, the surest first."""
        _check_question(subject, attribute, at, as_of)

        def read() -> list[Belief]:
            trail = self._trail() if at is None else self._trail().reach_back(subject)
            held = Believer(trail).beliefs(subject, attribute, at, depth=REASONS_SHOWN)
            return [belief_view(trail, holding) for holding in held]

        return hindsight.as_of(self._tables, as_of, read)

    def belief_history(self, subject: str | None, attribute: str, *, dated: bool = False) -> list[Belief]:
        """Every belief held on this, oldest first, read from the store. With `dated`, then those about set times."""
        _check_question(subject, attribute)
        believer, topic = Believer(self._trail().reach_back(subject)), topic_of(subject, attribute)
        return _belief_views(believer.trail, with_dated(believer, topic, None) if dated else believer.history(topic))

    def all(self) -> list[Belief]:
        """Every belief still in mind, in every status."""
        trail = self._trail()
        return [belief for holdings in _by_topic(trail) for belief in _belief_views(trail, holdings)]

    def counts(self) -> dict[BeliefStatus, int]:
        """How many of `all` are in each status."""
        found = Counter(each.status for holdings in _by_topic(self._trail()) for each in holdings)
        return {status: found[status] for status in BeliefStatus}

    def thinks(self, *character_ids: str) -> "Outlook":
        """What this mind thinks that the first thinks that the second thinks, and so on."""
        chain = [self._owner, *self._sharers]
        for character_id in character_ids:
            name = self._tables.name(character_id)
            if name is None or name.kind != "character":
                raise NotFoundError(f"There is no character {character_id!r}.")
            if character_id != chain[-1]:
                chain.append(character_id)
        return Outlook(self._tables, self._owner, tuple(chain[1:]))

    def _trail(self) -> Trail:
        return Trail(self._tables, self._owner, self._sharers)


class Knowledge(Outlook):
    """A live view of a character's own beliefs. Reading it changes nothing."""

    @property
    def beliefs(self) -> dict[str, Belief]:
        """The active and weakening beliefs, by id."""
        trail = self._trail()
        held = [each for holdings in _by_topic(trail, REASONS_SHOWN) for each in holdings if each.status in HELD]
        views = [belief_view(trail, holding) for holding in sorted(held, key=lambda each: each.support[-1].seq)]
        return FrozenDict({belief.id: belief for belief in views}, "call character.learn or character.forget_belief")

    def get(self, belief_id: str) -> Belief | None:
        return self.beliefs.get(belief_id)

    def find_by_proposition(self, proposition: str) -> Belief | None:
        wanted = topic_of(None, proposition)
        worded = (each for each in self.beliefs.values() if topic_of(None, each.proposition) == wanted)
        return self.belief(None, proposition) or next(worded, None)

    @atomic
    @checked
    def learn(
        self,
        proposition: Words | FactField,
        believed_value: str = "true",
        confidence: Share = 1.0,
        source_event_ids: Sequence[str] | None = None,
        *,
        source: Source = Source.ASSUMED,
        premises: Sequence[FactField] = (),
    ) -> Belief:
        """Give a belief, in place of any other on the matter. One with premises falls when they do."""
        fact = Fact.proposition(proposition, believed_value) if isinstance(proposition, str) else proposition
        if fact.value is None:
            raise AetherValidationError(f"Cannot learn {fact.subject}'s {fact.attribute}: the fact has no value.")
        if fact.subject is None and (old := self.belief(None, fact.attribute)):
            confidence = max(confidence, old.confidence)
        source = Source.INFERRED if premises else source
        evidence = give(self._tables, (self._owner,), fact, source, confidence, source_event_ids or (), premises)
        trail = self._trail()
        held = None if fact.denied else Believer(trail).holding(fact)
        return belief_view(trail, held or Holding([evidence], confidence=confidence))

    @atomic
    def forget(self, belief_id: str) -> None:
        """Abandon a belief. New evidence can bring it back; `reject` stops that."""
        belief = self.get(belief_id)
        if belief is None:
            raise NotFoundError(f"The mind of {self._owner} holds no belief {belief_id!r}.")
        give(
            self._tables, (self._owner,), Fact(belief.subject, belief.attribute, belief.value, belief.at), retract=True
        )

    @atomic
    @checked
    def reject(self, fact: Words | FactField) -> None:
        """Put a tombstone on a value: it is not believed or recalled, however often it is heard again."""
        self._rule([fact], approve=False)

    @atomic
    @checked
    def approve(self, fact: Words | FactField) -> None:
        """Let a held value through, or lift its tombstone."""
        self._rule([fact], approve=True)

    @atomic
    @checked
    def rule_on(self, facts: Sequence[Words | FactField], *, approve: bool) -> None:
        """Approve or reject many values at once."""
        self._rule(facts, approve=approve)

    @atomic
    @checked
    def hold(self, *, attribute: str | None = None, source: Source | None = None) -> None:
        """From now on, beliefs of this kind wait in `pending` until approved or rejected."""
        rulings = self._rulings()
        hold = Hold(self._tables.count("seq"), attribute, source)
        self._tables.rulings.set(self._owner, rulings._replace(holds=(*rulings.holds, hold)))

    @atomic
    def release(self) -> None:
        """End every hold. What was pending is weighed like any other evidence."""
        self._change_rulings(self._rulings()._replace(holds=()))

    def pending(self) -> list[Reason]:
        """The latest evidence for each value that awaits approval, oldest first."""
        rulings, trail = self._rulings(), self._trail()
        waiting: dict[tuple[Topic, object, At], Evidence] = {}
        for topic in trail.topics(episodes=True) if rulings.holds else ():
            for evidence in trail.newest_first(topic):
                if self._owner not in evidence.tellers and verdict(rulings, evidence) == "pending":
                    waiting.setdefault((topic, evidence.stated.value, evidence.fact.at), evidence)
        return [_reason(trail, evidence) for evidence in sorted(waiting.values(), key=lambda each: each.seq)]

    def model_dump(self, **options: Any) -> dict[str, Any]:
        return {"beliefs": {belief.id: belief.model_dump(**options) for belief in self.beliefs.values()}}

    def _rulings(self) -> Rulings:
        return self._tables.rulings.rows.get(self._owner, Rulings())

    def _rule(self, facts: Sequence[str | Fact], *, approve: bool) -> None:
        rulings = self._rulings()
        for each in facts:
            rulings = self._with_ruling(rulings, each, approve=approve)
        if facts:
            self._change_rulings(rulings)

    def _with_ruling(self, old: Rulings, given: str | Fact, *, approve: bool) -> Rulings:
        fact = Fact.proposition(given) if isinstance(given, str) else given
        if fact.value is None:
            raise AetherValidationError(f"Cannot rule on {fact.subject}'s {fact.attribute}: the fact has no value.")
        kept, text = self._tables.kept(fact)
        always = Ruling(self._tables.count("seq"), kept.subject, text or kept.attribute, kept.value)
        ruling = always if fact.at is None else TimedRuling(*always, fact.at)

        def overturned(earlier: Ruling | TimedRuling) -> bool:
            # Any approval lifts a tombstone for all times, or it would have no effect.
            at = fact.at if earlier.at is None and approve and earlier in old.rejected else earlier.at
            return concerns(ruling, Fact(earlier.subject, str(earlier.attribute), earlier.value, at))

        rejected, approved = ([each for each in both if not overturned(each)] for both in (old.rejected, old.approved))
        (approved if approve else rejected).append(ruling)
        return Rulings(tuple(rejected), tuple(approved), old.holds)

    def _change_rulings(self, rulings: Rulings) -> None:
        """A memory that faded while its evidence waited for approval comes back when that is let through."""
        tables, old, trail = self._tables, self._rulings(), self._trail()
        tables.rulings.set(self._owner, rulings)
        evidence = tables.evidence.shelves[self._owner].rows.values() if old.holds else ()
        freed = (each for each in evidence if verdict(old, each) == "pending" and not verdict(rulings, each))
        Memory(tables, self._owner)._restore_by_seq({each.seq for each in freed if trail.forgotten(each)})


def _belief_views(trail: Trail, holdings: list[Holding]) -> list[Belief]:
    ids: dict[Holding, str] = {}
    later: Counter[str] = Counter()
    for holding in sorted(holdings, key=lambda each: each.status in HELD)[::-1]:
        plain = belief_id(holding.support[-1])
        ids[holding] = f"{plain}-{later[plain]}" if later[plain] else plain
        later[plain] += 1
    return [belief_view(trail, holding, ids) for holding in holdings]


def belief_view(trail: Trail, holding: Holding, ids: dict[Holding, str] | None = None) -> Belief:
    basis, fact = holding.basis, holding.fact
    reasons = [_reason(trail, evidence) for evidence in holding.support]
    objections = [_reason(trail, evidence) for evidence in holding.against]
    free_text = fact.subject is None
    return Belief(
        id=ids[holding] if ids else belief_id(holding.support[-1]),
        proposition=fact.attribute if free_text else reasons[-1].statement,
        believed_value=str(fact.value) if free_text else "true",
        confidence=holding.confidence,
        source_event_ids=list(dict.fromkeys(event for reason in reasons for event in reason.event_ids)),
        created_at=wall_clock(holding.support[0].stamp),
        subject=fact.subject,
        attribute=fact.attribute,
        value=fact.value,
        at=fact.at,
        status=holding.status,
        source=basis.source,
        tellers=list(basis.tellers),
        evidence=reasons,
        counter_evidence=objections,
        supporting_memory_ids=[reason.memory_id for reason in reasons if reason.memory_id],
        contradicting_memory_ids=[reason.memory_id for reason in objections if reason.memory_id],
        successor_id=ids.get(holding.successor) if ids and holding.successor else None,
    )


def _reason(trail: Trail, evidence: Evidence) -> Reason:
    memories = trail.memory_numbers(evidence.seq) if evidence.backed or evidence.fact.denied else []
    return Reason(
        fact=evidence.stated,
        statement=sentence(phrase(trail.tables, evidence.stated, evidence.seq, knower=trail.owner)),
        source=evidence.source,
        confidence=evidence.confidence,
        learned_minute=evidence.learned // MINUTE,
        held_minute=evidence.held // MINUTE,
        tellers=list(evidence.tellers),
        audience=list(evidence.audience),
        read_from=evidence.via,
        premises=list(evidence.premises),
        memory_id=memory_id(memories[0]) if memories else None,
        event_ids=list(evidence.stamp.event_ids),
        seq=evidence.seq,
    )


def give(
    tables: MindTables,
    owners: tuple[str, ...],
    fact: Fact,
    source: Source = Source.ASSUMED,
    confidence: float = 1.0,
    event_ids: Sequence[str] = (),
    premises: Sequence[Fact] = (),
    *,
    retract: bool = False,
) -> Evidence:
    """Evidence on the author's word, which its owners know each other to share."""
    kept, text = tables.kept(fact)
    evidence = Evidence(
        tables.count("seq"),
        kept,
        source,
        confidence,
        tables.now,
        held_until(fact, tables.now),
        owners,
        stamp(*event_ids),
        premises=tuple(premises),
        text=text,
        standing="retraction" if retract else "ruling",
    )
    tables.evidence.append(owners, evidence)
    return evidence


def held_until(fact: Fact, now: int) -> int:
    return now if fact.at is None else min(now, span_of(fact.at)[1])


def _by_topic(trail: Trail, depth: int | None = None) -> Iterator[list[Holding]]:
    """The beliefs on each topic: about the present, and about each time that some evidence speaks of."""
    believer = Believer(trail)
    return (with_dated(believer, topic, depth) for topic in trail.topics(episodes=True))


def with_dated(believer: Believer, topic: Topic, depth: int | None) -> list[Holding]:
    trail, holdings = believer.trail, believer.history(topic, None, depth)
    if trail.tables.attribute(topic[1]).changes:
        for at in dict.fromkeys(each.fact.at for each in trail.told(topic) if each.fact.at is not None):
            then = [each for each in believer.history(topic, at) if each.fact.at == at]
            holdings = [each for each in holdings if each.fact.at != at] + then
    return holdings


def _check_question(subject: object, attribute: object, at: object = None, as_of: object = None) -> None:
    if not isinstance(subject, str | None) or not isinstance(attribute, str):
        raise AetherValidationError(
            f"A belief is asked for by an id or topic and an attribute, both text, not {subject!r} and {attribute!r}."
        )
    match at:
        case None | int():
            pass
        case (int(first), int(last)) if first <= last:
            pass
        case _:
            raise AetherValidationError(f"`at` must be a world minute, or the first and last of a span, not {at!r}.")
    if not isinstance(as_of, int | None):
        raise AetherValidationError(f"`as_of` must be a world minute, not {as_of!r}.")


def belief_id(evidence: Evidence) -> str:
    value = (
        "" if evidence.fact.subject is None else evidence.stated.value
    )  # a proposition keeps its id when its value changes
    identity = ascii((tuple(map(unmarked, evidence.topic)), unmarked(value), evidence.fact.at))
    return "belief_" + hashlib.blake2s(identity.encode(), digest_size=6).hexdigest()
