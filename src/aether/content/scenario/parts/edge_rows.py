"""Joins the rows of CSV files to the ties that are written inline, so that each can still be told by its line."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.content.problems import Part, Place, Problems, Spot
from aether.content.scenario.models import Scenario, Tie


class EdgeRows(NamedTuple):
    position: int
    """How many ties are written inline before them."""
    file: Part
    lines: list[int]
    ties: list[Tie]


def join_edges(scenario: Scenario, edges: Sequence[EdgeRows], problems: Problems) -> None:
    for rows in reversed(edges):
        scenario.ties[rows.position : rows.position] = rows.ties
    inline, main, files = problems.origin, problems.main, [rows[:3] for rows in edges]

    def origin(place: Place) -> Spot:
        if place[:1] == ("ties",) and len(place) > 1 and isinstance(number := place[1], int):
            for position, file, lines in files:
                if position <= number < position + len(lines):
                    return Spot(file, (), lines[number - position])
                number -= len(lines) * (number >= position)
            place = ("ties", number, *place[2:])
        return inline(place) if inline else Spot(main, place)

    problems.origin = origin
