import pytest
from rules_house import COUNT, THIEF

from aether import AetherModule, Fact, RuleError

SUSPECT = Fact("wren", "suspect", True)


@pytest.mark.parametrize(("lasts", "outlives"), [(False, False), (True, True)])
def test_a_conclusion_falls_with_its_premises_unless_it_lasts(inn, lasts, outlives):
    inn.rule(when=[["?x", "thief", True]], then={"conclude": ["?x", "suspect", True], "lasts": lasts})
    inn["odile"].learn(THIEF)
    assert inn["odile"].belief("wren", "suspect").status == "active"
    inn["odile"].learn(THIEF._replace(value=False))
    belief = inn["odile"].belief("wren", "suspect")
    assert (belief is not None and belief.status == "active") == outlives


def test_rules_and_inferences_set_each_other_off_within_the_step(inn):
    inn.rule(on={"event": "item_picked_up", "actor": "?x"}, then={"conclude": ["?x", "thief", True]})
    inn.world.add_inference([THIEF], SUSPECT)
    inn.rule(when=[SUSPECT], then=COUNT)
    result = inn.do("wren", "pick_up_item", item_id="tankard")
    assert [(each.from_character_id, each.reason) for each in result.relationship_deltas] == [("odile", "rule 2")]


def test_a_goal_is_taken_up_once_and_can_be_dropped(inn):
    fetch = {"description": "Fetch {it}", "want": ["?it", "location", "?me"], "priority": 70, "within": 30}
    inn.rule(who="odile", on={"event": "emoted"}, when=[{"sees": "?it"}, ["?it", "kind", "item"]], then={"goal": fetch})
    inn.rule(who="odile", when=[THIEF], then={"drop": ["tankard", "location", "?me"]})
    for _ in range(2):
        inn.do("wren", "emote", text="points")
    (goal,) = inn["odile"].goals.active
    assert (goal.description, goal.want, goal.priority, goal.deadline) == (
        "Fetch the tankard", Fact("tankard", "location", "odile"), 70, 510
    )  # fmt: skip
    inn["odile"].learn(THIEF)
    assert inn["odile"].goals.active == []


def test_a_try_is_planned_for_and_put_through_the_rules(inn):
    inn["odile"].learn(Fact("bram", "location", "yard"))
    inn.rule(
        who="odile", when=[THIEF], then={"try": "give_item", "target": "bram", "parameters": {"item_id": "tankard"}}
    )
    inn["odile"].learn(THIEF)
    inn.aether.tick(inn.world, 5)
    assert [each.choice for each in inn["odile"].decisions()] == [
        "take the tankard",
        "go to the yard",
        "give the tankard to Bram",
    ]


def test_words_and_a_deed_come_in_the_same_minute(inn):
    inn.rule(
        who="odile",
        when=[THIEF],
        then=[{"say": "Mine."}, {"try": "pick_up_item", "parameters": {"item_id": "tankard"}}],
    )
    inn["odile"].learn(THIEF)
    assert [each.type for each in inn.aether.tick(inn.world).events] == ["dialogue_spoken", "item_picked_up"]


def test_a_player_is_not_made_to_speak(inn):
    inn.rule(who="wren", when=[THIEF], then=[{"say": "I confess."}, {"goal": "Lie low"}])
    inn["wren"].learn(THIEF)
    assert (inn.said_within(3, "wren"), inn["wren"].goals.active[0].description) == ([], "Lie low")


def test_a_trigger_reads_the_truth_that_nobody_saw(inn):
    inn.go("odile", "yard")
    then = [{"tell": "{x} [hear/hears/heard] a click."}, {"set": ["tankard", "cursed", True]}]
    inn.trigger(when=[["tankard", "location", "?x"], ["?x", "kind", "character"]], then=then)
    assert inn.type("take tankard") == "You pick up the tankard.\n\nYou hear a click."
    assert inn.world.truth("tankard", "cursed") is True
    assert "click" not in repr(inn["odile"].memory.episodic)


def test_a_trigger_can_tell_a_room_a_fact_give_a_thing_and_move_a_mind(inn):
    inn.trigger(
        on={"event": "emoted", "actor": "?x", "text": "prays"},
        then=[
            {"tell": "A voice speaks.", "in": "yard", "facts": [["?x", "pious", True]]},
            {"give": "tankard", "to": "bram"},
            {"who": "odile", "say": "Amen."},
        ],
    )
    inn.do("wren", "emote", text="yawns")
    assert not inn["bram"].has_item("tankard")
    result = inn.do("wren", "emote", text="prays")
    assert [each.type for each in result.events] == ["emoted", "trigger_fired", "story_told", "item_received"]
    assert [each.perspective for each in inn["bram"].memory.episodic][-1].endswith("received the tankard.")
    assert [who for who in ("wren", "odile", "bram") if inn[who].belief("wren", "pious")] == ["bram"]
    assert inn.said_within(1) == ["Amen."]


