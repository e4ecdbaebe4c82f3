"""A verb's one declaration: what it does, how it is typed, what it is for, and how characters plan with it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from aether.core.facts import LOCATION, Fact
from aether.core.verb_phrases import check_phrase, slot_names
from aether.domain.actions import Action, WorldAction
from aether.domain.events import WorldEvent
from aether.domain.world import World
from aether.engine.attempts import Judgement
from aether.engine.faculties import Ability, AbilityRegistry
from aether.engine.named_specs import NamedSpecs
from aether.engine.roles import TARGET, Role, Roles
from aether.errors import AetherValidationError, UnknownActionError

Handler = Callable[[World, Action], Iterable[WorldEvent]]
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ActionSpec:
    action_type: str
    module_name: str
    parameter_model: type[BaseModel]
    handler: Handler
    required_capability: str
    phrases: tuple[str, ...]
    covert: bool
    confirm: bool
    while_asleep: bool
    minutes: Callable[[Action], int] | None
    known_parameters: frozenset[str] | None
    """None if the model takes any."""
    habits: tuple[str, ...]
    worth_trying: Judgement | None
    worth_offering: Judgement | None
    declared_roles: Roles
    roles: Roles
    """Those that were declared, and those that follow from what it achieves."""
    abilities: tuple[Ability, ...] = ()
    gives_way: bool = False
    """Whether it is a built-in one that yields to a program's own verb of its name, or for its words."""

    @property
    def goes_by_exits(self) -> bool:
        """Whether it is travel that leads where the room's exits do, as walking does."""
        return Role.TRAVEL in self.roles and not any(_moves_actor(each.achieves) for each in self.abilities)

    @property
    def required_parameters(self) -> set[str]:
        fields = self.parameter_model.model_fields
        return {field.alias or name for name, field in fields.items() if field.is_required()}

    def takes(self, parameter: str) -> bool:
        return self.known_parameters is None or parameter in self.known_parameters

    def is_target(self, name: str) -> bool:
        """A parameter that is itself called "target" comes first."""
        return name == TARGET and TARGET not in self.parameter_model.model_fields

    def fill(self, role: str, /, **parts: Any) -> tuple[dict[str, Any], str | None]:
        """The parameters and the target that play these parts. A part that the verb has no place for is dropped."""
        mapped, parameters, target = self.roles[role], {}, None
        for part, value in parts.items():
            name = mapped.get(part, part)
            if value is not None and self.is_target(name):
                target = value
            elif value is not None and self.takes(name):
                parameters[name] = value
        return parameters, target

    def part(self, role: str, name: str, parameters: Mapping[str, Any], target: str | None = None) -> Any:
        """What plays this part in an action, or None."""
        parameter = self.roles[role].get(name, name)
        return target if self.is_target(parameter) else parameters.get(parameter)


BuiltIn = Callable[[str], ActionSpec | None]
"""Finds the built-in verb of a name, whether or not it is installed."""


