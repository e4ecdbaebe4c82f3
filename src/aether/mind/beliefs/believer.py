"""Beliefs are never stored. They are what follows from a mind's evidence, worked out when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from aether.core.clock import MINUTE
from aether.core.facts import LOCATION, At, BeliefStatus, Fact, Topic, Value, asserts_same, overlaps, span_of, topic_of
from aether.mind.beliefs.rulings import verdict
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence, Rulings
from aether.mind.stored_facts import IN_WORDS

HELD = (BeliefStatus.ACTIVE, BeliefStatus.WEAKENING)


@dataclass(slots=True, eq=False)
class Holding:
    """One value, from when it was first believed until something ended it."""

    support: list[Evidence]
    """In the order learned, except that the freshest is last."""
    against: list[Evidence] = field(default_factory=list)
    status: BeliefStatus = BeliefStatus.ACTIVE
    confidence: float = 0.0
    successor: "Holding | None" = None

    @property
    def fact(self) -> Fact:
        return self.support[-1].stated

    @property
    def value(self) -> Value:
        return self.support[-1].stated.value

    @property
    def basis(self) -> Evidence:
        """The best reason for it, and of equals the latest."""
        return max(reversed(self.support), key=lambda evidence: evidence.confidence)


def _decisive(evidence: Evidence) -> bool:
    return evidence.first_hand or evidence.standing == "ruling"


def _is_a_correction(evidence: Evidence, current: Holding) -> bool:
    """In free speech, a teller's newer word replaces their older, however trust in them has moved since."""
    is_free_speech = evidence.fact.subject == IN_WORDS and bool(evidence.tellers)
    return is_free_speech and all(each.tellers[:1] == evidence.tellers[:1] for each in current.support)


def _file_if_rejected(
    rulings: Rulings, evidence: Evidence, rejected: dict[Value, Holding], holdings: list[Holding]
) -> None:
    """A rejected value shows in the history as one abandoned belief, however often it is heard."""
    if verdict(rulings, evidence) == "rejected":
        value = evidence.stated.value
        if value not in rejected:
            holdings.append(rejected.setdefault(value, Holding([], status=BeliefStatus.ABANDONED)))
        rejected[value].support.append(evidence)


