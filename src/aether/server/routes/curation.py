"""Routes by which the author changes a mind. Each change is a commit whose cause names it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from aether import Aether, Character, Source, World, ai
from aether.core.facts import FactField
from aether.domain.tables import tables_of
from aether.insight import curations, follows
from aether.insight.curations import Curation
from aether.insight.minds import Mind, MindReader, Planted
from aether.insight.pending import Sieve, waiting
from aether.language.templates import sentence
from aether.server.access import LONGEST_PAGE, Hosting, Paging, WorldId, author
from aether.server.errors import Refused
from aether.server.idempotency import Once, Receipts
from aether.server.routes.inspection import Id
from aether.server.shapes import Body, Page

router = APIRouter(prefix="/worlds/{world_id}/minds/{character_id}", tags=["curation"], dependencies=[Depends(author)])

Sentence = Annotated[str, Field(pattern=r"\S", max_length=ai.LONGEST_MESSAGE)]
Seen = Annotated[int | None, Query(ge=1, le=2**53, description="A mind's `commit`, as it was when the caller read it.")]


class Planting(Body):
    text: Sentence


class Correction(Body):
    text: str = Field(min_length=1, max_length=ai.LONGEST_MESSAGE)


class Ruling(Body):
    fact: FactField | Sentence
    """As a belief or a pending claim gives it, or a sentence."""


class Rulings(Body):
    """Give `facts` or `matching`."""

    ruling: Literal["approve", "reject"]
    facts: list[FactField | Sentence] | None = Field(default=None, min_length=1, max_length=LONGEST_PAGE)
    matching: Sieve | None = None
    """All that is pending and passes these filters."""


class Hold(Body):
    attribute: str | None = Field(default=None, max_length=200)
    source: Source | None = None


def refuse_if_taken_back(world: World, seen: int | None) -> None:
    history, head = tables_of(world).history, tables_of(world).journal.position.head
    if seen is not None and history.lineage(head, since=seen)[:1] != [seen]:
        raise Refused("outdated", "The story has been taken back since this mind was read. Nothing was changed.")


class _Curator:
    """Changes the mind that the path names, unless the story has left the point at which the caller saw it."""

    def __init__(
        self,
        host: Hosting,
        world_id: WorldId,
        character_id: Id,
        seen: Seen = None,
    ) -> None:
        self.host, self.world_id, self.character_id, self._seen = host, world_id, character_id, seen

    def character(self, world: World) -> Character:
        # After an undo or a checkout, a memory's id may be that of another memory.
        refuse_if_taken_back(world, self._seen)
        return world.characters[self.character_id]

    def change(self, once: Receipts | None, name: str, change: Callable[[Character], object]) -> Mind:
        def curate(world: World, who: Character) -> None:
            curations.curate(world, who.id, name, lambda: change(who))

        return self.store(once, curate)

    def store(self, once: Receipts | None, change: Callable[[World, Character], Planted | None]) -> Mind:
        def work(_: Aether, world: World) -> Mind:
            who = self.character(world)
            before = follows.convictions(who)
            outcome = {"planted": change(world, who), "follows": follows.between(before, follows.convictions(who))}
            return MindReader(world, who, author=True).overview().model_copy(update=outcome)

        return self.host.change(self.world_id, once(Mind, work) if once else work)


Curator = Annotated[_Curator, Depends()]


@router.post("/memories/{memory_id}/correct")
def correct_memory(curator: Curator, memory_id: Id, once: Once, body: Correction) -> Mind:
    """Replace a memory's words. The character believes what the new ones say, and no longer what they leave out."""
    return curator.change(once, "correct", lambda who: who.memory.correct(memory_id, body.text))


@router.post("/memories/{memory_id}/{change}")
def change_memory(curator: Curator, memory_id: Id, change: Literal["forget", "restore", "pin"], once: Once) -> Mind:
    """Put a memory out of mind, bring it back, or keep it from ever fading."""
    return curator.change(once, change, lambda who: getattr(who.memory, change)(memory_id))


@router.delete("/memories/{memory_id}", status_code=204)
def erase_memory(curator: Curator, memory_id: Id, everywhere: bool = False) -> None:
    """Destroy a memory's words in every mind and branch. With `everywhere`, all that quotes them too.

    This alone cannot be undone.
    """

    def erase(aether: Aether, world: World) -> None:
        aether.erase(world, curator.character(world).id, memory_id, everywhere=everywhere)

    curator.host.read(curator.world_id, erase)


@router.post("/beliefs")
def plant_belief(curator: Curator, once: Once, body: Planting) -> Mind:
    """Have the character believe a sentence. The reply's `planted` says how it was read."""

    def plant(world: World, who: Character) -> Planted:
        facts = curations.curate(world, who.id, "plant", lambda: curations.plant(world, who.id, body.text))
        statement = " ".join(sentence(world.phrase(each)) for each in facts)
        return Planted(statement=statement, facts=facts, as_fact=facts[0].subject is not None)

    return curator.store(once, plant)


@router.post("/rulings")
def rule_on_many(curator: Curator, once: Once, body: Rulings) -> Mind:
    """Approve or reject many values as one change."""
    if (body.facts is None) == (body.matching is None):
        raise Refused("invalid", "Give `facts` or `matching`, and not both. Nothing was changed.")
    approve = body.ruling == "approve"

    def rule(who: Character) -> None:
        matched = [each.fact for each in waiting(who, body.matching)] if body.matching else []
        # A tombstone is on a value, so rejecting a denial would bury the very thing that it denies.
        facts = body.facts or [each for each in matched if approve or not each.denied]
        if not facts:
            raise Refused("invalid", f"Nothing that is pending for {who.name} matches. Nothing was changed.")
        who.knowledge.rule_on(facts, approve=approve)

    return curator.change(once, body.ruling, rule)


@router.post("/rulings/{ruling}")
def rule_on_fact(curator: Curator, ruling: Literal["approve", "reject"], once: Once, body: Ruling) -> Mind:
    """Let a pending or rejected value through, or keep one from being believed however often it is heard."""
    return curator.change(once, ruling, lambda who: getattr(who.knowledge, ruling)(body.fact))


@router.post("/holds")
def hold(curator: Curator, once: Once, body: Hold = Hold()) -> Mind:
    """Keep new beliefs of some kind pending until they are approved."""
    return curator.change(once, "hold", lambda who: who.knowledge.hold(attribute=body.attribute, source=body.source))


@router.delete("/holds")
def release(curator: Curator) -> Mind:
    """End every hold. What was pending is weighed like any other evidence."""
    return curator.change(None, "release", lambda who: who.knowledge.release())


@router.get("/curations")
def list_curations(host: Hosting, world_id: WorldId, character_id: Id, window: Paging) -> Page[Curation]:
    """The changes that were made to this mind on this branch, and can be undone. The newest first."""

    def listed(_: Aether, world: World) -> Page[Curation]:
        who = world.characters[character_id].id
        return Page[Curation].of(curations.standing(world, who), window, partial(curations.described, world, who))

    return host.read(world_id, listed)


@router.post("/curations/{curation_id}/undo")
def undo_curation(curator: Curator, curation_id: Id, once: Once) -> Mind:
    """Take one change back. What has happened in the story since then stands."""
    try:
        return curator.store(once, lambda world, who: curations.undo(world, who.id, curation_id))
    except curations.Overtaken as error:
        raise Refused("outdated", str(error)) from None
