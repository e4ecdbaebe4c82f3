"""Who is taken for a liar and who is not, and what tombstones and holds keep out."""

import pytest
from minds_house import House, key_in

from aether import AetherValidationError, Fact

WORD = Fact("vault", "word", "quince")


@pytest.mark.parametrize("claim", [key_in("attic"), Fact("edith", "location", "attic", at=(485, 495))])
@pytest.mark.parametrize("hedged", [True, False])
def test_a_hedged_claim_is_never_a_lie(house: House, claim: Fact, hedged: bool) -> None:
    house.wait(30)
    house.tell("arthur", "mara", claim, hedged=hedged)
    assert house.caught("mara", "arthur") != hedged


@pytest.mark.parametrize(("watched", "caught"), [(True, False), (False, True)])
def test_whoever_saw_someone_hide_knows_that_they_were_there(house: House, watched: bool, caught: bool) -> None:
    if not watched:
        house.go("mara", "attic")
    house.do("edith", "hide")
    if not watched:
        house.go("mara", "hall")
    house.wait(60)
    house.tell("arthur", "mara", Fact("edith", "location", "hall", at=(490, 520)))
    assert house.caught("mara", "arthur") == caught


@pytest.mark.parametrize("ruled", ["never", "held", "rejected before", "rejected after"])
def test_catching_a_lie_does_not_bring_back_a_value_that_is_kept_out(house: House, ruled: str) -> None:
    house.read("mara", WORD._replace(value="pear"))
    if ruled == "held":
        house["mara"].knowledge.hold(source="told_by_untrusted")
    if ruled == "rejected before":
        house["mara"].knowledge.reject(WORD)
    house.tell("arthur", "mara", WORD)
    if ruled == "rejected after":
        house["mara"].knowledge.reject(WORD)
    assert bool(house.recalled("mara", "quince")) == (ruled == "never")


def test_a_conclusion_is_not_recalled_once_its_premise_is_rejected(house: House) -> None:
    house.world.add_inference([Fact("vault", "word", "?x")], Fact("safe", "word", "?x"))
    house.tell("arthur", "mara", WORD)
    assert len(house.recalled("mara", "quince")) == 2
    house["mara"].knowledge.reject(WORD)
    assert house.recalled("mara", "quince") == []


@pytest.mark.parametrize("how", ["approve", "release"])
def test_a_value_can_wait_for_approval_longer_than_its_memory_lasts(house: House, how: str) -> None:
    house["mara"].knowledge.hold(attribute="word")
    house.tell("arthur", "mara", WORD)
    house.wait(days=40)
    knowledge = house["mara"].knowledge
    assert [each.fact for each in knowledge.pending()] == [WORD]
    knowledge.approve(WORD) if how == "approve" else knowledge.release()
    assert house.believed("mara", "vault", "word") == "quince"


def test_a_tombstone_on_one_time_leaves_the_others(house: House) -> None:
    early, late = (Fact("colin", "location", "attic", at=span) for span in ((100, 110), (300, 310)))
    for claim in (early, late):
        house.tell("arthur", "mara", claim)
    house["mara"].knowledge.reject(early)
    assert [house.believed("mara", "colin", at=minute) for minute in (105, 305)] == [None, "attic"]
    house["mara"].knowledge.approve(early._replace(at=None))
    assert house.believed("mara", "colin", at=105) == "attic"


def test_a_forecast_is_no_belief_about_now_and_another_day_is_named(house: House) -> None:
    house.tell("arthur", "mara", Fact("colin", "location", "attic", at=2000))
    assert house.memories("mara")[-1].endswith("“Colin is in the Attic at twenty past nine tomorrow morning.”")
    assert (house.believed("mara", "colin"), house.believed("mara", "colin", at=2000)) == (None, "attic")


def test_a_locked_door_is_shut_in_truth_as_it_is_to_the_eye(house: House) -> None:
    house.do("colin", "open", passage_id="door")
    for verb, is_open in (("lock", False), ("unlock", True)):
        house.do("colin", verb, passage_id="door")
        assert house.world.truth("door", "open") is house.believed("dora", "door", "open") is is_open


def test_a_clue_with_no_description_is_not_remembered_as_nothing(house: House) -> None:
    house.read("mara", WORD)
    assert house.memories("mara")[-1] == "I examined the note."


def test_recall_takes_handles_and_names_a_bad_filter(house: House) -> None:
    house.do("arthur", "pick_up_item", item_id="key")
    assert (
        house["mara"].recall(participant_ids=[house["arthur"]]) == house["mara"].recall(participant_ids="arthur") != []
    )
    for slip in ({"since": "08:00"}, {"min_importance": "0.5"}, {"tags": [1]}):
        with pytest.raises(AetherValidationError):
            house["mara"].recall(**slip)
