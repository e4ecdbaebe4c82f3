"""Looking at scenery and at details, and under, behind and through things."""

from collections.abc import Iterable, Iterator
from functools import partial

from aether.domain.tables import tables_of
from aether.modules.base import ModuleRegistry, Role, WorldEvent
from aether.modules.everyday.doing import Doing, declare_deed

_LOOK = "look|l|peer|peek|check|search"
_EXAMINE = "examine|x|inspect|study|read|check|look|l|see|watch|view|observe|describe"


def look_for_the_hidden(registry: ModuleRegistry, doing: Doing) -> Iterator[WorldEvent]:
    """A thing is hidden in a room, and not in one spot of it, so any close look finds it."""
    world, tables = doing.world, tables_of(doing.world)
    search = registry.actions.action_for(doing.actor, Role.SEARCH)
    room = world.location_of(doing.actor) or ""
    is_worth_it = any(world.items[each].hidden for each in tables.contents(room)) or any(
        world.characters[who].state.hidden for who in tables.occupants(room) if who != doing.actor
    )
    yield from doing.done()
    if (
        search
        and is_worth_it
        and world.characters[doing.actor].can(registry.actions.get(search.type).required_capability)
    ):
        yield from registry.actions.get(search.type).handler(world, search)


def inspect(registry: ModuleRegistry, doing: Doing) -> Iterable[WorldEvent]:
    """A detail of a thing's description is seen by examining the whole."""
    world, thing = doing.world, doing.thing
    part = "person" if thing in world.characters else "door" if thing in world.passages else "item"
    examining = registry.actions.action_for(doing.actor, Role.INSPECT, **{part: thing}) if thing else None
    return registry.actions.get(examining.type).handler(world, examining) if examining else doing.done()


def declare(registry: ModuleRegistry, module: str) -> None:
    closely = [
        f"{_EXAMINE} [at|in|inside|into|on] {{thing:scenery}}",
        f"{_EXAMINE} [at] {{thing:scenery}} with|through|using {{_:item}}",
    ]
    declare_deed(registry, module, "notice", closely)
    declare_deed(registry, module, "look_closer", [f"{_EXAMINE} [at] {{thing:detail}}"], partial(inspect, registry))
    searching = partial(look_for_the_hidden, registry)
    declare_deed(registry, module, "look_under", [f"{_LOOK}|feel|reach under|beneath|underneath {{thing}}"], searching)
    behind = [f"{_LOOK} behind {{thing}}", "feel|reach|grope [around|about] behind {thing}"]
    declare_deed(registry, module, "look_behind", behind, searching)
    through = [
        "look|l|peer|peek|gaze through|out|outside [of] {thing}",
        "look|l|peer through|out [of] {thing} at|to {_:text}",
    ]
    along = [
        "look|l|peer|peek|gaze up|down|across|over|along [at] {thing}",
        "look|l|peer|gaze out at|to|over {thing}",
        "peer|peek in|into {thing}",
    ]
    declare_deed(registry, module, "look_along", along)
    declare_deed(
        registry, module, "look_through", [*through, "look|l up|down|out|outside", "look|l out at|to|over {_:text}"]
    )
