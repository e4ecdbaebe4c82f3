"""What is legal in a scenario, and yet is most likely a slip."""

from collections.abc import Iterator
from itertools import islice

from aether.content.scenario.directory import MOST_SUGGESTIONS
from aether.content.scenario.models import Scenario
from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.core.facts import span_of
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry
from aether.language.en.times import moment
from aether.language.suggestions import closest
from aether.limits import quoted


def cautions(scenario: Scenario, verbs: ActionRegistry) -> list[str]:
    """`verbs` are those of the modules that it would be played with."""
    return [*_missing_verbs(scenario, verbs), *_odd_times(scenario), *_misspelt_needs(scenario)]


def _missing_verbs(scenario: Scenario, verbs: ActionRegistry) -> Iterator[str]:
    items, secrets = scenario.items, [secret for person in scenario.characters for secret in person.secrets]
    for has, what, role, module in (
        (any(each.is_container for each in items), "a container", Role.OPEN_BOX, "containers"),
        (any(each.locked or not each.open for each in scenario.passages), "a closed door", Role.OPEN_DOOR, "access"),
        (any(each.hidden for each in items), "a hidden item", Role.SEARCH, "detective"),
        (bool(scenario.verbs), "a verb of its own", Role.IMPROVISE, "everyday"),
        (any(each.effects for each in items), "an effect", Role.USE, "inventory"),
        (any(each.broken_by for each in secrets), "a secret that evidence breaks", Role.OWN_UP, "mystery"),
        (
            any(each.at is None for each in scenario.endings),
            "an ending that follows an accusation",
            Role.BLAME,
            "mystery",
        ),
    ):
        if has and not verbs.with_role(role):
            yield f"It has {what}, which needs `{module}` under `modules`."


def _odd_times(scenario: Scenario) -> Iterator[str]:
    start = (scenario.start_day - 1) * MINUTES_A_DAY + scenario.start_minute
    for person in scenario.characters:
        for begins in (goal.start for goal in person.goals if goal.start is not None and goal.start < start):
            yield f"A goal of {person.name} starts on {moment(begins)}, before play does. Past midnight, give the day."
        for secret in person.secrets:
            if (at := secret.fact.fact.at) is not None and (minute := span_of(at)[0] // MINUTE) > start:
                yield (
                    f"A secret of {person.name} is about {moment(minute)}, which is after play starts. "
                    "For the night before, start on day 2 and write “day 1” before the time."
                )


def _misspelt_needs(scenario: Scenario) -> Iterator[str]:
    things = [*scenario.locations, *scenario.characters, *scenario.items, *scenario.passages]
    effects = [(item, effect) for item in scenario.items for effect in item.effects]
    known = {name for thing in things for name in thing.properties}
    known |= {each.fact.attribute for _, effect in effects for each in effect.sets}
    needs = ((item, each.fact.attribute) for item, effect in effects for each in effect.needs)
    spellings = sorted(known)
    for item, need in islice((each for each in needs if each[1] not in known), MOST_SUGGESTIONS):
        if close := closest(need, spellings, likeness=80):
            yield f"An effect of {item.name} needs {quoted(need)}, which nothing sets. Did you mean {close!r}?"
