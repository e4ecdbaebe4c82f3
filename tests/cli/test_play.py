import shutil
from pathlib import Path

import pytest

from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules


@pytest.fixture
def play(cli, scenario):
    """Plays lines, and gives what the last of them printed."""

    def played(*lines: str, flags: tuple[object, ...] = ()) -> str:
        ran = cli("play", scenario, *flags, typed="\n".join(lines))
        assert (ran.status, ran.err) == (0, "")
        return ran.out.rpartition("\n> ")[2]

    return played


def test_a_piped_game_reads_as_a_transcript(cli, scenario):
    ran = cli("play", scenario, typed="\ufefftake lamp\r\n\nquit\ndrop lamp\n")
    assert ran.status == 0
    order = ["Rain has kept you indoors.", "Warm and low.", "> take lamp\nYou ", "> quit", "Saved in"]
    assert sorted(order, key=ran.out.index) == order
    assert "drop lamp" not in ran.out


def test_the_default_game_is_the_manor_and_is_found_again_by_name(cli, data_folder):
    assert "exits" in cli("play", typed="wait\n").out.casefold()
    assert [path.name for path in data_folder.rglob("*.db")] == ["manor.db"]
    assert "Resuming after 1 turn" in cli("play", "MANOR").out
    assert cli("log", "manor", "--json").data


def test_a_game_resumes_with_a_reminder_and_can_still_be_undone(play):
    play("take lamp")
    resumed = play()
    assert "Resuming after 1 turn" in resumed and "Rain has kept" not in resumed
    assert "lamp" in play("i")
    assert "lamp" not in play("undo", "i")
    assert "lamp" in play("redo", "i")


def test_branches_keep_their_own_stories(play):
    assert "lamp" in play("fork Greedy", "take lamp", "i")
    assert "lamp" not in play("checkout main", "i")
    assert "* main" in " ".join(play("branches").split())
    assert "Did you mean 'Greedy'?" in play("checkout gredy")
    assert "lamp" in play("checkout greedy", "i")
    assert "branch-2" in play("fork")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("fork main", "taken"),
        ("checkout", "main"),
        ("HELP", "fork"),
    ],
)
def test_a_command_about_the_game_answers_and_takes_no_turn(play, line, answer):
    assert answer in play(line)
    assert "Resuming" not in play()


def test_a_fork_goes_back_past_a_change_that_undo_cannot(cli, play, scenario):
    play("take lamp", "drop lamp")
    cli("mind", scenario, "mara", "forget", "mem_1")
    assert "Cannot undo" in play("undo")
    assert "has 2 turns" in play("fork from 3")
    assert "lamp" in play("fork before from turn 1", "i")
    assert "lamp" not in play("checkout main", "i")


def test_starting_afresh_keeps_the_earlier_game(play):
    play("take lamp")
    assert "--world 1" in play(flags=("--new",))
    assert "lamp" not in play("i")
    assert "lamp" in play("i", flags=("--world", 1))


def test_scenarios_with_one_file_name_have_a_save_each(cli, play, write, cottage):
    play("take lamp")
    assert "Resuming" not in cli("play", write(cottage, "other/cottage.json")).out


def test_a_save_from_another_scenario_is_not_played(cli, scenario, tmp_path):
    cli("play", scenario, "--save", "s.db", typed="take lamp")
    before = (tmp_path / "s.db").read_bytes()
    ran = cli("play", "manor", "--save", "s.db", typed="wait")
    assert (ran.status, ran.out) == (1, "")
    assert "The Cottage" in ran.err and "'manor'" in ran.err
    assert (tmp_path / "s.db").read_bytes() == before
    assert "Resuming" in cli("play", "--save", "s.db").out


def test_a_save_outlives_moving_changing_and_losing_its_scenario(cli, scenario, write, cottage):
    cli("play", scenario, "--save", "s.db", typed="take lamp")
    assert "Resuming" in cli("play", shutil.copy(scenario, "moved.json"), "--save", "s.db").out
    write(cottage | {"intro": "Sun."})
    assert "has changed" in cli("play", scenario, "--save", "s.db").out
    scenario.unlink()
    assert "Resuming" in cli("play", scenario, "--save", "s.db").out


