"""Why a character refuses a request or a question. The first response that does not pass has its way."""

from collections.abc import Callable
from functools import partial

from aether.agency import Demand, MindView, Stance
from aether.mind.recall import words
from aether.modules.base import ModuleRegistry
from aether.modules.goals.gone import is_gone
from aether.modules.requests.costs import is_a_prize_at_stake, is_involved


def declare(registry: ModuleRegistry) -> None:
    for reason, objects in (
        ("tired", is_too_tired),
        ("distrust", distrusts_the_asker),
        ("values", goes_against_values),
        ("fear", is_afraid),
        ("secret", would_betray_a_secret),
        ("unwilling", would_lose_a_prize),
        ("gone", names_what_is_gone),
    ):
        respond = partial(_refuse_if, objects, Stance(agrees=False, reason=reason))
        registry.responses.to_request(reason, respond, priority=registry.responses.BUILT_IN)


def _refuse_if(
    objects: Callable[[MindView, Demand], bool], refusal: Stance, view: MindView, demand: Demand
) -> Stance | None:
    return refusal if objects(view, demand) else None


def is_too_tired(view: MindView, demand: Demand) -> bool:
    return view.is_spent(demand.priority)


def distrusts_the_asker(view: MindView, demand: Demand) -> bool:
    """Fear loosens the tongue that distrust ties. Under a bribe or a threat, distrust is only weighed."""
    tie, settings = view.tie(demand.asker), view.settings
    is_cowed = tie.fear >= min(settings.fear_above, -tie.trust)
    return tie.trust < settings.distrust_below and not is_cowed and not demand.terms.are_pressing


def names_what_is_gone(view: MindView, demand: Demand) -> bool:
    return bool(demand.action_type) and any(is_gone(view, each) for each in demand.concerning)


def goes_against_values(view: MindView, demand: Demand) -> bool:
    untrue = demand.claim is not None and not view.believes(demand.claim)
    return bool(view.forbids(demand.action_type, *(["lie"] if untrue else [])))


def is_afraid(view: MindView, demand: Demand) -> bool:
    """Of what is named, or of where it would have to go for it."""
    dreaded = [set(words(fear)) for fear in view.fears]
    places = (at for each in demand.concerning if demand.action_type for at in view.holders(each) if at != view.here)
    for each in (*demand.concerning, *places):
        if each != demand.asker and view.tie(each).fear >= view.settings.fear_above:
            return True
        named = set(words(view.name(each))) if dreaded and view.kind(each) else None
        if named and any(named <= fear for fear in dreaded):
            return True
    return False


def would_betray_a_secret(view: MindView, demand: Demand) -> bool:
    for secret in view.secrets if demand.action_type else ():
        if secret.fear_needed is not None and view.tie(demand.asker).fear >= secret.fear_needed:
            continue
        proofs = (each for each in (secret.fact.subject, *secret.broken_by) if each and view.kind(each) == "item")
        if demand.asker not in secret.shared_with and any(is_involved(view, each, demand) for each in proofs):
            return True
        if demand.claim is not None and view.touches(secret, demand.claim):
            return True
    return False


def would_lose_a_prize(view: MindView, demand: Demand) -> bool:
    """Whether it is asked to part with something that its own goal was to have, and for nothing."""
    return not demand.terms.are_pressing and is_a_prize_at_stake(view, demand)
