"""How alive a town stays. The tests check one run by these measures, and the benchmarks many."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from aether import Aether, Fact
from aether.content import generate_town, load_scenario
from aether.insight import chronicle

DAY, WEEK = 1440, 7
NEWS_LASTS = 2
"""Days. So what is first spoken of after day 9 happened after day 7."""


class Party(NamedTuple):
    invited: int
    came: int
    came_unaware: int


class Month(NamedTuple):
    claims_early: float
    """A day, in days 1 to 3."""
    claims_late: float
    """A day, in the last week."""
    fresh_share: float
    """Of those, the share that are about what happened after day 7."""
    kinds_by_week: list[Counter]
    longest_fast: float
    """In hours."""
    mean_affinity: float
    hostile_share: float
    """Of the ties at the end."""
    repeated_share: float
    """Of the stories: those with the kind and the cast of an earlier one."""
    parties: list[Party]
    """Those that the scenario itself set a date for."""


def a_month_of(size, seed, days=30, model=None):
    """`size` is None for `town` itself."""
    aether = Aether(seed=seed, model=model)
    world = load_scenario(aether, "town" if size is None else generate_town(size, seed))
    start, people = world.clock.minute, world.characters.values()
    planned = [goal.want.subject for who in people for goal in who.goals.active if goal.kind == "host"]
    claims, meals = [], {who.id: [start] for who in people}
    heard, invited, came, unaware = (defaultdict(set) for _ in range(4))
    for day in range(days):
        claims.append([])
        for event in aether.tick(world, DAY).events:
            said, gathering = (event.data.attributes.get(name) for name in ("claim", "gathering"))
            if said:
                claims[day].append(Fact(said["subject"], said["attribute"], said["value"], denied=said["denied"]))
                heard[said["subject"]].update(event.witnessed_by)
            if event.type in ("ate", "foraged"):
                meals[event.actor_id].append(event.minute)
            elif event.type == "invited":
                heard[gathering["subject"]].update(event.witnessed_by)
                invited[gathering["subject"]].update(event.target_ids)
            elif event.type == "gathering_joined" and event.target_ids:
                name = gathering["subject"]
                (came if event.actor_id in heard[name] else unaware)[name].add(event.actor_id)
    old = {claim for day in claims[: WEEK + NEWS_LASTS] for claim in day}
    late = [claim for day in claims[-WEEK:] for claim in day]
    stories = chronicle(world)
    weeks = [Counter() for _ in range(days // WEEK)]
    for story in stories:
        weeks[min((story.first_minute - start) // (WEEK * DAY), len(weeks) - 1)][story.kind] += 1
    casts = {(story.kind, *sorted(who.id for who in story.people)) for story in stories}
    affinities = [tie.affinity for who in people for tie in who.relationships.relationships.values()]
    return Month(
        claims_early=mean(map(len, claims[:3])),
        claims_late=len(late) / WEEK,
        fresh_share=mean(claim not in old for claim in late),
        kinds_by_week=weeks,
        longest_fast=max(b - a for each in meals.values() for a, b in pairwise([*each, world.clock.minute])) / 60,
        mean_affinity=mean(affinities),
        hostile_share=mean(each < -0.25 for each in affinities),
        repeated_share=1 - len(casts) / len(stories),
        parties=[Party(len(invited[each]), len(came[each] & invited[each]), len(unaware[each])) for each in planned],
    )


def is_well_attended(party):
    return party.came > 0 and 3 * party.came >= party.invited and not party.came_unaware
