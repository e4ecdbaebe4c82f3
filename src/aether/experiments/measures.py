"""What is noted as a run goes: each telling, what each person believes, and the built-in measures."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from aether import Fact, World
from aether.core.clock import MINUTE
from aether.core.facts import Value
from aether.domain.events import events_of
from aether.domain.tables import tables_of
from aether.experiments.claims import COUNTS, RUMOUR, Claim, Hearsay, covers, forms_of, opposite, stance_of
from aether.insight.happenings import is_a_lie
from aether.insight.topics import is_checkable, is_wrong
from aether.journal.commits import Change
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence
from aether.mind.tables import EVIDENCE

Row = dict[str, Any]


class _Measures(NamedTuple):
    rumour_reach: int
    rumour_believers: int
    false_beliefs: float
    lies_caught: int
    refusals: int
    goals_met: int
    tellings: int


class _Telling(NamedTuple):
    tick: int
    minute: int
    teller: str
    hearer: str
    origin: str
    hops: int
    first_time: bool
    lie: bool
    claim: str
    subject: str | None
    attribute: str
    value: Value


class BeliefRow(NamedTuple):
    tick: int
    minute: int
    person: str
    claim: str
    heard: bool
    heard_denial: bool
    believes: bool
    disbelieves: bool
    confidence: float
    told_by: str | None


BUILT_IN = _Measures._fields
TELLING = _Telling._fields


def count_columns(claims: Iterable[str]) -> list[str]:
    return [f"{name}_{count}" for name in claims for count in COUNTS]


class Observer:
    """It counts from the moment that it is made."""

    def __init__(self, world: World, claims: Mapping[str, Claim]) -> None:
        self._world, self._began = world, world.clock.minute
        self._claims = claims
        self._read_to = tables_of(world).journal.position.head
        self.hearsay = Hearsay(world)
        self.beliefs: list[BeliefRow] = []
        self._refusals = 0
        self._lies_before, self._goals_before = _lies_caught(world), _goals_met(world)
        self.tellings: list[Row] = []
        self._said: list[Fact] = []
        """The claim of each telling."""
        for hearer, shelf in sorted(tables_of(world).evidence.shelves.items()):
            for _, evidence in sorted(shelf.rows.items()):
                if evidence.tellers and evidence.tellers != (hearer,):  # told before the run began
                    self.hearsay.note(hearer, evidence)

    def measures(self) -> Row:
        """It also adds to `beliefs`."""
        self._catch_up()
        world = self._world
        minds = {who: Believer(Trail(tables_of(world), who)) for who in sorted(tables_of(world).characters.rows)}
        counts: Row = {}
        for name, claim in self._claims.items():
            fact = self.hearsay.fact_meant(claim)
            self.beliefs += (rows := self._belief_rows(name, fact, minds))
            believing = {row.person for row in rows if row.believes}
            found = self._reach(fact, believing), len(believing), sum(row.disbelieves for row in rows)
            counts.update(zip(count_columns([name]), found, strict=True))
        if RUMOUR not in self._claims and (rumour := self.hearsay.furthest()):
            believing = {who for who, mind in minds.items() if any(map(mind.believes, forms_of(mind, rumour)))}
            counts.update(rumour_reach=self._reach(rumour, believing), rumour_believers=len(believing))
        judged = [is_wrong(world, fact) for who, mind in minds.items() for fact in _held(world, who, mind)]
        built_in = _Measures(
            rumour_reach=counts.get("rumour_reach", 0),
            rumour_believers=counts.get("rumour_believers", 0),
            false_beliefs=sum(judged) / len(judged) if judged else 0.0,
            lies_caught=_lies_caught(world) - self._lies_before,
            refusals=self._refusals,
            goals_met=_goals_met(world) - self._goals_before,
            tellings=len(self.tellings),
        )
        return counts | built_in._asdict()

    def fact_named(self, name: str) -> Fact:
        self._catch_up()
        return self.hearsay.fact_meant(self._claims[name])

    def origin_of(self, name: str | None) -> str | None:
        """With no name, that of the first claim that is followed."""
        self._catch_up()
        name = name or next(iter(self._claims), None)
        fact = self.fact_named(name) if name else self.hearsay.furthest()
        return self.hearsay.origin_of(fact) if fact else None

    def named_tellings(self) -> list[Row]:
        """Named only at the end, since which claim some words mean is not known until it has been told."""
        facts = {name: self.fact_named(name) for name in self._claims}

        def name_of(said: Fact) -> str | None:
            return next(
                (name for name, fact in facts.items() if covers(fact, said) or covers(fact, opposite(said))), None
            )

        names = {said: name_of(said) for said in set(self._said)}
        pairs = zip(self.tellings, self._said, strict=True)
        return [row | {"claim_name": names[said], "denied": said.denied} for row, said in pairs]

    def _belief_rows(self, name: str, fact: Fact, minds: Mapping[str, Believer]) -> list[BeliefRow]:
        minute = self._world.clock.minute
        heard, heard_denial = self.hearsay.party_to(fact), self.hearsay.party_to(opposite(fact))
        return [
            BeliefRow(
                minute - self._began, minute, who, name, who in heard, who in heard_denial, *stance_of(mind, fact)
            )
            for who, mind in minds.items()
        ]

    def _reach(self, fact: Fact, believing: set[str]) -> int:
        return len(believing | self.hearsay.party_to(fact))

    def _catch_up(self) -> None:
        tables = tables_of(self._world)
        head = tables.journal.position.head
        for commit in map(tables.history.commit, tables.history.lineage(head, since=self._read_to + 1)):
            self._refusals += sum(row.type.endswith("_refused") for row in commit.events)
            heard = list(_hearings(tables.journal.state.adopt(commit.changes)))
            lies = {event.id for event in events_of(commit, self._world.id) if is_a_lie(event)} if heard else set()
            self.tellings += [self._telling(hearer, evidence, lies) for hearer, evidence in heard]
        self._read_to = head

    def _telling(self, hearer: str, evidence: Evidence, lies: set[str]) -> Row:
        claim, tellers, minute = evidence.stated, evidence.tellers, evidence.learned // MINUTE
        first_time = hearer not in self.hearsay.knowing.get(claim, ())
        self._said.append(claim)
        self.hearsay.note(hearer, evidence)
        lie = not lies.isdisjoint(evidence.stamp.event_ids)
        return _Telling(
            tick=minute - self._began,
            minute=minute,
            teller=tellers[-1],
            hearer=hearer,
            origin=tellers[0],
            hops=len(tellers),
            first_time=first_time,
            lie=lie,
            claim=self.hearsay.worded[claim],
            subject=claim.subject,
            attribute=claim.attribute,
            value=claim.value,
        )._asdict()


def _lies_caught(world: World) -> int:
    return sum(map(len, tables_of(world).lies.rows.values()))


def _goals_met(world: World) -> int:
    return sum(row.status == "completed" for row in tables_of(world).goals.rows.values())


def _hearings(changes: Iterable[Change]) -> Iterator[tuple[str, Evidence]]:
    """Each hearer, with the new evidence that someone else told them."""
    for component, seats, _, evidence in changes:
        if component is EVIDENCE and evidence is not None and evidence.tellers:
            hearers, _, is_new = seats
            yield from ((hearer, evidence) for hearer in hearers if is_new and hearer != evidence.tellers[-1])


def _held(world: World, who: str, mind: Believer) -> Iterator[Fact]:
    for subject, attribute in Trail(tables_of(world), who).topics():
        if is_checkable(world, Fact(subject, attribute)):
            yield from (each.fact for each in mind.beliefs(subject, attribute))
