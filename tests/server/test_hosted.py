"""The calls of docs/hosted.md, over HTTP."""

import json

import pytest
from hosted_house import Keep
from served_keep import HIDING, WALK, ServedKeep, fact
from server_house import TOKEN, cottage, new_session, new_world, ok, play, refusal

from aether.server import Limits

INVALID = 422, "invalid"


@pytest.fixture
def keep(serve):
    return ServedKeep(serve({}, token=TOKEN))


def deeds(intentions):
    return [(each["actor_id"], each["label"]) for each in intentions]


def test_the_story_is_the_one_that_the_sdk_tells(keep):
    theft = {"text": "{actor} [pocket] a ring.", "actor": "thief", "facts": [fact("thief", "stole", "ring")]}
    theft |= {"unseen": ["watchman"]}
    direct, near = Keep().with_errands(), {"watchman": ["sergeant", "thief"]}
    guard = {"role": "guard", "factions": ["watch"]}
    for who, about in {"thief": {"role": "player"}, "watchman": guard, "sergeant": guard}.items():
        direct.world.create_character(who.title(), id=who, **about)
        keep.post("characters", name=who.title(), id=who, **about)
    direct.observe(**theft)
    direct.world.set_near(near)
    expected = [(each.id, each.label, each.words) for each in direct.play_out(6)]
    keep.post("observations", observations=[theft])
    keep.post("near", near=near)
    told = []
    for _ in range(6):
        for intention in keep.tick()["intentions"]:
            assert keep.resolve(intention)["accepted"]
            told.append((intention["id"], intention["label"], intention["words"]))
    assert told == expected and len(told) > 2


def test_an_intention_waits_until_it_is_resolved(keep):
    [walk] = keep.tick()["intentions"]
    assert walk["action"] == {"type": "walk_to", "target_id": None, "parameters": {"place": "urn"}}
    assert (walk["why"], walk["beliefs"]) == ("Get the coin", [fact("coin", "location", "urn")])
    assert not keep.tick(count=5)["intentions"] and keep.items("intentions") == [walk]
    keep.resolve(walk)
    [take] = keep.tick()["intentions"]
    assert keep.resolve(take, witnesses=["cy"], unseen=["di"])["events"] == 1
    assert [keep.believed(who) for who in ("ana", "ben", "cy", "di")] == ["urn", "ben", "ben", "ben"]
    assert refusal(keep.send(f"intentions/{take['id']}/resolve")) == (404, "not_found")


def test_a_failure_teaches_and_a_withdrawal_says_why(keep):
    [walk] = keep.tick()["intentions"]
    failed = keep.resolve(walk, succeeded=False, reason="The way is shut.", learned=[fact("coin", "location", "well")])
    assert not failed["accepted"] and "The way is shut." in failed["reason"]
    [again] = keep.tick()["intentions"]
    assert again["label"] == "walk to the well"
    keep.want("ben", "Get out", "ben", "location", "gate", priority=90)
    [withdrawn] = keep.tick()["withdrawn"]
    assert withdrawn["id"] == again["id"] and "Get out" in withdrawn["withdrawn"]
    assert keep.items("intentions", withdrawn=True) == [withdrawn] and not keep.resolve(again)["accepted"]


def test_a_tick_is_thought_in_slices(keep):
    keep.want("cy", "Go up", "cy", "location", "tower")
    begun = keep.tick(minds=0)
    assert (begun["still_to_think"], begun["intentions"]) == (4, [])
    slices = [keep.post("think", minds=2), keep.post("think")]
    assert [each["still_to_think"] for each in slices] == [2, 0]
    assert [each for one in slices for each in one["intentions"]] == keep.items("intentions") != []


def test_a_question_that_the_host_puts_is_answered_by_an_intention(keep):
    assert keep.post("characters", name="You", id="you", role="player")["is_player"]
    keep.post("near", near={"you": ["ana"]})
    question = {"type": "ask_question", "parameters": {"target_character_id": "ana", "about": fact("coin", "location")}}
    assert keep.post("actions", actor_id="you", action=question)["accepted"]
    [answer] = [each for each in keep.tick()["intentions"] if each["to"] == "you"]
    assert "urn" in answer["words"] and answer["action"]["parameters"]["claim"] == fact("coin", "location", "urn")
    keep.resolve(answer)
    assert keep.believed("you") == "urn"


def test_a_scenario_may_be_hosted(client):
    ben = {"name": "Ben", "goals": [{"description": "Go up", "want": ["ben", "location", "tower"]}]}
    verbs = {"walk_to": {"achieves": [["?actor", "location", "?place"]]}}
    world = new_world(client, {"name": "Keep", "hosted": True, "host_verbs": verbs, "characters": [ben]})
    assert ok(client.post(f"{world}/ticks"))["intentions"][0]["action"]["parameters"] == {"place": "tower"}
    assert refusal(client.post("/worlds", json={"scenario": "manor", "hosted": True})) == INVALID


