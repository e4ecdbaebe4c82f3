"""Two companions that have lived apart, brought together by an export."""

import shutil

import pytest

from aether.errors import AetherValidationError


def texts(companion):
    return sorted(each.text for each in companion.daily_recall())


@pytest.fixture
def carry(tmp_path):
    def carried(source, target):
        source.save_to_file(tmp_path / "carried.json")
        return target.load_from_file(tmp_path / "carried.json")

    return carried


def test_two_copies_of_one_save_lose_nothing_of_each_other(opened, carry, tmp_path):
    with opened() as original:
        original.add_episode("note", "Leeds")
    shutil.copy(tmp_path / "companion.db", tmp_path / "copy.db")
    desktop, laptop = opened(), opened(file="copy.db")
    desktop.add_episode("note", "desktop")
    desktop.correct("mem_1", "York")
    laptop.add_episode("note", "laptop")
    assert [carry(desktop, laptop) for _ in range(2)] == [1, 0]
    assert texts(laptop) == ["York", "desktop", "laptop"]


def test_what_was_forgotten_or_evicted_is_not_loaded_again(companion, opened, carry):
    for n in range(6):
        companion.add_episode("note", f"note {n}")
    small = opened(file="small.db", capacity=3)
    assert carry(companion, small) == 6
    small.forget("mem_6")
    assert carry(companion, small) == 0
    assert (texts(small), small.metrics().episodes_evicted) == (["note 3", "note 4"], 3)


def test_corrections_that_went_different_ways_are_both_kept(companion, opened, carry):
    other = opened(file="other.db")
    companion.add_episode("note", "Leeds")
    carry(companion, other)
    companion.correct("mem_1", "Yrok")
    companion.correct("mem_1", "York")
    other.correct("mem_1", "Hull")
    assert [carry(companion, other) for _ in range(2)] == [1, 0]
    assert texts(other) == ["Hull", "York"]


def test_old_readings_take_their_place_in_time(companion, opened, carry, clock):
    later = opened(file="later.db")
    for target, value in ((companion, 1), (later, 2)):
        for _ in range(600):
            clock.now += 1
            target.add_sensor_reading({"t": value})
    for _ in range(2):
        carry(companion, later)
        assert [each.values["t"] for each in later.sensor_readings()] == [1] * 400 + [2] * 600
        assert (later.sensor_summary()["t"].latest, later.metrics().readings_overflowed) == (2, 200)


def test_a_card_goes_to_a_companion_that_has_none(companion, opened, carry):
    companion.give_card({"name": "Ilse", "x_own": 1})
    new, named = opened(file="new.db"), opened(file="named.db")
    named.give_card({"name": "Bram"})
    carry(companion, new)
    carry(companion, named)
    assert (new.name, new.card.to_dict(), named.name) == ("Ilse", {"name": "Ilse", "x_own": 1}, "Bram")


def test_an_export_does_not_overwrite_another_save(companion, opened, tmp_path):
    with opened(file="other.db") as other:
        other.add_episode("note", "precious")
    with pytest.raises(AetherValidationError, match="is a database, and was left alone"):
        companion.save_to_file(tmp_path / "other.db")
    assert texts(opened(file="other.db")) == ["precious"]
