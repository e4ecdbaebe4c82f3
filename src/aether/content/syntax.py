"""JSON and YAML as plain data, within limits, with the line of every value."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from aether.content.files import UnreadableError
from aether.content.problems import Place, Problems, quoted

DEEPEST_NESTING = 64
MOST_ALIASED_VALUES = 200_000
MOST_ALIASED_CHARACTERS = 20_000_000

_TOO_DEEP = f"Lists and mappings are nested deeper than the limit of {DEEPEST_NESTING}."
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:\[\]{}"]+|[\[\]{}\n]')
_NULLS = ("", "~", "null", "Null", "NULL")
_TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,30}\.[0-9]*|\.[0-9]+|[0-9](?=[eE]))([eE][-+]?[0-9]{1,2})?")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}


class Bare(str):
    """A YAML scalar without quotes. Its key decides what it is, so a room may be called `no` or `007`."""


def typed(value: Any) -> Any:
    """Data whose type no key decides: bare `true`, `false` and numbers become what they look like."""
    if isinstance(value, Bare):
        if _WHOLE.fullmatch(value):
            return int(value)
        return float(value) if _DECIMAL.fullmatch(value) else _TRUTHS.get(value, str(value))
    if isinstance(value, Mapping):
        return {key: typed(each) for key, each in value.items()}
    return [typed(each) for each in value] if isinstance(value, list | tuple) else value


def check_nesting(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST_NESTING + 1):
        nests = {id(each): each for each in level if isinstance(each, dict | list | tuple)}
        if not nests:
            return
        level = [inner for nest in nests.values() for inner in (nest.values() if isinstance(nest, dict) else nest)]
    raise UnreadableError(_TOO_DEEP)


def parse_json(text: str, problems: Problems) -> Any:
    repeats = False

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats
        made = dict(pairs)
        repeats = repeats or len(made) < len(pairs)
        return made

    try:
        data = json.loads(text, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        raise UnreadableError(_json_complaint(error), error.lineno) from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError:
        raise UnreadableError("A number has too many digits.") from None
    check_nesting(data)
    problems.lines = lambda: dict(_json_places(text))
    if repeats:
        seen: dict[Place, int] = {}
        repeated: set[Place] = set()
        for place, line in _json_places(text):
            if place in seen and not any(place[:end] in repeated for end in range(len(place))):
                repeated.add(place)
                problems.add(place, _repeated(place[-1], seen[place]), line)
            seen[place] = line
    return data


def _json_complaint(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos : error.pos + 2]
    hint = ""
    if (before == "," and after[:1] in ("]", "}")) or "trailing comma" in error.msg:
        hint = " Remove the comma before the closing bracket."
    elif after in ("//", "/*") or after[:1] == "#":
        hint = " JSON has no comments; YAML has."
    elif after[:1] in ("'", "“", "”"):
        hint = ' JSON needs straight double quotes (").'
    return f"This is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}.{hint}"


def _json_places(text: str) -> Iterator[tuple[Place, int]]:
    """Each place in valid JSON, with its line."""
    path: list[Any] = []  # a position in each open list; a key in each open mapping, or None while one is awaited
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
            continue
        if token in "]}":
            path.pop()
        elif path and path[-1] is None:
            path[-1] = json.loads(token)
            yield tuple(path), line
            continue
        else:
            if path and isinstance(path[-1], int):
                yield tuple(path), line
            if token in "[{":
                path.append(0 if token == "[" else None)
                continue
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None


def parse_yaml(text: str, problems: Problems) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        data = _YamlReader(YAML(typ="safe", pure=True).parse(text), problems).document()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        mark = getattr(error, "problem_mark", None)
        complaint = getattr(error, "problem", None) or str(error).partition("\n")[0]
        hint = ""
        if "'\\t'" in complaint:
            hint = " Indent with spaces, not tabs."
        elif ":\xa0" in text:
            hint = " A colon is followed by a no-break space. Type an ordinary one."
        elif "mapping values" in complaint:
            hint = " Check the indentation, and put quotes round text that holds a colon."
        line = mark.line + 1 if mark else text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise UnreadableError(f"This is not valid YAML: {complaint}.{hint}", line) from None
    check_nesting(data)  # aliases can nest deeper than the text does
    return data


class _YamlReader:
    """Builds data from the parser's events, so that a limit stops it before the harm is done."""

    def __init__(self, events: Iterator[Any], problems: Problems) -> None:
        self._events = events
        self._problems = problems
        self._lines: dict[Place, int] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = self._aliased_values = self._aliased_characters = 0
        problems.lines = self._lines.copy

    def document(self) -> Any:
        data = None
        for event in self._events:
            if _kind(event) == "DocumentStart":
                found = self._value(next(self._events), ())
                if data is not None and found is not None:
                    raise UnreadableError("A second YAML document starts here. A file holds one.", _line(event))
                data = found if data is None else data
        return data

    def _value(self, event: Any, place: Place) -> Any:
        kind = _kind(event)
        if kind == "Alias":
            return self._aliased(event)
        if event.tag is not None and str(event.tag) not in _PLAIN_TAGS:
            raise UnreadableError(
                f"The YAML tag {quoted(str(event.tag))} is not supported. Put quotes round text that starts with '!'.",
                _line(event),
            )
        if kind != "Scalar" and len(place) >= DEEPEST_NESTING:
            raise UnreadableError(_TOO_DEEP, _line(event))
        values, characters = self._values, self._characters
        self._values += 1
        value = (
            self._scalar(event) if kind == "Scalar" else (self._list if "Sequence" in kind else self._mapping)(place)
        )
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values, self._characters - characters
        return value

    def _aliased(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise UnreadableError(f"The alias *{event.anchor[:80]} has no complete anchor before it.", _line(event))
        value, values, characters = self._anchors[event.anchor]
        self._values += values
        self._characters += characters
        self._aliased_values += values
        self._aliased_characters += characters
        if self._aliased_values > MOST_ALIASED_VALUES or self._aliased_characters > MOST_ALIASED_CHARACTERS:
            limit = f"{MOST_ALIASED_VALUES:,} values or {MOST_ALIASED_CHARACTERS:,} characters"
            raise UnreadableError(f"YAML aliases expand past the limit of {limit}.", _line(event))
        return value

    def _scalar(self, event: Any) -> str | None:
        self._characters += len(event.value)
        if event.style or str(event.tag).endswith(":str"):
            # A JSON-style escape of an emoji arrives as two halves.
            return str(event.value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return None if event.value in _NULLS else Bare(event.value)

    def _list(self, place: Place) -> list[Any]:
        made: list[Any] = []
        while _kind(event := next(self._events)) != "SequenceEnd":
            self._lines[(*place, len(made))] = _line(event)
            made.append(self._value(event, (*place, len(made))))
        return made

    def _mapping(self, place: Place) -> dict[str, Any]:
        made: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while _kind(event := next(self._events)) != "MappingEnd":
            key = self._value(event, (*place, "?"))
            if not isinstance(key, str):
                raise UnreadableError("A key must be text. Put quotes round text that starts with '{'.", _line(event))
            here = (*place, str(key))
            if key in made:
                self._problems.add(here, _repeated(key, self._lines[here]), _line(event))
            self._lines[here] = _line(event)
            value = self._value(next(self._events), here)
            if key != "<<" or not isinstance(key, Bare):
                made[str(key)] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise UnreadableError("Only mappings can be merged with '<<'.", _line(event))
                merged = source | merged
        return merged | made


def _kind(event: object) -> str:
    return type(event).__name__.removesuffix("Event")


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _repeated(key: object, first_line: int) -> str:
    return f"The key {quoted(key)} is repeated; it is also on line {first_line}."
