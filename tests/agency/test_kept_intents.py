"""A plan of several steps is made once, and followed until something interrupts it."""

import pytest

from aether import Aether, Fact
from aether.agency import Motive, Step
from aether.agency.planner.strategies import by_means_and_ends
from aether.domain.tables import tables_of
from aether.modules import standard_modules
from aether.modules.base import Refusal

ROOMS = 12
LAST = f"r{ROOMS - 1}"


class Road:
    """r0 - r1 - ... - r11, with an open gate between r5 and r6. Arthur, in r0, wants the key in r11."""

    def __init__(self, aether=None):
        self.aether = (aether or Aether()).use(*standard_modules())
        self.planned_in = []
        self.aether.engine.modules.strategies.register("planning", "means_ends", self._plan)
        world = self.world = self.aether.create_world("Road")
        for number in range(ROOMS):
            world.create_location(f"room {number}", id=f"r{number}")
            if number == 6:
                world.create_passage("r5", "r6", id="gate", is_open=True)
            elif number:
                world.connect_locations(f"r{number - 1}", f"r{number}")
        world.create_location("attic", id="attic")
        world.create_item("key", id="key", location_id=LAST)
        world.create_character("Ada", "Player", id="ada", location_id="attic")
        world.create_character("Arthur", id="arthur", location_id="r0")
        self.arthur.learn(Fact("key", "location", LAST))
        self.goal = self.arthur.add_goal("Get the key", want=Fact("key", "location", "arthur"))

    def _plan(self, view, want):
        if view.id == "arthur":
            self.planned_in.append(view.here)
        return by_means_and_ends(view, want)

    @property
    def arthur(self):
        return self.world.characters["arthur"]

    @property
    def kept(self):
        return tables_of(self.world).intents.rows.get("arthur")

    def tick(self, count=1, **options):
        return self.aether.tick(self.world, count, **options)


@pytest.fixture
def road():
    """Arthur has come as far as r3."""
    road = Road()
    road.tick(3)
    assert (road.arthur.state.location_id, road.planned_in) == ("r3", ["r0"])
    return road


def test_a_long_walk_is_planned_once_and_a_gate_found_open_is_no_surprise(road):
    assert road.aether.decide(road.world, "arthur").kept
    road.tick(ROOMS)
    assert road.arthur.has_item("key")
    assert (road.planned_in, road.kept) == (["r0"], None)


def test_opening_a_gate_that_was_known_to_be_shut_is_no_surprise():
    road = Road()
    road.world.make_true(Fact("gate", "open", False))
    road.arthur.learn(Fact("gate", "open", False))
    road.tick(ROOMS + 2)
    assert road.arthur.has_item("key")
    assert road.planned_in == ["r0"]


@pytest.mark.parametrize("upset", ["reload", "undo and redo", "undo and play again"])
def test_it_survives_an_upset_at_every_step(tmp_path, upset):
    unbroken = Road()
    with Aether.sqlite(tmp_path / "save") as aether:
        road = Road(aether)
        session = road.world.create_session()
        unbroken.world.create_session()
        aether.save(road.world)
        for _ in range(ROOMS + 1):
            unbroken.tick()
            road.tick(session=None if upset == "reload" else session)
            if upset == "reload":
                road.world = aether.load_world(road.world.id)
            else:
                aether.undo(road.world, session)
                aether.redo(road.world, session) if upset == "undo and redo" else road.tick(session=session)
            assert road.world.digest() == unbroken.world.digest()
        assert road.arthur.has_item("key")
        assert set(road.planned_in) == {"r0"}


