"""Falling for someone, saying so, and breaking it off."""

from collections.abc import Iterable, Iterator

from aether.agency import Demand, GoalRow, MindView, Plan, Stance
from aether.core.facts import Source
from aether.domain.records import OF_AGE
from aether.domain.tables import tables_of
from aether.mind.knowledge import give
from aether.modules.base import (
    MINUTES_A_DAY,
    Action,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
    worded,
)
from aether.modules.bonds.hearts import (
    BROKE_WITH,
    COURTING,
    HEARTS,
    SWEET_ON,
    TURNED_DOWN,
    Heart,
    change_heart,
    chemistry,
    heart_of,
    is_at_odds,
)
from aether.modules.shared.dealings import (
    AT_A_GATHERING,
    AT_A_PERSON,
    Declined,
    Nothing,
    Words,
    never,
    once_met,
    regard,
    rows_of,
    verdict,
)
from aether.modules.trade.behaviour import AFTER_THE_RULES

COURT, BREAK_OFF = "court", "break_off"
UNATTACHED = "unattached"
"""The trait without which nobody courts, or is courted."""
AGE_GAP = 0.25
"""The most by which two ages may differ, as a share of the greater."""
SCREWS_UP_COURAGE = 3 * MINUTES_A_DAY
IMPULSE = 0.03
"""The chance of speaking up at any one moment, away from a gathering."""


def declare(registry: ModuleRegistry, module: str) -> None:
    verb, happening, social = registry.actions.register, registry.events.register, MemoryCategory.SOCIAL
    verb(
        COURT,
        module,
        Nothing,
        court,
        phrases=["court|woo {target:person}"],
        roles={COURT: AT_A_PERSON},
        worth_offering=lambda _: False,
    )
    parting = ["break [it] off with {target:person}"]
    verb(
        BREAK_OFF,
        module,
        Nothing,
        break_off,
        phrases=parting,
        roles={BREAK_OFF: AT_A_PERSON},
        worth_offering=lambda attempt: attempt.believes(Fact(attempt.actor, SWEET_ON, attempt.named("person"))),
    )
    happening("love_declared", module, Nothing, importance=0.5, category=social)
    for name, model in (("courtship_began", Words), ("courtship_refused", Declined), ("courtship_ended", Nothing)):
        happening(name, module, model, importance=0.55, category=social, viewpoints=seeing_how_it_went)
    registry.responses.to_request("weigh a suitor", weigh_a_suitor, priority=AFTER_THE_RULES)
    registry.goal_kinds.register(COURT, plan=courting, met=has_been_won, lost=has_lost_heart, needs_want=True)
    registry.goal_kinds.register(BREAK_OFF, plan=breaking_off, met=never, lost=has_lost_heart, needs_want=True)


def could_be_a_match(view: MindView, other: str) -> bool:
    """Both are grown, near in age and free, and they do not live under one roof."""
    ages = [view.age_of(who) or 0 for who in (view.id, other)]
    if min(ages) < OF_AGE or max(ages) - min(ages) > AGE_GAP * max(ages):
        return False
    home = view.home_of(view.id)
    is_family = home is not None and home == view.home_of(other)
    return not is_family and all(UNATTACHED in map(str.casefold, view.traits_of(who)) for who in (view.id, other))


def set_fancy(world: World, who: str, fancy: str | None, *, is_courting: bool = False) -> None:
    """It believes that it is sweet on someone for just as long as it is."""
    tables, before = tables_of(world), rows_of(world, HEARTS).rows.get(who, Heart()).fancy
    change_heart(world, who, fancy=fancy, is_courting=is_courting, moved=world.clock.minute)
    if before not in (None, fancy):
        give(tables, (who,), Fact(who, SWEET_ON, before), retract=True)
    if fancy not in (None, before):
        give(tables, (who,), Fact(who, SWEET_ON, fancy), Source.INFERRED)


