"""Everyday deeds are real actions: answered in the world, witnessed, and open to an author's rules."""

import pytest
from everyday_house import Hall
from everyday_house import hall as scenario
from pydantic import BaseModel

from aether import Aether, AetherValidationError
from aether.content import ScenarioLoadError
from aether.modules import built_in_rules, standard_modules
from aether.modules.base import AetherModule, Role

TYPED = {
    "notice": "x rug",
    "look_closer": "x cuff",
    "look_under": "look under table",
    "look_behind": "look behind altar",
    "look_along": "look down the well",
    "look_through": "look through gate",
    "place_on": "put hat on table",
    "throw": "throw hat at gate",
    "sit": "sit on stool",
    "lie": "lie on rug",
    "mount": "stand on table",
    "get_in": "get in boat",
    "stand": "sit down then get up",
    "eat": "eat apple",
    "drink": "drink ale",
    "fill": "fill cup from well",
    "pour": "pour ale into cup",
    "switch_on": "turn on candle",
    "switch_off": "turn candle on then switch it off",
    "light": "light candle",
    "put_out": "light candle then blow it out",
    "push": "push altar east",
    "pull": "tug at dial",
    "turn": "turn dial",
    "set": "set dial to 8",
    "shift": "move rug",
    "lift": "lift hat",
    "hit": "kick gate",
    "break": "smash cup",
    "force": "force gate open",
    "pick_lock": "pick the lock",
    "cut": "cut rug with ring",
    "burn": "set fire to hat",
    "tie": "tie hat to lever",
    "untie": "untie boat",
    "dig": "dig",
    "climb": "climb altar",
    "jump": "jump",
    "swim": "swim",
    "approach": "walk over to the hearth",
    "touch": "feel altar",
    "rub": "polish ring",
    "squeeze": "squeeze apple",
    "smell": "smell apple",
    "taste": "lick apple",
    "listen": "listen to well",
    "knock": "knock on gate",
    "wave": "wave at Mara",
    "brandish": "swing hat",
    "kiss": "kiss Mara",
    "hug": "hug Mara",
    "sing": "sing",
    "shout": "shout",
    "doze": "sleep",
    "improvise": "lean against the wall",
}


@pytest.fixture
def hall():
    return Hall()


def test_each_deed_is_typed_told_and_remembered_by_a_witness(hall):
    assert TYPED.keys() == {spec.action_type for spec in built_in_rules().actions.with_role(Role.EVERYDAY)}
    memories = hall.world.characters["first_guard"].memory
    for verb, line in TYPED.items():
        before, result = len(memories.episodic), hall.play(line)
        assert result.trace.steps[-1] == verb and not result.trace.reject_reasons, line
        assert result.text.startswith("You ") and not set("{[") & set(result.text), line
        assert any(each.summary.startswith("Robin ") for each in memories.episodic[before:]), line
        hall.aether.undo(hall.world, hall.session)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("pull lever", "You pull at the lever. A bolt drops."),
        ("pull dial", "You pull at the dial. Nothing gives."),
        ("pray to altar", "You pray at the altar. The candle gutters."),
        ("pray", "You pray. Nothing answers."),
        ("turn dial to 7", "You try the dial at “7”. Click."),
        ("put ring on altar", "You pick up the ring. You put the ring on the altar. The altar hums."),
        ("unscrew the dial", "You try to unscrew the dial. Nothing comes of it."),
        ("take rug", "You try to take the rug. Nothing comes of it."),
        ("eat hat", "You eye the hat hungrily. That is no meal."),
        ("x worn rug", "You look at the worn rug. Nothing more is to be learned there."),
        ("x fire", "You see no such thing here."),
    ],
)
def test_a_trigger_takes_the_place_of_the_stock_answer(hall, line, told):
    assert hall.text(line) == told


def test_pulling_a_lever_opens_the_way_whoever_pulls_it(hall):
    assert "locked" in hall.text("north")
    assert "Mara pulls at the lever. A bolt drops." in hall.text("Mara, pull the lever")
    assert "You enter the Vault" in hall.text("north")


