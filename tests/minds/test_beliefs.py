import pytest
from minds_house import House, key_in

from aether import AetherValidationError, Fact, NotFoundError, Source
from aether.cognition import Hearing

HEIR = Fact("will", "heir", "edith")


def test_a_belief_is_active_then_weakening_then_abandoned_as_it_fades(house: House) -> None:
    house.go("mara", "attic")
    for status in ("active", "weakening", "weakening", "abandoned"):
        assert house.history("mara") == [("hall", status)]
        assert (house.believed("mara") is None) == (status == "abandoned")
        house.wait(days=1)
    assert house.history("arthur") == [("hall", "active")]


def test_a_revised_belief_points_to_its_successor_and_to_the_memories_on_each_side(house: House) -> None:
    house.do("arthur", "pick_up_item", item_id="key")
    house.do("arthur", "give_item", target="edith", item_id="key")
    first, second, third = house["mara"].belief_history("key", "location")
    assert [each.status for each in (first, second, third)] == ["revised", "revised", "active"]
    assert (first.successor_id, second.successor_id, third.successor_id) == (second.id, third.id, None)
    assert (second.supporting_memory_ids, second.contradicting_memory_ids) == (["mem_1"], ["mem_2"])
    assert third.id == house["mara"].belief("key", "location").id
    assert third.source_event_ids == [house.world.events.latest(1)[0].id]


def test_a_claim_is_contradicted_by_going_to_look(house: House) -> None:
    house.go("arthur", "study")
    house.tell("arthur", "colin", key_in("attic"), truthfulness="lie")
    assert house.believed("colin") == "attic"
    house.do("mara", "pick_up_item", item_id="key")
    house.go("colin", "hall", "attic")
    (belief,) = house["colin"].belief_history("key", "location")
    assert belief.status == "contradicted"
    (against,) = belief.contradicting_memory_ids
    assert house["colin"].memory.get(against).perspective == "I found no sign of the key in the Attic."


def test_a_weaker_rival_leaves_a_doubt_and_a_stronger_one_wins(house: House) -> None:
    house["mara"].update_relationship("arthur", trust_delta=0.5)
    house["mara"].update_relationship("colin", trust_delta=1)
    house.tell("arthur", "mara", HEIR)
    house.tell("edith", "mara", HEIR._replace(value="dora"))
    assert house.history("mara", "will", "heir") == [("edith", "weakening")]
    house.go("colin", "hall")
    house.tell("colin", "mara", HEIR._replace(value="colin"))
    assert house.history("mara", "will", "heir") == [("edith", "revised"), ("colin", "active")]


def test_all_six_sources(house: House) -> None:
    house["mara"].update_relationship("arthur", trust_delta=0.5)
    house.world.add_lore(Fact("well", "cursed", True))
    house.world.add_inference([HEIR], Fact("edith", "rich", True))
    house["mara"].learn(Fact("tea", "ready", True))
    house.tell("arthur", "mara", HEIR)
    house.tell("edith", "mara", Fact("will", "date", "May"))
    topics = [("key", "location"), HEIR[:2], ("will", "date"), ("well", "cursed"), ("edith", "rich"), ("tea", "ready")]
    beliefs = [house["mara"].belief(*topic) for topic in topics]
    assert [belief.source for belief in beliefs] == list(Source)
    assert beliefs[1].confidence > beliefs[2].confidence > 0.5


def test_a_listener_cannot_tell_a_lie_from_the_truth(house: House) -> None:
    house.tell("arthur", "mara", HEIR, truthfulness="lie")
    house.tell("arthur", "edith", HEIR, truthfulness="truthful")
    lied_to, told = (house[who].belief("will", "heir") for who in ("mara", "edith"))
    assert (lied_to.confidence, lied_to.status) == (told.confidence, told.status)
    assert house.believed("arthur", "will", "heir") is None
    assert house["arthur"].thinks("mara").belief("will", "heir").value == "edith"


def test_speech_with_no_claim_is_believed_only_to_have_been_said(house: House) -> None:
    house.do("arthur", "speak", topic="The moon is cheese.")
    assert house["mara"].knowledge.find_by_proposition("Arthur said, “The moon is cheese.”").status == "active"
    assert house["mara"].knowledge.find_by_proposition("The moon is cheese.") is None


