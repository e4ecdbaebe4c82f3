"""One mind's evidence, read by topic and in order."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import repeat
from operator import attrgetter
from typing import TypeVar

from aether.core.clock import MINUTE
from aether.core.facts import ACTIVE, LOCATION, STATUS, Fact, Topic, Value, topic_of
from aether.journal.feeds import Feed, Shelf
from aether.journal.tables import pair
from aether.journal.values import ERASED
from aether.mind.beliefs.evidence_index import evidence_index
from aether.mind.beliefs.gists import Gist
from aether.mind.beliefs.rulings import as_evidence, quotes_rejected, verdict
from aether.mind.identity.identities import Identities
from aether.mind.identity.joining import joined_evidence, joined_sightings
from aether.mind.indexes import PropositionIndex, SeqIndex, SightingIndex
from aether.mind.records import Evidence, Sighting
from aether.mind.tables import MindTables, evidence_key, sighting_key

V = TypeVar("V")

HEARSAY_WEIGHED = 40
"""How many of the latest claims on a topic a present belief weighs. Of earlier ones it weighs the most believed."""

_SEQ = attrgetter("seq")


class Trail:
    """A short-lived reader: make a new one after the mind changes.

    `sharers` narrows it to what those characters were seen to share, which is how beliefs about beliefs are derived.
    A guise that has been seen through is read as the person, unless it is wanted `as_recorded`.
    """

    identities: Identities | None = None
    """Those by which its records have been joined up, if there are any."""

    def __init__(
        self, tables: MindTables, owner: str, sharers: tuple[str, ...] = (), *, as_recorded: bool = False
    ) -> None:
        self.tables = tables
        self.owner = owner
        self.sharers = sharers
        self.now = tables.now
        self.settings = tables.settings(owner)
        self._whole = False
        if tables.guises.rows:
            self._recognise(as_recorded=as_recorded)
        self._read(tables.evidence.shelves[owner], tables.sightings.shelves[owner])

    def _recognise(self, *, as_recorded: bool) -> None:
        tables, owner = self.tables, self.owner
        if self.sharers:
            own = tables.identities(owner)
            self.sharers = tuple(map(own.of, self.sharers))
            # Who was there is for the owner to judge, even where what they saw is left as it was.
            theirs = Identities() if as_recorded else tables.identities(owner, self.sharers)
            self.identities = theirs if own or theirs else None
        elif not as_recorded:
            self.identities = tables.identities(owner) or None

    def _read(self, evidence: Shelf[Evidence], sightings: Shelf[Sighting]) -> None:
        if self.identities is not None:
            own, theirs = self.tables.identities(self.owner), self.identities
            evidence = joined_evidence(evidence, own, theirs, self.sharers)
            sightings = joined_sightings(sightings, own, theirs, self.sharers)
        self._evidence, self._sightings = evidence.rows, sightings.rows
        self._evidence_index = evidence_index(self.tables, self.owner, evidence)
        self._sighting_shelf = sightings

    @property
    def _sighting_index(self) -> SightingIndex:
        """Built only on demand: it is the costly one, and says nothing about what does not change."""
        return self._sighting_shelf.index("topics", SightingIndex)

    def reach_back(self, subject: str | None) -> "Trail":
        """Add what has gone cold about a subject, and about the owner's own movements."""
        tables, owner = self.tables, self.owner
        keys = {evidence_key(owner, subject), evidence_key(owner, owner)}
        if self.identities and subject:
            person = self.identities.of(subject)
            keys |= {evidence_key(owner, each) for each in (person, *self.identities.guises_of(person))}
        self._read(self._with_cold(tables.evidence, keys), self._with_cold(tables.sightings, {sighting_key(owner)}))
        self._whole = True
        return self

    def _with_cold(self, feed: Feed[V], keys: Iterable[str]) -> Shelf[V]:
        hot = feed.shelves[self.owner]
        shelf: Shelf[V] = Shelf()
        shelf.rows, shelf.issued = dict(hot.rows), hot.issued
        for key in keys:
            shelf.rows |= self.tables.history.cold(feed, self.owner, key)
        return shelf

    def topics(self, *, episodes: bool = False) -> list[Topic]:
        """All that there is evidence about. With `episodes`, also the perceptions that are held as propositions."""
        found = self._evidence_index.by_topic.keys() | self._sighting_index.by_topic.keys()
        if episodes:
            found |= self._propositions().by_topic.keys()
        found.discard((None, ERASED))
        return sorted(found, key=lambda topic: (topic[0] is None, topic[0] or "", topic[1]))

    def newest_first(
        self, topic: Topic, *, bounded: bool = False, looks_until: int | None = None
    ) -> Iterator[Evidence]:
        """With `bounded`, old hearsay is left out, so that a topic costs no more for being much discussed.

        Looks round that came after `looks_until` are left out too.
        """
        if self.identities:
            topic = self.joined(Fact(*topic))[:2]
        subject, filed = topic[0], self._evidence_index.by_topic.get(topic, ())
        trimmed = bounded and len(filed) > HEARSAY_WEIGHED and not self.sharers
        numbers = self._without_old_hearsay(topic) if trimmed else reversed(filed)
        told: Iterator[Evidence] = map(self._evidence.__getitem__, numbers)
        if subject is None:
            told = merge(told, self._from_episodes(topic), key=_SEQ, reverse=True)
        elif seen := self._looks_at(subject, topic[1]):
            if looks_until is not None:
                seen = seen[: bisect_right(seen, looks_until, key=lambda number: self._sightings[number].time)]
            looked = self._from_sightings(subject, topic[1], reversed(seen))
            told = merge(told, looked, key=_SEQ, reverse=True) if topic in self._evidence_index.by_topic else looked
        return (each for each in told if self._shared(each.audience)) if self.sharers else told

    def told(self, topic: Topic) -> list[Evidence]:
        """The evidence on a topic that did not come from looking round, oldest first."""
        if self.identities:
            topic = self.joined(Fact(*topic))[:2]
        return [*map(self._evidence.__getitem__, self._evidence_index.by_topic.get(topic, ()))]

    def told_of_value(self, topic: Topic, value: Value) -> list[Evidence]:
        """The part of `told` that affirms or denies one value."""
        index = self._evidence_index
        if index.is_a_movement(*topic, None):
            return [each for each in self.told(topic) if each.fact.value == value]
        return [*map(self._evidence.__getitem__, index.by_value.get((topic, value), ()))]

    def tellings(self, fact: Fact) -> list[Evidence]:
        """Each time that the mind has heard, said, witnessed or concluded this very fact."""
        if self.identities:
            fact = self.joined(fact)
        told = self.told_of_value(topic_of(fact.subject, fact.attribute), fact.value)
        return [each for each in told if each.fact.at == fact.at and each.fact.denied == fact.denied]

    def joined(self, fact: Fact) -> Fact:
        """To ask about a guise that has been seen through is to ask about the person."""
        return self.identities.in_fact(fact) if self.identities else fact

    def lies_of(self, teller: str) -> tuple[int, ...]:
        """The `seq` of each claim in which the mind has caught someone out, in any guise."""
        lies = self.tables.lies.rows
        caught = lies.get(pair(self.owner, teller), ())
        for guise in self.tables.identities(self.owner).guises_of(teller) if self.identities else ():
            caught += lies.get(pair(self.owner, guise), ())
        return caught

    def subjects(self, attribute: str) -> list[str | None]:
        """All that there is evidence about for one attribute."""
        index = self._evidence_index
        given = index.by_topic if attribute == LOCATION else zip(index.subjects.get(attribute, ()), repeat(attribute))
        topics = [topic for topic in given if topic in index.by_topic]
        if self.tables.attribute(attribute).changes:
            topics += self._sighting_index.by_topic
        return sorted({subject for subject, each in topics if each == attribute}, key=lambda subject: subject or "")

    def absence(self, evidence: Evidence, before: float = float("inf")) -> Evidence | None:
        """The first look, after this evidence and before `before`, that found the thing not where it says."""
        subject, attribute, holder, _, denied = evidence.fact
        if attribute != LOCATION or denied or evidence.concealed or not isinstance(holder, str):
            return None
        numbers, rows = self._sighting_index.by_holder.get(holder), self._sightings
        if not numbers or subject is None or subject == self.owner or subject not in self.tables.names.rows:
            return None
        if evidence.held < evidence.learned:  # old news can be belied by a look that came before the telling
            start = bisect_right(numbers, evidence.held, key=lambda number: rows[number].time)
        else:
            start = bisect_right(numbers, evidence.seq, key=lambda number: rows[number].seq)
        for position in range(start, len(numbers)):
            sighting = rows[numbers[position]]
            if sighting.seq >= before:
                break
            if subject not in sighting.places and self._shared(sighting.audience):
                return sighting.evidence(Fact(subject, LOCATION, holder, denied=True))
        return None

    def watched_until(self, evidence: Evidence) -> int | None:
        """When the owner stopped being able to vouch for something that it saw. None if it still can."""
        subject, attribute, value, _, _ = evidence.fact
        room = evidence.room
        patchy = not self._whole and evidence.held < self.now - self.settings.detail_kept * MINUTE
        if room is None or subject is None or patchy:
            return evidence.held
        ends = [self._first_other(subject, attribute, value, evidence.seq), self.absence(evidence)]
        if self.owner not in (subject, value):
            ends += self._first_other(self.owner, LOCATION, room, evidence.seq), self._fell_senseless(evidence.seq)
            if attribute == LOCATION and value != room and isinstance(value, str):
                ends.append(self._first_other(value, LOCATION, room, evidence.seq))
        return min((end.learned for end in ends if end), default=None)

    def stayed_until(self, look: Sighting) -> int | None:
        """When the owner, after this look, left the room or lost its senses. None if it is still watching."""
        left = self.watched_until(look.evidence(Fact(self.owner, LOCATION, look.room)))
        slept = self._fell_senseless(look.seq)
        return left if slept is None else slept.learned if left is None else min(left, slept.learned)

    def forgotten(self, evidence: Evidence) -> bool:
        return evidence.backed and not self.memory_numbers(evidence.seq) and self.gist(evidence) is None

    def gist(self, evidence: Evidence) -> Gist | None:
        """How it is fading, if it has outlived its memory."""
        return self.tables.gists.rows.get(pair(self.owner, str(evidence.seq)))

    def in_mind(self, evidence: Evidence) -> bool:
        """Neither forgotten, rejected nor waiting for approval."""
        rulings = self.tables.rulings.rows.get(self.owner)
        return not self.forgotten(evidence) and not (rulings and verdict(rulings, evidence))

    def looks_into(self, holder: str) -> Iterator[Sighting]:
        """The looks that had this holder's contents in full view, newest first."""
        return (self._sightings[number] for number in reversed(self._sighting_index.by_holder.get(holder, ())))

    def memory_numbers(self, seq: int) -> list[int]:
        """The hot episodes that came with the evidence of this `seq`."""
        return self.tables.episodes.shelves[self.owner].index("seq", SeqIndex).by_seq.get(seq, [])

    def _without_old_hearsay(self, topic: Topic) -> Iterator[int]:
        dispute = self._evidence_index.dispute(topic, self._evidence)
        heard = dispute.hearsay[-HEARSAY_WEIGHED:]
        if heard and dispute.surest < heard[0]:
            heard.insert(0, dispute.surest)
        return merge(reversed(heard), reversed(dispute.firm), reverse=True)

    def _fell_senseless(self, seq: int) -> Evidence | None:
        lapses = (each for each in self.told((self.owner, STATUS)) if each.first_hand and each.fact.value != ACTIVE)
        return next((each for each in lapses if each.seq > seq), None)

    def _first_other(self, subject: str, attribute: str, value: object, seq: int) -> Evidence | None:
        """The first thing that the owner saw after `seq` which gives the attribute another value."""
        topic, rows, looks = (subject, attribute), self._evidence, self._sightings
        told = self._evidence_index.by_topic.get(topic, [])
        seen = self._looks_at(subject, attribute)
        first_told = bisect_right(told, seq, key=lambda number: rows[number].seq)
        first_seen = bisect_right(seen, seq, key=lambda number: looks[number].seq)
        later = merge(
            (rows[told[position]] for position in range(first_told, len(told))),
            self._from_sightings(subject, attribute, (seen[position] for position in range(first_seen, len(seen)))),
            key=_SEQ,
        )
        for each in later:
            fact = each.fact
            if each.first_hand and fact.at is None and not each.via and (fact.value == value) == fact.denied:
                return each
        return None

    def _looks_at(self, subject: str, attribute: str) -> list[int]:
        # A sighting notes only an unusual status, so every sight of a person is a sight of theirs.
        implied = attribute == STATUS and not self.tables.is_item(subject)
        if not self.tables.attribute(attribute).changes:
            return []
        return self._sighting_index.by_topic.get((subject, LOCATION if implied else attribute), [])

    def _from_sightings(self, subject: str, attribute: str, numbers: Iterable[int]) -> Iterator[Evidence]:
        for number in numbers:
            look = self._sightings[number]
            yield look.about(subject, attribute) or look.evidence(Fact(subject, STATUS, ACTIVE))

    def _propositions(self) -> PropositionIndex:
        return self.tables.episodes.shelves[self.owner].index("propositions", PropositionIndex)

    def _from_episodes(self, topic: Topic) -> Iterator[Evidence]:
        rows = self.tables.episodes.shelves[self.owner].rows
        rulings = self.tables.rulings.rows.get(self.owner)
        for number in reversed(self._propositions().by_topic.get(topic, ())):
            if not (rulings and quotes_rejected(rulings, rows[number])):
                yield as_evidence(rows[number])

    def _shared(self, audience: tuple[str, ...]) -> bool:
        return all(sharer in audience for sharer in self.sharers)
