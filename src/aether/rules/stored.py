"""Between a rule and its row. Reading takes time, so a rule that was just read is not read again."""

import json
from dataclasses import replace
from typing import Any

from aether.limits import MOST_RULES
from aether.rules.reading import read_rule
from aether.rules.records import RuleRow
from aether.rules.rule import Rule

_read: dict[RuleRow, Rule] = {}


class AlreadyRead(dict[str, Any]):
    """A rule's data, with the rule that it was read as."""

    def __init__(self, rule: Rule, written: dict[str, Any]) -> None:
        super().__init__(written)
        self.rule = rule


def row_of(rule: Rule, written: dict[str, Any], name: str, number: int) -> RuleRow:
    row = RuleRow(number, rule.is_trigger, json.dumps({**written, "name": name}))
    _keep(row, replace(rule, name=name))
    return row


def rule_of(row: RuleRow) -> Rule:
    return _read.get(row) or _keep(row, read_rule(json.loads(row.written), is_trigger=row.is_trigger)[0])


def _keep(row: RuleRow, rule: Rule) -> Rule:
    if len(_read) > 2 * MOST_RULES:
        _read.clear()
    _read[row] = rule
    return rule
