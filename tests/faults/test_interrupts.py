"""Whole or nothing, at any line. CI tries a sample of the lines, and the long mode tries them all."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from fault_tools import LONG
from interrupting import interrupt, lines_in

from aether import Aether, Fact
from aether.companion import Companion
from aether.insight import curations
from aether.insight.minds import MindReader
from aether.journal.guard import Guard
from aether.modules import standard_modules
from aether.repositories import InMemoryStore, PostgresStore, SQLiteStore

SAMPLE = 16

# Python reports, and then drops, an interrupt that lands in a generator as it is being closed.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def aether(request, tmp_path):
    stores = {
        "memory": InMemoryStore,
        "sqlite": lambda: SQLiteStore(tmp_path / "save.db", checkpoint_interval=5),
        "postgres": lambda: PostgresStore(request.getfixturevalue("database_url"), checkpoint_interval=5),
    }
    with Aether(stores[request.param]()).use(*standard_modules()) as aether:
        yield aether


@pytest.fixture
def elsewhere():
    """Run on another thread, which a lock that an interrupt left held would stop."""
    pool = ThreadPoolExecutor(1)
    yield lambda call: pool.submit(call).result(timeout=120)
    pool.shutdown(wait=False)


class Game:
    """A few turns in, with its indexes built."""

    def __init__(self, aether):
        self.aether, self.world = aether, aether.create_world("House")
        world = self.world
        world.connect_locations(*(world.create_location(name, id=name).id for name in ("hall", "yard")))
        world.create_item("key", id="key", location_id="hall")
        world.create_character("Ann", "player", id="ann", location_id="hall")
        self.bo = world.create_character("Bo", id="bo", location_id="hall")
        self.session = world.create_session()
        self.act("speak", claim=Fact("key", "colour", "red"), topic="The word is quince.")
        aether.tick(world, session=self.session)
        self.heard = self.bo.recall("quince")[0].id

    def act(self, verb, **parameters):
        return self.aether.act(self.world, "ann", verb, session=self.session, **parameters)

    def call(self, method, *arguments, **options):
        return getattr(self.aether, method)(self.world, self.session, *arguments, **options)

    def want_the_key(self):
        self.bo.add_goal("Get the key", want=Fact("key", "location", "bo"))

    def seen(self, world=None):
        world = world or self.world
        session = world.sessions[self.session.id]
        branches = [(name, len(session.timeline.turns_for_branch(name))) for name in session.timeline.branches]
        return world.digest(), world.branch_id, session.current_branch_id, session.turn_count, branches

    def stored(self):
        return self.seen(self.aether.load_world(self.world.id))

    def play_on(self):
        """This reads the indexes of rooms, things, minds and fading, and those that say who is due to think."""
        self.world.clock.advance(4000)
        recalled = [each.perspective for each in self.bo.recall("quince key")]
        self.aether.tick(self.world, session=self.session)
        assert self.act("move", destination_location_id=self.other_room()).accepted
        assert self.stored() == self.seen()
        return recalled, self.seen(), self.world.locations["hall"].item_ids

    def other_room(self):
        return "yard" if self.world.location_of("ann") == "hall" else "hall"


def nothing(game):
    pass


def undone(game):
    game.act("pick_up_item", item_id="key")
    game.call("undo")


def forked(game):
    game.call("fork", game.session.timeline.turns[0].id, name="side")
    game.act("pick_up_item", item_id="key")


def forgotten(game):
    game.bo.memory.forget(game.heard)
    game.aether.save(game.world)


def curated(game):
    curations.curate(game.world, "bo", "forget", lambda: game.bo.memory.forget(game.heard))
    game.curation = f"curation_{curations.standing(game.world, 'bo')[0]}"


def why_the_key_is_red(game):
    MindReader(game.world, game.bo, author=True).why(game.bo.belief("key", "colour").id)


def walk_and_fork_in_one_write(game):
    def both():
        game.act("move", destination_location_id="yard")
        game.call("fork", name="side")

    game.world._tables.history.one_write(both)


# By name: what to do first, and what to interrupt.
CALLS = {
    "step": (nothing, lambda game: game.aether.act(game.world, "ann", "move", destination_location_id="yard")),
    "step after authoring": (Game.want_the_key, lambda game: game.act("speak", topic="Hello.")),
    "refused step": (Game.want_the_key, lambda game: game.act("drop_item", item_id="key")),
    "tick": (Game.want_the_key, lambda game: game.aether.tick(game.world)),
    "turn": (nothing, lambda game: game.call("interact", "take key")),
    "undo": (lambda game: game.act("move", destination_location_id="yard"), lambda game: game.call("undo")),
    "redo": (undone, lambda game: game.call("redo")),
    "fork": (nothing, lambda game: game.call("fork", game.session.timeline.turns[0].id, name="side")),
    "checkout": (forked, lambda game: game.call("checkout", "main")),
    "correct": (nothing, lambda game: game.bo.memory.correct(game.heard, "The word is pear.")),
    "restore": (forgotten, lambda game: game.bo.memory.restore(game.heard)),
    "reject": (nothing, lambda game: game.bo.knowledge.reject(Fact("key", "colour", "red"))),
    "erase": (nothing, lambda game: game.aether.erase(game.world, "bo", game.heard, everywhere=True)),
    "authoring": (nothing, lambda game: game.world.remove("key")),
    "a look back": (nothing, lambda game: game.bo.belief("key", "colour", as_of=480)),
    "why": (nothing, why_the_key_is_red),
    "a curation undone": (curated, lambda game: curations.undo(game.world, "bo", game.curation)),
    "digest": (Game.want_the_key, lambda game: game.world.digest()),
    "a server's write": (nothing, walk_and_fork_in_one_write),
    "compact": (undone, lambda game: game.aether.compact(game.world, drop_undone=True, drop_before=481)),
}


def lines_to_try(total, seed):
    """The last lines store the result and follow it in memory, so they get as many tries as all the rest."""
    if LONG or total <= SAMPLE:
        return range(1, total + 1)
    dice = random.Random(seed)
    return sorted({*dice.sample(range(1, total + 1), SAMPLE // 2), *dice.sample(range(total)[-300:], SAMPLE // 2)})


@pytest.mark.parametrize("name", CALLS)
def test_an_interrupt_leaves_a_whole_step_and_play_goes_on(aether, elsewhere, name):
    prepare, call = CALLS[name]

    def prepared():
        for world in aether.list_worlds():
            aether.delete_world(world.id)
        prepare(game := Game(aether))
        return game

    call(prepared())  # fills the caches, so that every later run has the same lines
    game = prepared()
    before = game.seen(), game.stored()
    total = lines_in(partial(call, game))
    after, in_the_end = (game.seen(), game.stored()), game.play_on()

    def check(game, where):
        found = game.seen(), game.stored()
        assert found in (before, after), where
        if found != after:
            call(game)
        assert game.play_on() == in_the_end, where

    landed = 0
    for nth in lines_to_try(total, name):
        game = prepared()
        where = interrupt(partial(call, game), nth)
        landed += where is not None
        elsewhere(partial(check, game, f"Interrupted at line {nth} of {total}, {where}"))
    assert landed > len(lines_to_try(total, name)) * 0.8


def test_an_interrupted_run_of_ticks_keeps_whole_ticks(aether):
    def prepared():
        (game := Game(aether)).want_the_key()
        aether.save(game.world)
        return game.world

    world = prepared()
    whole = [world.digest(), *(aether.tick(world) and world.digest() for _ in range(3))]
    total, reached = lines_in(partial(aether.tick, prepared(), 3)), set()
    for nth in range(1, total, 7 if LONG else total // SAMPLE):
        world = prepared()
        where = interrupt(partial(aether.tick, world, 3), nth)
        done = world.clock.ticks - 1
        assert world.digest() == aether.load_world(world.id).digest() == whole[done], where
        aether.tick(world, 3 - done)
        assert world.digest() == whole[3], where
        reached.add(done)
    assert {0, 1} <= reached


def test_a_second_interrupt_may_land_while_the_first_is_mended(aether, monkeypatch):
    _, call = CALLS["step"]
    game = Game(aether)
    before, total = game.seen(), lines_in(partial(call, game))
    after, mend, dice = game.seen(), Guard.mend, random.Random(2)

    def interrupted_once(guard, point):
        monkeypatch.setattr(Guard, "mend", mend)
        if interrupt(partial(mend, guard, point), dice.randrange(1, 400)):
            raise KeyboardInterrupt

    for nth in lines_to_try(total, "twice"):
        game = Game(aether)
        monkeypatch.setattr(Guard, "mend", interrupted_once)
        where = interrupt(partial(call, game), nth)
        monkeypatch.setattr(Guard, "mend", mend)
        assert game.seen() == game.stored() in (before, after), where
        game.play_on()


def test_an_interrupted_heartbeat_is_remembered_whole_or_not_at_all(tmp_path, elsewhere):
    def texts(companion):
        return [each.content["text"] for each in companion.daily_recall(limit=10_000)]

    with Companion(tmp_path / "friend.db", "Ada", clock=lambda: 1_800_000_000.0) as companion:

        def beat(text):
            companion.heartbeat({"text": text}, priority=10)

        beat("first")
        for nth in lines_to_try(lines_in(partial(beat, "second")), "heartbeat"):
            companion.rest(86_400)
            before = texts(companion)
            where = interrupt(partial(beat, f"line {nth}"), nth)
            assert elsewhere(partial(texts, companion)) in (before, [*before, f"line {nth}"]), where
        remembered = texts(companion)
    with Companion(tmp_path / "friend.db", "Ada", clock=lambda: 1_800_000_000.0) as companion:
        assert texts(companion) == remembered
