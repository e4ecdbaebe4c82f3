"""A rule: who, at what moment, on what conditions, does what."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable
from aether.rules.conditions import ME, Compared, Condition, Either, Gauged, Related, flattened
from aether.rules.effects import Effect, Say, Schedule

OTHER = "?#other"
"""Whoever asked, told, showed or was met, even if the rule gives them no variable of its own."""
UNNAMED = "?#"
"""How a variable starts that the reader made up."""

PRESSURES = BRIBE, THREAT = "a bribe", "a threat"
"""What a request can come `with`."""
DEED_DONE = "deed_done"
"""The event that `did` is short for."""
ANYTHING = "anything"
"""In place of a topic or a verb."""

MomentKind = Literal["event", "asked", "told", "meets", "requested", "heading"]


class Moment(NamedTuple):
    kind: MomentKind
    what: str | Fact
    """A type of event; a fact, a variable, or topics divided by `|`; a person; a verb or a role."""
    parts: tuple[tuple[str, Value], ...] = ()
    """Who and what must play each part in it, such as `actor`. `who` is the character who perceives it."""
    perceived: bool = True
    """False for an event that a trigger reads as it really was."""


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    is_trigger: bool
    who: tuple[str, ...] = ()
    moment: Moment | None = None
    conditions: tuple[Condition, ...] = ()
    """In an order in which they can be tested."""
    effects: tuple[Effect, ...] = ()
    once: bool = False
    cooldown: int = 0
    per: tuple[str, ...] = ()
    """The variables for each value of which `once` and `cooldown` count separately."""
    priority: int | None = None
    enabled: bool = True
    subjects: tuple[str, ...] = ()
    """The variables that tell one match from another. A measure, such as a confidence, does not."""

    @cached_property
    def speaks(self) -> bool:
        return any(isinstance(effect, Say) for effect in self.effects)

    @cached_property
    def specificity(self) -> int:
        """How much must be so for it to fire. Of the rules that would speak, the highest does."""
        named = [self.moment.what, *(term for _, term in self.moment.parts)] if self.moment else []
        terms = [term for each in named for term in ((each.subject, each.value) if isinstance(each, Fact) else (each,))]
        constants = sum(term not in (None, ANYTHING) and not is_variable(term) for term in terms)
        return constants + sum(map(_weight, self.conditions)) + bool(self.who) + self.once

    @cached_property
    def tests(self) -> list[Condition]:
        return flattened(self.conditions)

    @cached_property
    def quick_tests(self) -> list[Condition]:
        """What it asks of its owner's nature and company. If nothing meets one, no belief need be weighed."""
        return [
            each
            for each in self.conditions[1:]
            if isinstance(each, Related) and each.who == ME and each.relation in ("nature", "sees", "company")
        ]

    @cached_property
    def tie_bounds(self) -> list[tuple[str, float]] | None:
        """Each side of a tie that it tests, with the number that it is compared to. None if it does more with one."""
        sides = {each.into: each.quantity for each in self.tests if isinstance(each, Gauged) and each.other}
        bounds = [each for each in self.tests if isinstance(each, Compared) and each.left in sides]
        if not all(into.startswith(UNNAMED) for into in sides) or any(isinstance(each.right, str) for each in bounds):
            return None
        return [(sides[str(each.left)], float(each.right or 0)) for each in bounds]

    @cached_property
    def every_effect(self) -> list[Effect]:
        """With those that are scheduled. An effect that is put off is stored as its place in this list."""
        found = list(self.effects)
        for effect in found:
            found += effect.effects if isinstance(effect, Schedule) else ()
        return found

    def place_of(self, effect: Effect) -> int:
        return next(place for place, each in enumerate(self.every_effect) if each is effect)


def _weight(condition: Condition) -> int:
    """A measure and the bound on it count as one."""
    if isinstance(condition, Either):
        return len(condition.alternatives) if condition.negated else 1
    return not any(each.startswith(UNNAMED) for each in condition.wants)
