from concurrent.futures import ThreadPoolExecutor

import httpx
import openai
import pytest
from model_house import Scripted
from server_house import TOKEN, cottage, new_session, new_world, ok

from aether.server import Limits


class Chat:
    def __init__(self, client, model="cottage", key="anything"):
        http = httpx.Client(trust_env=False)
        self.api = openai.OpenAI(
            base_url=str(client.base_url.join("/v1")), api_key=key, max_retries=0, http_client=http
        )
        self.client, self.model, self.messages = client, model, [{"role": "system", "content": "You are a narrator."}]

    def send(self, messages=None, **options):
        reply = self.api.chat.completions.create(model=self.model, messages=messages or self.messages, **options)
        return reply.choices[0].message.content

    def say(self, line):
        self.messages.append(user(line))
        self.messages.append({"role": "assistant", "content": self.send()})
        return self.messages[-1]["content"]

    @property
    def played(self):
        session = ok(self.client.get(f"/worlds/{self.model}/sessions"))["items"][0]["id"]
        turns = ok(self.client.get(f"/worlds/{self.model}/sessions/{session}/turns"))["items"]
        return [each["message"] for each in reversed(turns)]


def user(text):
    return {"role": "user", "content": text}


@pytest.fixture
def client(serve):
    keys = [{"name": f"{metal} coin", "location": "kitchen"} for metal in ("gold", "tin")]
    return serve({"cottage": cottage() | {"items": cottage()["items"] + keys}})


@pytest.fixture
def chat(client):
    return Chat(client)


def test_the_first_reply_sets_the_scene_and_each_ends_with_where_things_stand(chat):
    first = chat.say("take lamp")
    assert first.startswith("Rain has kept you indoors.")
    assert first.endswith("You pick up the lamp.\n\n*Kitchen · 08:01 · turn 1*")
    assert chat.say("take hat") == "You pick up the hat.\n\n*Kitchen · 08:02 · turn 2*"


def test_the_name_picks_the_world(client, chat):
    chat.say("take lamp")
    second = Chat(client, "cottage:second-try")
    second.say("take hat")
    assert (chat.played, second.played) == (["take lamp"], ["take hat"])
    assert [each.id for each in chat.api.models.list()] == ["cottage", "cottage:second-try", "scene"]
    with pytest.raises(openai.NotFoundError, match="cottage"):
        Chat(client, "gpt-4o").say("look")


def test_a_stream_is_the_same_reply(client, chat):
    messages = [{"role": "user", "content": [{"type": "text", "text": "take lamp. ask Mara about the hat"}]}]
    whole = Chat(client, "cottage:whole").send(messages)
    options = {"stream": True, "stream_options": {"include_usage": True}, "temperature": 2}
    *chunks, counted = chat.api.chat.completions.create(model="cottage", messages=messages, **options)
    assert "".join(each.choices[0].delta.content or "" for each in chunks) == whole
    assert len(chunks) > 4 and chunks[-1].choices[0].finish_reason == "stop" and counted.usage.total_tokens


def test_ten_regenerations_apply_an_action_once(serve):
    count = iter(range(1, 99))
    model = Scripted(script={"narrate": lambda _: f"You pick up the lamp{', so' * next(count)} slowly."})
    chat = Chat(serve({"cottage": cottage()}, model=model))
    chat.say("look")
    chat.messages.append(user("take lamp"))
    assert len({chat.send() for _ in range(10)}) == 10
    assert chat.played == ["take lamp"]


def test_regenerations_at_the_same_moment_apply_it_once_too(chat):
    chat.say("wait")
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(chat.send, [[*chat.messages, user("take lamp")]] * 6))) == 1
    assert chat.played == ["wait", "take lamp"]


@pytest.mark.parametrize("earlier", [[], ["wait"]])
def test_a_changed_last_message_replaces_its_turn(chat, earlier):
    for line in earlier:
        chat.say(line)
    for line in ("take lamp", "inventory", "south", "take hat"):
        chat.send([*chat.messages, user(line)])
    assert chat.played == [*earlier, "take hat"]


def test_a_changed_answer_to_a_question_still_answers_it(chat):
    assert "Which" in chat.say("take coin")
    assert "You pick up the gold coin." in chat.send([*chat.messages, user("gold")])
    assert "You pick up the tin coin." in chat.send([*chat.messages, user("tin")])
    assert len(chat.played) == 1


@pytest.mark.parametrize("kept", [2, 3, 4, 99])
def test_the_same_line_typed_again_is_a_new_turn_however_much_history_is_kept(chat, kept):
    for _ in range(5):
        chat.messages.append(user("wait"))
        replies = {chat.send(chat.messages[-kept:]) for _ in range(2)}
        chat.messages.append({"role": "assistant", "content": replies.pop()})
        assert not replies
    assert chat.played == ["wait"] * 5


def test_a_client_that_rewrites_replies_still_plays_each_line_once(chat):
    for line in ("wait", "wait", "wait", "take hat"):
        chat.say(line)
        chat.send(chat.messages[:-1])
        chat.messages[-1]["content"] = "Something happens."
    assert chat.played == ["wait", "wait", "wait", "take hat"]


