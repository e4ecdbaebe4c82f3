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
