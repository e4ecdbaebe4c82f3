import math
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from aether.companion import Companion
from aether.errors import AetherValidationError, DuplicateError, RepositoryError


def exhaust(companion):
    return [companion.heartbeat({"text": f"beat {n}"}, "memory", 3) for n in range(13)]


def test_the_manual_s_code_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/companion.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks), "companion.md", "exec"), {})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "pilot_signature"),
        ({"pilot_signature": " "}, "pilot_signature"),
        ({"pilot_signature": None}, "pilot_signature"),
        ({"pilot_signature": "Ada", "capacity": 0}, "capacity"),
        ({"pilot_signature": "Ada", "stale_after": math.nan}, "stale_after"),
    ],
)
def test_a_companion_without_a_pilot_or_with_bad_options_makes_no_file(tmp_path, options, cause):
    with pytest.raises(AetherValidationError, match=cause):
        Companion(tmp_path / "companion.db", **options)
    assert list(tmp_path.iterdir()) == []


def test_priority_3_is_first_refused_on_the_13th_beat_which_stores_no_episode(companion):
    *accepted, refused = exhaust(companion)
    assert {each.status for each in accepted} == {"ok"}
    assert (refused.status, refused.origin, refused.priority, refused.energy) == ("refused", "memory", 3, 0.155)
    assert refused.reason.endswith("it needs 37 seconds of rest.")
    assert (refused.episode_id, len(companion.daily_recall())) == (None, 12)
    assert companion.rest(refused.rest_seconds - 1).refusing
    assert not companion.rest(1).refusing


def test_energy_survives_a_restart_and_returns_with_time_up_to_1(opened, clock):
    with opened() as first:
        exhaust(first)
    again = opened()
    assert (again.metrics().energy, again.metrics().refusing) == (0.155, True)
    clock.now += 0.5
    assert again.metrics().energy == 0.157
    clock.now += 1000
    assert again.metrics().energy == 1


MOVES = st.tuples(st.sampled_from(["beat", "rest", "wait", "jump back"]), st.floats(0, 10))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(MOVES, max_size=50))
@example([("beat", 10), ("rest", 5), ("wait", 5), ("rest", 10), ("beat", 0), ("beat", 10)])
def test_the_boundary_never_flaps_inside_its_margin(moves):
    now = [1e9]
    with Companion(pilot_signature="Ada", clock=lambda: now[0]) as companion:
        for _ in range(7):
            companion.heartbeat("warming up", priority=10)
        for move, amount in moves:
            before = companion.metrics()
            if move == "beat":
                reply = companion.heartbeat("again", priority=amount)
                assert (reply.status == "refused") == (before.refusing or reply.energy <= 0.2)
            elif move == "rest":
                companion.rest(amount * 3)
            else:
                now[0] += amount * (3 if move == "wait" else -3)
            after = companion.metrics()
            assert after.refusing == (before.refusing if 0.2 < after.energy <= 0.3 else after.energy <= 0.2)


def test_a_clock_that_jumps_back_neither_takes_energy_nor_gives_it_nor_stops_recovery(companion, clock):
    start = clock.now
    exhaust(companion)
    clock.now -= 10**6
    assert companion.metrics().energy == 0.155
    clock.now += 100
    assert companion.heartbeat("still here", priority=0).energy == 0.505
    clock.now = start
    assert companion.metrics().energy == 0.505
    assert [each.timestamp for each in companion.daily_recall()] == [start] * 13


def test_a_stale_packet_is_dropped_with_a_reason_and_costs_nothing(companion, clock):
    reply = companion.heartbeat("old news", sent_at=clock.now - 61)
    assert (reply.status, reply.energy, reply.episodes) == ("dropped", 1, 0)
    assert "61.0 seconds old" in reply.reason
    assert companion.heartbeat("news", sent_at=clock.now - 60).status == "ok"


