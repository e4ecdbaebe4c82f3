"""Joining the files of a scenario into one mapping, and remembering where each value came from."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from aether.content.json_syntax import typed
from aether.content.problems import Part, Place, Problems, Spot
from aether.content.scenario.parts.finding import INCLUDE
from aether.limits import quoted

_OF_ONE_FILE = (INCLUDE, "$schema")
_SETS = (("modules",), ("topics",))
"""The lists in which a repeat adds nothing."""
_MAY_STAND_ALONE: dict[str, type] = {"chat_logs": str, "characters": str, "ties": Mapping}
"""The lists whose only entry may be written in their place, if it is of this type."""


class EdgeListFile(NamedTuple):
    part: Part
    name: str
    position: int
    """How many ties are written inline before it. Of two ties the later wins."""


class Whole:
    """Lists are appended, mappings are merged, and anything else must agree."""

    def __init__(self, problems: Problems) -> None:
        self.data: dict[str, Any] = {}
        self.edge_lists: list[EdgeListFile] = []
        self._problems = problems
        self._origins: dict[Place, Spot] = {}
        self._copied: set[Place] = set()
        self._words: dict[Place, set[str]] = {}
        origins, main = self._origins, problems.main
        # A function, which is not copied when a sweep copies the problems for each of its runs.
        self.origin: Callable[[Place], Spot] = lambda place: _origin(origins, main, place)

    def add(self, part: Part, written: Mapping[str, Any]) -> None:
        data = {key: value for key, value in written.items() if key not in _OF_ONE_FILE}
        if isinstance(data.get("ties"), str):
            inline = self.data.get("ties")
            self.edge_lists.append(EdgeListFile(part, data.pop("ties"), len(inline) if isinstance(inline, list) else 0))
        for key, alone in _MAY_STAND_ALONE.items():
            if isinstance(data.get(key), alone):
                data[key] = [data[key]]
        self._merge(self.data, data, part, ())

    def _merge(self, into: dict[str, Any], more: Mapping[str, Any], part: Part, above: Place) -> None:
        for key, value in more.items():
            place, present = (*above, key), into.get(key)
            if present is None:
                into[key], self._origins[place] = value, Spot(part, place)
            elif isinstance(present, dict) and isinstance(value, dict):
                self._merge(self._own(into, key, place), value, part, place)
            elif isinstance(present, list) and isinstance(value, list):
                self._append(self._own(into, key, place), value, part, place)
            elif value is not None and typed(value) != typed(present):
                clash = f"This is {_shown(value)}, and another file has {_shown(present)}. Give it in one of them."
                self._problems.add_at(Spot(part, place), clash, other=self.origin(place))

    def _append(self, into: list[Any], more: list[Any], part: Part, place: Place) -> None:
        if place in _SETS and place not in self._words:
            self._words[place] = {each for each in into if isinstance(each, str)}
        words = self._words.get(place)
        for position, entry in enumerate(more):
            if words is not None and isinstance(entry, str):
                if entry in words:
                    continue
                words.add(entry)
            self._origins[*place, len(into)] = Spot(part, (*place, position))
            into.append(entry)

    def _own(self, holder: dict[str, Any], key: str, place: Place) -> Any:
        """A list or a mapping that is safe to add to. As it was parsed, a YAML alias may share it."""
        if place not in self._copied:
            self._copied.add(place)
            holder[key] = holder[key].copy()
        return holder[key]


def _origin(origins: Mapping[Place, Spot], main: Part, place: Place) -> Spot:
    for end in range(len(place), 0, -1):
        if spot := origins.get(place[:end]):
            return Spot(spot.part, (*spot.place, *place[end:]))
    return Spot(main, place)


def _shown(value: object) -> str:
    return "a mapping" if isinstance(value, dict) else "a list" if isinstance(value, list) else quoted(typed(value))
