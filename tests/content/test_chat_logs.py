"""A story that was begun in SillyTavern goes on here, and each character knows their own part of it."""

import json
from datetime import UTC, datetime

import pytest
from model_house import Scripted
from voice_house import Scene

from aether import Aether, AetherValidationError
from aether.companion import Companion
from aether.content import check_scenario, load_scenario
from aether.content.cards import cast_scenario, read_chat_log

ILSE, BRAM, CY = ({"name": name, "first_mes": f"Welcome from {name}."} for name in ("Ilse", "Bram", "Cy"))
HEADER = {"user_name": "unused", "character_name": "unused", "chat_metadata": {}}


def post(line, date="June 19, 2023 2:20pm", **more):
    name, _, text = line.partition(": ")
    return {"name": name, "is_user": name == "Robin", "is_system": False, "send_date": date, "mes": text} | more


def jsonl(posts):
    return "\n".join(json.dumps(each, ensure_ascii=False) for each in [HEADER, *posts])


STORY = [
    post("Robin: I buried the locket under the elm.", "June 1, 2023 9:00pm"),
    post("Ilse: I will tell nobody.", "June 1, 2023 9:01pm", swipes=["Unchosen.", "I will tell nobody."]),
    *(post(f"{name}: Rain again, day {n}.") for n in range(40) for name in ("Robin", "Ilse")),
    post("Robin: Who is there?"),
    post("Bram: *comes in* The ferry is cancelled."),
    post("Ilse: Then sit down."),
]


def memories(world, who):
    return " ".join(each.summary for each in world.characters[who].memory.episodic)


def test_each_speaker_is_prompted_with_their_own_dated_past(write):
    scene = Scene(cast_scenario([ILSE, BRAM, CY, write(jsonl(STORY), "story.jsonl")]))
    assert scene.world.characters["player"].name == "Robin"
    assert scene.world.metadata.intro.split("\n\n")[1:] == ["Ilse: Then sit down.", "Cy: Welcome from Cy."]
    prompts = {}
    for name in ("Ilse", "Bram", "Cy"):
        scene.post(f'"{name}, where is the locket buried?"')
        prompts[name] = scene.prompts[scene.speakers.index(name)]
    assert "under the elm" in prompts["Ilse"] and "17 days ago" in prompts["Ilse"]
    assert ["elm" in each for each in prompts.values()] == [True, False, False]
    assert ["ferry is cancelled" in each for each in prompts.values()] == [True, True, False]
    assert "Unchosen" not in memories(scene.world, "ilse")


def test_with_no_model_the_past_is_quoted_and_is_no_news(aether):
    world = load_scenario(aether, cast_scenario([ILSE, BRAM, [*STORY, post("Robin: Ilse, are you a ghost?")]]))
    session, before = world.create_session(), memories(world, "ilse").count("ghost")
    aether.interact(world, session, "wait 5 minutes")
    assert memories(world, "ilse").count("ghost") == before == 1
    assert "under the elm" in aether.interact(world, session, "ask Ilse about the locket").text


@pytest.mark.parametrize(
    ("lines", "knows"),
    [
        (["Bram: Hello.", "Robin: SECRET", "Ilse: Oh.", "Robin: Well?", "Bram: Hm."], True),
        (["Bram: *leaves*", "Robin: SECRET", "Ilse: Oh.", "Robin: Well?", "Bram: Hm."], False),
        (["Bram: Hello.", "Robin: SECRET", "Ilse: Oh.", "Robin: Well?", "Bram: I’m back."], False),
        (["Bram: Hello.", "Ilse: *Bram goes out.*", "Robin: SECRET", "Ilse: Oh.", "Robin: Well?", "Bram: Hm."], False),
        (["Bram: Hello.", "Robin: SECRET", *["Ilse: Oh.", "Robin: So."] * 11, "Bram: Hm."], False),
        (["Bram: Hello.", "Robin: SECRET", "Ilse: Oh."], False),
        (["Robin: SECRET", "Ilse: Oh.", "Bram: Hm."], True),
        (["Robin: SECRET", "Ilse: Oh.", "Bram: *enters*"], False),
        (["Robin: Hello.", "Bram: Hm.", "Ilse: SECRET"], True),
        (["Robin: Hello.", "Bram: Good night.", "Ilse: SECRET"], False),
    ],
)
def test_presence_is_inferred_from_who_speaks_comes_and_goes(lines, knows):
    world = load_scenario(Aether(), cast_scenario([ILSE, BRAM, [*map(post, lines)]]))
    assert ("SECRET" in memories(world, "bram"), "SECRET" in memories(world, "ilse")) == (knows, True)


def test_a_record_of_who_was_present_wins():
    posts = [post("Robin: SECRET", present=["Ilse.png", "Cy.png"]), post("Bram: Hm."), post("Ilse: Oh.")]
    world = load_scenario(Aether(), cast_scenario([ILSE, BRAM, CY, posts]))
    assert ["SECRET" in memories(world, who) for who in ("ilse", "bram", "cy")] == [True, False, True]


