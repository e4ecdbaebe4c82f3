"""The first things that differ between two branches."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aether import Fact, World
from aether.domain.tables import ACTORS, ENTITIES, PLACEMENTS, PROPERTIES, TURNS, WHEREABOUTS, tables_of
from aether.insight import curations, happenings, moves
from aether.insight.past import minute_after
from aether.journal.commits import Change, Commit
from aether.journal.feeds import Feed
from aether.journal.values import canonical
from aether.language.catalogue import worded
from aether.language.templates import sentence
from aether.mind.tables import COUNTERS, EVIDENCE, NUMBERS
from aether.mind.views import View

MOST_LINES = 8
_BOOKKEEPING = (COUNTERS, NUMBERS, TURNS, ACTORS)


class Difference(View):
    minute: int
    a: list[str]
    """What happened in that minute on the first branch alone."""
    b: list[str]


class Course(NamedTuple):
    """The commits that one branch has and the other lacks, and the minute up to which they are compared."""

    commits: Sequence[int]
    until: int


class _Entry(NamedTuple):
    minute: int
    text: str
    is_chosen: bool
    """Whether an author or a player brought it about, and not the passing of time."""
    detail: str = ""
    """What tells two changes apart when their words do not."""


def first_difference(world: World, a: Course, b: Course) -> Difference | None:
    """That one branch has merely run on further than the other is no difference."""
    common = min(a.until, b.until)
    minutes = [_by_minute(world, each, common) for each in (a, b)]
    ahead = [next(each, None) for each in minutes]
    while any(ahead):
        minute = min(each[0] for each in ahead if each)
        here, there = (each[1] if each and each[0] == minute else [] for each in ahead)
        if (only_a := _lacking(here, there)) + (only_b := _lacking(there, here)):
            return Difference(minute=minute, a=only_a, b=only_b)
        ahead = [
            next(rest, None) if each and each[0] == minute else each for each, rest in zip(ahead, minutes, strict=True)
        ]
    return None


def _lacking(these: list[_Entry], those: list[_Entry]) -> list[str]:
    surplus = Counter((each.text, each.detail) for each in these) - Counter((each.text, each.detail) for each in those)
    return [*dict.fromkeys(text for text, _ in surplus)][:MOST_LINES]


def _by_minute(world: World, course: Course, common: int) -> Iterator[tuple[int, list[_Entry]]]:
    def entries() -> Iterator[_Entry]:
        for commit in map(tables_of(world).history.commit, course.commits):
            is_mere_time = commit.cause.kind == "tick"
            if not (is_mere_time and commit.events and minute_after(tables_of(world).history, commit.parent) > common):
                yield from _entries(world, commit)

    counted = (each for each in entries() if each.minute <= (course.until if each.is_chosen else common))
    return ((minute, [*group]) for minute, group in groupby(counted, key=lambda each: each.minute))


def _entries(world: World, commit: Commit) -> Iterator[_Entry]:
    kind, tables = commit.cause.kind, tables_of(world)
    if kind == "curation" and (text := curations.told(world, commit)):
        yield _Entry(minute_after(tables.history, commit.number), text, is_chosen=True)
    elif kind == "authoring":
        minute = minute_after(tables.history, commit.number)
        for change in tables.journal.state.adopt(commit.changes):
            yield from (_Entry(minute, sentence(text), True, detail) for text, detail in _authored(world, change))
    for each in happenings.of_commit(world, commit):
        yield _Entry(each.minute, each.text, is_chosen=kind != "tick")


def _authored(world: World, change: Change) -> Iterator[tuple[str, str]]:
    component, key, before, after = change
    tables = tables_of(world)
    if component is ENTITIES and not (before and after):
        yield worded("authored.made" if after else "authored.removed", thing=(after or before).name), ""
    elif component is WHEREABOUTS and after:
        yield moves.told(world, key, after), ""
    elif component is PLACEMENTS and after:
        yield moves.told(world, key, after.holder), ""
    elif component is PROPERTIES and after:
        new = (Fact(key, name, value) for name, value in after.items() if (before or {}).get(name) != value)
        yield from ((worded("authored.so", clause=world.phrase(each)), "") for each in new)
    elif component is EVIDENCE and after and after.standing == "ruling":
        yield worded("authored.belief", person=world.label(key[0][0]), clause=world.phrase(after.stated)), ""
    elif component not in _BOOKKEEPING and not isinstance(tables.journal.state.tables.get(component.name), Feed):
        part = component.name.rpartition(".")[2].replace("_", " ")
        yield worded("authored.other", part=part), ascii((key, canonical(after)))
