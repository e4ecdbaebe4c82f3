"""The worlds that one worker serves. What it keeps in memory is a copy, checked against the store at every use."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from aether import Aether, ModelLimits, World
from aether.content.origins import ORIGIN, name_of, rules_to_resume
from aether.content.problems import Problems, did_you_mean
from aether.content.scenario.builder import build
from aether.content.scenario.models import Scenario
from aether.content.scenario.reader import read_scenario
from aether.content.scenario.voices import NewVoice
from aether.content.updating.baseline import remembering
from aether.content.updating.fingerprints import fingerprint_of
from aether.content.worlds import bundled_files
from aether.domain.tables import tables_of
from aether.errors import AetherError, DuplicateError, StaleWorldError
from aether.insight.past import Past
from aether.journal.commits import Store
from aether.journal.ids import new_id
from aether.journal.journal import EPOCH
from aether.limits import quoted
from aether.mind.recall import Embeddings
from aether.modules import built_in_names, rules_for
from aether.modules.base import AetherModule
from aether.repositories.copying import whole_world
from aether.repositories.refusals import store_failed
from aether.server.errors import Refused
from aether.server.limits import Limits

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

T = TypeVar("T")
Work = Callable[[Aether, World], T]
Read = tuple[Scenario, Problems]

ATTEMPTS, PATIENCE = 100, 30.0
"""How often, and for how many seconds, work is begun again after another worker has got there first."""
_FIRST_PAUSE, _LONGEST_PAUSE = 0.004, 0.03  # after a long pause there is more to catch up on, so it loses again


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    loaded: tuple[Aether, World] | None = None
    past: Past | None = None
    epoch: str | None = None


class Host:
    """`scenarios` are those that callers may name, by default the bundled ones. Every world gets `modules`."""

    def __init__(
        self,
        store: Store,
        scenarios: Mapping[str, Any] | None = None,
        *,
        modules: Sequence[AetherModule] = (),
        model: "BaseChatModel | None" = None,
        model_limits: ModelLimits | None = None,
        limits: Limits | None = None,
        embeddings: Embeddings | None = None,
        voice: NewVoice | None = None,
    ) -> None:
        self.store, self.limits, self.has_model = store, limits or Limits(), model is not None
        named = bundled_files() if scenarios is None else scenarios
        self.scenarios: dict[str, Read] = {name: read_scenario(source) for name, source in named.items()}
        self._fingerprints = {
            name: fingerprint_of(read.files, read.folders)
            for name, (_, read) in self.scenarios.items()
            if not isinstance(named[name], Mapping)
        }
        self._modules = modules
        self._voice = voice or NewVoice()
        self._model, self._model_limits, self._embeddings = model, model_limits, embeddings
        self._lock = threading.Lock()
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._at_work: Counter[str] = Counter()

    def create(
        self,
        scenario: str | Mapping[str, Any] | Read,
        *,
        world_id: str | None = None,
        seed: int = 0,
        notes: Mapping[str, Any] = {},
    ) -> str:
        """Store a new world in one write, and return its id. A mapping is not trusted to name files or code."""
        return self._store_draft(self._draft(scenario, seed), world_id, notes)

    def _draft(self, scenario: str | Mapping[str, Any] | Read, seed: int = 0) -> World:
        read, problems = self._named(scenario) if isinstance(scenario, str) else self._sent(scenario)
        fingerprint = self._fingerprints.get(scenario) if isinstance(scenario, str) else None
        return build(
            Aether(seed=seed).use(*rules_for(read.modules, self._modules)),
            self._voice.given_to(read),
            deepcopy(problems),
            {ORIGIN: {"served": ascii(name_of(problems.files[0]))}} if fingerprint else None,
            remembering(read, fingerprint),
        )

    def _store_draft(self, world: World, world_id: str | None, notes: Mapping[str, Any] = {}) -> str:
        whole, world_id = whole_world(tables_of(world).journal.store, world.id), world_id or world.id
        origin = {**whole.notes.get(ORIGIN, {}), "modules": [module.name for module in self._modules]}
        whole = whole._replace(notes={**whole.notes, ORIGIN: origin, **notes, EPOCH: new_id("epoch")})
        try:
            self.store.create(world_id, world.name, whole)
        except DuplicateError:
            raise DuplicateError(f"There is already a world {world_id!r}. Nothing was changed.") from None
        return world_id

    def delete(self, world_id: str) -> None:
        self.store.delete(world_id)
        with self._lock:
            self._slots.pop(world_id, None)

    def read(self, world_id: str, work: Work[T]) -> T:
        """Look at a world as the store now has it, while nothing else touches it."""
        return self.play(world_id, lambda aether, world: tables_of(world).journal.guard.run(work, aether, world))

    def read_past(self, world_id: str, branch_id: str | None, minute: int | None, work: Work[T]) -> T:
        """As `read`, at another minute or on another branch. It has a copy of its own, so play goes on meanwhile."""
        with self._admitted(world_id) as slot:
            aether, _ = self._current(world_id, slot)
            past = slot.past = slot.past or Past(aether, world_id)
            with past.at(branch_id, minute) as world:
                return work(aether, world)

    def change(self, world_id: str, work: Work[T]) -> T:
        """As `read`, and all that the work does is stored in one write or not at all. It may be run again."""

        def saved(aether: Aether, world: World) -> T:
            result = work(aether, world)
            aether.save(world)
            return result

        return self.read(
            world_id, lambda aether, world: tables_of(world).history.one_write(lambda: saved(aether, world))
        )

    def play(self, world_id: str, work: Work[T]) -> T:
        """For work that may wait on a model, and so holds no lock. It may be run again, so it writes once, last."""
        from tenacity import (
            RetryError,
            Retrying,
            retry_if_exception_type,
            stop_after_attempt,
            stop_after_delay,
            wait_random_exponential,
        )

        out_of_patience = stop_after_delay(PATIENCE) & stop_after_attempt(2)  # however slow, work gets a second try
        retrying = Retrying(
            retry=retry_if_exception_type(StaleWorldError),
            stop=stop_after_attempt(ATTEMPTS) | out_of_patience,
            wait=wait_random_exponential(_FIRST_PAUSE, _LONGEST_PAUSE),
        )
        with self._admitted(world_id) as slot:
            try:
                return retrying(lambda: self._attempt(world_id, slot, work))
            except RetryError:
                message = "Other workers kept changing the world first. Nothing was done. Try again."
                raise Refused("unavailable", message) from None

    def _attempt(self, world_id: str, slot: _Slot, work: Work[T]) -> T:
        aether, world = self._current(world_id, slot)
        try:
            return work(aether, world)
        except StaleWorldError:
            raise
        except AetherError as error:
            if store_failed(error) or self.store.info(world_id).revision == tables_of(world).journal.revision:
                raise
            raise StaleWorldError("What was read from the store was ahead of the world in memory.") from error

    @contextmanager
    def _admitted(self, world_id: str) -> Iterator[_Slot]:
        """A world that is slow may hold only so many threads."""
        with self._lock:
            if self._at_work[world_id] >= self.limits.requests_a_world:
                raise Refused("too_many_requests", "This world has too many requests under way. Try again.")
            self._at_work[world_id] += 1
            slot = self._slots.setdefault(world_id, _Slot())
            self._slots.move_to_end(world_id)
        try:
            yield slot
        finally:
            with self._lock:
                self._at_work -= Counter([world_id])
                if slot.loaded is None and world_id not in self._at_work:
                    self._slots.pop(world_id, None)
                if len(self._slots) > self.limits.worlds_in_memory:
                    with suppress(StopIteration):
                        del self._slots[next(each for each in self._slots if each not in self._at_work)]

    def _current(self, world_id: str, slot: _Slot) -> tuple[Aether, World]:
        with slot.lock:
            epoch = self.store.note(world_id, EPOCH)
            if slot.loaded is None or epoch != slot.epoch:
                aether = Aether(self.store, self._model, self._embeddings, model_limits=self._model_limits)
                world = aether.load_world(world_id)
                slot.loaded, slot.epoch = (aether.use(*rules_to_resume(world, self._modules)), world), epoch
                slot.past = None
            aether, world = slot.loaded
        tables_of(world).journal.guard.run(tables_of(world).history.catch_up)
        return aether, world

    def _named(self, name: str) -> Read:
        if name not in self.scenarios:
            hint = did_you_mean(name, self.scenarios) or f" There are: {', '.join(self.scenarios)}."
            raise Refused("invalid", f"This server has no scenario {quoted(name)}.{hint}")
        return self.scenarios[name]

    def _sent(self, document: Mapping[str, Any] | Read) -> Read:
        scenario, problems = document if isinstance(document, tuple) else read_scenario(document, files=False)
        allowed = [*built_in_names(), *(module.name for module in self._modules)]
        for position, name in enumerate(scenario.modules):
            if name not in allowed:  # to look it up would import an installed package's code
                problems.add(("modules", position), f"There is no module {quoted(name)}: only {', '.join(allowed)}.")
        problems.raise_any()
        return scenario, problems
