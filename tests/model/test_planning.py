"""A model as a character's planning strategy, and the recording that repeats its choices."""

import json
import re
import time
from threading import Barrier

import pytest
from model_house import Scripted, scripted, task_of
from play_house import Game

from aether import Aether, AetherValidationError, Fact, ModelLimits, PresentationCallbacks, Recording
from aether.ai.graph import build_graph


def offered(prompt):
    return re.findall(r"^- (.*)", prompt.split("Commands:")[1], re.MULTILINE)


def preferring(*wishes):
    def choose(prompt):
        return json.dumps({"choice": next((each for each in wishes if each in offered(prompt)), "none")})

    return choose


def wanting(game, who, item="hat"):
    character = game.world.characters[who]
    character.configure(planning="model")
    character.add_goal(f"Get the {item}", want=Fact(item, "location", who))
    return character


def plans(model):
    return [each for each in model.prompts if task_of(each) == "plan"]


def test_the_models_choice_is_an_ordinary_action_and_the_rules_say_when_the_goal_is_met():
    game, model = scripted(plan=preferring("take the umbrella", "take the hat"))
    mara = wanting(game, "mara")
    report = game.aether.tick(game.world, 10)
    assert [each.data.attributes["item_id"] for each in report.events] == ["umbrella", "hat"]
    assert [each.description for each in mara.goals.completed] == ["Get the hat"]
    assert (report.ticks, report.actions, report.model.calls, report.model.fallbacks) == (10, 2, 2, [])
    assert "Your aim: get hold of the hat" in plans(model)[0]
    assert mara.decisions(None)[0].goal_id == "goal_1"


def test_a_goal_that_is_only_described_is_pursued_by_a_model_and_by_nothing_else():
    game, model = scripted(plan=preferring("open the oak chest"))
    for who in ("mara", "arthur"):
        game.world.characters[who].add_goal("Pry into everything")
    game.world.characters["mara"].configure(planning="model")
    events = game.aether.tick(game.world, 300).events
    assert [each.actor_id for each in events if each.type == "container_opened"] == ["mara"]
    assert all("Your aim: Pry into everything" in each and "I am Mara" in each for each in plans(model))
    assert len(game.world.characters["mara"].goals.active) == 1


def test_a_ticks_calls_are_made_at_once_and_the_order_of_replies_changes_nothing():
    digests = set()
    for slow in ("Mara", "Arthur"):
        together = Barrier(2, timeout=20)

        def choose(prompt, together=together, slow=slow):
            together.wait()
            time.sleep(0.05 * (f"I am {slow}" in prompt))
            return "take the hat"

        game, _ = scripted(plan=choose)
        wanting(game, "mara"), wanting(game, "arthur")
        report = game.aether.tick(game.world)
        assert (report.model.calls, report.model.fallbacks) == (2, [])
        assert sorted(each.accepted for each in report.decisions) == [False, True]
        digests.add(game.world.digest())
    assert len(digests) == 1


def test_the_world_is_free_during_a_call_and_a_reply_to_an_undone_moment_is_dropped():
    def undo_first(prompt):
        if game.session.turn_count:
            game.aether.undo(game.world, game.session)  # on another thread, so it needs the lock
            return "take the umbrella"
        return "take the hat"

    game, _ = scripted(plan=undo_first)
    wanting(game, "mara")
    game.aether.save(game.world)
    game.aether.act(game.world, "ada", "pick_up_item", item_id="iron_key", session=game.session)
    report = game.aether.tick(game.world)
    assert report.model.fallbacks == ["planning: the story moved on before the reply came"]
    assert (game.holder("hat"), game.holder("umbrella")) == ("mara", "hall")


@pytest.mark.parametrize("reply", ["", "fly to the moon", '{"choice": "take the', [RuntimeError("sk-secret")]])
def test_a_bad_reply_leaves_the_choice_to_the_rules_visibly(reply):
    game, _ = scripted(ModelLimits(retries=0), plan=reply)
    wanting(game, "mara")
    usage = game.aether.tick(game.world, 3).model
    assert game.holder("hat") == "mara"
    assert len(usage.fallbacks) == 1 and usage.fallbacks[0].startswith("planning: ")
    assert "secret" not in usage.fallbacks[0] and "Mara" not in usage.fallbacks[0]


