from pathlib import Path

import pytest
from minds_house import House, key_in

from aether import AetherValidationError, Fact, NotFoundError, Source

WORD = Fact("vault", "word", "quince")


def test_after_a_correction_only_the_new_words_are_recalled_and_the_audit_shows_both(house: House) -> None:
    house.do("arthur", "speak", topic="The cook's name is Bess.")
    assert house.recalled("edith", "Bess")
    house["edith"].memory.correct("mem_1", "The cook's name is Tess.")
    assert house.recalled("edith", "cook name") == ["The cook's name is Tess."]
    assert "bess" not in house.everything_in("edith")
    assert "bess" in house.everything_in("mara")
    change = house["edith"].mind_changes()[-1]
    assert (change.memory_id, "Bess" in change.description, "Tess" in change.description) == ("mem_1", True, True)


@pytest.mark.parametrize("days", [0, 6])
def test_forgetting_takes_the_belief_and_restoring_brings_both_back(house: House, days: int) -> None:
    house.do("arthur", "speak", claim=WORD)
    house["edith"].memory.pin("mem_1")
    house["mara"].memory.forget("mem_1")
    house.wait(days=days)
    assert "quince" not in house.everything_in("mara")
    assert house.history("mara", "vault", "word") == [("quince", "abandoned")]
    assert house.recalled("edith", "quince")
    house["mara"].memory.restore("mem_1")
    assert house.recalled("mara", "quince")
    assert house.believed("mara", "vault", "word") == "quince"


def test_a_belief_survives_while_one_memory_of_it_does(house: House) -> None:
    for _ in range(2):
        house.read("mara", WORD)
    for number, left in ((2, "quince"), (1, None)):
        house["mara"].memory.forget(f"mem_{number}")
        assert house.believed("mara", "vault", "word") == left


def test_a_tombstone_outlasts_retelling_until_it_is_lifted(house: House) -> None:
    house.do("arthur", "speak", claim=WORD)
    house["mara"].knowledge.reject(WORD)
    for _ in range(4):
        house.do("edith", "speak", claim=WORD._replace(value="Quince"))
    assert "quince" not in house.everything_in("mara")
    assert "quince" in house.everything_in("edith")
    house["mara"].knowledge.approve(WORD)
    assert house.believed("mara", "vault", "word").casefold() == "quince"


def test_a_tombstone_on_words_covers_speech_that_repeats_them(house: House) -> None:
    house.do("arthur", "speak", topic="The vault word is quince.")
    house["mara"].knowledge.reject("the vault word is quince")
    house.do("edith", "speak", topic="The vault word is quince!")
    house.do("edith", "speak", claim=Fact.proposition("The vault word is quince"))
    assert "quince" not in house.everything_in("mara")
    assert len(house.recalled("arthur", "quince")) == 3


def test_a_confidence_goes_with_the_memory_of_it(house: House) -> None:
    house.go("colin", "hall")
    house.do("arthur", "whisper", target_character_ids=["mara", "edith", "colin"], claim=WORD)
    house["mara"].knowledge.reject(WORD)
    house["edith"].memory.forget(house["edith"].recall("quince")[0].id)
    assert [[secret.fact for secret in house[who].secrets] for who in ("mara", "edith", "colin")] == [[], [], [WORD]]


def test_ones_own_eyes_overrule_a_tombstone(house: House) -> None:
    house["colin"].knowledge.reject(key_in("hall"))
    house.go("arthur", "study")
    house.tell("arthur", "colin", key_in("hall"))
    assert house.believed("colin") is None
    house.go("colin", "hall")
    assert house.believed("colin") == "hall"


def test_held_beliefs_wait_for_a_persons_word(house: House) -> None:
    house["mara"].knowledge.hold(source=Source.TOLD_BY_UNTRUSTED)
    other = Fact("gate", "word", "medlar")
    for claim in (WORD, other):
        house.do("arthur", "speak", claim=claim)
    house.do("arthur", "pick_up_item", item_id="key")
    assert [reason.fact for reason in house["mara"].knowledge.pending()] == [WORD, other]
    assert "quince" not in house.everything_in("mara")
    assert house.believed("mara") == "arthur"
    house["mara"].knowledge.approve(WORD)
    house["mara"].knowledge.reject(other)
    assert house["mara"].knowledge.pending() == []
    assert house.recalled("mara", "quince")
    assert (house.believed("mara", "vault", "word"), house.believed("mara", "gate", "word")) == ("quince", None)


def test_a_hold_by_attribute_ends_on_release(house: House) -> None:
    house["mara"].knowledge.hold(attribute="word")
    house.do("arthur", "speak", claim=WORD)
    house.do("arthur", "speak", claim=Fact("vault", "colour", "green"))
    assert (house.believed("mara", "vault", "word"), house.believed("mara", "vault", "colour")) == (None, "green")
    house["mara"].knowledge.release()
    assert house.believed("mara", "vault", "word") == "quince"


