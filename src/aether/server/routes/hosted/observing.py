"""The host says who is near whom, and what has happened."""

from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import WrapValidator

from aether import Aether, Observation, ObservationError, World
from aether.domain.interactions import SimulationResult
from aether.server.access import Hosting, WorldId
from aether.server.actions import Attempt, Name
from aether.server.errors import Refused
from aether.server.idempotency import NoReply, Once
from aether.server.shapes import Body, Shape
from aether.server.views import Outcome

router = APIRouter(prefix="/worlds/{world_id}")


class Nearness(Body):
    near: dict[str, list[Name]]
    """For each of these characters, all the people and things that it is now near. Other pairs are left alone."""


class Observations(Body):
    # The engine checks each in turn, so the first bad one is told of in one way, whatever is wrong with it.
    observations: list[Annotated[Observation, WrapValidator(lambda given, _: given)]]
    """Up to 1,000, in the order in which they happened."""


class Deed(Body):
    actor_id: Name
    action: Attempt


class Applied(Shape):
    accepted: bool
    """False if it failed, was refused by the rules, or had been withdrawn."""
    reason: str | None
    """Why it was not accepted."""
    events: int
    """How many events there were. They are in the feed."""
    ending: Outcome | None
    """Set once the story is over."""

    @classmethod
    def of(cls, world: World, result: SimulationResult) -> Self:
        return cls(accepted=result.accepted, reason=result.reason, events=len(result.events), ending=Outcome.of(world))


@router.post("/near", status_code=204)
def set_near(host: Hosting, world_id: WorldId, once: Once, body: Nearness) -> None:
    """Say who could talk to whom, and what is in their reach. Two people are near if either is given the other."""

    def put(_: Aether, world: World) -> NoReply:
        world.set_near(body.near)
        return NoReply()

    host.change(world_id, once(NoReply, put))


@router.post("/observations")
def observe(host: Hosting, world_id: WorldId, once: Once, body: Observations) -> Applied:
    """Have characters perceive what happened. No time passes.

    One bad observation refuses the batch, and the error's one detail is `body.observations.INDEX: CAUSE`.
    """

    def take_in(aether: Aether, world: World) -> Applied:
        return Applied.of(world, aether.observe(world, *body.observations))

    try:
        return host.change(world_id, once(Applied, take_in))
    except ObservationError as error:
        raise Refused("invalid", str(error), [f"body.observations.{error.index}: {error.cause}"]) from None


@router.post("/actions")
def act(host: Hosting, world_id: WorldId, once: Once, body: Deed) -> Applied:
    """Have a character do something now, such as put a question. It takes no session, and no time passes."""

    def step(aether: Aether, world: World) -> Applied:
        return Applied.of(world, aether.step(world, body.action.by(world.characters[body.actor_id].id)))

    return host.change(world_id, once(Applied, step))
