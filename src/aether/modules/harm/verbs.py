"""The verbs of harm."""

from collections.abc import Iterable, Iterator
from functools import partial

from aether.core.deferred import DeferredModel
from aether.core.facts import ACTIVE, DEAD, FALLEN, STATUS, UNCONSCIOUS
from aether.domain import sight
from aether.domain.tables import SENSELESS, tables_of
from aether.modules.base import (
    LOCATION,
    TARGET,
    Action,
    Attempt,
    Character,
    Fact,
    Item,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
    is_a,
    near,
)
from aether.modules.harm import wounds
from aether.modules.harm.wounds import LETHAL, WEAPON
from aether.modules.shared import blows
from aether.modules.shared.handling import expose


class BlowParams(DeferredModel):
    item_id: str | None = None


class NoParams(DeferredModel):
    pass


def strike(registry: ModuleRegistry, world: World, action: Action) -> Iterable[WorldEvent]:
    victim, item = _victim(world, action), _item_named(world, action)
    if item and (by_effect := _by_its_effect(registry, world, action, item, FALLEN)):
        return by_effect
    if item and LETHAL in item.tags:
        return _blow(world, action, item, "dead")
    return _blow(world, action, item, wounds.inflict(world, victim.id, wounds.heft(item)))


def knock_out(registry: ModuleRegistry, world: World, action: Action) -> Iterable[WorldEvent]:
    """A blow that is aimed to stun hurts more, and never kills. Whoever does not see it coming goes straight down."""
    victim = _victim(world, action)
    if victim.state.status.casefold() == UNCONSCIOUS:
        raise Refusal("knock_out.already", person=victim.id)
    weapons = (each for each in world.get_character_items(action.actor_id) if WEAPON in each.tags)
    item = _item_named(world, action) or next(weapons, None)
    if item and (by_effect := _by_its_effect(registry, world, action, item, [UNCONSCIOUS])):
        return by_effect
    is_off_guard = not (victim.state.aware and world.can_see(victim.id, action.actor_id))
    hurt = wounds.ENDURANCE if is_off_guard else wounds.heft(item) + 1
    return _blow(world, action, item, wounds.inflict(world, victim.id, hurt))


def revive(world: World, action: Action) -> list[WorldEvent]:
    person = _in_view(world, action)
    status = person.state.status.casefold()
    if status != UNCONSCIOUS:
        raise Refusal("revive.dead" if status == DEAD else "revive.needless", person=person.id)
    person.state.status = ACTIVE
    return [event(world, action.actor_id, "came_round", targets=[person.id])]


def search_body(world: World, action: Action) -> list[WorldEvent]:
    person, tables = _in_view(world, action), tables_of(world)
    if person.state.aware:
        raise Refusal("search_body.awake", person=person.id)
    person.state.hidden = False
    watching = world.determine_witnesses(action.actor_id)
    tables.searched.set(person.id, tuple(dict.fromkeys((*tables.searched.rows.get(person.id, ()), *watching))))
    for item in world.get_character_items(person.id):
        item.reveal_to(watching)
    found = list(sight.things_in(tables, person.id, action.actor_id))
    return [event(world, action.actor_id, "body_searched", targets=[person.id], found_item_ids=found)]


def _in_view(world: World, action: Action) -> Character:
    """The target, awake or not."""
    who = action.target_id
    if who == action.actor_id:
        raise Refusal("refusal.oneself")
    if who is None or who not in world.characters or not world.can_see(action.actor_id, who):
        raise Refusal("refusal.nobody")
    person: Character = world.characters[who]
    return person


def _victim(world: World, action: Action) -> Character:
    victim = _in_view(world, action)
    if victim.state.status.casefold() == DEAD:
        raise Refusal("strike.dead", person=victim.id)
    return victim


def _item_named(world: World, action: Action) -> Item | None:
    item_id = BlowParams(**action.data.parameters).item_id
    return None if item_id is None else carried_item(world, action.actor_id, item_id, free=False)


def _by_its_effect(
    registry: ModuleRegistry, world: World, action: Action, item: Item, statuses: Iterable[str]
) -> Iterable[WorldEvent] | None:
    """If the author has said what this item does to this person, hitting them with it is using it on them."""
    actor, victim = action.actor_id, action.target_id
    outcomes = {Fact(victim, STATUS, status) for status in statuses}
    if not any(each.target == victim and not outcomes.isdisjoint(each.sets) for each in item.effects):
        return None
    use = registry.actions.action_for(actor, Role.USE, item=item.id, targets=[victim])
    if use is None:
        return None
    world.characters[actor].state.hidden = False
    return registry.actions.get(use.type).handler(world, use)


