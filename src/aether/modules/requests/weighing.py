"""Weighing a request: the tie, fear, and any offer or threat, against what it would cost."""

from collections.abc import Iterator

from aether.agency import Demand, MindView, Stance
from aether.core.facts import BELONGS_TO
from aether.mind.demands import Weight
from aether.modules.base import Fact, ModuleRegistry, Role
from aether.modules.requests.costs import Cost, costs, has_nature
from aether.modules.requests.messages import GRASPING, TIMID

TIE = 50
"""For each of trust and affinity, at 1."""
SUSPICION = 30
FEAR = 80
GOING_RATE = 60
"""What the setting `bribe_price` buys."""
THREAT = 40


def declare(registry: ModuleRegistry) -> None:
    registry.responses.to_request("weigh it", weigh, priority=registry.responses.BUILT_IN + 1)


def weigh(view: MindView, demand: Demand) -> Stance | None:
    """A question is not weighed, and nor is a trifle: anyone who has no objection obliges."""
    if not demand.action_type:
        return None
    against = [cost for cost in costs(view, demand) if cost.points]
    feelings = [(reason, round(points)) for reason, points in _inclinations(view, demand) if round(points)]
    price, goodwill = sum(cost.points for cost in against), view.settings.goodwill
    if not demand.terms.are_pressing and (not price or (not feelings and price <= goodwill)):
        return None
    name = view.name(demand.asker)
    weighed = [
        Weight(view.line(f"weight.{reason}", name=name), points)
        for reason, points in (("goodwill", goodwill), *feelings)
        if points
    ]
    weighed += [Weight(_worded(view, cost), -cost.points) for cost in against]
    beliefs = [Fact(cost.thing, BELONGS_TO, cost.person or view.id) for cost in against if cost.thing]
    beliefs = [fact for fact in beliefs if view.believes(fact)]
    if not price or sum(each.points for each in weighed) >= 0:
        return Stance(agrees=True, words=_consent(view, demand), beliefs=beliefs, weighed=weighed)
    # If it would have done this for a stranger, then it is the asker that it objects to.
    chief = max(against, key=lambda cost: cost.points) if price > goodwill else Cost("dislike", 0)
    words = view.line_to(demand.asker, f"line.refuse_{chief.reason}", thing=chief.thing or "", name=chief.person or "")
    if lacking := _not_at_hand(view, demand):
        words = view.line("line.not_with_me", thing=view.name(lacking))
    elif demand.terms.are_pressing:
        words = view.line("line.not_cowed" if demand.terms.threat else "line.not_enough", refusal=words)
    return Stance(False, chief.reason, words, beliefs=beliefs, weighed=weighed)


def _inclinations(view: MindView, demand: Demand) -> Iterator[tuple[str, float]]:
    tie, terms = view.tie(demand.asker), demand.terms
    regard = TIE * (tie.trust + tie.affinity) - SUSPICION * max(0.0, tie.suspicion)
    if not terms.threat:  # nobody who gives way to a threat does so out of liking, or holds out for want of it
        yield "liking" if regard > 0 else "dislike", regard
    yield "fear", FEAR * max(0.0, tie.fear)
    if terms.offer:
        yield "offer", GOING_RATE * terms.offer / view.settings.bribe_price * (1.5 if has_nature(view, GRASPING) else 1)
    if terms.threat:
        yield "threat", THREAT * (2.5 if has_nature(view, TIMID) else 1)


def _not_at_hand(view: MindView, demand: Demand) -> str | None:
    """What it is asked to part with, if it neither has that nor sees it."""
    if not view.has_role(demand.action_type, Role.PART_WITH):
        return None
    item = next((each for each in demand.concerning if view.kind(each) == "item"), None)
    return None if item is None or view.id in view.holders(item) or view.sees(item) else item


def _consent(view: MindView, demand: Demand) -> str:
    if not demand.terms.are_pressing:
        return ""
    return view.line("line.cowed" if demand.terms.threat else "line.bought")


def _worded(view: MindView, cost: Cost) -> str:
    thing, name = (view.name(each) if each else "" for each in (cost.thing, cost.person))
    return view.line(f"weight.{cost.reason}", thing=thing, name=name)
