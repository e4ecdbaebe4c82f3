import pytest
from server_house import cottage, new_session, new_world, ok, play, refusal

IN_THE_GARDEN = {"subject": "key", "attribute": "location", "value": "garden"}


@pytest.fixture
def world(client):
    return new_world(client, cottage() | {"intro": "The brass key is missing."})  # or its name would be only a word


@pytest.fixture
def session(client, world):
    session, _ = new_session(client, world)
    play(client, session, "tell Mara the key is in the garden")
    return session


@pytest.fixture
def mind(world, session):
    return f"{world}/minds/mara"


def held(client, mind):
    parts = [ok(client.get(f"{mind}/{part}")) for part in ("memories", "beliefs", "forgotten", "pending")]
    return parts, ok(client.get(mind))["holding_back"]


def curations(client, mind):
    return ok(client.get(f"{mind}/curations"))["items"]


def undo(client, mind, curation, **request):
    return client.post(f"{mind}/curations/{curation['id']}/undo", **request)


def test_every_change_is_undone_in_turn_by_another_worker(serve, client, session, mind):
    ok(client.post(f"{mind}/holds"))
    play(client, session, "tell Mara I was in the garden at 7 am")
    waiting, *_ = ok(client.get(f"{mind}/pending"))["items"]
    changes = [
        ("POST", "rulings/approve", {"fact": waiting["fact"]}),
        ("POST", "rulings/reject", {"fact": IN_THE_GARDEN}),
        ("POST", "rulings/approve", {"fact": IN_THE_GARDEN}),
        ("DELETE", "holds", None),
        ("POST", "holds", None),
        ("POST", "memories/mem_1/correct", {"text": "We spoke of quinces."}),
        ("POST", "memories/mem_1/pin", None),
        ("POST", "memories/mem_1/forget", None),
        ("POST", "memories/mem_1/restore", None),
    ]
    states = []
    for method, path, body in changes:
        states.append(held(client, mind))
        ok(client.request(method, f"{mind}/{path}", json=body))
        assert held(client, mind) != states[-1], path
    other = serve()
    listed = curations(other, mind)
    assert [each["about"] for each in listed if each["change"] == "reject"] == ["The brass key is in the Garden."]
    for curation, state in zip(listed, reversed(states), strict=False):
        ok(undo(other, mind, curation))
        assert held(client, mind) == state, curation
    assert [each["change"] for each in curations(client, mind)] == ["hold"]


def test_the_story_since_then_stands(client, session, mind):
    ok(client.post(f"{mind}/memories/mem_1/correct", json={"text": "We spoke of quinces."}))
    play(client, session, "take the lamp")
    ok(client.post(f"{mind}/memories/mem_1/pin"))
    _, correction = curations(client, mind)
    assert "key is in the garden" in correction["about"]
    for _ in range(2):
        ok(undo(client, mind, correction, headers={"Idempotency-Key": "1"}))
    newest, *_, first = ok(client.get(f"{mind}/memories"))["items"]
    assert "lamp" in newest["summary"] and first["perspective"] == correction["about"] and first["pinned"]
    assert ok(client.get(f"{mind}/beliefs", params={"words": "key", "status": "active"}))["items"]
    assert refusal(undo(client, mind, correction)) == (404, "not_found")


def test_a_change_that_was_overtaken_or_is_anothers_is_not_undone(client, world, mind):
    for text in ("Quinces.", "Medlars."):
        ok(client.post(f"{mind}/memories/mem_1/correct", json={"text": text}))
    later, earlier = curations(client, mind)
    before = held(client, mind)
    assert refusal(undo(client, mind, earlier)) == (409, "outdated")
    assert refusal(undo(client, f"{world}/minds/robin", later)) == (404, "not_found")
    assert held(client, mind) == before


def test_no_undo_brings_back_what_was_erased(client, mind):
    ok(client.post(f"{mind}/memories/mem_1/correct", json={"text": "Quinces."}))
    assert client.delete(f"{mind}/memories/mem_1").is_success
    (correction,) = curations(client, mind)
    assert "garden" not in correction["about"].casefold()
    assert refusal(undo(client, mind, correction)) == (409, "outdated")


def test_a_change_is_refused_once_the_story_has_left_what_was_seen(client, session, mind):
    seen = {"seen": ok(client.get(mind))["commit"]}
    ok(client.post(f"{session}/undo"))
    play(client, session, "take the lamp")  # which is now her mem_1
    assert refusal(client.post(f"{mind}/memories/mem_1/forget", params=seen)) == (409, "outdated")
    assert refusal(client.delete(f"{mind}/memories/mem_1", params=seen)) == (409, "outdated")
    seen = {"seen": ok(client.get(mind))["commit"]}
    play(client, session, "wait")
    ok(client.post(f"{mind}/memories/mem_1/forget", params=seen))
