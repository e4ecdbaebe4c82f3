"""An update is one commit: whole or nothing, undone and forked like any other, and no place for erased words."""

import json

import pytest
from fault_tools import FailingStore, Injected
from interrupting import interrupt, lines_in
from updating_house import GONE, MILL, Game, edited

from aether import Aether, AetherValidationError, RuleError
from aether.content import ScenarioLoadError, update_scenario
from aether.content.updating.fingerprints import LAST_READ, OPENING
from aether.content.updating.revision import Revision
from aether.domain.tables import tables_of
from aether.repositories import InMemoryStore

MUCH = {
    "items.+": {"name": "rope", "location": "Yard"},
    "characters.+": {"name": "Wat", "location": "Yard", "goals": ["Rest"]},
    "triggers.^": {"when": [["rope", "location", "yard"]], "then": {"tell": "A rope drops."}},
    "items.4": GONE,
    "ties.0.trust": 0.9,
}


def test_undo_takes_back_the_update_alone_and_its_baseline_with_it():
    game = Game()
    game.type("take lamp")
    before = game.world.digest()
    first, after = game.edit(MUCH), game.world.digest()
    game.aether.undo(game.world, game.session)
    assert game.world.digest() == before
    assert game.update(MILL) == ([], [])
    game.aether.redo(game.world, game.session)
    assert game.world.digest() == after and game.edit(MUCH) == ([], [])
    game.aether.undo(game.world, game.session)
    assert game.update(game.scenario) == first and game.world.digest() == after


def test_each_branch_has_its_own_baseline_and_a_reload_keeps_them(tmp_path):
    with Aether.sqlite(tmp_path / "s.db") as aether:
        game = Game(aether=aether)
        aether.fork(game.world, game.session, name="new")
        update = game.edit(MUCH)
    with Aether.sqlite(tmp_path / "s.db").use(*aether.engine.modules.installed.values()) as aether:
        world = aether.load_world(game.world.id)
        aether.compact(world)
        assert update_scenario(aether, world, game.scenario) == ([], [])
        aether.checkout(world, world.sessions[game.session.id], "main")
        assert "rope" not in world.items
        assert update_scenario(aether, world, game.scenario) == update


@pytest.mark.parametrize(
    "fault",
    [
        {"items.0.location": "Lofft"},
        {"prologue.+": {"actor": "Una", "action": "pick_up_item", "parameters": {"item_id": "flint"}}},
        {"modules": ["messages", "magic"]},
        {"name": "Elsewhere", **{key: [] for key in MILL if isinstance(MILL[key], list)}},
    ],
)
def test_a_scenario_with_problems_changes_nothing(fault):
    game = Game()
    before = game.world.digest(), tables_of(game.world).journal.revision, game.aether.list_actions()
    with pytest.raises(ScenarioLoadError):
        game.edit(MUCH | fault)
    assert (game.world.digest(), tables_of(game.world).journal.revision, game.aether.list_actions()) == before
    assert len(game.aether.list_worlds()) == 1


def test_rules_that_never_stop_take_the_whole_update_back():
    game = Game()
    game.type("take lamp")
    held, before = ["lamp", "location", "visitor"], game.world.digest()
    flip = [{"when": [held, ["lamp", "lit", now]], "then": {"set": ["lamp", "lit", not now]}} for now in (True, False)]
    with pytest.raises(RuleError):
        game.edit({"triggers": flip, "items.0.properties": {"lit": True}})
    assert game.world.digest() == before and game.session.turn_count == 1


def test_a_store_that_fails_at_any_call_leaves_the_old_world():
    store = FailingStore(InMemoryStore())
    game = Game(aether=Aether(store))
    before, scenario = game.world.digest(), edited(MILL, MUCH)
    for nth in range(1, 100):
        store.arm(nth)
        try:
            game.update(scenario)
            break
        except Injected:
            store.disarm()
            assert game.world.digest() == before
    assert nth > 3 and "rope" in game.world.items and game.session.turn_count == 1


