"""The stories in a world's history, the most interesting first."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import log1p
from pathlib import Path

from aether import World
from aether.domain.tables import tables_of
from aether.insight import names
from aether.insight.names import Named
from aether.insight.stories.moments import Moment, moments_of
from aether.insight.stories.sifting import Arc, Sieve
from aether.insight.stories.telling import Teller
from aether.mind.views import View
from aether.rules.story_patterns import StoryPattern

SAMENESS = 0.8
"""What each story of one kind multiplies the rank of the next by."""


class Passage(View):
    """A sentence or two of a story, and the moment that it tells of."""

    text: str
    minute: int
    room_id: str | None
    actor_id: str | None


class Story(View):
    kind: str
    title: str
    text: str
    first_minute: int
    last_minute: int
    is_over: bool
    """If not, it ends with how things stand."""
    interest: float
    people: list[Named]
    passages: list[Passage]


def chronicle(world: World) -> list[Story]:
    """The stories of the present branch, the most interesting first. It tells the author's truth."""
    return stories_since(world, 0)


def stories_since(world: World, commit: int) -> list[Story]:
    return tables_of(world).journal.guard.run(_stories, world, commit)


def _stories(world: World, commit: int) -> list[Story]:
    patterns = _patterns_of(world)
    events = {beat.event for each in patterns for beat in (*each.beats, *each.outcomes)}
    wanted = events | {each.partition(".")[0] for each in events}
    moments = moments_of(world, wanted, commit)
    sieve = Sieve(moments, tables_of(world).people, world.clock.minute)
    stories, told = [], set[int]()
    # What is part of a better story does not open another, and an outcome ends only one.
    for pattern in sorted(patterns, key=lambda each: -each.interest):
        for arc in sieve.arcs(pattern):
            if arc.beats[0].places[0] not in told and not (arc.is_over and arc.beats[-1].places[0] in told):
                told.update(
                    place for found in arc.beats for place in found.places if found.beat.tell or not found.beat.every
                )
                stories.append(_story(world, moments, arc))
    return _ranked(stories)


def _patterns_of(world: World) -> list[StoryPattern]:
    own = {name: StoryPattern.model_validate_json(each) for name, each in sorted(tables_of(world).stories.rows.items())}
    return [each for each in ({each.name: each for each in _built_in()} | own).values() if each.enabled]


@cache
def _built_in() -> list[StoryPattern]:
    import yaml

    written = Path(__file__).with_name("patterns.yaml").read_text(encoding="utf-8")
    return [*map(StoryPattern.model_validate, yaml.load(written, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))]


def _story(world: World, moments: Sequence[Moment], arc: Arc) -> Story:
    teller = Teller(world, moments, arc)
    passages = [
        Passage(text=text, minute=moment.minute, room_id=moment.place, actor_id=moment.parts["actor"])
        for moment, text in teller.sentences()
    ]
    twists = sum(found.beat.interest + (not found.beat.is_needed) * log1p(len(found.places)) / 2 for found in arc.beats)
    return Story(
        kind=arc.pattern.kind or arc.pattern.name,
        title=teller.title(),
        text=" ".join(each.text for each in passages),
        first_minute=moments[arc.beats[0].places[0]].minute,
        last_minute=moments[arc.beats[-1].places[0]].minute,
        is_over=arc.is_over,
        interest=round(arc.pattern.interest + twists + arc.is_over, 2),
        people=[names.named(world, who) for who in teller.cast],
        passages=passages,
    )


def _ranked(stories: list[Story]) -> list[Story]:
    better, ranks = Counter[str](), []
    for story in sorted(stories, key=lambda each: -each.interest):
        ranks.append((story.interest * SAMENESS ** better[story.kind], story))
        better[story.kind] += 1
    return [story for _, story in sorted(ranks, key=lambda each: -each[0])]
