"""Reading a scenario's walkthroughs: lines to type, and what is expected of them. No world ever holds one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from aether.content.json_syntax import typed
from aether.content.problems import Place, Problems, did_you_mean
from aether.content.scenario.fields import Context
from aether.content.scenario.models.walkthrough import LONGEST_WAIT, MOST_SEEDS, STEP_KEYS, USUAL_WAIT, WALKTHROUGH_KEYS
from aether.content.scenario.rules import ScenarioNames
from aether.limits import quoted
from aether.rules.conditions import ME, Condition
from aether.rules.read_conditions import ConditionReader
from aether.rules.written import BadRuleError, Written, plain_data

SECTION = "walkthroughs"
MOST_WALKTHROUGHS = 1000
MOST_STEPS = 10_000
LARGEST_SEED = 10**15 - 1
USUAL_SEEDS = (0, 1, 2)
"""`aether play` has the first."""

_ALWAYS_TEXT = ("name", "after", "as", "type", "shown", "not_shown")


class Ended(NamedTuple):
    """What is expected of the story's end."""

    is_over: bool
    won: bool | None = None
    words: str = ""


class Step(NamedTuple):
    place: Place
    line: str | None = None
    until: tuple[Condition, ...] = ()
    within: int = USUAL_WAIT
    understood: bool = True
    refused: bool = False
    refusal: str = ""
    """Words of it."""
    shown: tuple[str, ...] = ()
    not_shown: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = ()
    ended: Ended | None = None


class Walkthrough(dict[str, Any]):
    """Its data, with ids for names, as the normal form shows it; and what that was read as."""

    name = ""
    place: Place = ()
    player: str | None = None
    seeds: tuple[int, ...] = USUAL_SEEDS
    steps: tuple[Step, ...] = ()


def read_walkthroughs(
    listed: object, data: Mapping[str, Any], context: Context, problems: Problems
) -> list[Walkthrough]:
    if not isinstance(listed, list | tuple) or len(listed) > MOST_WALKTHROUGHS:
        problems.add((SECTION,), f"Expected a list of at most {MOST_WALKTHROUGHS:,}.")
        return []
    reader = _Reader(ScenarioNames(context), problems)
    for position, given in enumerate(listed):
        with reader.noting_problems():
            reader.add(given, position)
    return list(reader.by_name.values())


class _Reader:
    def __init__(self, names: ScenarioNames, problems: Problems) -> None:
        self.by_name: dict[str, Walkthrough] = {}
        self._names, self._problems = names, problems

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except BadRuleError as error:
            self._problems.add(error.place, error.problem)

    def add(self, given: object, position: int) -> None:
        read = Walkthrough()
        read.place = SECTION, position
        if not isinstance(given, Mapping):
            raise BadRuleError(read.place, "Expected a mapping with `name` and `steps`.")
        # Each step is read apart, so that one mistake does not hide another, and a list of them may be long.
        written = self._written({**given, "steps": None}, read.place).only(*WALKTHROUGH_KEYS)
        read.name = written["name"].text() if "name" in written else f"walkthrough {position + 1}"
        if read.name in self.by_name:
            raise BadRuleError((*read.place, "name"), f"Another walkthrough is already called {quoted(read.name)}.")
        with self.noting_problems():
            self._read_heading(written, read)
        self.by_name[read.name] = read
        if not isinstance(given.get("steps"), list | tuple) or not given["steps"]:
            raise BadRuleError((*read.place, "steps"), "Expected a list of lines to type, and of expectations.")
        steps = list(read.steps)
        read.update(written.value, steps=self._steps(given["steps"], (*read.place, "steps"), steps))
        read.steps = tuple(steps[:MOST_STEPS])
        if len(steps) > MOST_STEPS:
            raise written.wrong(f"This has {len(steps):,} steps, and the limit is {MOST_STEPS:,}.")

    def _read_heading(self, written: Written, read: Walkthrough) -> None:
        if "after" in written:
            name = written["after"].text()
            if name not in self.by_name:
                hint = did_you_mean(name, self.by_name)
                raise written["after"].wrong(f"No walkthrough above this one is called {quoted(name)}.{hint}")
            before = self.by_name[name]
            read.player, read.seeds, read.steps = before.player, before.seeds, before.steps
        if "as" in written:
            with written["as"].resolving():
                read.player = written["as"].becomes(self._names.entity(written["as"].text(), ["character"]))
        if "seeds" in written:
            read.seeds = _seeds(written["seeds"])

    def _steps(self, given: object, place: Place, steps: list[Step]) -> Any:
        """Add to `steps`, and give back the data. A list within the list lets a YAML alias stand for several."""
        if isinstance(given, list | tuple):
            return [self._steps(each, (*place, position), steps) for position, each in enumerate(given)]
        with self.noting_problems():
            if isinstance(given, Mapping):
                _check_none_is_empty(given, place)
            written = self._written(given, place)
            steps.append(_step(written))
            return written.value
        return None

    def _written(self, given: object, place: Place) -> Written:
        """In YAML, a bare `true` or `1.10` stays text where only text will do."""
        if isinstance(given, Mapping):
            given = {key: each if key in _ALWAYS_TEXT else typed(each) for key, each in given.items()}
        return Written([plain_data(given, place)], 0, place, self._names)


