"""A plan in the making, and what the parts of the planner ask of each other."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Protocol

from aether.agency.intents import Step
from aether.agency.view.mind_view import MindView
from aether.core.facts import Fact, Value


class Draft(NamedTuple):
    steps: tuple[Step, ...] = ()
    expected: Mapping[tuple[str, str], Value] = {}
    """What the steps will have changed."""
    open_ended: bool = False
    """It ends by finding something out, and what follows depends on the answer."""

    def then(self, step: Step, fact: Fact | None = None) -> "Draft":
        """With one more step. One that brings no fact about leaves the draft open-ended."""
        if fact is None:
            return Draft((*self.steps, step), self.expected, open_ended=True)
        return self.expecting(fact, (*self.steps, step._replace(achieves=fact)))

    def expecting(self, fact: Fact, steps: tuple[Step, ...]) -> "Draft":
        return Draft(steps, {**self.expected, (fact.subject or "", fact.attribute): fact.value})


EMPTY = Draft()


class Planning(Protocol):
    view: MindView
    sociable: bool
    """Whether it asks people for things, and where things are."""

    def achieve(self, fact: Fact, draft: Draft) -> Draft | None:
        """The draft, with the steps that then bring a fact about."""

    def value(self, subject: str, attribute: str, draft: Draft) -> Value:
        """What will be so after a draft, as far as the planner knows."""

    def choose(self, drafts: Iterable[Draft | None]) -> Draft | None: ...
