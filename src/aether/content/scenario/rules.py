"""Rules and triggers in a scenario, where things go by their names."""

from collections.abc import Mapping, Sequence
from typing import Any

from aether.content.json_syntax import typed
from aether.content.problems import Place, Problems, did_you_mean
from aether.content.scenario.directory import KINDS, entries, text_of
from aether.content.scenario.fields import Context, value_named
from aether.limits import MOST_RULES, quoted
from aether.rules.reading import read_rule
from aether.rules.stored import AlreadyRead
from aether.rules.written import BadRuleError, Names

SECTIONS = ("rules", "triggers")


class _ScenarioNames(Names):
    def __init__(self, data: Mapping[str, Any], context: Context) -> None:
        self._directory, self.today = context.directory, context.start_day
        listed = (person.get("factions") for _, person in entries(data, "characters"))
        factions = (text_of(each) for factions in listed if isinstance(factions, list) for each in factions)
        self._factions = {each.casefold(): each for each in factions}

    def entity(self, word: str, kinds: Sequence[str]) -> str:
        return self._directory.require(word, kinds)

    def entity_or_word(self, word: str) -> str:
        return self._directory.find(word, KINDS) or word

    def subject(self, word: str) -> str:
        return self._directory.subject(word)

    def value(self, attribute: str, word: str) -> str:
        return str(value_named(self._directory, attribute, word))

    def character_or_faction(self, word: str) -> str:
        found = self._directory.find(word, ["character"]) or self._factions.get(word.casefold())
        if found is None:
            hint = did_you_mean(word, [*self._factions.values(), *self._directory.spellings(["character"])])
            raise ValueError(f"There is no character or faction {quoted(word)}.{hint}")
        return found


def read_rules(data: dict[str, Any], context: Context, problems: Problems) -> dict[str, list[dict[str, Any]]]:
    """Take both sections out of `data`, and give them back with ids for names."""
    names, read = _ScenarioNames(data, context), dict[str, list[dict[str, Any]]]()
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
