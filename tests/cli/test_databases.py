import pytest
from postgres_server import PASSWORD

from aether import Aether


def test_every_command_takes_a_url(cli, scenario, database_url):
    runs = [
        cli("play", scenario, "--save", database_url, typed="take lamp\n"),
        cli("play", "--save", database_url),
        cli("run", scenario, "--ticks", 2, "--save", database_url),
        cli("log", database_url),
        cli("mind", database_url, "mara", "memories"),
        cli("why", database_url, "mara", "lamp"),
    ]
    assert [(ran.status, ran.err) for ran in runs] == [(0, "")] * 6
    assert "Resuming after 1 turn" in runs[1].out
    assert "Saved in postgresql://author@" in runs[2].out
    assert all("lamp" in ran.out for ran in runs[3:])
    assert not any(PASSWORD in ran.out for ran in runs)


def test_a_companion_lives_in_a_database(cli, database_url):
    first = cli("chat", "--save", database_url, typed="My sister lives in York.\nMy dog is called Biscuit.\n")
    assert (first.status, "until it is vacuumed" in first.out, PASSWORD in first.out) == (0, True, False)
    assert "Erased" in cli("chat", "--save", database_url, typed="/erase mem_2\n").out
    later = cli("chat", "--save", database_url, typed="/memories\n").out
    assert "York" in later and "Biscuit" not in later


def test_reading_an_empty_database_creates_nothing(cli, database_url, psql):
    ran = cli("log", database_url)
    assert (ran.status, "holds no save" in ran.err) == (1, True)
    assert psql("SELECT to_regnamespace('aether')") == [(None,)]


@pytest.mark.parametrize(
    "command", ["play URL", "check URL", "run URL --ticks 1", "log a.db URL", "URL", "log a.db --last=URL", "log xURL"]
)
def test_a_misplaced_url_is_refused_without_its_password(cli, command, tmp_path):
    ran = cli(*(word.replace("URL", f"postgresql://me:{PASSWORD}@/db?host={tmp_path}") for word in command.split()))
    assert ran.status
    assert ran.err
    assert PASSWORD not in ran.out + ran.err


def test_a_connection_string_does_not_become_a_file(cli, scenario, tmp_path):
    ran = cli("play", scenario, "--save", f"dbname=game password={PASSWORD}")
    assert (ran.status, "starts with postgresql://" in ran.err, PASSWORD in ran.err) == (1, True, False)
    assert list(tmp_path.glob("dbname*")) == []


def test_a_world_goes_to_a_database_and_back_with_its_branches(cli, scenario, database_url):
    cli("play", scenario, "--save", "a.db", typed="take lamp\nfork other\ngo study\ntake key\nundo\n")
    assert "with 2 branches" in cli("copy", "a.db", database_url).out
    assert "It is world 1 there" in cli("copy", database_url, "b.db").out

    def digests(aether):
        with aether:
            world = aether.load_world(aether.list_worlds()[0].id)
            (session,) = world.sessions.values()
            found = [world.digest(), [each.result.text for each in session.history.interactions]]
            aether.redo(world, session)
            found.append(world.digest())
            aether.checkout(world, session, "main")
            return [*found, world.digest()]

    original = digests(Aether.sqlite("a.db"))
    assert digests(Aether.postgres(database_url)) == digests(Aether.sqlite("b.db")) == original
    assert len({original[0], *original[2:]}) == 3


def test_copying_replaces_nothing(cli, gossip, scenario, tmp_path):
    cli("play", scenario, "--save", "b.db")
    assert "It is world 2 there" in cli("copy", gossip, "b.db").out
    assert cli("log", "b.db").out == cli("log", gossip).out
    again = cli("copy", gossip, "b.db")
    assert (again.status, "already holds this world" in again.err) == (1, True)
    assert cli("copy", gossip, "c.db", "--world", 5).status == 1
    assert not (tmp_path / "c.db").exists()
