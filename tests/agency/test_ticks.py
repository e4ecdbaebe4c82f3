import pytest
from pydantic import BaseModel

from aether import Action, Aether, AetherModule, AetherValidationError, Fact, TickError, WorldAction
from aether.modules.base import Component, Phase, event

RAIN = Component("test.rain", int)
WET = Component("test.wet", bool)
HAT = Component("test.hat", str)


class Nothing(BaseModel):
    pass


def module(register):
    return type("Custom", (AetherModule,), {"name": "custom", "register": lambda _, registry: register(registry)})()


def test_a_tick_is_a_minute_and_an_idle_world_does_nothing(house):
    report = house.tick(90)
    assert (report.ticks, report.actions, report.events) == (90, 0, [])
    assert (house.world.clock.minute, house.world.clock.ticks) == (570, 90)
    assert {"perception", "cognition", "goals", "action"} <= report.seconds_by_system.keys()


def test_systems_run_by_phase_then_priority_then_name(build):
    order = []

    def register(registry):
        for name, phase, priority in (
            ("last", "shutdown", -5),
            ("b", "consequences", 1),
            ("a", Phase.CONSEQUENCES, 1),
            ("z", "consequences", 0),
            ("shown", "presentation", 0),
            ("first", "initialization", 9),
        ):
            registry.systems.register(name, phase, lambda *_, name=name: order.append(name), priority=priority)

    build(module(register)).tick()
    assert order == ["first", "z", "a", "b", "shown", "last"]


def test_a_system_uses_resources_and_queries_and_makes_things_happen(build):
    def weather(world, tick):
        world.set_resource(RAIN, (world.resource(RAIN) or 0) + 1)
        for who, wet, _hat in world.query(WET, HAT):
            if wet and world.resource(RAIN) == 2:
                tick.emit(event(world, who, "dripped"))

    def register(registry):
        registry.events.register("dripped", "custom", Nothing, wording="{actor} [drip/drips/dripped].")
        registry.systems.register("weather", "consequences", weather)

    house = build(module(register))
    house.world.component(WET).update(ada=True, arthur=True)
    house.world.component(HAT)["arthur"] = "bowler"
    assert [each.actor_id for each in house.tick(3).events] == ["arthur"]
    assert [memory.perspective for memory in house.ada.memory.episodic] == ["I saw Arthur drip."]
    assert house.world.resource(RAIN) == 3


def test_scheduled_actions_and_events_happen_at_their_minute_after_a_restart(build, tmp_path):
    house = build(aether=Aether.sqlite(tmp_path / "save"))
    move = WorldAction(type="move", parameters={"destination_location_id": "study"})
    house.world.schedule(485, Action(actor_id="arthur", data=move))
    house.world.schedule(487, event(house.world, "ada", "rested", character_id="ada"))
    house.aether.save(house.world)
    world = house.aether.load_world(house.world.id)
    assert [(each.minute, each.type) for each in house.aether.tick(world, 20).events] == [
        (485, "character_moved"),
        (487, "rested"),
    ]
    with pytest.raises(AetherValidationError, match="after the present"):
        world.schedule(490, Action(actor_id="arthur", data=move))


def test_a_failing_system_loses_its_own_tick_only(build):
    def storm(world, tick):
        world.characters["ada"].state.location_id = "cellar" if world.clock.ticks == 3 else "hall"
        tick.character_id = "ada"
        assert world.clock.ticks != 3

    house = build(module(lambda registry: registry.systems.register("storm", "consequences", storm)))
    twin = build()
    twin.tick(2)
    with pytest.raises(TickError, match="'storm' failed for ada"):
        house.tick(5)
    assert house.world.digest() == twin.world.digest() == house.aether.load_world(house.world.id).digest()


def test_a_failing_strategy_is_named_with_its_character_and_the_run_can_go_on(build):
    house = build(module(lambda registry: registry.strategies.register("planning", "broken", lambda *_: 1 / 0)))
    house.arthur.add_goal("Go down", want=Fact("arthur", "location", "cellar"))
    house.arthur.configure(planning="broken")
    before = house.world.digest()
    with pytest.raises(TickError, match=r"planning strategy 'broken' failed for arthur: ZeroDivisionError"):
        house.tick()
    assert house.world.digest() == before
    house.arthur.configure(planning="impulse")
    house.tick(3)
    assert house.arthur.state.location_id == "cellar"


def test_checkpoints_come_by_interval(build, tmp_path):
    house = build(aether=Aether.sqlite(tmp_path / "save"))
    house.world.configure(checkpoint_every=10)
    house.tick(9)
    assert house.aether.store.checkpoint(house.world.id) is None
    house.tick(1)
    assert house.aether.store.checkpoint(house.world.id) is not None


def test_ticks_with_a_session_are_one_turn(house):
    house.arthur.add_goal("Go down", want=Fact("arthur", "location", "cellar"))
    session, before = house.world.create_session(), house.world.digest()
    assert house.aether.tick(house.world, 70, session=session).actions == 2
    house.aether.undo(house.world, session)
    assert house.world.digest() == before
    assert house.tick(70).actions == 2


def test_players_never_act_by_themselves(house):
    edith = house.person("Edith", "hall", role="pLaYeR")
    mara = house.person("Mara", "hall")
    for who in (edith, mara, house.arthur):
        who.add_goal("Go down", want=Fact(who.id, "location", "cellar"))
    house.aether.interact(house.world, house.world.create_session(), "wait 5", actor_id="mara")
    assert house.world.locations["cellar"].character_ids == ["arthur"]


@pytest.mark.parametrize("allowed", [0, 1, 2])
def test_a_turn_lets_a_few_react_and_moves_the_rest_of_the_world_on(house, allowed):
    for who in (
        house.arthur,
        house.person("Edith", "hall"),
        house.person("Mara", "hall"),
        house.person("Tom", "kitchen"),
    ):
        who.add_goal("Go down", want=Fact(who.id, "location", "cellar"))
    result = house.aether.interact(house.world, house.world.create_session(), "say hello", max_npc_actions=allowed)
    assert result.report.npc_action_types == ["move"] * allowed
    assert house.world.characters["tom"].state.location_id == "cellar"


def test_who_acts_first_depends_on_the_seed(build):
    winners = set()
    for seed in range(8):
        house = build(aether=Aether(seed=seed))
        key = house.thing("key", "hall")
        for who in (house.arthur, house.person("Mara", "hall")):
            who.add_goal("Get the key", want=Fact("key", "location", who.id))
        house.tick()
        winners.add(key.holder_id)
    assert winners == {"arthur", "mara"}


def test_a_character_with_nothing_new_is_not_asked_to_think(build):
    asked = []

    def counting(view, motives):
        asked.append(view.minute)
        return motives

    house = build(module(lambda registry: registry.strategies.register("decision", "counting", counting)))
    house.arthur.configure(decision="counting")
    house.world.add_agenda("arthur", "study", 600, 660)
    house.tick(600)
    assert asked == [600]


@pytest.mark.parametrize("count", [-1, 1.5, "3", True])
def test_a_bad_number_of_ticks_is_refused(house, count):
    with pytest.raises(AetherValidationError, match="whole number"):
        house.tick(count)
