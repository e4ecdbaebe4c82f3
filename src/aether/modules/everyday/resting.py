"""Things on things, and people on furniture. Either rests in the room, with a property that says on what."""

from functools import partial

from aether.core.facts import LYING_ON, POSES, RESTS_ON, SITTING_IN, SITTING_ON, STANDING_ON
from aether.modules.base import Attempt, Item, ModuleRegistry, Refusal, Role, WorldEvent, carried_item
from aether.modules.everyday.doing import Doing, declare_deed, is_tagged
from aether.modules.everyday.messages import ATTRIBUTES, FLOOR, SEATS, SURFACES

SEAT, SURFACE = "seat", "surface"


def place_on(doing: Doing) -> list[WorldEvent]:
    support = doing.other
    if support is None or support == doing.thing:
        raise Refusal("deed.needs_a_thing")
    if not (doing.is_a(SURFACE, support, SURFACES) or doing.is_a(SEAT, support, SEATS)):
        raise Refusal("deed.place_on.no_room", other=support)
    if doing.world.characters[doing.actor].has_item(support):
        raise Refusal("deed.in_hand", thing=support)
    _let_go(doing).set_property(RESTS_ON, support)
    return doing.done()


def throw(doing: Doing) -> list[WorldEvent]:
    _let_go(doing)
    return doing.done()


def _let_go(doing: Doing) -> Item:
    item, room = carried_item(doing.world, doing.actor, doing.thing or ""), doing.world.location_of(doing.actor)
    if room is None:
        raise Refusal("refusal.nowhere")
    item.move_to(room)
    item.hidden = False
    return item


def settle(pose: str, doing: Doing) -> list[WorldEvent]:
    actor, seat = doing.world.characters[doing.actor], doing.thing or FLOOR
    if doing.thing and not (
        doing.is_a(SEAT, seat, SEATS) or (pose != SITTING_IN and doing.is_a(SURFACE, seat, SURFACES))
    ):
        return doing.done("unfit")
    if actor.has_item(seat):
        raise Refusal("deed.in_hand", thing=seat)
    if actor.properties.get(pose) == seat:
        raise Refusal("deed.there_already")
    for each in POSES:
        actor.set_property(each, seat if each == pose else None)
    return doing.done()


def stand(doing: Doing) -> list[WorldEvent]:
    actor = doing.world.characters[doing.actor]
    pose = next((each for each in POSES if each in actor.properties), None)
    if pose is None:
        raise Refusal("deed.stand.already")
    doing.thing = str(actor.properties[pose])
    actor.set_property(pose, None)
    return doing.done(pose)


def _is_off_its_feet(attempt: Attempt) -> bool:
    return any(attempt.sees(attempt.actor, pose) for pose in POSES)


def declare(registry: ModuleRegistry, module: str) -> None:
    declare_one = partial(declare_deed, registry, module)
    for attribute, wording in ATTRIBUTES.items():
        registry.attributes.register(attribute, changes=True, wording=wording)
    placing = ["put|place|set|lay|leave|drop|stand|hang {thing:held} [down|back] on|onto|upon|atop {other}"]
    declare_one("place_on", placing, place_on, roles=[Role.PART_WITH])
    throwing = ["throw|toss|hurl|fling|chuck {thing:held} [away]"]
    throwing += ["throw|toss|hurl|fling|chuck {thing:held} at|in|into|through|over|against|out|on [of] {other}"]
    declare_one("throw", throwing, throw, roles=[Role.PART_WITH])
    sitting = [
        "sit [down]",
        "sit|perch [down] [on|upon] {thing}",
        "take|have a seat",
        "sit [down] by|beside|with|near|at|opposite {_:anything}",
        "sit [down] next|close to {_:anything}",
    ]
    declare_one(
        "sit", sitting, partial(settle, SITTING_ON), offered=["sit on {thing:item}"], worth_offering=is_tagged(SEAT)
    )
    declare_one("lie", ["lie|lay down", "lie|lay|recline [down] on|in {thing}", "lie"], partial(settle, LYING_ON))
    mounting = ["stand|get|step [up] on|onto {thing}", "mount {thing}"]
    declare_one("mount", mounting, partial(settle, STANDING_ON))
    entering = ["enter|board {thing}", "get|sit|climb|step [down] in|into|inside {thing}"]
    declare_one("get_in", entering, partial(settle, SITTING_IN))
    rising = [
        "stand|rise|arise|dismount",
        "get up|off|down|out",
        "get|climb|step off|out|up|down [of|from] {_:anything}",
    ]
    declare_one("stand", [*rising, "exit {_:item}"], stand, offered=["stand up"], worth_offering=_is_off_its_feet)
