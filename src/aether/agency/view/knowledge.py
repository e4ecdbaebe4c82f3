"""What a view knows: beliefs, the evidence for them, and memories."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from aether.agency.view.senses import Senses
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION, PRICE, At, Attribute, Fact, Topic, Value, WordedFact, topic_of
from aether.domain import sight
from aether.domain.possessions import seller_of
from aether.domain.records import Effect
from aether.mind.beliefs import testimony
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.beliefs.evidence_index import News, evidence_index
from aether.mind.beliefs.trail import Trail
from aether.mind.memory import memory
from aether.mind.naming import phrase
from aether.mind.recall import Query
from aether.mind.records import Assumption, Episode, Evidence


class Knowledge(Senses):
    _reader: Believer | None = None
    _asked: dict[Fact, bool] | None = None
    """What the plan being made has asked, and whether it was believed."""
    _cited: dict[Fact, None] | None = None

    def believed(self, subject: str, attribute: str, at: At = None) -> Value:
        """The value believed, or None. What a plan asks here is what its trace cites."""
        if subject == self.id and attribute == LOCATION and at is None:
            return self.here
        holding = self._believer.belief(subject, attribute, at)
        fact = Fact(subject, attribute, holding.value if holding else None, at)
        self._note(fact, believed=holding is not None)
        if holding is not None:
            self.cite(fact)
        return fact.value

    def believes(self, fact: Fact) -> bool:
        believed = self._believer.believes(fact)
        self._note(fact, believed=believed)
        return believed

    def cite(self, fact: Fact) -> None:
        """Have the trace say that the plan being made rests on this belief."""
        if not _holds_words(fact):
            if self._cited is None:
                self._cited = {}
            self._cited[fact] = None

    def holding(self, subject: str | None, attribute: str, at: At = None) -> Holding | None:
        """A belief with its grounds: its `value`, its `confidence`, and the evidence that is its `support`."""
        self._looked = True
        return self._believer.belief(subject, attribute, at)

    def holding_of(self, fact: Fact) -> Holding | None:
        """As `holding`, for exactly this value of an attribute that may have many."""
        self._looked = True
        return self._believer.holding(fact)

    def holders(self, thing: str) -> list[str]:
        """What is believed to hold something, what holds that, and so on out to a room."""
        chain = self._believer.holders(thing)
        for inner, outer in zip((thing, *chain), chain, strict=False):
            self._note(Fact(inner, LOCATION, outer), believed=True)
        return chain

    def lost_track_of(self, thing: str) -> int | None:
        """The world minute at which it found a thing not to be where it last knew of it, if it has."""
        self._looked = True
        trail = self._believer.trail
        last = next((each for each in trail.newest_first((thing, LOCATION)) if not each.fact.denied), None)
        look = last and trail.absence(last)
        return look.learned // MINUTE if look else None

    def answer(self, about: Fact) -> Fact | None:
        """What it would honestly say to a question, or None if it does not know."""
        return testimony.answer(self._tables, self.id, about)

    def topics(self) -> list[Topic]:
        """Each subject and attribute that it has evidence about."""
        self._looked = True
        return self._believer.trail.topics()

    def subjects(self, attribute: str) -> list[str | None]:
        """All that it has evidence about for one attribute."""
        self._looked = True
        return self._believer.trail.subjects(attribute)

    def evidence(self, subject: str | None, attribute: str) -> Iterator[Evidence]:
        """All that it has on a topic, newest first."""
        self._looked = True
        return self._believer.trail.newest_first(topic_of(subject, attribute))

    def told(self, subject: str | None, attribute: str) -> list[Evidence]:
        """The evidence on a topic that did not come from looking round, oldest first. Its own words are there too."""
        self._looked = True
        return self._believer.trail.told(topic_of(subject, attribute))

    def tellings(self, fact: Fact) -> Sequence[Evidence]:
        """Each time that it has heard, said or witnessed this very fact."""
        self._looked = True
        return self._believer.trail.tellings(fact)

    def news(self, most: int | None = None) -> list[News]:
        """What it has lately learned that is worth passing on, newest first."""
        self._looked = True
        tables = self._tables
        shelf, since = tables.evidence_of(self.id), tables.now - self.settings.news_lasts * MINUTE
        return evidence_index(tables, self.id, shelf).news(shelf.rows, since, most)

    def news_of(self, attributes: frozenset[str]) -> list[News]:
        """Its news that has one of these attributes. Having none costs next to nothing."""
        index = evidence_index(self._tables, self.id, self._tables.evidence_of(self.id))
        if index.news_attributes.isdisjoint(attributes):
            return []
        return [news for news in self.news() if news.fact.attribute in attributes]

    def effects(self, attribute: str) -> Iterator[tuple[str, Effect]]:
        """Each item with an effect that sets this attribute. Whoever knows where a thing is knows what it is for."""
        for item in sorted(self._indexes.tools.get(attribute, ())):
            if self._believer.belief(item, LOCATION) is None:
                self._note(Fact(item, LOCATION), believed=False)
            else:
                yield from ((item, effect) for effect in self._tables.items.rows[item].effects)

    def price_of(self, item: str) -> int | None:
        """What it asks for a thing of its own, sees marked on one, or has heard that one costs."""
        tables = self._tables
        marked = tables.prices.rows.get(item)
        if marked is not None and (seller_of(tables, item) == self.id or sight.can_see(tables, self.id, item)):
            return marked
        heard = self._believer.belief(item, PRICE)
        if heard is None or type(heard.value) is not int or sight.can_see(tables, self.id, item):
            return None
        self.cite(Fact(item, PRICE, heard.value))
        return heard.value

    def wares(self) -> list[str]:
        """What it has for sale, as far as it knows."""
        own = (item for item in sorted(self._tables.prices.rows) if seller_of(self._tables, item) == self.id)
        return [item for item in own if item in self.carried() or self.holders(item)]

    def attribute(self, name: str) -> Attribute:
        return self._tables.attribute(name)

    def importance(self, attribute: str) -> float:
        """As it was declared, or else 0."""
        return self._tables.importance(attribute)

    def phrase(self, fact: Fact, evidence: Evidence | None = None) -> str:
        """A fact as a clause, with names as they were when that evidence came."""
        return phrase(self._tables, fact, evidence and evidence.seq)

    def recall(self, query: str, limit: int = 3) -> list[int]:
        """The numbers of the memories that bear on some words, best first."""
        return memory.search(self._tables, self.id, Query(query, self._tables.now, limit, here=self.here))

    def latest_memories(self, within: int = 50) -> list[int]:
        """The numbers of its latest memories, newest first."""
        return [number for number, _ in islice(memory.newest_first(self._tables, self.id), within)]

    def memories_of(self, entity_id: str, within: int = 50) -> list[int]:
        """The numbers of its latest memories that involve someone or something, newest first."""
        recent = islice(memory.newest_first(self._tables, self.id), within)
        known_as = entity_id, *self._tables.identities(self.id).guises_of(entity_id)
        return [number for number, episode in recent if any(each in known_as for _, each, _ in episode.cast)]

    def memory(self, number: int) -> Episode:
        return self._tables.episodes.shelves[self.id].rows[number]

    def claim_in(self, number: int) -> Evidence | None:
        """The claim that came with a recent memory, believed or not."""
        seq = self.memory(number).seq
        since = takewhile(lambda each: each.seq >= seq, self._tables.evidence_of(self.id).newest_first())
        return next((each for each in since if each.seq == seq and each.tellers), None)

    @property
    def _believer(self) -> Believer:
        if self._reader is None:
            self._reader = Believer(Trail(self._tables, self.id))
        return self._reader

    def _note(self, fact: Fact, *, believed: bool) -> None:
        if self._asked is None:
            self._asked = {}
        self._asked[fact] = believed

    def _begin_plan(self) -> None:
        self._asked, self._cited, self._looked = None, None, False

    def _beliefs_cited(self) -> tuple[Fact, ...]:
        return tuple(self._cited or ())

    def _assumptions(self) -> list[Assumption] | None:
        """None if they are not all that the plan hangs on, or hold somebody's words."""
        asked = self._asked or {}
        if self._looked or any(map(_holds_words, asked)):
            return None
        return [Assumption(fact, believed) for fact, believed in asked.items()]


def _holds_words(fact: Fact) -> bool:
    """Such a fact is kept out of traces and plans, where it could not be erased."""
    return fact.subject is None or type(fact) is WordedFact
