import json
import re

import pytest
from fault_tools import FailingStore
from server_house import TOKEN, bearer, cottage, new_session, new_world, ok, play, refusal

from aether.repositories import InMemoryStore
from aether.server import Limits

_UNIQUE = re.compile(r'(?:session|turn|reply|evt)_[0-9a-f]+|"created_at":"[^"]*"|"cursor":"[0-9.]+"')


@pytest.fixture
def client(serve):
    return serve(token=TOKEN)


def routes(client):
    paths = ok(client.get("/openapi.json"))["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def filled(path, world, session, character):
    names = {"world_id": world.split("/")[-1], "session_id": session.split("/")[-1], "character_id": character}
    others = {"belief_id": "belief_1", "memory_id": "mem_1", "decision_id": "decision_1", "rumour_id": "rumour_0"}
    others |= {"intention_id": "intention_1", "slot_name": "quick", "goal_id": "goal_1", "outcome": "fail"}
    return path.format(**names, **others, change="pin", curation_id="curation_1", ruling="approve")


def test_every_route_needs_a_token(client):
    assert len(routes(client)) > 35
    for method, path in routes(client):
        for headers in ({"Authorization": ""}, bearer("not-the-authors-token"), bearer("player.e30.00")):
            assert refusal(client.request(method, filled(path, "w", "s", "c"), headers=headers)) == (
                401,
                "unauthorized",
            )


def test_a_player_is_refused_everything_of_anothers(client):
    world, elsewhere = new_world(client, cottage()), new_world(client, cottage())
    (_, player), (other, _) = new_session(client, world), new_session(client, world, "arthur")
    open_to_all = {"/server", "/v1/models", "/v1/chat/completions"}
    own_world = {f"/worlds/{{world_id}}/{each}" for each in ("map", "pulse", "rumours", "rumours/{rumour_id}")}
    for method, path in routes(client):
        for asked in [elsewhere] * (path not in open_to_all) + [world] * (path not in open_to_all | own_world):
            response = client.request(method, filled(path, asked, other, "arthur"), headers=player)
            assert refusal(response) == (403, "forbidden"), (method, path)
    for query in ({"viewer": "arthur"}, {"viewer": "nobody"}, {"minute": 480}, {"branch": "main"}):
        assert refusal(client.get(f"{world}/map", params=query, headers=player)) == (403, "forbidden")


def test_twin_worlds_give_a_player_the_same_answers_on_every_route(serve):
    def everything_told(scenario, *, as_player):
        client = serve(token=TOKEN, store=InMemoryStore())
        world = new_world(client, scenario, id="twin")
        (session, player), (arthur, _) = new_session(client, world), new_session(client, world, "arthur")
        play(client, arthur, "go down")
        headers, told = player if as_player else {}, []
        moves = [{"text": each} for each in ("take key", "ask Mara where the key is", "ask Arthur about the vault")]
        moves += [{"action": {"type": "examine", "parameters": {"item_id": each}}} for each in ("key", "lamp")]
        for move in moves:
            told += [client.post(f"{session}/turns{each}", json=move, headers=headers) for each in ("", "/stream")]
        for method, path in routes(client):
            if method == "GET":
                told.append(client.get(filled(path, world, session, "robin"), headers=headers))
        return [(each.status_code, _UNIQUE.sub("", each.text)) for each in told]

    twins = cottage("study", "quince"), cottage("vault", "medlar")
    first, second = (everything_told(each, as_player=True) for each in twins)
    assert first == second
    assert sum(status == 200 for status, _ in first) > 20 and "quince" not in json.dumps(first)
    assert everything_told(twins[0], as_player=False) != everything_told(twins[1], as_player=False)


def test_a_player_is_not_told_that_it_was_lied_to(client):
    world = new_world(client)
    session, player = new_session(client, world)
    assert play(client, session, "ask Arthur where he was at 9:15", player)["backstage"] is None
    for headers, lie in ((player, False), ({}, True)):
        belief = ok(client.get(f"{world}/minds/player/beliefs", headers=headers))["items"][0]
        (cause,) = ok(client.get(f"{world}/minds/player/beliefs/{belief['id']}", headers=headers))["support"]
        rumour = ok(client.get(f"{world}/rumours/{belief['rumour_id']}", headers=headers))
        assert belief["lie"] == cause["lie"] == bool(cause["teller"]) == rumour["lie"] == lie


def test_a_player_can_rewind_only_a_world_that_is_its_alone(client):
    world = new_world(client, cottage())
    session, player = new_session(client, world)
    play(client, session, "wait", player)
    ok(client.post(f"{session}/fork", headers=player))
    ok(client.post(f"{session}/undo", headers=player))
    new_session(client, world, "mara")
    play(client, session, "wait", player)
    for deed, body in (("undo", None), ("redo", None), ("fork", None), ("checkout", {"branch_id": "main"})):
        assert refusal(client.post(f"{session}/{deed}", json=body, headers=player)) == (403, "shared_world")
    ok(client.post(f"{session}/undo"))


def test_a_token_is_good_on_every_worker_until_it_is_replaced(serve, client):
    session, player = new_session(client, new_world(client, cottage()))
    second = serve(token=TOKEN)
    assert ok(second.get("/server", headers=player))["session_id"] == session.split("/")[-1]
    renewed = bearer(ok(client.post(f"{session}/token"))["token"])
    assert refusal(second.get(session, headers=player)) == (401, "unauthorized")
    ok(second.get(session, headers=renewed))


def test_with_no_token_only_loopback_names_and_known_pages_are_answered(serve):
    client = serve(origins=["http://localhost:5173"])
    for headers in ({"Host": "game.example"}, {"Origin": "http://game.example"}, {"Origin": "null"}):
        assert refusal(client.post("/worlds", headers=headers)) == (403, "forbidden")
    assert not ok(client.get("/worlds", headers={"Host": "localhost:1"}))["items"]
    allowed = client.get("/worlds", headers={"Origin": "http://localhost:5173"})
    assert allowed.headers["Access-Control-Allow-Origin"] == "http://localhost:5173"


def test_bodies_and_rates_are_limited(serve):
    client = serve(limits=Limits(body_bytes=2000, player_rate=0.001))
    assert refusal(client.post("/worlds", content=iter([b" " * 1500] * 2))) == (413, "too_large")
    session, player = new_session(client, new_world(client))
    ok(client.get(session, headers=player))
    second = client.get(session, headers=player)
    assert refusal(second) == (429, "too_many_requests") and int(second.headers["Retry-After"]) > 900
    ok(client.get(session))


def test_a_scenario_that_is_sent_can_name_no_file_and_no_code(client, tmp_path):
    (tmp_path / "ties.csv").write_text("robin,mara\n")
    (tmp_path / "card.json").write_text('{"name": "Marker", "description": "MARKER"}')
    (tmp_path / "whole.json").write_text(json.dumps(cottage()))
    carded = {"name": "Guest", "location": "kitchen", "card": str(tmp_path / "card.json")}
    learned = {"name": "Guest", "lorebooks": [str(tmp_path / "card.json")]}
    named = [{"ties": str(tmp_path / "ties.csv")}, {"characters": [carded]}, {"characters": [learned]}]
    for change in (*named, {"modules": ["os"]}):
        response = client.post("/worlds", json={"document": cottage() | change})
        assert refusal(response) == (422, "invalid")
        assert any(each in response.text for each in ("may not name a file", "has no folder", "There is no module"))
    assert refusal(client.post("/worlds", json={"scenario": str(tmp_path / "whole.json")})) == (422, "invalid")
    assert not ok(client.get("/worlds"))["items"]


def test_every_failure_has_one_shape(client):
    json_body = {"Content-Type": "application/json"}
    assert refusal(client.get("/nowhere")) == refusal(client.get("/worlds/none")) == (404, "not_found")
    assert refusal(client.put("/worlds")) == (405, "method_not_allowed")
    assert refusal(client.post("/worlds", content="{", headers=json_body)) == (400, "malformed")
    assert "sceanrio" in client.post("/worlds", json={"sceanrio": "manor"}).json()["error"]["message"]
    new_world(client, cottage(), id="slot")
    assert refusal(client.post("/worlds", json={"id": "slot"})) == (409, "duplicate")


def test_a_failing_store_loses_nothing_and_tells_a_player_nothing(serve):
    store = FailingStore(InMemoryStore())
    client = serve(store=store)
    session, player = new_session(client, new_world(client, cottage()))
    for after in (False, True):  # the write fails, and then only its answer is lost
        headers = player | {"Idempotency-Key": str(after)}
        store.arm(1, writes_only=True, after=after)
        failed = client.post(f"{session}/turns", json={"text": "wait"}, headers=headers)
        assert refusal(failed) == (503, "unavailable") and "store" not in failed.text
        play(client, session, "wait", headers)
    assert ok(client.get(session))["turn_count"] == 2
