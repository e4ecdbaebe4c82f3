"""The verbs of a hosted world: the host's own, and those of the modules that need no space."""

from copy import copy
from functools import partial
from typing import Any

from pydantic import create_model

from aether.core.facts import Value
from aether.core.patterns import ACTOR, filled
from aether.domain.actions import Action
from aether.domain.events import WorldEvent
from aether.domain.hosted import HOST, parts_of, put_near
from aether.domain.records import HostVerb
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.faculties import NEAR, AbilityRegistry
from aether.engine.host_events import host_event
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import TARGET, Role
from aether.engine.verbs import ActionRegistry
from aether.errors import AetherValidationError

SPEAKING = frozenset(
    {
        *(Role.TELL, Role.ASK, Role.REPLY, Role.DECLINE, Role.CONFIDE, Role.ANNOUNCE),
        *(Role.WRITE_TO, Role.OWN_UP, Role.BLAME, Role.ASK_TO_ACT),
    }
)
_NEEDING_SPACE = frozenset(Role) - SPEAKING - {Role.GESTURE, Role.PAY, Role.BORROW_MONEY, Role.REMAIN, Role.PASS_TIME}


class _Verbs:
    """Those of one world, kept until its host's verbs or the modules' change."""

    def __init__(self, tables: WorldTables) -> None:
        self.made_from: object = None
        self.modules: ModuleRegistry
        tables.host_verbs.watch(lambda *_: setattr(self, "made_from", None))


def modules_in(tables: WorldTables, modules: ModuleRegistry) -> ModuleRegistry:
    """The registry as a world's characters and players have it."""
    if not tables.is_hosted:
        return modules
    kept: _Verbs = tables.derived.get(_Verbs) or tables.derived.setdefault(_Verbs, _Verbs(tables))
    if kept.made_from is not None and modules is kept.modules:
        return modules
    if kept.made_from is not (edition := modules.actions.derived(_edition)):
        kept.modules, kept.made_from = _for_a_host(tables, modules), edition
    return kept.modules


def _edition(_: ActionRegistry) -> object:
    """Another, whenever the verbs have changed."""
    return object()


def _for_a_host(tables: WorldTables, modules: ModuleRegistry) -> ModuleRegistry:
    own = copy(modules)
    own.abilities = AbilityRegistry()
    own.actions = ActionRegistry(own.abilities)
    for spec in modules.actions.specs.values():
        if _NEEDING_SPACE.isdisjoint(spec.roles) and spec.action_type not in tables.host_verbs.rows:
            own.actions.restore(spec)
    for name, verb in sorted(tables.host_verbs.rows.items()):
        fields: dict[str, Any] = {part: (Value, ...) for part in parts_of(verb) if part != TARGET}
        handler = partial(_played_out, verb)
        own.actions.register(
            name, HOST, create_model(name, **fields), handler, needs=verb.needs, achieves=verb.achieves
        )
    return own


def _played_out(verb: HostVerb, world: World, action: Action) -> list[WorldEvent]:
    """The host has done it, so what it needs is not asked."""
    tables, actor, name, parts = tables_of(world), action.actor_id, action.data.type, action.data.parameters
    if action.target_id is None and TARGET in parts_of(verb):
        raise AetherValidationError(f"{name} needs a target.")
    bindings = {f"?{part}": value for part, value in parts.items()} | {ACTOR: actor, f"?{TARGET}": action.target_id}
    achieved = [filled(fact, bindings) for fact in verb.achieves]
    for fact in achieved:
        if fact.attribute == NEAR:
            _bring_together(tables, str(fact.subject), str(fact.value), parting=fact.denied)
    facts = [fact for fact in achieved if fact.attribute != NEAR]
    main_part = [f"{{{part}}}" for part in sorted(parts_of(verb), key=lambda part: part != TARGET)[:1]]
    deed_done = " ".join([name.replace("_", " "), *main_part])
    text = verb.wording or str(world.template("intention.done")).replace("{deed}", deed_done)
    deed = host_event(
        world, name, actor, action.target_id, text=text, facts=facts, parts=parts, importance=verb.importance
    )
    return [deed]


def _bring_together(tables: WorldTables, one: str, other: str, *, parting: bool) -> None:
    for who, name in ((one, other), (other, one)):
        if who in tables.characters.rows and who != name:
            near = {*tables.nearness.rows.get(who, ())}
            put_near(tables, who, near - {name} if parting else near | {name})
