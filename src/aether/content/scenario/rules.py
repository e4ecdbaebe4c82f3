"""Rules and triggers in a scenario, where things go by their names."""

from collections.abc import Sequence
from typing import Any

from aether.content.json_syntax import typed
from aether.content.problems import Place, Problems
from aether.content.scenario.directory import KINDS
from aether.content.scenario.fields import Context, value_named
from aether.limits import MOST_RULES, quoted
from aether.rules.reading import read_rule
from aether.rules.stored import AlreadyRead
from aether.rules.written import BadRuleError, Names

SECTIONS = ("rules", "triggers")


class ScenarioNames(Names):
    def __init__(self, context: Context) -> None:
        self._directory, self.today = context.directory, context.start_day

    def entity(self, word: str, kinds: Sequence[str]) -> str:
        if self._directory.is_hosted and {*kinds} != {"character"}:
            return self._directory.subject(word)
        is_a_guise = "character" in kinds and not self._directory.find(word, kinds)
        return (is_a_guise and self._directory.guise(word)) or self._directory.require(word, kinds)

    def entity_or_word(self, word: str) -> str:
        return self._directory.find(word, KINDS) or self._directory.guise(word) or word

    def subject(self, word: str) -> str:
        return self._directory.subject(word)

    def value(self, attribute: str, word: str) -> str:
        return str(value_named(self._directory, attribute, word))

    def character_or_faction(self, word: str) -> str:
        return self._directory.character_or_faction(word)


def read_rules(data: dict[str, Any], context: Context, problems: Problems) -> dict[str, list[dict[str, Any]]]:
    """Take both sections out of `data`, and give them back with ids for names."""
    names, read = ScenarioNames(context), dict[str, list[dict[str, Any]]]()
    taken: dict[str, Place] = {}
    for section in SECTIONS:
        listed, read[section] = data.pop(section, None) or [], []
        if not isinstance(listed, list | tuple) or len(listed) > MOST_RULES:
            problems.add((section,), f"Expected a list of at most {MOST_RULES:,}.")
            continue
        for position, given in enumerate(listed):
            try:
                rule, written = read_rule(typed(given), is_trigger=section == "triggers", names=names)
            except BadRuleError as error:
                problems.add((section, position, *error.place), error.problem)
                continue
            place = section, position, "name"
            if rule.name and taken.setdefault(rule.name, place) != place:
                problems.add(place, f"Another rule is already called {quoted(rule.name)}.", other=taken[rule.name])
            read[section].append(AlreadyRead(rule, written))
    return read
