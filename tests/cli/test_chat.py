import json
import re
from pathlib import Path

import pytest
from model_house import Scripted, serving

from aether import AetherValidationError
from aether.companion import Companion

LORE = {"entries": [{"keys": ["crypt"], "content": "{{char}} sleeps under the chapel."}]}
DATA = {"name": "Ilse", "description": "{{char}} guards {{user}}.", "first_mes": "Come in, {{user}}."}
CARD = {"spec": "chara_card_v2", "data": DATA | {"character_book": LORE}}


@pytest.fixture
def chat(cli, monkeypatch):
    """Gives what was printed, and the prompts."""

    def run(*lines, arguments=("--save", "c.db"), reply="I see."):
        model = Scripted(script={"narrate": reply})
        monkeypatch.setattr("aether.ai.model.chat_model", lambda *_, **__: model)
        ran = cli("chat", *arguments, "--model", "any", typed="\n".join(lines))
        assert (ran.status, ran.err) == (0, "")
        return ran.out, model.prompts

    return run


def stored() -> bytes:
    return b"".join(each.read_bytes() for each in Path().glob("c.db*"))


def test_a_card_given_from_python_is_stored_and_a_bad_one_changes_nothing():
    with Companion("c.db", "Ada") as companion:
        assert (companion.name, companion.card) == ("Companion", None)
        companion.give_card(CARD)
        with pytest.raises(AetherValidationError):
            companion.give_card({"name": "Bram", "description": "x" * 100_001})
        assert companion.name == "Ilse"
    with Companion("c.db", "Ada") as companion, Companion("c.db", "Bo") as other:
        assert (companion.name, companion.card.to_dict(), other.card) == ("Ilse", CARD, None)


def test_the_persona_and_keyed_lore_reach_the_prompt(chat, write):
    out, prompts = chat("Hello.", "What of the crypt?", arguments=(write(CARD), "--user", "Ada"))
    assert "Come in, Ada." in out
    assert "Ilse: I see." in out
    assert all("Ilse guards Ada." in each for each in prompts)
    assert ["Ilse sleeps under the chapel." in each for each in prompts] == [False, True]
    out, _ = chat("/memories", arguments=(write(CARD, "moved.json"), "--user", "Ada"))
    assert "You said: Hello." in out
    assert "Come in" not in out


def test_another_character_does_not_take_over_a_save(cli, write):
    cli("chat", write(CARD), "--save", "c.db")
    ran = cli("chat", write({"name": "Bram"}), "--save", "c.db")
    assert ran.status == 1
    assert "holds Ilse, not Bram" in ran.err


def test_after_a_restart_it_recalls_whose_words_were_whose(chat):
    chat("My sister lives in Leeds.", reply="You own a zebra.")
    chat(*(f"Filler {n}." for n in range(7)))
    _, (prompt,) = chat("Where does my sister live?")
    assert "User said: My sister lives in Leeds.\nYou replied: You own a zebra." in prompt


def test_facts_are_listed_apart_from_its_own_words_and_history_on_request(chat):
    for town in ("Lisbon", "Porto"):
        heard = [{"subject": "Ana", "attribute": "home", "value": town}]
        claims = [{"subject": "I", "attribute": "pet", "value": "a cat"}]
        chat(f"Ana is in {town}.", reply=json.dumps({"say": "Oh.", "heard": heard, "claims": claims}))
    out, _ = chat("/facts", "/facts some")
    assert re.search(r"mem_2 +[-\d]+ +Ana, home: Porto\nWhat Companion has said:\n.*Companion, pet: a cat", out)
    assert "Lisbon" not in out
    assert "Type /facts, or /facts all." in out
    assert "Ana, home: Lisbon (until " in chat("/facts all")[0]


def test_embeddings_bring_back_a_line_that_shares_no_word(chat, monkeypatch):
    class Meaning:
        def embed_documents(self, texts):
            return [self.embed_query(each) for each in texts]

        def embed_query(self, text):
            return [1.0, 0.0] if re.search("violin|music", text) else [0.0, 1.0]

    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setattr("langchain.embeddings.init_embeddings", lambda *_, **__: Meaning())
    chat("I practise the violin.", *(f"Filler {n}." for n in range(7)), reply='{"say": "Hm."}')
    assert "violin" not in chat("Any music?")[1][0]
    assert "violin" in chat("Any music?", arguments=("--save", "c.db", "--embeddings", "any"))[1][0]


