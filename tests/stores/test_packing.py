"""Format 2: how much room a story takes, and that packing hides nothing from erasing, checking or copying."""

import tracemalloc

import pytest
from play_house import Game

from aether import Aether, DamagedSaveError, RepositoryError
from aether.content import load_scenario
from aether.journal.commits import Batch, Cause, Commit
from aether.journal.component import Component
from aether.modules import standard_modules
from aether.repositories import PostgresStore, SQLiteStore
from aether.repositories.sql import packing

DIARY = Component("diary", str)


def entries(first, last, words="Dear diary"):
    return [
        Commit(n, n - 1, 1, "main", Cause("step"), 0, [(DIARY, "a", None, f"{words} {n}")], (), (), [f"key {n % 7}"])
        for n in range(first, last + 1)
    ]


def written(store, world_id="w"):
    return [store.commit(world_id, n).changes[0][3] for n in range(1, store.info(world_id).last_commit + 1)]


def test_an_event_of_the_town_adds_about_a_thousand_bytes(tmp_path):
    with Aether.sqlite(tmp_path / "town.db", seed=7).use(*standard_modules()) as aether:
        world, sizes = load_scenario(aether, "town"), []
        for _ in range(2):  # by the third day as much is forgotten as is learned
            aether.tick(world, 2880)
            aether.compact()
            sizes.append((aether.store.size(), len(world.events)))
    (early, early_events), (late, late_events) = sizes
    assert 300 < (late - early) / (late_events - early_events) < 1100


def test_commits_read_back_under_each_dictionary_in_turn(tmp_path, monkeypatch, sql):
    monkeypatch.setattr(packing, "RENEW_EVERY", 200)
    with SQLiteStore(path := tmp_path / "save.db") as store:
        revision = store.create("w", "W", Batch(entries(1, 150)))
        for commit in entries(151, 420):
            revision = store.write("w", revision, Batch([commit]))
    with SQLiteStore(path) as store:
        assert written(store) == [f"Dear diary {n}" for n in range(1, 421)]
        assert store.find("w", "key 0") == list(range(7, 421, 7))
    assert sql(path, "SELECT count(DISTINCT dictionary) FROM commits") == [(3,)]


def test_a_dictionary_whose_write_failed_is_stored_by_the_next(tmp_path):
    with SQLiteStore(path := tmp_path / "save.db") as store:
        store.create("w", "W", Batch(entries(1, 128)))
        with pytest.raises(RepositoryError, match="not JSON"):
            store.write("w", 1, Batch(entries(129, 129), {"note": object()}))
        store.write("w", 1, Batch(entries(129, 129)))
    with SQLiteStore(path) as store:
        assert written(store)[-1] == "Dear diary 129"


@pytest.mark.parametrize("harm", ["DELETE FROM dictionaries", "UPDATE dictionaries SET packed = x'00'"])
def test_a_damaged_dictionary_is_named(tmp_path, sql, harm):
    with SQLiteStore(path := tmp_path / "save.db") as store:
        store.create("w", "W", Batch(entries(1, 140)))
    sql(path, harm)
    with SQLiteStore(path) as store, pytest.raises(DamagedSaveError, match="dictionaries"):
        written(store)


def test_no_words_are_packed_where_erasing_would_miss_them(tmp_path, sql):
    with Aether.sqlite(path := tmp_path / "save.db") as aether:
        game = Game(aether)
        for _ in range(135):
            aether.act(game.world, "arthur", "speak", topic="The word is quince.")
        aether.erase(game.world, "mara", game.world.characters["mara"].recall("quince")[0].id, everywhere=True)
    ((sample,),) = sql(path, "SELECT packed FROM dictionaries")
    using = packing.dictionary(packing.unpack(sample))
    blobs = sql(path, " UNION ALL ".join(f"SELECT packed FROM {t}" for t in ("commits", "checkpoints", "dictionaries")))
    unpacked = b"".join(packing.unpack(blob, using) for (blob,) in blobs)
    assert b"arthur" in unpacked and b"quince" not in unpacked + path.read_bytes()


def test_copying_ten_times_the_history_takes_no_more_memory(tmp_path):
    def peak(commits):
        with SQLiteStore(tmp_path / f"{commits}.db") as source, SQLiteStore(tmp_path / f"{commits}c.db") as target:
            notes = {f"turn/{n}": "x" * 2000 for n in range(commits)}
            source.create("w", "W", Batch(entries(1, commits, "Dear diary " * 200), notes))
            tracemalloc.start()
            source.copy_to(target, "w")
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            assert (written(target), target.notes("w", "")) == (written(source), source.notes("w", ""))
            return most

    assert peak(4000) < peak(400) * 1.5


def test_a_copy_that_fails_half_way_leaves_nothing_and_blames_the_right_save(tmp_path, sql):
    with SQLiteStore(tmp_path / "from.db") as source, SQLiteStore(tmp_path / "to.db") as target:
        source.create("w", "W", Batch(entries(1, 300)))
        target._database.query("PRAGMA max_page_count = 1", ())
        with pytest.raises(RepositoryError, match=r"to\.db: the disk is full"):
            source.copy_to(target, "w")
        target._database.query("PRAGMA max_page_count = 100000", ())
        sql(source.path, "DELETE FROM commits WHERE number = 290")
        with pytest.raises(DamagedSaveError, match=r"from\.db.*number=290"):
            source.copy_to(target, "w")
        assert target.list_worlds() == [] and sql(target.path, "SELECT * FROM commits") == []


def test_packed_commits_go_to_a_database_and_back(tmp_path, database_url):
    with SQLiteStore(tmp_path / "a.db") as first, SQLiteStore(tmp_path / "b.db") as last:
        first.create("w", "W", Batch(entries(1, 200), {"b": 1, "é": 2, "B": 3}))
        with PostgresStore(database_url) as database:
            first.copy_to(database, "w")
            database.copy_to(last, "w")
        assert (written(last), last.notes("w", "")) == (written(first), first.notes("w", ""))
        assert last.find("w", "key 3") == first.find("w", "key 3") != []