def test_a_world_of_rooms_keeps_its_replies_and_refuses_a_hosts_calls(client):
    world = new_world(client, cottage())
    for _ in range(2):
        ticked = ok(client.post(f"{world}/ticks", headers={"Idempotency-Key": "1"}))
        assert list(ticked) == ["ticks", "actions", "events", "clock", "ending"]
    session, _ = new_session(client, world)
    assert list(ok(client.get(f"{session}/options"))["items"][0]["action"]) == ["type", "target_id", "parameters"]
    for route, body in {"ticks": {"minds": 1}, "think": {}, "near": {"near": {}}, "verbs": WALK}.items():
        response = client.post(f"{world}/{route}", json=body)
        assert refusal(response) == INVALID and "hosted" in response.text
    assert refusal(client.get(f"{world}/intentions/stream")) == INVALID


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"text": "Hm.", "witnesses": ["bob"]}, "'bob'"),
        ({"text": "Hm.", "importance": 7}, "importance"),
        ({"text": "Hm.", "witneses": []}, "witneses"),
        ({"text": "Hm.", "facts": [{"subject": "coin", "attribute": "size", "value": {}}]}, "facts"),
        ("A bell rang.", "Expected an Observation"),
    ],
)
def test_a_bad_observation_refuses_its_batch_with_its_index_and_cause(keep, bad, cause):
    revision = keep.revision
    response = keep.send("observations", "1", observations=[HIDING | {"witnesses": ["cy"]}, bad, {"importance": 9}])
    error = response.json()["error"]
    assert refusal(response) == INVALID and error["message"].startswith("Observation 1 was refused")
    [detail] = error["details"]
    assert detail.startswith("body.observations.1: ") and cause in detail
    assert keep.revision == revision and keep.believed("cy") is None
    assert keep.send("observations", "1", observations=[HIDING]).is_success, "the key is still free"


def test_whatever_is_sent_again_to_another_worker_is_done_once(serve, keep):
    [walk] = keep.tick()["intentions"]
    keep.save("early")
    first, second = keep.client, serve({}, token=TOKEN)
    calls = {
        "observations": {"observations": [HIDING]},
        "characters": {"name": "Eve"},
        "minds/cy/goals": {"description": "Go up", "want": fact("cy", "location", "tower")},
        "verbs": WALK,
        "near": {"near": {"ana": ["di"]}},
        "actions": {"actor_id": "ana", "action": {"type": "speak", "parameters": {"topic": "Hm."}}},
        f"intentions/{walk['id']}/resolve": {},
        "ticks": {"minds": 0},
        "think": {},
        "slots/early/load": {},
    }
    for route, body in calls.items():
        keep.client = first
        answer, revision = keep.send(route, route, **body), keep.revision
        keep.client = second
        again = keep.send(route, route, **body)
        assert answer.is_success and again.text == answer.text and again.headers["Idempotent-Replayed"], route
        assert keep.revision == revision
    assert refusal(keep.send("observations", "observations", observations=[])) == (422, "key_reused")


def test_a_fact_that_no_reply_could_quote_is_refused(keep):
    body = json.dumps({"description": "Hm", "want": fact("\ud800", "location", "urn")})
    response = keep.client.post(
        f"{keep.path}/minds/cy/goals", content=body, headers={"Content-Type": "application/json"}
    )
    assert refusal(response) == INVALID and not ok(keep.client.get(f"{keep.path}/minds/cy"))["goals"]


def test_a_batch_is_limited(serve):
    keep = ServedKeep(serve({}, limits=Limits(body_bytes=20_000)))
    assert refusal(keep.send("observations", observations=[HIDING] * 200)) == (413, "too_large")
    assert "1,000 observations at most" in keep.send("observations", observations=[{}] * 1001).text


def test_a_slot_brings_back_the_minds_and_what_was_pending(keep):
    [walk] = keep.tick()["intentions"]
    assert keep.save("before the theft") == {"name": "before the theft", "minute": 481}
    keep.resolve(walk)
    keep.resolve(keep.tick()["intentions"][0])
    keep.save("after")
    keep.post("slots/before the theft/load")
    assert keep.believed("ben") == "urn" and keep.items("intentions") == [walk]
    keep.post("slots/after/load")
    assert keep.believed("ben") == "ben" and not keep.items("intentions")
    assert keep.client.delete(f"{keep.path}/slots/after").status_code == 204
    assert [each["name"] for each in keep.items("slots")] == ["before the theft"]
    assert refusal(keep.send("slots/after/load")) == (404, "not_found")


def test_a_slot_changes_nobodys_seat(keep):
    keep.save("free")
    session, player = new_session(keep.client, keep.path, "ben")
    keep.save("played")
    keep.post("slots/free/load")
    assert not keep.tick()["intentions"]
    keep.client.delete(session, headers=player)
    keep.post("slots/played/load")
    assert deeds(keep.tick()["intentions"]) == [("ben", "walk to the urn")]


