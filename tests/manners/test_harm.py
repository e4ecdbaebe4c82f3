"""Blows, bodies, and what people make of them."""

import re

import pytest

from aether import Aether, Fact
from aether.modules import standard_modules


class Inn:
    """A taproom, a yard beyond it and a gate beyond that. The player and Ilse are in the taproom."""

    def __init__(self):
        self.aether = Aether(seed=3).use(*standard_modules())
        self.world = world = self.aether.create_world("Inn")
        for room in ("taproom", "yard", "gate"):
            world.create_location(room, id=room)
        world.connect_locations("taproom", "yard")
        world.connect_locations("yard", "gate")
        self.vesper, self.ilse = self.person("Vesper", "Player"), self.person("Ilse")
        self.key = self.item("key", "ilse")
        self.session = None

    def person(self, name, role="Guest", room="taproom", traits=()):
        person = self.world.create_character(name, role, id=name.lower(), location_id=room)
        person.personality.traits = list(traits)
        return person

    def item(self, name, holder="vesper", **more):
        item = self.world.create_item(name, id=name, location_id="taproom", **more)
        item.move_to(holder)
        return item

    def tool(self, name, status):
        return self.item(name, effects=[{"target": "ilse", "sets": [Fact("ilse", "status", status)]}])

    def play(self, *lines):
        self.session = self.session or self.world.create_session()
        return "\n".join(self.aether.interact(self.world, self.session, line).text for line in lines)

    def tick(self, minutes):
        self.aether.tick(self.world, minutes)

    def offered(self):
        return [each.label for each in self.aether.options(self.world, self.vesper)]

    def blows_by(self, who):
        return [each for each in self.world.events.by_type("blow_landed") if each.actor_id == who]


@pytest.fixture
def inn():
    return Inn()


def believes(person, *fact):
    held = person.belief(*fact[:2])
    return held is not None and held.value == fact[2]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("punch Ilse", "active"),
        ("slap Ilse in the face", "active"),
        ("knock Ilse out", "active"),
        ("hit Ilse with the poker", "active"),
        ("knock out Ilse with the poker", "unconscious"),
        ("stab Ilse with the knife", "dead"),
        ("knock Ilse out with the knife", "unconscious"),
    ],
)
def test_what_one_blow_does(inn, line, status):
    inn.item("poker")
    inn.item("knife", tags=["lethal"])
    inn.play(line)
    assert len(inn.blows_by("vesper")) == 1 and inn.ilse.state.status == status


@pytest.mark.parametrize(("pause", "status"), [(0, "unconscious"), (61, "active")])
def test_blows_add_up_until_they_heal(inn, pause, status):
    for _ in range(2):
        inn.aether.act(inn.world, inn.vesper, "strike", target=inn.ilse)
    if pause:
        inn.tick(pause)
    inn.ilse.state.location_id = "taproom"
    assert inn.aether.act(inn.world, inn.vesper, "strike", target=inn.ilse).accepted
    assert inn.ilse.state.status == status


def test_a_blow_wears_off_but_an_effect_does_not(inn):
    pip = inn.person("Pip")
    inn.tool("cosh", "unconscious")
    inn.item("club", tags=["weapon"])
    inn.play("use cosh on Ilse", "knock out Pip")
    assert not pip.state.aware
    assert "You hit me" in inn.play("wait 25")
    assert pip.state.aware and not inn.ilse.state.aware


def test_things_can_be_taken_only_from_a_body_that_was_searched(inn):
    inn.item("cosh", tags=["weapon"])
    coin = inn.item("coin", "ilse")
    assert "wide awake" in inn.play("search Ilse")
    inn.play("knock out Ilse", "take key")
    assert inn.key.holder_id == "ilse" and "Search Ilse" in inn.offered()
    assert "the key and the coin" in inn.play("search Ilse's pockets")
    inn.play("take key from Ilse")
    assert inn.key.holder_id == "vesper"
    assert "You hit me" in inn.play("wake Ilse")
    assert believes(inn.ilse, "vesper", "stole", "key") and not believes(inn.ilse, "key", "location", "ilse")
    inn.ilse.state.status = "asleep"
    assert not inn.world.in_reach("vesper", coin.id)


def test_the_victim_of_an_effect_remembers_the_blow(inn):
    inn.tool("cosh", "unconscious")
    inn.tool("salts", "alive")
    inn.play("hit Ilse with the cosh", "use salts on Ilse")
    assert believes(inn.ilse, "vesper", "struck", "ilse")
    assert re.search("You (hit|struck) me", inn.play("ask Ilse who hit her"))


def test_a_blow_from_hiding_is_never_pinned_on_anyone(inn):
    inn.ilse.state.location_id = "yard"
    inn.play("hide")
    inn.ilse.state.location_id = "taproom"
    inn.play("knock out Ilse")
    assert inn.ilse.state.status == "unconscious"
    assert "What happened?" in inn.play("revive Ilse") and inn.ilse.belief("vesper", "struck") is None


def test_a_witness_who_is_hailed_by_name_gives_the_same_answers(inn):
    inn.person("Brandt", "Guard")
    inn.tool("cosh", "dead")
    inn.play("use cosh on Ilse")
    assert "Ilse is dead" in inn.play('"Brandt, how are you feeling?"')
    assert "You killed Ilse" in inn.play('"What did you see, Brandt?"')


