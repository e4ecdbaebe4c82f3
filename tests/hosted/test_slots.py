import pytest
from hosted_house import Keep

from aether import Aether, AetherValidationError, Fact, NotFoundError, Observation


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def keep(request, tmp_path):
    if request.param == "postgres":
        aether = Aether.postgres(request.getfixturevalue("database_url"))
    else:
        aether = Aether.sqlite(tmp_path / "keep.db") if request.param == "sqlite" else Aether()
    with aether:
        yield Keep(aether).with_errands()


def test_an_old_slot_brings_no_memory_of_the_future_and_a_later_one_brings_it_back(keep):
    aether, world = keep.aether, keep.world
    [walk] = keep.tick().intentions
    aether.save_slot(world, "before")
    before = world.digest()
    keep.resolve("ben")
    [take] = keep.tick().intentions
    dragon = Observation(text="A dragon [land].", facts=[Fact("dragon", "real", True)], witnesses=["ben"])
    aether.observe(world, dragon, idempotency_key="frame 1")
    aether.save_slot(world, "after")
    after = world.digest()

    aether.load_slot(world, "before")
    assert world.digest() == aether.load_world(world.id).digest() == before and keep.pending == [walk]
    assert not keep["ben"].recall("dragon") and not keep["ben"].belief_history("dragon", "real")
    with pytest.raises(NotFoundError):
        aether.resolve(world, take.id)
    aether.observe(world, dragon, idempotency_key="frame 1")  # it has not happened in this story
    assert keep["ben"].recall("dragon")

    aether.load_slot(world, "after")
    assert world.digest() == after and keep.pending == [take]
    assert [(each.name, each.minute) for each in aether.slots(world)] == [("after", 482), ("before", 481)]


def test_compacting_keeps_what_a_slot_needs(keep):
    aether, world = keep.aether, keep.world
    aether.save_slot(world, "early")
    keep.play_out(5)
    aether.save_slot(world, "late")
    late = world.digest()
    aether.load_slot(world, "early")
    keep.tick(3)
    assert aether.compact(world, drop_undone=True).commits_dropped == 0
    with pytest.raises(AetherValidationError, match="slot 'early'"):
        keep.tick(3)
        aether.compact(world, drop_before=world.clock.minute)
    aether.load_slot(world, "late")
    assert world.digest() == late
    aether.load_slot(world, "early")
    aether.delete_slot(world, "late")
    assert aether.compact(world, drop_undone=True).commits_dropped > 0
    with pytest.raises(NotFoundError, match="The slots are: 'early'"):
        aether.load_slot(world, "late")


def test_a_session_goes_on_from_a_slot():
    keep = Keep()
    aether, world, session = keep.aether, keep.world, keep.world.create_session()
    world.set_near({"ana": ["ben"]})
    aether.interact(world, session, "say hello to Ben", "ana")
    aether.save_slot(world, "one")
    aether.interact(world, session, "say I am a spy to Ben", "ana")
    aether.load_slot(world, "one")
    aether.interact(world, session, "say fine day to Ben", "ana")
    told = aether.transcript(world, session, "ana").model_dump_json()
    assert "spy" not in told and "fine day" in told.lower()
