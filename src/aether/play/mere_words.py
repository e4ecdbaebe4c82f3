"""A player's action, with what it speaks of and the character does not know of left as mere words.

A rule refuses to touch what is out of reach. But anything can be spoken of, and the reply would put a name to it.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from aether.core.facts import Fact
from aether.core.verb_phrases import NOUNS
from aether.domain.actions import Action
from aether.engine.registries import ModuleRegistry
from aether.play.parser.grammar import grammar
from aether.play.scope import Scope


def within_knowledge(modules: ModuleRegistry, scope: Scope, action: Action) -> Action:
    parameters = _parameters(modules, scope, action.type, action.data.parameters, requested=False)
    return action.model_copy(update={"data": action.data.model_copy(update={"parameters": parameters})})


def _parameters(modules: ModuleRegistry, scope: Scope, verb: str, given: Mapping[str, Any], *, requested: bool) -> Any:
    """What is malformed is left as it is, for the rules to refuse."""
    spec = modules.actions.specs.get(verb)
    if spec is None:
        return given
    try:
        checked = spec.parameter_model.model_validate(given)
    except ValidationError:
        return given
    kinds = {slot.name: slot.kind for phrase in grammar(modules) if phrase.spec is spec for slot in phrase.slots}
    spoken = dict(given)
    for name, field in spec.parameter_model.model_fields.items():
        key, value = field.alias if field.alias and field.alias in given else name, getattr(checked, name)
        if key not in given:
            continue
        is_an_id = name.endswith(("_id", "_ids")) or kinds.get(name) in NOUNS
        if kinds.get(name) == "command" and isinstance(given[key], dict) and not requested:
            spoken[key] = _command(modules, scope, given[key])
        elif _holds_facts(value) or (requested and is_an_id):
            spoken[key] = _terms(scope, value)
    return spoken


def _command(modules: ModuleRegistry, scope: Scope, command: dict[str, Any]) -> dict[str, Any]:
    """In what someone is asked to do, every id is spoken."""
    parameters = _parameters(modules, scope, str(command.get("type")), command.get("parameters", {}), requested=True)
    return command | {"parameters": parameters, "target_id": _terms(scope, command.get("target_id"))}


def _holds_facts(value: object) -> bool:
    return isinstance(value, Fact) or (isinstance(value, list) and any(isinstance(each, Fact) for each in value))


def _terms(scope: Scope, value: Any) -> Any:
    if isinstance(value, Fact):
        return value._replace(subject=_terms(scope, value.subject), value=_terms(scope, value.value))
    if isinstance(value, list):
        return [_terms(scope, each) for each in value]
    return scope.as_known(value) if isinstance(value, str) else value
