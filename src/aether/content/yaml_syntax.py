"""YAML as plain data, within limits, with the line of any value."""

import re
import sys
from collections.abc import Container, Iterator
from typing import Any

from aether.content.files import Tally, UnreadableError, check_marks
from aether.content.json_syntax import JSON_MARKS, Bare, repeated_key
from aether.content.problems import MOST_PROBLEMS_SOUGHT, Place, Problems
from aether.limits import DEEPEST_NESTING, TOO_DEEP, quoted

MOST_ALIASED_VALUES = 200_000
MOST_ALIASED_CHARACTERS = 20_000_000
LONGEST_READ_SLOWLY = 4_000_000

_MARKS = (*JSON_MARKS, "\n", "- -")
_NULLS = {"", "~", "null", "Null", "NULL"}
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_SPECIAL_TO_LIBYAML = "\x85\u2028\u2029\ufeff"
_PERHAPS_YAML_1_2 = re.compile(
    "invalid Unicode character escape"  # an emoji written as JSON would: "\\ud83d\\ude00"
    "|unexpected ':'"  # [Note:, b]
    "|expected node content"  # [:-)]
    "|alphabetic or numeric"  # &café
    "|tab character"  # at the start of a block of text
)


def parse_yaml(text: str, problems: Problems, tally: Tally | None = None) -> Any:
    """libyaml is many times quicker than ruamel.yaml, which is kept for the parts of YAML 1.2 that it lacks."""
    tally = tally or Tally()
    check_marks(text, _MARKS, tally=tally)
    may_be_slow = tally.read_slowly + len(text) <= LONGEST_READ_SLOWLY
    events = _slow_events if may_be_slow and any(each in text for each in _SPECIAL_TO_LIBYAML) else _quick_events
    try:
        data = (reader := _Reader(events(text), tally)).document()
    except _NotYamlError as error:
        if events is _slow_events or not (may_be_slow and _PERHAPS_YAML_1_2.search(str(error))):
            raise
        events = _slow_events
        data = (reader := _Reader(events(text), tally)).document()
    tally.aliased_values, tally.aliased_characters = reader.aliased_values, reader.aliased_characters
    tally.read_slowly += 0 if events is _quick_events else len(text)
    problems.parsing.lines = lambda wanted: _Reader(events(text), Tally(), wanted).lines()
    for repeat in reader.repeats:
        problems.add(*repeat)
    return data


def _quick_events(text: str) -> Iterator[Any]:
    import yaml

    try:
        yield from yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if "nesting depth" in str(error):  # some builds of libyaml have a limit too, and look ahead to it
            raise UnreadableError(TOO_DEEP) from None
        raise _NotYamlError(error, text) from None


