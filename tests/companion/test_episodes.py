import json

import pytest

from aether import Aether
from aether.errors import AetherValidationError, NotFoundError, StaleWorldError


def texts(episodes):
    return [each.text for each in episodes]


def test_two_pilots_in_one_file_never_see_each_other_s_episodes(opened):
    ada, bo = opened("Ada"), opened("Bo")
    episode = ada.add_episode("note", "The spare key is under the pot.")
    assert bo.recall("key") == bo.daily_recall() == bo.audit() == []
    for method in (bo.episode, bo.forget, bo.erase):
        with pytest.raises(NotFoundError):
            method(episode.id)
    assert opened("Ada").recall("key") == [episode]


def test_a_write_is_stored_when_it_returns_and_a_stale_writer_changes_nothing(opened):
    first, second = opened(), opened()
    first.add_episode("note", "one")
    with pytest.raises(StaleWorldError):
        second.add_episode("note", "two")
    assert second.daily_recall() == []
    assert texts(opened().daily_recall()) == ["one"]


def test_content_comes_back_as_given_and_only_its_words_are_searched(companion, opened):
    content = {"text": "{actor} [be] 猫 \x00", "$text": [1, 2], "more": {"pet": "Biscuit", "none": None}}
    episode = companion.add_episode("note", content)
    again = opened()
    assert again.recall("biscuit") == again.recall("猫") == [episode]
    assert episode.content == content
    assert again.recall("null") == []


def test_correct_forget_and_restore_reach_recall_and_the_audit(companion, opened):
    episode = companion.add_episode("fact", "Sister in Leeds.")
    assert companion.recall("Leeds") == [episode]
    corrected = companion.correct(episode.id, "Sister in York.")
    assert (corrected.id, corrected.event_type, companion.recall("Leeds")) == (episode.id, "fact", [])
    companion.forget(episode.id)
    assert (companion.recall("York"), companion.episode(episode.id).status) == ([], "forgotten")
    companion.restore(episode.id)
    assert opened().recall("York") == [corrected]
    assert [(each.cause, each.description) for each in opened().audit()] == [
        ("companion: add_episode", "Remembered: Sister in Leeds."),
        ("companion: correct", "Corrected “Sister in Leeds.” to “Sister in York.”"),
        ("companion: forget", "Forgot: Sister in York."),
        ("companion: restore", "Restored: Sister in York."),
    ]


def test_daily_recall_gives_the_latest_in_its_window_and_decay_only_ranks(companion, clock):
    for day in range(4):
        companion.add_episode("note", f"tea {day}")
        clock.now += 80_000
    assert texts(companion.daily_recall()) == ["tea 3"]
    assert texts(companion.daily_recall(days=9, limit=2)) == ["tea 2", "tea 3"]
    clock.now += 10**9
    companion.add_episode("note", "tea 4", importance=0.1)
    found = companion.recall("tea")
    assert (len(found), found[0].text) == (5, "tea 4")


def test_past_capacity_the_least_valuable_go_first_and_are_counted(opened, clock):
    companion = opened(capacity=3)
    companion.pin(companion.add_episode("note", "pinned", importance=0).id)
    companion.add_episode("note", "wedding", importance=0.9)
    companion.add_episode("note", "old lunch")
    clock.now += 5 * 86_400
    companion.add_episode("note", "new errand", importance=0.3)
    again = opened()
    assert again.add_episode("note", "trifle", importance=0.01).status == "forgotten"
    assert texts(again.daily_recall(9)) == ["pinned", "wedding", "new errand"]
    assert opened().metrics().episodes_evicted == 2
    assert texts(opened(capacity=1).daily_recall(9)) == ["pinned"]
    assert opened("Bo").settings.memory_capacity == 20_000


def test_any_character_can_have_a_capacity_and_undo_takes_an_eviction_back():
    aether = Aether()
    world = aether.create_world("House")
    mara, arthur = world.create_character("Mara"), world.create_character("Arthur")
    mara.configure(memory_capacity=1)
    session = world.create_session()
    for who in (mara, arthur):
        who.remember("A dull day.", importance=0.06)
    aether.save(world)
    aether.tick(world, 600, session=session)
    assert (len(mara.memory), len(arthur.memory)) == (1, 0)
    mara.remember("A fire.")
    aether.save(world, session)
    assert (mara.memory.evicted_count, mara.recall("dull")) == (1, [])
    aether.undo(world, session)
    assert (mara.memory.evicted_count, len(mara.recall("dull"))) == (0, 1)


