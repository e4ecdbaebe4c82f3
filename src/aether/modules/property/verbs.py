"""Lending, borrowing and giving back."""

from collections.abc import Iterable
from functools import partial

from aether.agency.cycle import view_of
from aether.core.deferred import DeferredModel
from aether.core.facts import BELONGS_TO, LOCATION
from aether.domain.tables import tables_of
from aether.modules.base import (
    TARGET,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldAction,
    WorldEvent,
    carried_item,
    event,
    person_present,
)
from aether.modules.shared.handling import take

LEND = "lend"


class ThingParams(DeferredModel):
    item_id: str


def lend(world: World, action: Action) -> list[WorldEvent]:
    lender = action.actor_id
    item = carried_item(world, lender, ThingParams(**action.data.parameters).item_id)
    borrower = person_present(world, lender, action.target_id)
    if _supposed_owner(world, lender, item.id) not in (None, lender):
        raise Refusal("lend.not_yours", item=item.id)
    take(world, borrower.id, item)
    return [event(world, lender, "item_lent", targets=[borrower.id], item_id=item.id)]


def borrow(registry: ModuleRegistry, world: World, action: Action) -> Iterable[WorldEvent]:
    """It is a request to lend, and is weighed as any other."""
    borrower, item = action.actor_id, ThingParams(**action.data.parameters).item_id
    if not (world.can_see(borrower, item) or world.characters[borrower].belief(item, LOCATION)):
        raise Refusal("refusal.not_here")  # or the lender's reply would put a name to a guess
    lender = action.target_id or _owner_at_hand(registry, world, borrower, item)
    loan = {"type": LEND, "parameters": {"item_id": item}, "target_id": borrower}
    return _by_role(registry, world, borrower, Role.ASK_TO_ACT, person=lender, action=loan)


def give_back(registry: ModuleRegistry, world: World, action: Action) -> Iterable[WorldEvent]:
    giver = action.actor_id
    item = carried_item(world, giver, ThingParams(**action.data.parameters).item_id).id
    owner = action.target_id or _owner_at_hand(registry, world, giver, item, or_a_keeper=True)
    return _by_role(registry, world, giver, Role.HAND_OVER, item=item, person=owner)


def _by_role(registry: ModuleRegistry, world: World, actor: str, role: Role, **parts: object) -> Iterable[WorldEvent]:
    spec = next((each for each in registry.actions.with_role(role) if each.action_type != LEND), None)
    if spec is None:
        raise Refusal("property.no_way")
    parameters, target = spec.fill(role, **parts)
    data = WorldAction(type=spec.action_type, parameters=parameters)
    return spec.handler(world, Action(actor_id=actor, target_id=target, data=data))


def _supposed_owner(world: World, who: str, item: str) -> str | None:
    belief = world.characters[who].belief(item, BELONGS_TO)
    return str(belief.value) if belief and belief.value in tables_of(world).people else None


def _owner_at_hand(registry: ModuleRegistry, world: World, who: str, item: str, *, or_a_keeper: bool = False) -> str:
    view = view_of(tables_of(world), registry, who)
    owner = _supposed_owner(world, who, item)
    if owner is None:
        raise Refusal("property.whose", item=item)
    if owner == who:
        raise Refusal("property.yours", item=item)
    keepers = filter(view.keeps_the_peace, view.company) if or_a_keeper else ()
    if found := next(filter(None, (world.taken_for(who, each) for each in (owner, *keepers))), None):
        return found
    raise Refusal("property.owner_away", item=item, owner=view.name(owner))


def _is_its_own(attempt: Attempt) -> bool:
    return attempt.believes(Fact(attempt.named("held"), BELONGS_TO, attempt.actor))


def _is_theirs(attempt: Attempt) -> bool:
    person = attempt.named("person")
    return person is not None and attempt.believes(Fact(attempt.named("item", "held"), BELONGS_TO, person))


def _could_be_borrowed(attempt: Attempt) -> bool:
    return _is_theirs(attempt) and not attempt.holds(attempt.named("item"))


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        LEND,
        module,
        ThingParams,
        lend,
        phrases=["lend|loan {item_id:held} to {target:person}"],
        habits=["lend|loan {target:person} {item_id:held}"],
        roles={Role.HAND_OVER: {"item": "item_id", "person": TARGET}, Role.PART_WITH: {"item": "item_id"}},
        worth_offering=_is_its_own,
    )
    registry.actions.register(
        "borrow",
        module,
        ThingParams,
        partial(borrow, registry),
        phrases=["borrow {item_id:item} from {target:person}"],
        habits=[
            "borrow {item_id:item}",
            "ask to borrow {item_id:item}",
            "ask {target:person} if i can|may borrow {item_id:item}",
        ],
        worth_offering=_could_be_borrowed,
    )
    registry.actions.register(
        "give_back",
        module,
        ThingParams,
        partial(give_back, registry),
        phrases=["return {item_id:held} to {target:person}"],
        habits=[
            "return {item_id:held}",
            "give|hand back {item_id:held}",
            "give|hand {item_id:held} back",
            "give|hand back {item_id:held} to {target:person}",
            "give|hand {item_id:held} back to {target:person}",
        ],
        roles={Role.PART_WITH: {"item": "item_id"}},
        worth_offering=_is_theirs,
    )