def test_the_budget_is_each_ticks_and_goes_to_the_first_by_id():
    game, model = scripted(ModelLimits(max_calls=1), plan=preferring("take the umbrella", "take the iron key"))
    wanting(game, "mara"), wanting(game, "arthur", "brass_key")
    usage = game.aether.tick(game.world, 2).model
    assert all("I am Arthur" in each for each in plans(model))
    assert (usage.calls, usage.fallbacks) == (2, ["planning: the budget of calls ran out"])
    assert [game.holder(each) for each in ("hat", "umbrella", "iron_key")] == ["mara", "arthur", "arthur"]


def test_a_model_is_offered_no_way_to_stop_the_clock_end_the_story_or_tell_a_secret():
    offers = {}
    for secret in (False, True):
        game, model = scripted()
        mara, word = game.world.characters["mara"], Fact("vault", "word", "quince")
        mara.configure(planning="model")
        mara.add_goal("Tell Ada the vault word")
        mara.add_secret(word) if secret else mara.learn(word)
        game.aether.tick(game.world)
        offers[secret] = " | ".join(offered(plans(model)[0]))
    assert "quince" in offers[False] and "quince" not in offers[True]
    assert not re.search(r"wait|accuse|\brest\b", offers[False])


def test_twin_worlds_put_the_same_questions():
    (one, first), (two, second) = (scripted(plan=preferring("search", "open the oak chest")) for _ in range(2))
    two.world.create_item("ruby", "", "shed", hidden=True)
    two.aether.act(two.world, "edith", "pick_up_item", item_id="dagger")
    for game in (one, two):
        wanting(game, "mara", "dagger")
        game.aether.tick(game.world, 20)
    assert plans(first) == plans(second) != []


def lived(aether):
    game = Game(aether)
    wanting(game, "mara"), wanting(game, "arthur", "letter")
    game.play("nab the iron one")
    game.aether.tick(game.world, 4)
    game.play("wait 5 minutes")
    game.aether.tick(game.world, 5, session=game.session)
    return game


def test_a_recording_outlives_a_restart_and_repeats_the_run_with_no_model(tmp_path):
    script = {"plan": preferring("take the umbrella", "search", "take the hat"), "read": "take the iron key"}
    with Aether.sqlite(tmp_path / "run.db", model=Scripted(script=script)) as aether:
        world = lived(aether).world
        digest = world.digest()
    with Aether.sqlite(tmp_path / "run.db") as aether:
        recording = Recording(json.loads(json.dumps(aether.recording(aether.load_world(world.id)))))
    again = lived(Aether(model=recording))
    assert again.world.digest() == digest != lived(Aether()).world.digest()
    assert again.holder("iron_key") == "ada"
    assert again.aether.recording(again.world) == recording
    with pytest.raises(AetherValidationError, match="needs a model"):
        again.aether.reroll(again.world, again.session)


def test_a_recording_of_another_run_falls_back():
    game = Game(Aether(model=Recording()))
    wanting(game, "mara")
    assert game.aether.tick(game.world).model.fallbacks == ["planning: the recording has no reply to this"]
    assert game.holder("hat") == "mara"


def test_in_a_turn_the_graph_and_the_loop_agree_and_it_is_one_commit():
    games = [scripted(plan=preferring("take the umbrella"))[0] for _ in range(2)]
    for game in games:
        wanting(game, "mara")
        game.aether.save(game.world)
    plain, graphed = games
    before = plain.world.digest()
    assert "Mara picks up the umbrella" in plain.aether.interact(plain.world, plain.session, "wait").text
    build_graph(graphed.aether).invoke({"world": graphed.world, "session": graphed.session, "message": "wait"})
    assert graphed.world.digest() == plain.world.digest()
    plain.aether.undo(plain.world, plain.session)
    assert plain.world.digest() == before


@pytest.mark.parametrize(
    ("line", "statuses"),
    [("nab the hat", "created running committed completed"), ("xyzzy", "created running failed")],
)
def test_a_host_hears_each_status_once(line, statuses):
    game, _ = scripted(read=preferring("take the hat") if "hat" in line else "none")
    heard = []
    game.play(line, callbacks=PresentationCallbacks(on_status=heard.append))
    assert heard == statuses.split()


def test_the_chunks_add_up_to_the_story_with_its_speech():
    game, _ = scripted()
    chunks = list(game.aether.interact_stream(game.world, game.session, "ask Mara where the hat is"))
    assert "“" in "".join(each.shown for each in chunks) == chunks[-1].result.text
