"""News that travels by message. tests/experiments/test_cascade.py holds its spread to the independent-cascade model."""

from aether import Aether
from aether.content import load_scenario

FRIENDS = [f"friend{number}" for number in range(40)]


def star(fact=("the bridge", "state", "down"), modules=("messages",), **hub):
    aether = Aether(seed=3)
    scenario = {
        "name": "A star",
        "modules": ["dialogue", "detective", *modules],
        "settings": {"gossip_by": "message", "gossip_chance": 0.5},
        "locations": [{"name": "hall"}],
        "characters": [{"name": name, "location": "hall", **hub} for name in ("hub", *FRIENDS)],
        "items": [{"name": "letter", "owner": "hub", "facts": [list(fact)]}],
        "ties": [["hub", friend] for friend in FRIENDS],
    }
    world = load_scenario(aether, scenario)
    assert aether.act(world, "hub", "examine", item_id="letter").accepted
    return aether, world


def written_to(world):
    return [event.target_ids[0] for event in world.events.by_type("message_sent")]


def test_each_friend_gets_one_chance_however_often_the_teller_thinks():
    aether, world = star()
    aether.tick(world, 60)
    lucky = written_to(world)
    assert 10 < len(lucky) == len(set(lucky)) < 30
    world.configure(gossip_chance=1)
    aether.act(world, "hub", "examine", item_id="letter")
    aether.tick(world, 120)
    assert written_to(world) == lucky
    assert {who for who in FRIENDS if world.characters[who].belief("the bridge", "state")} == set(lucky)


def test_nobody_writes_to_the_person_concerned():
    aether, world = star(("friend7", "finances", "ruined"))
    world.configure(gossip_chance=1)
    aether.tick(world, 60)
    assert set(written_to(world)) == set(FRIENDS) - {"friend7"}


def test_the_discreet_write_to_nobody():
    aether, world = star(personality={"values": ["discretion"]})
    aether.tick(world, 60)
    assert written_to(world) == []


def test_with_no_way_to_send_a_message_people_talk():
    aether, world = star(modules=())
    aether.tick(world, 120)
    assert all(world.characters[who].belief("the bridge", "state") for who in FRIENDS)
