"""Whatever comes between a post and its reply, nothing is lost. And what came of a reply goes with it."""

import json
from threading import Event

import pytest
from voice_house import STYLE, Scene, said

from aether import Aether, AetherValidationError, ModelLimits, Recording
from aether.modules import standard_modules
from aether.repositories import SQLiteStore

WHERE = '"Ilse, where did you grow up?"'
BY_RULE = "I grew up in Trieste, the daughter of a clockmaker."
SMOKE = said("I had a cat, Smoke.", claims=[("I", "cat", "Smoke")], feeling="warmer")
TIB = said("I had a cat, Tib.", claims=[("I", "cat", "Tib")])


@pytest.mark.parametrize(
    "reply",
    [
        '{"say": ',
        '{"heard": []}',
        "",
        "<think>She would lie",
        '{"say": "Half a sent',
        [ConnectionError()],
        said("Bram: Hi."),
    ],
)
def test_with_no_usable_reply_the_mind_says_its_own_line(reply):
    scene = Scene(limits=ModelLimits(retries=0))
    result = scene.post(WHERE, reply)
    assert result.dialogue[-1].text == BY_RULE and len(result.report.model.fallbacks) == 1
    assert "{" not in result.text and "would lie" not in result.text and not scene.world.open_questions
    assert scene.session.history.latest(1)[0].result.text == result.text


@pytest.mark.parametrize(
    "pieces", [['{"say": "Ilse, where did you grow up?"}'], ['{"say": "ilse, where. ', 'Did you grow up"}']]
)
def test_a_reply_that_only_repeats_the_post_is_not_said(pieces):
    result = Scene().post('"Ilse, where did you grow up?"', pieces)
    assert result.text.lower().count("did you grow") == 1 and "repeated" in result.report.model.fallbacks[0]


@pytest.mark.parametrize(
    ("post", "reply"),
    [
        ("Ilse, where did you grow up?", "Ilse, where did you grow up? That is what they all ask."),
        ("Good evening, Ilse, is there a room?", "Good evening."),
        ("Good evening to you.", "Good evening to you."),
    ],
)
def test_a_reply_may_share_its_words_with_the_post(post, reply):
    result = Scene().post(f'I say to Ilse, "{post}"', said(reply))
    assert result.dialogue[-1].text == reply and result.text.endswith(reply) and not result.report.model.fallbacks


def test_a_model_that_stalls_is_left_behind():
    scene, release = Scene(limits=ModelLimits(timeout=0.05)), Event()
    try:
        result = scene.post(WHERE, lambda _: release.wait(30) and SMOKE)
    finally:
        release.set()
    assert result.dialogue[-1].text == BY_RULE and "in time" in result.report.model.fallbacks[0]


@pytest.mark.parametrize(
    "reply",
    [
        ['{"say": "By the sea. It was co', ConnectionError()],
        '{"say": "By the sea.", "claims": [{',
        "Hm.</think>By the sea.",
    ],
)
def test_the_whole_sentences_of_a_broken_reply_stand(reply):
    scene = Scene()
    assert scene.post(WHERE, reply).text.endswith("Ilse: By the sea.") and scene.remembers("bram", "By the sea.")


def test_a_reply_that_comes_after_an_undo_is_dropped():
    scene = Scene()
    scene.aether.save(scene.world)
    before = scene.world.digest()
    result = scene.post(WHERE, lambda _: scene.aether.undo(scene.world, scene.session) and SMOKE)
    assert scene.world.digest() == before and "moved on" in result.report.model.fallbacks[0]


def test_after_a_crash_the_question_is_still_open_and_a_retry_answers_it(tmp_path):
    scene = Scene(store=SQLiteStore(tmp_path / "inn.db"))
    scene.stream(WHERE, idempotency_key="once")  # never read, as if the process had died here
    scene.aether.close()
    with Aether.sqlite(tmp_path / "inn.db", model=scene.model).use(*standard_modules()) as again:
        world = again.load_world(scene.world.id)
        assert len(world.open_questions) == 1
        scene.lined_up.append(SMOKE)
        results = [again.interact(world, world.sessions[scene.session.id], WHERE, idempotency_key="once") for _ in "12"]
        assert results[0].text == results[1].text and results[0].text.endswith("Smoke.") and len(scene.prompts) == 1
        assert world.sessions[scene.session.id].turn_count == 1


def test_what_was_shown_before_the_reader_left_was_said():
    scene = Scene()
    chunks = scene.stream(WHERE, ['{"say": "By the sea. It was', ' cold."}'])
    next(each for each in chunks if "By the sea." in each.shown)
    chunks.close()
    assert scene.remembers("bram", "By the sea.") and not scene.remembers("bram", "cold")


def test_undo_and_redo_take_the_reply_with_the_turn():
    scene = Scene()
    scene.post('"Ilse, hello."')
    before, _, after = scene.world.digest(), scene.post(WHERE, SMOKE), scene.world.digest()
    scene.aether.undo(scene.world, scene.session)
    assert scene.world.digest() == before
    scene.aether.redo(scene.world, scene.session)
    assert scene.world.digest() == after


