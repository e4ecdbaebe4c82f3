"""A model's prose is checked, stands in for templates, and never reaches the world."""

from pathlib import Path
from threading import Event
from typing import Any

import pytest
from model_house import Scripted, faithful, scripted, task_of
from play_house import SECOND, Game

from aether import Aether, AetherValidationError, Fact, ModelLimits, PresentationCallbacks, PresentationStyle

TEMPLATE = "You pick up the hat."
ASK = "ask Mara where the hat is"


def test_good_prose_streams_by_sentence_is_kept_and_enters_no_mind() -> None:
    game, _ = scripted(narrate=["<thi", "nk>Edith did it. </th", "ink>You lift", " the hat. It smells of tar."])
    plain, deltas = Game(), []
    result = game.play("take hat", callbacks=PresentationCallbacks(on_narrative_delta=deltas.append))
    plain.play("take hat")
    assert deltas == ["You lift the hat.", " It smells of tar."] and result.text == "".join(deltas)
    assert (result.report.model.calls, result.trace.model_calls, result.report.model.fallbacks) == (1, 1, [])
    assert game.session.history.latest(1)[0].result.text == result.text
    assert game.world.digest() == plain.world.digest()


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "You take the hat and the dagger.",
        "Edith watches you take the hat.",
        "You take the hat from Gerald.",
        "You take the hat, and Mara says it suits you.",
        "You take the hat with a “Mine” and a grin.",
        "You do not pick up the hat.",
        "You take the hat and",
        "The wind howls.",
        '{"narrative": "You take the hat."}',
        "<think>You take the hat.",
        "You take the hat\x1b[2J.",
        ["You take the", ConnectionError()],
    ],
)
def test_bad_prose_gives_way_to_the_template(reply: Any) -> None:
    result = scripted(narrate=reply)[0].play("take hat")
    assert result.text == TEMPLATE and len(result.report.model.fallbacks) == 1


def test_what_the_prose_leaves_out_is_still_told() -> None:
    game, _ = scripted(narrate="You lift the hat. Edith laughs.")
    assert game.text("take hat and umbrella") == "You lift the hat. You pick up the umbrella."


def test_a_failure_and_a_finding_are_never_reworded() -> None:
    game, model = scripted()
    assert "locked" in game.text("north") and "Worn smooth" in game.text("examine brass key")
    assert model.prompts == []


def test_a_speaker_is_voiced_and_the_player_is_not() -> None:
    game, model = scripted()
    asked, answered = game.play(ASK).dialogue
    assert asked == Game().play(ASK).dialogue[0] and answered.text.startswith("Well, ")
    assert len(model.prompts) == 1 and "I am Mara." in model.prompts[0]


@pytest.mark.parametrize(
    "reply",
    ["", "The hat is in the Cellar.", "The hat is not in the Hall.", "The hat is in the Hall, by the dagger.", "Aye."],
)
def test_a_line_that_changes_its_meaning_is_not_used(reply: str) -> None:
    result = scripted(voice=reply)[0].play(ASK)
    assert result.text == Game().text(ASK) and result.report.model.fallbacks[0].startswith("dialogue")


def test_a_stall_falls_back_and_is_not_waited_for_twice() -> None:
    release = Event()
    game, model = scripted(ModelLimits(timeout=0.05), narrate=lambda _: str(release.wait(30)))
    result = game.play(f"take umbrella then {ASK}")
    release.set()
    assert result.report.model.calls == 1 and "voice" not in map(task_of, model.prompts)
    assert result.report.model.fallbacks[0] == "narration: the model did not answer in time"
    assert result.text == Game().text(f"take umbrella then {ASK}")


@pytest.mark.parametrize("limits", [ModelLimits(max_calls=0), ModelLimits(max_tokens=50)])
def test_a_spent_budget_leaves_a_whole_turn(limits: ModelLimits) -> None:
    game, model = scripted(limits)
    result = game.play("take hat")
    assert result.text == TEMPLATE and "budget" in result.report.model.fallbacks[0] and not model.prompts


def test_prose_that_comes_after_an_undo_is_dropped() -> None:
    def undo_meanwhile(prompt: str) -> str:
        game.aether.undo(game.world, game.session)
        return faithful(prompt)

    game, _ = scripted(narrate=undo_meanwhile)
    result = game.play("take hat")
    assert result.text == TEMPLATE and "taken back" in result.report.model.fallbacks[0]
    assert game.holder("hat") == "hall" and game.session.history.interactions == []


def test_a_retry_after_a_crash_in_mid_narration_applies_nothing_twice(tmp_path: Path) -> None:
    def crash(_: str) -> None:
        raise KeyboardInterrupt

    with Aether.sqlite(tmp_path / "save", model=Scripted()) as aether, pytest.raises(KeyboardInterrupt):
        Game(aether).play("take hat", idempotency_key="one", callbacks=PresentationCallbacks(crash))
    with Aether.sqlite(tmp_path / "save", model=Scripted()) as aether:
        game = Game(aether, aether.load_world(aether.list_worlds()[0].id))
        assert game.play("take hat", idempotency_key="one").text == TEMPLATE
        assert game.session.turn_count == len(game.world.events.by_type("item_picked_up")) == 1


