"""The deeds that change nothing, unless an author's rule makes something of them."""

from aether.modules.base import ModuleRegistry
from aether.modules.everyday.doing import declare_deed

DOZE_MINUTES = 10

_ASIDE = "aside|back|away|apart|over|open|up|down|out|in|off"
_WITH = "with|using {other}"
_ATTACK = "hit|strike|punch|attack|kick|slap|beat|thump|smack|bash|stab|kill"
_BREAK = "break|smash|shatter|destroy|wreck|crack|crush|tear|rip"
_FORCE = "force|pry|prise|jemmy|jimmy"
_CUT = "cut|slice|chop|slash|prune|snip|saw"

PHRASES = {
    "push": [
        f"push|press|shove|nudge [{_ASIDE}|on|against] {{thing}}",
        f"push|press|shove {{thing}} {_ASIDE}",
        "push|shove|roll|drag {thing} [to|into] {other:place}",
    ],
    "pull": [f"pull|tug|yank|drag|draw [{_ASIDE}|on|at] {{thing}}", f"pull|tug|yank|drag|draw {{thing}} {_ASIDE}"],
    "turn": ["turn|rotate|twist|spin {thing} [round|around|left|right]", "turn [round|around]"],
    "set": ["set|turn|adjust|tune|wind {thing} to {setting:text}", "set {thing}"],
    "shift": [f"move|shift|part [{_ASIDE}] {{thing}}", f"move|shift|slide {{thing}} {_ASIDE}"],
    "lift": [
        "lift|raise|heft|overturn|upend|flip [up|over] {thing}",
        "lift|raise|turn|flip {thing} up|over",
        "turn over {thing}",
    ],
    "hit": [f"{_ATTACK} [down|in|open] {{thing}}", f"{_ATTACK} {{thing}} down|in|open", f"{_ATTACK} {{thing}} {_WITH}"],
    "break": [
        f"{_BREAK} [open|down|into|up|through] {{thing}}",
        f"{_BREAK} {{thing}} open|down|up|apart",
        f"{_BREAK} [open] {{thing}} [open] {_WITH}",
    ],
    "force": [f"{_FORCE} [open] {{thing}} [open]", f"{_FORCE} [open] {{thing}} [open] {_WITH}"],
    "pick_lock": ["pick [the] lock", "pick [the] lock of|on {thing}", "pick [the] lock with {_:item}"],
    "cut": [f"{_CUT} [open|up|down|through] {{thing}} [open]", f"{_CUT} {{thing}} {_WITH}"],
    "burn": [
        "burn|ignite|torch [down] {thing}",
        f"burn|ignite {{thing}} {_WITH}",
        "set fire|light to {thing}",
        "set {thing} alight|ablaze",
        "set {thing} on fire",
    ],
    "tie": ["tie|attach|fasten|bind|knot [up] {thing} [up]", "tie|attach|fasten|bind {thing} to|with|round {other}"],
    "untie": ["untie|detach|loosen {thing}", "untie|detach {thing} from {other}"],
    "dig": [
        "dig [here|down]",
        "dig for {_:text}",
        "dig a hole",
        "dig [in|up|into|under|through|around|round] {thing}",
        f"dig [in] {{thing}} {_WITH}",
    ],
    "climb": ["climb|scale|clamber [up|down|over|on|onto|through|out|into] [of] {thing}", "climb"],
    "jump": ["jump|leap [up|down] [and] [down]", "jump|leap on|over|off|in|into|onto|across|out [of] {thing}"],
    "swim": [
        "swim|wade [away|back|ashore|across|out]",
        "swim [back] to|for {_:text}",
        "swim|wade|dive|paddle [in|into|across|to|through|out] [to] {thing}",
    ],
    "approach": [
        "approach {thing}",
        "go|walk|move|step [over|up|closer|further|deeper] to|into|towards|toward {thing}",
        "go|walk|step [out] on|onto|across|along|down|up|behind {thing}",
    ],
    "touch": ["touch|feel|stroke|pat|pet|poke|prod|caress {thing}", f"touch|poke|prod {{thing}} {_WITH}"],
    "rub": [
        "rub|polish|wipe|clean|brush|scour [off] {thing}",
        "rub|wipe|clean|brush {_:text} off|from {thing}",
        f"rub|polish|wipe|clean {{thing}} {_WITH}",
    ],
    "squeeze": ["squeeze|squash|wring {thing}"],
    "smell": ["smell|sniff [around]", "smell|sniff [at] {thing}"],
    "taste": ["taste|lick|sample {thing}"],
    "listen": ["listen|hear [to|at|for] {thing}", "listen [around]"],
    "knock": ["knock|rap|tap|bang|pound [on|at] {thing}", "knock"],
    "wave": [
        "wave [hands|hand|hello|goodbye]",
        "wave [hello|goodbye] at|to {thing}",
    ],
    "brandish": [
        "wave|brandish|swing|flourish {thing}",
        "wave|brandish|swing {thing} at {other}",
        "swing on {thing}",
        "hold up {thing}",
        "hold {thing} up",
        "hold {thing} [up] to|near|over {other}",
    ],
    "kiss": ["kiss {thing}"],
    "hug": ["hug|embrace|cuddle {thing}"],
    "sing": ["sing [a] [song]", "sing {_:text}", "sing [a] [song] to|for {thing}"],
    "shout": ["shout|yell|scream|holler", "shout|yell|scream|call [out] for help", "yell|scream|shout at {thing}"],
}
"""By verb. Those that are listed first win a tie."""


def declare(registry: ModuleRegistry, module: str) -> None:
    for deed, habits in PHRASES.items():
        declare_deed(registry, module, deed, habits)
    napping = [
        "sleep|nap|doze|snooze [off]",
        "go to sleep|bed",
        "take|have a nap",
        "sleep|nap|doze until|till|for {_:text}",
        "take|have a nap until|till|for|in|on {_:text}",
        "sleep|nap|doze in|on {thing}",
    ]
    declare_deed(registry, module, "doze", napping, minutes=lambda _: DOZE_MINUTES)