def test_a_dropped_belief_can_be_heard_again(house: House) -> None:
    house.tell("arthur", "mara", WORD)
    house["mara"].forget_belief(house["mara"].belief("vault", "word").id)
    house.tell("edith", "mara", WORD)
    assert house.history("mara", "vault", "word") == [("quince", "abandoned"), ("quince", "active")]


def test_what_was_believed_at_one_time_about_another(house: House) -> None:
    house.tell("dora", "colin", key_in("attic", at=(60, 120)))
    house.wait(100)
    house.read("colin", key_in("cellar", at=(60, 120)))
    house.wait(days=7)
    digest = house.world.digest()
    assert [house.believed("colin", at=90, as_of=then) for then in (400, 500, 600, None)] == [
        *(None, "attic", "cellar", "cellar")
    ]
    assert house.believed("colin", at=30) is None
    assert house.world.digest() == digest


def test_the_past_is_known_from_what_was_seen_and_what_was_missed(house: House) -> None:
    house.go("mara", "attic")
    house.wait(20)
    house.do("arthur", "pick_up_item", item_id="key")
    house.wait(20)
    house.go("mara", "hall")
    house.wait(20)
    assert [house.believed("edith", at=minute) for minute in (490, 510)] == ["hall", "arthur"]
    assert [house.believed("mara", at=minute) for minute in (490, 510, 530)] == ["hall", "hall", None]
    assert house.believed("mara", as_of=510) == "hall"


def test_every_change_is_listed_with_its_cause(house: House) -> None:
    start = len(house["mara"].mind_changes())
    house.do("arthur", "say_to", target_character_id="mara", claim=WORD)
    house["mara"].knowledge.reject(WORD)
    house["mara"].pin_fact("Trust nobody.")
    house.wait(days=9)
    changes = [each for each in house["mara"].mind_changes()[start:] if each.kind != "sighting"]
    assert [each.kind for each in changes] == ["memory", "evidence", "relationship", "ruling", "pin", "memory"]
    assert {each.cause for each in changes[:3]} == {"step: say_to by arthur"}
    assert changes[-1].description.startswith("Forgot: ")
    assert not any("quince" in each.description for each in house["colin"].mind_changes())


@pytest.mark.parametrize("method", ["get", "forget", "restore", "pin", "rehearse"])
def test_an_unknown_memory_id_is_named(method: str) -> None:
    house = House()
    house.do("mara", "pick_up_item", item_id="key")
    with pytest.raises(NotFoundError, match=r"no memory 'mem_9'.*mem_1 to mem_1"):
        getattr(house["mara"].memory, method)("mem_9")


def test_a_ruling_needs_a_value() -> None:
    with pytest.raises(AetherValidationError, match="has no value"):
        House()["mara"].knowledge.reject(Fact("vault", "word"))


@pytest.mark.parametrize("said", [{"topic": "The word is quince."}, {"claim": Fact.proposition("the word is quince")}])
def test_erased_words_leave_every_mind_and_the_file(tmp_path: Path, said: dict) -> None:
    def on_disk(word: bytes) -> bool:
        return any(word in file.read_bytes() for file in tmp_path.iterdir())

    house = House(tmp_path / "house.db")
    with house.aether:
        house.do("arthur", "speak", **said)
        house.do("arthur", "speak", topic="The other is medlar.")
        assert house.recalled("edith", "quince")
        assert on_disk(b"quince")
        world = house.world
        house.aether.erase(world, "mara", "mem_1")
        assert world.characters["edith"].recall("quince") == []
        assert not any("quince" in house.everything_in(who) for who in world.characters)
        assert not any(each.tellers for each in house["edith"].knowledge.all())
        assert "quince" not in repr([house["mara"].mind_changes(), house.world.events.events])
        assert (on_disk(b"quince"), on_disk(b"medlar")) == (False, True)


def test_a_correction_is_believed_for_as_long_as_the_memory_lasts(house: House) -> None:
    house.do("arthur", "speak", claim=WORD)
    house["edith"].memory.correct("mem_1", "Arthur said that the key is in the Attic.")
    assert (house.believed("edith", "key", "location"), house.believed("edith", "vault", "word")) == ("attic", None)
    house["edith"].memory.forget("mem_1")
    assert house.believed("edith", "key", "location") != "attic"


@pytest.mark.parametrize(("new", "kept"), [("overheard", True), ("clearly heard", True), ("never heard", False)])
def test_rewording_a_memory_keeps_its_belief_and_its_teller(house: House, new: str, kept: bool) -> None:
    house.do("arthur", "speak", claim=WORD)
    edith = house["edith"]
    before, words = edith.belief("vault", "word"), edith.memory.get("mem_1").perspective
    assert "heard" in words
    edith.memory.correct("mem_1", words.replace("heard", new))
    assert edith.belief("vault", "word") == (before if kept else None)
    assert new in edith.mind_changes()[-1].description
