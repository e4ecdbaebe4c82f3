"""From a path, a bundled name or a mapping to a valid `Scenario`, or to every problem that it has."""

from collections.abc import Mapping
from contextlib import suppress
from os import PathLike, fspath
from os.path import exists, isfile
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from aether.content import worlds
from aether.content.files import Source, Tally, UnreadableError
from aether.content.json_syntax import check_data
from aether.content.problems import Part, Place, Problems, Spot, did_you_mean
from aether.content.scenario.amounts import check_amounts, check_entity_count
from aether.content.scenario.directory import KINDS, Directory, entries
from aether.content.scenario.fields import Context, UnknownKey, day_and_minute
from aether.content.scenario.models import Network, Scenario, Tie
from aether.content.scenario.parts.edge_rows import EdgeRows, join_edges
from aether.content.scenario.parts.finding import INCLUDE, Includes, is_a_table, name_from, table_path
from aether.content.scenario.parts.merging import EdgeListFile, Whole
from aether.content.scenario.parts.parsing import names_beside, parsed
from aether.errors import AetherValidationError
from aether.limits import quoted

_EXPECTED = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "list": "a list",
    "dict": "a mapping of keys to values",
    "model": "a mapping of keys to values",
}


def read_scenario(
    source: Source, *, files: bool = True, walkthroughs: bool = False, ids: Mapping[str, str] | None = None
) -> tuple[Scenario, Problems]:
    """The scenario, and where to report what goes wrong in building it. Without `files`, a mapping may name none.

    Its `walkthroughs` are dropped unread unless they are asked for. `ids` replace those that the file gives.
    """
    if not isinstance(source, str | PathLike | Mapping):
        raise AetherValidationError(f"A scenario is a path, a bundled name or a mapping, not {type(source).__name__}.")
    problems = Problems("The scenario" if isinstance(source, Mapping) else fspath(source))
    try:
        written, edge_lists = _gathered(source, problems, files=files)
        check_entity_count(written)  # first, because it costs nothing
        check_data(written)
        data = _editable(written)
        if _has_personas(data, problems):
            from aether.content.scenario.population.joining import inline_personas

            inline_personas(data, problems)
            check_entity_count(data)
            check_data(data)
        if _has_cards(data):
            from aether.content.scenario.cards import inline_cards

            inline_cards(data, problems, files=files)
    except UnreadableError as error:
        raise problems.fatal(str(error), error.line) from None
    context = Context(Directory(data, problems, ids), _start_day(data, problems))
    edges = _ties_from_files(edge_lists, context, problems) if edge_lists else []
    rules = {}
    if "rules" in data or "triggers" in data:
        from aether.content.scenario.rules import read_rules

        rules = read_rules(data, context, problems)
    kept = []
    if (listed := data.pop("walkthroughs", None)) is not None and walkthroughs:
        from aether.content.scenario.walkthroughs import read_walkthroughs

        kept = read_walkthroughs(listed, data, context, problems)
    try:
        scenario = Scenario.model_validate(data, context=context)
    except ValidationError as error:
        for place, complaint in _complaints(error):
            problems.add(place, complaint)
    else:
        check_amounts(scenario, problems)
        if any(isinstance(each, Network) for each in scenario.ties):
            from aether.content.scenario.population.networks import check_networks

            check_networks(scenario, problems)
    problems.raise_any()
    if edges:
        join_edges(scenario, edges, problems)
    scenario.rules, scenario.triggers = rules.get("rules", []), rules.get("triggers", [])
    scenario.walkthroughs = kept
    return scenario, problems


def _gathered(source: Source, problems: Problems, *, files: bool) -> tuple[dict[str, Any], list[EdgeListFile]]:
    """The scenario as one mapping, with all that it includes; and the CSV files that are named under `ties`."""
    whole, tally = Whole(problems), Tally()
    if isinstance(source, Mapping):
        whole.add(problems.main, source)
        if source.get(INCLUDE):
            lack = "A scenario given as a mapping has no folder" if files else "This scenario may not name a file"
            problems.add((INCLUDE,), f"{lack}. Give what the files hold, as `aether check --json` prints it.")
            problems.raise_any()
        return whole.data, whole.edge_lists
    path = problems.reading(_located(fspath(source)))
    problems.main.folder = path.parent
    whole.add(problems.main, own := parsed(path, problems, tally))
    if own.get(INCLUDE):
        includes, problems.origin = Includes(path, problems, tally), whole.origin
        for part, data in includes.of(problems.main, own):
            whole.add(part, data)
        if not includes.is_whole:
            problems.raise_any()
    return whole.data, whole.edge_lists


