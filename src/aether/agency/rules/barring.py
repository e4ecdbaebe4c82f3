"""Rules that bar a way. A guard goes by whom it takes the walker for, so a disguise can get past."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from aether.agency.cooldowns import LET_PASS
from aether.agency.indexes import indexes_of
from aether.agency.rules import keys, occasions
from aether.agency.rules.book import book_of
from aether.agency.rules.matching import Match, Matcher
from aether.agency.rules.occasions import Occasion
from aether.agency.rules.urges import worded
from aether.agency.view.mind_view import MindView
from aether.domain import sight
from aether.domain.actions import Barred
from aether.domain.events import WorldEvent, new_event
from aether.domain.recognition import appearance, perceived_as
from aether.domain.tables import WorldTables
from aether.engine.registries import ModuleRegistry
from aether.journal.tables import pair
from aether.rules.conditions import ME
from aether.rules.effects import Respond
from aether.rules.records import Firing
from aether.rules.rule import Rule

WAY_BARRED = "way_barred"


class _Objection(NamedTuple):
    rule: Rule
    match: Match
    variants: tuple[str, ...]


def check_the_way(tables: WorldTables, modules: ModuleRegistry, walker: str, place: str) -> None:
    """Raise `Barred` if someone in the walker's room has a rule against its going to a place."""
    if keys.HEADING not in book_of(tables, modules.rules).heads:
        return
    for guard in sight.witnesses(tables, tables.whereabouts.rows.get(walker)):
        if guard == walker or sight.is_hidden(tables, guard, walker) or tables.is_player(guard):
            continue
        view, seen = MindView(tables, modules, indexes_of(tables), guard), appearance(tables, guard, walker)
        if not view.tried(LET_PASS.of(seen)) and (objection := _objection(view, seen, place)):
            rule, match, variants = objection
            line = variants[_firing(tables, rule, guard).times % len(variants)] if variants else ""
            words = worded(view, line, match.bindings, perceived_as(tables, guard, walker))
            aftermath = partial(_seen_to_bar, tables, rule, guard, walker, place)
            raise Barred("refusal.barred.words" if words else "refusal.barred", aftermath, guard=guard, words=words)


def would_bar(view: MindView, someone: str) -> bool:
    """Whether it would stand in their way to any of the next rooms."""
    ways = sight.ways_known(view._tables, view.id, view.here) if view.here else ()
    return any(_objection(view, someone, way.to) for way in ways)


def fitting(tables: WorldTables, rule: Rule, guard: str, someone: str, place: str) -> Iterator[Match]:
    """Each way in which a walk is the moment that a rule waits for."""
    assert rule.moment is not None
    occasion = Occasion(guard, 0, {"actor": someone, "place": place})
    return (Match(fit.bindings) for fit in occasions.fits(tables, rule.moment, occasion, {ME: guard}))


def _objection(view: MindView, someone: str, place: str) -> _Objection | None:
    """The most specific rule that fits has its way, and it may be one that agrees."""
    tables, modules = view._tables, view._modules
    book, matcher = book_of(tables, modules.rules), Matcher(tables, modules)
    rules = set(book.under((keys.HEADING,), view.id))
    for rule in sorted(rules, key=lambda each: (book.precedence(each), book.order[each])):
        for start in fitting(tables, rule, view.id, someone, place):
            for match in matcher.all(rule.conditions, start):
                (response,) = rule.effects
                assert isinstance(response, Respond)
                return None if response.agrees else _Objection(rule, match, response.variants)
    return None


def _seen_to_bar(tables: WorldTables, rule: Rule, guard: str, walker: str, place: str) -> list[WorldEvent]:
    """The walker is no witness, since it remembers the refusal."""
    firing = _firing(tables, rule, guard)
    tables.firings.set(pair(guard, rule.name), firing._replace(times=firing.times + 1))
    others = [who for who in sight.witnesses(tables, tables.whereabouts.rows.get(guard)) if who != walker]
    return [new_event(guard, WAY_BARRED, {"place_id": place, "rule": rule.name}, [walker], others)]


def _firing(tables: WorldTables, rule: Rule, guard: str) -> Firing:
    return tables.firings.rows.get(pair(guard, rule.name), Firing())
