"""Rewriting a world's rules in the midst of play. Each takes along what it has done, so that none fires afresh."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from aether.agency.rules.firing import RESTING
from aether.agency.rules.urges import Urge
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.journal.tables import Table, pair, unpair
from aether.limits import LAST_MINUTE
from aether.mind.records import URGE, Duty
from aether.rules.records import Postponed, RuleRow
from aether.rules.rule import Rule
from aether.rules.stored import rule_of


class Revised(NamedTuple):
    name: str
    old_name: str | None
    """None for a new rule."""
    is_trigger: bool
    written: Mapping[str, Any]


class _Heir(NamedTuple):
    old: Rule
    new: Rule
    variables: frozenset[str]
    """Those that the new one's moment and conditions bind."""


def revise_rules(world: World, revised: Sequence[Revised]) -> list[str]:
    """Make these the world's own rules, in this order. Return those whose `schedule` could not be carried over.

    The rules have been checked already.
    """
    tables = tables_of(world)
    before, rows, last = dict(tables.rules.rows), {}, 0
    heirs: dict[str, _Heir | None] = dict.fromkeys(before)
    for name, old_name, is_trigger, written in revised:
        old = before.get(old_name or "")
        last = old.number if old and old.number > last else tables.count("rules")
        whole = {**written, "name": name}
        is_as_it_was = old is not None and json.loads(old.written) == whole
        rows[name] = RuleRow(last, is_trigger, old.written if old and is_as_it_was else json.dumps(whole))
        if old_name and is_as_it_was:
            del heirs[old_name]
        elif old_name and old and old.is_trigger == is_trigger:
            variables = re.findall(r'"(\?[^"]+)"', json.dumps([written.get("on"), written.get("when")]))
            heirs[old_name] = _Heir(rule_of(old), rule_of(rows[name]), frozenset(variables) - {"?me"})
    for name in sorted(before.keys() | rows.keys()):
        tables.rules.set(name, rows.get(name))
    if not heirs:
        return []
    _move_rests(tables, {name: rule_of(before[name]) for name in heirs}, heirs)
    _move_firings(tables, heirs)
    _move_urges(tables, heirs)
    for key, grounds in sorted(tables.grounds.rows.items()):
        if heir := heirs.get(grounds.rule):
            tables.grounds.set(key, grounds._replace(rule=heir.new.name))
    return list(dict.fromkeys(_move_postponed(tables, heirs)))


def _move_rows(table: Table[Any], gone: Sequence[str], come: Mapping[str, Any]) -> None:
    """All at once, since one rule may take the name that another gives up."""
    for key in sorted({*gone, *come}):
        table.set(key, come.get(key))


def _move_firings(tables: WorldTables, heirs: Mapping[str, _Heir | None]) -> None:
    gone, come = [key for key in tables.firings.rows if unpair(key)[1] in heirs], {}
    for key in sorted(gone):
        (owner, name), firing = unpair(key), tables.firings.rows[key]
        if heir := heirs[name]:
            new = heir.new
            come[pair(owner, new.name)] = firing if new.enabled and not new.moment else firing._replace(holding=())
            if firing.times and new.once and not new.per:
                tables.tried.set(pair(owner, RESTING.of(new.name)), LAST_MINUTE + 1)
    _move_rows(tables.firings, gone, come)


def _move_rests(tables: WorldTables, old: Mapping[str, Rule], heirs: Mapping[str, _Heir | None]) -> None:
    """The marks of `once` and `cooldown`. A mark is the rule's name, and then a value for each variable under `per`."""
    gone, come, by_mark = [], {}, {RESTING.of(name): name for name in old}
    for key, until in tables.tried.rows.items():
        owner, mark = unpair(key)
        stems = (mark[: each.start()] for each in re.finditer("/|$", mark))
        stem = next((each for each in stems if each in by_mark and (each == mark or old[by_mark[each]].per)), None)
        if stem is None:
            continue
        gone.append(key)
        heir = heirs[by_mark[stem]]
        if heir and (until <= LAST_MINUTE or heir.new.once or not heir.new.enabled):
            come[pair(owner, RESTING.of(heir.new.name) + mark[len(stem) :])] = until
    _move_rows(tables.tried, gone, come)


def _place_after(heir: _Heir | None, place: int, bindings: Mapping[str, object]) -> int | None:
    """Where an effect that is waiting now stands: the second `schedule` is still the second, whatever is between."""
    if heir is None or not heir.variables <= bindings.keys() or place >= len(heir.old.every_effect):
        return None
    sort = type(heir.old.every_effect[place])
    old, new = ([at for at, each in enumerate(rule.every_effect) if type(each) is sort] for rule in heir[:2])
    return new[old.index(place)] if old.index(place) < len(new) else None


def _move_postponed(tables: WorldTables, heirs: Mapping[str, _Heir | None]) -> Iterator[str]:
    for minute, waiting in sorted(tables.postponed.rows.items()):
        kept: list[Postponed] = []
        for each in waiting:
            heir = heirs.get(each.trigger)
            place = _place_after(heir, each.effect, json.loads(each.bindings))
            if each.trigger not in heirs:
                kept.append(each)
            elif heir and place is not None:
                kept.append(each._replace(trigger=heir.new.name, effect=place))
            else:
                yield each.trigger
        tables.postponed.set(minute, tuple(kept) or None)


def _move_urges(tables: WorldTables, heirs: Mapping[str, _Heir | None]) -> None:
    def moved(duty: Duty) -> Duty | None:
        if duty.kind != URGE or (urge := Urge(*json.loads(str(duty.detail)))).rule not in heirs:
            return duty
        heir = heirs[urge.rule]
        if heir is None or (place := _place_after(heir, urge.effect, urge.bindings)) is None:
            return None
        return duty._replace(detail=json.dumps(urge._replace(rule=heir.new.name, effect=place), sort_keys=True))

    for who, owed in sorted(tables.duties.rows.items()):
        tables.duties.set(who, tuple(filter(None, map(moved, owed))) or None)
