"""Things that can be switched on and off, or lit and put out."""

from functools import partial

from aether.modules.base import Attempt, ModuleRegistry, Refusal, WorldEvent
from aether.modules.everyday.doing import Doing, declare_deed, is_tagged
from aether.modules.everyday.messages import OFF, ON, SWITCHED_ON

SWITCH = "switch"


def switch(doing: Doing, *, on: bool) -> list[WorldEvent]:
    item = doing.item
    if item is None or SWITCH not in item.tags:
        return doing.done("unfit")
    if bool(item.properties.get(SWITCHED_ON)) == on:
        raise Refusal("deed.on_already" if on else "deed.off_already", thing=item.id)
    item.set_property(SWITCHED_ON, on)
    return doing.done()


def _could_be_switched(attempt: Attempt, *, on: bool) -> bool:
    return is_tagged(SWITCH)(attempt) and bool(attempt.sees(attempt.named("item"), SWITCHED_ON)) != on


def declare(registry: ModuleRegistry, module: str) -> None:
    declare_one = partial(declare_deed, registry, module)
    registry.attributes.register(SWITCHED_ON, changes=True, wording=ON, denial=OFF)
    for word, on, synonyms in (("on", True, "activate"), ("off", False, "deactivate")):
        declare_one(
            f"switch_{word}",
            [
                f"switch|turn|flick {word} {{thing}}",
                f"switch|turn|flick {{thing}} {word}",
                f"{synonyms} {{thing:item}}",
            ],
            partial(switch, on=on),
            offered=[f"switch {word} {{thing:item}}"],
            worth_offering=partial(_could_be_switched, on=on),
        )
    declare_one("light", ["light|kindle|relight [up] {thing}", "light {thing} with {other}"], partial(switch, on=True))
    putting_out = ["extinguish|douse|snuff [out] {thing}", "put|blow out {thing}", "put|blow {thing} out"]
    declare_one("put_out", putting_out, partial(switch, on=False))
