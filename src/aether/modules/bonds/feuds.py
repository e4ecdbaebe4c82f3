"""Falling out and making up: quarrels, having it out with someone, making mischief, and offering peace."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from aether.agency import Demand, GoalRow, MindView, Plan, Stance
from aether.agency.changes import EndGoal
from aether.core.deferred import DeferredModel
from aether.domain.tables import tables_of
from aether.mind.beliefs.trail import Trail
from aether.modules.base import (
    MINUTES_A_DAY,
    Action,
    Fact,
    FactField,
    MemoryCategory,
    ModuleRegistry,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
    worded,
)
from aether.modules.bonds.hearts import (
    CALLED_A_FOOL,
    HEARTS,
    JEALOUS_OF,
    MADE_UP_WITH,
    QUARRELLED_WITH,
    Heart,
    Rift,
    change_heart,
    chemistry,
    heart_of,
    is_at_odds,
)
from aether.modules.dialogue.verbs import SpokenFact
from aether.modules.shared.dealings import (
    AT_A_PERSON,
    Declined,
    Nothing,
    Words,
    has_any,
    never,
    once_met,
    regard,
    rows_of,
    think,
    verdict,
)
from aether.modules.social.misdeeds import MISDEEDS
from aether.modules.social.news import telling
from aether.modules.trade.behaviour import AFTER_THE_RULES

QUARREL, MAKE_PEACE = "quarrel", "make_peace"
PROUD = frozenset({"proud", "stubborn"})


class QuarrelParams(DeferredModel):
    over: str = Field(default="", max_length=200)
    """What it is about, to follow "over"."""
    claim: SpokenFact | None = None
    """What the other is charged with."""


class Quarrelled(DeferredModel):
    over: str
    claim: FactField | None = None


def declare(registry: ModuleRegistry, module: str) -> None:
    verb, happening, social = registry.actions.register, registry.events.register, MemoryCategory.SOCIAL
    quarrelling = ["quarrel|argue with {target:person}"]
    verb(QUARREL, module, QuarrelParams, quarrel, phrases=quarrelling, roles={QUARREL: AT_A_PERSON}, confirm=True)
    making_peace = ["make peace with {target:person}", "make [it] up with {target:person}"]
    verb(MAKE_PEACE, module, Nothing, make_peace, phrases=making_peace, roles={MAKE_PEACE: AT_A_PERSON})
    happening(
        "quarrelled",
        module,
        Quarrelled,
        free_text=("over",),
        viewpoints=hearing_a_quarrel,
        importance=0.5,
        category=social,
        sense="sound",
    )
    happening("peace_offered", module, Nothing, importance=0.35, category=social)
    happening("peace_made", module, Words, importance=0.5, category=social, viewpoints=seeing_peace_made)
    happening("peace_refused", module, Declined, importance=0.45, category=social)
    registry.reactions.register("quarrelled", module, trace_a_slander)
    registry.responses.to_request("weigh an offer of peace", weigh_peace, priority=AFTER_THE_RULES)
    kind = registry.goal_kinds.register
    kind("confront", plan=confronting, met=never, lost=has_no_case, needs_want=True)
    kind("make_mischief", plan=making_mischief, met=never, needs_want=True)
    kind("make_peace", plan=making_peace_with, met=is_at_peace, needs_want=True)


def quarrel(world: World, action: Action) -> list[WorldEvent]:
    actor, other = action.actor_id, person_present(world, action.actor_id, action.target_id).id
    params = QuarrelParams(**action.data.parameters)
    for who, with_whom in ((actor, other), (other, actor)):
        rift = Rift(world.perceived_as(who, with_whom), world.clock.minute)
        change_heart(world, who, rifts=(*_other_rifts(world, who, rift.other), rift), talked=rift.since)
    over = params.over or worded(world, "over.nothing")
    return [event(world, actor, "quarrelled", targets=[other], over=over, claim=params.claim)]


def make_peace(world: World, action: Action) -> Iterator[WorldEvent]:
    actor, other = action.actor_id, person_present(world, action.actor_id, action.target_id)
    yield event(world, actor, "peace_offered", targets=[other.id])
    if other.is_player:  # a player answers by making peace in turn, or not
        return
    stance = other.take_stance(actor, 0, MAKE_PEACE)
    if not stance.agrees:
        words = stance.words or worded(world, "request_refused.words")
        yield event(world, other.id, "peace_refused", targets=[actor], words=words, reason=stance.reason)
        return
    for who, with_whom in ((actor, other.id), (other.id, actor)):
        change_heart(world, who, rifts=_other_rifts(world, who, world.perceived_as(who, with_whom)))
    yield event(world, other.id, "peace_made", targets=[actor], words=stance.words or worded(world, "peace.words"))


def _other_rifts(world: World, who: str, besides: str) -> tuple[Rift, ...]:
    return tuple(each for each in rows_of(world, HEARTS).rows.get(who, Heart()).rifts if each.other != besides)


def hearing_a_quarrel(world: World, quarrelled: WorldEvent) -> Iterable[Viewpoint]:
    claim, facts = _charge_in(quarrelled), [Fact(quarrelled.actor_id, QUARRELLED_WITH, quarrelled.target_ids[0])]
    yield Viewpoint(wording="quarrelled.charge" if claim else None, facts=facts, claim=claim, hedged=True)


def seeing_peace_made(world: World, made: WorldEvent) -> Iterable[Viewpoint]:
    yield Viewpoint(facts=[Fact(made.target_ids[0], MADE_UP_WITH, made.actor_id)])


def _charge_in(quarrelled: WorldEvent) -> Fact | None:
    return Quarrelled(**quarrelled.data.attributes).claim


def trace_a_slander(world: World, quarrelled: WorldEvent) -> None:
    """Whoever is charged with an insult that they never gave is also told where the tale came from."""
    claim, (accused,) = _charge_in(quarrelled), quarrelled.target_ids
    if claim is None or claim[:2] != (accused, CALLED_A_FOOL):
        return
    hearings = Trail(tables_of(world), accused).tellings(claim)
    if hearings and all(each.tellers for each in hearings) and len(tellers := hearings[-1].tellers) > 1:
        think(world, accused, "slander", teller=tellers[0], person=tellers[-1])


def bone_to_pick(view: MindView, other: str) -> str:
    """What a chat goes wrong over: something that the other is believed to have done, or else a trifle."""
    for attribute in (*sorted(MISDEEDS), "let_down", "in_debt_to"):
        if view.has_line(f"over.{attribute}") and view.believes(grievance := Fact(other, attribute, view.id)):
            view.cite(grievance)
            return view.line(f"over.{attribute}")
    return view.line("over.trifle")


def confronting(view: MindView, goal: GoalRow) -> Plan | None:
    """Its `want` is the charge."""
    if (charge := goal.want) is None:
        return None
    view.cite(charge)
    if charge.attribute == JEALOUS_OF:
        other, over = str(charge.value), view.name(heart_of(view).fancy)
        return once_met(view, goal, other, view.step(QUARREL, person=other, over=over))
    other, key = str(charge.subject), f"over.{charge.attribute}"
    over = view.line(key if view.has_line(key) else "over.rumour")
    return once_met(view, goal, other, view.step(QUARREL, person=other, over=over, claim=charge))


def has_no_case(view: MindView, goal: GoalRow) -> bool:
    if goal.want is None or not view.believes(goal.want):
        return True
    return goal.want.attribute == JEALOUS_OF and heart_of(view).fancy is None


def making_mischief(view: MindView, goal: GoalRow) -> Plan | None:
    """Its `want` names a foe as its value. It tells someone who trusts it that the foe has insulted them."""
    foe = str(goal.want and goal.want.value)
    if foe in view.company:
        return None
    dupes = (who for who in view.friends_here() if view.home_of(who) != view.home_of(view.id))
    dupe = next((who for who in dupes if not view.is_player(who)), None)
    if dupe is None:
        return None
    step = telling(view, Fact(foe, CALLED_A_FOOL, dupe), dupe, honest=False)
    return [step._replace(changes=(EndGoal(goal.id, met=True),))]


def making_peace_with(view: MindView, goal: GoalRow) -> Plan | None:
    other = str(goal.want and goal.want.value)
    return once_met(view, goal, other, view.step(MAKE_PEACE, person=other))


def is_at_peace(view: MindView, goal: GoalRow) -> bool:
    return goal.want is not None and not is_at_odds(view, str(goal.want.value))


def weigh_peace(view: MindView, demand: Demand) -> Stance | None:
    if demand.action_type != MAKE_PEACE:
        return None
    asker = demand.asker
    since = next((rift.since for rift in heart_of(view).rifts if rift.other == asker), view.minute)
    wrongs = [fact for each in sorted(MISDEEDS) if view.believes(fact := Fact(asker, each, view.id))]
    weights = {
        **regard(view, asker, 50, from_=-0.1),
        "olive_branch": 10,
        "time_healed": 5 * (view.minute - since) / MINUTES_A_DAY,
        "kinship": 20 * chemistry(view, asker),
        "pride": -20 * has_any(view, PROUD),
        "wronged": -25 * len(wrongs),
        "mood": 40 * view.roll("peace") - 20,
    }
    return verdict(view, asker, "peace", weights)._replace(beliefs=wrongs)
