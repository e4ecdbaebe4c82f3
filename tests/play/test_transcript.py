"""A session's story is whole, in order, and the same however it is reached."""

import pytest
from play_house import SECOND, Game

from aether import Aether, AetherValidationError
from aether.domain.records import Ending
from aether.modules import standard_modules


def read(game, session=None, **options):
    return game.aether.transcript(game.world, session or game.session, style=SECOND, **options)


def outline(game, session=None):
    return [each.line or each.kind for each in read(game, session).entries]


def as_mara(game, line):
    """Another player's turn."""
    session = next((each for each in game.world.sessions.values() if each.id != game.session.id), None)
    session = session or game.world.create_session()
    game.aether.interact(game.world, session, line, "mara")
    return session


def test_it_has_the_opening_every_line_and_what_came_between(game):
    replies = [game.text(line) for line in ("inventory", "take hat", "frobnicate")]
    mara = as_mara(game, 'say "That hat is mine."')
    entries = read(game).entries
    assert [each.kind for each in entries] == ["opening", "aside", "turn", "aside", "meanwhile"]
    assert "A draughty hall" in entries[0].text and "hat" in entries[0].text
    assert [each.text for each in entries[1:4]] == replies
    assert entries[-1].text == "Mara says, “That hat is mine.”"
    assert outline(game, mara) == ["opening", 'say "That hat is mine."']


def test_what_happens_out_of_sight_or_earshot_is_not_in_it(game):
    game.play("wait")
    as_mara(game, 'whisper to Arthur "Quinces."')
    as_mara(game, "west")
    as_mara(game, "take dagger")
    told = " ".join(each.text for each in read(game).entries)
    assert "Mara whispers" in told and "Quinces" not in told and "dagger" not in told


def test_it_is_the_same_after_undo_and_redo_a_visit_to_a_branch_and_a_restart(tmp_path):
    with Aether.sqlite(tmp_path / "house.db") as aether:
        game = Game(aether)
        game.play("take hat")
        game.play("inventory")
        aether.act(game.world, "arthur", "pick_up_item", item_id="umbrella", session=game.session)
        game.play("west")
        whole = read(game).entries
        aether.undo(game.world, game.session)
        assert read(game).entries == whole[:-1]
        aether.redo(game.world, game.session)
        aether.fork(game.world, game.session, name="other")
        game.play("time")
        game.play("east")
        assert outline(game)[-3:] == ["west", "time", "east"]
        aether.checkout(game.world, game.session, "main")
        assert read(game).entries == whole
    with Aether.sqlite(tmp_path / "house.db").use(*standard_modules()) as aether:
        world = aether.load_world(game.world.id)
        assert aether.transcript(world, world.sessions[game.session.id], style=SECOND).entries == whole


def test_an_ending_that_comes_between_turns_is_told(game):
    game.play("wait")
    game.world.end(Ending(text="The roof gives way.", won=False))
    game.aether.save(game.world)
    last = read(game).entries[-1]
    assert (last.kind, last.text) == ("ending", "The roof gives way.")


def test_pages_join_up_and_since_gives_only_what_is_new(game):
    for number in range(12):
        game.play(f"say {number}")
    whole, pages = read(game), [read(game, limit=5)]
    while pages[-1].earlier:
        pages.append(read(game, limit=5, before=pages[-1].earlier))
    assert len(pages) == 3 and [each for page in reversed(pages) for each in page.entries] == whole.entries
    game.play("take hat")
    added = read(game, since=whole.cursor)
    assert added.adds and [each.line for each in added.entries if each not in whole.entries] == ["take hat"]
    game.aether.undo(game.world, game.session)
    assert not read(game, since=added.cursor).adds


@pytest.mark.parametrize("options", [{"limit": 0}, {"since": "soon"}, {"before": 3}, {"before": "1", "since": "1"}])
def test_bad_arguments_are_refused(game, options):
    with pytest.raises(AetherValidationError):
        read(game, **options)


def test_a_line_that_took_no_turn_is_kept_once_when_it_is_retried(game):
    for _ in range(2):
        game.play("inventory", idempotency_key="one")
    assert outline(game) == ["opening", "inventory"]


def test_erasing_a_memory_everywhere_reaches_what_was_shown_beside_the_story(game):
    game.play("wait")
    as_mara(game, 'tell Ada "The word is quince."')
    game.play("notes")
    assert "quince" in str(read(game).entries)
    (memory,) = (each for each in game.world.characters["ada"].memory.episodic if "quince" in each.perspective)
    game.aether.erase(game.world, "ada", memory.id, everywhere=True)
    assert "quince" not in str(read(game).entries)


def test_compacting_says_what_it_dropped(game):
    for line in ("take hat", "inventory", "wait 10", "west"):
        game.play(line)
    game.aether.compact(game.world, drop_before=game.world.clock.minute - 1)
    assert outline(game)[0] == "notice" and outline(game)[-1] == "west" and "inventory" not in outline(game)
