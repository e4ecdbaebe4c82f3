"""What can be wrong with a rule that only the installed modules can tell."""

from collections.abc import Collection

from aether.core.facts import Value
from aether.core.patterns import is_variable
from aether.domain.hosted import A_NAME
from aether.engine.host_events import OBSERVED
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.errors import AetherValidationError
from aether.language.en.deeds import infinitive, is_a_verb
from aether.language.suggestions import closest
from aether.language.templates import slots_of
from aether.limits import quoted
from aether.rules.effects import Effect, TakeUp, Try
from aether.rules.rule import ANYTHING, DEED_DONE, Moment, Rule
from aether.rules.written import BadRuleError, Place


def check(modules: ModuleRegistry, rule: Rule, own_verbs: Collection[str] = (), *, hosted: bool = False) -> None:
    if rule.moment and rule.moment.what == DEED_DONE:
        _check_deed(modules, dict(rule.moment.parts).get("deed"), own_verbs)
    if rule.moment and not _waits_for_a_host(modules, rule.moment, hosted=hosted):
        _check_moment(modules, rule.moment)
    for position, effect in enumerate(rule.every_effect):
        _check_effect(modules, effect, ("then", position) if position < len(rule.effects) else ("then",))


def _waits_for_a_host(modules: ModuleRegistry, moment: Moment, *, hosted: bool) -> bool:
    """A host may report events of any type, with any parts."""
    kind = str(moment.what)
    is_its_own = hosted and bool(A_NAME.fullmatch(kind)) and kind not in modules.events.specs
    return moment.kind == "event" and (is_its_own or kind == OBSERVED)


def _check_deed(modules: ModuleRegistry, wanted: Value, own_verbs: Collection[str]) -> None:
    """A word that is typed for a verb of another name, as "tug" is for `pull`, would never be heard of."""
    everyday = modules.actions.with_role(Role.EVERYDAY)
    if not everyday:
        raise BadRuleError(("on",), "`did` needs `everyday` under `modules`.")
    names = [*own_verbs, *(spec.action_type for spec in everyday)]
    if wanted is None or is_variable(wanted) or str(wanted) in map(infinitive, names):
        return
    word = str(wanted).removeprefix(infinitive(""))
    typed_as = (spec.action_type for spec in everyday for each in spec.habits if word in each.split()[0].split("|"))
    if (meant := next(typed_as, None)) or not is_a_verb(word):
        meant = meant or closest(word, names)
        hint = f"Did you mean {meant!r}?" if meant else "Declare it under `verbs`."
        raise BadRuleError(("on", "did"), f"There is no deed {quoted(word)}. {hint}")


def _check_moment(modules: ModuleRegistry, moment: Moment) -> None:
    what = str(moment.what)
    if moment.kind == "event":
        check_event(modules, what, ("on",))
        _check_parts(modules, moment)
    for verb in what.split("|") if moment.kind == "requested" else ():
        is_known = verb in (ANYTHING, *modules.actions.specs) or bool(modules.actions.with_role(verb))
        _require(("on", "requested"), "action or role", verb, [*modules.actions.specs], is_known=is_known)


def check_event(modules: ModuleRegistry, what: str, place: Place = ()) -> None:
    noticed = (
        key for key in modules.templates.wordings if key.partition(".")[0] in ("noticed", "goal", *modules.events.specs)
    )
    is_known = what in modules.events.specs or what in modules.templates.wordings
    _require(place, "event", what, [] if is_known else [*modules.events.specs, *noticed], is_known=is_known)


def _check_parts(modules: ModuleRegistry, moment: Moment) -> None:
    """A viewpoint may add slots of its own, so any that one of the event's wordings has will do."""
    kind = str(moment.what).partition(".")[0]
    spec = modules.events.specs.get(kind)
    if spec and spec.attribute_model.model_config.get("extra") == "allow":
        return
    wordings = (each for key, each in modules.templates.wordings.items() if key.partition(".")[0] == kind)
    slots = [slot for each in wordings for slot in slots_of(each)] + [
        *(spec.attribute_model.model_fields if spec else ())
    ]
    known = sorted({"actor", "target", *(slot.removesuffix("_id") for slot in slots)})
    for part in (part for part, _ in moment.parts if part not in (*known, "who")):
        raise BadRuleError(("on",), f"{moment.what} has no part {quoted(part)}. It has: {', '.join(known)}.")


def _check_effect(modules: ModuleRegistry, effect: Effect, place: Place) -> None:
    if isinstance(effect, Try):
        verbs = modules.actions.specs
        _require((*place, "try"), "action", effect.action, [*verbs], is_known=effect.action in verbs)
        fields, known = verbs[effect.action].parameter_model.model_fields, verbs[effect.action].known_parameters
        wrong = [name for name in effect.parameters if known is not None and name not in known]
        missing = [name for name, field in fields.items() if field.is_required() and name not in effect.parameters]
        if wrong or missing:
            fault = f"has no parameter {quoted(wrong[0])}" if wrong else f"needs the parameter {missing[0]!r}"
            raise BadRuleError((*place, "parameters"), f"{effect.action} {fault}. It takes: {', '.join(fields)}.")
    elif isinstance(effect, TakeUp) and effect.kind:
        try:
            modules.goal_kinds.check(effect.kind, effect.want)
        except AetherValidationError as error:
            raise BadRuleError((*place, "goal"), str(error)) from None


def _require(place: Place, what: str, name: str, known: list[str], *, is_known: bool) -> None:
    if not is_known:
        close = closest(name, known)
        hint = f"Did you mean {close!r}?" if close else "Install its module first, or list it under `modules`."
        raise BadRuleError(place, f"No installed module has the {what} {quoted(name)}. {hint}")
