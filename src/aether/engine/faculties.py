"""What modules add to the minds that act: abilities, strategies, audits, kinds of goal, motives and responses."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, get_args

from aether.core.facts import Fact
from aether.errors import AetherValidationError

Stage = Literal["attention", "retrieval", "reasoning", "planning", "decision"]

NEAR = "near"
"""A need that no belief holds: being in a room, or within reach of a thing or a person."""


class Ability(NamedTuple):
    action_type: str
    needs: tuple[Fact, ...]
    achieves: Fact


class AbilityRegistry:
    def __init__(self) -> None:
        self.by_attribute: dict[str, list[Ability]] = {}
        self.on_register: Callable[[str], None] = lambda action_type: None
        """Told which verb has gained a use."""

    def register(self, action_type: str, *, needs: Sequence[Fact], achieves: Sequence[Fact]) -> None:
        """Say what a verb needs, in order, and what it achieves. A verb may have several such uses.

        `?actor` is the planner, `?target` the action's target, and any other `?name` the parameter of that name, if
        the verb has one. Besides what can be believed, a need may be `Fact("?actor", "near", x)`, `Fact(x, "kind",
        "item")` or `Fact(lock, "key", "?key")`.
        """
        for fact in achieves:
            ability = Ability(action_type, tuple(needs), fact)
            known = self.by_attribute.setdefault(fact.attribute, [])
            if ability not in known:
                known.append(ability)
        self.on_register(action_type)

    def of(self, action_type: str) -> list[Ability]:
        return [each for known in self.by_attribute.values() for each in known if each.action_type == action_type]

    def forget(self, action_type: str) -> None:
        for known in self.by_attribute.values():
            known[:] = [each for each in known if each.action_type != action_type]


class StrategyRegistry:
    def __init__(self) -> None:
        self._strategies: dict[str, dict[str, Callable[..., Any]]] = {stage: {} for stage in get_args(Stage)}

    def register(self, stage: Stage, name: str, strategy: Callable[..., Any]) -> None:
        """Offer a way to do one stage of thinking. A character's setting of the stage's name selects it."""
        if stage not in self._strategies:
            raise AetherValidationError(f"There is no stage {stage!r}. The stages are: {', '.join(self._strategies)}.")
        self._strategies[stage][name] = strategy

    def names(self, stage: Stage) -> list[str]:
        return list(self._strategies[stage])

    def get(self, stage: Stage, name: str) -> Callable[..., Any]:
        if name not in self._strategies[stage]:
            raise AetherValidationError(f"No {stage} strategy is called {name!r}. There are: {self.names(stage)}.")
        return self._strategies[stage][name]


class AuditRegistry:
    def __init__(self) -> None:
        self.rules: dict[str, Callable[..., Any]] = {}

    def register(self, name: str, rule: Callable[..., Any]) -> None:
        """Check each step before a character takes it. `rule(view, step)` returns a Verdict, or None to approve."""
        self.rules = dict(sorted({**self.rules, name: rule}.items()))


class GoalKind(NamedTuple):
    plan: Callable[..., Any] | None
    met: Callable[..., bool]
    lost: Callable[..., bool] | None
    urge: Callable[..., float] | None
    applies: Callable[..., bool] | None
    needs_want: bool
    gives_up: bool
    standing: Callable[..., bool] | None = None
    check: Callable[[Fact | None], None] | None = None
    alarms: Callable[..., Iterable[int]] | None = None


class GoalKindRegistry:
    def __init__(self) -> None:
        self.kinds: dict[str, GoalKind] = {}

    def register(
        self,
        name: str,
        *,
        plan: Callable[..., Any] | None,
        met: Callable[..., bool],
        lost: Callable[..., bool] | None = None,
        urge: Callable[..., float] | None = None,
        applies: Callable[..., bool] | None = None,
        needs_want: bool = False,
        gives_up: bool = False,
        standing: Callable[..., bool] | None = None,
        check: Callable[[Fact | None], None] | None = None,
        alarms: Callable[..., Iterable[int]] | None = None,
    ) -> None:
        """Declare a kind of goal, in place of any other of that name.

        - `plan(view, goal)` gives the steps towards it, or None if there is no way just now.
        - `met(view, goal)` completes it, and `lost(view, goal)` fails it, as its deadline does.
        - `urge(view)`, from 0 to 1, adds up to 20 to its priority.
        - A goal for which `applies(view, goal)` is false is left alone.
        - With `gives_up`, one that has a `want` fails after `patience` minutes with no way forward.
        - While `standing(view, goal)`, it is looked at every minute, and no lesser motive leads the character away.
        - `check(want)` raises `AetherValidationError` for a `want` that such a goal cannot have.
        - `alarms(goal)` gives world minutes at which the character thinks again, besides its start and its deadline.
        """
        self.kinds[name] = GoalKind(plan, met, lost, urge, applies, needs_want, gives_up, standing, check, alarms)

    def check(self, kind: str, want: Fact | None) -> None:
        if kind not in self.kinds:
            raise AetherValidationError(f"There is no kind of goal {kind[:100]!r}. There are: {', '.join(self.kinds)}.")
        if want is None and self.kinds[kind].needs_want:
            raise AetherValidationError(f"A goal of the kind {kind!r} needs `want`, the fact that it is about.")
        if check := self.kinds[kind].check:
            check(want)


Occasion = Literal["awake", "owing", "asleep"]
MotiveSource = Callable[..., Iterable[Any]]


class MotiveRegistry:
    def __init__(self) -> None:
        self._named: dict[str, tuple[Occasion, MotiveSource]] = {}
        self.sources: dict[Occasion, list[MotiveSource]] = {occasion: [] for occasion in get_args(Occasion)}

    def register(self, name: str, source: MotiveSource, *, when: Occasion = "awake") -> None:
        """Ask `source(view)` for Motives, and changes to the mind, in place of any other source of that name.

        It is asked of a character who decides while `awake`; awake and `owing` an answer or a duty; or `asleep`.
        """
        if when not in self.sources:
            raise AetherValidationError(f"A motive's `when` is one of {', '.join(self.sources)}, not {when!r}.")
        self._named[name] = when, source
        for occasion, sources in self.sources.items():
            fitting = (occasion, "awake") if occasion == "owing" else (occasion,)
            sources[:] = [each for its_occasion, each in self._named.values() if its_occasion in fitting]


class _Chain:
    """Named functions in order of priority, lowest first, and then in the order in which they came."""

    def __init__(self) -> None:
        self._named: dict[str, tuple[int, Callable[..., Any]]] = {}
        self.links: list[Callable[..., Any]] = []

    def add(self, name: str, respond: Callable[..., Any], priority: int) -> None:
        self._named[name] = priority, respond
        self.links = [link for _, link in sorted(self._named.values(), key=lambda each: each[0])]

    def first_answer(self, *arguments: object) -> Any:
        answers = (link(*arguments) for link in self.links)
        return next((answer for answer in answers if answer is not None), None)


class ResponseRegistry:
    """Each response replaces any other of its name. The built-in ones have priority 100, so a module's go first."""

    BUILT_IN = 100

    def __init__(self) -> None:
        self.questions = _Chain()
        self.requests = _Chain()
        self._events: dict[str, dict[str, Callable[..., Any]]] = {}

    def to_question(self, name: str, respond: Callable[..., Any], *, priority: int = 0) -> None:
        """`respond(view, question)` gives the steps of a reply, no steps to keep silent, or None to pass."""
        self.questions.add(name, respond, priority)

    def to_request(self, name: str, respond: Callable[..., Any], *, priority: int = 0) -> None:
        """`respond(view, demand)` gives a Stance, or None to pass. If all pass, the character agrees."""
        self.requests.add(name, respond, priority)

    def to_event(self, kind: str, name: str, respond: Callable[..., Any]) -> None:
        """`respond(view, percept)` gives changes to the mind, for each percept of this kind that is attended to.

        `kind` is an event's type, or the key of one of its wordings, such as `woke.other`.
        """
        self._events.setdefault(kind, {})[name] = respond

    def for_event(self, kind: str) -> list[Callable[..., Any]]:
        kinds = dict.fromkeys((kind.partition(".")[0], kind))
        return [respond for each in kinds for respond in self._events.get(each, {}).values()]