def test_a_save_that_a_program_made_can_be_played(cli, gossip, scenario):
    assert "Papers everywhere." in cli("play", scenario, "--save", gossip).out
    assert cli("play", "manor", "--save", gossip).status == 1


def test_a_scenario_that_fails_leaves_no_save(cli, write, cottage, tmp_path):
    for broken in ({"modules": ["magic"]}, {"colour": "red"}):
        assert cli("play", write(cottage | broken), "--save", "s.db").status == 1
    assert [path.name for path in tmp_path.iterdir()] == ["cottage.json"]


def test_a_scenario_that_lists_modules_gets_those_alone_also_on_resuming(cli, write, cottage):
    path = write(cottage | {"modules": ["navigation"]})
    for _ in range(2):
        cli("play", path, "--save", "s.db", typed="take lamp\ngo to study\ngo to kitchen\n")
    assert [each["event"]["data"]["type"] for each in cli("log", "s.db", "--json").data] == ["character_moved"] * 4


def test_a_world_with_no_player_asks_for_one_and_remembers(cli, write, cottage):
    cottage["characters"][0]["role"] = "guest"
    path = write(cottage)
    assert "--as" in cli("play", path).err
    cli("play", path, "--as", "Arthur", typed="take key")
    assert "brass key" in cli("play", path, typed="i").out.rpartition("> i")[2]


def test_an_ending_stops_play_until_it_is_undone(cli, cottage, tmp_path):
    with Aether.sqlite(tmp_path / "s.db") as aether:
        world = load_scenario(aether, cottage)
        world.add_ending("She hangs her head.", won=True, accused="mara")
        aether.save(world)
    out = cli("play", "--save", "s.db", typed="accuse mara\ntake lamp\nundo\ntake lamp\n").out
    _, accusing, too_late, undoing, taking = out.split("\n> ")
    assert accusing.count("She hangs her head.") == 1 and "you have won" in accusing
    assert "story is over" in too_late and "story is over" not in undoing + taking
    assert "the lamp" in taking and "the lamp" not in too_late


def test_bytes_that_are_not_text_do_no_harm(cli, scenario):
    ran = cli("play", scenario, typed=b"say caf\xe9 \xff\x00\ntake lamp\ni\n")
    assert ran.status == 0 and "lamp" in ran.out.rpartition("> i")[2]


def test_a_game_with_a_verb_of_its_own_is_checked_played_and_resumed(cli):
    examples = Path(__file__).parents[2] / "examples"
    game, ale = examples / "scenarios" / "salt_lantern.yaml", ("--module", examples / "ale.py")
    assert "no problems" in cli("check", game, *ale).out
    asking = (
        "go to kitchen\nask Nell about the key\ngo to stable\nask Tom where the key is\ntreat Tom\nbuy him a pint\n"
    )
    assert "Tom refuses to say where the strongbox key is." in cli("play", game, *ale, typed=asking).out
    assert "Give its file with --module" in cli("play", game).err
    ending = "ask Tom about the key\ntreat Tom\ntreat Tom\ngo to parlour\naccuse Silas\n"
    shown = cli("play", game, *ale, typed=ending).out
    assert "a penny to be blind" in shown and "not a penny left" in shown and "morning ferry" in shown


def test_a_resumed_game_tells_what_was_missed_and_can_show_its_whole_story(cli, scenario, play, tmp_path):
    save = tmp_path / "game.db"
    play("take lamp", "inventory", flags=("--save", save))
    with Aether.sqlite(save).use(*standard_modules()) as aether:
        world = aether.load_world(aether.list_worlds()[0].id)
        aether.act(world, "mara", "speak", topic="Mind the quinces.")
    resumed, _, story = cli("play", scenario, "--save", save, typed="transcript").out.partition("> transcript")
    assert "Since you last played:" in resumed and "quinces" in resumed
    order = ["Rain has kept you indoors.", "> take lamp", "> inventory", "quinces"]
    assert sorted(order, key=story.index) == order
