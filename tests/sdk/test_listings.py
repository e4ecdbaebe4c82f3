from aether import Aether
from aether.modules import NavigationModule, standard_modules


def test_the_registry_lists_events_and_how_they_are_perceived():
    modules = Aether().use(NavigationModule()).engine.modules
    assert modules.list_perceptions() == ["story_told", "item_received", "way_barred", "character_moved"]
    assert modules.list_events() == ["trigger_fired", *modules.list_perceptions()]


def test_a_branch_s_history_runs_through_its_fork_and_leaves_out_its_sibling():
    aether = Aether().use(*standard_modules())
    world = aether.create_world("Porch")
    world.create_character("Ada", "Player", location_id=world.create_location("porch").id)
    session = world.create_session()
    for line in ("say one", "say two"):
        aether.interact(world, session, line)
    aether.fork(world, session, session.timeline.turns[0].id)
    aether.interact(world, session, "say three")
    assert [each.message for each in session.history_for_branch()] == ["say one", "say three"]
    assert [each.message for each in session.history_for_branch("main")] == ["say one", "say two"]