def test_beliefs_about_beliefs_follow_who_saw_whom_see(house: House) -> None:
    house.go("edith", "attic")
    house.do("mara", "pick_up_item", item_id="key")
    house.go("arthur", "study")
    house.do("mara", "open_container", container_id="chest")
    house.do("mara", "put_in", item_id="key", container_id="chest")
    expected = {
        (): "chest",
        ("arthur",): "mara",
        ("edith",): "hall",
        ("arthur", "mara"): "mara",
        ("arthur", "edith"): "hall",
        ("arthur", "mara") * 5: "mara",
    }
    assert {chain: house["mara"].thinks(*chain).belief("key", "location").value for chain in expected} == expected
    assert house["mara"].thinks("colin").belief("key", "location") is None
    with pytest.raises(NotFoundError, match="'nobody'"):
        house["mara"].thinks("nobody")


class Fixed:
    def __init__(self, value: object) -> None:
        self.value = value

    def credence(self, hearing: Hearing) -> object:
        return self.value if hearing.teller_id == "arthur" else 0.0


def test_the_trust_policy_can_be_swapped() -> None:
    house = House(trust=Fixed(0.99))
    house.tell("edith", "mara", HEIR)
    assert house.believed("mara", "will", "heir") is None
    house.tell("arthur", "mara", HEIR)
    assert house["mara"].belief("will", "heir").confidence == 0.99


def test_a_policy_that_returns_nonsense_is_named_and_changes_nothing() -> None:
    house = House(trust=Fixed(7))
    digest = house.world.digest()
    result = house.aether.act(house.world, "arthur", "speak", claim=HEIR)
    assert "Fixed.credence returned 7" in result.reason
    assert house.world.digest() == digest


def test_an_answer_comes_from_belief_and_is_held_as_hearsay(house: House) -> None:
    house.go("arthur", "study")
    house.do("mara", "pick_up_item", item_id="key")
    house.do("colin", "ask_question", target_character_id="arthur", about=Fact("key", "location"))
    house.do("arthur", "answer_question", questioner_id="colin", topic="the key")
    belief = house["colin"].belief("key", "location")
    assert (belief.value, belief.source, belief.tellers) == ("hall", "told_by_untrusted", ["arthur"])
    assert house["arthur"].open_questions == []


def test_one_who_does_not_know_has_no_answer(house: House) -> None:
    assert house["colin"].answer(Fact("key", "location")) is None
    assert house["mara"].answer(key_in("attic")) == key_in("attic", denied=True)


def test_a_rumour_keeps_its_chain_loses_confidence_and_proves_nothing_on_its_return(house: House) -> None:
    house.go("colin", "hall")
    house.tell("colin", "mara", HEIR)
    before = house["mara"].belief("will", "heir").confidence
    house.tell("mara", "arthur", HEIR)
    house.tell("arthur", "edith", HEIR)
    house.tell("edith", "mara", HEIR)
    mara, arthur, edith = (house[who].belief("will", "heir") for who in ("mara", "arthur", "edith"))
    assert edith.tellers == ["colin", "mara", "arthur"]
    assert before == mara.confidence > arthur.confidence > edith.confidence


def test_one_origin_by_two_paths_counts_once_and_two_origins_add_up(house: House) -> None:
    house.go("colin", "hall")
    house.go("dora", "hall")
    house.do("colin", "whisper", target_character_ids=["arthur", "edith"], claim=HEIR)
    house.tell("arthur", "mara", HEIR)
    once = house["mara"].belief("will", "heir").confidence
    house.tell("edith", "mara", HEIR)
    assert house["mara"].belief("will", "heir").confidence == once
    house.tell("dora", "mara", HEIR)
    assert house["mara"].belief("will", "heir").confidence > once


