"""JSON as plain data, within limits, with the line of any value; and what YAML shares with it."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from aether.content.files import Tally, UnreadableError, check_marks
from aether.content.problems import Place, Problems
from aether.limits import TOO_DEEP, TOO_MANY_DIGITS, TooLargeError, check_size, quoted

JSON_MARKS = (",", "[", "{")

_JSON_TOKEN = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[^\s,:\[\]{}"]+|[\[\]{}\n]')
_TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,30}\.[0-9]*|\.[0-9]+|[0-9](?=[eE]))([eE][-+]?[0-9]{1,2})?")


class Bare(str):
    """A YAML scalar without quotes. Its key decides what it is, so a room may be called `no` or `007`."""

    __slots__ = ()


def typed(value: Any) -> Any:
    """Data whose type no key decides: bare `true`, `false` and numbers become what they look like."""
    if isinstance(value, Bare):
        if _WHOLE.fullmatch(value):
            return int(value)
        return float(value) if _DECIMAL.fullmatch(value) else _TRUTHS.get(value, str(value))
    if isinstance(value, Mapping):
        return {key: typed(each) for key, each in value.items()}
    return [typed(each) for each in value] if isinstance(value, list | tuple) else value


def check_data(data: object) -> None:
    try:
        check_size(data)
    except TooLargeError as error:
        raise UnreadableError(str(error)) from None


def parse_json(text: str, problems: Problems, tally: Tally | None = None) -> Any:
    check_marks(text, JSON_MARKS, tally=tally)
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
        raise UnreadableError(TOO_DEEP) from None
    except ValueError:
        raise UnreadableError(TOO_MANY_DIGITS) from None

    def lines(wanted: Collection[Place]) -> dict[Place, int]:
        found = ((place, line) for place, line in _json_places(text) if place in wanted)
        return dict(islice(found, None if repeats else len(wanted)))  # a repeated key's place is found twice

    problems.parsing.lines = lines
    if repeats:
        seen: dict[Place, int] = {}
        repeated: set[Place] = set()
        for place, line in _json_places(text):
            if place in seen and not any(place[:end] in repeated for end in range(len(place))):
                repeated.add(place)
                problems.add(place, repeated_key(place[-1], seen[place]), line)
            seen[place] = line
    return data


def _json_complaint(error: json.JSONDecodeError) -> str:
    return f"This is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}.{likely_cause(error)}"


def likely_cause(error: json.JSONDecodeError) -> str:
    """A sentence to add to the parser's complaint, or nothing."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 3]
    if (before.endswith(",") and after.startswith(("]", "}"))) or "trailing comma" in error.msg:
        return " Remove the comma before the closing bracket."
    if after.startswith(("//", "/*", "#")):
        return " JSON has no comments; YAML has."
    if after.startswith(("'", "“", "”")):
        return ' JSON needs straight double quotes (").'
    return " Remove the lines of backticks." if after == "```" else ""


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
            path[-1] = json.loads(token) if "\\" in token else token[1:-1]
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


def repeated_key(key: object, first_line: int) -> str:
    return f"The key {quoted(key)} is repeated; it is also on line {first_line}."