def _blow(world: World, action: Action, item: Item | None, outcome: blows.Outcome) -> Iterator[WorldEvent]:
    actor, victim = world.characters[action.actor_id], world.characters[action.target_id or ""]
    from_behind = outcome != "hit" and not world.can_see(victim.id, actor.id)
    actor.state.hidden = victim.state.hidden = False
    if outcome == "hit" and victim.state.status.casefold() == "asleep":
        victim.state.status = ACTIVE
    if item:
        expose(world, actor.id, item.id)
    if from_behind:  # first, or the victim would look round and see who had stepped out
        victim.state.status = DEAD if outcome == "dead" else UNCONSCIOUS
    return blows.land(world, actor.id, victim.id, outcome, item.id if item else None)


def _status_of_person(attempt: Attempt) -> object:
    return attempt.sees(attempt.named("person"), STATUS)


def _is_called_for(attempt: Attempt) -> bool:
    """A menu offers a blow with a weapon, or at someone who has dealt one. Any other can still be typed."""
    item, person = attempt.named("held"), attempt.named("person")
    if _status_of_person(attempt) in FALLEN:
        return False
    if item is None:
        return attempt.believes(Fact(person, blows.STRUCK, attempt.actor))
    tags = attempt.sees(item, "tags")
    return isinstance(tags, tuple) and (WEAPON in tags or LETHAL in tags)


def declare(registry: ModuleRegistry, module: str) -> None:
    hit = "hit|strike|punch|attack|kick|slap|beat|fight|club"
    registry.actions.register(
        "strike",
        module,
        BlowParams,
        partial(strike, registry),
        phrases=[f"{hit} {{target:person}}", f"{hit} {{target:person}} with {{item_id:held}}"],
        habits=[
            "kill|murder|stab {target:person}",
            "kill|murder|stab {target:person} with {item_id:held}",
            "beat up {target:person}",
            "beat {target:person} up",
            "hit|punch|kick|slap {target:person} in|on {_:text}",
            "swing {item_id:held} at {target:person}",
        ],
        roles={Role.STRIKE: {"person": TARGET, "item": "item_id"}},
        worth_trying=lambda attempt: _status_of_person(attempt) != DEAD,
        worth_offering=_is_called_for,
        covert=True,
        confirm=True,
    )
    registry.actions.register(
        "knock_out",
        module,
        BlowParams,
        partial(knock_out, registry),
        phrases=["knock out {target:person}", "knock out {target:person} with {item_id:held}"],
        habits=[
            "knock {target:person} out|down|unconscious|senseless",
            "knock {target:person} out|down|unconscious|senseless with {item_id:held}",
            "stun|subdue|cosh {target:person}",
            "stun|subdue|cosh {target:person} with {item_id:held}",
        ],
        roles={Role.KNOCK_OUT: {"person": TARGET, "item": "item_id"}},
        worth_trying=lambda attempt: _status_of_person(attempt) not in FALLEN,
        worth_offering=_is_called_for,
        covert=True,
        confirm=True,
        needs=[is_a("?target", "character"), near("?target")],
        achieves=[Fact("?target", STATUS, UNCONSCIOUS)],
    )
    registry.actions.register(
        "revive",
        module,
        NoParams,
        revive,
        phrases=["revive|resuscitate {target:person}", "bring {target:person} round|around|to"],
        habits=["wake|rouse|shake|help [up] {target:person}", "wake|help {target:person} up"],
        roles={Role.REVIVE: {"person": TARGET}},
        worth_trying=lambda attempt: _status_of_person(attempt) == UNCONSCIOUS,
        needs=[
            Fact("?target", STATUS, UNCONSCIOUS),
            Fact("?target", LOCATION, "?room"),
            Fact("?actor", LOCATION, "?room"),
        ],
        achieves=[Fact("?target", STATUS, ACTIVE)],
    )
    registry.actions.register(
        "search_body",
        module,
        NoParams,
        search_body,
        phrases=["search|frisk|loot {target:person}"],
        habits=[
            "search|frisk|loot|check|rifle {target:person} 's body|corpse|pockets|clothes",
            "go|look|search|rifle through {target:person} 's pockets|clothes",
            "search|loot [the] body|corpse of {target:person}",
        ],
        roles={Role.SEARCH_BODY: {"person": TARGET}},
        worth_trying=lambda attempt: _status_of_person(attempt) in SENSELESS,
    )
