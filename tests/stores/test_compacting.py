"""`compact` drops history only when told what to drop, and the present never changes."""

import pytest
from fault_tools import FailingStore
from play_house import Game

from aether import Aether, AetherValidationError, NotFoundError, RepositoryError, StaleWorldError
from aether.cli import main
from aether.content import load_scenario
from aether.insight.past import Past, limbs
from aether.modules import standard_modules
from aether.repositories import InMemoryStore, PostgresStore, SQLiteStore


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def game(request, tmp_path):
    """A turn on main, one that was undone, two on a side branch, and three more on main."""
    stores = {
        "memory": InMemoryStore,
        "sqlite": lambda: SQLiteStore(tmp_path / "save.db", checkpoint_interval=20),
        "postgres": lambda: PostgresStore(request.getfixturevalue("database_url"), checkpoint_interval=20),
    }
    with Aether(stores[request.param]()) as aether:
        game = Game(aether)
        world, session = game.world, game.session
        game.play("say the first word is apple")
        game.undone = game.play("say the undone word is quince").interaction_id
        aether.undo(world, session)
        aether.fork(world, session, name="side")
        game.play("say the side word is damson")
        game.play("take umbrella")
        aether.checkout(world, session, "main")
        game.play("take hat")
        game.later = world.clock.minute + 1
        game.play("west")
        game.play("take dagger")
        yield game


def words_in(game):
    store = game.aether.store
    stored = " ".join([*map(str, store.texts(game.world.id)), str(store.notes(game.world.id, ""))])
    return {word for word in ("apple", "quince", "damson") if word in stored}


def compacted(game, **what):
    """Compact, and check that the world is as it was, both in memory and in the store."""
    digest = game.world.digest()
    done = game.aether.compact(game.world, **what)
    assert game.world.digest() == game.aether.load_world(game.world.id).digest() == digest
    return done.commits_dropped


def plays_on(game):
    digest = game.world.digest()
    assert game.play("east").took_turn
    assert game.aether.load_world(game.world.id).digest() == game.world.digest() != digest
    game.aether.undo(game.world, game.session)
    assert game.world.digest() == digest


def test_told_nothing_it_drops_nothing(game):
    worlds = game.aether.list_worlds()
    assert compacted(game) == 0
    assert (game.aether.list_worlds(), words_in(game)) == (worlds, {"apple", "quince", "damson"})
    game.aether.fork(game.world, game.session, game.undone)


def test_undone_turns_go_with_their_words_and_cannot_be_redone(game):
    game.aether.undo(game.world, game.session)
    assert compacted(game, drop_undone=True) == 2
    assert words_in(game) == {"apple", "damson"}
    with pytest.raises(AetherValidationError, match="nothing to redo"):
        game.aether.redo(game.world, game.session)
    with pytest.raises(NotFoundError, match="no turn"):
        game.aether.fork(game.world, game.session, game.undone)
    assert compacted(game, drop_undone=True) == 0
    plays_on(game)
    game.aether.checkout(game.world, game.session, "side")
    assert game.holder("umbrella") == "ada"


def test_a_branch_goes_and_undone_turns_of_others_stay(game):
    assert compacted(game, drop_branches=["side"]) == 2
    assert (words_in(game), list(game.session.timeline.branches)) == ({"apple", "quince"}, ["main"])
    plays_on(game)
    game.aether.fork(game.world, game.session, game.undone, name="side")


def test_a_branch_keeps_what_it_shares_with_the_one_that_it_was_forked_from(game):
    game.aether.checkout(game.world, game.session, "side")
    assert compacted(game, drop_branches=["main"]) == 4
    assert [(each.id, each.parent_id) for each in limbs(game.world)] == [("side", None)]
    assert len(game.session.history.interactions) == 3


def test_old_history_goes_and_what_minds_hold_stays(game):
    mara, minute = game.world.characters["mara"], game.later
    believed = mara.belief("hat", "location", as_of=minute)
    assert compacted(game, drop_before=minute, drop_branches=["side"]) == 6
    assert words_in(game) == {"apple"} and "apple" in mara.recall("first word")[0].perspective
    assert mara.belief("hat", "location", as_of=minute) == believed is not None
    assert [each.message for each in game.session.history.interactions] == ["west", "take dagger"]
    assert min(event.minute for event in game.world.events) >= minute - 1
    with pytest.raises(NotFoundError, match="dropped"):
        mara.belief("hat", "location", as_of=minute - 3)
    with Past(game.aether, game.world.id).at(None, minute - 1) as then:
        assert then.truth("hat", "location") == "ada"
    assert compacted(game, drop_before=minute) == 0
    plays_on(game)
    game.aether.undo(game.world, game.session)
    game.aether.undo(game.world, game.session)
    with pytest.raises(AetherValidationError, match="compacted"):
        game.aether.undo(game.world, game.session)
    game.aether.erase(game.world, mara, mara.recall("first word")[0].id)
    assert words_in(game) == set()


