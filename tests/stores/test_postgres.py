import random
import re
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
from postgres_server import PASSWORD, Relay

from aether import Aether
from aether.content import load_scenario
from aether.journal.commits import Batch, Cause, Commit
from aether.modules import standard_modules
from aether.repositories import DamagedSaveError, NotFoundError, PostgresStore, RepositoryError, StaleWorldError


@pytest.fixture
def aether(database_url):
    with Aether.postgres(database_url).use(*standard_modules()) as aether:
        yield aether


@pytest.fixture
def relay(postgres, database_url):
    with closing(Relay(postgres)) as relay:
        yield relay


def inn(aether):
    world = aether.create_world("Inn")
    for room in ("bar", "yard"):
        world.create_location(room, id=room)
    world.connect_locations("bar", "yard")
    world.create_character("Mara", id="mara", role="cook", location_id="bar")
    session = world.create_session("player-1")
    aether.save(world)
    return world, session


def walk(aether, world, session=None):
    there = "yard" if world.characters["mara"].state.location_id == "bar" else "bar"
    assert aether.act(world, "mara", "move", destination_location_id=there, session=session).accepted


def test_a_story_has_the_digests_that_it_has_in_sqlite(database_url, tmp_path):
    def digests(open_it):
        with open_it() as aether:
            world = load_scenario(aether, "town")
            session = world.create_session()
            aether.tick(world, 20, session=session)
            aether.fork(world, session, name="other")
            aether.tick(world, 10, session=session)
            found = [world.digest()]
        with open_it() as aether:
            world = aether.load_world(world.id)
            found.append(world.digest())
            aether.checkout(world, world.sessions[session.id], "main")
            aether.tick(world, 5)
            return [*found, world.digest()]

    played, loaded, later = digests(lambda: Aether.postgres(database_url, seed=7).use(*standard_modules()))
    assert [played, loaded, later] == digests(lambda: Aether.sqlite(tmp_path / "a.db", seed=7).use(*standard_modules()))
    assert played == loaded != later


def test_the_environment_names_the_database(database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    with Aether.postgres() as first, Aether.postgres(apply_migrations=False) as second:
        assert second.load_world(first.create_world("Inn").id).name == "Inn"


def test_a_missing_url_is_named(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    with pytest.raises(RepositoryError, match="DATABASE_URL"):
        Aether.postgres()


def test_the_driver_is_not_imported_and_its_absence_is_explained(tmp_path):
    program = f"""
import sys, aether, aether.cli
assert "psycopg" not in sys.modules
sys.modules["psycopg"] = None
try:
    aether.Aether.postgres("postgresql:///none?host={tmp_path}")
except aether.RepositoryError as error:
    print(error)
"""
    assert 'pip install ".[postgres]"' in subprocess.check_output([sys.executable, "-c", program], text=True)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"password": "hunter2"}, "password authentication failed"),
        ({"database": "absent"}, '"absent" does not exist'),
        ({"password": "x@hunter2"}, "%40"),
        ({"password": "12/hunter2"}, "%2F"),
        ({"password": "hunter2%zz"}, "%25"),
        ({"password": "hunter2\udc80"}, "cannot be read"),
    ],
    ids=ascii,
)
def test_an_error_names_its_cause_and_never_the_password(postgres, parts, cause):
    with pytest.raises(RepositoryError, match=cause) as caught:
        PostgresStore(postgres.url(**parts))
    assert "hunter2" not in "".join(traceback.format_exception(caught.value)) + str(caught.value.__context__)


def test_characters_follow_the_branch_through_undo_and_fork(aether, psql):
    def shown():
        return psql("SELECT id, name, role, location_id, status FROM aether.characters ORDER BY id")

    world, session = inn(aether)
    at_first = [("mara", "Mara", "cook", "bar", "active")]
    assert shown() == at_first
    walk(aether, world, session)
    assert shown() == [("mara", "Mara", "cook", "yard", "active")]
    aether.undo(world, session)
    assert shown() == at_first
    aether.fork(world, session, name="other")
    world.create_character("Zoë 🗝", id="zoe", description="Tall.").state.status = "asleep"
    world.characters["zoe"].personality.traits = ["shy"]
    aether.save(world)
    assert shown() == [*at_first, ("zoe", "Zoë 🗝", "", None, "asleep")]
    assert psql("SELECT description, traits FROM aether.characters WHERE id = 'zoe'") == [("Tall.", ["shy"])]
    assert psql("SELECT * FROM aether.sessions") == [(world.id, session.id, 1, "player-1", "other")]
    aether.checkout(world, session, "main")
    assert shown() == at_first
    aether.delete_world(world.id)
    assert psql("SELECT count(*) FROM aether.facets") == [(0,)]


def test_text_that_jsonb_refuses_breaks_no_view(aether, psql):
    world = aether.create_world("Inn")
    world.create_session("a\0b \\u0000 🗝")
    aether.save(world)
    assert psql("SELECT external_player_id FROM aether.sessions") == [("a\ufffdb \\u0000 🗝",)]
    assert psql("SELECT aether.to_jsonb(%s)", r'"\ud800 \udc00"') == [("\ufffd \ufffd",)]


def test_the_manuals_queries_find_rows(aether, psql):
    walk(aether, *inn(aether))
    page = (Path(__file__).parents[2] / "docs" / "postgresql.md").read_text(encoding="utf-8")
    queries = re.search(r"```sql\n(.*?);\n```", page, re.S)[1].split(";")
    assert [len(psql(query)) for query in queries] == [1, 1, 1]


