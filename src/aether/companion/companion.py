"""The companion's front: each call checks its input, reads the clock, and is one transaction."""

import heapq
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import tzinfo
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar

from pydantic import Field, SkipValidation

from aether.aether import Aether
from aether.ai.client import ModelLimits, model_in_use
from aether.companion import exports, merging, past, payloads
from aether.companion.arteries import Artery
from aether.companion.body import OWNER, Body, pilots_world
from aether.companion.clock import SteadyClock
from aether.companion.payloads import Payload
from aether.companion.periodic import PeriodicSave
from aether.companion.talk import withdrawing
from aether.companion.talk.facts import facts_of
from aether.companion.talk.ledger import ledger_of
from aether.companion.talk.recollection import Calendar
from aether.companion.talk.turn import Turn
from aether.companion.views import Answer, DatedFact, Episode, Metrics, Packet, Reading, Reply, SensorSummary, Timestamp
from aether.content import cards
from aether.content.cards.card import Card, Origin
from aether.content.cards.chat_log import LogOrigin
from aether.core.checks import Prose, Words, checked
from aether.core.facts import Value
from aether.core.settings import Settings, Share
from aether.domain.living import Priority
from aether.domain.tables import tables_of
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError, DuplicateError, RepositoryError
from aether.mind.atomic import atomic
from aether.mind.audit import MindChange
from aether.mind.memory.memory import memory_id
from aether.mind.recall import Embeddings
from aether.repositories import PostgresStore, SQLiteStore

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

T = TypeVar("T")
Span = Annotated[float, Field(ge=0)]
Interval = Annotated[float, Field(gt=0)]
Limit = Annotated[int, Field(ge=0)]
Unchecked = SkipValidation[Payload]  # `payloads` has the better errors

BUILT_IN_ARTERIES = ("sensory", "emotional", "memory", "sovereignty")