def _slow_events(text: str) -> Iterator[Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        yield from YAML(typ="safe", pure=True).parse(text)
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise _NotYamlError(error, text) from None


class _NotYamlError(UnreadableError):
    """A parser's complaint, with its line and the likely cause."""

    def __init__(self, error: Exception, text: str) -> None:
        mark = getattr(error, "problem_mark", None)
        complaint = getattr(error, "problem", None) or str(error).partition("\n")[0]
        hint = ""
        if mark and text[mark.index : mark.index + 1] == "\t":
            hint = " Indent with spaces, not tabs."
        elif ":\xa0" in text:
            hint = " A colon is followed by a no-break space. Type an ordinary one."
        elif "mapping values" in complaint:
            hint = " Check the indentation, and put quotes round text that holds a colon."
        # With no mark, the complaint is of a character that YAML does not allow.
        forbidden = getattr(error, "character", 0)
        line = mark.line + 1 if mark else text.count("\n", 0, max(text.find(chr(max(forbidden, 0))), 0)) + 1
        super().__init__(f"This is not valid YAML: {complaint}.{hint}", line)


class _Reader:
    """Builds data from a parser's events, so that a limit stops it before the harm is done."""

    def __init__(self, events: Iterator[Any], so_far: Tally, wanted: Container[Place] = ()) -> None:
        self._events = events
        self._wanted = wanted
        self._lines: dict[Place, int] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = 0
        self.aliased_values, self.aliased_characters = so_far.aliased_values, so_far.aliased_characters
        self.repeats: list[tuple[Place, str, int]] = []

    def lines(self) -> dict[Place, int]:
        """The line of each wanted place. Keeping every line would take more memory than the data does."""
        self.document()
        return self._lines

    def document(self) -> Any:
        data = None
        for event in self._events:
            if _kind(event) == "DocumentStartEvent":
                found = self._value(next(self._events), ())
                if data is not None and found is not None:
                    raise UnreadableError("A second YAML document starts here. A file holds one.", _line(event))
                data = found if data is None else data
        return data

    def _value(self, event: Any, place: Place) -> Any:
        kind = _kind(event)
        if kind == "AliasEvent":
            return self._aliased(event)
        if event.tag is not None and str(event.tag) not in _PLAIN_TAGS:
            raise UnreadableError(
                f"The YAML tag {quoted(str(event.tag))} is not supported. Put quotes round text that starts with '!'.",
                _line(event),
            )
        if kind != "ScalarEvent" and len(place) >= DEEPEST_NESTING:
            raise UnreadableError(TOO_DEEP, _line(event))
        values, characters = self._values, self._characters
        self._values += 1
        value: Any
        if kind == "ScalarEvent":
            value = self._scalar(event)
        else:
            value = self._list(place) if kind == "SequenceStartEvent" else self._mapping(place)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - values, self._characters - characters
        return value

    def _aliased(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            lack = f"The alias *{event.anchor[:80]} has no complete anchor before it in this file."
            raise UnreadableError(lack, _line(event))
        value, values, characters = self._anchors[event.anchor]
        self._values += values
        self._characters += characters
        self.aliased_values += values
        self.aliased_characters += characters
        if self.aliased_values > MOST_ALIASED_VALUES or self.aliased_characters > MOST_ALIASED_CHARACTERS:
            limit = f"{MOST_ALIASED_VALUES:,} values or {MOST_ALIASED_CHARACTERS:,} characters"
            raise UnreadableError(f"YAML aliases expand past the limit of {limit}.", _line(event))
        return value

    def _scalar(self, event: Any) -> str | None:
        self._characters += len(event.value)
        if event.style or (event.tag and str(event.tag).endswith(":str")):
            # A JSON-style escape of an emoji arrives as two halves.
            return str(event.value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return None if event.value in _NULLS else Bare(event.value)

    def _list(self, place: Place) -> list[Any]:
        made: list[Any] = []
        while _kind(event := next(self._events)) != "SequenceEndEvent":
            if (here := (*place, len(made))) in self._wanted:
                self._lines[here] = _line(event)
            made.append(self._value(event, here))
        return made

    def _mapping(self, place: Place) -> dict[str, Any]:
        made: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        lines: dict[str, int] = {}
        while _kind(event := next(self._events)) != "MappingEndEvent":
            written = self._value(event, (*place, "?"))
            if not isinstance(written, str):
                raise UnreadableError("A key must be text. Put quotes round text that starts with '{'.", _line(event))
            key = sys.intern(str(written))  # the same few keys fill a large file
            here, line = (*place, key), _line(event)
            if key in made and len(self.repeats) < MOST_PROBLEMS_SOUGHT:
                self.repeats.append((here, repeated_key(key, lines[key]), line))
            lines[key] = line
            if here in self._wanted:
                self._lines[here] = line
            value = self._value(next(self._events), here)
            if key != "<<" or not isinstance(written, Bare):
                made[key] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise UnreadableError("Only mappings can be merged with '<<'.", line)
                for name, each in source.items():
                    merged.setdefault(name, each)
        return merged | made if merged else made


def _kind(event: object) -> str:
    """By name, because each parser has classes of its own."""
    return type(event).__name__


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
