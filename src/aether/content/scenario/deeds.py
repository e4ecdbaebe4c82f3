"""The actions of a prologue and a schedule."""

from typing import Any

from pydantic import ValidationError

from aether.content.problems import Place, Problems, did_you_mean
from aether.content.scenario import models
from aether.content.scenario.fields import FactEntry
from aether.domain.actions import Action, WorldAction
from aether.engine.registries import ModuleRegistry
from aether.journal.component import explain
from aether.limits import quoted


def action_of(deed: models.Deed) -> Action:
    parameters: dict[str, Any] = dict(deed.parameters)
    for name in models.FACT_PARAMETERS:
        if written := parameters.get(name):
            fact = FactEntry.model_construct(**written).fact
            parameters[name] = fact._replace(at=tuple(fact.at)) if isinstance(fact.at, list) else fact
    data = WorldAction(type=deed.action or "", parameters=parameters)
    return Action(actor_id=deed.actor or "", target_id=deed.target, data=data)


def check_action(modules: ModuleRegistry, problems: Problems, place: Place, deed: models.Deed) -> None:
    if deed.action is None:
        return
    verbs = modules.actions.specs
    if deed.action not in verbs:
        problems.add(
            (*place, "action"),
            f"No installed module has the action {quoted(deed.action)}.{did_you_mean(deed.action, verbs)} "
            "List its module under `modules`, or pass it to `aether.use` before loading.",
        )
        return
    known = verbs[deed.action].known_parameters
    unknown = [name for name in deed.parameters if known is not None and name not in known]
    for name in unknown:
        hint = did_you_mean(name, sorted(known or ())) or f" It takes: {', '.join(sorted(known or ()))}."
        problems.add((*place, "parameters", name), f"{deed.action} has no such parameter.{hint}")
    if not unknown:
        try:
            verbs[deed.action].parameter_model.model_validate(action_of(deed).data.parameters)
        except ValidationError as error:
            problems.add((*place, "parameters"), f"Bad parameters for {deed.action}: {explain(error)}.")
