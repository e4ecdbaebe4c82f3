import pytest
from minds_house import House, key_in

from aether import Fact

HEIR = Fact("will", "heir", "arthur")


def alibi(room: str) -> Fact:
    return Fact("arthur", "location", room, at=(490, 530))


def test_a_lie_about_what_is_in_plain_view_is_caught_at_once(house: House) -> None:
    house.go("colin", "hall")
    house.tell("arthur", "colin", key_in("attic"))
    tie = house["colin"].relationships.get("arthur")
    assert tie.trust < 0 < tie.suspicion
    assert house.history("colin") == [("hall", "active")]
    assert house.memories("colin")[-1] == "I caught Arthur in a lie: it cannot be that the key is in the Attic."
    assert house["colin"].thinks("arthur").belief("key", "location").value == "hall"


def test_a_document_catches_a_lie_once_and_weakens_all_else_from_that_teller(house: House) -> None:
    house.tell("arthur", "mara", HEIR)
    house.tell("arthur", "mara", Fact("will", "date", "May"))
    house.tell("edith", "mara", Fact("will", "witness", "dora"))
    before = house["mara"].belief("will", "date")
    for _ in range(2):
        house.read("mara", HEIR._replace(value="edith"))
    after = house["mara"].belief("will", "date")
    assert (before.status, after.status) == ("active", "weakening")
    assert after.confidence < before.confidence
    assert house["mara"].belief("will", "witness").status == "active"
    assert house["mara"].relationships.get("arthur").suspicion == 0.5
    assert house["mara"].thinks("arthur").belief("will", "heir") is None


def test_a_claim_that_lost_to_a_liar_takes_over_when_he_is_caught(house: House) -> None:
    house["mara"].update_relationship("arthur", trust_delta=0.5)
    house.tell("arthur", "mara", HEIR)
    house.tell("edith", "mara", HEIR._replace(value="edith"))
    assert house.believed("mara", "will", "heir") == "arthur"
    house.tell("arthur", "mara", key_in("attic"))
    assert house.history("mara", "will", "heir") == [("arthur", "revised"), ("edith", "active")]


@pytest.mark.parametrize(("span", "caught"), [((500, 510), True), ((540, 560), False)])
def test_a_record_breaks_an_alibi_only_if_their_times_overlap(house: House, span: tuple, caught: bool) -> None:
    house.wait(120)
    house.go("arthur", "study")
    house.tell("arthur", "colin", alibi("attic"))
    house.read("colin", Fact("arthur", "location", "cellar", at=span))
    assert house.caught("colin", "arthur") == caught
    assert house.believed("colin", "arthur", at=505) == ("cellar" if caught else "attic")


@pytest.mark.parametrize(("span", "caught"), [((470, 490), True), ((400, 470), False)])
def test_a_record_of_that_moment_catches_a_lie_about_the_present(house: House, span: tuple, caught: bool) -> None:
    house.tell("dora", "colin", key_in("attic"))
    house.wait(60)
    house.read("colin", key_in("cellar", at=span))
    assert house.caught("colin", "dora") == caught


def test_an_alibi_is_broken_by_whoever_was_in_that_room_or_with_the_teller(house: House) -> None:
    house.go("edith", "attic")
    house.wait(60)
    house.go("edith", "hall")
    house.go("colin", "hall")
    house.do("arthur", "speak", claim=alibi("study"))
    assert [house.caught(who, "arthur") for who in ("colin", "mara", "edith")] == [True, True, False]
    assert house.believed("edith", "arthur", at=500) == "study"


def test_an_alibi_is_broken_by_whoever_saw_the_teller_leave_and_stayed(house: House) -> None:
    house.go("arthur", "attic")
    house.wait(60)
    house.go("arthur", "hall")
    house.tell("arthur", "mara", alibi("hall"))
    house.tell("arthur", "edith", alibi("attic"))
    assert (house.caught("mara", "arthur"), house.caught("edith", "arthur")) == (True, False)


def test_a_true_alibi_stands_with_those_who_were_there(house: House) -> None:
    house.wait(10)
    house.go("arthur", "study")
    house.wait(40)
    house.go("arthur", "hall")
    house.wait(10)
    house.go("colin", "hall")
    house.do("arthur", "speak", claim=alibi("study"))
    assert not house.caught("colin", "arthur")
    assert not house.caught("mara", "arthur")


def test_one_who_slept_cannot_break_an_alibi(house: House) -> None:
    house["colin"].state.status = "asleep"
    house.wait(60)
    house["colin"].state.status = "active"
    house.go("arthur", "study")
    house.do("arthur", "speak", claim=alibi("study"))
    assert (house.caught("colin", "arthur"), house.caught("dora", "arthur")) == (False, True)


def test_a_claim_about_time_to_come_is_caught_when_it_fails(house: House) -> None:
    house.tell("arthur", "mara", alibi("attic")._replace(at=(600, 660)))
    assert not house.caught("mara", "arthur")
    house.wait(150)
    house.go("edith", "study", "hall")
    assert house.caught("mara", "arthur")


def test_a_thing_that_has_since_moved_makes_nobody_a_liar(house: House) -> None:
    house.go("arthur", "study")
    house.tell("arthur", "colin", key_in("hall"))
    house.do("mara", "pick_up_item", item_id="key")
    house.go("colin", "hall")
    house.do("mara", "drop_item", item_id="key")
    house.do("edith", "pick_up_item", item_id="key")
    assert house.believed("colin") == "edith"
    assert not house.caught("colin", "arthur")


def test_a_listener_whose_own_sight_is_out_of_date_has_no_proof(house: House) -> None:
    house.go("mara", "study")
    house.tell("colin", "mara", key_in("attic"))
    assert not house.caught("mara", "colin")


def test_saying_what_one_last_knew_or_what_one_heard_is_no_lie(house: House) -> None:
    house.go("arthur", "study")
    house.tell("dora", "colin", key_in("attic"))
    house.do("mara", "pick_up_item", item_id="key")
    house.wait(5)
    house.go("mara", "study")
    house.tell("arthur", "mara", key_in("hall"), hedged=True)
    house.tell("colin", "mara", key_in("attic"))
    house.tell("dora", "mara", key_in("attic"))
    assert [house.caught("mara", who) for who in ("arthur", "colin", "dora")] == [False, False, True]
    assert house.history("mara")[-1] == ("mara", "active")


def test_a_key_in_a_chest_in_the_hall_is_honestly_in_the_hall(house: House) -> None:
    house.do("mara", "open_container", container_id="chest")
    house.do("mara", "pick_up_item", item_id="key")
    house.do("mara", "put_in", item_id="key", container_id="chest")
    house.tell("arthur", "mara", key_in("hall"))
    assert not house.caught("mara", "arthur")


def test_a_forgotten_document_catches_no_lie(house: House) -> None:
    for who in ("mara", "edith"):
        house.read(who, HEIR._replace(value="dora"))
    house["mara"].memory.forget("mem_1")
    house.do("arthur", "speak", claim=HEIR)
    assert (house.caught("mara", "arthur"), house.caught("edith", "arthur")) == (False, True)
