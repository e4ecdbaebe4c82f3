"""The verbs of waiting."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, field_validator

from aether.core.deferred import DeferredModel
from aether.modules.base import MINUTES_A_DAY, Action, ModuleRegistry, Role, World, WorldEvent, event
from aether.modules.shared.walking import walk


class WaitParams(DeferredModel):
    minutes: Annotated[int, Field(ge=1, le=MINUTES_A_DAY)]

    @field_validator("minutes", mode="before")
    @classmethod
    def _is_a_number(cls, minutes: object) -> object:
        if isinstance(minutes, bool):
            raise ValueError("must be a number")
        return minutes


def _length(action: Action) -> int:
    return WaitParams(**action.data.parameters).minutes


def wait(world: World, action: Action) -> Iterator[WorldEvent]:
    actor, minutes, clock = action.actor_id, _length(action), world.clock
    start = clock.minute
    day, minute = divmod(start + minutes, MINUTES_A_DAY)
    # Nobody else can see a hidden character wait.
    seen_by = [actor] if world.characters[actor].state.hidden else None
    yield event(
        world,
        actor,
        "time_passed",
        witnesses=seen_by,
        actor_id=actor,
        minutes=minutes,
        minute_of_day=minute,
        day=day + 1,
    )
    if world.ticking:
        return  # the turn runs these minutes as ticks
    # Everyone is checked as the wait starts; after that, only when one of their own entries starts or ends.
    due: dict[int, dict[str, None]] = {minutes: {}}
    for entry in world.agendas:
        for edge in (start, entry.start_minute, entry.end_minute):
            offset = (edge - start) % MINUTES_A_DAY
            for moment in (offset, offset + MINUTES_A_DAY):
                if moment <= minutes:
                    due.setdefault(moment, {})[entry.character_id] = None
    for offset, keepers in sorted(due.items()):
        clock.advance(start + offset - clock.minute)
        for who in keepers:
            yield from _keep_appointment(world, who)


def _keep_appointment(world: World, who: str) -> Iterator[WorldEvent]:
    character, entry, clock = world.characters[who], world.active_agenda(who), world.clock
    room = character.state.location_id
    if entry is None or room is None or not character.state.aware or character.is_player or not character.can("move"):
        return
    for step in world.route(room, entry.location_id) or ():
        yield walk(world, who, step, "agenda_moved", minute_of_day=clock.minute_of_day, day=clock.day)


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "wait",
        module,
        WaitParams,
        wait,
        phrases=["wait|z [for] {minutes:duration}"],
        habits=[
            "wait|stay|linger here|put|around [for] {minutes:duration}",
            "stay [for] {minutes:duration}",
            "wait for {_:whereabouts}",
            "wait for {_:anything}",
        ],
        roles={Role.PASS_TIME: {}},
        covert=True,
        minutes=_length,
    )
