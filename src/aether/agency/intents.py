"""What a mind means to do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from aether.agency.changes import Change
from aether.agency.cooldowns import FAILED
from aether.core.facts import Fact
from aether.errors import AetherValidationError
from aether.journal.values import Text
from aether.mind.records import Assumption

TELL, REFUSE, ANYTHING = "tell", "refuse", "anything"
"""The stances: say what the step says, in any words; decline to; or answer as it likes."""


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
    achieves: Fact | None = None
    """What it should bring about, so that this comes as no surprise."""
    changes: tuple[Change, ...] = ()
    """What taking it does to the character itself."""
    at_once: bool = False
    """Whether the character decides again straight after it, within the same minute."""
    stance: str = ""
    """For speech, what a free voice must keep to if it speaks instead. With none, the step's own words stand."""
    aims: tuple[str, ...] = ()
    """Names among its parameters that are no ids, so that failing at one does not put it off the others."""

    @property
    def signature(self) -> str:
        signature = f"{FAILED}/{self.action_type}/"
        for name, value in self.parameters.items():
            if value and name.endswith("_id"):
                signature += f"{value}/"
        return signature + "/".join((*self.aims, self.target or ""))


Plan = Sequence[Step]


def checked_plan(given: Plan | None, giver: str) -> Plan | None:
    if given is None or (isinstance(given, list | tuple) and all(isinstance(step, Step) for step in given)):
        return given
    raise AetherValidationError(f"{giver} gave {given!r:.100}, not a list of Steps or None.")


class Motive(NamedTuple):
    """A reason to act. It is planned for only if the decision strategy ranks it high enough."""

    label: Text | str
    score: float
    plan: Callable[[], Plan | None]
    """Empty if there is nothing to do, and None if there is no way just now."""
    goal_id: str | None = None
    settle: Callable[[], Iterable[Change] | None] | None = None
    """Gives the changes that keep it from arising again, once its last step is tried or it has no way forward."""
    outlasts_failure: bool = False
    """Whether it stays if its last step is refused, so that the next thought can own up to that."""
    stays: bool = False
    """Whether, with nothing to do about it just now, the character goes nowhere for the sake of a lesser motive."""
    detains: bool = False
    """Whether it only keeps the character from leaving for a lesser motive. Its plan is then how to take leave."""


def by_changing(*changes: Change) -> Callable[[], Iterable[Change]]:
    """A motive's `settle`, for changes that are known beforehand."""
    return lambda: changes


class Weighed(NamedTuple):
    motive: Text | str
    score: float
    outcome: str


class Intent(NamedTuple):
    """What a character has decided. Nothing has changed yet."""

    motive: Motive | None
    """The one that it acts on; with no plan, the strongest."""
    plan: Plan = ()
    """Empty if it does nothing. Of an intent that is `kept`, the next few steps."""
    weighed: Sequence[Weighed] = ()
    """Each motive, its score, and what came of it."""
    beliefs: Sequence[Fact] = ()
    """What the plan rests on."""
    assumptions: Sequence[Assumption] | None = None
    """All that was asked of its beliefs. None if the plan hangs on what is in view, and so cannot be kept."""
    changes: Sequence[Change] = ()
    """What the thinking itself comes to, whatever comes of the step."""
    given_up: Sequence[Motive] = ()
    """The motives that have no way forward, and are to be settled."""
    kept: bool = False
    """Whether this carries on with a plan that was made earlier."""
    waiting: bool = False
    """Whether something was put off, and is worth coming back to."""
    checked: bool = False
    """Whether an audit stopped a step."""
