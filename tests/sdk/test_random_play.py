"""Seeded random play on both stores at once, with authoring and rewinding mixed in."""

import random
from collections import Counter

import pytest
from sdk_house import House

from aether import Aether, AetherValidationError, Fact
from aether.repositories import SQLiteStore

ITEM_VERBS = ("pick_up_item", "pick_up_item", "drop_item", "use_item", "equip_item", "unequip_item", "examine", "hide")


def random_action(dice, world):
    actor = dice.choice(list(world.characters))
    near = [item.id for item in world.visible_items(actor)]
    item = dice.choice(near if near and dice.random() < 0.9 else list(world.items))
    box = dice.choice([each for each in near if world.items[each].is_container] or [item])
    person, room = dice.choice(list(world.characters)), dice.choice(list(world.locations))
    verb, parameters = dice.choice(
        [
            *((verb, {"item_id": item}) for verb in ITEM_VERBS),
            *((verb, {"passage_id": "door"}) for verb in ("lock", "unlock", "open", "close")),
            *((verb, {"container_id": box}) for verb in ("lock", "unlock", "open_container", "close_container")),
            *((verb, {"item_id": item, "container_id": box}) for verb in ("put_in", "take_from", "hide")),
            *((verb, {"topic": "Tea.", "target_character_id": person}) for verb in ("whisper", "ask_question")),
            *(("move", {"destination_location_id": room}),) * 3,
            ("give_item", {"item_id": item, "target": person}),
            ("present_evidence", {"item_id": item, "target_character_id": person}),
            ("speak", {"claim": Fact(item, "location", room)}),
            ("answer_question", {"topic": "Perhaps."}),
            ("search_location", {}),
            ("eavesdrop", {"location_id": room}),
            ("hide", {}),
            ("wait", {"minutes": dice.choice([1, 90, 1440])}),
        ]
    )
    return actor, verb, parameters


def author(dice, world):
    room, person = dice.choice(list(world.locations)), world.characters[dice.choice(list(world.characters))]
    match dice.randrange(7):
        case 0:
            world.create_item("box", location_id=room, is_container=True, container_open=True)
        case 1:
            world.create_character("Visitor", location_id=room, capacity=1)
        case 2:
            world.remove(dice.choice(list(world.items)))
        case 3:
            world.add_agenda(person.id, room, dice.randrange(1440), dice.randrange(1440))
        case 4:
            person.state.status = dice.choice(["active", "active", "asleep"])
        case 5 if len(world.characters) > 3:
            world.remove(person.id)
        case _:
            person.learn("It will rain.", dice.choice(["true", "false"]))


def check_places(world):
    holders = (*world.locations.values(), *world.items.values())
    held = Counter(item for holder in holders for item in holder.item_ids)
    held.update(item for person in world.characters.values() for item in person.inventory.item_ids)
    assert held == {item.id: 1 for item in world.items.values() if not item.state.consumed}
    assert all(world.location_of(item) in world.locations for item in held)
    for inventory in (person.inventory for person in world.characters.values()):
        assert set(inventory.equipped.values()) <= set(inventory.item_ids)
        assert inventory.capacity is None or len(inventory.item_ids) <= inventory.capacity


def play(house, seed, moves, *, restarting):
    """The digest after each move, and how often each kind of move succeeded."""
    dice, story, done = random.Random(seed), [], Counter()
    past, future = {"main": []}, {"main": []}  # by branch: the digests that undo and redo must restore
    tips = {}
    for move in range(moves):
        aether, world, session = house.aether, house.world, house.session
        branch, before = world.branch_id, world.digest()
        kind = dice.choices(["act", "author", "undo", "redo", "fork", "checkout"], [30, 4, 3, 3, 1, 1])[0]
        if kind == "act":
            actor, verb, parameters = random_action(dice, world)
            if house.attempt(verb, actor, session=session, **parameters).accepted:
                past[branch].append(before)
                future[branch].clear()
                done[kind] += 1
            else:
                assert world.digest() == before
        elif kind == "author":
            author(dice, world)
            if world.digest() != before:
                future[branch].clear()
        elif kind in ("undo", "redo"):
            source, other = (past, future) if kind == "undo" else (future, past)
            if source[branch]:
                getattr(aether, kind)(world, session)
                assert world.digest() == source[branch].pop()
                other[branch].append(before)
                done[kind] += 1
            else:
                with pytest.raises(AetherValidationError, match=f"nothing to {kind}"):
                    getattr(aether, kind)(world, session)
        else:
            tips[branch] = before
            if kind == "fork":
                name = aether.fork(world, session, name=f"fork {move}").id
                tips[name], past[name], future[name] = before, list(past[branch]), []
            else:
                aether.checkout(world, session, dice.choice(list(tips)))
            assert world.digest() == tips[world.branch_id]
        check_places(world)
        story.append(world.digest())
        if move % 10 == 9:
            aether.save(world, session)
            if restarting:
                house.restart()
                assert house.world.digest() == story[-1]
    return story, done


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_invariants_and_is_the_same_on_both_stores(seed, tmp_path):
    story, done = play(House(Aether()), seed, 150, restarting=False)
    assert done["act"] > 25 and done["undo"]
    with SQLiteStore(tmp_path / "house.db", checkpoint_interval=20) as store:
        assert play(House(Aether(store)), seed, 150, restarting=True)[0] == story
