"""What came after the first release gives way, so that a program's own `buy` or `strike` stays its own.

Whichever is installed first, the other module keeps its verb or event of the same name, and its wording.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aether.engine.registries import ModuleRegistry

_LATER_MODULES = {
    f"aether.modules.{name}"
    for name in (
        *("property", "harm", "trade", "promises", "persuasion", "disguise", "everyday"),
        *("bonds", "gatherings", "livelihood"),
    )
}


def gives_way(module: object) -> bool:
    return type(module).__module__ in _LATER_MODULES


@contextmanager
def giving_way(registry: "ModuleRegistry", module: str) -> Iterator[None]:
    """Whatever `module` registers in the block, what others had registered stays."""
    verbs, events = dict(registry.actions.specs), dict(registry.events.specs)
    reactions = _reactions(registry)
    wordings, attributes = dict(registry.templates.wordings), dict(registry.attributes.declared)
    goal_kinds = dict(registry.goal_kinds.kinds)
    yield
    for name, verb in list(registry.actions.specs.items()):
        if (earlier := verbs.get(name)) is not verb:
            is_anothers = earlier is not None and earlier.module_name != module
            registry.actions.restore(earlier if earlier and is_anothers else replace(verb, gives_way=True))
    for name, event in list(registry.events.specs.items()):
        if events.get(name) is not event:
            registry.yielded_events[name] = event.attribute_model
    registry.yielded_reactions |= _reactions(registry) - reactions
    registry.events.specs.update({name: event for name, event in events.items() if event.module_name != module})
    registry.templates.wordings.update(wordings)
    registry.attributes.declared.update(attributes)
    registry.goal_kinds.kinds.update(goal_kinds)


def drop_stale_reactions(registry: "ModuleRegistry") -> None:
    """A reaction to a built-in event would not understand another of that name."""
    for name, module in registry.yielded_reactions:
        expected = registry.yielded_events.get(name)
        if expected and registry.events.specs[name].attribute_model is not expected:
            registry.reactions.specs[name].pop(module, None)


def _reactions(registry: "ModuleRegistry") -> set[tuple[str, str]]:
    return {(name, module) for name, by_module in registry.reactions.specs.items() for module in by_module}
