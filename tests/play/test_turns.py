from pathlib import Path

import pytest
from play_house import Game
from pydantic import BaseModel

from aether import (
    Action,
    Aether,
    AetherModule,
    Fact,
    InteractOptions,
    PresentationCallbacks,
    World,
    WorldAction,
    WorldEvent,
    ai,
)
from aether.errors import AetherValidationError
from aether.modules.base import ModuleRegistry, event


def reopened(game: Game, path: Path) -> Game:
    game.aether.close()
    aether = Aether.sqlite(path)
    return Game(aether, aether.load_world(game.world.id))


def test_a_line_is_one_turn_and_one_undo(game: Game) -> None:
    game.play("look")
    before = game.world.digest()
    result = game.play("take hat, w, x edith")
    assert result.trace.steps == ["pick_up_item", "move", "examine"]
    assert game.session.history.latest(1)[0].result == result
    assert (game.session.scene_summary.location_id, game.session.scene_summary.character_ids) == (
        "library",
        ["ada", "edith"],
    )
    game.aether.undo(game.world, game.session)
    assert game.world.digest() == before
    game.play("i")
    game.aether.redo(game.world, game.session)
    assert game.holder("hat") == "ada"


def test_max_steps_bounds_a_line(game: Game) -> None:
    result = game.play("z. z. z", options=InteractOptions(max_steps=2))
    assert result.trace.steps == ["wait", "wait"]
    assert "first 2 commands" in result.text


def test_a_retry_returns_the_stored_turn_even_after_a_restart(tmp_path: Path) -> None:
    game = Game(Aether.sqlite(tmp_path / "save"))
    first = game.play("take hat. say hello", actor_id="ada", idempotency_key="k")
    game = reopened(game, tmp_path / "save")
    digest = game.world.digest()
    again = game.play("take hat. say hello", idempotency_key="k")
    assert (again.interaction_id, again.text, again.report) == (first.interaction_id, first.text, first.report)
    assert [each.id for each in again.events] == [each.id for each in first.events]
    assert (game.world.digest(), game.session.turn_count) == (digest, 1)
    game.aether.undo(game.world, game.session)
    assert game.play("take hat", idempotency_key="k").interaction_id != first.interaction_id
    game.aether.close()


def test_the_question_the_pronoun_and_again_survive_a_restart(tmp_path: Path) -> None:
    game = Game(Aether.sqlite(tmp_path / "save"))
    for line in ("x key", "iron", "g", "take it"):
        game.play(line)
        game = reopened(game, tmp_path / "save")
    assert (game.holder("iron_key"), game.session.turn_count) == ("ada", 3)
    game.aether.close()


def test_erasing_reaches_what_the_parser_kept(tmp_path: Path) -> None:
    game = Game(Aether.sqlite(tmp_path / "save"))
    game.play("say the word is quince")
    assert b"quince" in b"".join(each.read_bytes() for each in tmp_path.iterdir())
    game.aether.erase(game.world, "ada", game.world.characters["ada"].recall("quince")[0].id)
    game.aether.close()
    assert b"quince" not in b"".join(each.read_bytes() for each in tmp_path.iterdir())


def test_a_stream_comes_after_the_commit_and_in_story_order(game: Game) -> None:
    heard: list[object] = []
    callbacks = PresentationCallbacks(heard.append, heard.append, lambda _: heard.append(game.session.turn_count))
    line = "say hello. take hat"
    chunks = list(game.aether.interact_stream(game.world, game.session, line, callbacks=callbacks, idempotency_key="k"))
    kinds = ["event", "event", "narrative_delta", "dialogue_line", "narrative_delta", "result"]
    assert [chunk.kind for chunk in chunks] == kinds
    result = chunks[-1].result
    assert result is not None
    assert heard == [1, 1, "Ada speaks.", result.dialogue[0], "\n\nAda picks up the hat."]
    assert result.narrative == "Ada speaks.\n\nAda picks up the hat."
    retry = game.aether.interact_stream(game.world, game.session, line, callbacks=callbacks, idempotency_key="k")
    assert [(each.kind, each.text) for each in retry] == [(each.kind, each.text) for each in chunks]
    assert len(heard) == 5


def test_the_report_counts_the_turn(game: Game) -> None:
    report = game.play("ask mara where the hat is. n").report
    assert report is not None
    assert report.speaking_event_types == ["question_asked", "question_answered"]
    assert (report.npc_action_types, report.dialogue_line_count) == (["answer_question"], 2)
    assert (report.reject_reasons, report.open_questions) == (["The door is locked."], [])
    assert report.memory_count >= 6


def test_an_unanswered_question_stays_open(game: Game) -> None:
    report = game.play("ask mara about the hat", options=InteractOptions(max_npc_actions=0)).report
    assert report is not None
    assert [each.topic for each in report.open_questions] == game.session.scene_summary.open_threads == ["the hat"]


def test_bad_calls_are_refused_by_name(game: Game) -> None:
    with pytest.raises(AetherValidationError, match="limit is 4,000"):
        game.play("z" * (ai.LONGEST_MESSAGE + 1))
    with pytest.raises(AetherValidationError, match="text or an Action"):
        game.play(None)
    with pytest.raises(AetherValidationError, match="Did you mean 'ada'"):
        game.play("z", actor_id="adda")
    game.world.create_character("Bo", "player", id="bo")
    with pytest.raises(AetherValidationError, match="ada and bo all have the role"):
        game.play("z")
    assert game.session.turn_count == 0


