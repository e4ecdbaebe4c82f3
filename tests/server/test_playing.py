import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from model_house import Scripted, faithful
from server_house import cottage, events_in, new_session, new_world, ok, play, refusal

from aether.server import Limits


@pytest.fixture
def world(client):
    return new_world(client, cottage())


@pytest.fixture
def session(client, world):
    return new_session(client, world)[0]


def carried(view):
    return [each["id"] for each in view["inventory"]]


def test_a_line_an_option_and_a_typed_action_are_each_a_turn(client, session):
    assert play(client, session, "take lamp")["text"] == "You pick up the lamp."
    options = {each["label"]: each for each in ok(client.get(f"{session}/options"))["items"]}
    ok(client.post(f"{session}/turns", json={"option_id": options["Take the hat"]["id"]}))
    last = ok(client.post(f"{session}/turns", json={"action": options["Go to the Garden"]["action"]}))
    assert (last["view"]["place"]["id"], sorted(carried(last["view"]))) == ("garden", ["hat", "lamp"])
    assert [each["message"] for each in ok(client.get(f"{session}/turns"))["items"]] == [
        "move",
        "pick_up_item",
        "take lamp",
    ]
    stale = client.post(f"{session}/turns", json={"option_id": options["Take the hat"]["id"]})
    assert refusal(stale) == (422, "invalid")


def test_options_are_paged_and_narrowed(client, session):
    about_the_hat = ok(client.get(f"{session}/options", params={"about": "hat"}))["items"]
    assert len(about_the_hat) > 2 and all("hat" in each["label"] for each in about_the_hat)
    page = ok(client.get(f"{session}/options", params={"about": "hat", "offset": 1, "limit": 1}))
    assert page == {"items": about_the_hat[1:2], "total": len(about_the_hat), "next_offset": 2}
    both = ok(client.get(f"{session}/options", params={"about": ["hat", "mara"]}))["items"]
    assert [each["label"] for each in both] == ["Ask Mara about the hat"]


def test_what_the_rules_refuse_is_no_error(client, session):
    told = ok(client.post(f"{session}/turns", json={"action": {"type": "drop_item", "parameters": {"item_id": "hat"}}}))
    assert told["refusals"] and told["understood"]
    assert not play(client, session, "frobnicate")["understood"]


def test_a_stream_gives_events_then_prose_then_the_result(client, session):
    events = events_in(client.post(f"{session}/turns/stream", json={"text": "take lamp. ask Mara about the hat"}))
    names = [name for name, _ in events]
    assert list(dict.fromkeys(names)) == ["event", "narration", "dialogue", "result"]
    assert "".join(data["shown"] for name, data in events if name == "narration") == events[-1][1]["text"]


def test_undo_redo_fork_and_checkout(client, world, session):
    first = play(client, session, "take lamp")
    play(client, session, "take hat")
    assert carried(ok(client.post(f"{session}/undo"))["view"]) == ["lamp"]
    assert ok(client.post(f"{session}/redo"))["turn_count"] == 2
    forked = ok(client.post(f"{session}/fork", json={"name": "bare", "from_turn_id": first["id"]}))
    assert (forked["branch_id"], carried(forked["view"])) == ("bare", ["lamp"])
    branches = ok(client.get(f"{world}/branches"))["items"]
    assert [(each["id"], each["parent_id"], each["checked_out"]) for each in branches] == [
        ("main", None, False),
        ("bare", "main", True),
    ]
    assert sorted(carried(ok(client.post(f"{session}/checkout", json={"branch_id": "main"}))["view"])) == [
        "hat",
        "lamp",
    ]


def test_a_session_left_on_another_branch_is_told_so_and_can_follow(client, world, session):
    other, player = new_session(client, world, "mara")
    ok(client.post(f"{session}/fork", json={"name": "aside"}))
    assert refusal(client.get(f"{other}/view", headers=player)) == (409, "other_branch")
    ok(client.post(f"{other}/checkout", json={"branch_id": "aside"}, headers=player))
    assert play(client, other, "take hat", player)["took_turn"]


def test_a_key_makes_a_turn_happen_once_on_any_worker(serve, client, session):
    key, second = {"Idempotency-Key": "one"}, serve()
    first = play(client, session, "wait", key)
    again = second.post(f"{session}/turns", json={"text": "wait"}, headers=key)
    assert (ok(again), again.headers["Idempotent-Replayed"]) == (first, "true")
    assert events_in(second.post(f"{session}/turns/stream", json={"text": "wait"}, headers=key))[-1][1] == first
    assert refusal(client.post(f"{session}/turns", json={"text": "south"}, headers=key)) == (422, "key_reused")
    assert ok(second.get(session))["turn_count"] == 1
    ok(client.post(f"{session}/undo"))
    assert refusal(second.post(f"{session}/turns", json={"text": "wait"}, headers=key)) == (409, "undone")


@pytest.mark.parametrize("route", ["/worlds", "{world}/ticks", "{world}/sessions", "{session}/undo", "{session}/fork"])
def test_a_key_makes_any_change_happen_once(client, world, session, route):
    play(client, session, "wait. wait")
    play(client, session, "wait")
    path, key = route.format(world=world, session=session), {"Idempotency-Key": "k"}
    first = ok(client.post(path, headers=key))
    stored = client.host.store.list_worlds()
    assert ok(client.post(path, headers=key)) == first
    assert client.host.store.list_worlds() == stored


