"""History as patterns read it: each event, thought and slip of memory, with its parts and what it rested on."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from aether import Fact, World
from aether.agency.rules.occasions import parts_perceived
from aether.core.clock import MINUTE
from aether.core.facts import FactField
from aether.domain.events import revive_event
from aether.domain.tables import GROUNDS, tables_of
from aether.journal.commits import Commit, EventRow
from aether.journal.tables import pair, unpair
from aether.mind.beliefs.slips import SLIPS
from aether.mind.records import Episode, Evidence
from aether.mind.tables import DECISIONS, EPISODES, EVIDENCE
from aether.rules.story_patterns import CONCLUDED, MISREMEMBERED, TOLD

_FACT: TypeAdapter[Fact] = TypeAdapter(FactField)
_READ = (EPISODES, EVIDENCE, DECISIONS, GROUNDS, SLIPS)
_A_CONCLUSION = "noticed.conclusion"


class Moment(NamedTuple):
    minute: int
    seq: int
    kinds: tuple[str, ...]
    """All that a beat's `event` may call it."""
    parts: Mapping[str, Any]
    place: str | None
    fact: Fact | None = None
    beliefs: tuple[Fact, ...] = ()
    hearers: tuple[str, ...] = ()


class _Annals(dict[int, list[Moment]]):
    """By commit, so that each is read once, whatever branch or moment is then asked about."""

    def __init__(self, wanted: frozenset[str], erasures: int) -> None:
        super().__init__()
        self.read_for = wanted, erasures


def moments_of(world: World, wanted: Collection[str], since_commit: int = 0) -> list[Moment]:
    """Those of these kinds, on the present branch and up to the present minute, in order."""
    tables, kinds = tables_of(world), frozenset(wanted)
    journal, annals = tables.journal, tables.derived.get(_Annals)
    if annals is None or annals.read_for != (kinds, journal.erasures):
        annals = tables.derived[_Annals] = _Annals(kinds, journal.erasures)
    found: list[Moment] = []
    for number in tables.history.lineage(journal.position.head, since_commit + 1):
        if number not in annals:
            annals[number] = sorted(_Reading(world, tables.history.commit(number), kinds), key=lambda each: each[:2])
        found += annals[number]
    return [each for each in found if each.minute <= world.clock.minute]


class _Reading:
    """One commit."""

    def __init__(self, world: World, commit: Commit, wanted: frozenset[str]) -> None:
        self._world, self._commit, self._wanted = world, commit, wanted
        self._episodes: dict[str, Episode] = {}
        self._thoughts: list[tuple[str, Episode]] = []
        self._evidence: dict[int, Evidence] = {}
        self._rested_on: dict[str, tuple[Fact, ...]] = {}
        """By an event's id, or by a mind and a conclusion's `seq`."""
        self._slips: dict[str, Any] = {}
        changes = tables_of(world).journal.state.adopt_only(commit.changes, *_READ)
        for component, key, _, record in changes:
            if record is not None:
                self._note(component, key, record)

    def _note(self, component: object, key: Any, record: Any) -> None:
        if component is EPISODES and key[2]:
            if record.stamp.event_ids:
                self._episodes.setdefault(record.stamp.event_ids[0], record)
            elif record.kind in self._wanted or record.kind == _A_CONCLUSION:
                self._thoughts.append((key[0][0], record))
        elif component is EVIDENCE:
            self._evidence[record.seq] = record
        elif component is DECISIONS:
            self._rested_on |= dict.fromkeys(record.stamp.event_ids, record.beliefs)
        elif component is GROUNDS:
            self._rested_on[key] = record.beliefs
        elif component is SLIPS:
            self._slips[key] = record

    def __iter__(self) -> Iterator[Moment]:
        for row in self._commit.events:
            has_a_claim = '"claim":{' in row.attributes or any(name == "claim.json" for name, _ in row.texts)
            if (has_a_claim or row.type in self._wanted) and row.id in self._episodes:
                yield self._event(row, self._episodes[row.id])
        yield from (self._thought(*each) for each in self._thoughts)
        for key, slip in self._slips.items():
            who, seq = unpair(key)
            changed = self._evidence[int(seq)]
            parts = {
                "actor": who,
                "drift": slip.drift,
                "was": slip.heard,
                "said": changed.fact,
                "teller": slip.tellers[-1],
            }
            yield Moment(changed.learned // MINUTE, changed.seq, (MISREMEMBERED,), parts, None, changed.stated)

    def _event(self, row: EventRow, episode: Episode) -> Moment:
        attributes = revive_event(row, "", "", self._commit.cause).data.attributes
        claim = _FACT.validate_python(attributes["claim"]) if attributes.get("claim") else None
        parts: dict[str, Any] = {
            name.removesuffix("_id"): each for name, each in attributes.items() if isinstance(each, str | int | float)
        }
        parts |= {name: each[0] for name, each in attributes.items() if _is_a_list_of_words(each)}
        parts = parts_perceived(episode) | {slot: str(text) for slot, text in episode.texts if slot != "amount"} | parts
        parts |= {"actor": row.actor_id, "target": next(iter(row.target_ids), None), "said": claim}
        parts["lie"] = attributes.get("truthfulness") == "lie"
        if isinstance(gathering := attributes.get("gathering"), dict):
            parts |= {"name": gathering.get("subject"), "venue": gathering.get("value")}
        kinds = (*dict.fromkeys((row.type, episode.kind)), *[TOLD] * (claim is not None))
        hearers = tuple(who for who in row.witnessed_by if who != row.actor_id) if claim else ()
        beliefs = self._rested_on.get(row.id, ())
        return Moment(row.time // MINUTE, episode.seq, kinds, parts, episode.place, claim, beliefs, hearers)

    def _thought(self, who: str, episode: Episode) -> Moment:
        parts: dict[str, Any] = (
            {slot: str(text) for slot, text in episode.texts} | parts_perceived(episode) | {"actor": who}
        )
        moment = Moment(episode.time // MINUTE, episode.seq, (episode.kind,), parts, episode.place)
        if episode.kind != _A_CONCLUSION or (evidence := self._evidence.get(episode.seq)) is None:
            return moment
        beliefs = evidence.premises or self._rested_on.get(pair(who, str(episode.seq)), ())
        parts["cause"] = beliefs[-1] if beliefs else None
        return moment._replace(kinds=(CONCLUDED,), fact=evidence.stated, beliefs=beliefs)


def _is_a_list_of_words(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], str)
