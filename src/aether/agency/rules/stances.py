"""Rules that answer a request. They only give a stance, since a request is weighed without changing anything."""

from collections.abc import Iterator

from aether.agency.rules import keys, occasions
from aether.agency.rules.book import book_of
from aether.agency.rules.matching import Match, Matcher
from aether.agency.rules.occasions import Occasion
from aether.agency.rules.urges import worded
from aether.agency.view.mind_view import MindView
from aether.mind.demands import Demand, Stance
from aether.rules.conditions import ME
from aether.rules.effects import Respond
from aether.rules.rule import ANYTHING, BRIBE, THREAT, Rule


def stance_by_rule(view: MindView, demand: Demand) -> Stance | None:
    """That of the most specific rule that fits, if any does."""
    book = book_of(view._tables, view._modules.rules)
    rules = {rule for rule in book.under((keys.REQUESTED,), view.id) if _is_for(view, rule, demand.action_type)}
    for rule in sorted(rules, key=lambda each: (book.precedence(each), book.order[each])):
        for match in _matches(view, rule, demand):
            (response,) = rule.effects
            assert isinstance(response, Respond)
            variants = response.variants or ("",)
            # Weighing a request changes nothing, so the clock, and no count, takes the variants in turn.
            words = worded(view, variants[view.minute % len(variants)], match.bindings, demand.asker)
            return Stance(response.agrees, "rule", words, rule.name, match.beliefs)
    return None


def _is_for(view: MindView, rule: Rule, action_type: str) -> bool:
    """A question has no verb, and is left to `asked`."""
    wanted = str(rule.moment and rule.moment.what).split("|")
    return bool(action_type) and any(
        each in (ANYTHING, action_type) or view.has_role(action_type, each) for each in wanted
    )


def _matches(view: MindView, rule: Rule, demand: Demand) -> Iterator[Match]:
    matcher = Matcher(view._tables, view._modules)
    for start in fitting(view, rule, demand):
        yield from matcher.all(rule.conditions, start)


def fitting(view: MindView, rule: Rule, demand: Demand) -> Iterator[Match]:
    """Each way in which a request is the moment that a rule waits for."""
    assert rule.moment is not None
    pressure = THREAT if demand.terms.threat else BRIBE if demand.terms.are_pressing else None
    for about in (demand.concerning or [""]) if _is_for(view, rule, demand.action_type) else ():
        occasion = Occasion(view.id, 0, {"actor": demand.asker, "about": about or None, "with": pressure})
        for fit in occasions.fits(view._tables, rule.moment, occasion, {ME: view.id}):
            yield Match(fit.bindings)
