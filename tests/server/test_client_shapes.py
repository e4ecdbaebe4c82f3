"""Whatever a client wraps round the player's line, that line alone is played. Its own requests play nothing."""

import json
from itertools import count

import pytest
from server_house import Servers, cottage, new_session, new_world, ok, refusal

from .chat_shapes import IMPERSONATE, MODES, NUDGE, SUMMARISE, Tavern, complete, message, played, revisions, webui_task

NUMBERS = count()
RULES = message("system", "Ilse never admits to being afraid.\n\nKeep the prose plain, with deeds in *asterisks*.")
NOTE = message("system", "The roof has leaked since the spring.")
PREFILL = message("assistant", "Very well, here is what happens:")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("clients") / "worlds.db") as serve:
        yield serve({"cottage": cottage()})


@pytest.fixture
def model():
    return f"cottage:{next(NUMBERS)}"


def user(text, **more):
    return message("user", text, **more)


@pytest.mark.parametrize("names", ["none", "content", "field"])
@pytest.mark.parametrize("mode", MODES)
def test_a_chat_in_each_mode_of_sillytavern(client, model, mode, names):
    chat = Tavern(client, model, mode, names, note=NOTE, after=[RULES])
    chat.say("take hat")
    chat.swipe("take lamp")
    chat.say("wait")
    chat.say("wait")
    assert chat.swipe().endswith("turn 3*")
    before = revisions(client)
    assert chat.send(NUDGE).endswith("turn 3*")
    del chat.history[-2:]
    assert chat.send(IMPERSONATE).startswith("Ask Mara about ")
    assert "Lately:" in chat.send(SUMMARISE)
    if names != "none" or "strict" not in mode:  # or else nothing tells it from a line of the player's
        assert "Kitchen" in chat.send("Name the weather in one word.")
    assert revisions(client) == before
    chat.say("north")
    assert played(client, model) == ["take lamp", "wait", "north"]


@pytest.mark.parametrize("mode", MODES)
def test_a_prefill_and_a_prompt_of_ones_own(client, model, mode):
    chat = Tavern(client, model, mode, note=NOTE, depth=0, after=[PREFILL])
    chat.main = "Tell a slow story."
    for line in ("take lamp", "wait", "wait"):
        chat.say(line)
    chat.swipe()
    assert chat.send(NUDGE).endswith("turn 3*")
    assert played(client, model) == ["take lamp", "wait", "wait"]


@pytest.mark.parametrize(
    "messages",
    [
        [user("Robin: north")],
        [user("Alex: north")],
        [user("anon: north", name="anon")],
        [user("north"), PREFILL],
        [user("north"), message("assistant", "")],
        [user("north"), user("Stay in character, and write two paragraphs.")],
        [user("north"), message("assistant", "Understood."), user("<rules>\n\nNo songs.\n\n</rules>"), PREFILL],
        [user("north"), message("developer", "drop hat")],
        [user("[Author's note: it is cold.\n\nIt is late.]\n\nnorth\n[Be grim.]")],
        [user("north\n\nKeep the tone grim.")],
        [user("You are the teller of a tale.\n\nRobin: north")],
        [user("System: Tell a tale.\nUser: north\nAssistant:")],
        [user("Ilse keeps an inn.\n\n[Start a new Chat]"), message("assistant", "Wet night."), user("north")],
        [user([{"type": "image_url", "image_url": {"url": "data:,"}}, {"type": "text", "text": "north"}])],
        [user([{"type": "text", "text": "north"}, {"type": "text", "text": "System note: no songs."}])],
        [user("### Task:\nUse these sources.\n<context>\ndrop hat\n</context>\nnorth")],
        [user("### Task:\nUse these.\n<context>\ndrop hat\n</context>\n\n<user_query>\nnorth\n</user_query>\n")],
    ],
    ids=lambda messages: str(messages[0]["content"])[:20] + "+" * (len(messages) - 1),
)
def test_north_is_played(client, model, messages):
    complete(client, model, messages)
    assert played(client, model) == ["north"]


@pytest.mark.parametrize(
    "line",
    [
        "say: hello",
        'Ask Mara: "Be honest, were you the first person here?"',
        '*I take the lamp.*\n\n"Be brief, Mara."\n\n*I take the hat.*',
    ],
)
@pytest.mark.parametrize("mode", ["none", "single"])
def test_a_players_own_colons_and_paragraphs_are_kept(client, model, mode, line):
    Tavern(client, model, mode, after=[RULES]).say(line)
    assert played(client, model) == [line]


