"""The verb for a deed that no module declares: one of the world's own, or any that English has a word for."""

from aether.core.verb_phrases import PIECE, with_parameters
from aether.domain.records import OwnVerb
from aether.domain.tables import tables_of
from aether.language.en import deeds as english
from aether.language.templates import slots_of
from aether.modules.base import Action, ModuleRegistry, Refusal, Role, World, WorldEvent, worded
from aether.modules.everyday.doing import DeedParams, Doing, Named


class ImproviseParams(DeedParams):
    deed: Named
    """The name of one of the world's verbs. Or else an English one, with any small words after it: "lean against"."""
    joiner: Named = "with"
    """The word before `other_id`, in such a deed."""


def improvise(world: World, action: Action) -> list[WorldEvent]:
    params = ImproviseParams(**action.data.parameters)
    if verb := tables_of(world).verbs.rows.get(params.deed):
        doing = Doing(world, action, params.deed)
        return doing.told(_wording_of(verb, doing), verb.otherwise)
    name, *small_words = params.deed.split(" ")
    if not english.is_a_verb(name) or not {params.joiner, *small_words} <= english.PARTICLES | english.PREPOSITIONS:
        raise Refusal("deed.unknown")
    doing = Doing(world, action, name)
    rest = " ".join([*small_words, *["{thing}"] * bool(doing.thing), *[params.joiner, "{other}"] * bool(doing.other)])
    if name in english.GESTURES:
        return doing.told(as_wording(f"{name} {rest}"), "")
    otherwise = "" if doing.thing in world.characters else world.template("deed.attempt.otherwise")
    return doing.told(as_wording(worded(world, "deed.attempt", deed=f"{name} {rest}")), otherwise or "")


def _wording_of(verb: OwnVerb, doing: Doing) -> str:
    """The author's that names most of what was given. With none, one is made from the phrase."""
    given = {slot for slot, value in (("thing", doing.thing), ("other", doing.other)) if value}
    plain = next((each for each in map(as_wording, verb.phrases) if _things_in(each) == given), None)
    if plain is None:
        raise Refusal("deed.unknown" if given else "deed.needs_a_thing")
    fitting = (each for each in verb.wordings if _things_in(each) <= given)
    return max(fitting, key=lambda each: len(_things_in(each)), default=plain)


def as_wording(phrase: str) -> str:
    """A phrase as a template: "pray at|to {thing}" gives "{actor} [pray] at {thing}."."""
    pieces = (each for each in PIECE.findall(with_parameters(phrase)) if not each[0] or each[1])
    verb, *rest = (f"{{{name.removesuffix('_id')}}}" if name else word.split("|")[0] for _, name, _, word in pieces)
    return " ".join([f"{{actor}} [{verb}]", *rest]) + "."


def _things_in(wording: str) -> set[str]:
    return set(slots_of(wording)) - {"actor"}


def declare(registry: ModuleRegistry, module: str) -> None:
    parts = {"deed": "deed", "thing": "thing_id", "other": "other_id", "joiner": "joiner"}
    registry.actions.register(
        "improvise", module, ImproviseParams, improvise, roles={Role.IMPROVISE: parts, Role.EVERYDAY: {}}
    )