def test_trimming_new_system_prompts_and_asking_for_more_do_not_act(chat):
    for line in ("take lamp", "take hat", "south"):
        chat.say(line)
    asked, system = chat.messages[:-1], {"role": "system", "content": "drop lamp"}
    for messages in (
        asked[-1:],
        asked[-3:],
        [*asked[:3], asked[-1]],
        [system, *asked[1:], system],
        [*asked, user("[Write the next reply only as the narrator.]")],
        chat.messages,
        [*chat.messages, system],
        [*chat.messages, user("Continue.")],
        [*chat.messages, user("[Continue your last message without repeating it.]")],
        [system],
    ):
        assert "Garden" in chat.send(messages)
        assert chat.played == ["take lamp", "take hat", "south"]


def test_deleting_messages_goes_back_and_keeps_the_old_story_as_a_branch(client, chat):
    for line in ("take lamp", "take hat", "south"):
        chat.say(line)
    del chat.messages[3:]
    chat.say("north")
    assert chat.played == ["take lamp", "north"]
    assert ok(client.get("/worlds/cottage/map", params={"branch": "main"}))["clock"]["text"] == "day 1, 08:03"


def test_undo_takes_back_one_turn_however_often_it_is_regenerated(chat):
    for line in ("take lamp", "take hat", "undo"):
        chat.say(line)
    chat.send(chat.messages[:-1])
    chat.say("south")
    assert chat.played == ["take lamp", "south"]


def test_a_players_key_plays_its_own_character_and_cannot_rewind_others(serve):
    client = serve(token=TOKEN)
    world = new_world(client, cottage(), id="shared")
    new_session(client, world)
    key = new_session(client, world, "arthur")[1]["Authorization"].split()[1]
    chat = Chat(client, "shared", key)
    assert [each.id for each in chat.api.models.list()] == ["shared"]
    assert "You pick up the brass key." in chat.say("take key")
    with pytest.raises(openai.PermissionDeniedError, match="Others share"):
        chat.send([*chat.messages[:-2], user("south")])
    with pytest.raises(openai.PermissionDeniedError):
        Chat(client, "manor", key).say("look")


@pytest.mark.parametrize("kept", [3, 7], ids=["after deleting", "after changing"])
def test_going_back_to_a_version_that_was_left_goes_on_from_its_end(chat, kept):
    for line in ("take lamp", "take hat", "south", "wait"):
        chat.say(line)
    original, chat.messages = chat.messages, chat.messages[:kept]
    chat.say("drop lamp")
    other, chat.messages = chat.messages, original
    chat.say("drop hat")
    chat.send(chat.messages[:-1])
    assert chat.played == ["take lamp", "take hat", "south", "wait", "drop hat"]
    chat.messages = other
    chat.say("take lamp")
    assert chat.played == [*["take lamp", "take hat", "south"][: kept // 2], "drop lamp", "take lamp"]


def test_deleting_a_turn_and_asking_for_more_takes_it_back(chat):
    for line in ("take lamp", "take hat"):
        chat.say(line)
    del chat.messages[3:]
    assert chat.say("continue").endswith("turn 1*")
    chat.say("south")
    assert chat.played == ["take lamp", "south"]


def test_a_message_can_be_changed_after_the_author_has_let_time_pass(client, chat):
    for line in ("take lamp", "take hat"):
        chat.say(line)
    ok(client.post("/worlds/cottage/ticks", json={"count": 5}))
    assert chat.send([*chat.messages[:3], user("south")]).endswith("*Garden · 08:02 · turn 2*")
    assert chat.played == ["take lamp", "south"]


def test_a_chat_carries_on_the_players_only_session(client):
    world = new_world(client, cottage(), id="solo")
    session, player = new_session(client, world)
    Chat(client, "solo").say("take lamp")
    assert ok(client.post(f"{session}/undo", headers=player))["turn_count"] == 0


def test_in_a_world_with_no_player_the_name_says_who_is_played(serve):
    client = serve()
    assert "*bakery · 08:00 · turn 0*" in Chat(client, "town:nell").say("look")
    with pytest.raises(openai.UnprocessableEntityError, match="Name someone in the model, as in 'town:"):
        Chat(client, "town").say("look")
    assert [world["id"] for world in ok(client.get("/worlds"))["items"]] == ["town:nell"]


def test_a_wait_is_cut_short_at_the_limit_on_ticks(serve):
    client = serve({"cottage": cottage()}, limits=Limits(ticks=5))
    assert Chat(client).say("wait 300. wait 300").endswith("08:05 · turn 1*")
    session, player = new_session(client, world := new_world(client, cottage()))
    ok(client.post(f"{session}/turns", json={"text": "wait 300. wait 300"}, headers=player))
    assert ok(client.get(world))["clock"]["text"] == "day 1, 08:05"


def test_a_reply_begins_with_what_was_perceived_since_the_last(client, chat):
    chat.say("take lamp")
    mara, _ = new_session(client, "/worlds/cottage", "mara")
    ok(client.post(f"{mara}/turns", json={"text": "take hat"}))
    assert chat.say("drop lamp").startswith("Mara picks up the hat.\n\nYou ")
    assert "hat" not in chat.say("take lamp")
