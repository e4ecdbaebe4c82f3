"""Every strategy that ships is held to the same promises, whichever stage it serves."""

import pytest

from aether import Aether, Fact, TickError

STAGES = ("attention", "retrieval", "reasoning", "planning", "decision")
SHIPPED = [(stage, name) for stage in STAGES for name in Aether().engine.modules.strategies.names(stage)]


def errand(build, settings, offstage=lambda house: None):
    """Arthur is lied to about a key that he wants, in a house where more may be going on."""
    house = build()
    house.world.configure(**settings)
    house.thing("key", "kitchen")
    house.world.create_location("attic", id="attic")
    house.person("Mara", "attic")
    offstage(house)
    house.arthur.remember("The key opens the wine store.", importance=0.8)
    house.act(house.ada, "say_to", target_character_id="arthur", claim=Fact("key", "location", "study"))
    house.arthur.add_goal("Get the key", want=Fact("key", "location", "arthur"))
    return house


def inner_life(character):
    memories = [each.model_dump(exclude={"created_at", "source_event_ids"}) for each in character.memory.episodic]
    decisions = [each.model_dump(exclude={"event_ids"}) for each in character.decisions(None)]
    return memories, decisions, [each.text for each in character.memory.working], character.self_model()


@pytest.mark.parametrize(("stage", "name"), SHIPPED)
class TestEveryStrategy:
    def test_gets_a_simple_thing_done_by_legal_actions(self, build, stage, name):
        house = errand(build, {stage: name})
        assert all(decision.accepted for decision in house.tick(30).decisions)
        assert house.arthur.has_item("key")

    def test_gives_the_same_story_when_reloaded_at_every_tick(self, build, stage, name):
        unbroken, reloaded = errand(build, {stage: name}), errand(build, {stage: name})
        unbroken.tick(15)
        for _ in range(15):
            reloaded.tick()
            reloaded.world = reloaded.aether.load_world(reloaded.world.id)
        assert reloaded.world.digest() == unbroken.world.digest()

    def test_is_unmoved_by_what_happens_offstage(self, build, stage, name):
        def busy_attic(house):
            house.thing("trunk", "attic")
            house.thing("coin", "cellar", hidden=True)
            house.world.characters["mara"].add_goal("Lift it", want=Fact("trunk", "location", "mara"))

        quiet, busy = errand(build, {stage: name}), errand(build, {stage: name}, busy_attic)
        seen = errand(build, {stage: name}, lambda house: house.world.items["key"].move_to("study"))
        for house in (quiet, busy, seen):
            house.tick(30)
        assert inner_life(busy.arthur) == inner_life(quiet.arthur) != inner_life(seen.arthur)


def test_one_planner_asks_and_looks_ahead_where_the_other_goes_looking(build):
    firsts = {}
    for planner in ("means_ends", "impulse"):
        house = build()
        house.thing("key", "cellar")
        house.arthur.configure(planning=planner)
        house.arthur.add_goal("Get the key", want=Fact("key", "location", "arthur"))
        house.tick()
        firsts[planner] = house.deeds(house.arthur)
    assert firsts == {"means_ends": ["ask_question"], "impulse": ["search_location"]}


@pytest.mark.parametrize(
    ("retrieval", "comes_to_mind"),
    [("relevance", "A rose lay on my mother's grave."), ("association", "I heard Ada say, “Lovely weather.”")],
)
def test_retrieval_goes_by_words_or_by_who_is_involved(house, retrieval, comes_to_mind):
    house.thing("rose", owner_id="ada")
    house.arthur.configure(retrieval=retrieval)
    house.arthur.remember("A rose lay on my mother's grave.", importance=0.9)
    house.act(house.ada, "speak", topic="Lovely weather.")
    for number in range(10):
        house.arthur.remember(f"Polished spoon {number}.")
    house.act(house.ada, "give_item", target=house.arthur, item_id="rose")
    assert comes_to_mind not in [each.text for each in house.arthur.memory.working]
    house.tick()
    called_up, thanks = house.arthur.memory.working[-2:]
    assert (called_up.text, thanks.text[:13]) == (comes_to_mind, "I said to Ada")


def test_stress_narrows_attention(build):
    attended = {}
    for traits in (["calm"], ["nervous", "anxious"]):
        house = build()
        house.arthur.personality.traits = traits
        for number in range(6):
            house.act(house.ada, "say_to", target_character_id="arthur", topic=f"Remark {number}")
        house.tick()
        attended[traits[0]] = len(house.arthur.decisions()[0].percept_ids)
    assert attended == {"calm": 4, "nervous": 2}


def test_the_self_model_is_rebuilt_and_never_stored(build):
    house = errand(build, {})
    house.arthur.configure(stay_for=0)
    house.arthur.learn(Fact("key", "location", "cellar"))
    house.tick(2)
    before, model = house.world.digest(), house.arthur.self_model()
    assert [goal.description for goal in model.goals] == ["Get the key"]
    assert model.plan == ["go to the cellar", "take the key"]
    assert house.world.digest() == before


def test_an_unknown_strategy_is_named_with_those_there_are(build):
    with pytest.raises(TickError, match=r"'wishful'.*means_ends"):
        errand(build, {"planning": "wishful"}).tick(3)
