"""Routes by which the author changes a mind. Each change is a commit whose cause names it."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from aether import Aether, Character, Source, World, ai
from aether.engine.transaction import curate
from aether.insight.minds import Mind, MindReader
from aether.mind.facts import FactField
from aether.server.access import Hosting, WorldId, author
from aether.server.hosting import Work
from aether.server.inspecting import Id
from aether.server.receipts import Once
from aether.server.shapes import Body

router = APIRouter(prefix="/worlds/{world_id}/minds/{character_id}", tags=["curation"], dependencies=[Depends(author)])


class Correction(Body):
    text: str = Field(min_length=1, max_length=ai.LONGEST_MESSAGE)


class Ruling(Body):
    fact: FactField | Annotated[str, Field(pattern=r"\S", max_length=ai.LONGEST_MESSAGE)]
    """As a belief or a pending claim gives it, or a sentence."""


class Hold(Body):
    attribute: str | None = Field(default=None, max_length=200)
    source: Source | None = None


@router.post("/memories/{memory_id}/correct")
def correct_memory(
    host: Hosting, world_id: WorldId, character_id: Id, memory_id: Id, once: Once, body: Correction
) -> Mind:
    """Replace a memory's words. Beliefs that rested on the old ones lose that support."""
    work = _curating(character_id, "correct", lambda who: who.memory.correct(memory_id, body.text))
    return host.change(world_id, once(Mind, work))


@router.post("/memories/{memory_id}/{change}")
def change_memory(
    host: Hosting,
    world_id: WorldId,
    character_id: Id,
    memory_id: Id,
    change: Literal["forget", "restore", "pin"],
    once: Once,
) -> Mind:
    """Put a memory out of mind, bring it back, or keep it from ever fading."""
    work = _curating(character_id, change, lambda who: getattr(who.memory, change)(memory_id))
    return host.change(world_id, once(Mind, work))


@router.delete("/memories/{memory_id}", status_code=204)
def erase_memory(host: Hosting, world_id: WorldId, character_id: Id, memory_id: Id, everywhere: bool = False) -> None:
    """Destroy a memory's words for good, in every mind and branch. With `everywhere`, all that quotes them too."""
    host.read(world_id, lambda aether, world: aether.erase(world, character_id, memory_id, everywhere=everywhere))


@router.post("/rulings/{ruling}")
def rule_on_fact(
    host: Hosting, world_id: WorldId, character_id: Id, ruling: Literal["approve", "reject"], once: Once, body: Ruling
) -> Mind:
    """Let a pending or rejected value through, or keep one from being believed however often it is heard."""
    work = _curating(character_id, ruling, lambda who: getattr(who.knowledge, ruling)(body.fact))
    return host.change(world_id, once(Mind, work))


@router.post("/holds")
def hold(host: Hosting, world_id: WorldId, character_id: Id, once: Once, body: Hold = Hold()) -> Mind:
    """Keep new beliefs of some kind pending until they are approved."""
    work = _curating(character_id, "hold", lambda who: who.knowledge.hold(attribute=body.attribute, source=body.source))
    return host.change(world_id, once(Mind, work))


@router.delete("/holds")
def release(host: Hosting, world_id: WorldId, character_id: Id) -> Mind:
    """End every hold. What was pending is weighed like any other evidence."""
    return host.change(world_id, _curating(character_id, "release", lambda who: who.knowledge.release()))


def _curating(character_id: str, name: str, change: Callable[[Character], object]) -> Work[Mind]:
    def work(_: Aether, world: World) -> Mind:
        who = world.characters[character_id]
        curate(world, name, lambda: change(who))
        return MindReader(world, who, author=True).overview()

    return work