@pytest.mark.parametrize("fate", ["held", "forgotten", "evicted"])
def test_erase_leaves_no_byte_of_any_version(opened, tmp_path, fate):
    def on_disk():
        return b"".join(each.read_bytes() for each in tmp_path.iterdir()).lower()

    companion, other = opened(capacity=2), opened("Bo")
    other.add_episode("note", "bystander")
    episode = companion.add_episode("xylophonic", {"text": "quokka", "zugzwang": 1}, importance=0.1)
    companion.correct(episode.id, "narwhal")
    assert companion.recall("narwhal")
    companion.start_periodic_save(tmp_path / "export.json", 3600)
    if fate == "forgotten":
        companion.forget(episode.id)
    for _ in range(2 if fate == "evicted" else 1):
        companion.add_episode("note", "keepsake")
    words = [b"xylophonic", b"quokka", b"zugzwang", b"narwhal"]
    assert all(word in on_disk() for word in words)
    companion.erase(episode.id)
    assert [word for word in words if word in on_disk()] == []
    for each in (companion, opened()):
        assert each.recall("narwhal quokka") == []
        assert (each.episode(episode.id).status, each.episode(episode.id).content) == ("erased", {})
        assert each.audit()[0].description == "Remembered: [erased]"
        assert each.recall("keepsake")
    with pytest.raises(AetherValidationError, match="erased"):
        companion.restore(episode.id)


def test_readings_live_in_a_ring_whose_overflow_is_stored(companion, opened, tmp_path, clock, amity_state):
    samples = [{"timestamp": clock.now, "lux": n} for n in range(999)]
    (tmp_path / "in.json").write_text(json.dumps(amity_state(sensory_samples=samples, buffer_overflow_count=0)))
    companion.load_from_file(tmp_path / "in.json")
    for n in range(999, 1003):
        companion.add_sensor_reading({"lux": n})
    with pytest.raises(AetherValidationError, match="NaN"):
        companion.add_sensor_reading({"lux": float("nan")})
    again = opened()
    assert (again.metrics().readings, again.metrics().readings_overflowed) == (1000, 3)
    assert dict(again.sensor_summary()["lux"]) == {
        "count": 1000,
        "minimum": 3,
        "maximum": 1002,
        "mean": 502.5,
        "latest": 1002,
    }


def test_a_companion_is_an_ordinary_character_in_an_ordinary_save(opened, tmp_path):
    reply = opened().heartbeat({"text": "The cat is Biscuit.", "sentiment": 1})
    with Aether.sqlite(tmp_path / "companion.db") as aether:
        world = aether.load_world(aether.list_worlds()[0].id)
        character = world.characters["companion"]
        assert (character.state.emotion, character.energy.level) == (reply.mood, reply.energy)
        character.memory.correct(character.recall("cat")[0].id, "The cat is Crumb.")
        aether.save(world)
    assert opened().episode(reply.episode_id).content == {"text": "The cat is Crumb."}


def test_restoring_at_capacity_evicts_another_unless_all_are_pinned(opened):
    companion = opened(capacity=1)
    slight = companion.add_episode("note", "slight", importance=0.1)
    weighty = companion.add_episode("note", "weighty", importance=0.9)
    assert companion.restore(slight.id).status == "held"
    assert companion.episode(weighty.id).status == "forgotten"
    companion.pin(slight.id)
    with pytest.raises(AetherValidationError, match="pinned episodes fill the capacity"):
        companion.restore(weighty.id)
    assert companion.metrics().episodes_evicted == 2


def test_an_erased_episode_cannot_be_changed_and_says_why(companion):
    companion.erase(gone := companion.add_episode("note", "private").id)
    for change in (companion.pin, companion.forget, companion.restore, lambda each: companion.correct(each, "x")):
        with pytest.raises(AetherValidationError, match="was erased"):
            change(gone)


def test_a_packet_that_is_held_back_is_corrected_or_forgotten_with_its_episode(companion):
    outbox, pressure = [], [1.0]
    companion.add_artery("radio", outbox.append, pressure=lambda: pressure[0])
    wrong, idle = (companion.heartbeat(each).episode_id for each in ("wrong", "idle"))
    companion.correct(wrong, "right")
    companion.forget(idle)
    pressure[0] = 0
    companion.heartbeat("next")
    assert [packet.payload["text"] for packet in outbox] == ["right", "next"]
