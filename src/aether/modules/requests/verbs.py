"""The verbs of requests."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from aether.agency.cooldowns import LET_PASS
from aether.core.deferred import DeferredModel, fresh
from aether.core.facts import BELONGS_TO
from aether.domain.recognition import appearance
from aether.domain.tables import tables_of
from aether.engine.aiming import FREE_WORDS
from aether.engine.verbs import ActionSpec
from aether.journal.tables import pair
from aether.mind.demands import Stance, Terms
from aether.mind.naming import phrase
from aether.modules.base import (
    LOCATION,
    Action,
    Character,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldAction,
    WorldEvent,
    event,
    label_action,
    person_present,
    worded,
)
from aether.modules.requests.favours import KEEP_SILENT, PRESS, STAND_ASIDE

Priority = Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)]

NOT_FOR_THE_ASKING = frozenset({Role.OWN_UP, Role.ASK_TO_ACT, PRESS})
"""With verbs that need confirming: a request must not draw out a secret, end the story or chain for ever."""


class Errand(DeferredModel):
    model_config = ConfigDict(extra="forbid")

    type: str
    parameters: dict[str, Any] = fresh(dict)
    target_id: str | None = None


class RequestParams(DeferredModel):
    target_character_id: str
    action: Errand
    priority: Priority = 3
    """A higher one costs the listener more. None gets round a refusal."""


class WordedRequest(RequestParams):
    called: Annotated[str, Field(max_length=200)] = ""
    """The asker's words for an item that it has never seen or heard of."""


class Asking(NamedTuple):
    """A request that makes sense, and has yet to be answered."""

    asker: str
    listener: Character
    errand: Action
    concerning: Sequence[str] = ()
    claim: Fact | None = None
    deed: str = ""


def request(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    asker, params = action.actor_id, WordedRequest(**action.data.parameters)
    listener = person_present(world, asker, params.target_character_id)
    asking = read_errand(registry, world, asker, listener, params.action, params.called)
    asked = {name: value for name, value in params if name != "called"}
    yield event(world, asker, "request_made", targets=[listener.id], deed=asking.deed, **asked)
    if listener.is_player:  # a player answers for itself
        return
    stance = put_to(asking, params.priority, Terms())
    yield response(world, asking, params.priority, stance)
    if stance.agrees:
        yield from undertake(registry, world, asking)


def read_errand(
    registry: ModuleRegistry, world: World, asker: str, listener: Character, errand: Errand, called: str = ""
) -> Asking:
    spec = registry.actions.get(errand.type)
    if spec.confirm or not NOT_FOR_THE_ASKING.isdisjoint(spec.roles):
        raise Refusal("request.out_of_place", person=listener.id)
    try:
        checked = spec.parameter_model.model_validate(errand.parameters)
    except ValidationError:
        raise Refusal("request.unclear", person=listener.id) from None
    parameters = checked.model_dump(mode="json", exclude_unset=True)
    values = {**parameters, "target": errand.target_id}
    ids = [value for name, value in values.items() if name not in FREE_WORDS]
    named = [each for value in ids for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]
    claim = getattr(checked, "claim", None)
    deed = world.template(f"request_made.{errand.type}") or _as_a_message(world, asker, spec, errand, claim)
    deed = deed or label_action(spec, values, partial(_as_named_by, world, world.characters[asker], called))
    data = WorldAction(type=errand.type, parameters=parameters)
    wanted = Action(actor_id=listener.id, target_id=errand.target_id, data=data)
    return Asking(asker, listener, wanted, named, claim, deed)


def _as_a_message(world: World, asker: str, spec: ActionSpec, errand: Errand, claim: Fact | None) -> str:
    """Such as "tell Brandt that the gate is open". Nothing, unless the errand is to tell someone a fact."""
    tables = tables_of(world)
    hearer = spec.part(Role.TELL, "person", errand.parameters, errand.target_id) if Role.TELL in spec.roles else None
    if claim is None or claim.subject not in tables.names.rows or hearer not in tables.people:
        return ""
    person = _as_named_by(world, world.characters[asker], "", hearer)
    return worded(world, "request_made.message", person=person, clause=phrase(tables, claim, speaker=asker))


def put_to(asking: Asking, priority: float, terms: Terms) -> Stance:
    asker, listener, errand, concerning, claim, deed = asking
    return listener.take_stance(asker, priority, errand.type, concerning, claim, terms._replace(deed=deed))


def response(world: World, asking: Asking, priority: float, stance: Stance) -> WorldEvent:
    listener, reason = asking.listener, None if stance.agrees else stance.reason
    said = {"requester_id": asking.asker, "deed": asking.deed, "priority": priority, "energy": listener.energy.level}
    said |= {"own_words": stance.words, "rule": stance.rule}
    outcome = "request_refused" if reason else "request_accepted"
    return event(world, listener.id, outcome, targets=[asking.asker], witnesses=None, reason=reason, **said)


def undertake(registry: ModuleRegistry, world: World, asking: Asking) -> Iterable[WorldEvent]:
    """Silence and leave to pass bind from the moment that they are promised. All else is set about in later ticks."""
    spec = registry.actions.get(asking.errand.type)
    if KEEP_SILENT in spec.roles:
        return spec.handler(world, asking.errand.model_copy(update={"target_id": asking.asker}))
    if STAND_ASIDE in spec.roles:
        tables, guard = tables_of(world), asking.listener
        mark = LET_PASS.of(appearance(tables, guard.id, asking.asker))
        tables.tried.set(pair(guard.id, mark), world.clock.minute + guard.settings.favour_lasts)
        return ()
    asking.listener.take_on(asking.errand, asking.asker)
    return ()


def _as_named_by(world: World, asker: Character, called: str, value: object) -> str:
    """An asker cannot put a name to an item that it has never seen or heard of, nor tell it from none at all."""
    if value == asker.id:
        return worded(world, "request_made.asker")
    if not isinstance(value, str) or any(
        value in kind for kind in (world.locations, world.passages, tables_of(world).people)
    ):
        return world.label(value, asker.id)
    known = world.can_see(asker.id, value) or any(asker.belief_history(value, each) for each in (LOCATION, BELONGS_TO))
    return world.label(value, asker.id) if known else called or worded(world, "request_made.unknown")


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "request",
        module,
        WordedRequest,
        partial(request, registry),
        phrases=[
            "ask|tell {target_character_id:person} to {action:command}",
            "{target_character_id:person}, {action:command}",
        ],
        roles={Role.ASK_TO_ACT: {"person": "target_character_id"}},
    )