def test_a_guard_is_horrified_tells_of_it_and_subdues_the_killer(inn):
    inn.person("Brandt", "Guard")
    inn.tool("cosh", "dead")
    assert "Murder!" in inn.play("use cosh on Ilse")
    assert "Ilse is dead" in inn.play("ask Brandt how he is")
    assert "You killed Ilse" in inn.play("ask Brandt what he saw")
    inn.play("wait", "wait")
    assert inn.vesper.state.status == "unconscious"
    assert "Vesper is in the taproom" in inn.play(*["wait"] * 4)


def test_a_guard_warns_once_and_is_not_blamed_for_stepping_in(inn):
    brandt, pip = inn.person("Brandt", "Guard"), inn.person("Pip")
    inn.play("hit Ilse", "wait", "wait")
    assert not inn.blows_by("brandt")
    inn.play("hit Pip", "wait", "wait", "wait")
    assert inn.blows_by("brandt") and pip.belief(brandt.id, "struck") is None


def test_the_bold_hit_back_and_others_run_and_stay_away(inn):
    inn.person("Hal", traits=["bold"])
    inn.world.add_agenda("ilse", "taproom", 0, 1439)
    inn.play("hit Ilse", "hit Hal", "wait", "wait")
    assert len(inn.blows_by("hal")) == 1 and not inn.blows_by("ilse")
    for _ in range(20):
        inn.tick(1)
        assert inn.ilse.state.location_id != "taproom"
    inn.tick(120)
    assert inn.ilse.state.location_id == "taproom"


def test_witnesses_do_not_speak_as_one_and_word_reaches_the_guard(inn):
    inn.person("Pip"), inn.person("Oda")
    brandt = inn.person("Brandt", "Guard", "gate")
    inn.item("knife", tags=["lethal"])
    cries = inn.play("stab Ilse with the knife")
    assert cries.count("says to Vesper") == 2 and cries.count("You have killed") == 1
    assert not believes(brandt, "vesper", "killed", "ilse")
    inn.tick(10)
    inn.vesper.state.location_id = "gate"
    assert "that you killed Ilse" in inn.play("Brandt, who killed Ilse?")


def test_someone_who_shields_the_attacker_says_nothing_of_it(inn):
    pip = inn.person("Pip")
    inn.play("hit Ilse", "wait")
    assert "You struck Ilse" in inn.play("ask Pip what happened")
    pip.learn(Fact("pip", "shields", "vesper"))
    assert not re.search("struck|Vesper hit", inn.play("ask Pip who hit Ilse", "ask Pip what he saw"))


@pytest.mark.parametrize(("affinity", "status"), [(0.6, "active"), (0, "unconscious")])
def test_a_friend_revives_someone_found_out_cold(inn, affinity, status):
    oda = inn.person("Oda", room="yard")
    oda.update_relationship("ilse", affinity_delta=affinity)
    inn.tool("cosh", "unconscious")
    inn.play("use cosh on Ilse")
    oda.state.location_id = "taproom"
    assert "What has happened to Ilse?" in inn.play("wait", "wait")
    assert inn.ilse.state.status == status


def test_finding_a_body_is_a_shock_that_tells_nothing_of_who_did_it():
    minds = []
    for killer in ("vesper", "pip"):
        inn = Inn()
        inn.person("Pip", traits=["callous"])
        oda = inn.person("Oda", room="gate")
        inn.item("knife", killer, tags=["lethal"])
        inn.tick(1)
        inn.aether.act(inn.world, killer, "strike", target=inn.ilse, item_id="knife")
        oda.state.location_id = "taproom"
        assert "I found Ilse lying dead" in inn.play("wait", "ask Oda who killed Ilse")
        minds.append([each.summary for each in oda.memory.episodic])
    assert minds[0] == minds[1] and sum("lying dead in" in each for each in minds[0]) == 1


@pytest.mark.parametrize(("traits", "holder"), [(["ruthless"], "hal"), (["bold"], "ilse")])
def test_only_the_ruthless_knock_someone_out_to_get_a_thing(inn, traits, holder):
    hal = inn.person("Hal", traits=traits)
    inn.item("cosh", "hal", tags=["weapon"])
    inn.ilse.update_relationship("hal", trust_delta=-1)
    hal.learn(Fact("key", "location", "ilse"))
    hal.add_goal("Get the key", want=Fact("key", "location", "hal"))
    inn.tick(15)
    assert inn.key.holder_id == holder and bool(inn.blows_by("hal")) == (holder == "hal")


def test_nobody_arranges_a_crime_so_as_to_punish_it(inn):
    brandt, seal = inn.person("Brandt"), inn.item("seal", "taproom")
    arrest = [Fact("vesper", "arrested", True), Fact("vesper", "location", "gate")]
    effect = {"target": "vesper", "needs": [Fact("seal", "location", "vesper")], "sets": arrest}
    inn.item("manacles", "brandt", effects=[effect])
    brandt.add_goal("Arrest the thief", want=arrest[0])
    inn.play("wait", "wait", "wait")
    assert seal.holder_id == "taproom"
    assert "Vesper is in the gate" in inn.play("take seal")


def test_options_offer_a_blow_only_with_a_weapon_or_in_return(inn):
    inn.item("spoon")
    assert not [each for each in inn.offered() if each.startswith(("Hit", "Knock", "Revive", "Search Ilse"))]
    inn.item("club", tags=["weapon"])
    inn.aether.act(inn.world, inn.ilse, "strike", target=inn.vesper)
    assert [each for each in inn.offered() if each.startswith("Hit")] == ["Hit Ilse", "Hit Ilse with the club"]


def test_a_manner_can_be_switched_off(inn):
    inn.world.add_rule(name="cry out at a blow", enabled=False)
    assert "says" not in inn.play("hit Ilse")
