import json
import sqlite3
from contextlib import closing

import jsonschema
import pytest

READERS = [("log",), ("log", "--as", "zoe"), ("why", "zoe", "key"), ("mind", "zoe"), ("mind", "zoe", "changes")]
HOSTILE = "[red]\x1b]0;x\x07\x1b[31m\x9b\u202e:smile:[/nope]"


def spoil(path, how: str) -> None:
    if how == "cut short":
        path.write_bytes(path.read_bytes()[:9000])
    elif how == "text":
        path.write_text("Dear diary,\n" * 200)
    else:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute({"foreign": "PRAGMA application_id = 7", "newer": "PRAGMA user_version = 999"}[how])


@pytest.mark.parametrize("how", ["cut short", "text", "foreign", "newer"])
def test_a_bad_save_is_refused_by_name_and_left_untouched(cli, gossip, scenario, how):
    spoil(gossip, how)
    before, beside = gossip.read_bytes(), sorted(gossip.parent.iterdir())
    writers = [
        ("play", "--save", gossip),
        ("play", "--new", "--save", gossip),
        ("run", scenario, "--ticks", 1, "--save", gossip),
    ]
    for arguments in [*writers, *((command, gossip, *rest) for command, *rest in READERS)]:
        ran = cli(*arguments)
        assert (ran.status, ran.out) == (1, "")
        assert gossip.name in ran.err
    assert (gossip.read_bytes(), sorted(gossip.parent.iterdir())) == (before, beside)


def test_reading_creates_and_changes_nothing(cli, gossip, tmp_path):
    (tmp_path / "empty.db").touch()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for command, *rest in READERS:
        assert cli(command, gossip, *rest).status == 0
        for save in ("missing.db", "empty.db", "manor", "x" * 300):
            ran = cli(command, save, *rest)
            assert ran.status == 1 and save in ran.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_escapes_and_markup_print_as_text_everywhere(cli, write, cottage):
    cottage["name"] += HOSTILE
    cottage["intro"] += HOSTILE
    for entry in (*cottage["locations"], *cottage["characters"], *cottage["items"]):
        entry["name"] += HOSTILE
    path = write(cottage)
    runs = [
        cli("check", path),
        cli("play", path, "--save", "s.db", typed=f"say {HOSTILE}\nundo\nredo\nhelp\ncheckout {HOSTILE}\n"),
        cli("run", path, "--ticks", 2),
        cli("mind", "s.db", "mara"),
        cli("mind", "s.db", "mara", "changes"),
        cli("mind", "s.db", "nobody"),
        cli("why", "s.db", "mara", "lamp"),
        cli("log", "s.db"),
        cli("log", "s.db", "--json"),
        cli("log", "s.db", HOSTILE),
        cli("log", HOSTILE.replace("/", "")),
    ]
    for ran in runs:
        shown = ran.out + ran.err
        assert "[red]" in shown and ":smile:" in shown
        assert not set(shown) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize("arguments", [("dance",), ("run", "manor"), ("run", "manor", "--ticks", "-1"), ("mind",)])
def test_a_usage_error_points_to_the_help(cli, arguments):
    ran = cli(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert "--help" in ran.err


@pytest.mark.parametrize("arguments", [(), ("--help",), ("mind", "--help"), ("mind", "s.db", "mara", "-h")])
def test_help_lists_the_commands(cli, arguments):
    ran = cli(*arguments)
    assert ran.status == 0 and ("recall" if "mind" in arguments else "play") in ran.out


def test_check_lists_every_problem(cli, write, cottage):
    assert "no problems" in cli("check", write(cottage)).out
    cottage["items"][0]["location"] = "stduy"
    cottage["characters"][0]["rol"] = "cook"
    for flags in ((), ("--json",)):
        ran = cli("check", write(cottage), *flags)
        assert (ran.status, ran.out) == (1, "")
        assert "stduy" in ran.err and "'role'" in ran.err


def test_the_normal_form_fits_the_schema_and_checks_again(cli, scenario, tmp_path):
    normal = cli("check", scenario, "--json").data
    jsonschema.validate(normal, cli("schema").data)
    (tmp_path / "normal.json").write_text(json.dumps(normal))
    assert cli("check", "normal.json", "--json").data == normal
