"""LangChain's OpenAI client against a server that misbehaves."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from model_house import Scripted, serving
from play_house import Game
from server_house import cottage

from aether import Aether, AetherValidationError, ModelLimits
from aether.ai import model
from aether.ai.model import chat_model
from aether.cli import main

KEY = "sk-not-a-real-key"


def obliging(request: dict[str, Any]) -> tuple[str, str]:
    return "You lift the hat." if request.get("stream") else '{"choice": "take the hat"}', "stop"


def test_a_named_model_gets_a_schema_and_its_tokens_are_counted(monkeypatch: pytest.MonkeyPatch) -> None:
    with serving(obliging) as (url, requests):
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        result = Game(Aether(model="openai:small:8b")).play("nab the hat")
    assert result.text.endswith("You lift the hat.") and requests[0]["model"] == "small:8b"
    assert "none" in requests[0]["response_format"]["json_schema"]["schema"]["properties"]["choice"]["enum"]
    assert result.report.model.model_dump() == {"calls": 2, "input_tokens": 200, "output_tokens": 14, "fallbacks": []}


def test_a_provider_with_tool_calls_and_no_schemas_is_read() -> None:
    from langchain_core.messages import AIMessage
    from langchain_core.runnables import RunnableLambda

    class Calling(Scripted):
        def bind_tools(self, *_: Any, **__: Any) -> Any:
            call = {"name": "choose", "args": {"choice": "take the hat"}, "id": "1"}
            return RunnableLambda(lambda _: AIMessage("", tool_calls=[call]))

    assert Game(Aether(model=Calling())).play("nab the hat").report.readings == ["Take the hat"]


@pytest.mark.parametrize("status", [400, 429, 500])
def test_a_refused_schema_or_a_passing_fault_is_tried_again(status: int) -> None:
    with serving(lambda request: status if len(requests) == 1 else obliging(request)) as (url, requests):
        result = Game(Aether(model=chat_model("m", base_url=url))).play("nab the hat")
    assert (result.report.readings, result.report.model.calls) == (["Take the hat"], 3)
    assert ("response_format" in requests[1]) == (status != 400)


@pytest.mark.parametrize(
    ("reply", "calls", "why"),
    [
        (401, 1, "refused the API key"),
        (429, 2, "limiting"),
        (500, 2, "HTTP 500"),
        (("You lift", "length"), 1, "cut off"),
    ],
)
def test_a_lasting_fault_is_named_without_the_key(reply: Any, calls: int, why: str, tmp_path: Path) -> None:
    with serving(lambda _: reply) as (url, requests):
        chat = chat_model("m", base_url=url, api_key=KEY)
        with Aether.sqlite(tmp_path / "save", model=chat, model_limits=ModelLimits(retries=1)) as aether:
            game = Game(aether)
            results = game.play("nab the hat"), game.play("take hat")
    assert results[1].text == "You pick up the hat." and KEY in requests[0]["key"]
    for result in results:
        assert result.report.model.calls == calls and why in result.report.model.fallbacks[0]
        assert KEY not in result.model_dump_json()
    assert all(KEY.encode() not in each.read_bytes() for each in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("given", "message"),
    [("openai:gpt-4o", "OPENAI_API_KEY is not set"), ("nobody:x", "provider 'nobody'"), (3, "not int")],
)
def test_a_model_that_cannot_be_had_says_so_at_once(given: Any, message: str) -> None:
    with pytest.raises(AetherValidationError, match=message):
        Aether(model=given)


def test_llm_follows_the_environment(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_MODEL", "chosen")
    llm = model.llm
    del model.llm
    assert (llm.model_name, llm.max_retries) == ("chosen", 8)


def test_playing_with_no_model_loads_no_extra() -> None:
    check = "import sys, aether, aether.ai.graph; aether.Aether(); assert 'langchain_core' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_command_line_reads_dot_env_and_shows_fallbacks(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    replies = iter([('{"choice": "wait for a minute"}', "stop"), 401, ("You let a minute drift by.", "stop")])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"dawdle a minute\nreroll\n")))
    (tmp_path / ".env").write_text(f"OPENAI_API_KEY={KEY}\nOPENAI_MODEL=chosen\n")
    with serving(lambda _: next(replies)) as (url, requests):
        assert main(["play", "--save", "save", "--model", "openai", "--base-url", url]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "(Read as: wait for a minute)" in shown and "refused the API key" in shown and "drift by" in shown
    assert (requests[0]["model"], requests[0]["key"]) == ("chosen", f"Bearer {KEY}") and KEY not in shown


def test_a_run_that_a_model_planned_replays_from_its_save_with_no_model(tmp_path, monkeypatch, capsys):
    def first_option(request):
        return json.dumps({"choice": re.search(r"^- (.*)", request["messages"][-1]["content"], re.M)[1]}), "stop"

    def digest(*arguments):
        assert main(["run", "planned.json", "--ticks", "20", "--json", *arguments]) == 0
        return json.loads(capsys.readouterr().out)["digest"]

    monkeypatch.chdir(tmp_path)
    scenario = cottage()
    scenario["characters"][1] |= {"settings": {"planning": "model"}, "goals": [{"description": "Tidy up"}]}
    (tmp_path / "planned.json").write_text(json.dumps(scenario))
    with serving(first_option) as (url, requests):
        planned = digest("--model", "m", "--base-url", url, "--save", "first.db")
    assert requests and digest("--replay", "first.db") == planned != digest()