def test_a_reroll_replaces_the_reply_and_all_that_came_of_it():
    scene, direct = Scene(), Scene()
    scene.post(WHERE, SMOKE)
    result = scene.reroll(TIB)
    assert scene.prompts[0] == scene.prompts[1]
    assert result.text == direct.post(WHERE, TIB).text == scene.session.history.latest(1)[0].result.text
    assert scene.world.digest() == direct.world.digest() and scene.session.turn_count == 1


def test_a_reroll_that_fails_keeps_the_reply_that_was_there():
    scene = Scene()
    first, digest = scene.post(WHERE, SMOKE), scene.world.digest()
    again = scene.reroll("{")
    assert again.text == first.text and again.report.model.fallbacks and scene.world.digest() == digest


def test_a_reroll_will_not_take_back_what_has_happened_since():
    scene = Scene()
    scene.post(WHERE, SMOKE)
    scene.aether.tick(scene.world)
    with pytest.raises(AetherValidationError, match="the world has changed"):
        scene.reroll(TIB)


def test_each_branch_keeps_its_own_reply():
    scene = Scene()
    turn_id = scene.post(WHERE, SMOKE).interaction_id
    scene.post('"Ilse, go on."')
    scene.aether.fork(scene.world, scene.session, turn_id, name="other")
    assert scene.value("ilse", "ilse", "cat") == "Smoke"
    scene.reroll(TIB)
    texts = {name: scene.session.history_for_branch(name)[0].result.text for name in ("main", "other")}
    assert texts["main"].endswith("Smoke.") and texts["other"].endswith("Tib.")


def test_a_recording_replays_to_the_same_digest():
    posts = [WHERE, '"Ilse, Ana is in Porto."', '"What do you two think?"', '"Bram, well?"']
    scene = Scene()
    scene.post(posts[0], SMOKE)
    scene.reroll(TIB)
    scene.post(posts[1], said("Is she?", heard=[("Ana", "home", "Porto")]))
    scene.post(posts[2], ['{"say": "Well. I', ConnectionError()])
    scene.post(posts[3], "{")
    replay = Scene(model=Recording(json.loads(json.dumps(scene.aether.recording(scene.world)))))
    results = [replay.post(each) for each in posts]
    assert replay.world.digest() == scene.world.digest() and not any(each.report.model.calls for each in results)
    assert [each.text for each in results] == [each.result.text for each in scene.session.history.interactions]


@pytest.mark.parametrize("whose", ["I keep my", "Under the"])
def test_erasing_reaches_replies_and_the_facts_that_came_of_them(tmp_path, whose):
    scene = Scene(store=SQLiteStore(tmp_path / "inn.db"))
    scene.post(WHERE, SMOKE)
    scene.post(
        '"Ilse, I keep my savings under the zarquon."', said("A zarquon!", heard=[("savings", "hoard", "zarquon")])
    )
    reply = said('*She mouths quillfish.* "Under the quillfish, mine."', claims=[("I", "hoard", "quillfish")])
    scene.reroll(
        json.dumps(json.loads(reply) | {"heard": [{"subject": "savings", "attribute": "hoard", "value": "zarquon"}]})
    )
    assert scene.value("bram", "savings", "hoard") == "zarquon"
    memory = next(each for each in scene.world.characters["ilse"].memory.episodic if whose in each.summary)
    scene.aether.erase(scene.world, "ilse", memory.id)
    gone = ["quillfish", "hoard", *(["zarquon", "savings"] if whose == "I keep my" else [])]
    scene.post('"Bram, what was that about money?"')
    store = scene.aether.store
    kept = [*(each.value or "" for each in store.texts(scene.world.id)), json.dumps(store.notes(scene.world.id, ""))]
    kept += [
        json.dumps(store.commit(scene.world.id, n).changes, default=str)
        for n in range(1, store.info(scene.world.id).last_commit + 1)
    ]
    shown = [
        *scene.prompts,
        *(each.result.text for each in scene.session.history.interactions),
        scene.post("notes").text,
    ]
    assert not [word for word in gone for text in (*kept, *shown) if word in text]
    assert scene.value("ilse", "ilse", "cat") == "Smoke" and not scene.value("bram", "savings", "hoard")
    assert Aether(store).load_world(scene.world.id).digest() == scene.world.digest()


def test_a_reply_to_words_that_are_erased_meanwhile_is_not_kept():
    scene = Scene()

    def erasing(_):
        scene.aether.erase(scene.world, "ilse", scene.world.characters["ilse"].memory.episodic[-1].id)
        return said("A zarquon!")

    scene.post('"Ilse, my savings are under the zarquon."', erasing)
    assert not scene.remembers("bram", "zarquon")


def test_with_the_model_gone_a_free_world_plays_by_rule():
    scene = Scene()
    scene.post('"Ilse, any pets?"', SMOKE)
    scene.aether.use_model(None)
    assert scene.aether.interact(scene.world, scene.session, WHERE, style=STYLE).dialogue[-1].text == BY_RULE
    assert "Smoke" in scene.post('"Ilse, what about the cat?"').dialogue[-1].text
