"""What a screen shows a player, and how it hears of a change."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from server_house import cottage, new_session, new_world, ok, play, refusal


def scene(client, session, **query):
    return ok(client.get(f"{session}/scene", params=query))


@pytest.mark.parametrize(("scenario", "wanted"), [("manor", ("Search", "Take", "Show")), ("heist", ("Ask Minim",))])
def test_following_suggestions_moves_on_and_never_gives_up_or_ends_anything(client, scenario, wanted):
    session, _ = new_session(client, new_world(client, scenario))
    offered = set()
    for _ in range(40):
        suggestions = scene(client, session, limit=1)["suggestions"]
        offered.update(suggestions)
        turn = play(client, session, suggestions[0])
        assert turn["understood"] and not turn["view"]["ending"], suggestions[0]
    assert all(any(each.startswith(verb) for each in offered) for verb in wanted)
    assert not [each for each in offered if each.startswith(("Drop", "Accuse", "Attack", "Give", "Board the drain"))]


def test_a_door_is_to_be_unlocked_once_there_is_a_key_in_hand(client):
    session, _ = new_session(client, new_world(client))
    play(client, session, "go to the kitchen. take the key. go to the library")
    assert scene(client, session)["suggestions"][0].startswith("Unlock the study door")


def test_a_question_is_offered_its_answers(client):
    coins = [{"name": f"{metal} coin", "location": "kitchen"} for metal in ("gold", "tin")]
    session, _ = new_session(client, new_world(client, cottage() | {"items": coins}))
    play(client, session, "take coin")
    asked = scene(client, session)
    assert asked["is_asking"] and len(asked["suggestions"]) == 2
    assert "gold coin" in play(client, session, asked["suggestions"][0])["text"]
    assert not scene(client, session)["is_asking"]


def test_people_who_walk_about_do_not_make_claims_conflict(client):
    world = new_world(client, cottage())
    robin, mara = (new_session(client, world, who)[0] for who in ("robin", "mara"))
    for claim in (
        "Arthur is in the study",
        "Arthur is in the garden",
        "the hat is in the study",
        "the hat is in the garden",
    ):
        play(client, mara, f"tell Robin that {claim}")
    play(client, robin, "wait")
    assert {each["about"][0] for each in scene(client, robin)["clues"] if each["conflicts"]} == {"hat"}


def test_a_pulse_waits_for_a_write_by_any_worker(serve):
    one, other = serve({"cottage": cottage()}), serve({"cottage": cottage()})
    world = new_world(one, "cottage")
    session, player = new_session(one, world)
    for writer in (one, other):
        known = ok(one.get(f"{world}/pulse", headers=player))["revision"]
        assert ok(one.get(f"{world}/pulse", params={"after": known, "seconds": 0}))["revision"] == known
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(one.get, f"{world}/pulse", params={"after": known}, headers=player)
            play(writer, session, "wait")
            assert ok(waiting.result())["revision"] > known
    assert refusal(one.get(f"{new_world(one, 'cottage')}/pulse", headers=player)) == (403, "forbidden")


def test_a_tool_is_suggested_once_a_description_has_named_it_and_until_it_is_used(client):
    session, _ = new_session(client, new_world(client))
    play(client, session, "go to the kitchen. take the key. go to the library. unlock the door. go to the study")
    line = "Use the loupe on the display case"
    assert line not in scene(client, session)["suggestions"]
    play(client, session, "x case")
    assert scene(client, session)["suggestions"][0] == line
    play(client, session, "use loupe on case")
    assert line not in scene(client, session)["suggestions"]


def test_a_suspect_who_is_asked_is_offered_the_cover_story_and_the_truth(client):
    world = new_world(client)
    (detective, _), (suspect, _) = new_session(client, world), new_session(client, world, "arthur")
    play(client, detective, "ask Arthur where he was at 9:15")
    cover, truth, *_ = scene(client, suspect)["suggestions"]
    assert "I was in the Kitchen" in cover and "I was in the Cellar" in truth
    play(client, suspect, cover)
    assert any("Arthur was in the Kitchen" in each["statement"] for each in scene(client, detective)["clues"])
    assert cover not in scene(client, suspect)["suggestions"]


def test_a_walk_that_is_cut_short_describes_where_it_stopped(client):
    session, _ = new_session(client, new_world(client))
    play(client, session, "east")
    text = play(client, session, "go to the study")["text"]
    assert "velvet curtain" in text and text.count("Mara is here") == 1


def test_grave_options_are_marked_and_own_verbs_are_not_offered_on_everything(client):
    session, _ = new_session(client, new_world(client))
    options = ok(client.get(f"{session}/options", params={"about": "arthur"}))["items"]
    assert {each["action"]["type"] for each in options if each["is_grave"]} == {"accuse"}
    session, _ = new_session(client, new_world(client, "heist"))
    labels = [each["label"] for each in ok(client.get(f"{session}/options", params={"about": "minim"}))["items"]]
    assert labels and not [each for each in labels if each.startswith(("Weigh", "Board"))]
