"""Rules that bar a way. Whoever is in the room goes by who it takes the walker for, so a disguise can get past."""

from functools import partial

from aether.agency.indexes import indexes_of
from aether.agency.rules import keys, occasions
from aether.agency.rules.book import book_of
from aether.agency.rules.matching import Matcher
from aether.agency.rules.matching import Match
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


def check_the_way(tables: WorldTables, modules: ModuleRegistry, walker: str, place: str) -> None:
    """Raise `Barred` if someone in the walker's room has a rule against its going to a place."""
    book = book_of(tables, modules.rules)
    if keys.HEADING not in book.heads:
        return
    for guard in sight.witnesses(tables, tables.whereabouts.rows.get(walker)):
        if guard == walker or sight.is_hidden(tables, guard, walker) or tables.is_player(guard):
            continue
        rules = sorted(set(book.under((keys.HEADING,), guard)), key=lambda each: (book.precedence(each), book.order[each]))
        for rule in rules:
            if match := _match(tables, modules, rule, guard, walker, place):
                (response,) = rule.effects
                assert isinstance(response, Respond)
                if response.agrees:
                    break
                words = _words(tables, modules, rule, response, match, guard, walker)
                aftermath = partial(_seen_to_bar, tables, rule, guard, walker, place)
                raise Barred("refusal.barred.words" if words else "refusal.barred", aftermath, guard=guard, words=words)


def _match(tables: WorldTables, modules: ModuleRegistry, rule: Rule, guard: str, walker: str, place: str) -> Match | None:
    assert rule.moment is not None
    occasion = Occasion(guard, 0, {"actor": appearance(tables, guard, walker), "place": place})
    fits, matcher = occasions.fits(tables, rule.moment, occasion, {ME: guard}), Matcher(tables, modules)
    return next((match for fit in fits for match in matcher.all(rule.conditions, Match(fit.bindings))), None)


def _words(
    tables: WorldTables, modules: ModuleRegistry, rule: Rule, response: Respond, match: Match, guard: str, walker: str
) -> str:
    if not response.variants:
        return ""
    line = response.variants[_firing(tables, rule, guard).times % len(response.variants)]
    view = MindView(tables, modules, indexes_of(tables), guard)
    return worded(view, line, match.bindings, perceived_as(tables, guard, walker))


def _seen_to_bar(tables: WorldTables, rule: Rule, guard: str, walker: str, place: str) -> list[WorldEvent]:
    """The walker is no witness, since it remembers the refusal."""
    firing = _firing(tables, rule, guard)
    tables.firings.set(pair(guard, rule.name), firing._replace(times=firing.times + 1))
    others = [who for who in sight.witnesses(tables, tables.whereabouts.rows.get(guard)) if who != walker]
    return [new_event(guard, WAY_BARRED, {"place_id": place}, [walker], others)]


def _firing(tables: WorldTables, rule: Rule, guard: str) -> Firing:
    return tables.firings.rows.get(pair(guard, rule.name), Firing())