def test_a_hosted_character_that_is_handed_back_means_to_act_again(keep):
    [walk] = keep.tick()["intentions"]
    session, player = new_session(keep.client, keep.path, "ben")
    play(keep.client, session, "wait", player)
    keep.tick(count=3)
    assert not keep.items("intentions") and keep.items("intentions", withdrawn=True)[0]["id"] == walk["id"]
    assert keep.client.delete(session, headers=player).status_code == 204
    assert deeds(keep.tick()["intentions"]) == [("ben", "walk to the urn")]


def test_one_in_a_world_of_rooms_acts_again(client):
    world = new_world(client, cottage())
    session, _ = new_session(client, world, "mara")
    ok(client.post(f"{world}/minds/mara/goals", json={"description": "Hat", "want": fact("hat", "location", "mara")}))
    play(client, session, "wait")
    assert ok(client.post(f"{world}/ticks", json={"count": 3}))["actions"] == 0
    client.delete(session)
    ok(client.post(f"{world}/ticks", json={"count": 3}))
    assert "Mara picked up the hat." in client.get(f"{world}/happenings").text


def test_only_the_author_says_who_perceives_a_turn(serve):
    client = serve(token=TOKEN)
    world = new_world(client, cottage())
    session, player = new_session(client, world)
    speech = {"type": "speak", "parameters": {"claim": fact("cat", "colour", "grey")}}
    for onlookers in ({"unseen": ["arthur"]}, {"witnesses": ["nobody"]}, {"distracted": ["mara"]}):
        response = client.post(f"{session}/turns", json={"action": speech | onlookers}, headers=player)
        assert refusal(response) == (403, "forbidden")
    ok(client.post(f"{session}/turns", json={"action": speech | {"unseen": ["arthur"], "distracted": ["mara"]}}))
    heard = {who: "grey" in client.get(f"{world}/minds/{who}/beliefs").text for who in ("arthur", "mara")}
    assert heard == {"arthur": True, "mara": False}


def test_the_author_can_look_inside(keep):
    keep.post(
        "observations", observations=[{"actor": "ana", "target": "cy", "claim": fact("coin", "location", "well")}]
    )
    keep.resolve(keep.tick()["intentions"][0])
    keep.tick()
    paths = ok(keep.client.get("/openapi.json"))["paths"]
    looks = [path for path, methods in paths.items() if methods.get("get", {}).get("tags") == ["inside"]]
    [belief, *_], [decision, *_] = keep.items("minds/ben/beliefs"), keep.items("minds/ben/decisions")
    ids = {"belief_id": belief["id"], "decision_id": decision["id"], "rumour_id": keep.items("rumours")[0]["id"]}
    for path in looks:
        path = path.format(world_id=keep.path.split("/")[-1], character_id="ben", **ids)
        ok(keep.client.get(path, params={"name": "stop a thief", "a": "main", "b": "main"}))
    assert len(looks) > 15 and keep.items("misconceptions")[0]["truth"] == "The coin is in the urn."
    assert "Ana put the coin in the urn." in [each["text"] for each in keep.items("happenings")]
    idleness = keep.client.get(f"{keep.path}/minds/ben/idleness").text
    assert "means to take the coin, and waits for the host" in idleness and "no room" not in idleness


@pytest.mark.parametrize(("outcome", "status"), [("complete", "completed"), ("fail", "failed")])
def test_a_goal_is_ended(keep, outcome, status):
    [walk] = keep.tick()["intentions"]
    keep.post(f"minds/ben/goals/{walk['goal_id']}/{outcome}")
    assert [each["id"] for each in keep.tick()["withdrawn"]] == [walk["id"]]
    goals = keep.client.host.read(keep.path.split("/")[-1], lambda _, world: world.characters["ben"].goals.model_dump())
    assert [each["id"] for each in goals[status]] == [walk["goal_id"]]
    assert refusal(keep.send(f"minds/ben/goals/{walk['goal_id']}/{outcome}")) == (404, "not_found")


def test_a_patrol_is_given_its_round(keep):
    keep.post("minds/cy/goals", description="Walk the round", rooms=["tower", "gate"])
    assert ("cy", "walk to the tower") in deeds(keep.tick()["intentions"])


def test_a_character_is_removed_unless_it_is_played(keep):
    assert deeds(keep.tick()["intentions"]) == [("ben", "walk to the urn")]
    keep.post("sessions", character_id="cy")
    assert refusal(keep.client.delete(f"{keep.path}/characters/cy")) == INVALID
    assert keep.client.delete(f"{keep.path}/characters/ben").status_code == 204
    assert [each["id"] for each in keep.items("cast")] == ["ana", "cy", "di"]
    assert not keep.tick()["intentions"] and not keep.items("intentions")
    assert refusal(keep.client.delete(f"{keep.path}/characters/ben")) == (404, "not_found")