def _located(name: str) -> Path:
    bundled = worlds.bundled_files()
    if name.casefold() in bundled and not isfile(name):  # noqa: PTH113  (Path's raises on an overlong name)
        return bundled[name.casefold()]
    path = Path(name)
    if exists(name):  # noqa: PTH110
        return path
    hint = did_you_mean(path.name, [*names_beside(path), *bundled])
    raise UnreadableError(f"There is no such file or bundled scenario.{hint} Bundled: {', '.join(bundled)}.")


def _editable(written: dict[str, Any]) -> dict[str, Any]:
    """A copy deep enough to write ids into. The caller's mapping, and entries shared by an alias, stay as they are."""
    data = dict(written)
    for key in (f"{kind}s" for kind in KINDS):
        if isinstance(data.get(key), list | tuple):
            data[key] = [dict(entry) if isinstance(entry, Mapping) else entry for entry in data[key]]
    return data


def _has_personas(data: dict[str, Any], problems: Problems) -> bool:
    listed = data.get("characters")
    if not isinstance(listed, list):
        return False
    for position, entry in enumerate(listed):
        if isinstance(entry, str) and entry.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
            problems.add(("characters", position), "A workbook cannot be read. Save the sheet as CSV, and name that.")
            problems.raise_any()
    return any(map(is_a_table, listed))


def _has_cards(data: dict[str, Any]) -> bool:
    if data.get("chat_logs") is not None:
        return True
    return any("card" in person or "lorebooks" in person for _, person in entries(data, "characters"))


def _start_day(data: dict[str, Any], problems: Problems) -> int:
    """Move a day that `start_minute` names to `start_day`. Validation reports what cannot be read here."""
    with suppress(ValueError):
        day, minute = day_and_minute(data.get("start_minute"))
        if day is not None:
            if data.get("start_day") is not None:
                problems.add(("start_day",), "The day is already given in `start_minute`.")
            data.update(start_day=day, start_minute=minute)
    with suppress(ValueError):
        return day_and_minute(data.get("start_day"))[1] or 1
    return 1


def _ties_from_files(files: list[EdgeListFile], context: Context, problems: Problems) -> list[EdgeRows]:
    """Those of each file, with their position among the ties that are written inline."""
    from aether.content.scenario.ties_csv import EdgeReader

    def is_a_tie(source: str, target: str) -> bool:
        with suppress(ValidationError):
            return bool(Tie.model_validate({"source": source, "target": target}, context=context))
        return False

    reader, found = EdgeReader(is_a_tie), []
    for part, name, position in files:
        spot, ties = Spot(part, ("ties",)), []
        try:
            root, path = table_path(part, name, problems, "ties")
            rows, notes = reader.read(path)
        except UnreadableError as error:
            problems.add_at(spot, f"{name}{f', line {error.line}' if error.line else ''}: {error}")
            continue
        problems.notes += [f"{name_from(root, path)}: {note}" for note in notes]
        for line, row in rows:
            try:
                ties.append(Tie.model_validate(row, context=context))
            except ValidationError as error:
                for place, complaint in _complaints(error):
                    problems.add_at(spot, ": ".join([f"{name}, line {line}", *map(str, place), complaint]))
        found.append(EdgeRows(position, Part(name_from(root, path)), [line for line, _ in rows], ties))
    return found


def _complaints(error: ValidationError) -> list[tuple[Place, str]]:
    details = error.errors(include_url=False)
    misspelt = {(*each["loc"][:-1], each["input"].suggestion) for each in details if type(each["input"]) is UnknownKey}
    return [
        (tuple(step for step in each["loc"] if step != "[key]"), _complaint(each))
        for each in details
        if not (each["type"] == "missing" and each["loc"] in misspelt)
    ]


def _complaint(detail: ErrorDetails) -> str:
    kind, given, facts = detail["type"], detail["input"], detail.get("ctx", {})
    if isinstance(given, UnknownKey):
        hint = f"Did you mean {given.suggestion!r}?"
        if not given.suggestion:
            comma = "Inside { }, put quotes round text that holds a comma."
            hint = f"Known: {', '.join(sorted(given.known))}." if given.has_value else comma
        return f"Unknown key {quoted(detail['loc'][-1])}. {hint}"
    if kind == "missing":
        return "This key is required."
    if kind == "value_error":
        message = str(facts["error"])
        return f"This {message}." if message[:1].islower() else message
    shown = "a mapping" if isinstance(given, dict) else "a list" if isinstance(given, list) else quoted(given)
    if kind in ("literal_error", "enum"):
        return f"Expected {facts['expected']}, not {shown}."
    if kind.endswith(("_type", "_parsing", "_from_float", "_number")) and kind.partition("_")[0] in _EXPECTED:
        return f"Expected {_EXPECTED[kind.partition('_')[0]]}, not {'nothing' if given is None else shown}."
    return f"{detail['msg'].replace('Input', 'This')}; it is {shown}."