def test_a_trigger_can_wait_for_a_belief_a_tie_money_or_a_question(inn):
    for number, wait in enumerate(
        [
            {"when": [{"thinks": "odile", "fact": THIEF}]},
            {"when": [{"tie": "wren", "who": "odile", "trust": {"above": 0.5}}]},
            {"when": [["wren", "money", {"at_least": 10}]]},
            {"on": {"asked": "ale", "who": "odile"}},
        ]
    ):
        inn.trigger(**wait, then={"set": ["cellar", f"sign {number}", True]})
    inn["bram"].learn(THIEF)
    assert not inn.world.locations["cellar"].properties
    inn["odile"].learn(THIEF)
    inn["odile"].update_relationship("wren", trust_delta=0.6)
    inn["wren"].money = 10
    inn.type("ask Odile about ale")
    assert len(inn.world.locations["cellar"].properties) == 4


def test_what_is_scheduled_keeps_its_variables_and_an_ending_stops_the_world(inn):
    later = {"schedule": [{"end": "{x} is locked in.", "won": True}], "after": 5}
    inn.trigger(when=[["?x", "location", "cellar"]], then=later)
    inn.world.add_agenda("odile", "yard", 490, 600)
    inn.go("wren", "cellar")
    inn.go("wren", "taproom")
    assert inn.aether.tick(inn.world, 200).ticks == 5
    assert (inn.world.ending.text, inn.world.ending.won) == ("Wren is locked in.", True)
    assert (inn.aether.tick(inn.world, 10).ticks, inn["odile"].state.location_id) == (0, "taproom")


def test_rules_that_set_each_other_off_are_named_and_nothing_is_lost(inn):
    held = ["tankard", "location", "wren"]
    inn.trigger(name="light", when=[held, ["taproom", "lit", False]], then={"set": ["taproom", "lit", True]})
    inn.trigger(name="snuff", when=[["taproom", "lit", True]], then={"set": ["taproom", "lit", False]})
    before = inn.world.digest()
    with pytest.raises(RuleError, match=r"after 32 rounds: 'light', 'snuff'. That step was taken back"):
        inn.do("wren", "pick_up_item", item_id="tankard")
    assert inn.world.digest() == before
    inn.world.remove_rule("snuff")
    inn.do("wren", "pick_up_item", item_id="tankard")
    assert inn.world.truth("taproom", "lit") is True


def test_a_long_chain_is_no_loop(inn):
    for number in range(32):
        inn.trigger(when=[["cellar", "count", number]], then={"set": ["cellar", "count", number + 1]})
    inn.world.make_true(Fact("cellar", "count", 0))
    inn.aether.save(inn.world)
    assert inn.world.truth("cellar", "count") == 32


def test_a_trigger_that_cannot_be_carried_out_is_named(inn):
    inn.trigger(name="swallow", on={"event": "emoted"}, then={"set": ["wren", "location", "tankard"]})
    before = inn.world.digest()
    with pytest.raises(RuleError, match="The rule 'swallow' failed"):
        inn.do("wren", "emote", text="drinks")
    assert inn.world.digest() == before


class Wariness(AetherModule):
    name = "wariness"

    def register(self, registry):
        registry.rules.register({"name": "be wary", "when": [["?x", "thief", True]], "then": COUNT})


@pytest.mark.parametrize(
    ("own", "fears"),
    [
        (None, [1, 1]),
        ({"enabled": False}, [0, 0]),
        ({"enabled": False, "who": "watch"}, [1, 0]),
        ({"when": [THIEF], "then": COUNT * 3}, [3, 3]),
        ({"who": "odile", "when": [THIEF], "then": COUNT * 3}, [3, 1]),
    ],
)
def test_a_manner_is_replaced_or_switched_off_by_its_name(inn, own, fears):
    inn.aether.use(Wariness())
    assert inn.world.rules["be wary"]["then"] == COUNT
    if own:
        inn.rule(name="be wary", **own)
    inn.world.add_lore(THIEF)
    assert [inn.fear("odile"), inn.fear("bram")] == fears
