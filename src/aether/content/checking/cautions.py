"""What is legal in a scenario, and yet is most likely a slip."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from aether.content.checking.truths import OF_THE_ENGINE
from aether.content.problems import Place
from aether.content.scenario.directory import MOST_SUGGESTIONS
from aether.content.scenario.models import Scenario
from aether.content.scenario.models.things import Location
from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.core.facts import span_of
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry
from aether.language.en.times import moment
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.rules.effects import Set

Caution = tuple[Place, str]


def cautions(scenario: Scenario, verbs: ActionRegistry) -> list[Caution]:
    """`verbs` are those of the modules that it would be played with."""
    return [*_missing_verbs(scenario, verbs), *_odd_times(scenario), *_misspelt_needs(scenario)]


def _missing_verbs(scenario: Scenario, verbs: ActionRegistry) -> Iterator[Caution]:
    """Each at the first entry that needs the module."""

    def where(section: str, has: Callable[[Any], object], *keys: str) -> Iterator[Place]:
        return ((section, at, *keys) for at, each in enumerate(getattr(scenario, section)) if has(each))

    secrets: Iterator[Place] = (
        ("characters", position, "secrets", at)
        for position, person in enumerate(scenario.characters)
        for at, secret in enumerate(person.secrets)
        if secret.broken_by
    )
    own_verbs: Iterator[Place] = (("verbs", name) for name in scenario.verbs)
    for places, what, role, module in (
        (where("items", lambda each: each.is_container), "a container", Role.OPEN_BOX, "containers"),
        (where("passages", lambda each: each.locked or not each.open), "a closed door", Role.OPEN_DOOR, "access"),
        (where("items", lambda each: each.hidden, "hidden"), "a hidden item", Role.SEARCH, "detective"),
        (own_verbs, "a verb of its own", Role.IMPROVISE, "everyday"),
        (where("items", lambda each: each.effects, "effects"), "an effect", Role.USE, "inventory"),
        (secrets, "a secret that evidence breaks", Role.OWN_UP, "mystery"),
        (where("endings", lambda each: each.at is None), "an ending that follows an accusation", Role.BLAME, "mystery"),
        (where("endings", lambda each: each.holding), "an ending that asks for an item", Role.TAKE, "inventory"),
        (chain(where("locations", _has_ways_out), where("passages", bool)), "an exit", Role.TRAVEL, "navigation"),
    ):
        if not verbs.with_role(role):
            yield from (
                (place, f"It has {what}, which needs `{module}` under `modules`.") for place in islice(places, 1)
            )


def _has_ways_out(room: Location) -> bool:
    return bool(room.exits or room.connections)


def _odd_times(scenario: Scenario) -> Iterator[Caution]:
    start = (scenario.start_day - 1) * MINUTES_A_DAY + scenario.start_minute
    for position, person in enumerate(scenario.characters):
        for number, goal in enumerate(person.goals):
            if goal.start is not None and goal.start < start:
                yield (
                    ("characters", position, "goals", number, "start"),
                    f"A goal of {person.name} starts on {moment(goal.start)}, before play does. "
                    "Past midnight, give the day.",
                )
        for number, secret in enumerate(person.secrets):
            if (at := secret.fact.fact.at) is not None and (minute := span_of(at)[0] // MINUTE) > start:
                yield (
                    ("characters", position, "secrets", number, "fact"),
                    f"A secret of {person.name} is about {moment(minute)}, which is after play starts. "
                    "For the night before, start on day 2 and write “day 1” before the time.",
                )


def _misspelt_needs(scenario: Scenario) -> Iterator[Caution]:
    things = [*scenario.locations, *scenario.characters, *scenario.items, *scenario.passages]
    effects = [
        (("items", position, "effects", number), item, effect)
        for position, item in enumerate(scenario.items)
        for number, effect in enumerate(item.effects)
    ]
    known = {name for thing in things for name in thing.properties}
    known |= {each.fact.attribute for *_, effect in effects for each in effect.sets}
    known |= OF_THE_ENGINE
    set_by_triggers = (each for trigger in scenario.triggers for each in trigger.rule.every_effect)
    known |= {each.fact.attribute for each in set_by_triggers if isinstance(each, Set)}
    needs = (
        ((*place, "needs", number), item, each.fact.attribute)
        for place, item, effect in effects
        for number, each in enumerate(effect.needs)
    )
    spellings = sorted(known)
    for where, item, need in islice((each for each in needs if each[2] not in known), MOST_SUGGESTIONS):
        if close := closest(need, spellings, likeness=80):
            yield where, f"An effect of {item.name} needs {quoted(need)}, which nothing sets. Did you mean {close!r}?"
