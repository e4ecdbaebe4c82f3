"""Someone being struck or brought round, whether by a verb of harm or by an item's effect, and how it is seen."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from aether.core.clock import MINUTE
from aether.core.deferred import DeferredModel
from aether.core.facts import DEAD, FALLEN, STATUS, UNCONSCIOUS
from aether.domain.tables import SENSELESS, tables_of
from aether.engine.giving_way import giving_way
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.modules.base import LOCATION, Fact, ModuleRegistry, Viewpoint, World, WorldEvent, event
from aether.modules.shared.messages import BLOWS, MISDEEDS

STRUCK, KILLED = "struck", "killed"
BLOW, BLOW_RETURNED = "blow_landed", "blow_returned"
"""The second is the kind of memory that a blow leaves in those who think that its victim started the fight."""
FIGHT_LASTS = 30
"""Minutes for which whoever has struck someone is fair game."""

Outcome = Literal["hit", "down", "dead"]
_LEAVES: dict[Outcome, str] = {"down": UNCONSCIOUS, "dead": DEAD}


class Struck(DeferredModel):
    outcome: Outcome
    item_id: str | None = None
    by_effect: bool = False
    """Whether the use of an item did it, which has been told already."""


class Revived(DeferredModel):
    unaided: bool = False


def land(
    world: World, actor: str, victim: str, outcome: Outcome, item_id: str | None, *, by_effect: bool = False
) -> Iterator[WorldEvent]:
    """The victim falls only once the event has been perceived, and so remembers who did it."""
    watching = world.witnesses_in(world.location_of(victim))
    attributes = {"outcome": outcome, "item_id": item_id, "by_effect": by_effect}
    yield event(world, actor, BLOW, targets=[victim], witnesses=watching, **attributes)
    if outcome in _LEAVES:
        world.characters[victim].state.status = _LEAVES[outcome]


def turns_of_fortune(world: World, actor: str, outcomes: Sequence[Fact]) -> list[Fact]:
    """Those of an effect's outcomes that fell someone else, or bring them round, there and then for all to see."""
    moved = {fact.subject for fact in outcomes if fact.attribute == LOCATION}
    others = world.visible_characters(actor) if actor not in moved else ()
    statuses = {each.id: each.state.status.casefold() for each in others if not each.state.hidden}
    return [
        fact
        for fact in outcomes
        if fact.attribute == STATUS and fact.subject in statuses and fact.subject not in moved
        if _is_a_turn(statuses[fact.subject], str(fact.value).casefold())
    ]


def _is_a_turn(before: str, after: str) -> bool:
    return before not in (after, DEAD) if after in FALLEN else before in FALLEN and after not in SENSELESS


def bring_about(world: World, actor: str, turns: Iterable[Fact], item_id: str) -> Iterator[WorldEvent]:
    for fact in turns:
        who, status = fact.subject or "", str(fact.value).casefold()
        if status in FALLEN:
            yield from land(world, actor, who, "dead" if status == DEAD else "down", item_id, by_effect=True)
        world.make_true(fact)
        if status not in FALLEN:
            yield event(world, actor, "came_round", targets=[who], unaided=True)


def seeing_a_blow(world: World, struck: WorldEvent) -> Iterable[Viewpoint]:
    blow, actor, victim = Struck(**struck.data.attributes), struck.actor_id or "", struck.target_ids[0]
    kind = f"{BLOW}.{blow.outcome}"
    template = world.template(f"{kind}.by_effect" if blow.by_effect else f"{kind}.with" if blow.item_id else kind)
    plain = [Fact(victim, STATUS, _LEAVES[blow.outcome])] if blow.outcome in _LEAVES else []
    onlookers = [who for who in struck.witnessed_by if who != victim and blow.outcome != "dead"]
    excusing = [who for who in onlookers if _started_it(world, who, victim)]
    blaming = [who for who in struck.witnessed_by if who not in excusing]
    misdeed = Fact(actor, KILLED if blow.outcome == "dead" else STRUCK, victim)
    yield Viewpoint(blaming, kind, facts=[misdeed, *plain], template=template, also_knowing=excusing)
    yield Viewpoint(excusing, BLOW_RETURNED, facts=plain, template=template, also_knowing=blaming, importance=0.7)


def _started_it(world: World, witness: str, victim: str) -> bool:
    tables, seen_as = tables_of(world), world.perceived_as(witness, victim)
    trail, since = Trail(tables, witness), tables.now - FIGHT_LASTS * MINUTE
    lately = (each.fact for deed in (STRUCK, KILLED) for each in trail.told((seen_as, deed)) if each.learned >= since)
    return any(not fact.denied and Believer(trail).believes(fact) for fact in lately)


def seeing_a_revival(world: World, revived: WorldEvent) -> Iterable[Viewpoint]:
    who, wording = revived.target_ids[0], "came_round.unaided" if revived.data.attributes["unaided"] else None
    yield Viewpoint(wording=wording, facts=[Fact(who, STATUS, world.truth(who, STATUS))], room=world.location_of(who))


def declare(registry: ModuleRegistry, module: str) -> None:
    with giving_way(registry, module):
        registry.events.register(BLOW, module, Struck, importance=0.9, emotional_weight=0.7, viewpoints=seeing_a_blow)
        registry.events.register("came_round", module, Revived, importance=0.6, viewpoints=seeing_a_revival)
        registry.templates.register(BLOWS)
        for name, (wording, denial) in MISDEEDS.items():
            registry.attributes.register(name, many=True, wording=wording, denial=denial)
