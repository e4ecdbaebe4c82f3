import random

import pytest

from aether import Aether, Fact


@pytest.fixture
def tiring(house):
    house.arthur.configure(depletion=0.05)
    return house


def test_a_request_is_carried_out_however_many_steps_it_takes(house):
    house.world.create_passage("kitchen", "cellar", is_open=False, id="door")
    assert house.request(house.arthur, "open", passage_id="door").type == "request_accepted"
    house.tick(5)
    assert house.deeds(house.arthur) == ["move", "open"]
    assert house.world.passages["door"].is_open


def test_priority_three_is_first_refused_on_the_thirteenth_demand(tiring):
    responses = [tiring.request(tiring.arthur, "rest") for _ in range(13)]
    assert [each.type for each in responses] == ["request_accepted"] * 12 + ["request_refused"]
    assert responses[-1].data.attributes["reason"] == "tired"
    assert tiring.arthur.energy.level == pytest.approx(1 - 13 * 0.065)


def test_no_priority_gets_round_it_and_refused_demands_cost_down_to_the_floor(tiring):
    while tiring.request(tiring.arthur, "rest", priority=0).type == "request_accepted":
        pass
    assert tiring.arthur.energy.level == pytest.approx(0.2)
    assert {tiring.request(tiring.arthur, "rest", priority=10).type for _ in range(4)} == {"request_refused"}
    assert tiring.arthur.energy.level == 0.05


def test_the_refusal_lifts_only_past_the_margin_and_survives_a_restart(build, tmp_path):
    house = build(aether=Aether.sqlite(tmp_path / "save"))
    while house.arthur.energy.demand(10):
        pass
    wait = house.arthur.energy.minutes_to_recover
    house.act(house.ada, "wait", minutes=wait - 1)
    energy = house.aether.load_world(house.world.id).characters["arthur"].energy
    assert energy.refusing
    assert energy.level > 0.2
    house.act(house.ada, "wait", minutes=1)
    assert not house.arthur.energy.refusing


@pytest.mark.parametrize("seed", range(5))
def test_the_boundary_never_flaps_inside_its_margin(tiring, seed):
    dice, energy = random.Random(seed), tiring.arthur.energy
    flips = 0
    for _ in range(400):
        was = energy.refusing
        if dice.random() < 0.55:
            energy.demand(dice.randint(0, 10))
        else:
            energy.restore(dice.random() / 7)
        if energy.refusing != was:
            flips += 1
            assert energy.level <= 0.2 if energy.refusing else energy.level > 0.3
    assert flips > 2


def test_the_tired_refuse_questions_and_then_rest(tiring):
    while tiring.arthur.energy.demand():
        pass
    assert tiring.ask(tiring.arthur, topic="the weather").data.attributes["reason"] == "tired"
    tiring.arthur.add_goal("Get my strength back", kind="rest")
    tiring.tick(70)
    assert set(tiring.deeds(tiring.arthur)[1:]) == {"rest"}
    assert len(tiring.arthur.goals.completed) == 1


@pytest.mark.parametrize(
    ("reason", "line", "prepare"),
    [
        ("distrust", "Arthur, take the knife", lambda arthur: arthur.update_relationship("ada", -0.5)),
        (
            "fear",
            "Arthur, go to the kitchen",
            lambda arthur: setattr(arthur.personality, "fears", ["the dark kitchen"]),
        ),
        (
            "values",
            "Arthur, take the knife",
            lambda arthur: setattr(arthur.personality, "values", ["never pick_up_item"]),
        ),
        ("secret", "Arthur, take the knife", lambda arthur: arthur.add_secret(Fact("knife", "owner", "arthur"))),
        ("tired", "Arthur, take the knife", lambda arthur: arthur.configure(depletion=0.9)),
    ],
)
def test_the_reason_is_data_in_the_turn_report(house, reason, line, prepare):
    knife, session = house.thing("knife", "hall"), house.world.create_session()
    prepare(house.arthur)
    report = house.aether.interact(house.world, session, line).report
    assert [(each.actor_id, each.reason) for each in report.decisions if each.kind == "refusal"] == [("arthur", reason)]
    assert report.reject_reasons == []
    assert (knife.holder_id, house.arthur.state.location_id) == ("hall", "hall")


def test_nobody_talks_in_front_of_someone_they_fear(house):
    bully = house.person("Victor", "hall")
    house.arthur.update_relationship("victor", fear_delta=0.8)
    assert house.ask(house.arthur, topic="the weather").data.attributes["reason"] == "fear"
    bully.state.location_id = "cellar"
    assert house.ask(house.arthur, topic="the weather").type == "question_answered"


@pytest.mark.parametrize("priority", [-1, 11, float("nan"), "urgent"])
def test_a_bad_priority_is_rejected_and_costs_nothing(house, priority):
    errand = {"type": "rest"}
    result = house.aether.act(
        house.world, "ada", "request", target_character_id="arthur", action=errand, priority=priority
    )
    assert "priority" in result.reason
    assert house.arthur.energy.level == 1