def test_an_interrupt_at_any_point_leaves_the_old_world_or_the_new():
    game, scenario = Game(), edited(MILL, MUCH)
    before, revision = game.world.digest(), Revision(game.aether, game.world, scenario)
    lines, after = lines_in(lambda: revision.apply(game.session)), game.world.digest()
    for nth in range(1, lines, lines // 15):
        if game.session.turn_count:
            game.aether.undo(game.world, game.session)
        revision = Revision(game.aether, game.world, scenario)
        interrupt(lambda: revision.apply(game.session), nth)  # noqa: B023
        assert game.world.digest() in (before, after)
        game.update(scenario)
        assert game.world.digest() == after


def test_it_takes_a_world():
    with pytest.raises(AetherValidationError, match="Expected a World"):
        update_scenario(Aether(), "world_1", MILL)


def test_erased_words_are_in_no_baseline_and_do_not_come_back(tmp_path):
    with Aether.sqlite(tmp_path / "s.db") as aether:
        game = Game(edited(MILL, {"lore.+": "The river rose in spring."}), aether)
        tam = game.world.characters["tam"]
        aether.erase(game.world, tam, tam.recall("river")[0].id, everywhere=True)
        for changes in (
            {"characters.+": {"name": "Wat", "location": "Yard"}},
            {
                "characters.1.memories.0.importance": 0.9,
                "lore.2": {"proposition": "The river rose in spring.", "confidence": 1},
            },
            {"characters.1.memories.0.summary": "The river rose in spring, they say."},
        ):
            assert bool(game.edit(changes).not_applied) != ("characters.+" in changes)
        stored = [text.value for text in aether.store.texts(game.world.id)], aether.store.notes(game.world.id, "")
        assert "river" not in json.dumps(stored)
        assert len(aether.store.note(game.world.id, OPENING)) < len(json.dumps(MILL))


def without_a_baseline(game):
    tables_of(game.world).journal.write_notes({OPENING: None, LAST_READ: None})
    return game


def test_a_save_with_no_baseline_is_not_changed_by_its_own_scenario():
    game = without_a_baseline(Game())
    before = game.world.digest(), tables_of(game.world).journal.revision
    assert game.update(MILL) == ([], [])
    assert (game.world.digest(), tables_of(game.world).journal.revision) == before


def test_a_save_with_no_baseline_gets_what_is_missing_and_the_rest_is_named():
    game = without_a_baseline(Game(edited(MILL, {"items.0.hidden": True})))
    game.type("search", "take lamp")
    update = game.edit(
        MUCH
        | {
            "locations.0.description": "Mud.",
            "characters.1.goals.0": "Keep the old mill going",
            "ties.+": ["Una", "Visitor"],
        }
        | {"rules.0.then.say": "The best.", "characters.1.beliefs.0.value": "rich"}
    )
    world, tam = game.world, game.world.characters["tam"]
    assert {"rope", "flint"} <= set(world.items) and world.characters["una"].relationships.get("visitor").trust == 0.5
    assert (world.items["lamp"].holder_id, world.items["lamp"].hidden) == ("visitor", False)
    assert (len(tam.goals.active), len(tam.memory.pinned), len(tam.secrets), len(world.agendas)) == (1, 1, 1, 1)
    named = "\n".join(update.not_applied)
    for what in (
        "the flint",
        "`description` of the Yard",
        "`trust`",
        "place of the lamp",
        "goal of Tam",
        "rule 1",
        "belief of Tam",
    ):
        assert what in named
    assert game.edit({"intro": "A."}) == (["Changed `intro`."], [])
    assert (
        game.edit({"locations.0.description": "Deep mud."}).applied
        and world.locations["yard"].description == "Deep mud."
    )
    assert game.edit({"items.0.location": "Lane"}).not_applied and world.items["lamp"].holder_id == "visitor"
