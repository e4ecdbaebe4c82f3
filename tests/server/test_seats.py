"""Who plays whom, and where each stands after the author moves the world."""

import pytest
from server_house import bearer, cottage, new_session, new_world, ok, play, refusal

from aether.content import check_scenario


@pytest.fixture
def world(client):
    return new_world(client, cottage())


def invite(client, world, who="mara", player="Sam"):
    seat = ok(client.post(f"{world}/seats", json={"character_id": who, "player": player, "invited": True}))
    return f"{world}/sessions/{seat['id']}", bearer(seat["token"])


def story(client, session, headers=None):
    return ok(client.get(f"{session}/transcript", headers=headers))["entries"]


def is_played(client, world, who):
    return ok(client.get(f"{world}/minds/{who}"))["is_player"]


def test_a_seat_is_taken_once_handed_back_and_resumed(client, world):
    session, token = invite(client, world)
    play(client, session, "take hat", token)
    assert refusal(client.post(f"{world}/seats", json={"character_id": "mara"})) == (409, "duplicate")
    assert is_played(client, world, "mara")
    assert client.delete(session, headers=token).status_code == 204
    assert refusal(client.get(session, headers=token)) == (401, "unauthorized")
    assert refusal(client.post(f"{session}/turns", json={"text": "wait"})) == (409, "closed")
    assert not is_played(client, world, "mara") and ok(client.get(f"{world}/seats"))["items"] == []
    again, new_token = invite(client, world)
    assert again == session and new_token != token
    assert [each["line"] for each in story(client, session, new_token)] == [None, "take hat"]


def test_a_fork_from_before_a_guest_came_keeps_them_seated_and_tells_them(client, world):
    ok(client.post(f"{world}/ticks", json={"count": 10}))
    session, token = invite(client, world)
    play(client, session, "take hat", token)
    made = ok(client.post(f"{world}/branches", json={"minute": 484}))
    assert (made["fork_minute"] <= 484, made["last_minute"], made["checked_out"]) == (True, 484, True)
    assert [each["kind"] for each in story(client, session, token)] == ["opening", "notice"]
    assert is_played(client, world, "mara") and play(client, session, "take hat", token)["took_turn"]
    ok(client.post(f"{world}/checkout", json={"branch_id": "main"}))
    assert "another branch" in story(client, session, token)[-1]["text"]


def test_a_fork_that_is_refused_leaves_no_branch(client, world):
    for body in ({"minute": 9999}, {"name": "main"}, {"from_branch_id": "nowhere"}):
        assert client.post(f"{world}/branches", json=body).is_client_error
    assert ok(client.get(f"{world}/branches"))["total"] == 1


def test_ticks_that_name_another_branch_do_not_pass(client, world):
    ok(client.post(f"{world}/branches", json={"name": "other"}))
    assert refusal(client.post(f"{world}/ticks", json={"branch_id": "main"})) == (409, "other_branch")
    assert ok(client.get(world))["clock"]["minute"] == 480


def test_a_guest_with_no_intro_is_told_who_they_are_and_what_they_hide_and_want(client):
    scenario = cottage()
    scenario["characters"][1] |= {
        "role": "Cook",
        "secrets": [{"fact": ["key", "location", "study"]}],
        "goals": [{"description": "Keep the hat dry"}],
    }
    session, token = invite(client, new_world(client, scenario))
    opening = story(client, session, token)[0]["text"]
    assert all(each in opening for each in ("You are Mara (Cook).", "key is in the Study", "Keep the hat dry"))
    assert "Rain" not in opening + ok(client.get(session, headers=token))["intro"]


@pytest.mark.parametrize("may", [False, True])
def test_a_suspect_ends_the_story_only_if_the_scenario_allows(client, may):
    manor = check_scenario("manor")
    lucian = next(each for each in manor["characters"] if each["id"] == "lucian")
    lucian["settings"] |= {"may_end_story": may}
    world = new_world(client, manor)
    session, _ = new_session(client, world, "lucian")
    for line in ("accuse Arthur", "yes"):
        play(client, session, line)
    assert bool(ok(client.get(world))["ending"]) == may


def test_the_prologue_can_be_read_and_not_forked(client):
    world = new_world(client, "manor")
    (main,) = ok(client.get(f"{world}/branches"))["items"]
    assert main["first_minute"] < main["play_minute"] == main["last_minute"]
    refused = client.post(f"{world}/branches", json={"minute": main["play_minute"] - 1})
    assert "prologue" in refused.text
    assert ok(client.post(f"{world}/branches", json={"minute": main["play_minute"]}))["parent_id"] == "main"


def test_a_character_who_is_handed_back_does_not_answer_what_its_player_was_asked(client):
    world = new_world(client, "manor")
    (detective, _), (suspect, _) = new_session(client, world), new_session(client, world, "arthur")
    play(client, detective, "ask Arthur where he was at 9:15")
    play(client, detective, "hello Arthur")
    assert client.delete(suspect).status_code == 204
    assert "I was in" not in play(client, detective, "wait 3")["text"]
    assert play(client, detective, "ask Arthur where he was at 9:15")["text"].count("I was in") == 1