def test_a_requested_wait_does_not_move_the_clock(house):
    house.request(house.arthur, "wait", minutes=600)
    house.tick(3)
    assert house.world.clock.minute == 483


@pytest.mark.parametrize(
    "errand",
    [
        {"type": "accuse", "parameters": {"suspect_id": "ada"}},
        {"type": "confess", "parameters": {"secret_id": "secret_1", "target_character_id": "ada"}},
    ],
)
def test_a_request_can_neither_end_the_story_nor_draw_out_a_secret(house, errand):
    result = house.aether.act(house.world, "ada", "request", target_character_id="arthur", action=errand)
    assert result.reason == "That is not something to ask of Arthur."


def test_nobody_can_be_asked_to_state_a_secret_or_if_honest_a_falsehood(house):
    secret = house.arthur.add_secret(Fact("vault", "word", "quince")).fact
    assert house.request(house.arthur, "speak", claim=secret).data.attributes["reason"] == "secret"
    house.arthur.personality.values = ["honesty"]
    assert (
        house.request(house.arthur, "speak", claim=Fact("sky", "colour", "green")).data.attributes["reason"] == "values"
    )


def test_nobody_hands_over_what_they_set_out_to_have(house):
    house.thing("key", "hall")
    house.arthur.add_goal("Get the key", want=Fact("key", "location", "arthur"))
    house.tick(3)
    assert house.request(house.arthur, "drop_item", item_id="key").data.attributes["reason"] == "unwilling"


def test_an_errand_takes_off_what_is_worn_and_owns_up_when_it_fails(house):
    house.arthur.inventory.equip(house.thing("hat", owner_id="arthur").id)
    house.thing("stove", "hall", portable=False)
    house.request(house.arthur, "drop_item", item_id="hat")
    house.request(house.arthur, "pick_up_item", item_id="stove")
    house.tick(9)
    assert house.deeds(house.arthur) == ["unequip_item", "drop_item", "pick_up_item", "say_to"]


def test_a_request_does_not_name_what_the_asker_never_met(house):
    house.world.create_item("stolen ruby", id="x1", location_id="hall", hidden=True)
    deeds = [house.request(house.arthur, "pick_up_item", item_id=each).data.attributes["deed"] for each in ("x1", "x2")]
    assert deeds == ["take it", "take it"]


def test_an_order_that_cannot_be_followed_takes_no_turn(house):
    session = house.world.create_session()
    assert not house.aether.interact(house.world, session, "Arthur, take the unicorn").took_turn
    assert house.aether.interact(house.world, session, "Arthur, what a fine day").took_turn


@pytest.mark.parametrize(("holder", "reason"), [("bag", "secret"), ("box", None)])
def test_what_holds_the_proof_of_a_secret_is_not_handed_over(house, holder, reason):
    for name in ("bag", "box"):
        house.thing(name, owner_id="arthur", is_container=True, container_open=True)
    house.thing("knife", container_id=holder)
    house.arthur.add_secret(Fact("duke", "killer", "arthur"), broken_by=["knife"])
    assert house.request(house.arthur, "drop_item", item_id="bag").data.attributes["reason"] == reason


@pytest.mark.parametrize(("believed_in", "reason"), [("cellar", "fear"), ("study", None)])
def test_an_errand_that_is_believed_to_lead_somewhere_feared_is_refused(house, believed_in, reason):
    house.thing("gem", "cellar")
    house.arthur.personality.fears = ["the cellar"]
    house.arthur.learn(Fact("gem", "location", believed_in))
    assert house.request(house.arthur, "pick_up_item", item_id="gem").data.attributes["reason"] == reason


def test_a_request_does_not_show_that_its_object_was_removed_out_of_sight(build):
    def told(removed):
        house = build()
        house.thing("gem", "hall")
        for who in (house.ada, house.arthur):
            house.act(who, "move", destination_location_id="study")
        if removed:
            house.world.remove("gem")
        return house.aether.interact(house.world, house.world.create_session(), "Arthur, take the gem").text

    assert "Very well" in told(removed=False)
    assert told(removed=True) == told(removed=False)


def test_words_in_a_request_can_be_erased_even_before_it_is_carried_out(build, tmp_path):
    house = build(aether=Aether.sqlite(save := tmp_path / "save"))
    house.request(house.arthur, "speak", topic="My number is 555-0199")
    heard = house.arthur.remember("My number is 555-0199")
    house.aether.erase(house.world, house.arthur, heard.id, everywhere=True)
    assert house.tick(3).actions == 0
    house.aether.close()
    assert b"555-0199" not in save.read_bytes()


def test_waiting_does_not_walk_someone_who_cannot_move(house):
    mara = house.person("Mara", "hall")
    house.arthur.add_capability("speak")
    for who in (house.arthur, mara):
        house.world.add_agenda(who.id, "study", 490, 900)
    house.act(house.ada, "wait", minutes=60)
    assert [who.state.location_id for who in (house.arthur, mara)] == ["hall", "study"]
