"""Random play on a store that fails, checked against the four promises after every move.

Three worlds get the same moves. The subject suffers failures and restarts. The reference, in memory, suffers none.
The twin is like the reference, but other things happen in its locked wing.
"""

import random
from collections import Counter

import pytest
from fault_tools import WRITES, FailingStore, Injected, seeded
from minds_house import OFFSTAGE, ONSTAGE, THINGS, House, attempt, inner_life, steady

from aether import Action, Aether, AetherValidationError, Fact, NotFoundError, StaleWorldError, WorldAction
from aether.modules import standard_modules
from aether.repositories import InMemoryStore, PostgresStore, SQLiteStore

MOVES = 120
PLAYER = "mara"
LINES = (
    *("take key", "drop key", "open chest", "put key in chest", "go to attic", "go to hall", "go to study", "search"),
    *("look", "notes", "again", "xyzzy", "take", "wait 7", "ask arthur about the key", "ask edith for the key"),
    *("tell edith the key is in the attic", "say the word is quince", "take key, then go to attic and drop it"),
)


class Stage(House):
    """The house, with its study locked for good, and people who want things."""

    is_twin = False

    def __init__(self, store, seed):
        super().__init__(store=store, seed=seed)
        world, people = self.world, self.world.characters
        world.create_item("lost key", id="lost", location_id=world.create_location("Well").id)
        world.create_passage("hall", "study", id="wall", is_open=False, locked=True, key_item_id="lost")
        world.create_item("vial", id="vial", location_id="study")
        world.create_item("box", id="box", location_id="study", is_container=True)
        people[PLAYER].identity.role = "player"
        people["arthur"].add_goal("Get the key", priority=80, want=Fact("key", "location", "arthur"))
        people["edith"].add_goal("Keep the key up", want=Fact("key", "location", "attic"))
        people["colin"].add_goal("Hold the vial", want=Fact("vial", "location", "colin"))
        people["edith"].configure(memory_capacity=12)  # so that records go cold
        self.session_id = world.create_session().id
        self.aether.save(world)
        self.load()

    def load(self):
        self.world = self.aether.load_world(self.world.id)
        self.session = self.world.sessions[self.session_id]

    def restart(self, store):
        self.aether.close()
        self.aether = Aether(store).use(*standard_modules())
        self.load()

    @property
    def pending(self):
        return self.world._tables.journal.unsealed

    def play(self, move):
        """What a caller gets: a result, or a refusal."""
        try:
            return steady(move(self))
        except (AetherValidationError, NotFoundError) as refusal:
            return type(refusal).__name__

    def standing(self):
        session = self.session
        told = [(each.message, each.result.text) for each in session.history.latest(2)]
        branches = self.world.branch_id, session.current_branch_id, list(session.timeline.branches)
        return self.world.digest(), branches, session.turn_count, told