class Companion:
    """One pilot's companion, in a file or database that other pilots may share. With no path, it is kept in memory.

    `capacity` is stored, and is 20,000 episodes until it is set. `stale_after` is in seconds.
    `timezone` says when the pilot's days begin, and is the machine's unless it is given.
    """

    def __init__(
        self,
        path: str | PathLike[str] | PostgresStore | None = None,
        pilot_signature: str = "",
        *,
        capacity: int | None = None,
        stale_after: float = 60.0,
        clock: Callable[[], float] = time.time,
        embeddings: Embeddings | None = None,
        model: "BaseChatModel | str | None" = None,
        model_limits: ModelLimits | None = None,
        timezone: tzinfo | None = None,
    ) -> None:
        if not isinstance(pilot_signature, str) or not pilot_signature.strip():
            raise AetherValidationError("A companion cannot exist without a pilot. Give a name as `pilot_signature`.")
        self._pilot, self._stale_after = open_a_companion(pilot_signature, capacity, stale_after, clock)
        if not isinstance(timezone, tzinfo | None):
            raise AetherValidationError('`timezone` must be a tzinfo, such as zoneinfo.ZoneInfo("Europe/Lisbon").')
        self._model, self._calendar = model_in_use(model, model_limits), Calendar(timezone)
        self._path = None if path is None or isinstance(path, PostgresStore) else Path(path).resolve()
        self._arteries: dict[str, Artery] = {}
        self._periodic: PeriodicSave | None = None
        self._closed = False
        store = path if path is None or isinstance(path, PostgresStore) else SQLiteStore(path)
        self._aether = Aether(store, embeddings=embeddings)
        try:
            self._world = pilots_world(self._aether, self._pilot)
            self._tables, self._lock = tables_of(self._world), tables_of(self._world).journal.guard.lock
            self._body = Body(self._world, self._pilot)
            self._clock = SteadyClock(clock, self._body.now)
            self._clock.read()
            if capacity not in (None, self.settings.memory_capacity):
                self.configure(memory_capacity=capacity)
        except BaseException:
            self._aether.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.stop_periodic_save()
        finally:
            with self._lock:
                self._closed = True
                self._aether.close()

    @property
    def pilot_signature(self) -> str:
        return self._pilot

    @property
    @atomic
    def name(self) -> str:
        return self._body.character.name

    @property
    @atomic
    def card(self) -> Card | None:
        """The card that it was last given, as it came."""
        return cards.card_of(self._world, OWNER)

    @atomic
    def give_card(self, card: Origin | Card) -> None:
        """Take a card's name, persona and lore, in place of any earlier card's. Episodes are kept."""
        read = cards.read_card(card)
        with self._moment("give_card") as body:
            body.give_card(read, self._pilot)

    @atomic
    def give_lorebook(self, lorebook: Origin | cards.Lorebook) -> None:
        """Add a lorebook to what it knows, beside its card's own."""
        read = cards.read_lorebook(lorebook)
        with self._moment("give_lorebook"):
            cards.give_lorebook(self._world, OWNER, read, user=self._pilot)

    @atomic
    def import_chat_log(self, log: LogOrigin | cards.ChatLog) -> int:
        """Remember its part of a SillyTavern chat, whole or not at all. Returns how many episodes were new."""
        read = cards.read_chat_log(log)
        with self._moment("import_chat_log") as body:
            return past.take_in(body, read, self._calendar.zone)

    @property
    @atomic
    def settings(self) -> Settings:
        return self._body.character.settings

    @atomic
    def configure(self, **settings: Value) -> None:
        """Change settings, as for any character. They are stored."""
        with self._moment("configure") as body:
            body.rest(0)  # the time so far counts at the old rate
            body.character.configure(**settings)

    @atomic
    def metrics(self) -> Metrics:
        with self._moment() as body:
            return body.metrics()

    @checked
    def chat(self, line: Words, *, on_text: Callable[[str], object] | None = None) -> Answer:
        """Say a line, which is kept whatever the model does. `on_text` is given the reply as it comes."""
        return Turn(self._in_a_moment, self._calendar, line).take(self._model, on_text or (lambda _: None))

    async def achat(self, line: str, *, on_text: Callable[[str], object] | None = None) -> Answer:
        """`chat` on a worker thread, which is also where `on_text` is called."""
        import asyncio

        return await asyncio.to_thread(self.chat, line, on_text=on_text)

    @atomic
    @checked
    def facts(self, *, history: bool = False) -> list[DatedFact]:
        """What the pilot has told it that still holds, oldest first. With `history`, also what no longer does."""
        with self._moment() as body:
            return facts_of(ledger_of(body).heard, self._calendar, history)

    @atomic
    @checked
    def claims(self, *, history: bool = False) -> list[DatedFact]:
        """As `facts`, for what the companion has itself made up or promised."""
        with self._moment() as body:
            return facts_of(ledger_of(body).claimed, self._calendar, history)

    @atomic
    @checked
    def heartbeat(
        self, payload: Unchecked, origin: Words = "memory", priority: Priority = 3, *, sent_at: Timestamp | None = None
    ) -> Reply:
        """Make a demand. Unless it is stale or refused, it is sensed, felt, remembered and passed on."""
        content = payloads.json_object(payload, "payload")
        sentiment = payloads.sentiment(content)
        outcome: dict[str, Any]
        with self._moment("heartbeat") as body:
            now = self._clock.reading
            packet = Packet(
                payload=content, origin=origin, priority=priority, sent_at=now if sent_at is None else sent_at
            )
            if packet.sent_at < now - self._stale_after:
                age = f"{now - packet.sent_at:,.1f} seconds old, and the limit is {self._stale_after:g}"
                outcome = {"status": "dropped", "reason": f"The packet is stale: it is {age}."}
            elif not body.character.energy.demand(priority):
                outcome = {"status": "refused", "reason": body.why_refusing()}
            else:
                outcome = {"status": "ok", "episode_id": _take_in(body, packet, sentiment)}
        metrics, arteries, lost = body.metrics(), list(self._arteries.values()), []
        for artery in arteries:
            if outcome["status"] == "ok":
                artery.offer(outcome["episode_id"], packet)
            lost += artery.flow(now - self._stale_after)
        held = {each.name: len(each.waiting) for each in arteries if each.waiting}
        return Reply(**dict(metrics), **outcome, origin=origin, priority=priority, held_back=held, undelivered=lost)

    @atomic
    @checked
    def add_artery(
        self, name: Words, receive: Callable[[Packet], object], pressure: Callable[[], float] | None = None
    ) -> None:
        """Have accepted packets passed to `receive`. `pressure` says how full its buffer is, from 0 to 1."""
        if name in self._arteries or name in BUILT_IN_ARTERIES:
            raise DuplicateError(f"There is already an artery called {name!r}.")
        self._arteries[name] = Artery(name, receive, pressure)

    @atomic
    @checked
    def rest(self, seconds: Span) -> Metrics:
        """Regain at once the energy that this much time would bring."""
        with self._moment("rest") as body:
            body.rest(seconds)
            return body.metrics()

    @atomic
    def add_sensor_reading(self, values: Payload) -> Reading:
        measured = payloads.json_object(values, "values")
        with self._moment("add_sensor_reading") as body:
            return body.sense(measured, body.now)

    @atomic
    def sensor_readings(self) -> list[Reading]:
        """The latest 1,000, oldest first."""
        with self._moment() as body:
            return body.readings()

    @atomic
    def sensor_summary(self) -> dict[str, SensorSummary]:
        """Figures for each name under which the ring holds numbers."""
        with self._moment() as body:
            return body.sensor_summary()

    @atomic
    @checked
    def add_episode(
        self, event_type: Words, content: Unchecked, *, importance: Share = 0.5, pinned: bool = False
    ) -> Episode:
        """Remember something. It costs no energy, and is never refused."""
        kept = payloads.json_object(content, "content")
        with self._moment("add_episode") as body:
            number = body.remember(event_type, kept, importance, 0.0, body.now, pinned=pinned)
            body.tables.fading.drain()
            return body.episode(memory_id(number))

    @atomic
    def episode(self, episode_id: str) -> Episode:
        """An episode by id, even a forgotten or erased one."""
        with self._moment() as body:
            return body.episode(episode_id)

    @atomic
    @checked
    def recall(self, query: Prose = "", limit: Limit = 10) -> list[Episode]:
        """The episodes that bear on a query, best first."""
        with self._moment() as body:
            return [body.episode(each.id) for each in body.character.recall(query, limit=limit)]

    @atomic
    @checked
    def daily_recall(self, days: Span = 1, limit: Limit = 100) -> list[Episode]:
        """The latest episodes of the last `days`, oldest first."""
        with self._moment() as body:
            rows, start = body.shelf.rows, body.now - days * 86_400
            recent = ((each.stamp.seconds, number) for number, each in rows.items() if each.stamp.seconds >= start)
            return [body.view(number, rows[number]) for _, number in reversed(heapq.nlargest(limit, recent))]

    @atomic
    def correct(self, episode_id: str, content: Payload) -> Episode:
        """Replace an episode's content. The audit keeps the old words until the episode is erased."""
        kept = payloads.json_object(content, "content")
        with self._moment("correct") as body:
            corrected = body.episode(memory_id(withdrawing.correct(body, _not_erased(body, episode_id), kept)))
        for artery in self._arteries.values():
            artery.correct(corrected.id, kept)
        return corrected

    @atomic
    def pin(self, episode_id: str) -> Episode:
        """Keep an episode from fading, and from being evicted."""
        with self._moment("pin") as body:
            return body.episode(body.character.memory.pin(_not_erased(body, episode_id)).id)

    @atomic
    def forget(self, episode_id: str) -> None:
        """Take an episode out of recall. `restore` brings it back."""
        with self._moment("forget") as body:
            withdrawing.forget(body, episode_id := _not_erased(body, episode_id))
        for artery in self._arteries.values():
            artery.withdraw(episode_id)

    @atomic
    def restore(self, episode_id: str) -> Episode:
        """Bring back a forgotten or evicted episode, fresh."""
        with self._moment("restore") as body:
            body.character.memory.restore(_not_erased(body, episode_id))
            body.tables.fading.drain()
            if (restored := body.episode(episode_id)).status != "held":
                raise AetherValidationError(f"There is no room for {episode_id}: pinned episodes fill the capacity.")
            return restored

    @atomic
    def erase(self, episode_id: str) -> None:
        """Destroy an episode's words, as first given and as corrected, in the file and in a periodic save."""
        with self._moment("erase") as body:
            episode_id = body.episode(episode_id).id
            withdrawing.prepare_to_erase(body, episode_id)
        self._aether.erase(self._world, OWNER, episode_id)
        for artery in self._arteries.values():
            artery.withdraw(episode_id)
        if self._periodic:
            self._periodic.save()

    @atomic
    def audit(self) -> list[MindChange]:
        """Every change to its memory, oldest first, each with its cause."""
        with self._moment() as body:
            return body.character.mind_changes()

    @atomic
    def save_to_file(self, path: str | PathLike[str]) -> None:
        """Export as JSON, atomically. The companion's own file is durable without it."""
        target = self._beside_the_save(path)
        with self._moment() as body:  # held while writing, so that no export lands after an erase that it predates
            exports.write(target, exports.exported(body, self._pilot))

    @atomic
    def load_from_file(self, path: str | PathLike[str]) -> int:
        """Merge in an export, or an AMITY state file, whole or not at all. Returns how many episodes were new."""
        export = exports.read(self._beside_the_save(path), self._pilot)
        with self._moment("load_from_file") as body:
            return merging.merge(body, export, self._pilot)

    @atomic
    @checked
    def start_periodic_save(self, path: Path, interval: Interval = 60.0) -> None:
        """Export now, every `interval` seconds, and once more on stopping."""
        target = path.resolve()
        if self._periodic:
            raise AetherValidationError("A periodic save is already running. Call stop_periodic_save first.")
        self.save_to_file(target)
        self._periodic = PeriodicSave(lambda: self.save_to_file(target), interval)

    def stop_periodic_save(self) -> None:
        with self._lock:
            periodic, self._periodic = self._periodic, None
        if periodic:
            periodic.stop()
            periodic.save()

    def _beside_the_save(self, path: str | PathLike[str]) -> Path:
        target = Path(path).resolve()
        if self._path and str(target) in (f"{self._path}{suffix}" for suffix in ("", "-wal", "-shm")):
            raise AetherValidationError(f"{target} is the companion's own save. Give another path for the JSON.")
        return target

    @atomic
    def _in_a_moment(self, work: Callable[[Body], T], write: str = "") -> T:
        with self._moment(write) as body:
            return work(body)

    @contextmanager
    def _moment(self, write: str = "") -> Iterator[Body]:
        """Bring the world up to the clock. A named write is stored; after a read, the world is put back."""
        if self._closed:
            raise RepositoryError(f"The companion of {self._pilot} has been closed. Open it again to use it.")
        body, clock = self._body, self._clock
        clock.read()
        body.to_destroy.clear()
        with Transaction(self._world, "companion", write) as transaction:
            body.tables.counters.set("time", round(clock.latest * 1000))
            if clock.unspent:
                body.rest(clock.unspent)
            yield body
            if write:
                body.tables.fading.drain()
                transaction.commit(erased=body.to_destroy)
                if body.to_destroy:
                    body.shelf.drop_indexes()  # they hold copies of the words
                clock.unspent = 0.0


@checked
def open_a_companion(
    pilot_signature: Words,
    capacity: Annotated[int, Field(ge=1)] | None,
    stale_after: Interval,
    clock: Callable[[], float],
) -> tuple[str, float]:
    """Check the arguments before a file is made. The name of this function is what the error says."""
    return pilot_signature.strip(), stale_after


def _not_erased(body: Body, episode_id: str) -> str:
    if (episode := body.episode(episode_id)).status == "erased":
        raise AetherValidationError(f"{episode_id} was erased, and cannot be restored or changed.")
    return episode.id


def _take_in(body: Body, packet: Packet, sentiment: float) -> str:
    """The sensory, emotional and memory arteries. Returns the episode's id."""
    if packet.origin == "sensory":
        fields = payloads.leaves(packet.payload)
        if measured := {name: value for name, value in fields if payloads.is_number(value) and name != "sentiment"}:
            body.sense(measured, body.now)
    body.feel(sentiment)
    importance = round(0.35 + packet.priority / 20, 9)
    return memory_id(body.remember(packet.origin, packet.payload, importance, abs(sentiment), body.now))
