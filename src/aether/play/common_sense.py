"""Common sense, from what the actor sees or believes: what can fill a slot, what is pointless, what comes first."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from aether.core.facts import BELONGS_TO, LOCKED, Fact
from aether.domain import routes, sight
from aether.domain.actions import Action, WorldAction
from aether.domain.things import Item
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry, ActionSpec
from aether.play.attempts import Fillers, SeenAttempt
from aether.play.parser.grammar import Phrase, placed
from aether.play.scope import SETTLED, NotUnderstood, Scope

_NEEDING_NO_RESPONSE = frozenset(
    {Role.INSPECT, Role.ROUSE, Role.STRIKE, Role.KNOCK_OUT, Role.REVIVE, Role.SEARCH_BODY, Role.UNMASK}
)
"""What can be done to someone who is asleep or worse."""
_NOT_WORTH_TAKING_FOR = frozenset({Role.PUT_DOWN, Role.TAKE_OFF})


def action_of(actor: str, phrase: Phrase, fillers: Fillers, **more: Any) -> Action:
    parameters, target = placed(phrase.spec, fillers)
    data = WorldAction(type=phrase.spec.action_type, parameters=more | parameters | dict(phrase.given))
    return Action(actor_id=actor, target_id=target, data=data)


def candidates(scope: Scope, kind: str) -> list[str]:
    """What is in view that can fill a slot of this kind."""
    if kind == "container":
        return [item for item in scope.items if scope.tables.items.rows[item].is_container]
    if kind == "acquaintance":
        return [who for who in scope.tables.ties_of(scope.actor) if who not in scope.tables.guises.rows]
    if kind in ("place", "whereabouts"):
        return [*filter(None, [scope.room]), *(way.to for way in scope.exits)]
    if kind == "known":
        return [
            *scope.items,
            *(each for each in scope.known if scope.kind(each) == "item" and each not in scope.in_view),
        ]
    if kind in ("scenery", "detail"):
        return []
    if kind in ("thing", "anything"):
        return [each for each in scope.in_view if each != scope.room]
    return {"person": [*scope.people, scope.actor], "door": list(scope.doors)}.get(kind, scope.items)


def could_fill(scope: Scope, spec: ActionSpec, kind: str, value: Any) -> bool:
    """Whether something makes sense in a slot of this kind, whatever is in the others."""
    if kind == "held":
        return scope.tables.holder(value) == scope.actor
    if kind != "person":
        return True
    return value != scope.actor and not (scope.is_senseless(value) and _NEEDING_NO_RESPONSE.isdisjoint(spec.roles))


def is_pointless(scope: Scope, phrase: Phrase, fillers: Fillers) -> bool:
    """Whether the actor can tell, without trying, that this would come to nothing."""
    spec = phrase.spec
    nouns = [value for value in fillers.values() if isinstance(value, str) and value in scope.tables.names.rows]
    if len(set(nouns)) < len(nouns):
        return True
    if not all(could_fill(scope, spec, slot.kind, value) for slot, value in fillers.items()):
        return True
    return spec.worth_trying is not None and not spec.worth_trying(SeenAttempt(scope, fillers))


def unchanged_by_use(scope: Scope, fillers: Fillers, *, swallowed: bool) -> str | None:
    """The first thing named that stays as it is when it is used by itself, and does nothing else.

    A lantern that only gives light does something, but not if it is to be `swallowed`.
    """

    def has_an_effect(item: Item) -> bool:
        alone = [each for each in item.effects if each.target is None]
        return any(each.sets or each.consumes or not (swallowed and item.portable) for each in alone)

    items = (scope.world.items[each] for each in fillers.values() if isinstance(each, str) and each in scope.items)
    return next((item.id for item in items if item.use_mode == "keep" and not has_an_effect(item)), None)


def destination_of(verbs: ActionRegistry, action: Action) -> str | None:
    """Where an action leads, if it is a walk."""
    spec = verbs.specs.get(action.type)
    if spec is None or not spec.goes_by_exits:
        return None
    place = spec.part(Role.TRAVEL, "place", action.data.parameters, action.target_id)
    return place if isinstance(place, str) else None


def steps(scope: Scope, verbs: ActionRegistry, fillers: Fillers, action: Action) -> Iterator[Action]:
    """The action, after what goes without saying. Each step is worked out once the one before has been played."""
    if destination := destination_of(verbs, action):
        yield from _walk(scope, verbs, action, destination)
        return
    for item in _needed_in_hand(scope, verbs.get(action.type), fillers):
        if item in scope.tables.prices.rows and not scope.believes(Fact(item, BELONGS_TO, scope.actor)):
            # Nobody shoplifts by accident.
            raise NotUnderstood(scope.say("refusal.for_sale", item=scope.label(item)), asks=SETTLED)
        if taking := verbs.action_for(scope.actor, Role.TAKE, item=item):
            yield taking
    yield action


def _needed_in_hand(scope: Scope, spec: ActionSpec, fillers: Fillers) -> Iterator[str]:
    world, actor = scope.world, scope.actor
    if not _NOT_WORTH_TAKING_FOR.isdisjoint(spec.roles):
        return
    for slot, item in fillers.items():
        is_used = slot.kind == "item" and Role.USE in spec.roles
        if (slot.kind == "held" or is_used) and world.in_reach(actor, item):
            is_a_fixture = is_used and not world.items[item].portable
            if world.items[item].holder_id != actor and not is_a_fixture:
                yield item


def _walk(scope: Scope, verbs: ActionRegistry, action: Action, destination: str) -> Iterator[Action]:
    world, actor, spec = scope.world, scope.actor, verbs.get(action.type)
    for room in _route(scope, destination):
        door = world.passage_between(world.location_of(actor) or "", room)
        if door and not door.is_open and (opening := verbs.action_for(actor, Role.OPEN_DOOR, door=door.id)):
            yield opening
        parameters, target = spec.fill(Role.TRAVEL, place=room)
        data = WorldAction(type=action.type, parameters=action.data.parameters | parameters)
        yield Action(actor_id=actor, target_id=target or action.target_id, data=data)


def _route(scope: Scope, destination: str) -> list[str]:
    """The shortest walk that it knows, round any door that the actor believes locked if there is a way round."""
    start = scope.room
    if start is None or destination in (start, *(way.to for way in scope.exits)):
        return [destination]
    for wary in (True, False):
        if hops := routes.shortest(start, destination, partial(_ways_known, scope, wary=wary)):
            return [hop.room for hop in hops]
    return [destination]


def _ways_known(scope: Scope, room: str, *, wary: bool) -> Iterator[routes.Hop]:
    for way in sight.ways_known(scope.tables, scope.actor, room):
        if not (wary and way.door and scope.believes(Fact(way.door, LOCKED, True))):
            yield routes.Hop(way.to, way.door)
