"""Sessions, undo, redo, fork and checkout, on both stores and across restarts."""

import pytest
from sdk_house import memories

from aether import AetherValidationError, NotFoundError


def undo(house):
    return house.aether.undo(house.world, house.session)


def redo(house):
    return house.aether.redo(house.world, house.session)


def test_undo_and_redo_move_world_and_minds_across_restarts(stored):
    digests = [stored.world.digest()]
    for item in ("lamp", "apple"):
        stored.turn("pick_up_item", item_id=item)
        digests.append(stored.world.digest())
    for number in (2, 1):
        stored.restart()
        assert undo(stored).number == number
        assert stored.world.digest() == digests[number - 1]
    assert (memories(stored.ben), stored.world.state.version, len(stored.world.events)) == ([], 0, 0)
    with pytest.raises(AetherValidationError, match="nothing to undo"):
        undo(stored)
    for number in (1, 2):
        stored.restart()
        assert redo(stored).number == number
        assert stored.world.digest() == digests[number]
    with pytest.raises(AetherValidationError, match="nothing to redo"):
        redo(stored)


def test_a_refused_step_is_not_a_turn(stored):
    stored.turn("pick_up_item", item_id="lamp")
    stored.refused("pick_up_item", item_id="doll", session=stored.session)
    assert [turn.number for turn in stored.session.timeline.turns] == [1]


def test_a_new_turn_ends_redo(stored):
    stored.turn("pick_up_item", item_id="lamp")
    undo(stored)
    stored.turn("pick_up_item", item_id="apple")
    with pytest.raises(AetherValidationError, match="nothing to redo"):
        redo(stored)


def test_undo_takes_back_later_pins_and_redo_restores_them(stored):
    stored.turn("speak", topic="I am Ada.")
    stored.ben.pin_fact("Her name is Ada.", key="name", kind="name")
    stored.session.pin_fact("It is foggy.", key="weather", kind="scene")
    undo(stored)
    assert (stored.ben.memory.pinned, stored.session.pinned_facts) == ([], [])
    stored.restart()
    redo(stored)
    assert [pin.text for pin in (*stored.ben.memory.pinned, *stored.session.pinned_facts)] == [
        "Her name is Ada.",
        "It is foggy.",
    ]


def test_undo_keeps_what_was_authored_before_the_turn(stored):
    cup = stored.world.create_item("cup", location_id="hall")
    stored.turn("pick_up_item", item_id=cup)
    undo(stored)
    assert cup.state.location_id == "hall"


@pytest.mark.parametrize("in_a_session", [False, True])
def test_undo_will_not_cross_what_others_did(stored, in_a_session):
    stored.turn("pick_up_item", item_id="lamp")
    stored.do("speak", "ben", topic="Mine!", session=stored.world.create_session() if in_a_session else None)
    before = stored.fingerprint()
    with pytest.raises(AetherValidationError, match="fork"):
        undo(stored)
    assert stored.fingerprint() == before


def test_branches_keep_their_own_world_events_and_turns(stored):
    stored.turn("pick_up_item", item_id="lamp")
    stored.turn("give_item", item_id="lamp", target="ben")
    main, first = stored.world.digest(), stored.session.timeline.turns[0]
    branch = stored.aether.fork(stored.world, stored.session, first.id)
    assert (branch.parent_branch_id, branch.fork_turn_id, stored.where("lamp")) == ("main", first.id, "ada")
    stored.turn("drop_item", item_id="lamp")
    side = stored.world.digest()

    stored.restart()
    assert (stored.session.current_branch_id, stored.world.digest()) == (branch.id, side)
    assert [event.type for event in stored.world.events.events] == ["item_picked_up", "item_dropped"]
    assert [turn.branch_id for turn in stored.session.timeline.turns_for_branch(branch.id)] == ["main", branch.id]
    assert stored.aether.checkout(stored.world, stored.session, "main").id == "main"
    stored.restart()
    assert stored.world.digest() == main
    assert list(stored.session.timeline.branches) == ["main", branch.id]


def test_undo_on_a_fork_leaves_its_parent_alone(stored):
    stored.turn("pick_up_item", item_id="lamp")
    stored.aether.fork(stored.world, stored.session, name="what if")
    undo(stored)
    assert stored.where("lamp") == "hall"
    stored.aether.checkout(stored.world, stored.session, "main")
    assert stored.where("lamp") == "ada"


def test_a_session_on_another_branch_must_check_out(stored):
    other = stored.world.create_session()
    stored.aether.fork(stored.world, stored.session)
    with pytest.raises(AetherValidationError, match="checkout"):
        stored.attempt("speak", topic="Hello.", session=other)
    stored.aether.checkout(stored.world, other, "main")
    stored.do("speak", topic="Hello.", session=other)


def test_unknown_turns_branches_and_sessions_change_nothing(stored):
    aether, world, session = stored.aether, stored.world, stored.session
    before = stored.fingerprint()
    with pytest.raises(NotFoundError, match="no turn"):
        aether.fork(world, session, "turn_0")
    with pytest.raises(NotFoundError, match="The branches are: main"):
        aether.checkout(world, session, "mian")
    with pytest.raises(AetherValidationError, match="taken"):
        aether.fork(world, session, name="main")
    with pytest.raises(AetherValidationError, match="not a session of"):
        aether.undo(world, aether.create_world("Other").create_session())
    assert stored.fingerprint() == before
