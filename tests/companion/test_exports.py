import json
import os
import threading

import pytest

from aether.companion import Companion
from aether.errors import AetherValidationError, RepositoryError


def test_an_export_carries_a_companion_to_a_new_file(opened, tmp_path):
    first = opened(capacity=3)
    for n in range(13):
        first.heartbeat({"lux": n, "sentiment": -0.2}, "sensory")
    first.pin("mem_11")
    first.save_to_file(tmp_path / "ada.json")
    assert opened(file="new.db").load_from_file(tmp_path / "ada.json") == 3
    second = opened(file="new.db")
    assert second.metrics() == first.metrics()
    assert second.daily_recall() == first.daily_recall()
    assert second.sensor_readings() == first.sensor_readings()
    assert second.add_episode("note", "next").id == "mem_13"


def test_its_own_export_does_not_bring_back_what_was_corrected_or_erased(companion, tmp_path):
    wrong, private = (companion.add_episode("note", each) for each in ("wrong", "private"))
    companion.save_to_file(tmp_path / "ada.json")
    companion.correct(wrong.id, "right")
    companion.erase(private.id)
    assert companion.load_from_file(tmp_path / "ada.json") == 0
    assert [each.text for each in companion.daily_recall()] == ["right"]


def test_an_amity_file_is_merged_once_with_its_times_and_counts(companion, tmp_path, amity_state):
    companion.add_episode("note", "mine")
    (tmp_path / "state.json").write_text(json.dumps(amity_state()))
    assert [companion.load_from_file(tmp_path / "state.json") for _ in range(2)] == [2, 0]
    assert [each.text for each in companion.daily_recall()] == ["dish: soup", "mine"]
    assert companion.recall("herons")[0].event_type == "walk"
    assert [each.values for each in companion.sensor_readings()] == [{"temperature": 20.5, "place": "porch"}]
    assert companion.metrics().readings_overflowed == 7


def test_a_null_list_is_read_as_empty_with_a_warning(companion, tmp_path, amity_state):
    (tmp_path / "state.json").write_text(json.dumps(amity_state(sensory_samples=None)))
    with pytest.warns(UserWarning, match="sensory_samples"):
        assert companion.load_from_file(tmp_path / "state.json") == 2


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Ada"', '"Bo"', "belongs to the pilot 'Bo'"),
        ("7}", "", "cut off"),
        ('"soup"', "NaN", "episodic_log.1.content.*NaN"),
        ("20.5", "NaN", "temperature.*NaN"),
        ("episodic_log", "log", "episodic_log"),
        ("1.3.1", "aether-2", "newer release"),
    ],
)
def test_a_bad_file_names_its_cause_and_stores_nothing(companion, tmp_path, amity_state, old, new, cause):
    before = companion.metrics()
    (tmp_path / "state.json").write_text(json.dumps(amity_state()).replace(old, new))
    with pytest.raises(AetherValidationError, match=cause):
        companion.load_from_file(tmp_path / "state.json")
    assert companion.metrics() == before


@pytest.mark.parametrize("failing", ["os.fsync", "pathlib.Path.replace"])
def test_a_failed_export_leaves_the_old_file_and_no_other(companion, tmp_path, monkeypatch, failing):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "ada.json"
    companion.save_to_file(path)
    before = path.read_bytes(), sorted(tmp_path.iterdir())
    companion.add_episode("note", "new")
    monkeypatch.setattr(failing, fail)
    with pytest.raises(RepositoryError, match="No space"):
        companion.save_to_file(path)
    assert (path.read_bytes(), sorted(tmp_path.iterdir())) == before


def test_an_export_cannot_overwrite_the_save(companion, tmp_path):
    with pytest.raises(AetherValidationError, match="own save"):
        companion.save_to_file(tmp_path / "companion.db")


def test_a_periodic_save_runs_only_when_asked_and_stops_with_the_latest(opened, tmp_path, monkeypatch):
    def savers():
        return [each for each in threading.enumerate() if each.name == "aether-periodic-save"]

    def fsync(descriptor, real=os.fsync):
        if threading.current_thread() in savers():
            ran.set()
        real(descriptor)

    ran, path = threading.Event(), tmp_path / "ada.json"
    monkeypatch.setattr(os, "fsync", fsync)
    with opened() as companion:
        assert savers() == []
        companion.start_periodic_save(path, 0.01)
        with pytest.raises(AetherValidationError, match="already"):
            companion.start_periodic_save(path)
        assert ran.wait(60)
        companion.add_episode("note", "last words")
    assert savers() == []
    assert "last words" in path.read_text("utf-8")


@pytest.mark.parametrize("first", ["home", "laptop"])
def test_a_correction_wins_when_two_companions_are_brought_together(tmp_path, first):
    def send(source, target):
        source.save_to_file(tmp_path / "sent.json")
        target.load_from_file(tmp_path / "sent.json")

    with Companion(pilot_signature="Ada") as home, Companion(pilot_signature="Ada") as laptop:
        episode = home.add_episode("note", {"text": "Her name is Mara"})
        send(home, laptop)
        home.correct(episode.id, {"text": "Her name is Maria"})
        pair = (home, laptop) if first == "home" else (laptop, home)
        send(*pair)
        send(*reversed(pair))
        assert [[each.text for each in who.recall("name")] for who in pair] == [["Her name is Maria"]] * 2
        laptop.correct(laptop.recall("name")[0].id, {"text": "Her name is Mara"})
        send(laptop, home)
        assert [each.text for each in home.recall("name")] == ["Her name is Mara"]