def _check_none_is_empty(step: Mapping[str, object], place: Place) -> None:
    """Elsewhere such a key counts as left out. Here `{type: Arthur, follow me}` would lose half of its line unseen."""
    for key in (key for key, each in step.items() if each in (None, []) and key != "meta"):
        comma = f"Unknown key {quoted(key)}. Inside {{ }}, put quotes round text that holds a comma."
        raise BadRuleError(
            (*place, str(key)), "This is empty, so it would test nothing." if key in STEP_KEYS else comma
        )


def _seeds(written: Written) -> tuple[int, ...]:
    if not isinstance(written.value, list):
        return tuple(range(written.whole(1, MOST_SEEDS)))
    if not written.value:
        raise written.wrong("This needs at least one seed.")
    return tuple(dict.fromkeys(each.whole(0, LARGEST_SEED) for each in written.each()))


def _step(written: Written) -> Step:
    if not isinstance(written.value, dict):
        return Step(written.place, written.text())
    _check_keys(written)
    refused, refusal = _yes_or_words(written["refused"]) if "refused" in written else (False, "")
    return Step(
        written.place,
        written["type"].text() if "type" in written else None,
        _conditions(written.get("until"), None),
        written["within"].whole(1, LONGEST_WAIT) if "within" in written else USUAL_WAIT,
        "understood" not in written or written["understood"].flag(),
        refused,
        refusal,
        _texts(written.get("shown")),
        _texts(written.get("not_shown")),
        _conditions(written.get("expect"), written.get("expect_not")),
        _ended(written),
    )


def _check_keys(step: Written) -> None:
    for key in (key for key in step.value if " " in key):
        raise step[key].wrong(f"Unknown key {quoted(key)}. Put quotes round a line that holds a colon.")
    keys = step.only(*STEP_KEYS).value.keys() - {"meta"}
    if not keys:
        raise step.wrong("A step needs a line to `type`, or something to expect.")
    for key, needed in (("refused", "type"), ("understood", "type"), ("within", "until")):
        if key in keys and needed not in keys:
            raise step[key].wrong(f"`{key}` goes with `{needed}`, in the same step.")
    for rivals in (("refused", "understood"), ("won", "lost", "ended")):
        if len(given := [key for key in rivals if key in keys]) > 1:
            raise step[given[1]].wrong(f"A step takes `{given[0]}` or `{given[1]}`, not both.")


def _conditions(holding: Written | None, not_holding: Written | None) -> tuple[Condition, ...]:
    """As a trigger's, with `?me` for the player."""
    return ConditionReader(in_trigger=True).read(holding, not_holding, {ME})


def _texts(written: Written | None) -> tuple[str, ...]:
    return tuple(each.text() for each in written.each()) if written else ()


def _yes_or_words(written: Written) -> tuple[bool, str]:
    return (written.value, "") if isinstance(written.value, bool) else (True, written.text())


def _ended(step: Written) -> Ended | None:
    for key in ("won", "lost"):
        if key in step:
            is_so, words = _yes_or_words(step[key])
            if not is_so:
                raise step[key].wrong("Say what is expected instead: `won: true`, `lost: true` or `ended: false`.")
            return Ended(True, key == "won", words)
    return Ended(step["ended"].flag()) if "ended" in step else None