def test_an_ending_is_shown_and_no_more_turns_are_taken(game: Game) -> None:
    game.world.add_ending("The case is closed.", won=True, accused="mara")
    assert game.text("accuse mara. w") == "You accuse Mara.\n\nThe case is closed."
    result = game.play("w")
    assert (result.text, result.took_turn, game.aether.options(game.world, "ada")) == ("The case is closed.", False, [])


class Words(BaseModel):
    text: str


class Polish(BaseModel):
    item_id: str
    strokes: int


class Chores(AetherModule):
    name = "chores"

    def __init__(self, phrases: tuple[str, ...] = ()) -> None:
        self.phrases = phrases

    def register(self, registry: ModuleRegistry) -> None:
        registry.actions.register("speak", self.name, Words, self.do)
        registry.actions.register("polish", self.name, Polish, self.do, phrases=self.phrases)
        registry.events.register("chore_done", self.name, Words)

    def do(self, world: World, action: Action) -> list[WorldEvent]:
        if action.data.parameters.get("strokes") == 13:
            raise RuntimeError("unlucky")
        return [event(world, action.actor_id, "chore_done", text=repr(action.data.parameters))]


def test_verbs_without_phrases_are_typed_by_name(game: Game) -> None:
    game.aether.use(Chores())
    assert game.did("speak Good day")[0][1]["text"] == "{'text': 'Good day'}"
    assert game.did("polish the hat 3")[0][1]["text"] == "{'item_id': 'hat', 'strokes': 3}"
    assert "polish THING NUMBER" in ai.help_text(game.aether.engine)
    assert not game.play("carry on knitting").took_turn


def test_a_modules_phrases_are_parsed_and_a_bad_one_is_named(game: Game) -> None:
    game.aether.use(Chores(("buff|shine [up] {item_id:held} {strokes:number} times",)))
    assert [kind for kind, _ in game.did("shine up hat 2 times")] == ["item_picked_up", "chore_done"]
    for phrase, fault in {
        "buff {item_id:gadget}": "kind 'gadget'",
        "buff {item:held}": "fills 'item'",
        "{": "Cannot read",
    }.items():
        with pytest.raises(AetherValidationError, match=fault):
            game.aether.use(Chores((phrase,)))
    assert [kind for kind, _ in game.did("shine up hat 2 times")] == ["chore_done"]


def test_a_fault_in_mid_line_takes_back_the_whole_turn(game: Game) -> None:
    game.aether.use(Chores())
    before = game.world.digest()
    with pytest.raises(RuntimeError, match="unlucky"):
        game.play("take hat. polish hat 13")
    assert (game.world.digest(), game.session.turn_count) == (before, 0)


def test_a_typed_action_is_a_turn(game: Game) -> None:
    take = Action(actor_id="ada", data=WorldAction(type="pick_up_item", parameters={"item_id": "hat"}))
    assert game.play(take).text == "You pick up the hat."
    assert game.play(take).text == "You have the hat already."
    assert "Did you mean 'wait'?" in game.play(Action(actor_id="ada", data=WorldAction(type="wiat"))).text


def test_options_have_labels_and_stable_ids_and_can_be_played(game: Game) -> None:
    game.play("take hat")
    game.world.characters["ada"].learn(Fact("dagger", "location", "library"))
    before = game.world.digest()
    offered = {option.label: option for option in game.aether.options(game.world, "ada")}
    assert game.world.digest() == before
    assert offered.keys() >= {
        *("Go to the Library", "Open the door to the Study", "Show the hat to Mara", "Wait for ten minutes"),
        *("Ask Mara about the umbrella", "Ask Mara where the silver dagger is"),
        "Say “The silver dagger is in the Library” to Mara",
    }
    assert offered.keys().isdisjoint({"Take the hat", "Take the oak chest", "Go to the Study", "Drop the umbrella"})
    failed = []
    for label, option in offered.items():
        if game.play(option.action).trace.reject_reasons:
            failed.append(label)
        game.aether.undo(game.world, game.session)
    assert all(
        "lock" in label.lower() or label == "Open the door to the Study" for label in failed
    )  # nobody can see a lock
    game.play("z")
    later = {option.label: option.id for option in game.aether.options(game.world, "ada")}
    assert later["Show the hat to Mara"] == offered["Show the hat to Mara"].id


def test_twin_worlds_offer_the_same_options_and_words() -> None:
    one, other = Game(), Game()
    other.world.create_item("ruby", "", "hall", hidden=True)
    other.world.create_item("vial", owner_id="mara")
    other.world.create_character("Lurker", location_id="hall").state.hide(known_to=[])
    other.world.passages["study_door"].locked = False
    other.world.items["letter"].move_to("cellar")

    def view(game: Game) -> object:
        offered = [(each.id, each.label, each.action.data) for each in game.aether.options(game.world, "ada")]
        return offered, game.text("look"), ai.vocabulary(game.aether.engine, game.world, "ada")

    assert view(one) == view(other)
    other.play("search")
    assert view(one) != view(other)


def test_only_what_is_changed_by_use_can_be_eaten():
    game = Game()
    game.world.create_item("bun", owner_id="ada", use_mode="consume")
    assert game.play("eat hat").text == "You eye the hat hungrily. That is no meal."
    assert game.play("eat bun").took_turn and not game.world.get_character_items("ada")