def test_separate_chats_stay_separate_and_fall_in_order():
    late, early = [post("Robin: Late."), post("Ilse: Hm.")], [post("Bram: Early.", "2023-01-01T10:00:00Z")]
    worlds = [load_scenario(Aether(), cast_scenario([ILSE, BRAM, *logs])) for logs in ([late, early], [early, late])]
    assert "Early" not in memories(worlds[0], "ilse") and "Late" not in memories(worlds[0], "bram")
    assert worlds[0].digest() == worlds[1].digest()


def test_hidden_messages_narration_and_absent_speakers_are_kept_but_not_notices(aether):
    posts = [
        post("Robin: Hidden to save room.", is_system=True),
        post("System: Thunder rolls.", extra={"type": "narrator"}),
        post("Mara: I only pass by."),
        post("Note: Fix this later.", is_system=True, extra={"type": "comment"}),
        post("SillyTavern System: Type /help.", is_system=True),
        post("Ilse: Hello, {{user}}."),
    ]
    world = load_scenario(aether, cast_scenario([ILSE, posts], user="Ada"))
    heard = memories(world, "ilse")
    assert all(each in heard for each in ("Hidden", "Thunder rolls", "Mara: I only", "Hello, Ada"))
    assert "later" not in heard and "/help" not in heard
    assert aether.interact(world, world.create_session(), "ask Ilse about thunder").text


@pytest.mark.parametrize(
    "date",
    [
        "June 19, 2023 2:20pm",
        "2023-6-19 @14h 20m 00s 682ms",
        "2023-06-19@14h20m00s",
        "2023-06-19T14:20:00.000Z",
        1687184400000,
    ],
)
def test_every_form_of_date(date):
    log = read_chat_log([post("Ilse: Hm.", date)])
    assert (log.times(), log.warnings) == ([datetime(2023, 6, 19, 14, 20, tzinfo=UTC).timestamp()], [])


def test_a_bad_date_is_guessed_with_a_warning():
    log = read_chat_log([post("Ilse: One."), post("Ilse: Two.", "soon"), post("Ilse: Three.", "2020-01-01")])
    first, second, third = log.times()
    assert first < second < third < first + 1 and "line 2: send_date" in log.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no message"),
        (jsonl([]), "holds no message"),
        ('{"role": "user", "content": "Hi"}\n' * 2, "holds no message"),
        (jsonl(STORY)[:-9], f"Line {len(STORY) + 1}: It is not valid JSON"),
        (jsonl([[1]]), "line 2.* JSON object"),
        (jsonl([post("Mara: Hm.")]), "None of the characters.*'Mara'"),
        (jsonl([post("Ilse: " + "x" * 50_001)]), "line 2.*limit of 50,000"),
        ("{}\n" * 100_001, "limit of 100,000"),
    ],
    ids=range(8),
)
def test_a_bad_log_makes_no_world(aether, write, content, cause):
    with pytest.raises(AetherValidationError, match=cause):
        load_scenario(aether, cast_scenario([ILSE, write(content, "story.jsonl")]))
    assert aether.list_worlds() == []


def test_a_scenario_names_a_log_and_must_leave_room_for_it(write, refused):
    write(jsonl(STORY), "story.jsonl")
    scenario = "name: Inn\ncharacters: [{name: Ilse}]\nchat_logs: [story.jsonl]\n"
    assert "Set `start_day` to 19" in refused(write(scenario))[0]
    assert "scenario's folder" in refused(write(scenario.replace("story", "../story")))[0]
    normal = check_scenario(write(scenario + "start_day: 19"))
    assert "Robin: I buried" in memories(load_scenario(Aether(), normal), "ilse")


def test_a_companion_recalls_its_own_part_by_date():
    model = Scripted(script={"narrate": "I do."})
    with Companion(None, "Robin", model=model, timezone=UTC) as ilse, Companion(None, "Robin") as bram:
        for companion, card in ((ilse, ILSE), (bram, BRAM)):
            companion.give_card(card)
        assert (ilse.import_chat_log(STORY), bram.import_chat_log(STORY)) == (43, 2)
        ilse.chat("Do you remember the locket?")
        assert all(each in model.prompts[0] for each in ("under the elm", "I will tell nobody", "1 June 2023"))
        assert "elm" not in bram.chat("Where is the locket?").text


def test_importing_again_adds_only_what_is_new_and_revives_nothing():
    with Companion(None, "Robin") as companion:
        companion.import_chat_log(STORY[:8])
        companion.erase("mem_1")
        companion.forget("mem_2")
        companion.correct("mem_3", "Snow.")
        assert [companion.import_chat_log(STORY[:end]) for end in (8, 10)] == [0, 1]


@pytest.mark.parametrize(("card", "capacity", "cause"), [(CY, 100, "Cy is not in"), (ILSE, 5, "capacity is 5")])
def test_a_companion_that_cannot_take_a_log_loses_nothing(card, capacity, cause):
    with Companion(None, "Robin", capacity=capacity) as companion:
        companion.give_card(card)
        companion.chat("I keep bees.")
        with pytest.raises(AetherValidationError, match=cause):
            companion.import_chat_log(STORY)
        assert [each.text for each in companion.daily_recall(1e5)] == ["I keep bees."]
