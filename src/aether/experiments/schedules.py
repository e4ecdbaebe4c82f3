"""The interventions of a sweep as they were given, and as they come out for one combination of the grid."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from aether import AetherValidationError
from aether.content.files import UnreadableError, read_text
from aether.content.json_syntax import check_data, parse_json, typed
from aether.content.problems import Problems, did_you_mean
from aether.content.yaml_syntax import parse_yaml
from aether.experiments.interventions import Intervention
from aether.experiments.starts import code_of
from aether.journal.component import explain
from aether.limits import check_size, quoted

MOST_INTERVENTIONS = 100_000

Interventions = Iterable[Intervention | Mapping[str, Any]] | str | PathLike[str]


class Schedule:
    """A value written `$name` is a blank, which the grid's `name` fills. Where that is None, nothing is done."""

    def __init__(self, given: Interventions) -> None:
        """From objects, mappings, or a JSON or YAML file that holds a list of them."""
        entries = _read(Path(given)) if isinstance(given, str | PathLike) else given
        listed = islice(entries, MOST_INTERVENTIONS + 1)
        self._entries = [dict(each) if isinstance(each, Intervention | Mapping) else each for each in listed]
        if len(self._entries) > MOST_INTERVENTIONS:
            raise AetherValidationError(f"A sweep has at most {MOST_INTERVENTIONS:,} interventions.")
        for entry in self._entries:
            check_size(entry)
        self.blanks = {name for entry in self._entries for name in _blanks(entry)}

    @property
    def identity(self) -> list[object]:
        return [(sorted((entry | {"call": code_of(entry.get("call"))}).items())) for entry in self._entries]

    def check(self, grid: Mapping[str, Sequence[Any]], ticks: int, claims: Collection[str]) -> set[str]:
        """Tries each with every value that it will get, and returns the claims that are started."""
        started = set()
        for number, entry in enumerate(self._entries, 1):
            names = sorted(grid.keys() & _blanks(entry))
            for values in product(*(grid[name] for name in names)):
                if None not in values:
                    change = _valid(number, _filled(entry, dict(zip(names, values, strict=True))), grid)
                    _check_it_fits(number, change, ticks, claims)
                    started |= {change.start} if change.start else set()
        return started

    def filled(self, values: Mapping[str, Any]) -> Iterator[tuple[int, Intervention]]:
        """Each with its number, from 1."""
        for number, entry in enumerate(self._entries, 1):
            if all(values[name] is not None for name in values.keys() & _blanks(entry)):
                yield number, Intervention.model_validate(_filled(entry, values))


def _blanks(value: object) -> set[str]:
    if isinstance(value, str):
        return {value[1:]} if value.startswith("$") else set()
    inside = value.values() if isinstance(value, Mapping) else value if isinstance(value, list | tuple) else ()
    return {name for each in inside for name in _blanks(each)}


def _filled(value: Any, values: Mapping[str, Any]) -> Any:
    if not values.keys() & _blanks(value):
        return value
    if isinstance(value, str):
        return values[value[1:]]
    if isinstance(value, Mapping):
        return {key: _filled(each, values) for key, each in value.items()}
    return [_filled(each, values) for each in value]


def _valid(number: int, entry: Any, grid: Collection[str]) -> Intervention:
    # What is said may well begin with a dollar sign. No id, time or setting does.
    unspoken = (
        {key: each for key, each in entry.items() if key not in ("parameters", "sets")} if type(entry) is dict else {}
    )
    if unfilled := sorted(_blanks(unspoken)):
        raise AetherValidationError(
            f"Intervention {number} has the blank {quoted(f'${unfilled[0]}')}, and the grid has no such name."
            + did_you_mean(unfilled[0], grid)
        )
    try:
        return Intervention.model_validate(entry)
    except ValidationError as error:
        raise AetherValidationError(f"Intervention {number} is not valid: {explain(error)}.") from None


def _check_it_fits(number: int, change: Intervention, ticks: int, claims: Collection[str]) -> None:
    if change.tick is not None and change.tick > ticks:
        raise AetherValidationError(f"Intervention {number} is at tick {change.tick}, in a run of {ticks}.")
    for name in filter(None, (change.start, change.correct)):
        if name not in claims:
            hint = (
                did_you_mean(name, claims) or " Give it a name in `claims`, or with --claim NAME=WORDS, and use that."
            )
            raise AetherValidationError(f"Intervention {number}: no claim has the name {quoted(name)}.{hint}")


def _read(path: Path) -> list[Any]:
    problems = Problems(str(path))
    try:
        text = read_text(path)
        parsed = (parse_json if path.suffix.lower() == ".json" else parse_yaml)(text, problems)
        check_data(parsed)
        entries = typed(parsed)
    except UnreadableError as error:
        raise problems.fatal(str(error), error.line) from None
    problems.raise_any()
    if not isinstance(entries, list):
        raise problems.fatal("The file must hold a list of interventions, each with a `tick` or an `at`.", None)
    return entries
