"""A world's mind rules and triggers, and how they are authored."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from aether.core.facts import LOCATION
from aether.domain.tables import WorldTables
from aether.domain.unfolding import Unfolding
from aether.errors import AetherValidationError
from aether.journal.tables import pair
from aether.language.suggestions import closest
from aether.limits import MOST_RULES, quoted
from aether.mind.atomic import atomic
from aether.rules.written import BadRuleError, Names


class _Ids(Names):
    """In a program, an entity is named by its id or its handle."""

    def __init__(self, tables: WorldTables, today: int) -> None:
        self._tables, self.today = tables, today

    def entity(self, word: str, kinds: Sequence[str]) -> str:
        if self._tables.is_hosted and {*kinds} != {"character"}:
            return word  # a host's things and places may have any name
        return word if word in self._tables.guises.rows and "character" in kinds else self._tables.require(word, *kinds)

    def value(self, attribute: str, word: str) -> str:
        is_misspelt = attribute == LOCATION and word not in self._tables.names.rows
        return self.entity(word, ("location", "item", "character")) if is_misspelt else word


class Ruled(Unfolding):
    @property
    def rules(self) -> dict[str, dict[str, Any]]:
        """The mind rules by name, as they are written: the manners that modules bring, and then the world's own."""
        manners = {name: json.loads(json.dumps(each)) for name, each in self._tables.faculties.manners().items()}
        return manners | self._written(triggers=False)

    @property
    def triggers(self) -> dict[str, dict[str, Any]]:
        return self._written(triggers=True)

    @atomic
    def add_rule(self, rule: Mapping[str, Any] | None = None, /, **keys: Any) -> str:
        """Add a mind rule, written as in a scenario, in place of any other of its name. Return its name."""
        return self._add(rule, keys, is_trigger=False)

    @atomic
    def add_trigger(self, trigger: Mapping[str, Any] | None = None, /, **keys: Any) -> str:
        """Add a rule that reads the truth and may change it, in place of any other of its name. Return its name."""
        return self._add(trigger, keys, is_trigger=True)

    @atomic
    def remove_rule(self, name: str) -> None:
        """Remove a rule or a trigger of the world's own. A manner that it had replaced or switched off comes back."""
        tables = self._tables
        if not isinstance(name, str) or name not in tables.rules.rows:
            hint = " To switch a manner off, add a rule of its name with `enabled=False`."
            raise AetherValidationError(f"This world has no rule of its own called {quoted(name)}.{hint}")
        tables.rules.set(name, None)
        self._forget_firings(name)

    def _add(self, given: Mapping[str, Any] | None, keys: Mapping[str, Any], *, is_trigger: bool) -> str:
        from aether.rules import reading, stored

        tables = self._tables
        if isinstance(given, stored.AlreadyRead):
            rule, written = given.rule, dict(given)
        else:
            whole = {**given, **keys} if isinstance(given, Mapping) else keys if given is None else given
            rule, written = reading.read_rule(whole, is_trigger=is_trigger, names=_Ids(tables, self.clock.day))
        if len(tables.rules.rows) >= MOST_RULES and rule.name not in tables.rules.rows:
            raise AetherValidationError(f"A world has at most {MOST_RULES:,} rules and triggers.")
        if not rule.enabled and rule.name not in tables.rules.rows and "then" not in written:
            self._require_manner(rule.name)
        tables.faculties.check_rule(rule, tables)
        number, name = tables.count("rules"), rule.name or self._made_up_name("trigger" if is_trigger else "rule")
        if name in tables.rules.rows:
            self._forget_firings(name)
        tables.rules.set(name, stored.row_of(rule, written, name, number))
        return name

    def _made_up_name(self, sort: str) -> str:
        while (name := f"{sort} {self._tables.count(f'unnamed {sort}s')}") in self._tables.rules.rows:
            continue
        return name

    def _require_manner(self, name: str) -> None:
        manners = self._tables.faculties.manners()
        if name not in manners:
            close = closest(name, manners)
            hint = f"Did you mean {close!r}?" if close else "Is its module installed?"
            raise BadRuleError(("name",), f"There is no rule {quoted(name)} to switch off. {hint}")

    def _forget_firings(self, name: str) -> None:
        tables = self._tables
        for owner in ("", *sorted(tables.characters.rows)):
            tables.firings.set(pair(owner, name), None)

    def _written(self, *, triggers: bool) -> dict[str, dict[str, Any]]:
        rows = sorted(self._tables.rules.rows.items(), key=lambda each: each[1].number)
        return {name: json.loads(row.written) for name, row in rows if row.is_trigger == triggers}