def test_things_and_people_rest_on_others_until_either_is_moved(hall):
    assert "On the altar you can see a candle." in hall.text("look")
    hall.play("put hat on table then sit on stool")
    seen = hall.text("look")
    assert "On the table you can see a hat." in seen and "You are sitting on the stool." in seen
    assert hall.world.characters["mara"].belief("hat", "rests_on").value == "the table"
    hall.play("take hat from table then drop it")
    hall.aether.act(hall.world, "mara", "pick_up_item", item_id="stool")
    assert hall.world.items["hat"].properties == {} and "sitting" not in hall.text("look")
    assert hall.text("get in boat then leave") == "You settle into the boat. You get out of the boat."
    hall.play("lie down then east")
    assert hall.world.characters["robin"].properties == {}


def test_food_and_drink_are_used_up_and_a_well_is_not(hall):
    assert "You eat the apple." in hall.text("eat apple") and hall.world.items["apple"].state.consumed
    assert hall.world.characters["mara"].relationships.get("robin").trust < 0  # it was hers
    for _ in range(2):
        assert "It is full of water." in hall.text("fill cup then x cup")
        assert "You drink from the cup." in hall.text("drink cup") and "not a drop" in hall.text("drink cup")
    hall.play("pour ale into cup")
    assert hall.world.items["ale"].state.consumed and hall.world.truth("cup", "filled_with") == "ale"


def test_a_switch_keeps_its_state(hall):
    hall.play("switch on candle")
    assert hall.world.truth("candle", "switched_on") and hall.text("light candle") == "The candle is on already."


def test_people_mind_what_is_done_to_them(hall):
    assert "Mara says to you" in hall.text("kiss Mara")
    assert hall.world.characters["mara"].relationships.get("robin").affinity < 0


def test_a_deed_is_an_option_only_where_something_invites_it(hall):
    options = {each.label: each for each in hall.aether.options(hall.world, "robin")}
    assert {"Pull the lever", "Pray", "Pray at the altar", "Eat the apple", "Switch on the candle"} <= options.keys()
    assert not {"Pull the dial", "Pray at the hat", "Eat the hat", "Stand up"} & options.keys()
    found = hall.aether.find_option(hall.world, "robin", options["Pray at the altar"].id)
    assert "The candle gutters." in hall.play(found.action).text


@pytest.mark.parametrize("thing", ["purse", "the unicorn", "the fire"])
def test_a_deed_reaches_only_what_is_in_view(hall, thing):
    assert hall.aether.act(hall.world, "robin", "touch", thing_id=thing).reason == "You see no such thing here."


def test_a_worlds_own_verb_is_saved_and_comes_before_a_built_in_one(tmp_path):
    with Aether.sqlite(tmp_path / "hall.db") as aether:
        hall = Hall(aether=aether)
        hall.world.add_verb("rub", "rub {thing:held}", wording="{actor} [buff] {thing} hopefully.")
        aether.save(hall.world)
    with Aether.sqlite(tmp_path / "hall.db").use(*standard_modules()) as aether:
        world = aether.load_world(hall.world.id)
        assert "buffs the ring hopefully." in aether.interact(world, world.create_session(), "rub ring").text


def test_a_programs_own_verb_of_the_same_name_stays_its_own():
    class Params(BaseModel):
        item_id: str

    class Levers(AetherModule):
        name = "levers"

        def register(self, registry):
            registry.actions.register("pull", self.name, Params, lambda world, action: [])

    hall = Hall(scenario() | {"triggers": []}, Aether().use(Levers(), *standard_modules()))
    assert hall.text("pull lever") == "Nothing seems to happen."


@pytest.mark.parametrize(
    ("more", "complaint"),
    [
        ({"triggers": [{"on": {"did": "tug"}, "then": {"tell": "Ha."}}]}, "no deed 'tug'. Did you mean 'pull'?"),
        ({"triggers": [{"on": {"did": "blorp"}, "then": {"tell": "Ha."}}]}, "Declare it under `verbs`."),
        ({"verbs": {"pray": "pray at {altar}"}}, "may have the slot {thing}"),
        ({"verbs": {"pray": {"wording": "{actor} [pray] at {altar}."}}}, "nothing fills"),
        ({"items": [{"name": "a", "on": "b"}, {"name": "b", "on": "a"}], "triggers": []}, "must come to rest"),
    ],
)
def test_an_authors_slip_is_named(more, complaint):
    with pytest.raises(ScenarioLoadError) as raised:
        Hall(scenario() | more)
    assert complaint in str(raised.value)


def test_a_phrase_must_open_with_a_word(hall):
    with pytest.raises(AetherValidationError, match="must open with a word"):
        hall.world.add_verb("pray", "{thing} pray")
