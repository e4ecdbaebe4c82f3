"""What a character recalls, through the public interface."""

import os
import subprocess
import sys

import pytest

from aether import Aether
from aether.mind.recall import Query, Recallable
from aether.modules import standard_modules

DAY_MINUTES = 1440


def mind_with(*texts: str, **options: object):
    character = Aether(**options).create_world("Manor").create_character("Mara")
    for text in texts:
        character.remember(text)
    return character


def recalled(character, question: str, **options: object) -> list[str]:
    return [memory.summary for memory in character.recall(question, **options)]


def test_an_unrelated_neighbour_is_left_out() -> None:
    mara = mind_with("The weather was foul.", "The key is under the mat.", "It rained all day.")
    assert recalled(mara, "the key") == ["The key is under the mat."]
    assert recalled(mara, "a dragon") == []


def test_more_of_the_question_ranks_higher() -> None:
    mara = mind_with("The brass key is lost.", "A brass lamp.", "A silver key.")
    assert recalled(mara, "brass key")[0] == "The brass key is lost."


def test_a_rare_word_counts_for_more_than_a_common_one() -> None:
    mara = mind_with("Someone bought poison.", *[f"Arthur had tea at {hour}." for hour in range(20)])
    assert recalled(mara, "Arthur and the poison")[0] == "Someone bought poison."


def test_a_reply_is_found_by_the_words_that_prompted_it() -> None:
    small_talk = [f"Arthur said it was {hour} o'clock." for hour in range(20)]
    mara = mind_with("Edith asked where the will was hidden.", "Arthur said, behind the portrait.", *small_talk)
    assert "Arthur said, behind the portrait." in recalled(mara, "Where did Arthur hide the will?", limit=2)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Zoë left the café.", "CAFE\u0301"),
        ("Артур спрятал ключи в библиотеке.", "Где КЛЮЧ?"),
        ("他把钥匙藏在图书馆。", "钥匙在哪里？"),
        ("我看见一只黑猫。", "猫"),
        ("書斎で鍵を見つけました。", "鍵はどこですか"),
        ("私はねこが好きです。", "ねこ"),
        ("서재에서 열쇠를 찾았다.", "열쇠"),
    ],
)
def test_any_script_is_recalled(text: str, question: str) -> None:
    mara = mind_with("It rained.", "Шёл дождь.", text, "今天下雨了。", "今日は雨ですか。", "비가 왔다.")
    assert recalled(mara, question) == [text]


@pytest.mark.parametrize("question", ["the murder", "Arthur in the study", "", "What was it?"])
def test_a_murder_comes_first_after_a_day_and_a_thousand_trifles(question: str) -> None:
    aether = Aether().use(*standard_modules())
    world = aether.create_world("Manor")
    mara = world.create_character("Mara", location_id=world.create_location("Hall").id)
    murder = mara.remember("Arthur murdered Edith in the study, with a candlestick.", importance=0.9)
    aether.act(world, mara, "wait", minutes=DAY_MINUTES)
    for number in range(1000):
        mara.remember(f"Arthur dusted shelf {number} in the study.", importance=0.3)
    assert mara.recall(question)[0].id == murder.id


def test_filters_take_any_value_within_one_and_must_all_pass() -> None:
    world = Aether().create_world("Manor")
    hall, study = world.create_location("Hall").id, world.create_location("Study").id
    mara, arthur, edith = (world.create_character(name) for name in ("Mara", "Arthur", "Edith"))
    mara.remember("first key", participant_ids=[arthur.id], location_ids=[hall], tags=["Clue"])
    mara.remember("second key", participant_ids=[edith.id], location_ids=[study], tags=["clue"])
    mara.remember("third key")

    assert recalled(mara, "key", participant_ids=[arthur.id]) == ["first key"]
    assert recalled(mara, "key", location_ids=[hall, study]) == ["second key", "first key"]
    assert recalled(mara, "", tags=["CLUE"], location_ids=[hall]) == ["first key"]
    assert recalled(mara, "key", participant_ids=[arthur.id], location_ids=[study]) == []


def test_recalling_changes_nothing() -> None:
    world = Aether().create_world("Manor")
    mara = world.create_character("Mara")
    mara.remember("The key is under the mat.")
    before = world.digest()
    assert recalled(mara, "key") == recalled(mara, "key") == ["The key is under the mat."]
    assert world.digest() == before


def test_a_forgotten_memory_is_recalled_again_only_once_restored() -> None:
    mara = mind_with("The key is under the mat.")
    (memory,) = mara.recall("key")
    mara.memory.forget(memory.id)
    assert recalled(mara, "key") == []
    mara.memory.restore(memory.id)
    assert recalled(mara, "key") == [memory.summary]


def test_a_corrected_memory_is_recalled_by_its_new_words_only() -> None:
    mara = mind_with("The key is under the mat.")
    mara.memory.correct(mara.recall("mat")[0].id, "The key is in the vase.")
    assert recalled(mara, "mat") == []
    assert recalled(mara, "vase") == ["The key is in the vase."]


def test_the_order_does_not_depend_on_the_hash_seed() -> None:
    program = """
import itertools
from aether import Aether
mara = Aether().create_world("Manor").create_character("Mara")
for things in itertools.permutations(["key", "lamp", "door", "wine", "clock"], 3):
    mara.remember(" ".join(things))
print([memory.id for memory in mara.recall("clock wine key", limit=30)])
"""
    printed = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert [output.count(b",") for output in printed] == [29]


def test_the_strategy_can_be_swapped() -> None:
    class OldestFirst:
        def __init__(self) -> None:
            self.numbers: set[int] = set()

        def new_index(self) -> "OldestFirst":
            return OldestFirst()

        def add(self, number: int, record: Recallable) -> None:
            self.numbers.add(number)

        def remove(self, number: int, record: Recallable) -> None:
            self.numbers.remove(number)

        def search(self, query: Query) -> list[int]:
            return sorted(self.numbers)[: query.limit]

    assert recalled(mind_with("It rained.", "A key.", recall=OldestFirst()), "key", limit=1) == ["It rained."]
