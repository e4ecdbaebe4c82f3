import pytest
from server_house import cottage, new_session, new_world, ok, play, refusal

IN_THE_GARDEN = {"subject": "key", "attribute": "location", "value": "garden"}


@pytest.fixture
def world(client):
    """Arthur lies to Mara about the key, and she passes it on to Robin in the garden."""
    path = new_world(client, cottage())
    robin, arthur, mara = (new_session(client, path, who)[0] for who in ("robin", "arthur", "mara"))
    play(client, robin, "south")
    play(client, arthur, "south")
    lie = {"target_character_id": "mara", "claim": IN_THE_GARDEN, "truthfulness": "lie"}
    ok(client.post(f"{arthur}/turns", json={"action": {"type": "say_to", "parameters": lie}}))
    play(client, robin, "north")
    play(client, mara, "tell Robin the key is in the garden")
    return path


def where(client, world, **query):
    rooms = ok(client.get(f"{world}/map", params=query))["rooms"]
    return {figure["id"]: (room["id"], figure["truly"]) for room in rooms for figure in room["figures"]}


def belief_on_the_key(client, world, who):
    found = ok(client.get(f"{world}/minds/{who}/beliefs", params={"words": "key", "status": "active"}))["items"]
    return next((each for each in found if each["fact"]["attribute"] == "location"), None)


def test_the_map_is_the_truth_or_one_minds_picture_with_its_mistakes(client, world):
    assert where(client, world)["key"] == ("study", None)
    mistake = {"holder": {"id": "study", "name": "Study"}, "room_id": "study"}
    assert where(client, world, viewer="mara")["key"] == ("garden", mistake)


def test_the_past_and_other_branches_can_be_read_without_moving_the_world(client, world):
    (main,), before = ok(client.get(f"{world}/branches"))["items"], ok(client.get(world))
    assert "key" not in where(client, world, viewer="mara", minute=main["first_minute"])
    assert refusal(client.get(f"{world}/map", params={"minute": main["last_minute"] + 1})) == (422, "invalid")
    assert ok(client.get(world)) == before
    session = f"{world}/sessions/{ok(client.get(f'{world}/sessions'))['items'][0]['id']}"
    ok(client.post(f"{session}/fork", json={"name": "away"}))
    play(client, session, "north")
    assert [where(client, world, branch=each)["robin"][0] for each in ("main", "away")] == ["kitchen", "study"]


def test_a_belief_opens_to_the_lie_that_it_came_from(client, world):
    belief = belief_on_the_key(client, world, "mara")
    assert (belief["wrong"], belief["lie"]) == (True, True)
    (cause,) = ok(client.get(f"{world}/minds/mara/beliefs/{belief['id']}"))["support"]
    assert (cause["lie"], cause["teller"]["statement"]) == (True, "The brass key is in the Study.")


def test_a_lie_about_the_past_is_set_beside_what_its_teller_knew_of_that_time(client):
    world = new_world(client)
    play(client, new_session(client, world)[0], "ask Arthur where he was at 9:15")
    belief = ok(client.get(f"{world}/minds/player/beliefs"))["items"][0]
    (cause,) = ok(client.get(f"{world}/minds/player/beliefs/{belief['id']}"))["support"]
    assert cause["teller"]["statement"] == "Arthur was in the Cellar from 21:00 to 21:30."


def test_a_rumour_is_traced_from_teller_to_teller(client, world):
    (rumour,) = ok(client.get(f"{world}/rumours"))["items"]
    people = ok(client.get(f"{world}/rumours/{rumour['id']}"))["people"]
    assert [(each["told_by"], each["id"]) for each in people] == [
        (None, "arthur"),
        ("arthur", "mara"),
        ("mara", "robin"),
    ]


def test_a_decision_opens_to_its_goal_and_beliefs(client):
    world = new_world(client)
    ok(client.post(f"{world}/ticks", json={"count": 15}))
    decisions = ok(client.get(f"{world}/minds/lucian/decisions"))["items"]
    hiding = next(each for each in decisions if each["action_type"] == "hide")
    why = ok(client.get(f"{world}/minds/lucian/decisions/{hiding['id']}"))
    assert "Hide the Halcyon" in why["why"] and "Halcyon" in why["outcome"][0]
    assert ok(client.get(f"{world}/minds/lucian"))["last_decision"] == decisions[0]


def test_a_belief_is_rejected_and_approved(client, world):
    ruling = {"fact": belief_on_the_key(client, world, "mara")["fact"]}
    ok(client.post(f"{world}/minds/mara/rulings/reject", json=ruling))
    assert belief_on_the_key(client, world, "mara") is None
    ok(client.post(f"{world}/minds/mara/rulings/approve", json=ruling))
    assert belief_on_the_key(client, world, "mara")["fact"] == ruling["fact"]


def test_held_beliefs_wait_until_released(client):
    world = new_world(client, cottage())
    assert ok(client.post(f"{world}/minds/mara/holds", json={"attribute": "location"}))["holding_back"]
    play(client, new_session(client, world)[0], "tell Mara the hat is in the garden")
    assert [each["fact"]["value"] for each in ok(client.get(f"{world}/minds/mara/pending"))["items"]] == ["garden"]
    assert not ok(client.delete(f"{world}/minds/mara/holds"))["holding_back"]


def test_a_memory_is_corrected_pinned_forgotten_and_restored(client, world):
    mind = f"{world}/minds/mara"
    memory = ok(client.get(f"{mind}/memories"))["items"][0]["id"]
    ok(client.post(f"{mind}/memories/{memory}/correct", json={"text": "We spoke of quinces."}))
    ok(client.post(f"{mind}/memories/{memory}/forget"))
    assert [each["id"] for each in ok(client.get(f"{mind}/forgotten"))["items"]] == [memory]
    for change in ("restore", "pin"):
        ok(client.post(f"{mind}/memories/{memory}/{change}"))
    (found,) = ok(client.get(f"{mind}/memories", params={"words": "quince"}))["items"]
    assert (found["perspective"], found["pinned"]) == ("We spoke of quinces.", True)


def test_words_erased_on_one_worker_are_gone_from_another_and_from_its_past(serve, client):
    world, second = new_world(client, cottage()), serve()
    session, _ = new_session(client, world)
    play(client, session, 'tell Mara "the password is zanzibar"')
    asked = [(f"{world}/minds/mara/memories", {}), (f"{world}/minds/mara/memories", {"branch": "main"})]
    asked += [(f"{session}/turns", {}), (f"{world}/events", {})]
    assert all("zanzibar" in second.get(path, params=query).text for path, query in asked)
    memory = ok(client.get(f"{world}/minds/mara/memories", params={"words": "zanzibar"}))["items"][0]["id"]
    assert client.delete(f"{world}/minds/mara/memories/{memory}").status_code == 204
    assert not any("zanzibar" in second.get(path, params=query).text for path, query in asked)


def test_a_sentence_can_be_ruled_on(client, world):
    ok(client.post(f"{world}/minds/mara/rulings/reject", json={"fact": "The well is poisoned."}))
    assert client.post(f"{world}/minds/mara/rulings/reject", json={"fact": " "}).status_code == 422