def court(world: World, action: Action) -> Iterator[WorldEvent]:
    suitor, other = action.actor_id, person_present(world, action.actor_id, action.target_id)
    if min(world.characters[suitor].age or 0, other.age or 0) < OF_AGE:
        raise Refusal("court.unfit")
    yield event(world, suitor, "love_declared", targets=[other.id])
    if other.is_player:  # a player answers by courting in turn, or not
        return
    stance = other.take_stance(suitor, 0, COURT)
    words = stance.words or worded(world, "court.words" if stance.agrees else "request_refused.words")
    if stance.agrees:
        for who, beloved in ((suitor, other.id), (other.id, suitor)):
            set_fancy(world, who, world.perceived_as(who, beloved), is_courting=True)
        yield event(world, other.id, "courtship_began", targets=[suitor], words=words)
    else:
        set_fancy(world, suitor, None)
        yield event(world, other.id, "courtship_refused", targets=[suitor], words=words, reason=stance.reason)


def break_off(world: World, action: Action) -> list[WorldEvent]:
    actor, other = action.actor_id, person_present(world, action.actor_id, action.target_id).id
    hearts = rows_of(world, HEARTS).rows
    parting = [
        who for who, beloved in ((actor, other), (other, actor)) if _is_courting(world, hearts.get(who), who, beloved)
    ]
    if actor not in parting:
        raise Refusal("break_off.nothing", person=other)
    for who in parting:
        set_fancy(world, who, None)
    return [event(world, actor, "courtship_ended", targets=[other])]


def _is_courting(world: World, heart: Heart | None, who: str, other: str) -> bool:
    return heart is not None and heart.is_courting and heart.fancy == world.perceived_as(who, other)


def seeing_how_it_went(world: World, happened: WorldEvent) -> Iterable[Viewpoint]:
    actor, (other,) = happened.actor_id, happened.target_ids
    outcomes = {
        "courtship_began": Fact(other, COURTING, actor),
        "courtship_refused": Fact(actor, TURNED_DOWN, other),
        "courtship_ended": Fact(actor, BROKE_WITH, other),
    }
    yield Viewpoint(facts=[outcomes[happened.type]])


def weigh_a_suitor(view: MindView, demand: Demand) -> Stance | None:
    if demand.action_type != COURT:
        return None
    suitor, heart = demand.asker, heart_of(view)
    weights = {
        **regard(view, suitor, 100, from_=0.55),
        "kinship": 20 * chemistry(view, suitor),
        "smitten": 60 * (heart.fancy == suitor),
        "spoken_for": -(200 if heart.is_courting else 30) * (heart.fancy not in (None, suitor)),
        "rift": -60 * is_at_odds(view, suitor),
        "no_match": -500 * (not could_be_a_match(view, suitor)),
        "mood": 50 * view.roll("suitor") - 25,
    }
    return verdict(view, suitor, "suitor", weights)


def courting(view: MindView, goal: GoalRow) -> Plan | None:
    """It waits for an occasion."""
    beloved = str(goal.want and goal.want.value)
    waited = view.minute - heart_of(view).moved
    dares = view.tried(AT_A_GATHERING) or (waited >= SCREWS_UP_COURAGE and view.roll("speak up") < IMPULSE)
    if not dares or beloved not in view.company:
        return None
    view.cite(Fact(view.id, SWEET_ON, beloved))
    return once_met(view, goal, beloved, view.step(COURT, person=beloved))


def has_been_won(view: MindView, goal: GoalRow) -> bool:
    return heart_of(view).is_courting


def has_lost_heart(view: MindView, goal: GoalRow) -> bool:
    return goal.want is None or not view.believes(Fact(view.id, SWEET_ON, goal.want.value))


def breaking_off(view: MindView, goal: GoalRow) -> Plan | None:
    other = str(goal.want and goal.want.value)
    return once_met(view, goal, other, view.step(BREAK_OFF, person=other))