class ActionRegistry(NamedSpecs[ActionSpec]):
    _what, _unknown = "action", UnknownActionError

    def __init__(self, abilities: AbilityRegistry, built_in: BuiltIn | None = None) -> None:
        super().__init__()
        self._built_in = built_in
        self._abilities = abilities
        self._derived: dict[Callable[..., Any], Any] = {}
        abilities.on_register = self._note_abilities

    def register(
        self,
        action_type: str,
        module_name: str,
        parameter_model: type[BaseModel],
        handler: Handler,
        *,
        required_capability: str | None = None,
        phrases: Sequence[str] = (),
        habits: Sequence[str] = (),
        roles: Roles | None = None,
        worth_trying: Judgement | None = None,
        worth_offering: Judgement | None = None,
        covert: bool = False,
        confirm: bool = False,
        while_asleep: bool = False,
        minutes: Callable[[Action], int] | None = None,
        needs: Sequence[Fact] = (),
        achieves: Sequence[Fact] = (),
    ) -> None:
        """Declare a verb, in place of any other of that name.

        - `phrases` are how a player types it. `habits` are understood too, but never offered or shown.
        - `roles` say what it is for. With none, it keeps those of the verb that it replaces, if they still fit.
        - `worth_trying(attempt)` is False if the actor can tell that it would come to nothing. Then it is no option,
          and the parser prefers another reading. `worth_offering(attempt)` bears on options alone.
        - A `covert` action does not bring its actor out of hiding.
        - One to `confirm` is too grave to run on a guess at what was typed.
        - `minutes` is how many ticks it takes in a turn, if not one.
        - With `needs` and `achieves`, characters plan with it: see `AbilityRegistry`.
        """
        declared = _read_roles(action_type, roles or {})
        spec = ActionSpec(
            action_type=action_type,
            module_name=module_name,
            parameter_model=parameter_model,
            handler=handler,
            required_capability=required_capability or action_type,
            phrases=_listed(phrases),
            covert=covert,
            confirm=confirm,
            while_asleep=while_asleep,
            minutes=minutes,
            known_parameters=_parameters_of(parameter_model),
            habits=_listed(habits),
            worth_trying=worth_trying,
            worth_offering=worth_offering,
            declared_roles=declared,
            roles=declared,
        )
        _check(spec)
        replaced = self.specs.get(action_type)
        heir = self._as_heir(spec) if roles is None else None
        if replaced:
            self._abilities.forget(action_type)
        self.specs[action_type] = heir or spec
        for kept in heir.abilities if heir and not achieves else ():
            self._abilities.register(action_type, needs=kept.needs, achieves=[kept.achieves])
        self._abilities.register(action_type, needs=needs, achieves=achieves)

    def restore(self, spec: ActionSpec) -> None:
        """Put a verb in place just as it was declared."""
        self._abilities.forget(spec.action_type)
        for ability in spec.abilities:
            self._abilities.register(spec.action_type, needs=ability.needs, achieves=[ability.achieves])
        self.specs[spec.action_type] = spec
        self._derived.clear()

    def with_role(self, role: str) -> Sequence[ActionSpec]:
        """The verbs that have a role, in the order in which they were declared."""
        return self.derived(_by_role).get(role, ())

    def action_for(self, actor_id: str, role: str, /, **parts: Any) -> Action | None:
        """An action of the first verb that has the role and needs nothing but these parts."""
        for spec in self.with_role(role):
            parameters, target = spec.fill(role, **parts)
            if spec.required_parameters <= parameters.keys():
                data = WorldAction(type=spec.action_type, parameters=parameters)
                return Action(actor_id=actor_id, target_id=target, data=data)
        return None

    def derived(self, work_out: Callable[["ActionRegistry"], T]) -> T:
        """What a function works out from the verbs, kept until they change."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        found: T = self._derived[work_out]
        return found

    def _as_heir(self, spec: ActionSpec) -> ActionSpec | None:
        """The verb with what its forerunner was for, so that swapping a handler does not stop minds from using it."""
        earlier = self.specs.get(spec.action_type) or (self._built_in(spec.action_type) if self._built_in else None)
        if earlier is None or earlier.gives_way or not (roles := _roles_that_fit(spec, earlier)):
            return None
        habits = [each for each in earlier.habits if spec.phrases and all(map(spec.takes, slot_names(each)))]
        return replace(
            spec,
            declared_roles=roles,
            habits=spec.habits or tuple(habits),
            worth_trying=spec.worth_trying or earlier.worth_trying,
            worth_offering=spec.worth_offering or earlier.worth_offering,
            abilities=earlier.abilities,
        )

    def _note_abilities(self, action_type: str) -> None:
        if spec := self.specs.get(action_type):
            spec = replace(spec, abilities=tuple(self._abilities.of(action_type)))
            self.specs[action_type] = replace(spec, roles={**_implied_roles(spec), **spec.declared_roles})
            self._derived.clear()


def _listed(phrases: Sequence[str]) -> tuple[str, ...]:
    return (phrases,) if isinstance(phrases, str) else tuple(phrases)


def _parameters_of(model: type[BaseModel]) -> frozenset[str] | None:
    if model.model_config.get("extra") == "allow":
        return None
    return frozenset(name for key, field in model.model_fields.items() for name in (key, field.alias) if name)


def _read_roles(action_type: str, roles: Roles) -> Roles:
    if not isinstance(roles, Mapping) or not all(isinstance(parts, Mapping) for parts in roles.values()):
        raise AetherValidationError(
            f"The roles of {action_type!r} must map each role to its parts, "
            f"as in {{Role.TRAVEL: {{'place': 'room_id'}}}}, not {roles!r}."
        )
    return {role: dict(parts) for role, parts in roles.items()}


def _check(spec: ActionSpec) -> None:
    for phrase in (*spec.phrases, *spec.habits):
        check_phrase(phrase, spec.known_parameters)
    for role, parts in spec.roles.items():
        for part, parameter in parts.items():
            if not _has_place_for(spec, parameter):
                takes = ", ".join(sorted(spec.known_parameters or ())) or "none"
                raise AetherValidationError(
                    f"The role '{role}' of {spec.action_type!r} gives its {part} to {parameter!r}, "
                    f"but the verb's parameters are: {takes}. Name one of them, or TARGET."
                )


def _has_place_for(spec: ActionSpec, name: str) -> bool:
    return name == TARGET or spec.takes(name)


def _roles_that_fit(spec: ActionSpec, earlier: ActionSpec) -> Roles:
    if not all(map(earlier.takes, spec.required_parameters)):
        return {}
    return {
        role: {part: name for part, name in parts.items() if _has_place_for(spec, name)}
        for role, parts in earlier.declared_roles.items()
        # The first part is what the role is about. The others, such as a key, can be spared.
        if _has_place_for(spec, next(iter(parts.values()), TARGET))
    }


def _moves_actor(outcome: Fact) -> bool:
    return outcome.subject == "?actor" and outcome.attribute == LOCATION and not outcome.denied


def _implied_roles(spec: ActionSpec) -> Roles:
    """A verb that puts its actor in a place of its choosing is a way to travel."""
    for ability in spec.abilities:
        place = str(ability.achieves.value)
        if _moves_actor(ability.achieves) and place.startswith("?") and _has_place_for(spec, place[1:]):
            return {Role.TRAVEL: {"place": place[1:]}}
    return {}


def _by_role(verbs: ActionRegistry) -> dict[str, tuple[ActionSpec, ...]]:
    found: dict[str, tuple[ActionSpec, ...]] = {}
    for spec in verbs.specs.values():
        for role in spec.roles:
            found[role] = (*found.get(role, ()), spec)
    return found
