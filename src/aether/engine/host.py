"""The part of an `Aether` that makes worlds and keeps them open, for the packages that lie below the facade."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from aether.core.clock import HOUR
from aether.domain.actions import Action
from aether.domain.interactions import SimulationResult
from aether.domain.records import WorldRow
from aether.domain.tables import ABOUT, WorldTables, tables_of
from aether.domain.world import World
from aether.engine import undo
from aether.engine.step import RuntimeEngine
from aether.engine.transaction import save
from aether.errors import DamagedSaveError
from aether.journal.commits import Cause, Store, WorldInfo
from aether.journal.ids import new_id
from aether.journal.journal import MAIN, Journal
from aether.limits import check_size
from aether.mind.recall import RecallStrategy
from aether.mind.tables import WORLD, Faculties
from aether.repositories.copying import whole_world
from aether.repositories.memory import InMemoryStore

START_OF_PLAY = 8 * HOUR


class Host(ABC):
    def __init__(
        self, store: Store, seed: int, engine: RuntimeEngine, recall: RecallStrategy, faculties: Faculties
    ) -> None:
        self.store = store
        self.seed = seed
        self.engine = engine
        self._recall, self._faculties = recall, faculties
        self._worlds: dict[str, World] = {}

    def use(self, *modules: Any) -> Self:
        for module in modules:
            self.engine.modules.install(module)
        for world in self._worlds.values():
            self._declare_components(tables_of(world))
        return self

    @abstractmethod
    def step(self, world: World, action: Action) -> SimulationResult: ...

    @abstractmethod
    def _blank(self) -> "Host":
        """One with no modules, whose store is in memory."""

    def create_world(self, name: str, description: str = "", *, seed: int | None = None, hosted: bool = False) -> World:
        """In a `hosted` world the host owns space: nobody perceives or acts unless it says so."""
        return self._adopt(self._create(self.store, name, description, seed, hosted=hosted))

    def list_worlds(self) -> list[WorldInfo]:
        """The worlds in the store, oldest first."""
        return self.store.list_worlds()

    def get_world(self, world_id: str) -> World:
        """The world that this instance already has open, or else the stored one."""
        return self._worlds.get(world_id) or self.load_world(world_id)

    def load_world(self, world_id: str) -> World:
        """Read a world afresh from the store, on the branch that was last checked out."""
        tables = self._empty_tables(self.store, world_id)
        tables.history.load()
        if WORLD not in tables.about.rows:
            raise DamagedSaveError(f"The stored world {world_id!r} has lost its first commit. It was not changed.")
        return self._adopt(tables)

    def delete_world(self, world_id: str) -> None:
        self.store.delete(world_id)
        self._worlds.pop(world_id, None)

    def _create(
        self, store: Store, name: str, description: str, seed: int | None = None, *, hosted: bool = False
    ) -> WorldTables:
        check_size((self.seed, seed))
        about = ABOUT.validate(WorldRow(name, description, self.seed if seed is None else seed))
        tables = self._empty_tables(store, new_id("world"))
        tables.about.set(WORLD, about)
        if hosted:
            tables.hosting.set(WORLD, True)
        tables.counters.set("time", START_OF_PLAY)
        tables.journal.seal(Cause("authoring"))
        tables.journal.flush(undo.branch_note(MAIN), create_as=about.name)
        return tables

    def _empty_tables(self, store: Store, world_id: str) -> WorldTables:
        tables = WorldTables(Journal(store, world_id))
        tables.recall, tables.faculties = self._recall, self._faculties
        tables.attributes_of_modules = self.engine.modules.attributes.declared
        tables.importances_of_modules = self.engine.modules.attributes.importances
        self._declare_components(tables)
        return tables

    def _declare_components(self, tables: WorldTables) -> None:
        for component in self.engine.modules.components.declared.values():
            tables.journal.state.table(component)

    def _adopt(self, tables: WorldTables) -> World:
        world = self._worlds[tables.journal.world_id] = World(tables, self.engine)
        return world


def keep_open(host: Host, world: World) -> None:
    """Make it the world that `get_world` gives."""
    host._worlds[world.id] = world


def understudy(host: Host, seed: int) -> Host:
    """One with the same modules, on which a world can be tried out and leave no trace."""
    blank = host._blank()
    blank.seed = seed
    return blank.use(*host.engine.modules.installed.values())


def detached_copy(host: Host, world_id: str) -> World:
    """A stored world that `host` does not keep, so that it can be moved through time beside the one in play."""
    tables = host._empty_tables(host.store, world_id)
    tables.history.load()
    return World(tables, host.engine)


@contextmanager
def drafting(host: Host, name: str, description: str, *, hosted: bool = False) -> Iterator[World]:
    """A new world that stays in memory, whatever is done in it, until the block ends. One write then stores it."""
    draft = InMemoryStore()
    draft.checkpoint_interval = host.store.checkpoint_interval
    world = World(host._create(draft, name, description, hosted=hosted), host.engine)
    yield world
    save(world)
    journal = tables_of(world).journal
    journal.revision = host.store.create(world.id, draft.info(world.id).name, whole_world(draft, world.id))
    journal.store = host.store
    keep_open(host, world)
