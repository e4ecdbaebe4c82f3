"""A step changes world, minds and store together, or none of them."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from pydantic import BaseModel
from sdk_house import House, equipped

from aether import Aether, AetherModule, AetherValidationError, RepositoryError, StaleWorldError
from aether.modules.base import event


class Nothing(BaseModel):
    pass


class Faulty(AetherModule):
    """Changes much, then fails at one stage."""

    name = "faulty"

    def __init__(self, stage, error):
        self.stage, self.error = stage, error

    def register(self, registry):
        registry.actions.register("meddle", self.name, Nothing, self.meddle)
        registry.events.register("meddled", self.name, Nothing)
        registry.perceptions.register("meddled", self.name, lambda world, who, _: self.reach(f"perception by {who}"))
        registry.reactions.register("meddled", self.name, lambda world, _: self.reach("reaction"))

    def reach(self, stage):
        if stage == self.stage:
            raise self.error("It broke.")

    def meddle(self, world, action):
        world.items["key"].move_to("attic")
        world.create_item("cup", location_id="hall")
        world.characters["ben"].remember("Something odd.")
        world.remove("dee")
        world.clock.advance(3000)
        self.reach("handler")
        yield event(world, action.actor_id, "meddled")
        self.reach("after an event")


@pytest.mark.parametrize("error", [AetherValidationError, ZeroDivisionError, KeyboardInterrupt])
@pytest.mark.parametrize("stage", ["handler", "perception by ada", "perception by cy", "reaction", "after an event"])
def test_a_failure_at_any_stage_leaves_nothing(stored, stage, error):
    module = Faulty(stage, error)
    stored.aether.use(module)
    stored.world.create_item("pending", location_id="hall")
    before = stored.fingerprint()
    if error is AetherValidationError:
        assert stored.attempt("meddle", session=stored.session).reason == "It broke."
    else:
        with pytest.raises(error):
            stored.attempt("meddle", session=stored.session)
    assert stored.fingerprint() == before

    module.stage = None
    stored.turn("meddle")
    live = stored.world.digest()
    stored.restart()
    assert stored.world.digest() == live != before[0]


OPERATIONS = {
    "step": lambda h: h.turn("give_item", item_id="key", target="ben"),
    "save": lambda h: h.aether.save(h.world),
    "undo": lambda h: h.aether.undo(h.world, h.session),
    "fork": lambda h: h.aether.fork(h.world, h.session, h.session.timeline.turns[0].id),
    "checkout": lambda h: h.aether.checkout(h.world, h.session, "main"),
}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_store_write_may_fail(stored, operation, monkeypatch):
    stored.turn("pick_up_item", item_id="lamp")
    stored.aether.fork(stored.world, stored.session, name="side")
    stored.turn("pick_up_item", item_id="apple")
    write = stored.aether.store.write

    def fails_after(successes):
        allowed = iter(range(successes))

        def failing(*arguments):
            if next(allowed, None) is None:
                raise RepositoryError("The disk is full.")
            return write(*arguments)

        monkeypatch.setattr(stored.aether.store, "write", failing)

    for successes in range(5):
        stored.world.create_item("cup", location_id="hall")
        before = stored.world.digest(), stored.world.branch_id, stored.session.current_branch_id
        fails_after(successes)
        with suppress(RepositoryError):
            OPERATIONS[operation](stored)
            break
        assert (stored.world.digest(), stored.world.branch_id, stored.session.current_branch_id) == before
    assert 0 < successes < 4
    monkeypatch.undo()
    live = stored.world.digest()
    stored.restart()
    assert stored.world.digest() == live


@pytest.mark.parametrize("table", ["worlds", "commits", "event_rows", "key_hashes", "texts", "notes"])
def test_sqlite_may_fail_at_each_table(tmp_path, table):
    house = House(Aether.sqlite(tmp_path / "house.db"), tmp_path / "house.db")
    before = house.fingerprint()
    with closing(sqlite3.connect(house.path, isolation_level=None)) as other:
        for change in ("INSERT", "UPDATE"):
            other.execute(f"CREATE TRIGGER no_{change} BEFORE {change} ON {table} BEGIN SELECT RAISE(FAIL, 'no'); END")
        with pytest.raises(RepositoryError):
            house.turn("speak", topic="Hello.")
        other.executescript("DROP TRIGGER no_INSERT; DROP TRIGGER no_UPDATE")
    assert house.fingerprint() == before
    house.restart()
    assert house.fingerprint() == before
    house.aether.close()


def test_the_second_of_two_writers_changes_nothing(stored):
    second = equipped(Aether(stored.aether.store) if stored.path is None else Aether.sqlite(stored.path))
    stale = second.load_world(stored.world.id)
    before = stale.digest()
    stored.turn("pick_up_item", item_id="lamp")
    stored.aether.undo(stored.world, stored.session)  # the same state, but a later revision
    with pytest.raises(StaleWorldError, match="Nothing was written"):
        second.act(stale, "ben", "pick_up_item", item_id="lamp")
    assert stale.digest() == before
    assert second.act(second.load_world(stale.id), "ben", "pick_up_item", item_id="lamp").accepted
    with pytest.raises(StaleWorldError):
        stored.aether.redo(stored.world, stored.session)
    second.close()


def test_threads_that_share_a_world_take_turns(stored):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda who: stored.attempt("pick_up_item", who, item_id="lamp"), ["ada", "ben", "cy"]))
    assert sum(result.accepted for result in results) == stored.world.state.version == 1


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_handler_cannot_step_save_or_rewind(house, operation):
    house.turn("pick_up_item", item_id="lamp")

    def nested(world, action):
        OPERATIONS[operation](house)
        return []

    house.aether.engine.modules.actions.register("nest", "test", Nothing, nested)
    assert "already under way" in house.refused("nest")


def test_a_handler_cannot_redo(house):
    house.turn("pick_up_item", item_id="lamp")
    house.aether.undo(house.world, house.session)
    redo = house.aether.redo
    house.aether.engine.modules.actions.register("nest", "test", Nothing, lambda world, _: redo(world, house.session))
    house.refused("nest")