def test_history_can_be_dropped_again_later(game):
    compacted(game, drop_before=game.later, drop_branches=["side"])
    assert compacted(game, drop_before=game.world.clock.minute) == 1
    assert "apple" in game.aether.load_world(game.world.id).characters["mara"].recall("first word")[0].perspective
    plays_on(game)


def test_a_memory_that_was_restored_after_the_cut_keeps_its_words(game):
    mara = game.world.characters["mara"]
    kept, lost = mara.remember("A heron stood by the weir.").id, mara.remember("A crow.").id
    game.aether.save(game.world)
    mara.memory.forget(kept)
    mara.memory.forget(lost)
    game.play("wait 2")
    minute = game.world.clock.minute + 1
    game.play("wait 2")
    mara.memory.restore(kept)
    compacted(game, drop_before=minute, drop_branches=["side"])
    assert "heron" in mara.memory.get(kept).perspective
    with pytest.raises(NotFoundError, match="since been dropped"):
        mara.memory.restore(lost)


@pytest.mark.parametrize(
    ("what", "complaint"),
    [
        ({"drop_branches": ["sied"]}, "The branches are: main, side"),
        ({"drop_branches": ["main"]}, "Check out another"),
        ({"drop_before": 10**9}, "to the present one"),
        ({"drop_before": 1923}, "'side' parts from this one"),
    ],
)
def test_what_cannot_be_dropped_is_refused_whole(game, what, complaint):
    worlds = game.aether.list_worlds()
    with pytest.raises((AetherValidationError, NotFoundError), match=complaint):
        game.aether.compact(game.world, drop_undone=True, **what)
    assert game.aether.list_worlds() == worlds


def test_another_program_must_load_the_world_again(game):
    other = Aether(game.aether.store)
    stale = Game(other, other.load_world(game.world.id))
    compacted(game, drop_undone=True)
    with pytest.raises(StaleWorldError):
        stale.play("east")


def test_dropping_needs_a_world_and_a_store_that_can():
    with pytest.raises(AetherValidationError, match="Give the world"):
        Aether().compact(drop_undone=True)

    class Plain(FailingStore):
        prune = None

    with pytest.raises(RepositoryError, match="cannot be compacted"):
        Aether(Plain(InMemoryStore())).compact()


def test_the_databases_view_shows_characters_whose_making_was_dropped(database_url, psql):
    with Aether.postgres(database_url) as aether:
        game = Game(aether)
        for line in ("west", "wait", "wait"):
            game.play(line)
        shown = psql("SELECT * FROM aether.characters ORDER BY id")
        assert compacted(game, drop_before=game.world.clock.minute)
        assert psql("SELECT * FROM aether.characters ORDER BY id") == shown != []


def test_a_town_shrinks_lives_the_same_life_and_can_still_be_asked_why(tmp_path, capsys):
    path, unbroken = str(tmp_path / "town.db"), Aether(seed=7).use(*standard_modules())
    unbroken.tick(same := load_scenario(unbroken, "town"), 1700)
    assert main(["run", "town", "--seed", "7", "--ticks", "1500", "--save", path]) == 0
    size = (tmp_path / "town.db").stat().st_size
    assert main(["compact", path, "--drop-before", "day 2 08:00"]) == 0
    assert "Dropped" in capsys.readouterr().out and (tmp_path / "town.db").stat().st_size < size * 0.8
    assert main(["run", "town", "--ticks", "200", "--json", "--save", path]) == 0
    assert same.digest() in capsys.readouterr().out
    asked = set()
    for who in list(same.characters.values())[:2]:
        asked |= {(who.id, each.subject) for each in who.knowledge.all() if each.subject and each.evidence[0].tellers}
        assert main(["mind", path, who.id, "changes"]) == main(["log", path, "--as", who.id]) == 0
        assert main(["why", path, who.id, "--at", "day 2 11:00"]) == 0
    capsys.readouterr()
    assert asked and all(main(["why", path, *each, "--all"]) == 0 for each in sorted(asked)[:3])
    assert "was dropped when the save was compacted" in capsys.readouterr().out