def moves(dice, reference, number):
    """Each kind of move, with its weight. A move gives what its caller learns, less ids and wall-clock times."""
    who, verb, parameters = attempt(dice, ONSTAGE, THINGS)
    line, ticks, choice, owned = dice.choice(LINES), dice.choice([1, 2, 5, 20, 70]), dice.random(), dice.random() < 0.9
    wing, other_wing = (attempt(dice, OFFSTAGE, THINGS) for _ in range(2))
    heard = reference.world.characters[who].memory
    memory = f"mem_{max(1, len(heard) + heard.forgotten_count + heard.evicted_count - dice.choice([0, 0, 1, 9]))}"
    ruling = dice.choice(["forget", "restore", "pin", "rehearse", "correct", "reject", "approve", "remember"])

    def one_of(things):
        return list(things)[int(choice * len(things))]

    def act(at):
        return at.aether.act(at.world, who, verb, session=at.session if owned else None, **parameters).reason

    def turn(at):
        return at.aether.interact(at.world, at.session, line, PLAYER).text

    def tick(at):
        at.aether.tick(at.world, ticks, session=at.session if choice < 0.7 else None)

    def offstage(at):
        actor, deed, given = other_wing if at.is_twin else wing
        at.world.create_item("dust", location_id="cellar" if at.is_twin else "study")
        at.world.engine.settle(at.world)  # what is pending is perceived now, whether or not the deed is accepted
        data = WorldAction(type=deed, parameters={name: each for name, each in given.items() if name != "target"})
        at.world.engine.execute(at.world, Action(actor_id=actor, target_id=given.get("target"), data=data))

    def want(at):
        at.world.characters[who].add_goal(f"Aim {number}", want=Fact("key", "location", one_of([who, *ONSTAGE[1]])))

    def night(at):
        at.world.clock.advance(1440)

    def curate(at):
        mind = at.world.characters[who]
        if ruling in ("reject", "approve"):
            getattr(mind.knowledge, ruling)(Fact("key", "location", "attic"))
        elif ruling == "remember":
            mind.remember(f"A private note, number {number}.")
        else:
            getattr(mind.memory, ruling)(memory, *[f"It was otherwise, {number}."] * (ruling == "correct"))

    def erase(at):
        at.aether.erase(at.world, who, memory)

    def save(at):
        at.aether.save(at.world, at.session)

    def undo(at):
        return at.aether.undo(at.world, at.session).number

    def redo(at):
        return at.aether.redo(at.world, at.session).number

    def fork(at):
        turn_id = one_of([None, *(each.id for each in at.session.timeline.turns_for_branch(at.world.branch_id)[-4:])])
        return at.aether.fork(at.world, at.session, turn_id, name=f"side {number}").parent_branch_id

    def checkout(at):
        return at.aether.checkout(at.world, at.session, one_of(at.session.timeline.branches)).id

    def recollect(at):
        mind = at.world.characters[who]
        return [mind.belief("key", "location", as_of=at.world.clock.minute - ticks), mind.memory.forgotten()]

    undone = bool(reference.world._tables.journal.position.redo)
    playing = {act: 8, turn: 6, tick: 3, offstage: 3, want: 1, night: 0.5, curate: 3, erase: 1.5, recollect: 1}
    return playing | {save: 1, undo: 3, redo: 25 if undone else 0.3, fork: 1, checkout: 1}


class Simulation:
    def __init__(self, seed, open_store):
        self.dice, self.open_store, self.tally = random.Random(seed), open_store, Counter()
        self.subject = Stage(open_store(), seed)
        self.reference, self.twin = Stage(InMemoryStore(), seed), Stage(InMemoryStore(), seed)
        self.twin.is_twin = True

    def run(self):
        dice, subject, reference = self.dice, self.subject, self.reference
        for number in range(MOVES):
            weights = moves(dice, reference, number)
            [move] = dice.choices(list(weights), list(weights.values()))
            print(number, move.__name__, end=" ")
            if dice.random() < 0.4:
                self.play_with_a_fault(move)
            else:
                self.play(move)
            if not subject.pending and dice.random() < 0.15:
                self.restart()
            assert subject.standing() == reference.standing(), "Same seed, same story"
            if number % 20 == 19:
                self.look_into_minds()
            print()

    def play(self, move):
        got = self.subject.play(move)
        assert got == self.follow(move), "Same seed, same story"

    def follow(self, move):
        expected = self.reference.play(move)
        assert self.twin.play(move) == expected, "No one knows what they did not perceive"
        return expected

    def play_with_a_fault(self, move):
        dice, subject, store = self.dice, self.subject, self.subject.aether.store
        before, minute, pending = subject.standing(), subject.world.clock.minute, subject.pending
        writes_only, after = dice.random() < 0.5, dice.random() < 0.4
        nth = dice.choice([1, 1, 2]) if writes_only else 1 + int(dice.expovariate(0.3))
        store.arm(nth, writes_only=writes_only, after=after)
        try:
            got = subject.play(move)
        except Injected:
            failed = store.failed
        else:
            assert not store.failed, "A failure of the store was swallowed"
            store.disarm()
            assert got == self.follow(move), "Same seed, same story"
            return
        store.disarm()
        landed = after and failed in WRITES
        self.tally["lost answer" if landed else "write" if failed in WRITES else "read"] += 1
        print(f"fails {'after' if after else 'before'} `{failed}`", end=" ")

        if move.__name__ == "tick":
            self.recover_ticks(move, minute, landed)
            return
        if landed and move.__name__ in ("fork", "checkout"):  # a session reads its branches from the store
            assert (subject.world.digest(), subject.world.branch_id) == (before[0], before[1][0]), "Whole or nothing"
        elif not (landed and move.__name__ == "erase"):  # a store blanks the very texts that the world holds
            assert subject.standing() == before, "Whole or nothing"
        if landed:
            self.reload_as_told()
            if subject.standing() == before:
                subject.play(move)
            self.follow(move)
            assert subject.standing() == self.reference.standing(), "Whole or nothing"
        elif pending or dice.random() < 0.5:
            self.play(move)
        elif dice.random() < 0.5:
            self.restart()
            assert subject.standing() == before, "Whole or nothing"

    def recover_ticks(self, move, minute, landed):
        """Ticks that are not a turn are stored as they go, so some number of whole ones may stand."""
        subject, turns = self.subject, self.subject.session.turn_count
        if landed:
            self.reload_as_told()
        if subject.session.turn_count > turns:
            self.follow(move)
        elif done := subject.world.clock.minute - minute:
            self.follow(lambda at: at.aether.tick(at.world, done).ticks)
        assert subject.standing() == self.reference.standing(), "Whole or nothing"

    def reload_as_told(self):
        """The write landed unknown to the world, which must be kept from writing over it."""
        with pytest.raises(StaleWorldError):
            self.subject.aether.tick(self.subject.world)
        self.subject.load()

    def restart(self):
        print("and a restart", end=" ")
        self.tally["restart"] += 1
        self.subject.restart(self.open_store())
        store, before = self.subject.aether.store, self.subject.standing()
        store.arm(self.dice.randint(1, 8))
        try:
            self.subject.load()
        except Injected:
            store.disarm()
            self.subject.load()
        store.disarm()
        assert self.subject.standing() == before, "Whole or nothing"

    def look_into_minds(self):
        for who in ONSTAGE[0]:
            expected = known_to(self.reference, who)
            assert known_to(self.twin, who) == expected, "No one knows what they did not perceive"
        assert known_to(self.subject, who) == expected, "Same seed, same story"
        self.tally += explained(self.subject.world)