class TestItIsInterruptedBy:
    def test_being_spoken_to(self, road):
        road.arthur.configure(stay_for=0)
        road.world.characters["ada"].state.location_id = "r3"
        road.aether.act(road.world, "ada", "ask_question", target_character_id="arthur", topic="tea")
        assert [each.action_type for each in road.tick(2).decisions] == ["answer_question", "move"]
        assert road.planned_in == ["r0", "r3"]

    def test_a_door_found_locked(self, road):
        road.world.make_true(Fact("gate", "open", False))
        road.world.make_true(Fact("gate", "locked", True))
        deeds = [(each.action_type, each.accepted) for each in road.tick(6).decisions]
        assert deeds[2:] == [("open", False), ("unlock", True), ("open", True), ("move", True)]
        assert road.planned_in == ["r0", "r5", "r5"]

    def test_seeing_the_thing_elsewhere(self, road):
        road.world.items["key"].move_to("r4")
        road.tick(2)
        assert road.arthur.has_item("key")
        assert road.planned_in == ["r0", "r4"]

    def test_learning_from_the_author_that_the_thing_is_elsewhere(self, road):
        road.arthur.learn(Fact("key", "location", "r1"))
        road.tick()
        assert road.arthur.state.location_id == "r2"

    def test_being_carried_off(self, road):
        road.arthur.state.location_id = "r9"
        assert all(each.accepted for each in road.tick(3).decisions)
        assert road.arthur.has_item("key")
        assert road.planned_in == ["r0", "r9"]

    def test_a_stronger_goal(self, road):
        road.arthur.add_goal("Go home", 90, want=Fact("arthur", "location", "r0"))
        road.tick(3)
        assert road.arthur.state.location_id == "r0"

    def test_its_goal_ending(self, road):
        road.arthur.goals.fail(road.goal.id)
        assert (road.tick(3).actions, road.kept) == (0, None)

    def test_a_new_agenda(self, road):
        road.arthur.configure(agenda_priority=90)
        road.world.add_agenda("arthur", "r0", 0, 1000)
        road.tick(3)
        assert road.arthur.state.location_id == "r0"

    def test_the_agenda_moving_on(self):
        road = Road()
        road.arthur.goals.fail(road.goal.id)
        road.world.add_agenda("arthur", LAST, 480, 484)
        road.world.add_agenda("arthur", "r0", 484, 600)
        road.tick(6)
        assert (road.arthur.state.location_id, road.planned_in) == ("r0", ["r0", "r3"])

    def test_a_refusal(self, road):
        def mired(world, action):
            raise Refusal("move.no_way")

        verbs = road.aether.engine.modules.actions
        verbs.register("move", "mud", verbs.get("move").parameter_model, mired)
        assert [each.accepted for each in road.tick().decisions] == [False]
        assert road.kept is None


@pytest.mark.parametrize(("topic", "is_kept"), [("key", True), ("The word is quince.", False)])
def test_a_plan_with_free_text_is_not_kept(topic, is_kept):
    road = Road()
    plan = [Step("move", {"destination_location_id": "r1"}), Step("speak", {"topic": topic})]
    road.aether.engine.modules.motives.register("goals", lambda view: [Motive("declaim", 50, lambda: plan)])
    road.tick()
    assert (road.kept is not None) == is_kept


@pytest.mark.parametrize("where", ["goal", "proposition", "achieves"])
def test_erased_words_do_not_linger_in_a_kept_intent(where):
    road, words = Road(), "The word is quince"
    secret = Fact.proposition(words)

    def plan(view, goal):
        steps = view.plan(Fact("arthur", "location", LAST))
        if where == "proposition":
            view.believes(secret)
        return [step._replace(achieves=secret) for step in steps] if where == "achieves" else steps

    road.aether.engine.modules.goal_kinds.register("recite", plan=plan, met=lambda view, goal: False)
    road.arthur.add_goal(words if where == "goal" else "Recite", 90, kind="recite")
    road.tick(2)
    road.aether.erase(road.world, "arthur", road.arthur.remember(words).id, everywhere=True)
    assert "quince" not in repr(road.kept).casefold()


def test_what_happens_offstage_interrupts_nothing():
    quiet, busy = Road(), Road()
    for road in (quiet, busy):
        road.tick()
    busy.world.items["key"].move_to("attic")
    busy.world.make_true(Fact("gate", "open", False))
    for _ in range(4):
        assert repr(busy.kept) == repr(quiet.kept) != repr(None)
        assert busy.aether.decide(busy.world, "arthur").plan == quiet.aether.decide(quiet.world, "arthur").plan
        for road in (quiet, busy):
            road.tick()
    assert busy.planned_in == quiet.planned_in == ["r0"]
    for road in (quiet, busy):
        road.tick()
    assert (busy.planned_in, quiet.planned_in) == (["r0", "r5"], ["r0"])
