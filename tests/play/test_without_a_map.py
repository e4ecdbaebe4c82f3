"""A character who does not know the map goes by the rooms as it saw them."""

import pytest

from aether import Action, Aether, Fact, InteractOptions, WorldAction
from aether.insight.maps import Picture
from aether.modules import standard_modules


@pytest.fixture
def aether():
    return Aether().use(*standard_modules())


@pytest.fixture
def world(aether):
    """Robin has walked from the study to the kitchen, and only then lost the map."""
    world = aether.create_world("House")
    for room in ("study", "hall", "kitchen"):
        world.create_location(room, id=room)
    world.connect_locations("study", "hall")
    world.connect_locations("hall", "kitchen")
    world.create_character("Robin", "Player", location_id="study", id="robin")
    for room in ("hall", "kitchen"):
        aether.act(world, "robin", "move", destination_location_id=room)
    world.configure(knows_map=False)
    aether.save(world)
    return world


def on_the_map(world):
    rooms, _ = Picture(world, world.characters["robin"], author=False).drawn()
    return [room.name for room in rooms]


def test_a_new_room_and_a_new_name_are_learned_by_going_there(aether, world):
    session = world.create_session()
    world.connect_locations("study", world.create_location("vault", id="vault").id)
    world.locations["study"].name = "library"
    aether.save(world)
    assert on_the_map(world) == ["hall", "kitchen", "study"]
    for line in ("go to the vault", "go to the library"):
        assert not aether.interact(world, session, line).took_turn
    assert "enters the library" in aether.interact(world, session, "go to the study").text
    assert on_the_map(world) == ["hall", "kitchen", "library", "vault"]
    aether.interact(world, session, "go to the kitchen. go to the vault")
    assert world.location_of("robin") == "vault"


def test_a_way_that_opens_in_plain_sight_is_charted(aether, world):
    world.connect_locations("kitchen", world.create_location("yard", id="yard").id)
    aether.act(world, "robin", "move", destination_location_id="hall")
    assert "yard" in on_the_map(world)


def test_a_character_does_not_plan_by_a_short_cut_that_it_has_not_seen(aether, world):
    world.connect_locations("kitchen", world.create_location("yard", id="yard").id)
    mara = world.create_character("Mara", location_id="study", id="mara")
    for room in ("hall", "kitchen", "yard", "kitchen", "hall", "study"):
        aether.act(world, mara, "move", destination_location_id=room)
    world.connect_locations("hall", "yard")
    mara.add_goal("Get some air", want=Fact("mara", "location", "yard"))
    aether.tick(world, 1)
    assert mara.decisions(1)[0].plan[-2:] == ["go to the kitchen", "go to the yard"]


def test_a_host_may_have_a_claim_made_about_anything_and_a_player_may_not(aether, world):
    world.create_item("jewelled dagger", id="item_x", location_id="hall", hidden=True)
    claim = WorldAction(type="speak", parameters={"claim": Fact("item_x", "location", "hall")})
    action, session = Action(actor_id="robin", data=claim), world.create_session()
    guessed = aether.interact(world, session, action, options=InteractOptions(known_ids_only=True))
    assert "Item x is in the hall" in guessed.text
    assert "The jewelled dagger is in the hall" in aether.interact(world, session, action).text
