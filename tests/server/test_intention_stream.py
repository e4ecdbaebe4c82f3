import time

import pytest
from served_keep import ServedKeep
from server_house import Servers, events_in

from aether import Aether
from aether.server.intentions import IntentionWatch
from aether.server.pulse import Pulse
from aether.server.routes.hosted import intending


@pytest.fixture
def keep(serve):
    return ServedKeep(serve({}))


def ended(intention, cause, reason=None):
    return "ended", {"id": intention["id"], "actor_id": intention["actor_id"], "cause": cause, "reason": reason}


@pytest.mark.parametrize("on_another_worker", [False, True])
def test_it_tells_of_each_that_is_formed_resolved_or_withdrawn(serve, keep, on_another_worker):
    """The other worker looks once a second, so it finds several that have come and gone."""
    [walk] = keep.tick()["intentions"]
    with keep.following(serve({}) if on_another_worker else None) as events:
        assert next(events) == ("pending", {"items": [walk]})
        keep.resolve(walk)
        [take] = keep.tick()["intentions"]
        keep.want("ben", "Get out", "ben", "location", "gate", priority=90)
        ticked = keep.tick()
        [withdrawn], [flight] = ticked["withdrawn"], ticked["intentions"]
        keep.resolve(flight, succeeded=False)
        assert [next(events) for _ in range(5)] == [
            ended(walk, "resolved"),
            ("intention", take),
            ended(take, "withdrawn", withdrawn["withdrawn"]),
            ("intention", flight),
            ended(flight, "resolved"),
        ]


def test_a_slot_ends_what_is_gone_and_gives_what_is_pending_afresh(keep):
    [walk] = keep.tick()["intentions"]
    keep.save("early")
    keep.resolve(walk)
    [take] = keep.tick()["intentions"]
    keep.save("late")
    with keep.following() as events:
        next(events)
        for slot, gone, back in (("early", take, walk), ("late", walk, take)):
            keep.post(f"slots/{slot}/load")
            assert [next(events), next(events)] == [ended(gone, "rewound"), ("pending", {"items": [back]})]


def test_one_that_was_resolved_and_brought_back_between_two_looks_is_given_again(keep):
    watch, world_id = IntentionWatch(), keep.path.split("/")[-1]
    [walk] = keep.tick()["intentions"]
    keep.save("early")
    before = keep.client.host.read(world_id, watch.news)
    assert keep.client.host.read(world_id, watch.news) == []
    keep.resolve(walk)
    keep.post("slots/early/load")
    assert keep.client.host.read(world_id, watch.news) == before


def test_it_follows_a_program_that_writes_to_the_store_and_ends_when_the_world_does(serve, keep):
    [walk] = keep.tick()["intentions"]
    with keep.following() as events, Aether.sqlite(serve.path) as aether:
        next(events)
        world = aether.load_world(keep.path.split("/")[-1])
        world.remove("ben")
        aether.save(world)
        assert next(events) == ended(walk, "withdrawn")
        keep.client.delete(keep.path)
        assert [(name, data["error"]["code"]) for name, data in events] == [("error", "not_found")]


def test_it_ends_when_its_time_is_up_and_says_meanwhile_that_it_is_there(keep, monkeypatch):
    url = f"{keep.path}/intentions/stream"
    assert events_in(keep.client.get(url, params={"seconds": 0})) == [("pending", {"items": []})]
    monkeypatch.setattr(intending, "LONGEST_SILENCE", 0.01)
    with keep.following() as events:
        assert [next(events)[0] for _ in range(3)] == ["pending", "", ""]


def test_a_listener_that_leaves_is_let_go(keep, monkeypatch):
    waits, after = [], Pulse.after

    async def counted(*arguments):
        waits.append("begun")
        try:
            return await after(*arguments)
        finally:
            waits.append("over")

    def wait_for(word):
        deadline = time.monotonic() + 10
        while word not in waits and time.monotonic() < deadline:
            time.sleep(0.01)

    monkeypatch.setattr(Pulse, "after", counted)
    with keep.following():
        wait_for("begun")
    wait_for("over")
    keep.tick()
    assert waits == ["begun", "over"]


def test_a_server_that_stops_ends_its_streams_in_good_order(serve, keep):
    with (
        Servers(serve.path) as other,
        keep.client.stream("GET", f"{other({}).base_url}{keep.path}/intentions/stream") as response,
    ):
        lines = response.iter_lines()
        assert next(lines) == "event: pending"
        other.close()
        assert len(list(lines)) == 2  # one that was cut off would raise
