"""The author's routes behind the scenes: false beliefs, what was done and by which rule, moving, and comparing."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from aether import Aether, World
from aether.domain.tables import tables_of
from aether.insight import moves, past, recent
from aether.insight.comparison import people
from aether.insight.comparison.parting import Course, Difference, first_difference
from aether.insight.comparison.people import Differing
from aether.insight.idleness import wording
from aether.insight.idleness.outlook import outlook
from aether.insight.idleness.wording import Idleness
from aether.insight.recent import Occurrence
from aether.insight.rules import sources
from aether.insight.rules.sources import RuleInWords
from aether.insight.stories.chronicling import Story, chronicle
from aether.insight.truth.misconceptions import Misconception, Misconceptions
from aether.server.access import Hosting, Paging, WorldId, author
from aether.server.idempotency import Once
from aether.server.routes.curation import Seen, refuse_if_taken_back
from aether.server.routes.inspection import Id, Looker
from aether.server.shapes import Body, Page, Shape

router = APIRouter(prefix="/worlds/{world_id}", tags=["inside"], dependencies=[Depends(author)])

Who = Annotated[str | None, Query(max_length=200, description="A character's id.")]
BranchId = Annotated[str, Query(max_length=200, description="A branch's id.", examples=["main"])]


class Relocation(Body):
    id: str = Field(max_length=200)
    """A character or a thing."""
    to: str = Field(max_length=200)
    """A room; or for a thing, also a container or a character."""


class Relocated(Shape):
    text: str


class Side(Shape):
    id: str
    minute: int


class Comparison(Shape):
    a: Side
    b: Side
    parted_minute: int
    """Where their shared history ends."""
    first_difference: Difference | None
    people: Page[Differing]
    """Only those who differ, the most telling first."""


@router.get("/misconceptions")
def list_misconceptions(looker: Looker, window: Paging) -> Page[Misconception]:
    """Every false belief, with who holds it. Accusations, lies and identities come first."""

    def gather(world: World, _: str | None) -> Page[Misconception]:
        found = Misconceptions(world)
        return Page[Misconception].of(found.facts(), window, found.described)

    return looker.at_world(gather)


@router.get("/stories")
def list_stories(looker: Looker, window: Paging, who: Who = None) -> Page[Story]:
    """The chronicle: the stories in the history so far, the most interesting first."""

    def gather(world: World, _: str | None) -> Page[Story]:
        named = who and world.characters[who].id
        found = [each for each in chronicle(world) if not named or any(named == one.id for one in each.people)]
        return Page[Story].of(found, window)

    return looker.at_world(gather)


@router.get("/happenings")
def list_happenings(looker: Looker, window: Paging, who: Who = None) -> Page[Occurrence]:
    """What has been done, the newest first. `total` counts only as far as the start of the next page."""

    def gather(world: World, _: str | None) -> Page[Occurrence]:
        found = recent.newest_first(world, None if who is None else world.characters[who].id)
        enough = list(islice(found, window.offset + window.limit + 1))
        return Page[Occurrence].of(enough, window, lambda each: recent.described(world, each))

    return looker.at_world(gather)


@router.get("/minds/{character_id}/idleness")
def explain_idleness(looker: Looker, character_id: Id) -> Idleness:
    """What a character would do now, and what stands in the way of the rest."""

    def ask(aether: Aether, world: World) -> Idleness:
        who = world.characters[character_id]
        return wording.in_words(world, who, outlook(world, aether.engine.modules, who))

    return looker.read(ask)


@router.get("/rule")
def explain_rule(
    looker: Looker,
    name: Annotated[str, Query(max_length=1000, description="A rule's or a trigger's name, or some words of it.")],
    who: Who = None,
) -> RuleInWords:
    """A rule as it is written, and when it fired or the first thing that kept it from firing."""

    def ask(aether: Aether, world: World) -> RuleInWords:
        return sources.in_words(world, aether.engine.modules, name, None if who is None else world.characters[who])

    return looker.read(ask)


@router.post("/moves")
def relocate(host: Hosting, world_id: WorldId, once: Once, body: Relocation, seen: Seen = None) -> Relocated:
    """Put a character or a thing somewhere else. Those present notice."""

    def work(_: Aether, world: World) -> Relocated:
        refuse_if_taken_back(world, seen)
        return Relocated(text=moves.move(world, body.id, body.to))

    return host.change(world_id, once(Relocated, work))


@router.get("/comparison")
def compare_branches(
    host: Hosting,
    world_id: WorldId,
    window: Paging,
    a: BranchId,
    b: BranchId,
    minute: Annotated[int | None, Query(description="A branch that ends before this is taken at its tip.")] = None,
) -> Comparison:
    """Where two branches first differ, and who stands elsewhere or believes otherwise."""

    def histories(_: Aether, world: World) -> tuple[list[Side], int, Difference | None]:
        history, lines = tables_of(world).history, [past.lineage(world, each) for each in (a, b)]
        shared = max(set(lines[0]).intersection(lines[1]))
        tips = [past.minute_after(history, each[-1]) for each in lines]
        ends = [tip if minute is None else min(tip, minute) for tip in tips]
        courses = [Course(line[line.index(shared) + 1 :], end) for line, end in zip(lines, ends, strict=True)]
        sides = [Side(id=each, minute=end) for each, end in zip((a, b), ends, strict=True)]
        return sides, past.minute_after(history, shared), first_difference(world, *courses)

    sides, parted, difference = host.read_past(world_id, a, None, histories)
    standings = [
        host.read_past(world_id, each.id, each.minute, lambda _, world: people.standings(world)) for each in sides
    ]
    return Comparison(
        a=sides[0],
        b=sides[1],
        parted_minute=parted,
        first_difference=difference,
        people=Page[Differing].of(people.differing(*standings), window),
    )
