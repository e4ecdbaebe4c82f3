"""What modules register: verbs, events, wording, perception handlers, reactions and components."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from aether.core.facts import Attribute
from aether.domain.events import WorldEvent
from aether.domain.world import World
from aether.engine.faculties import (
    AbilityRegistry,
    AuditRegistry,
    GoalKindRegistry,
    MotiveRegistry,
    ResponseRegistry,
    StrategyRegistry,
)
from aether.engine.giving_way import drop_stale_reactions, gives_way, giving_way
from aether.engine.named_specs import NamedSpecs
from aether.engine.tick import SystemRegistry
from aether.engine.verbs import ActionRegistry, BuiltIn
from aether.engine.viewpoints import Viewpoint
from aether.errors import AetherValidationError, ModuleNotFoundError, UnknownEventError
from aether.journal.component import Component
from aether.language.en.events import ENGINE_TEMPLATES
from aether.language.templates import check_slots
from aether.mind.records import MemoryCategory
from aether.rules.registry import RuleRegistry

Reaction = Callable[[World, WorldEvent], None]


@dataclass(frozen=True, slots=True)
class EventSpec:
    event_type: str
    module_name: str
    attribute_model: type[BaseModel]
    importance: float
    emotional_weight: float
    category: MemoryCategory
    sense: Literal["sight", "sound"]
    free_text: tuple[str, ...]
    viewpoints: Callable[[World, WorldEvent], Iterable[Viewpoint]] | None
    tags: tuple[str, ...]
    """Of the memories of it."""


class EventRegistry(NamedSpecs[EventSpec]):
    _what, _unknown = "event", UnknownEventError

    def __init__(self, templates: dict[str, str]) -> None:
        super().__init__()
        self._templates = templates

    def register(
        self,
        event_type: str,
        module_name: str,
        attribute_model: type[BaseModel],
        *,
        wording: str | None = None,
        importance: float = 0.25,
        emotional_weight: float = 0.0,
        category: MemoryCategory = MemoryCategory.ENVIRONMENTAL,
        sense: Literal["sight", "sound"] = "sight",
        free_text: Sequence[str] = (),
        viewpoints: Callable[[World, WorldEvent], Iterable[Viewpoint]] | None = None,
    ) -> None:
        """Declare an event, and how it is perceived.

        `wording` is one template for every viewpoint, memory and narration alike. `free_text` names the attributes
        that hold someone's words, which are stored so that they can be erased. A sound can be overheard.
        """
        if not (0 <= importance <= 1 and 0 <= emotional_weight <= 1):
            raise AetherValidationError(f"The importance and emotional weight of {event_type!r} must be from 0 to 1.")
        if wording and viewpoints is None and attribute_model.model_config.get("extra") != "allow":
            known = {"actor", "target", *attribute_model.model_fields, *attribute_model.model_computed_fields}
            check_slots(wording, known, f"The wording of {event_type}")
        self.specs[event_type] = EventSpec(
            event_type,
            module_name,
            attribute_model,
            float(importance),
            float(emotional_weight),
            MemoryCategory(category),
            sense,
            tuple(free_text),
            viewpoints,
            (event_type,),
        )
        if wording is not None:
            self._templates[event_type] = wording


class PerceptionRegistry(NamedSpecs[Callable[[World, str, WorldEvent], Any]]):
    def register(self, event_type: str, module_name: str, handler: Callable[[World, str, WorldEvent], Any]) -> None:
        """Word an event in code, once for each witness, in place of its template. It returns a Perception or None."""
        self.specs[event_type] = handler


class ReactionRegistry(NamedSpecs[dict[str, Reaction]]):
    def register(self, event_type: str, module_name: str, reaction: Reaction) -> None:
        """Run after each event of this type, in the same step, once its witnesses have perceived it."""
        others = self.specs.get(event_type, {})
        self.specs[event_type] = dict(sorted({**others, module_name: reaction}.items()))


class TemplateRegistry:
    def __init__(self) -> None:
        self.wordings = dict(ENGINE_TEMPLATES)

    def register(self, templates: Mapping[str, str]) -> None:
        """Wording by key, for viewpoints and refusals. A world can override any of it."""
        self.wordings.update(templates)


class AttributeRegistry:
    def __init__(self) -> None:
        self.declared: dict[str, Attribute] = {}
        self.importances: dict[str, float] = {}

    def register(
        self,
        name: str,
        *,
        many: bool = False,
        changes: bool = False,
        wording: str | None = None,
        denial: str | None = None,
        importance: float = 0.0,
    ) -> None:
        """As `world.declare_attribute`, for every world that does not declare it for itself."""
        for template in filter(None, (wording, denial)):
            check_slots(template, ("subject", "attribute", "value"), f"The wording of {name}")
        if not 0 <= importance <= 1:
            raise AetherValidationError(f"The importance of {name!r} must be from 0 to 1.")
        self.declared[name] = Attribute(many, changes, wording, denial)
        self.importances[name] = importance


class ComponentRegistry:
    def __init__(self) -> None:
        self.declared: dict[str, Component[Any]] = {}

    def register(self, component: Component[Any]) -> None:
        """Declare a table, so that it is upgraded on loading and its rows go with a removed entity."""
        if component.name.startswith("aether."):
            raise AetherValidationError(f"Names that start with 'aether.' are the engine's own: {component.name!r}.")
        self.declared[component.name] = component


class ModuleRegistry:
    def __init__(self, built_in: BuiltIn | None = None) -> None:
        self.templates = TemplateRegistry()
        self.abilities = AbilityRegistry()
        self.actions = ActionRegistry(self.abilities, built_in)
        self.systems = SystemRegistry()
        self.strategies = StrategyRegistry()
        self.audits = AuditRegistry()
        self.goal_kinds = GoalKindRegistry()
        self.motives = MotiveRegistry()
        self.responses = ResponseRegistry()
        self.attributes = AttributeRegistry()
        self.rules = RuleRegistry()
        self.events = EventRegistry(self.templates.wordings)
        self.perceptions = PerceptionRegistry()
        self.reactions = ReactionRegistry()
        self.components = ComponentRegistry()
        self.installed: dict[str, Any] = {}
        self.yielded_events: dict[str, type[BaseModel]] = {}
        """The events that give way, each with the attributes that it has unless it has done so."""
        self.yielded_reactions: set[tuple[str, str]] = set()
        """The reactions that give way with their events: by event and module."""

    def install(self, module: Any) -> None:
        if isinstance(module, type) or not getattr(module, "name", "") or not hasattr(module, "register"):
            raise AetherValidationError(f"Expected an instance of an AetherModule that has a name, not {module!r}.")
        with giving_way(self, module.name) if gives_way(module) else nullcontext():
            module.register(self)
        drop_stale_reactions(self)
        self.installed[module.name] = module

    def get(self, name: str) -> Any:
        if name not in self.installed:
            raise ModuleNotFoundError(f"No module {name!r} is installed. Installed: {', '.join(self.installed)}.")
        return self.installed[name]

    def list_actions(self) -> list[str]:
        return list(self.actions.specs)

    def list_events(self) -> list[str]:
        return list(self.events.specs)

    def list_perceptions(self) -> list[str]:
        """The events that say how they are perceived, by a template or a handler."""
        worded = self.templates.wordings.keys() | self.perceptions.specs.keys()
        return [name for name, spec in self.events.specs.items() if name in worded or spec.viewpoints]
