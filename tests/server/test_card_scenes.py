"""The model `scene`: a client's card becomes an open scene."""

import json

import pytest
from model_house import Scripted
from server_house import TOKEN, Servers, cottage, new_session, new_world, ok, refusal
from voice_house import said

from .chat_shapes import IMPERSONATE, MODES, SUMMARISE, Tavern, complete, message, played, revisions, webui_task


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("scenes") / "worlds.db") as serve:
        yield serve({"cottage": cottage()})


def world_of(reply):
    return reply.rpartition("\n")[2].strip("*").partition(" · ")[0]


def cast_of(client, world_id):
    return {each["name"] for each in ok(client.get(f"/worlds/{world_id}/cast"))["items"]}


def asking(client, model, *messages, **options):
    return client.post("/v1/chat/completions", json={"model": model, "messages": messages}, **options)


@pytest.mark.parametrize("mode", MODES)
def test_a_card_starts_a_scene_that_its_chat_resumes(shared, mode):
    before = revisions(shared)
    chat = Tavern(shared, f"scene:{mode}", mode, "field", after=[message("system", "Ilse is slow to trust anyone.")])
    chat.send(IMPERSONATE)
    chat.send(SUMMARISE)
    assert revisions(shared) == before
    chat.say("Good evening.")
    first = chat.swipe("What is your cat called?")
    assert "Smoke" in first and "Wet night" not in first
    world = world_of(first)
    assert cast_of(shared, world) == {"Ilse", "Robin Hood"}
    assert ok(shared.get(f"/worlds/{world}"))["intro"] == f"Ilse: {chat.greeting}"
    chat.description, chat.history = f"The tide is out.\n\n{chat.description}", chat.history[-1:]
    assert " · 08:00 · " in chat.say("[The next morning]")
    assert played(shared, world) == ["What is your cat called?", "[The next morning]"]
    assert revisions(shared).keys() - before.keys() == {world}


def test_another_card_greeting_or_name_is_another_scene(shared):
    cards = [{}, {"character": "Bram"}, {"description": "Ilse is a pirate."}, {"greeting": "Go away."}]
    chats = [*(Tavern(shared, "scene", **card) for card in cards), Tavern(shared, "scene:again")]
    worlds = [world_of(chat.say("Good evening.")) for chat in chats]
    assert len(set(worlds)) == len(chats)
    assert {"scene", *worlds} <= {each["id"] for each in ok(shared.get("/v1/models"))["data"]}
    task = webui_task("Name it.", '{"title": ""}', [message(*each) for each in chats[1].history])
    assert json.loads(complete(shared, "scene", task)) == {"title": "An evening with Bram"}


@pytest.mark.parametrize(
    "prompt",
    ["You are Old Bram, a ferryman.", "Name: Old Bram\nTrade: ferryman", "Tell a tale.\nOld Bram is a ferryman."],
)
def test_a_system_prompt_that_names_someone_will_do(shared, prompt):
    reply = complete(shared, "scene", [message("system", prompt), message("user", "Good evening.")])
    assert cast_of(shared, world_of(reply)) == {"Old Bram", "User"}


@pytest.mark.parametrize(
    ("prompt", "why"),
    [("You are a helper.", "names none"), ("You are Bram. " + "Rows. " * 20_000, "100,000")],
    ids=["nobody", "long"],
)
def test_a_card_that_cannot_be_played_is_refused_and_leaves_nothing(shared, prompt, why):
    before = revisions(shared)
    response = asking(shared, "scene", message("system", prompt), message("user", "Good evening."))
    assert refusal(response) == (422, "invalid") and why in response.text
    assert revisions(shared) == before


def test_with_a_model_she_answers_from_her_card_and_a_swipe_asks_again(serve):
    replies = [said("He is asleep."), said("He is out.")]
    model = Scripted(script={"narrate": lambda _: replies.pop(0)})
    chat = Tavern(serve({}, model=model), "scene")
    assert "He is asleep." in chat.say('"Where is your cat?"')
    assert "He is out." in chat.swipe()
    chat.send(IMPERSONATE)
    assert len(model.prompts) == 2
    assert "called Smoke" in model.prompts[0] and "Wet night" in model.prompts[0]
    assert "next reply in a story" not in model.prompts[0]


def test_a_players_token_starts_no_scene_and_reaches_no_other(serve):
    client = serve({"cottage": cottage()}, token=TOKEN)
    reply = Tavern(client, "scene").say("Good evening.")
    _, player = new_session(client, new_world(client, "cottage", id="own"))
    messages, before = (message("assistant", reply), message("user", "take lamp")), revisions(client)
    assert refusal(asking(client, "scene", *messages, headers=player)) == (403, "forbidden")
    assert "You pick up the lamp." in asking(client, "own", *messages, headers=player).text
    assert revisions(client)[world_of(reply)] == before[world_of(reply)]


def test_a_scenario_or_a_world_called_scene_keeps_its_name(serve):
    assert "Kitchen" in Tavern(serve({"scene": cottage()}), "scene:one").say("look")
    client = serve({})
    new_world(client, cottage(), id="scene")
    assert "Kitchen" in Tavern(client, "scene").say("look")
    assert [each["id"] for each in ok(client.get("/v1/models"))["data"]] == ["scene:one", "scene"]
