"""A worker whose writes keep losing to another's."""

import pytest
from server_house import cottage, new_session, new_world, ok, refusal

from aether import StaleWorldError
from aether.repositories import SQLiteStore
from aether.server import hosting


class Outrun(SQLiteStore):
    losses = 0

    def write(self, world_id, revision, batch):
        if self.losses:
            self.losses -= 1
            raise StaleWorldError("Another worker wrote first.")
        return super().write(world_id, revision, batch)


@pytest.fixture
def seated(serve, tmp_path):
    with Outrun(tmp_path / "outrun.db") as store:
        client = serve(store=store)
        session, _ = new_session(client, new_world(client, cottage()))
        yield client, f"{session}/turns", store


def test_a_turn_that_loses_many_times_lands_once(seated):
    client, turns, store = seated
    store.losses = 30
    ok(client.post(turns, json={"text": "wait"}))
    assert (store.losses, len(ok(client.get(turns))["items"])) == (0, 1)


def test_when_patience_runs_out_it_has_tried_twice_and_done_nothing(seated, monkeypatch):
    client, turns, store = seated
    monkeypatch.setattr(hosting, "PATIENCE", 0)
    store.losses = 30
    assert refusal(client.post(turns, json={"text": "wait"})) == (503, "unavailable")
    assert (store.losses, ok(client.get(turns))["items"]) == (28, [])