@pytest.mark.parametrize(("sentiment", "mood"), [(1, "pleased"), (0, "neutral"), (-1, "discouraged")])
def test_sentiment_moves_the_mood_which_is_stored_and_drifts_back(opened, clock, sentiment, mood):
    assert opened().heartbeat({"text": "Well.", "sentiment": sentiment}).mood == mood
    again = opened()
    assert again.metrics().mood == mood
    clock.now += 3600
    assert again.metrics().mood == "neutral"


def test_only_a_sensory_beat_gives_a_reading(companion):
    companion.heartbeat({"lux": 3})
    companion.heartbeat({"lux": 5, "wind": {"knots": 2}, "text": "dusk", "sentiment": 0.1}, "sensory")
    assert [each.values for each in companion.sensor_readings()] == [{"lux": 5, "wind.knots": 2}]


def test_under_pressure_low_priorities_wait_and_the_highest_go_first(companion, clock):
    got, pressure = [], [0.8]
    companion.add_artery("radio", lambda packet: got.append(packet.priority), lambda: pressure[0])
    replies = [companion.heartbeat("ping", priority=each) for each in (1, 5, 6, 0, 4)]
    assert (got, replies[-1].held_back) == ([6], {"radio": 4})
    companion.erase(replies[-1].episode_id)
    pressure[0] = 0.55
    companion.heartbeat("ping", priority=2)
    assert got == [6, 5, 2, 1]
    clock.now += 61
    assert companion.heartbeat("ping").undelivered == ["radio did not get mem_4: it went stale."]


def test_a_full_artery_loses_its_lowest_priority(clock):
    with Companion(pilot_signature="Ada", clock=clock) as companion:
        companion.configure(depletion=0)
        companion.add_artery("radio", print, lambda: 1)
        *_, last = (companion.heartbeat("ping", priority=1 if n == 6 else 5) for n in range(101))
    assert last.undelivered == ["radio did not get mem_7: 100 packets were ahead of it."]


def test_an_artery_that_raises_harms_neither_the_beat_nor_the_others(companion):
    got = []
    companion.add_artery("broken", lambda packet: 1 / 0)
    companion.add_artery("log", got.append)
    with pytest.raises(DuplicateError):
        companion.add_artery("memory", got.append)
    replies = exhaust(companion)
    assert "ZeroDivisionError" in replies[0].undelivered[0]
    assert len(got) == replies[-1].episodes == 12


LOOP = {}
LOOP["self"] = LOOP


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"priority": each}, "priority") for each in (-1, 10.5, math.nan, "high", None)),
        ({"origin": ""}, "origin"),
        ({"payload": {"a": [math.nan]}}, r"payload\['a'\]\[0\].*NaN"),
        ({"payload": {"a": {1, 2}}}, "not JSON.*set"),
        ({"payload": {1: 2}}, "key 1"),
        ({"payload": None}, "JSON object"),
        ({"payload": LOOP}, "holds itself"),
        ({"payload": "x" * 100_001}, "larger"),
        ({"payload": "\ud800"}, "surrogate"),
        ({"payload": {"sentiment": 2}}, "sentiment"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(companion, arguments, cause):
    before = companion.metrics()
    with pytest.raises(AetherValidationError, match=cause):
        companion.heartbeat(**{"payload": "hello"} | arguments)
    assert companion.metrics() == before


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf])
def test_rest_takes_only_a_real_length_of_time(companion, seconds):
    with pytest.raises(AetherValidationError, match="seconds"):
        companion.rest(seconds)


def test_threads_share_one_budget_and_lose_no_write(companion, opened):
    def work(number):
        companion.add_episode("note", f"note {number}")
        companion.recall("note")
        return companion.heartbeat("beat").status

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(30))).count("ok") == 12
    assert len({each.id for each in opened().daily_recall()}) == 42


def test_a_closed_companion_says_so(companion):
    companion.close()
    with pytest.raises(RepositoryError, match="closed"):
        companion.recall("anything")
