"""From the changes of one step to the rules that they could set off.

A rule is looked at only when something that it tests has changed. Cues come from the journal's changes alone, so a
world that is reloaded fires the same rules.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from aether.agency.rules import keys
from aether.agency.rules.book import Rulebook
from aether.agency.rules.keys import Key
from aether.agency.rules.meetings import look_before, stayed_in_view
from aether.agency.rules.occasions import Occasion, parts_in_truth, parts_perceived
from aether.cognition.identity.recording import as_taken
from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.core.facts import (
    BELONGS_TO,
    FACTION,
    HIDDEN,
    IDENTITY,
    LOCATION,
    LOCKED,
    MONEY,
    OPEN,
    PRICE,
    STATUS,
    Fact,
    Value,
    topic_of,
)
from aether.domain import tables as of_world
from aether.domain.events import WorldEvent
from aether.domain.guises import DISGUISE
from aether.domain.recognition import all_perceived_as
from aether.domain.records import CharacterRow
from aether.domain.tables import WorldTables
from aether.journal.commits import Change, Seats
from aether.journal.component import Component
from aether.journal.tables import unpair
from aether.mind import tables as of_minds
from aether.mind.identity.joining import sighting_as_taken
from aether.mind.identity.records import SPELLS
from aether.mind.records import Episode, Evidence, Question, Sighting, Tie
from aether.mind.tables import WORLD
from aether.rules.conditions import ME, Believed, IsSo
from aether.rules.records import Firing
from aether.rules.rule import Rule

F = TypeVar("F", bound=Callable[..., None])

STATEMENTS = ("dialogue_spoken", "dialogue_whispered", "question_answered", "secret_confessed")
"""The events in which one is told something."""

_TRUTHS = {
    of_world.WHEREABOUTS: (LOCATION,),
    of_world.PLACEMENTS: (LOCATION,),
    of_world.STATUSES: (STATUS,),
    of_world.EMOTIONS: ("emotion",),
    of_world.POSTURES: (HIDDEN,),
    of_world.ITEMS: (OPEN, LOCKED, HIDDEN, "consumed", "portable"),
    of_world.PASSAGES: (OPEN, LOCKED),
    of_world.PURSES: (MONEY,),
    of_world.PRICES: (PRICE,),
    of_world.TITLES: (BELONGS_TO,),
    SPELLS: (DISGUISE,),
    of_world.ENTITIES: ("name", "description", "kind"),
}
"""The attributes whose truth each table holds. Properties name their own."""


class _Reader(NamedTuple):
    read: Callable[..., None]
    sorts: frozenset[str]
    """It is skipped unless some rule is filed under one of these. With none, it never is."""


_READERS: dict[Component[Any], _Reader] = {}


def _reads(*components: Component[Any], only_for: Iterable[str] = ()) -> Callable[[F], F]:
    """Have a method read each change to these tables."""

    def register(method: F) -> F:
        _READERS.update(dict.fromkeys(components, _Reader(method, frozenset(only_for))))
        return method

    return register


def worth_reading(book: Rulebook, changes: Sequence[Change]) -> list[Change]:
    """The changes whose reader some rule is waiting on."""
    heads = book.heads
    return [
        change
        for change in changes
        if (reader := _READERS.get(change[0])) and not (reader.sorts and reader.sorts.isdisjoint(heads))
    ]


class Cues:
    def __init__(self, tables: WorldTables, book: Rulebook) -> None:
        self.standing: dict[tuple[Rule, str], int] = {}
        """Each rule to look at again, and for whom; with the `seq` of what that mind has just learned, or 0."""
        self.moments: list[tuple[Rule, Occasion]] = []
        self._tables, self._book, self._heads = tables, book, book.heads
        self._speech: dict[tuple[str, int], tuple[int, Episode]] = {}

    def gather(self, changes: Sequence[Change], to_read: Sequence[Change], events: Sequence[WorldEvent]) -> None:
        """`to_read` are those of the changes that are `worth_reading`."""
        heads = self._heads
        for component, key, before, after in to_read:
            _READERS[component].read(self, key, before, after)
        for component, key, before, after in changes if keys.TRUTH in heads else ():
            self._truth(component, key, before, after)
        for event in events if keys.TRUE_EVENT in heads else ():
            if (keys.TRUE_EVENT, event.data.type) in heads:
                parts = parts_in_truth(event)
                self._moment(
                    Occasion(WORLD, 0, parts), *self._book.keys_for_event(keys.TRUE_EVENT, event.data.type, parts)
                )

    def _stir(self, rules: Iterable[Rule], owner: str, seq: int = 0) -> None:
        for rule in rules:
            whose = rule, WORLD if rule.is_trigger else owner
            self.standing[whose] = seq or self.standing.get(whose, 0)

    def _stir_under(self, sort: str, owner: str, *terms: Value) -> None:
        self._stir(self._waiting_on(sort, owner, *terms), owner)

    def _waiting_on(self, sort: str, owner: str, *terms: Value) -> Iterator[Rule]:
        """The rules that name one of these terms, those that take any, and those that may have stopped holding."""
        for key in ((sort, each) for each in (*terms, None)) if terms else [(sort,)]:
            yield from self._book.under(key, owner)
        if terms and self._book.anything_holds:
            yield from (rule for rule in self._book.holding_for(owner) if self._book.waits_on(rule, sort))

    def _stir_everyone(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            owners = [WORLD] if rule.is_trigger else self._tables.characters.rows
            for owner in owners:
                if rule.is_trigger or self._book.is_of(rule, owner):
                    self.standing.setdefault((rule, owner), 0)

    def _stir_all_of(self, owner: str) -> None:
        book = self._book
        self._stir((rule for rule in book.standing if rule.is_trigger or book.is_of(rule, owner)), owner)

    def _rules_under(self, key: Key) -> Iterable[Rule]:
        return dict.fromkeys(rule for rules in self._book.filed.get(key, {}).values() for rule in rules)

    def _topic(
        self, sort: str, owners: Iterable[str], subject: str | None, attribute: str, value: Value, seq: int
    ) -> None:
        """With no `value`, any may now hold."""
        book = self._book
        for topic in ((sort, subject, attribute), (sort, "", attribute)):
            if topic in self._heads:
                filed = book.values_filed[topic] if value is None else [(*topic, value), (*topic, None)]
                filed = [key for key in filed if key in book.filed]
                for owner in owners if filed or book.anything_holds else ():
                    rules = [rule for key in filed for rule in book.under(key, owner)]
                    rules += (rule for rule in book.holding_for(owner) if _facts_tested(rule, topic))
                    touched = (rule for rule in rules if not self._passes_by(rule, topic, owner, subject, value))
                    self._stir(touched, owner, seq)

    def _passes_by(self, rule: Rule, topic: Key, owner: str, subject: str | None, value: Value) -> bool:
        """Whether the rule asks this only of `?me`, and the news is of others."""
        attribute = str(topic[2])
        if rule.is_trigger or attribute == FACTION or self._tables.guises.rows:  # these bear on more than they name
            return False
        is_another_value = value not in (None, owner) and self._tables.attribute(attribute).many
        return all(
            (fact.subject == ME and subject != owner) or (fact.value == ME and is_another_value)
            for fact in _facts_tested(rule, topic)
        )

    def _truth(self, component: Any, key: Any, before: Any, after: Any) -> None:
        if component is of_world.PROPERTIES or component is of_world.OBSERVED:
            was, now = before or {}, after or {}
            changed = {name: now.get(name) for name in sorted({*was, *now}) if was.get(name) != now.get(name)}
        else:
            value = getattr(after, "holder", after) if _TRUTHS.get(component) == (LOCATION,) else None
            changed = dict.fromkeys(_TRUTHS.get(component, ()), value)
        for attribute, value in changed.items():
            self._topic(keys.TRUTH, (WORLD,), key, attribute, value, 0)
        if self._tables.disguises and (
            component is SPELLS or self._tables.spells.rows.keys() & {key, *changed.values()}
        ):
            self._stir_all_of(WORLD)  # a trigger may name the guise

    def _moment(self, occasion: Occasion, *filed: Key) -> None:
        rules = dict.fromkeys(rule for key in filed for rule in self._book.under(key, occasion.owner))
        self.moments += [(rule, occasion) for rule in rules]

    @_reads(of_minds.EPISODES)
    def _perceived(self, seats: Seats, _: object, episode: Episode | None) -> None:
        owners, numbers, is_new = seats
        if not (is_new and episode):
            return
        kind, heads = episode.kind.partition(".")[0], self._heads
        for each in {kind, episode.kind}:
            if (keys.EVENT, each) in heads:
                self._witnessed(each, zip(owners, numbers, strict=True), episode)
        if episode.texts and (keys.TOLD in heads or keys.HEARD in heads or keys.ASKED in heads):
            for owner, number in zip(owners, numbers, strict=True):
                self._speech[owner, episode.seq] = number, episode
                if kind in STATEMENTS and keys.HEARD in heads and _is_meant_for(episode, owner):
                    said = " ".join(str(text) for slot, text in episode.texts if slot in ("topic", "words"))
                    self._moment(Occasion(owner, episode.seq, parts_perceived(episode), number, said), (keys.HEARD,))
        if episode.believed and (keys.BELIEF, None) in heads:
            self._topic(keys.BELIEF, owners, None, "", None, episode.seq)

    def _witnessed(self, kind: str, seats: Iterable[tuple[str, int]], episode: Episode) -> None:
        parts, book = parts_perceived(episode), self._book
        filed = book.keys_for_event(keys.EVENT, kind, parts)
        for owner, number in seats if filed else ():
            occasion, own = Occasion(owner, episode.seq, parts, number), episode.is_deed_of(owner)
            rules = dict.fromkeys(rule for key in filed for rule in book.under(key, owner))
            self.moments += [(rule, occasion) for rule in rules if not own or _is_about_own_deeds(rule)]

    @_reads(of_minds.EVIDENCE, only_for=[keys.BELIEF, keys.SIGHT, keys.TOLD, keys.HEARD])
    def _learned(self, seats: Seats, before: Evidence | None, after: Evidence | None) -> None:
        owners, _, is_new = seats
        if after is None or not is_new:
            return
        if (guises := self._tables.guises.rows) and (after.fact.subject in guises or after.fact.value in guises):
            self._learned_of_a_guise(owners, after)
        self._learned_of(owners, after)

    def _learned_of_a_guise(self, owners: Sequence[str], evidence: Evidence) -> None:
        """Once it is known who was behind one, the mind may believe anything otherwise."""
        for owner in owners:
            if evidence.fact.attribute == IDENTITY:
                self._stir_all_of(owner)
            elif (taken := as_taken(self._tables, evidence, owner)).fact != evidence.fact:
                self._learned_of([owner], taken)

    def _learned_of(self, owners: Sequence[str], after: Evidence) -> None:
        subject, attribute, value, _, denied = after.terms
        if keys.BELIEF in self._heads:
            self._topic(keys.BELIEF, owners, subject, attribute, None if denied or after.standing else value, after.seq)
        if attribute == LOCATION and keys.SIGHT in self._heads and after.first_hand and not self._tables.is_hosted:
            self._view_changed(owners, ())
        if after.tellers and self._speech:
            told = [(keys.TOLD, *topic_of(each, attribute)) for each in (subject, "")] if subject else [(keys.HEARD,)]
            for owner in owners:
                number, episode = self._speech.get((owner, after.seq), (0, None))
                if episode and _is_meant_for(episode, owner):
                    self._moment(Occasion(owner, after.seq, parts_perceived(episode), number, fact=after.stated), *told)

    @_reads(of_minds.SIGHTINGS, only_for=[keys.SIGHT, keys.MEETS])
    def _looked(self, seats: Seats, _: object, look: Sighting | None) -> None:
        owners, numbers, is_new = seats
        if not (is_new and look):
            return
        self._saw(owners, numbers, look)
        for owner, number in zip(owners, numbers, strict=True) if self._tables.guises.rows else ():
            identities = self._tables.identities(owner)
            if (taken := sighting_as_taken(identities, identities, look)).places != look.places:
                self._saw([owner], [number], taken)

    def _saw(self, owners: Sequence[str], numbers: Sequence[int], look: Sighting) -> None:
        if keys.SIGHT in self._heads:
            self._view_changed(owners, look.places)
            for thing, holder in look.places.items():
                self._topic(keys.BELIEF, owners, thing, LOCATION, holder, 0)
            for thing, states in look.states.items():
                for attribute, value in states.items():
                    self._topic(keys.BELIEF, owners, thing, attribute, value, 0)
        if keys.MEETS in self._heads and look.room in self._tables.exits.rows:
            self._meetings(zip(owners, numbers, strict=True), look)

    @_reads(of_world.NEARNESS, only_for=[keys.SIGHT, keys.MEETS])
    def _came_near(self, owner: str, before: Sequence[str] | None, after: Sequence[str] | None) -> None:
        tables = self._tables
        if owner not in tables.characters.rows or tables.senseless(owner):
            return
        new = all_perceived_as(tables, owner, [each for each in after or () if each not in (before or ())])
        self._view_changed([owner], new)
        for who in filter(tables.people.__contains__, new):
            self._moment(Occasion(owner, 0, {"actor": who}), (keys.MEETS, who), (keys.MEETS, None))

    def _meetings(self, seats: Iterable[tuple[str, int]], look: Sighting) -> None:
        filed, people = self._book.filed, self._tables.people
        sought = [
            who for who in look.places if who in people and ((keys.MEETS, who) in filed or (keys.MEETS, None) in filed)
        ]
        for owner, number in seats if sought else ():
            last = look_before(self._tables, owner, number)
            for who in sought:
                if who != owner and not (last and stayed_in_view(self._tables, owner, who, last, look.room)):
                    self._moment(Occasion(owner, look.seq, {"actor": who}), (keys.MEETS, who), (keys.MEETS, None))

    def _view_changed(self, owners: Iterable[str], in_view: Iterable[str]) -> None:
        book = self._book
        filed = [key for each in (*in_view, None) if (key := (keys.SIGHT, each)) in book.filed]
        for owner in owners if filed or book.anything_holds else ():
            self._stir((rule for key in filed for rule in book.under(key, owner)), owner)
            self._stir(filter(book.is_met_by_looking, book.holding_for(owner)), owner)

    @_reads(of_minds.QUESTIONS, only_for=[keys.ASKED])
    def _asked(self, owner: str, before: Sequence[Question] | None, after: Sequence[Question] | None) -> None:
        known = {each.seq for each in before or ()}
        for question in after or ():
            if question.seq not in known:
                number, _ = self._speech.get((owner, question.seq), (None, None))
                parts, topic = {"actor": question.asker}, str(question.topic)
                self._moment(Occasion(owner, question.seq, parts, number, topic, question.about, True), (keys.ASKED,))

    @_reads(of_minds.COUNTERS, only_for=[keys.CLOCK, keys.EACH_MINUTE])
    def _counted(self, counter: str, before: int | None, after: int | None) -> None:
        if counter != "time":
            return
        first, last = (before or 0) // MINUTE + 1, (after or 0) // MINUTE
        for minute in range(max(first, last - MINUTES_A_DAY), last + 1):
            self._stir_everyone(self._rules_under((keys.CLOCK, minute % MINUTES_A_DAY)))
        self._stir_everyone(self._rules_under((keys.EACH_MINUTE,)))

    @_reads(of_minds.TIES, only_for=[keys.TIE])
    def _tie_moved(self, key: str, before: Tie | None, after: Tie | None) -> None:
        owner, other = unpair(key)
        rules = self._waiting_on(keys.TIE, owner, other)
        if before and after and not self._tables.guises.rows:  # what is felt for a guise adds to another tie
            rules = (rule for rule in rules if _crosses_a_bound(rule, before, after))
        self._stir(rules, owner)

    @_reads(of_minds.AFFECTS, of_minds.ENERGIES, of_world.PURSES, only_for=[keys.FEELING])
    def _felt(self, owner: str, *_: object) -> None:
        self._stir_under(keys.FEELING, owner)

    @_reads(of_world.PLACEMENTS, only_for=[keys.HOLDING])
    def _placed(self, item: str, before: Any, after: Any) -> None:
        for placement in filter(None, (before, after)):
            self._stir_under(keys.HOLDING, placement.holder, item)

    @_reads(of_world.FIRINGS, only_for=[keys.FIRED])
    def _fired(self, key: str, before: Firing | None, after: Firing | None) -> None:
        if bool(before and before.times) != bool(after and after.times):
            self._stir_under(keys.FIRED, *unpair(key))

    @_reads(of_world.CHARACTERS)
    def _recast(self, owner: str, before: CharacterRow | None, after: CharacterRow | None) -> None:
        if after and (before is None or before._replace(equipped=()) != after._replace(equipped=())):
            self._stir_all_of(owner)
            self._stir_everyone(self._rules_under((keys.NATURE,)) if before else ())

    @_reads(of_minds.RULINGS, of_minds.LIES)
    def _upheaval(self, key: str, *_: object) -> None:
        """After a ruling, or a lie found out, the mind may now believe anything otherwise."""
        self._stir_all_of(unpair(key)[0])

    @_reads(of_world.STATUSES)
    def _woke(self, owner: str, before: str | None, _: object) -> None:
        if before is not None:
            self._stir(self._book.holding_for(owner), owner)

    @_reads(of_world.RULES)
    def _rewritten(self, name: str, *_: object) -> None:
        self._stir_everyone(
            rule for rule in self._book.namesakes(name) if not rule.moment and self._book.is_awake(rule)
        )


def _facts_tested(rule: Rule, topic: Key) -> list[Fact]:
    facts = (each.fact for each in rule.tests if isinstance(each, Believed | IsSo))
    return [fact for fact in facts if keys.topic_key(topic[0], fact) == topic]


def _crosses_a_bound(rule: Rule, before: Tie, after: Tie) -> bool:
    """Most ties move by a little, and often."""
    moves = ((getattr(before, side), getattr(after, side), bound) for side, bound in rule.tie_bounds or ())
    return rule.tie_bounds is None or any(min(was, now) <= bound <= max(was, now) for was, now, bound in moves)


def _is_meant_for(speech: Episode, owner: str) -> bool:
    """Said to this character, or to the room that it is in."""
    to_the_room = len(speech.participants) == 1 and speech.manner != "overheard"
    return not speech.is_deed_of(owner) and (to_the_room or speech.addresses(owner))


def _is_about_own_deeds(rule: Rule) -> bool:
    return rule.moment is not None and (rule.is_trigger or ("actor", ME) in rule.moment.parts)
