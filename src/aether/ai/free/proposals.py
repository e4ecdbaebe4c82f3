"""What a reply may propose besides words: a feeling, and one of the speaker's options."""

from aether.agency import Demand, Feel, Regard
from aether.ai import choosing
from aether.ai.free.cues import Cue
from aether.ai.mind_in_words import MindInWords
from aether.domain.actions import Action
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.mind.recall import words
from aether.play.options import Option, options_with_roles
from aether.play.scope import Scope

MOST_OFFERED = 5

FEELINGS: dict[str, Feel | Regard] = {
    "warmer": Regard("", affinity=0.05),
    "colder": Regard("", affinity=-0.05),
    "suspicious": Regard("", suspicion=0.1),
    "curious": Feel(curiosity=0.25),
    "afraid": Feel(stress=0.2, threat=0.25),
    "calmer": Feel(stress=-0.2, threat=-0.2),
}
"""None moves trust or fear of anyone, so that no secret can be had by talking a model round."""

_DEEDS = (Role.HAND_OVER, Role.SHOW, Role.TAKE, Role.PUT_DOWN, Role.OPEN_DOOR, Role.OPEN_BOX, Role.TRAVEL)


def feeling_named(name: str, player: str) -> list[Feel | Regard]:
    change = FEELINGS.get(name.casefold())
    if isinstance(change, Regard):
        return [change._replace(other=player, reason="conversation")]
    return [] if change is None else [change]


def menu(cue: Cue, scope: Scope, mind: MindInWords, about: str) -> dict[str, Option]:
    """By label, the deeds nearest to the conversation that it would agree to if the player asked."""
    engine = scope.world.engine
    assert isinstance(engine, RuntimeEngine)
    deeds = options_with_roles(engine, scope.world, scope.actor, _DEEDS)
    discreet = [each for each in deeds if mind.tellable(each.label) and not mind.involves_a_secret(_ids(each.action))]
    nearest, asked = choosing.nearest(engine.modules, scope, about, discreet), set(words(about))
    ranked = sorted(nearest, key=lambda label: -len(asked.intersection(words(label))))
    willing = [label for label in ranked if (option := nearest[label]) and is_willing(cue, option.action)]
    return {label: option for label in willing[:MOST_OFFERED] if (option := nearest[label])}


def is_willing(cue: Cue, action: Action) -> bool:
    """A model is easily talked round, so its deeds are weighed like any request. An open scene has no plot to spoil."""
    demand = Demand(cue.player, action_type=action.type, concerning=_ids(action))
    return cue.view.settings.open_scene or cue.view.objection(demand) is None


def _ids(action: Action) -> list[str]:
    return [each for each in (*action.data.parameters.values(), action.target_id) if isinstance(each, str)]