class Believer:
    """Questions about what follows from a trail."""

    def __init__(self, trail: Trail) -> None:
        self.trail = trail
        self._tables = trail.tables
        self._settings = trail.settings
        self._rulings = trail.tables.rulings.rows.get(trail.owner)
        self._believer = trail.sharers[-1] if trail.sharers else trail.owner
        self._anyone_was_caught = bool(trail.tables.lies.rows)
        self._weighing: set[int] = set()

    def belief(self, subject: str | None, attribute: str, at: At = None, *, depth: int = 0) -> Holding | None:
        """What is believed, or doubted but not given up. Of many values, the surest."""
        held = self.beliefs(subject, attribute, at, depth=depth)
        return held[0] if held else None

    def beliefs(self, subject: str | None, attribute: str, at: At = None, *, depth: int = 0) -> list[Holding]:
        held = [each for each in self.history(topic_of(subject, attribute), at, depth) if each.status in HELD]
        return sorted(held, key=lambda holding: -holding.confidence) if len(held) > 1 else held

    def holding(self, fact: Fact) -> Holding | None:
        """The belief in exactly this value, if it is held."""
        if self.trail.identities:
            fact = self.trail.joined(fact)
        attribute = self._tables.attribute(fact.attribute)
        if attribute.many and not attribute.changes and fact.subject and not self.trail.sharers:
            # Of many values, one says nothing about another, so the rest need not be weighed.
            history = self._follow(self.trail.told_of_value((fact.subject, fact.attribute), fact.value), None)
            return next((each for each in history if each.status in HELD), None)
        held = self.beliefs(fact.subject, fact.attribute, fact.at)
        return next((each for each in held if each.value == fact.value), None)

    def holders(self, thing: str) -> list[str]:
        """What is believed to hold something, what holds that, and so on out to a room."""
        chain = [thing]
        while (held := self.belief(chain[-1], LOCATION)) and isinstance(held.value, str) and held.value not in chain:
            chain.append(held.value)
        return chain[1:]

    def believes(self, fact: Fact) -> bool:
        if not fact.denied:
            return self.holding(fact) is not None
        fact = self.trail.joined(fact)
        topic = topic_of(fact.subject, fact.attribute)
        history = self.history(topic, fact.at, 0)
        if any(each.status in HELD and each.value == fact.value for each in history):
            return False
        if not self._tables.attribute(fact.attribute).many and any(each.status in HELD for each in history):
            return True
        return any(each.status is BeliefStatus.CONTRADICTED and each.value == fact.value for each in history) or any(
            each.fact.denied and each.stated.value == fact.value and self._admits(each)
            for each in self.trail.told(topic)
        )

    def denial(self, fact: Fact) -> Holding | None:
        """The belief that a value is not so, on evidence that says just that, about the fact's own time."""
        fact = self.trail.joined(fact)
        topic, at = topic_of(fact.subject, fact.attribute), fact.at
        timeless = not self._tables.attribute(fact.attribute).changes
        now = self.trail.now if at is None else min(self.trail.now, span_of(at)[1])

        def about_then(evidence: Evidence) -> bool:
            if timeless or at is None:
                return timeless or evidence.fact.at is None
            return evidence.held <= now if evidence.fact.at is None else overlaps(evidence.fact.at, *span_of(at))

        last = next((each for each in reversed(self.history(topic, at)) if each.value == fact.value), None)
        if last and last.status in HELD:
            return None
        heard = [each for each in self.trail.told(topic) if not last or each.seq > last.support[-1].seq]
        rivals = [*(last.against if last else ()), *heard]
        denying = {each.seq: each for each in rivals if each.fact.denied and each.stated.value == fact.value}
        holding = Holding([each for _, each in sorted(denying.items()) if self._admits(each) and about_then(each)])
        if not holding.support:
            return None
        self._judge(holding, now, None if timeless else at)
        return holding if holding.status in HELD else None

    def history(self, topic: Topic, at: At = None, depth: int | None = None) -> list[Holding]:
        """Each belief on a topic, oldest first. `depth` stops that far behind the last decisive evidence."""
        many = self._tables.attribute(topic[1]).many
        if at is not None and self._tables.attribute(topic[1]).changes:
            evidence = self._about_then(topic, *span_of(at))
        else:
            at = None
            evidence = list(self.trail.newest_first(topic) if many or depth is None else self._tail(topic, depth))
            evidence.reverse()
            if self._tables.attribute(topic[1]).changes:  # how things will stand says nothing of how they do
                now = self.trail.now
                evidence = [each for each in evidence if each.fact.at is None or span_of(each.fact.at)[0] <= now]
        if not many:
            return self._follow(evidence, at)
        by_value: dict[Value, list[Evidence]] = {}
        for each in evidence:
            by_value.setdefault(each.stated.value, []).append(each)
        holdings = [holding for run in by_value.values() for holding in self._follow(run, at)]
        return sorted(holdings, key=lambda holding: holding.support[0].seq)

    def _tail(self, topic: Topic, depth: int) -> Iterator[Evidence]:
        newest_first = self.trail.newest_first(topic, bounded=True)
        for evidence in newest_first:
            yield evidence
            if self._settles(evidence) and self._admits(evidence):
                break
        yield from islice(newest_first, depth)

    def _settles(self, evidence: Evidence) -> bool:
        """Whether it leaves nothing earlier worth weighing. Forgetting it reopens only what cannot have changed."""
        fact = evidence.fact
        if not evidence.first_hand or fact.denied or fact.at is not None:
            return False
        return self._tables.attribute(fact.attribute).changes or not self.trail.forgotten(evidence)

    def _about_then(self, topic: Topic, first: int, last: int) -> list[Evidence]:
        """What bears on a past time, weakest first: how things last stood, what is claimed, what was seen."""
        earlier: list[Evidence] = []
        claimed: list[Evidence] = []
        seen: list[Evidence] = []
        for evidence in reversed(list(self.trail.newest_first(topic, looks_until=last))):
            if evidence.fact.at is not None:
                start, end = span_of(evidence.fact.at)
                if start <= last and first <= end:
                    (seen if evidence.first_hand else claimed).append(evidence)
            elif evidence.held <= last:
                earlier.append(evidence)
        if earlier and earlier[-1].first_hand:
            until = self.trail.watched_until(earlier[-1])
            if until is None or until >= first:
                seen.append(earlier[-1])
        if earlier and (gone := self.trail.absence(earlier[-1])) and gone.learned <= last and not seen:
            earlier.append(gone)
        if any(map(self._admits, claimed)):  # not one's own words, nor a claim that was known to be false
            return [*claimed, *seen]
        return [*earlier, *claimed, *(each for each in seen if each not in earlier)]

    def _follow(self, trail: list[Evidence], at: At) -> list[Holding]:
        """Take evidence in order, and return the beliefs that it gives rise to."""
        now = self.trail.now if at is None else min(self.trail.now, span_of(at)[1])
        holdings: list[Holding] = []
        rejected: dict[Value, Holding] = {}
        current: Holding | None = None
        denials: list[Evidence] = []
        for evidence in trail:
            if at is None:
                current = self._notice_absence(current, holdings, evidence.seq)
            if self._admits(evidence):
                if evidence.fact.denied:
                    denials.append(evidence)
                elif denials and not (current and current.status in HELD) and self._forewarned(evidence, denials):
                    continue
                current = self._take(evidence, current, holdings, at)
            elif self._rulings and self._believer not in evidence.tellers:
                _file_if_rejected(self._rulings, evidence, rejected, holdings)
        if at is None:
            current = self._notice_absence(current, holdings, float("inf"))
        if current is not None and current.status in HELD:
            self._judge(current, now, at)
            self._reconsider(current, holdings, now, at)
        return holdings

    def _take(self, evidence: Evidence, current: Holding | None, holdings: list[Holding], at: At) -> Holding | None:
        """What is held once one more piece of evidence has come."""
        fact, retracts = evidence.stated, evidence.standing == "retraction"
        if current is None or current.status not in HELD:
            if fact.denied or retracts or (current and self._is_a_cold_trail(evidence, current, at)):
                return current
            return self._succeed(current, [evidence], holdings, at)
        same_value = fact.value == current.value
        if retracts:
            if same_value and (at is not None or fact.at == current.fact.at):
                current.status = BeliefStatus.ABANDONED
        elif same_value and not fact.denied:
            current.support.insert(len(current.support) - self._old_news(evidence, current, at), evidence)
        elif (same_value or not fact.denied) and not self._old_news(evidence, current, at):
            return self._contest(current, evidence, holdings, at)
        return current

    def _forewarned(self, rumour: Evidence, denials: list[Evidence]) -> bool:
        """Whether hearsay of a lasting fact is outweighed by denials that came before it."""
        if not rumour.tellers or rumour.standing or self._tables.attribute(rumour.fact.attribute).changes:
            return False
        value, then = rumour.stated.value, rumour.learned
        against = [each for each in denials if each.stated.value == value and not self._caught(each)]
        return self._confidence([rumour], then, None, as_it_was=True) < self._confidence(against, then, None)

    def _admits(self, evidence: Evidence) -> bool:
        if self._rulings and verdict(self._rulings, evidence):
            return False
        if self.trail.sharers:
            # What I know to be false may still fool another; I just do not suppose that it fools its teller.
            known_false = evidence.standing == "refuted" or self._caught(evidence)
            return not known_false or self._believer not in evidence.tellers
        # One's own words, even coming back by another path, are no evidence.
        return evidence.standing != "refuted" and self._believer not in evidence.tellers

    def _old_news(self, evidence: Evidence, current: Holding, at: At) -> bool:
        changes = self._tables.attribute(evidence.fact.attribute).changes
        return changes and at is None and evidence.held < current.support[-1].held

    def _is_a_cold_trail(self, word: Evidence, lost: Holding, at: At) -> bool:
        """Whether word dates from before a thing was last seen, or before it was found gone from that very place.

        In a world of rooms, one's own looks round them show up such word. In a hosted one nobody looks round.
        """
        if at is not None or not (lost.status is BeliefStatus.CONTRADICTED and self._tables.is_hosted and word.tellers):
            return False
        known = (*lost.support, *(lost.against if word.stated.value == lost.value else ()))
        return self._tables.attribute(word.fact.attribute).changes and any(word.held < each.held for each in known)

    def _contest(self, current: Holding, evidence: Evidence, holdings: list[Holding], at: At) -> Holding:
        """Weigh a rival as things stood when it came, so that later forgetting does not rewrite the history."""
        current.against.append(evidence)
        rivals = [each for each in self._rivals(current) if asserts_same(each.stated, evidence.stated)]
        standing = self._confidence(current.support, evidence.learned, at, as_it_was=True)
        if current.basis.first_hand and self._tables.attribute(evidence.fact.attribute).changes:
            standing *= self._settings.out_of_sight
        own_word = evidence.tellers == (self._believer,) or _is_a_correction(evidence, current)
        pull = self._confidence(rivals, evidence.learned, at, as_it_was=True)
        if not (_decisive(evidence) or own_word) and pull < standing:
            return current
        if evidence.fact.denied:
            current.status = BeliefStatus.CONTRADICTED
            return current
        return self._succeed(current, rivals or [evidence], holdings, at)

    def _notice_absence(self, current: Holding | None, holdings: list[Holding], before: float) -> Holding | None:
        while current is not None and current.status in HELD:
            absence = self.trail.absence(current.support[-1], before)
            if absence is None:
                break
            rivals = [each for each in self._rivals(current) if not each.fact.denied and each.seq < absence.seq]
            current.against.append(absence)
            current.status = BeliefStatus.CONTRADICTED
            if rivals:  # the claim that it lost to is the best that is left
                current = self._succeed(current, rivals[-1:], holdings, None)
        return current

    @staticmethod
    def _rivals(holding: Holding) -> list[Evidence]:
        """What spoke against a belief, and no later look has answered."""
        settled = max((each.seq for each in holding.support if _decisive(each)), default=-1)
        return [each for each in holding.against if each.seq > settled]

    def _succeed(self, old: Holding | None, support: list[Evidence], holdings: list[Holding], at: At) -> Holding:
        new = Holding(support)
        if old is not None and old.status is not BeliefStatus.ABANDONED:
            if old.status in HELD:
                old.confidence = self._confidence(old.support, support[-1].learned, at, as_it_was=True)
            if old.status in HELD and old.confidence < self._settings.belief_floor:
                old.status = BeliefStatus.ABANDONED
            elif old.value != new.value:
                old.status, old.successor = BeliefStatus.REVISED, new
        holdings.append(new)
        return new

    def _judge(self, holding: Holding, now: int, at: At) -> None:
        support = holding.support
        holding.confidence = self._confidence(support, now, at)
        # The author may give a faint belief; only one that has sunk through the floor is abandoned.
        given = max((each.confidence for each in support if each.standing == "ruling"), default=1.0)
        if not self.trail.sharers and all(map(self._caught, support)):
            holding.status = BeliefStatus.CONTRADICTED
        elif holding.confidence < min(self._settings.belief_floor, given) - 1e-9 or (given and not holding.confidence):
            holding.status = BeliefStatus.ABANDONED
        elif self._live_rivals(holding) or not any(self._sound(each, now, at) for each in reversed(support)):
            holding.status = BeliefStatus.WEAKENING

    def _reconsider(self, holding: Holding, holdings: list[Holding], now: int, at: At) -> None:
        """A claim that once lost takes over when what it lost to has been undermined."""
        claims: dict[Value, list[Evidence]] = {}
        for each in self._live_rivals(holding):
            if not each.fact.denied and (at is not None or not self.trail.absence(each)):
                claims.setdefault(each.stated.value, []).append(each)
        best = max(claims.values(), key=lambda support: self._confidence(support, now, at), default=None)
        standing = holding.confidence if holding.status in HELD else self._settings.belief_floor
        if best and self._confidence(best, now, at) > standing:
            self._judge(self._succeed(holding, best, holdings, at), now, at)

    def _live_rivals(self, holding: Holding) -> list[Evidence]:
        rivals = self._rivals(holding) if holding.against else ()
        return [each for each in rivals if not self.trail.forgotten(each) and not self._caught(each)]

    def _sound(self, evidence: Evidence, now: int, at: At) -> bool:
        if self._fade(evidence, now, at) <= 0.5 or self._from_a_liar(evidence) or self.trail.forgotten(evidence):
            return False
        return not evidence.premises or self._premises(evidence)[1]

    def _confidence(self, support: list[Evidence], now: int, at: At, *, as_it_was: bool = False) -> float:
        """Independent origins add up, from the last look on. The same rumour by two paths counts once."""
        by_origin: dict[str, float] = {}
        looked = 0
        for evidence in reversed(support):
            if evidence.seq < looked:
                break
            confidence = evidence.confidence
            if self.trail.sharers and evidence.tellers:  # my own trust in the teller is not another's
                confidence = 1.0 if self._believer in evidence.tellers else self._settings.stranger_credence
            confidence *= self._fade(evidence, now, at)
            if self._settles(evidence):
                looked = evidence.seq
            if not as_it_was:
                if self.trail.forgotten(evidence):
                    continue
                if self._from_a_liar(evidence):
                    confidence *= self._settings.liar_discount
                if evidence.premises:
                    confidence *= self._premises(evidence)[0]
            origin = evidence.tellers[0] if evidence.tellers else ""
            by_origin[origin] = max(confidence, by_origin.get(origin, 0.0))
        doubt = 1.0
        for confidence in by_origin.values():
            doubt *= 1 - confidence
        return round(1 - doubt, 9)

    def _fade(self, evidence: Evidence, now: int, at: At) -> float:
        """Word of a certain time keeps as word of that time, but says ever less about the present."""
        span, gist = evidence.fact.at, self._tables.gists.rows and self.trail.gist(evidence)
        recalled = gist.strength(now if at is None else self.trail.now) if gist else 1.0
        since = evidence.held if span is None else span_of(span)[1]
        if now <= since or None not in (span, at) or not self._tables.attribute(evidence.fact.attribute).changes:
            return recalled
        return recalled * float(0.5 ** ((now - since) / (self._settings.belief_half_life * MINUTE)))

    def _caught(self, evidence: Evidence) -> bool:
        """Whether this very claim was later shown to be a lie."""
        tellers = evidence.tellers
        return self._anyone_was_caught and bool(tellers) and evidence.seq in self.trail.lies_of(tellers[-1])

    def _from_a_liar(self, evidence: Evidence) -> bool:
        if not self._anyone_was_caught or self.trail.sharers or evidence.standing == "confession":
            return False
        return any(map(self.trail.lies_of, evidence.tellers))

    def _premises(self, evidence: Evidence) -> tuple[float, bool]:
        """The confidence of a conclusion's weakest premise, and whether they are all free of doubt."""
        if evidence.seq in self._weighing:  # a conclusion cannot hold itself up
            return 0.0, False
        self._weighing.add(evidence.seq)
        weakest, sound = 1.0, True
        for premise in evidence.premises:
            if premise.denied:
                weakest *= self.believes(premise)
            elif holding := self.holding(premise):
                weakest, sound = min(weakest, holding.confidence), sound and holding.status is BeliefStatus.ACTIVE
            else:
                weakest = 0.0
        self._weighing.discard(evidence.seq)
        return weakest, sound and weakest > 0