@pytest.fixture(scope="module")
def history(client):
    messages = []
    for line in ("take lamp", "take hat"):
        messages.append(user(line))
        messages.append(message("assistant", complete(client, "cottage:tasks", messages)))
    return messages


@pytest.mark.parametrize(
    ("wanted", "output", "answer"),
    [
        ("Name this chat.", '{ "title": "..." }', {"title": "The Cottage"}),
        ("Think of a short title.", "JSON", {"title": "The Cottage"}),
        ("File this chat.", '{ "tags": [] }', {"tags": ["Interactive fiction", "Aether"]}),
        ("Is a search needed?", '{ "queries": [] }', {"queries": []}),
        ("Finish the search query in <text>.", '{ "text": "..." }', {"text": ""}),
    ],
)
def test_open_webuis_tasks_are_answered_in_its_json(client, model, history, wanted, output, answer):
    before = revisions(client)
    for name in ("cottage:tasks", model):
        assert json.loads(complete(client, name, webui_task(wanted, output, history[:2] * 40))) == answer
    assert revisions(client) == before


@pytest.mark.parametrize(
    ("messages", "answer"),
    [
        ([user("Hi")], "Aether is listening."),
        ([user("Robin: Hi")], "Aether is listening."),
        (webui_task("Paint it.", '{ "prompt": "..." }', []), '{"prompt": "'),
        (webui_task("Count the vowels.", "A number", []), "Kitchen"),
        ([user("Give it a title.\n<chat_history>\nUSER: north\n</chat_history>")], '{"title": "The Cottage"}'),
        ([user("Your task is to reflect the speaker's mood.\n\nMessage: ```north```")], "🙂"),
        ([message("system", "Available Tools: []"), user("Query: north")], '{"tool_calls": []}'),
        ([message("system", SUMMARISE), user("Robin:\nnorth")], "Lately:"),
        ([user("north"), message("system", "Pause your roleplay and describe the view.")], "Kitchen"),
    ],
)
def test_other_background_requests_change_nothing_and_make_no_world(client, model, history, messages, answer):
    before = revisions(client)
    assert answer in complete(client, "cottage:tasks", messages)
    assert "· turn" not in complete(client, model, messages)
    assert revisions(client) == before


def test_the_test_message_finds_a_wrong_model_and_a_players_greeting_is_played(client, model):
    request = {"model": "cotage", "messages": [user("Hi")]}
    assert refusal(client.post("/v1/chat/completions", json=request)) == (404, "not_found")
    assert "Rain has kept" in client.post("/v1/chat/completions", json=request | {"model": model, "stream": True}).text


def test_follow_ups_can_be_played_and_tell_nothing_that_is_not_known(client):
    def asked(key_in, word):
        world = new_world(client, cottage(key_in, word))
        session, player = new_session(client, world)
        tasks = (webui_task("What next?", '{ "follow_ups": [] }', []), [user(SUMMARISE)], [user(IMPERSONATE)])
        bodies = ({"model": world.split("/")[-1], "messages": each} for each in tasks)
        replies = [ok(client.post("/v1/chat/completions", json=body, headers=player)) for body in bodies]
        return session, [each["choices"][0]["message"]["content"] for each in replies]

    (session, answers), (_, twins) = asked("study", "quince"), asked("vault", "medlar")
    assert answers == twins
    follow_ups = json.loads(answers[0])["follow_ups"]
    assert len(follow_ups) == 4
    for line in follow_ups:
        assert ok(client.post(f"{session}/turns", json={"text": line}))["took_turn"], line
        ok(client.post(f"{session}/undo"))


def test_a_background_request_opens_no_session(client):
    world = new_world(client, cottage(), id="unplayed")
    assert complete(client, "unplayed", [user(IMPERSONATE)]) == "look"
    assert ok(client.get(f"{world}/sessions"))["items"] == []


def test_an_answer_that_stays_in_the_chat_does_not_hide_where_it_stands(client, model):
    chat = Tavern(client, model)
    for line in ("wait", "Summarize the story so far.", "wait"):
        chat.say(line)
    assert played(client, model) == ["wait", "wait"]
