"""A shop, a disguise and a constable, as a first scenario would have them."""

import pytest

from aether import Aether, PresentationStyle, Source
from aether.content import load_scenario
from aether.modules import standard_modules

QUAY = {
    "name": "The Quay",
    "locations": [
        {"name": "Shop", "exits": {"south": "Quay", "west": "Alley"}},
        {"name": "Alley"},
        {"name": "Quay", "exits": {"south": "Ferry"}},
        {"name": "Ferry"},
    ],
    "characters": [
        {"name": "Wren", "role": "Player", "location": "Alley", "money": 5},
        {"name": "Mott", "location": "Shop", "money": 9},
        {"name": "Abbess", "article": "the"},
        {"name": "Garr", "role": "constable", "location": "Quay"},
    ],
    "items": [
        {"name": "mask", "owner": "Wren", "disguise": "a masked figure"},
        {"name": "ring", "owner": "Wren", "belongs_to": "Wren", "price": 4},
        {"name": "pie", "location": "Shop", "belongs_to": "Mott", "price": 1, "tags": ["food"]},
        {"name": "hat", "location": "Shop", "belongs_to": "Mott", "price": 1},
        {"name": "fiddle", "location": "Shop", "belongs_to": "Abbess"},
    ],
}
A_MASKED_THEFT = ("wear mask", "east", "take fiddle", "west", "remove mask", "drop mask", "wait 30", "go to quay")


def played(*lines):
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, QUAY)
    session, style = world.create_session(), PresentationStyle(pov="second")
    return world, [aether.interact(world, session, line, style=style).text for line in lines][-1]


@pytest.mark.parametrize("line", ["eat pie", "try on hat"])
def test_nobody_shoplifts_by_accident(line):
    world, text = played("east", line)
    assert "is for sale" in text
    assert {world.items[each].holder_id for each in ("pie", "hat")} == {"shop"}


def test_what_was_bought_can_be_eaten():
    assert "You eat the pie" in played("east", "buy pie", "drop pie", "eat pie")[1]


def test_a_constable_suspects_whoever_shows_him_stolen_goods():
    assert not played(*A_MASKED_THEFT)[0].characters["garr"].belief("wren", "stole")
    world, text = played(*A_MASKED_THEFT, "show fiddle to Garr")
    assert "I find it in your hands" in text
    assert world.characters["garr"].belief("wren", "stole").value == "fiddle"


@pytest.mark.parametrize("verb", ["stole", "took"])
def test_who_did_it_is_answered_from_hearsay_however_often_it_is_asked(verb):
    _, text = played(*A_MASKED_THEFT, "ask Garr about the fiddle", f"ask Garr who {verb} the fiddle")
    assert "masked figure stole the fiddle" in text


def test_a_thief_who_is_only_spoken_of_is_not_hailed_or_sworn_to():
    garr = played(*A_MASKED_THEFT)[0].characters["garr"]
    remembered = " ".join(each.perspective for each in garr.memory.episodic)
    assert "The masked figure, you say?" in remembered
    assert garr.belief("mask", "gives_guise").source is not Source.DIRECT_OBSERVATION


@pytest.mark.parametrize("line", ["change into the mask", "dress up in the mask", "disguise myself with the mask"])
def test_other_ways_to_put_on_a_disguise(line):
    assert "You are disguised as a masked figure" in played(line, "x me")[1]


def test_boarding_and_pawning():
    world, _ = played("east", "pawn ring", "south", "board ferry")
    assert (world.location_of("wren"), world.items["ring"].belongs_to) == ("ferry", "mott")


def test_a_gift_needs_no_deduction_and_the_notes_list_nobodys_goods():
    assert "conclude" not in played("east", "give ring to Mott")[1]
    assert "pie" not in played("notes")[1]
    assert "belongs to Mott" in played("east", "notes about pie")[1]
