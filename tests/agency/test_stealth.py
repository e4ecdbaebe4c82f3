"""Thieves, spies and slanderers."""

import pytest

from aether import Fact


def test_a_thief_who_had_given_up_waiting_takes_the_chance_when_it_comes(house):
    house.thing("gem", "hall")
    house.arthur.configure(furtive=True)
    house.arthur.add_goal("Have the gem", want=Fact("gem", "location", "arthur"))
    house.tick(40)
    assert not house.arthur.has_item("gem")
    house.act(house.ada, "sleep")
    house.tick(60)
    assert house.arthur.has_item("gem")


@pytest.mark.parametrize(
    ("kind", "want"), [("spread", Fact("tide", "turns", "at six")), ("conceal", Fact("gem", "location"))]
)
def test_nobody_wanders_into_a_room_that_they_know_has_no_way_out(house, kind, want):
    for room in ("attic", "loft"):
        house.world.create_location(room, id=room)
    house.world.connect_locations("loft", "attic", False)
    house.world.connect_locations("loft", "cellar")
    house.ada.state.location_id = house.arthur.state.location_id = "loft"
    house.thing("gem", "loft")
    house.arthur.update_relationship("ada", affinity_delta=-0.1)
    house.arthur.add_goal("Do it", kind=kind, want=want)
    rooms = {event.data.attributes.get("new_location_id") for event in house.tick(60).events}
    assert "cellar" in rooms and "attic" not in rooms


def test_a_lie_about_someone_waits_until_they_have_gone(house):
    edith, slander = house.person("Edith", "hall"), Fact("ada", "job", "spy")
    house.arthur.add_goal("Blacken her name", kind="spread", want=slander)
    house.world.add_agenda("arthur", "hall", 0, 1439)
    house.tick(5)
    assert edith.belief("ada", "job") is None
    house.act(house.ada, "move", destination_location_id="study")
    house.tick(60)
    assert (edith.belief("ada", "job").value, house.ada.belief("ada", "job")) == ("spy", None)


def test_a_document_on_a_desk_is_read_for_an_answer(house):
    house.thing("ledger", "hall", facts=[Fact("safe", "code", "1234")])
    house.arthur.add_goal("Learn the code", kind="find_out", want=Fact("safe", "code"))
    house.tick(10)
    assert house.arthur.belief("safe", "code").value == "1234"


@pytest.mark.parametrize("hidden", [False, True])
def test_someone_in_hiding_does_not_greet_a_friend(house, hidden):
    house.arthur.update_relationship("ada", affinity_delta=0.8)
    house.arthur.state.hidden = hidden
    house.tick(5)
    assert house.deeds(house.arthur) == ([] if hidden else ["say_to"])


@pytest.mark.parametrize("watched", [False, True])
def test_asked_to_hide_a_character_minds_only_other_onlookers(house, watched):
    house.person("Edith", "hall" if watched else "study")
    house.request(house.arthur, "hide")
    house.tick(3)
    assert house.arthur.state.hidden is not watched


def test_whoever_wakes_knows_what_is_in_their_pockets(house):
    house.arthur.state.status = "asleep"
    house.world.create_item("gem", id="gem", owner_id="arthur")
    house.tick()
    assert house.arthur.belief("gem", "location") is None
    house.act(house.ada, "wake", target_character_id="arthur")
    assert house.arthur.belief("gem", "location").value == "arthur"
