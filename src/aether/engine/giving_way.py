"""Built-in modules that came after the first release give way, so that a program's own `buy` or `strike` stays its own.

Whichever is installed first, the other module keeps its verb or event of the same name, and its wording.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aether.engine.registries import ModuleRegistry

_LATER_MODULES = {f"aether.modules.{name}" for name in ("property", "harm", "trade", "promises", "persuasion")}


def gives_way(module: object) -> bool:
    return type(module).__module__ in _LATER_MODULES


@contextmanager
def giving_way(registry: "ModuleRegistry", module: str) -> Iterator[None]:
    """Whatever the block registers, what others had registered stays."""
    verbs = {name: spec for name, spec in registry.actions.specs.items() if spec.module_name != module}
    events = {name: spec for name, spec in registry.events.specs.items() if spec.module_name != module}
    wordings, attributes = dict(registry.templates.wordings), dict(registry.attributes.declared)
    goal_kinds = dict(registry.goal_kinds.kinds)
    yield
    for name, spec in list(registry.actions.specs.items()):
        if spec.module_name == module:
            registry.actions.restore(verbs.get(name) or replace(spec, gives_way=True))
    registry.yielded_events |= {
        name: module for name, spec in registry.events.specs.items() if spec.module_name == module
    }
    registry.events.specs.update(events)
    registry.templates.wordings.update(wordings)
    registry.attributes.declared.update(attributes)
    registry.goal_kinds.kinds.update(goal_kinds)


def drop_stale_reactions(registry: "ModuleRegistry") -> None:
    """A module's reaction to its own event would not understand another's of that name."""
    for name, module in registry.yielded_events.items():
        if registry.events.specs[name].module_name != module:
            registry.reactions.specs.get(name, {}).pop(module, None)