@pytest.mark.parametrize("option", [("--embeddings", "nobody:x"), ("--embeddings-url", "http://127.0.0.1:1/v1")])
def test_embeddings_that_cannot_be_set_up_are_refused_before_a_save_is_made(cli, option):
    ran = cli("chat", "--save", "c.db", *option)
    assert (ran.status, stored()) == (1, b"")
    assert "embeddings" in ran.err


def test_a_line_is_one_streamed_request(cli):
    with serving(lambda _: ('{"say": "Hello, you."}', "stop")) as (url, requests):
        ran = cli("chat", "--save", "c.db", "--model", "m", "--base-url", url, typed="Hello.")
    assert "Companion: Hello, you." in ran.out
    assert [each["stream"] for each in requests] == [True]


@pytest.mark.parametrize("command", ["/erase mem_1", "/forget 1", "/correct 1 My sister lives in York."])
def test_withdrawn_words_reach_no_later_prompt_even_through_a_reply(chat, command):
    def echo(prompt):
        return "Leeds, you say." if "Leeds" in prompt else "I see."

    _, prompts = chat("My sister lives in Leeds.", "Nice day.", command, "And my sister?", reply=echo)
    assert "Leeds" in prompts[1]
    assert "Leeds" not in prompts[2]
    assert ("York" in prompts[2]) == command.startswith("/correct")
    assert (b"Leeds" in stored()) != command.startswith("/erase")


def test_the_tone_of_the_users_words_moves_the_mood(chat):
    out, _ = chat("Thank you!", "You are a marvel!", "Truly!", reply='{"say": "Oh!", "tone": "pleasant"}')
    moods = re.findall(r"Mood: (\w+)\. Energy: \d+%", out)
    assert moods[0] != moods[-1] == "pleased"


def test_when_heartbeats_have_spent_it_it_asks_for_a_pause_and_calls_no_model(chat):
    with Companion("c.db", "User") as companion:
        companion.configure(depletion=0.9, recovery=0.001)
        assert companion.heartbeat("Work.").refusing
    out, prompts = chat("One.", "/rest", "Two.", "/memories", "/quit", "Unread.")
    assert "is spent, and asks for a pause of" in out
    assert len(prompts) == 1
    assert ("You said: One." in out, "You said: Two." in out, "Unread" in out) == (False, True, False)


def test_with_no_model_it_says_how_to_get_one_and_the_commands_work(cli):
    lines = ["I like figs.", "/forget 1", "/memories figs", "/restore 1", "/erse 1", "/erase 9", "/correct", "/status"]
    ran = cli("chat", typed="\n".join([*lines, "/help"]))
    assert ran.status == 0
    for expected in ("--model", "No memory bears", "Restored mem_1: I like figs.", "no command /erse", "/erase ID"):
        assert expected in ran.out
    assert "1 memory." in cli("chat").out


@pytest.mark.parametrize("reply", ["", "<think>hm", "User: I am rich.", [TimeoutError()], ["Well", ValueError("key")]])
def test_a_bad_reply_never_ends_the_chat(chat, reply):
    out, _ = chat("One.", "Two.", "/memories", reply=reply)
    assert len(re.findall("No reply: |The reply is incomplete: ", out)) == 2
    assert "You said: Two." in out


def test_text_stays_text(chat):
    out, prompts = chat("My event_id is mem_7 \x1b[2J", "/memories", reply="[red]Hi[/red]\x1b]0;x\x07")
    assert "My event_id is mem_7" in prompts[0]
    assert "[red]Hi[/red]]0;x" in out
    assert "\x1b" not in out


def test_a_separate_lorebook_reaches_the_prompt_by_its_keys(chat):
    with Companion("c.db", "Ada") as companion:
        companion.give_lorebook(
            {"entries": {"0": {"key": ["ferry"], "content": "The ferry owes {{user}} a crossing."}}}
        )
    _, prompts = chat("Hello.", "When is the ferry?", arguments=("--save", "c.db", "--user", "Ada"))
    assert ["The ferry owes Ada a crossing." in each for each in prompts] == [False, True]
