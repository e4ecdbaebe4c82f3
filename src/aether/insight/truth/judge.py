"""One fact, held against the world, the journal and the knowledge of those whom it is about."""

from collections.abc import Iterable
from functools import cache, cached_property, partial

from aether import Fact, World
from aether.core.clock import MINUTE
from aether.core.facts import ACTIVE, IDENTITY, LOCATION, STATUS, Value, span_of, topic_of
from aether.core.mere_words import as_said
from aether.core.patterns import is_variable
from aether.domain.guises import body_in
from aether.domain.tables import tables_of
from aether.insight.truth.misdeeds import ACCUSATIONS, Inquest
from aether.insight.truth.own_knowledge import OwnKnowledge
from aether.insight.truth.record import ONLY_BY_DEED, record_of
from aether.insight.truth.wearers import wearers
from aether.language.catalogue import worded
from aether.language.templates import sentence
from aether.language.words import name_words
from aether.modules.bonds.hearts import QUARRELLED_WITH
from aether.modules.livelihood.means import ROBBED


class Judge:
    """A short-lived reader: make a new one after the world changes."""

    def __init__(self, world: World) -> None:
        self._world, self._tables = world, tables_of(world)
        self._record = cache(partial(record_of, world))
        self._verdicts: dict[Fact, str | None] = {}

    def truth_against(self, fact: Fact) -> str | None:
        """What is really so, in a sentence or two, if a fact is surely false."""
        if fact not in self._verdicts:
            self._verdicts[fact] = " ".join(map(sentence, self._objections(as_said(fact)))) or None
        return self._verdicts[fact]

    @cached_property
    def _own(self) -> OwnKnowledge:
        return OwnKnowledge(self._world)

    def _objections(self, fact: Fact) -> list[str]:
        changes = self._tables.attribute(fact.attribute).changes
        if fact.value is None or (changes and fact.at is not None and span_of(fact.at)[0] > self._tables.now):
            return []
        if fact.subject is None:
            return self._as_a_cover(fact)
        if fact.attribute == IDENTITY:
            return self._on_identity(fact)
        if fact.attribute == LOCATION and fact.subject in self._tables.names.rows:
            return self._on_place_now(fact) if fact.at is None else self._on_place_then(fact, *span_of(fact.at))
        truth = None if changes and fact.at is not None else self._kept_by_the_world(fact)
        if truth is not None:
            is_so = self._may_be_the_same(truth, fact.value)
            is_belied = truth == fact.value if fact.denied else not is_so
            is_awake = (fact.attribute, truth) == (STATUS, ACTIVE) and not fact.denied  # "is active" would read oddly
            return self._worded([fact._replace(denied=True) if is_awake else Fact(*fact[:2], truth)] * is_belied)
        if fact.attribute in ONLY_BY_DEED and self._is_a_modules(fact.attribute):
            return self._on_a_deed(fact)
        if fact.attribute in ACCUSATIONS:
            return self._worded(Inquest(self._world, self._own, self._record).against(fact)) or self._as_a_cover(fact)
        return self._by_own_knowledge(fact)

    def _is_a_modules(self, attribute: str) -> bool:
        return attribute in self._tables.attributes_of_modules and attribute not in self._tables.attributes.rows

    def _on_a_deed(self, fact: Fact) -> list[str]:
        record, deed = self._record(), Fact(*fact[:3])
        done = [each for each, time in record.witnessed.items() if time <= self._tables.now and each[1] == deed[1]]
        if fact.denied:
            return self._worded([deed] * (deed in done))
        # Who began a quarrel is nothing to be wrong about.
        is_so = deed in done or (deed.attribute == QUARRELLED_WITH and Fact(str(deed.value), deed[1], deed[0]) in done)
        if is_so or deed in record.backstory or not record.is_whole:
            return []
        instead = [each for each in done if deed.attribute == ROBBED and each.value == deed.value]
        return self._worded([deed._replace(denied=True), *instead[-1:]])

    def _kept_by_the_world(self, fact: Fact) -> Value:
        if self._tables.attribute(fact.attribute).many:
            return None
        truth = self._world.truth(fact.subject or "", fact.attribute)
        is_unset = truth is None and isinstance(fact.value, bool) and fact.subject in self._tables.entities.rows
        return (
            False if is_unset and {(fact.subject, fact.attribute), (None, fact.attribute)} & self._settable else truth
        )

    @cached_property
    def _settable(self) -> set[tuple[str | None, str]]:
        """The properties that using something would set. Until then they are false, and not merely unrecorded."""
        facts = (fact for item in self._tables.items.rows.values() for each in item.effects for fact in each.sets)
        return {(None if is_variable(each.subject) else each.subject, each.attribute) for each in facts}

    def _on_identity(self, fact: Fact) -> list[str]:
        behind, named = wearers(self._tables, fact.subject), wearers(self._tables, fact.value)
        if not behind or any(each not in self._tables.characters.rows for each in behind):
            return []
        fitting = [who for who in behind if any(self._may_be_the_same(who, each) for each in named)]
        if fact.denied and behind == fitting == named:
            return self._worded([fact._replace(denied=False)])
        if fact.denied or fitting or not named:
            return []
        return self._worded(
            [fact._replace(denied=True) if behind == [fact.subject] else Fact(fact.subject, IDENTITY, behind[-1])]
        )

    def _on_place_now(self, fact: Fact) -> list[str]:
        tables, subject, label = self._tables, str(fact.subject), self._world.label
        if fact.value not in tables.names.rows:
            return []
        body = body_in(tables, subject) if subject in tables.guises.rows else subject
        if body is None:
            return [] if fact.denied else [worded("truth.unworn", guise=label(subject))]
        holders = tables.holders(body)
        # What is in a chest in the study is in the study; and a guise that has been taken off still meant its wearer.
        meant = wearers(tables, fact.value)
        is_there = set(meant) <= set(holders) if fact.denied else not set(meant).isdisjoint(holders)
        if is_there != fact.denied or not meant:
            return []
        if not holders:
            return [worded("truth.nowhere", thing=label(subject))]
        chain = [subject, *holders]
        places = [Fact(inner, LOCATION, outer) for inner, outer in zip(chain, holders, strict=False)]
        return [*self._worded(places[:2]), *self._impostors_of(subject, fact.value)]

    def _impostors_of(self, person: str, room: Value) -> list[str]:
        tables, label = self._tables, self._world.label
        guises = (each for each in sorted(tables.impostures) if tables.guises.rows[each].passes_as == person)
        there = (who for each in guises if (who := body_in(tables, each)) and tables.holder(who) == room)
        return [worded("truth.impostor", place=label(room), wearer=label(who), person=label(person)) for who in there]

    def _on_place_then(self, fact: Fact, first: int, last: int) -> list[str]:
        """People come and go within a minute, so the first and the last minute of a span are given the benefit."""
        record, behind = self._record(), wearers(self._tables, fact.subject)
        last = min(last, self._tables.now)
        if first < record.began or len(behind) != 1 or fact.value not in self._tables.names.rows:
            return self._by_own_knowledge(fact)
        start, end = first // MINUTE, last // MINUTE
        turning = (each.since // MINUTE + 1 for each in record.stays.get(behind[0], ()))
        inner = [each for each in (start + 1, *turning) if start < each < end]
        for span in [(minute, minute) for minute in inner] or [(start, end)]:
            holders = self._holders_during(behind[0], span_of(span)[0], min(span_of(span)[1], last))
            is_there = not set(wearers(self._tables, fact.value)).isdisjoint(holders)
            if holders and (holders == [fact.value] if fact.denied else not is_there):
                return self._worded([Fact(fact.subject, LOCATION, holders[0], span[1])])
        return []

    def _holders_during(self, entity: str, first: int, last: int) -> list[str]:
        """Those that held it directly come first, the latest foremost."""
        found, waiting = dict[str, None](), [entity]
        while waiting:
            held_by = self._record().holders(waiting.pop(0), first, last)
            new = [each for each in reversed(held_by) if each and each not in found]
            found |= dict.fromkeys(new)
            waiting += new
        return [*found]

    def _by_own_knowledge(self, fact: Fact) -> list[str]:
        attribute = self._tables.attribute(fact.attribute)
        known = [each for each in self._own.bearing_on(fact) if not attribute.changes or _coincide(each, fact)]
        same = [each for each in known if self._may_be_the_same(each.value, fact.value)]
        others = [each for each in known if each not in same and not (each.denied or fact.denied or attribute.many)]
        is_borne_out = any(each.denied == fact.denied for each in same)
        if is_borne_out and not (attribute.changes and isinstance(fact.at, tuple)):
            return []
        if attribute.many and fact.denied and fact.attribute in self._tables.attributes_of_modules:
            return []  # a loan or a promise ends, and the denial then speaks of the present
        opposed = [each for each in same if each.denied != fact.denied and each.value == fact.value]
        return self._worded([*opposed, *others][:1]) or self._as_a_cover(fact)

    def _as_a_cover(self, fact: Fact) -> list[str]:
        def gist(each: Fact) -> tuple[object, ...]:
            return topic_of(each.subject, each.attribute), each.value, each.at, each.denied

        hidden = (secret for cover, secret in self._own.covers.items() if gist(cover) == gist(fact))
        return [worded("truth.cover", secret=self._world.phrase(each)) for each in hidden][:1]

    def _may_be_the_same(self, one: Value, other: Value) -> bool:
        """Free words may put the same thing in another way, so one word in common leaves it open."""
        tables = self._tables
        if one == other or not (isinstance(one, str) and isinstance(other, str)):
            return str(one).casefold() == str(other).casefold() or one == other
        if one in tables.names.rows and other in tables.names.rows:
            return not set(wearers(tables, one)).isdisjoint(wearers(tables, other))
        return not self._words(one).isdisjoint(self._words(other))

    def _words(self, value: str) -> set[str]:
        row = self._tables.entities.rows.get(value)
        return {word for name in ([row.name, *row.aliases] if row else [value]) for word in name_words(name)}

    def _worded(self, facts: Iterable[Fact]) -> list[str]:
        return [self._world.phrase(each) for each in facts]


def _coincide(one: Fact, other: Fact) -> bool:
    """Whether they speak of a common time. Two spans that only meet at one end do not."""
    if one.at is None or other.at is None:
        return False
    (first, last), (start, end) = span_of(one.at), span_of(other.at)
    return one.at == other.at or (first + MINUTE <= end and start + MINUTE <= last)