def test_one_key_sent_many_times_at_once_is_one_turn(serve, client, session):
    workers = [client, serve()] * 4
    with ThreadPoolExecutor(8) as pool:
        turns = pool.map(lambda each: play(each, session, "wait", {"Idempotency-Key": "k"})["id"], workers)
    assert len(set(turns)) == ok(client.get(session))["turn_count"] == 1


def test_workers_see_each_others_turns_undos_and_deletions(serve, client, world, session):
    second = serve()
    play(second, session, "take lamp")
    assert carried(play(client, session, "take hat")["view"]) == ["lamp", "hat"]
    ok(second.post(f"{session}/undo"))
    assert carried(ok(client.get(f"{session}/view"))) == ["lamp"]
    assert second.delete(world).status_code == 204
    assert refusal(client.get(f"{session}/view")) == (404, "not_found")


def test_a_world_that_was_dropped_from_memory_plays_on(serve):
    client = serve(limits=Limits(worlds_in_memory=1))
    sessions = [new_session(client, new_world(client, cottage()))[0] for _ in range(2)]
    for line in ("take lamp", "take hat"):
        views = [play(client, each, line)["view"] for each in sessions]
    assert [carried(each) for each in views] == [["lamp", "hat"]] * 2


def test_ticks_pass_within_their_limit(client, world, session):
    before = ok(client.get(world))["clock"]["minute"]
    assert ok(client.post(f"{world}/ticks", json={"count": 90}))["clock"]["minute"] == before + 90
    assert refusal(client.post(f"{world}/ticks", json={"count": 1441})) == (422, "invalid")
    ok(client.post(f"{world}/ticks", json={"count": 5, "session_id": session.split("/")[-1]}))
    assert ok(client.post(f"{session}/undo"))["view"]["clock"]["minute"] == before + 90


def test_lists_come_in_pages(client, world):
    first = ok(client.get(f"{world}/cast", params={"limit": 2}))
    rest = ok(client.get(f"{world}/cast", params={"offset": first["next_offset"]}))
    assert [each["id"] for each in first["items"] + rest["items"]] == ["robin", "mara", "arthur"]
    assert (first["total"], rest["next_offset"]) == (3, None)


def test_a_reroll_changes_only_the_words(serve):
    manners = iter(["gently", "roughly"])
    client = serve(model=Scripted(script={"narrate": lambda _: f"You pick up the lamp {next(manners)}."}))
    session, _ = new_session(client, new_world(client, cottage()))
    assert play(client, session, "take lamp")["text"] == "You pick up the lamp gently."
    assert ok(client.post(f"{session}/reroll"))["text"] == "You pick up the lamp roughly."
    assert ok(client.get(session))["turn_count"] == 1


def test_a_stalled_model_holds_up_neither_another_world_nor_its_own(serve):
    called, released = threading.Event(), threading.Event()

    def narrate(prompt):
        if "pick up the lamp" in prompt:
            called.set()
            assert released.wait(60)
        return faithful(prompt)

    client = serve(model=Scripted(script={"narrate": narrate}))
    slow, quick = (new_session(client, new_world(client, cottage()))[0] for _ in range(2))
    with ThreadPoolExecutor(1) as pool:
        stalled = pool.submit(play, client, slow, "take lamp")
        try:
            assert called.wait(60)
            assert play(client, quick, "take hat")["text"] == "You pick up the hat, slowly."
            assert carried(ok(client.get(f"{slow}/view"))) == ["lamp"]
            assert not stalled.done()
        finally:
            released.set()
    assert stalled.result()["text"] == "You pick up the lamp, slowly."


def test_the_feed_gives_each_event_once_and_says_when_the_story_was_rewound(client, world, session):
    play(client, session, "take lamp. take hat. drop lamp")
    play(client, session, "south")
    types, feed = [], {"cursor": None, "items": [None]}
    while feed["items"]:
        feed = ok(
            client.get(f"{world}/events", params={"limit": 2} | ({"cursor": feed["cursor"]} if feed["cursor"] else {}))
        )
        types += [each["data"]["type"] for each in feed["items"] if each["actor_id"] == "robin"]
    assert types == ["item_picked_up", "item_picked_up", "item_dropped", "character_moved"]
    assert ok(client.get(f"{world}/events", params={"cursor": "now"}))["cursor"] == feed["cursor"]
    ok(client.post(f"{session}/undo"))
    play(client, session, "north")
    after = ok(client.get(f"{world}/events", params={"cursor": feed["cursor"]}))
    assert (after["rewound"], after["items"]) == (True, [])


def test_a_players_feed_has_what_others_did_in_front_of_it(client, world):
    (robin, as_robin), (mara, _) = (new_session(client, world, who) for who in ("robin", "mara"))

    def since(cursor):
        return ok(client.get(f"{robin}/perceptions", params={"cursor": cursor}, headers=as_robin))

    cursor = since("now")["cursor"]
    play(client, mara, "take hat")
    feed = since(cursor)
    assert [each["perspective"] for each in feed["items"]] == ["I saw Mara pick up the hat."]
    assert since(feed["cursor"]) == {"items": [], "cursor": feed["cursor"], "rewound": False}
    ok(client.post(f"{mara}/undo"))
    play(client, mara, "take lamp")
    assert since(feed["cursor"])["rewound"]


def test_a_world_of_no_named_scenario_is_the_manor(client):
    assert ok(client.post("/worlds"))["name"] == "The Halcyon of Wrackham"
    assert [each["id"] for each in ok(client.get("/scenarios"))["items"]] == ["manor", "town", "heist"]