def test_rerolling_changes_only_the_words() -> None:
    game, model = scripted()
    with pytest.raises(AetherValidationError, match="nothing to reroll"):
        game.aether.reroll(game.world, game.session)
    game.play("take hat", idempotency_key="one")
    before = game.world.digest()
    for count in range(10):
        model.script["narrate"] = words = f"You lift the hat {'very ' * count}gently."
        assert game.aether.reroll(game.world, game.session, style=SECOND).text == words
    assert game.world.digest() == before and game.session.turn_count == 1
    assert game.play("take hat", idempotency_key="one").text == words


def test_erasing_reaches_a_paraphrase(tmp_path: Path) -> None:
    with Aether.sqlite(tmp_path / "save", model=Scripted(script={"narrate": "You lift the zibeline hat."})) as aether:
        game = Game(aether)
        memory = game.world.characters["ada"].remember("My hat is made of zibeline.")
        assert "zibeline" in game.text("take hat")
        aether.erase(game.world, "ada", memory.id)
        assert game.session.history.latest(1)[0].result.text == TEMPLATE
    assert all(b"zibeline" not in each.read_bytes() for each in tmp_path.iterdir())


@pytest.mark.parametrize(
    ("mode", "text", "tasks"),
    [
        (
            "narrative",
            "Ada picks up the umbrella, slowly.\n\nAda asks Mara where the hat is.\n\nMara answers.",
            ["narrate"],
        ),
        ("dialogue", "Ada: Can you tell me where the hat is?\nMara: Well, It is right here.", ["voice"]),
        (
            "cinematic",
            "THE HALL, 08:02\n\nAda picks up the umbrella, slowly.\n\nADA\n    Can you tell me where the hat is?"
            "\n\nMARA\n    Well, It is right here.",
            ["narrate", "voice"],
        ),
    ],
)
def test_host_modes_shape_the_text_and_spare_calls(mode: Any, text: str, tasks: list[str]) -> None:
    game, model = scripted()
    assert game.play(f"take umbrella then {ASK}", style=PresentationStyle(mode=mode)).text == text
    assert [task_of(each) for each in model.prompts] == tasks


def test_a_turn_from_the_earliest_saves_cannot_be_rerolled_and_the_next_can(tmp_path: Path) -> None:
    path = tmp_path / "save"
    path.write_bytes((Path(__file__).parents[1] / "compatibility/format-1.db").read_bytes())
    with Aether.sqlite(path, model=Scripted()) as aether:
        game = Game(aether, aether.load_world(aether.list_worlds()[0].id))
        with pytest.raises(AetherValidationError, match="nothing to reroll"):
            aether.reroll(game.world, game.session)
        told = game.text("wait")
        assert "slowly" in told and aether.reroll(game.world, game.session).text == told


def test_a_reroll_that_fails_keeps_the_telling_that_was_there() -> None:
    game, model = scripted(narrate="You lift the hat gently.")
    game.play("take hat")
    model.script["narrate"] = ""
    again = game.aether.reroll(game.world, game.session, style=SECOND)
    assert again.report.model.fallbacks
    assert again.text == game.session.history.latest(1)[0].result.text == "You lift the hat gently."


@pytest.mark.parametrize(("watcher", "passes"), [("the butler", True), ("the cook", False)])
def test_a_role_names_someone_as_surely_as_a_name(watcher: str, passes: bool) -> None:
    game, _ = scripted(narrate=f"You lift the hat under the eye of {watcher}.")
    game.world.characters["edith"].identity.role = "Cook"
    assert (watcher in game.text("take hat")) == passes


@pytest.mark.parametrize(
    ("voiced", "passes"),
    [
        ("Well, I was in the Library between ten and eleven last night.", True),
        ("You were in the Library from ten until eleven last night.", False),
        ("I was in the Library from eleven until ten last night.", False),
        ("I was in the Library from ten until eleven this morning.", False),
    ],
)
def test_an_alibi_keeps_its_speaker_and_the_order_of_its_times(voiced: str, passes: bool) -> None:
    game, _ = scripted(voice=voiced)
    game.world.characters["mara"].learn(Fact("mara", "location", "library", at=(1320, 1380)))
    assert (game.play("ask Mara where she was at 10:30 pm").dialogue[-1].text == voiced) == passes


def test_a_deed_is_not_covered_by_its_doers_name_alone() -> None:
    game, _ = scripted(narrate="You lift the hat. Mara lifts the hat.")
    game.world.add_agenda("mara", "hall", 0, 1439, activity="{actor} [compare] her watch with the sundial.")
    assert "compares her watch" in game.text("take hat")
