"""Through a real PgBouncer in transaction mode, where clients take turns on one connection to the server."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from play_house import Game
from postgres_server import Bouncer

from aether import Aether, StaleWorldError


@pytest.fixture
def pooled_url(postgres, database_url):
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed.")
    with Bouncer(program, postgres) as bouncer:
        yield postgres.url(folder=bouncer.folder)


def test_two_clients_play_at_once(pooled_url):
    def play(_):
        with Aether.postgres(pooled_url) as aether:
            game = Game(aether)
            for line in ["take hat", "drop hat"] * 6:
                assert game.play(line).took_turn
            aether.undo(game.world, game.session)
            return game.world.digest(), aether.load_world(game.world.id).digest()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(play, range(2))
    assert len({*first, *second}) == 1


def test_the_second_writer_is_stale_and_erasing_and_compacting_work(pooled_url, psql):
    with Aether.postgres(pooled_url) as aether, Aether.postgres(pooled_url) as other:
        game = Game(aether)
        game.play("say the word is quince")
        late = Game(other, other.load_world(game.world.id))
        aether.erase(game.world, "mara", game.world.characters["mara"].recall("quince")[0].id)
        with pytest.raises(StaleWorldError):
            late.play("take hat")
        aether.compact()
        assert other.load_world(game.world.id).digest() == game.world.digest()
    assert psql("SELECT count(*) FROM aether.texts WHERE value LIKE '%quince%'") == [(0,)]
