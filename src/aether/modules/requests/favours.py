"""What can only be asked of someone: to come along, to wait, to stop following, to go away or to stand aside.

They are verbs so that they can be typed, weighed and named in rules like any other. `behaviour` carries them out.
"""

from aether.core.deferred import DeferredModel
from aether.modules.base import Action, ModuleRegistry, Refusal, Role, World, WorldEvent

# Roles, so that a module's own verb is weighed as these are.
ESCORT = "escort"
REMAIN = Role.REMAIN
STOP_ESCORTING = "stop_escorting"
WITHDRAW = "withdraw"
STAND_ASIDE = "stand_aside"
KEEP_SILENT = "keep_silent"
PRESS = "press"
"""To bribe or threaten."""

_LETTING_PASS = [
    "let me|us pass|past|by|through|in|out|up|down|upstairs|downstairs|inside",
    "let me|us go|get past|by|through|in|out|up|down|upstairs|downstairs|inside",
    "let me|us into|up|down|through {_:text}",
    "stand|step|move aside",
    "get out of my|the way",
    "look the other way",
]


class NoParams(DeferredModel):
    pass


def only_when_asked(world: World, action: Action) -> list[WorldEvent]:
    raise Refusal("request.only_asked")


def declare(registry: ModuleRegistry, module: str) -> None:
    for verb, role, habits in (
        ("come_along", ESCORT, ["follow|accompany me", "come [along] with me", "come along", "stay with me"]),
        ("stay_put", REMAIN, ["wait|stay here|there [for] [me]", "stay [put|behind]", "stay where you are"]),
        ("part_company", STOP_ESCORTING, ["stop following [me]"]),
        ("go_away", WITHDRAW, ["go away", "leave", "get lost", "leave me|us [alone]", "leave your|his|her|their post"]),
        ("let_pass", STAND_ASIDE, _LETTING_PASS),
    ):
        registry.actions.register(verb, module, NoParams, only_when_asked, habits=habits, roles={role: {}})
