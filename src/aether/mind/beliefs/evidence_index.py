"""The index over one mind's evidence. Most of that is of who went where, which is filed by topic alone."""

from bisect import bisect_left, insort
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from aether.core.facts import (
    FACTION,
    GIVES_GUISE,
    HIDDEN,
    IDENTITY,
    LOCATION,
    LOCKED,
    OPEN,
    STATUS,
    Fact,
    Topic,
    Value,
    says_same,
)
from aether.journal.feeds import Shelf
from aether.mind.indexes import file, unfile
from aether.mind.records import Evidence
from aether.mind.stored_facts import IN_WORDS
from aether.mind.tables import MindTables

_NO_NEWS = (OPEN, LOCKED, STATUS, HIDDEN, GIVES_GUISE)
"""They are too fleeting, or too plain to see."""


@dataclass(slots=True)
class Dispute:
    """The evidence on one much-discussed topic, with hearsay set apart."""

    hearsay: list[int] = field(default_factory=list)
    firm: list[int] = field(default_factory=list)
    surest: int = 0
    """The first of the hearsay that was most believed."""


NEWS_KEPT = 16
"""About how much stale news stays worked out."""


class News(NamedTuple):
    """Something worth passing on."""

    fact: Fact
    learned: int
    """In world milliseconds."""
    times_met: int
    """How often the mind has heard, said or witnessed it."""
    known_to: frozenset[str]
    """Who is known to have heard it."""


class EvidenceIndex:
    def __init__(self, tables: MindTables, owner: str) -> None:
        self._tables, self._people, self._owner = tables, tables.people, owner
        self.by_topic: dict[Topic, list[int]] = {}
        self.subjects: dict[str, set[str | None]] = {}
        """By attribute, all that it has ever been given for. Where people are is left out."""
        self.by_value: dict[tuple[Topic, Value], list[int]] = {}
        """Without where people are just now."""
        self.items_by_holder: dict[Value, list[int]] = {}
        self.lasting: dict[int, list[int]] = {}
        """By `seq`: what came with a memory, and is worth keeping when that fades."""
        self._news: list[int] = []
        """What is worth passing on: lasting facts, and who was covertly seen to take what."""
        self.news_attributes: set[str] = set()
        """Those of all that has ever been news, so that a mind with none of a sort need not look."""
        self._as_news: dict[int, News] = {}
        self._latest_news: dict[int | None, list[News]] = {}
        self._news_since = 0
        self._disputes: dict[Topic, Dispute] = {}

    def is_a_movement(self, subject: str | None, attribute: str, at: object) -> bool:
        return attribute == LOCATION and at is None and subject in self._people

    def add(self, number: int, record: Evidence) -> None:
        subject, attribute, value, at, _ = record.fact if record.text is None else record.stated
        if attribute == LOCATION and at is None and subject in self._people:
            file(self.by_topic, (subject, attribute), number)
        else:
            topic = record.topic
            self._outdate_news(topic, value)
            file(self.by_topic, topic, number)
            self.subjects.setdefault(topic[1], set()).add(topic[0])
            file(self.by_value, (topic, value), number)
            if attribute == LOCATION and self._tables.is_item(subject):
                file(self.items_by_holder, value, number)
            if (
                record.backed
                and record.confidence
                and (at is not None or not self._tables.attribute(attribute).changes)
            ):
                file(self.lasting, record.seq, number)
            if self._is_news(record):
                insort(self._news, number)
                self.news_attributes.add(attribute)
        if self._disputes and self.by_topic[record.topic][-1] != number:
            self._disputes.pop(record.topic, None)

    def remove(self, number: int, record: Evidence) -> None:
        topic, value = record.topic, record.stated.value
        unfile(self.by_topic, topic, number)
        self._disputes.pop(topic, None)
        if _has(self.by_value.get((topic, value), []), number):
            self._outdate_news(topic, value)
            unfile(self.by_value, (topic, value), number)
            if _has(self.items_by_holder.get(value, []), number):
                unfile(self.items_by_holder, value, number)
            if _has(self.lasting.get(record.seq, []), number):
                unfile(self.lasting, record.seq, number)
            if _has(self._news, number):
                del self._news[bisect_left(self._news, number)]

    def news(self, rows: Mapping[int, Evidence], since: int, most: int | None) -> list[News]:
        """Of the `most` latest pieces, those learned since a time, newest first."""
        latest = self._latest_news.get(most)
        if latest is None:
            numbers = takewhile(lambda number: rows[number].learned >= since, islice(reversed(self._news), most))
            latest = [self._as_news.get(number) or self._work_out_news(number, rows) for number in numbers]
            self._latest_news[most], self._news_since = latest, max(since, self._news_since)
            if most is None and len(self._as_news) > 2 * len(latest) + NEWS_KEPT:
                self._as_news = {number: news for number, news in self._as_news.items() if news.learned >= since}
        elif since < self._news_since:  # the clock has gone back, or news now lasts longer
            self._latest_news.clear()
            self._news_since = 0
            return self.news(rows, since, most)
        return [news for news in latest if news.learned >= since]

    def _work_out_news(self, number: int, rows: Mapping[int, Evidence]) -> News:
        """Each telling of one fact is the same news, so they are worked out together."""
        fact = rows[number].stated
        of_the_value = self.by_value[rows[number].topic, fact.value]
        tellings = {each: rows[each] for each in of_the_value if says_same(rows[each].stated, fact)}
        known_to = frozenset().union(*[each.audience + each.tellers for each in tellings.values()])
        for each, telling in tellings.items():
            self._as_news[each] = News(telling.stated, telling.learned, len(tellings), known_to)
        return self._as_news[number]

    def _outdate_news(self, topic: Topic, value: Value) -> None:
        self._latest_news.clear()
        for number in self.by_value.get((topic, value), ()) if self._as_news else ():
            self._as_news.pop(number, None)

    def dispute(self, topic: Topic, rows: Mapping[int, Evidence]) -> Dispute:
        dispute = self._disputes.get(topic) or self._disputes.setdefault(topic, Dispute())
        for number in self.by_topic[topic][len(dispute.hearsay) + len(dispute.firm) :]:
            evidence = rows[number]
            if evidence.tellers and (not dispute.surest or evidence.confidence > rows[dispute.surest].confidence):
                dispute.surest = number
            (dispute.hearsay if evidence.tellers else dispute.firm).append(number)
        return dispute

    def _is_news(self, record: Evidence) -> bool:
        fact = record.fact
        if record.standing not in ("", "confession") or self._owner in record.tellers:
            return False
        if fact.subject == IN_WORDS and not record.tellers:  # what it made up in talk, and so has told already
            return False
        if (guise := self._tables.guises.rows.get(fact.subject or "")) and fact.attribute in (IDENTITY, FACTION):
            return fact.attribute == IDENTITY and not guise.is_a_face  # an introduction or a uniform is no story
        if fact.attribute != LOCATION or fact.at is not None:
            return fact.attribute not in _NO_NEWS
        holder = self._tables.name(fact.value) if self._tables.is_item(fact.subject) and record.first_hand else None
        return holder is not None and holder.kind == "character" and self._owner not in record.audience


def evidence_index(tables: MindTables, owner: str, shelf: Shelf[Evidence]) -> EvidenceIndex:
    return shelf.index(EvidenceIndex, partial(EvidenceIndex, tables, owner))


def _has(numbers: list[int], number: int) -> bool:
    place = bisect_left(numbers, number)
    return place < len(numbers) and numbers[place] == number
