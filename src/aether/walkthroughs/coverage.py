"""The rules, triggers and endings of a scenario that no walkthrough has reached."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from aether import World
from aether.content.problems import Place
from aether.content.scenario.models import Scenario
from aether.domain.records import Ending
from aether.domain.tables import tables_of
from aether.insight.rules.firings import answers_by_rule
from aether.journal.tables import unpair
from aether.language.templates import fill_line, slots_of
from aether.rules.effects import End
from aether.rules.stored import rule_of

_AN_EPILOGUE = r"(\n\n.*)?"

Kind = Literal["rule", "trigger", "ending"]
KINDS: tuple[Kind, ...] = ("rule", "trigger", "ending")

_A_NAME = "\0"


class Part(NamedTuple):
    kind: Kind
    place: Place
    name: str
    """Of an ending, its text."""
    won: bool | None = None


class Coverage:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.reached: dict[Part, bool] = {}

    def note(self, world: World) -> None:
        """Take in a world that has been played."""
        for part, reached in (*self._rules(world), *self._endings(world)):
            self.reached[part] = reached or self.reached.get(part, False)

    def _rules(self, world: World) -> Iterator[tuple[Part, bool]]:
        """With the endings that triggers bring. A world numbers its rules in the order of the file."""
        tables = tables_of(world)
        fired = {unpair(key)[1] for key, firing in tables.firings.rows.items() if firing.times}
        fired |= {name for who in world.characters.values() for name, _ in answers_by_rule(world, who)}
        in_order = [rule_of(row) for row in sorted(tables.rules.rows.values(), key=lambda row: row.number)]
        for kind in KINDS[:2]:
            of_the_kind = (rule for rule in in_order if rule.is_trigger == (kind == "trigger"))
            for position, rule in zip(range(len(getattr(self._scenario, f"{kind}s"))), of_the_kind, strict=False):
                place = f"{kind}s", position
                if rule.enabled:
                    yield Part(kind, place, rule.name), rule.name in fired
                for end in (each for each in rule.every_effect if isinstance(each, End)):
                    reached = rule.name in fired and _came_of(end, world.ending)
                    yield Part("ending", place, end.text, end.won), reached

    def _endings(self, world: World) -> Iterator[tuple[Part, bool]]:
        """Of two endings that are alike in every way, only the first can be reached."""
        of_accusations, found = iter(world.endings), False
        for position, entry in enumerate(self._scenario.endings):
            ending = next(of_accusations) if entry.at is None else Ending(entry.text, entry.won)
            is_due = entry.at is None or entry.at <= world.clock.minute
            reached = not found and is_due and _is_reached(ending, world.ending)
            found |= reached
            yield Part("ending", ("endings", position), entry.text, entry.won), reached


def _is_reached(written: Ending, ending: Ending | None) -> bool:
    if ending is None or not re.fullmatch(re.escape(written.text) + _AN_EPILOGUE, ending.text, re.DOTALL):
        return False
    return ending._replace(text=written.text) == written


def _came_of(end: End, ending: Ending | None) -> bool:
    """An `end` may be scheduled, so that its trigger fired is not enough."""
    pieces = fill_line(end.text, dict.fromkeys(slots_of(end.text), _A_NAME)).split(_A_NAME)
    pattern = ".*".join(map(re.escape, pieces))
    return (
        ending is not None
        and ending.won == end.won
        and bool(re.fullmatch(pattern + _AN_EPILOGUE, ending.text, re.DOTALL))
    )
