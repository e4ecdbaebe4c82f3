import json

import pytest

FILES = {
    "ilse.json": {
        "name": "Ilse",
        "description": "Secretly a vampire.",
        "first_mes": "Enter, {{user}}.",
        "tags": "a, b",
    },
    "bram.json": {
        "spec": "chara_card_v3",
        "data": {"name": "Bram", "first_mes": "Just us.", "group_only_greetings": ["Evening, all."]},
    },
    "coast.json": {"entries": {"0": {"key": ["tide"], "content": "It turns at six."}}},
}


@pytest.fixture(autouse=True)
def cards(tmp_path):
    for name, document in FILES.items():
        (tmp_path / name).write_text(json.dumps(document))


def test_check_shows_what_was_read(cli):
    card = cli("check", "ilse.json", "--json").data
    assert (card["kind"], card["version"], card["tags"], len(card["warnings"])) == ("card", 1, ["a", "b"], 1)
    assert cli("check", "coast.json", "--json").data["entries"][0]["keys"] == ["tide"]
    assert "a V3 card for Bram" in cli("check", "bram.json").out


def test_check_fails_on_a_picture_that_is_no_card(cli, tmp_path):
    (tmp_path / "cut.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    ran = cli("check", "cut.png")
    assert (ran.status, "cut off" in ran.err) == (1, True)


def test_a_cast_greets_and_its_scene_resumes(cli):
    first = cli("play", "--cast", *FILES, "--user", "Robin", typed="examine Ilse\ntalk to Bram\n").out
    assert "Ilse: Enter, Robin." in first
    assert "Bram: Evening, all." in first
    assert "vampire" not in first
    assert "Resuming after 2 turns" in cli("play", "--cast", *reversed(FILES), "--user", "Robin").out
    assert "Bram: Just us." in cli("play", "--cast", "bram.json").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--cast"], "at least one"),
        (["--cast", "coast.json"], "at least one"),
        (["--cast", "gone.png"], "cannot be read"),
        (["--cast", "bram.json", "bram.json"], "called 'Bram'"),
        (["ilse.json", "bram.json"], "go with --cast"),
    ],
)
def test_a_bad_cast_saves_nothing(cli, tmp_path, arguments, cause):
    ran = cli("play", *arguments, "--save", "scene.db")
    assert (ran.status, cause in ran.err) == (1, True)
    assert not (tmp_path / "scene.db").exists()


def test_check_names_what_it_ignores_and_what_it_scales(cli, tmp_path):
    (tmp_path / "a.lorebook").write_text('{"entries": [{"text": "x", "keys": ["k"], "searchRange": 9}]}')
    assert "have no effect: entries[].searchRange." in cli("check", "a.lorebook").out
    (tmp_path / "ties.csv").write_text("Source,Target,Weight,Label\nAnn,Bo,40,cousins\n")
    (tmp_path / "inn.yaml").write_text("name: Inn\ncharacters: [{name: Ann}, {name: Bo}]\nties: ties.csv")
    told = cli("check", "inn.yaml").out
    assert "divided by 40" in told and "have no effect: 'Label'" in told


def test_a_chat_log_is_checked_played_on_and_chatted_on(cli, tmp_path):
    lines = [("Robin", "The locket is under the elm."), ("Ilse", "Hush."), ("Robin", "Who is it?"), ("Bram", "Me.")]
    posts = [{"name": name, "is_user": name == "Robin", "send_date": "2024-03-01", "mes": text} for name, text in lines]
    (tmp_path / "story.jsonl").write_text("\n".join(map(json.dumps, posts)))
    assert "Bram was there for 2." in cli("check", "story.jsonl").out
    command = "play", "--cast", "ilse.json", "bram.json", "story.jsonl"
    first = cli(*command, typed="ask Bram about the locket\n").out
    assert "Bram: Me." in first and "elm" not in first and "Enter, " not in first
    assert "under the elm" in cli(*command, typed="ask Ilse about the locket\n").out
    talks = [cli("chat", "ilse.json", "story.jsonl", typed="Where is the locket?\n").out for _ in range(2)]
    assert [("Imported 1 memory" in each, "under the elm" in each) for each in talks] == [(True, True), (False, True)]
