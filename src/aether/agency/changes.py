"""How a mind changes itself. Thinking only names these, and they are made when its intent is carried out."""

from typing import NamedTuple

from aether.core.facts import Fact
from aether.mind.beliefs.slips import Drift
from aether.mind.records import Duty, Question


class Mark(NamedTuple):
    """Have `view.tried(name)` hold for some minutes. With 0, lift the mark."""

    name: str
    minutes: int


class Feel(NamedTuple):
    """Move feelings by these amounts, each from -1 to 1."""

    curiosity: float = 0
    stress: float = 0
    confidence: float = 0
    threat: float = 0


class Regard(NamedTuple):
    """Move its tie to someone by these amounts."""

    other: str
    trust: float = 0
    affinity: float = 0
    fear: float = 0
    suspicion: float = 0
    reason: str = ""


class Spend(NamedTuple):
    """Pay the energy that a demand of this priority costs."""

    priority: float = 0


class Want(NamedTuple):
    """Take up a goal, unless it already has one of this kind for this fact."""

    description: str
    want: Fact | None = None
    priority: int = 50
    kind: str = "achieve"


class Owe(NamedTuple):
    """Come to owe someone something. It is paid with the remark `line.<kind>`, if there is such a template.

    If there is none it is for a motive to pay, and lapses after `patience` minutes.
    """

    kind: str
    to: str
    detail: str = ""
    """An id or the like. It must not be free text, which erasing could not reach."""


class Discharge(NamedTuple):
    """Be done with one of `view.duties`."""

    duty: Duty


class LetGo(NamedTuple):
    """Be done with one of `view.questions`."""

    question: Question


class EndGoal(NamedTuple):
    goal_id: str
    met: bool


class Stall(NamedTuple):
    """Note the minute since which a goal has had no way forward, or with None that it has one."""

    goal_id: str
    since: int | None


class Misremember(NamedTuple):
    """Have something that it heard give way to how it now recalls it."""

    heard: Fact
    recalled: Fact
    drift: Drift


Change = Misremember | Mark | Feel | Regard | Spend | Want | Owe | Discharge | LetGo | EndGoal | Stall