def test_a_key_may_be_longer_than_an_index_entry(aether):
    key = random.Random(1).randbytes(5000).hex()
    aether.store.create("w", "W", Batch([Commit(1, 0, 1, "main", Cause("step"), 1.5, (), (), (), [key])]))
    assert (aether.store.find("w", key), aether.store.find("w", key[:-1])) == ([1], [])


def test_many_programs_may_migrate_create_and_race_at_once(database_url, psql):
    together = threading.Barrier(6, timeout=60)

    def wins(number):
        together.wait()
        with PostgresStore(database_url, timeout=60) as store:
            together.wait()
            store.create(str(number), "", Batch())
            together.wait()
            try:
                return store.write("0", 1, Batch(notes={"by": number})) == 2
            except StaleWorldError:
                return False

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(wins, range(6))) == 1
    assert psql("SELECT version FROM aether.format") == [(2,)]
    assert psql("SELECT count(DISTINCT position) FROM aether.worlds") == [(6,)]


def test_without_migrations_nothing_is_created(database_url, psql):
    with pytest.raises(NotFoundError, match="apply_migrations=True"):
        Aether.postgres(database_url, apply_migrations=False)
    assert psql("SELECT to_regnamespace('aether')") == [(None,)]


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("UPDATE aether.format SET version = 99", "format 99"),
        ("DROP TABLE aether.format", "not an Aether save"),
        ("DROP TABLE aether.checkpoints", "checkpoints"),
        ("UPDATE aether.worlds SET name = 'Out'", "checksum"),
    ],
)
def test_a_newer_foreign_or_damaged_schema_is_refused(aether, database_url, psql, statement, complaint):
    world, _ = inn(aether)
    psql(statement)
    with pytest.raises(DamagedSaveError, match=complaint) as caught, Aether.postgres(database_url) as again:
        again.delete_world(world.id)
    assert PASSWORD not in str(caught.value)


def test_a_closed_store_says_so(aether):
    aether.close()
    with pytest.raises(RepositoryError, match="has been closed"):
        aether.list_worlds()


def test_old_receipts_are_dropped(aether, psql):
    aether.create_world("Inn")
    psql("UPDATE aether.receipts SET written_at = now() - interval '2 days'")
    aether.create_world("Mill")
    assert psql("SELECT count(*) FROM aether.receipts") == [(1,)]


@pytest.mark.parametrize("delivered", [False, True])
@pytest.mark.parametrize("words", [b"BEGIN", b"INSERT INTO events", b"COMMIT\0"])
def test_a_step_whose_connection_drops_lands_once(postgres, relay, psql, words, delivered):
    with Aether.postgres(postgres.url(folder=relay.folder)).use(*standard_modules()) as aether:
        world, _ = inn(aether)
        before = aether.store.info(world.id)
        relay.cut(words, delivered=delivered)
        walk(aether, world)
        assert (relay.cuts, aether.store.info(world.id).revision) == (1, before.revision + 1)
        walk(aether, world)
        assert psql("SELECT count(*) FROM aether.commits WHERE kind = 'step'") == [(2,)]
        assert world.digest() == aether.load_world(world.id).digest()


def test_a_read_whose_connection_drops_is_repeated(postgres, relay):
    with PostgresStore(postgres.url(folder=relay.folder)) as store:
        store.create("w", "W", Batch(notes={"a": 1}))
        relay.cut(b"FROM notes", delivered=True)
        assert (store.note("w", "a"), relay.cuts) == (1, 1)


def test_a_lost_answer_is_found_out_though_another_writer_has_followed(postgres, relay, database_url):
    with PostgresStore(postgres.url(folder=relay.folder)) as store, PostgresStore(database_url) as other:
        store.create("w", "W", Batch())
        relay.cut(b"COMMIT\0", delivered=True, then=lambda: other.write("w", 2, Batch(notes={"b": 2})))
        assert store.write("w", 1, Batch(notes={"a": 1})) == 2
        assert store.notes("w", "") == {"a": 1, "b": 2}


def test_a_commit_that_cannot_be_found_out_says_so_and_cannot_be_doubled(postgres, relay, database_url):
    with PostgresStore(postgres.url(folder=relay.folder), timeout=2) as store, PostgresStore(database_url) as other:
        other.create("w", "W", Batch())
        relay.cut(b"COMMIT\0", delivered=True, then=relay.close)
        with pytest.raises(RepositoryError, match="whole or not at all"):
            store.write("w", 1, Batch())
        with pytest.raises(StaleWorldError):
            other.write("w", 1, Batch())


def test_a_server_crash_loses_no_step_and_play_goes_on(postgres, aether, psql):
    world, session = inn(aether)
    for _ in range(5):
        walk(aether, world, session)
    postgres.crash()
    postgres.start()
    walk(aether, world, session)
    assert psql("SELECT count(*) FROM aether.commits WHERE kind = 'step'") == [(6,)]
    assert world.digest() == aether.load_world(world.id).digest()


def test_an_outage_takes_the_step_back_and_the_store_outlives_it(postgres, database_url):
    with Aether(PostgresStore(database_url, timeout=2)).use(*standard_modules()) as aether:
        world, _ = inn(aether)
        before = world.digest()
        postgres.crash()
        try:
            with pytest.raises(RepositoryError, match="Nothing was written"):
                walk(aether, world)
        finally:
            postgres.start()
        assert world.digest() == before
        for _ in range(5):  # on a busy machine, reconnecting may take more than one such short timeout
            with suppress(RepositoryError):
                aether.list_worlds()
                break
        walk(aether, world)
        assert before != world.digest() == aether.load_world(world.id).digest()