def test_old_news_neither_replaces_nor_undoes_a_fresher_sight(house: House) -> None:
    house.go("arthur", "study")
    house.go("edith", "attic")
    house.wait(20)
    house.do("mara", "pick_up_item", item_id="key")
    house.go("mara", "attic", "hall")
    house.do("mara", "drop_item", item_id="key")
    house.go("mara", "study")
    house.tell("arthur", "mara", key_in("hall"), hedged=True)
    house.tell("colin", "mara", key_in("attic", at=400))
    assert house.history("mara")[-1] == ("hall", "active")


def test_forgetting_a_claim_does_not_take_it_out_of_the_history(house: House) -> None:
    house.go("mara", "study")
    house["mara"].update_relationship("colin", trust_delta=1)
    house.do("colin", "say_to", target_character_id="mara", claim=key_in("attic"))
    house.wait(days=10)
    assert house.history("mara") == [("hall", "revised"), ("attic", "abandoned")]


def test_conclusions_record_their_premises_and_fall_with_them(house: House) -> None:
    house.world.add_inference([Fact("will", "heir", "?who")], Fact("?who", "motive", True))
    house.world.add_inference([Fact("?who", "motive", True)], Fact("?who", "suspect", True))
    house.tell("arthur", "mara", HEIR)
    belief = house["mara"].belief("edith", "suspect")
    assert (belief.source, belief.evidence[0].premises) == ("inferred", [Fact("edith", "motive", True)])
    house.read("mara", HEIR._replace(value="dora"))
    assert house.history("mara", "edith", "suspect") == [(True, "abandoned")]
    assert house.believed("mara", "dora", "suspect") is True


def test_an_authored_belief_or_rule_sets_off_inference(house: House) -> None:
    house["mara"].learn(HEIR)
    house.save()
    house.world.add_inference([HEIR], Fact("edith", "rich", True))
    assert house.believed("mara", "edith", "rich") is True
    house["colin"].learn(HEIR)
    assert house.believed("colin", "edith", "rich") is True
    assert house.believed("dora", "edith", "rich") is None


def test_an_attribute_can_have_many_values_and_a_denial_takes_one_away(house: House) -> None:
    house.world.declare_attribute("guest", many=True)
    for guest in ("colin", "dora"):
        house.tell("arthur", "mara", Fact("party", "guest", guest))
    assert {each.value for each in house["mara"].knowledge.values("party", "guest")} == {"colin", "dora"}
    house.tell("arthur", "mara", Fact("party", "guest", "dora", denied=True))
    assert house.history("mara", "party", "guest") == [("colin", "active"), ("dora", "contradicted")]


def test_a_denial_is_held_and_passed_on_but_gives_no_value(house: House) -> None:
    denial = HEIR._replace(denied=True)
    house.tell("arthur", "mara", denial)
    assert house.believed("mara", "will", "heir") is None
    assert (house["mara"].answer(HEIR), house["edith"].answer(HEIR)) == (denial, None)


def test_lore_reaches_only_its_faction_who_know_that_they_share_it(house: House) -> None:
    for who in ("mara", "colin"):
        house[who].factions = ["Guild"]
    house.world.add_lore("The guild's word is quince.", faction="guild")
    assert {who for who in house.world.characters if "quince" in house.everything_in(who)} == {"mara", "colin"}
    assert house["mara"].thinks("colin").belief(None, "The guild's word is quince.").source == "cultural_tradition"
    assert house["mara"].thinks("arthur").belief(None, "The guild's word is quince.") is None


def test_an_alibi_is_listed_beside_the_present_and_does_not_fade_with_it(house: House) -> None:
    house.tell("arthur", "mara", Fact("arthur", "location", "attic", at=(60, 120)))
    house.wait(days=2)
    held = [each for each in house["mara"].knowledge.beliefs.values() if each.subject == "arthur"]
    assert {(each.value, each.at, each.status) for each in held} == {
        ("hall", None, "active"),
        ("attic", (60, 120), "active"),
    }


@pytest.mark.parametrize("options", [{"at": "noon"}, {"at": (9, 1)}, {"as_of": 1.5}, {"subject": 7}])
def test_an_ill_formed_question_is_refused(options: dict) -> None:
    with pytest.raises(AetherValidationError, match=", not "):
        House()["mara"].belief(**{"subject": "key", "attribute": "location", **options})
