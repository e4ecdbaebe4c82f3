"""What a mind means to do."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from aether.journal.values import Text


class Step(NamedTuple):
    """One action of a plan."""

    action_type: str
    parameters: Mapping[str, Any] = {}
    target: str | None = None
    nature: str = ""
    """What an audit might object to beyond the verb: `lie`, `gossip` or `take`."""
    marks: tuple[str, ...] = ()
    """Names for the deed, so that `MindView.tried` keeps it from being done again too soon."""
    mark_minutes: int = 0
    """For how long; by default `ask_again_after`."""
    pause: int = 1
    """Minutes before the character thinks again, unless something happens."""
    searching: bool = False
    """Whether it only looks for a way forward. Searching wears a character's patience."""

    @property
    def signature(self) -> str:
        ids = [value for name, value in self.parameters.items() if name.endswith("_id") and value]
        return "/".join(["failed", self.action_type, *ids, self.target or ""])


Plan = Sequence[Step]


class Motive(NamedTuple):
    """A reason to act. It is planned for only if the decision strategy ranks it high enough."""

    label: Text | str
    score: float
    plan: Callable[[], Plan | None]
    """Empty if there is nothing to do, and None if there is no way just now."""
    goal_id: str | None = None
    settle: Callable[[], None] | None = None
    """Called when its last step has been tried, or it has no way forward, so that it does not arise again."""
    outlasts_failure: bool = False
    """Whether it stays if its last step is refused, so that the next thought can own up to that."""