def known_to(stage, who):
    aether, world = stage.aether, stage.world
    options = [each.label for each in aether.options(world, who)]
    mind = world.characters[who]
    return inner_life(mind), steady([aether.project(world, who), mind.decisions(None)]), options


def explained(world):
    """Follow each belief to its evidence, and each decision to its beliefs and goal. Returns how many there were."""
    promise, followed = "Everything has a why", Counter()
    events = {event.id: event for event in world.events}
    for who in world.characters.values():
        for belief in who.knowledge.all():
            assert belief.evidence, promise
            for reason in belief.evidence:
                assert set(reason.event_ids) <= set(events), promise
                assert reason.source == "direct_observation" or (reason.tellers and reason.event_ids), promise
                assert reason.memory_id is None or who.memory.get(reason.memory_id).owner_id == who.id, promise
            followed["belief"] += 1
        goals = {goal.id for goal in (*who.goals.active, *who.goals.completed, *who.goals.failed)}
        for decision in who.decisions(None):
            assert decision.why and decision.options and set(decision.event_ids) <= set(events), promise
            assert decision.goal_id is None or decision.goal_id in goals, promise
            for fact in decision.beliefs:
                history = who.belief_history(fact.subject, fact.attribute)
                assert any(each.evidence and (fact.denied or each.value == fact.value) for each in history), promise
            followed["decision"] += bool(decision.goal_id)
    return followed


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def open_store(request, tmp_path):
    """Opens the same save again."""
    if request.param == "memory":
        memory = InMemoryStore()
        return lambda: FailingStore(memory)
    if request.param == "sqlite":
        return lambda: FailingStore(SQLiteStore(tmp_path / "save.db", checkpoint_interval=50))
    url = request.getfixturevalue("database_url")
    return lambda: FailingStore(PostgresStore(url, checkpoint_interval=50))


@seeded(2, long=40)
def test_the_four_promises_hold_whatever_fails(seed, open_store):
    simulation = Simulation(seed, open_store)
    try:
        simulation.run()
    finally:
        simulation.subject.aether.close()
    assert {"read", "write", "restart", "belief"} <= set(simulation.tally)
