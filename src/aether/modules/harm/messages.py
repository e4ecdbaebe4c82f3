"""The wording of harm, and the questions that are about it."""

import re

MESSAGES = {
    "strike.dead": "{person} [be] past hurting.",
    "knock_out.already": "{person} [be] out cold already.",
    "revive.dead": "{person} [be] past all help.",
    "revive.needless": "{person} [need] no reviving.",
    "search_body.awake": "{person} [be] wide awake, and would hardly stand for it.",
    "noticed.daze": "{actor} [feel/feels/felt] sick and dizzy.",
    "noticed.robbed": "{actor} [find/finds/found] {item} gone.",
    "body_searched": "{actor} [search] {target}, turning up nothing.",
    "body_searched.found": "{actor} [search] {target}, turning up {found}.",
}

LINES = {
    "flee.dare_not": "{name} is there",
    "line.hurt": (
        "My head is ringing, and I can taste blood.|Sore, and I cannot stop shaking.|It hurts. How do you think I am?"
    ),
    "line.shaken": "Shaken. I keep seeing what happened to {victim}.|Not well, after what happened to {victim}.",
    "line.horrified": (
        "Sick to my stomach. {victim} is dead, and you ask how I am?|{victim} is dead. I have never known such horror."
    ),
    "line.saw.you.killed": (
        "You killed {victim}. I stood here and watched you do it.|You know what I saw. You killed {victim}."
    ),
    "line.saw.you.struck": "You struck {victim}, and I saw you do it.|You know very well. You struck {victim}.",
    "line.saw.you.struck.me": "You hit me. Have you forgotten so soon?|You struck me, as you know very well.",
    "line.saw.you.killed.me": "You killed me. I have not forgotten it.",
    "line.saw.someone.killed": (
        "{culprit} killed {victim}. I saw it, and I wish I had not.|"
        "It was {culprit}. {culprit} killed {victim}, right in front of me."
    ),
    "line.saw.someone.struck": (
        "{culprit} struck {victim}. I saw it myself.|{culprit} went for {victim}, right in front of me."
    ),
    "line.saw.someone.struck.me": "{culprit} hit me. You can see the mark.|It was {culprit} who struck me.",
    "line.saw.someone.killed.me": "{culprit} killed me. I remember that much.",
    "line.saw.nothing": "I was looking the other way.|I saw nothing. Nothing at all.",
    "line.saw.found.dead": "I found {victim} lying dead. I did not see how it happened.",
    "line.saw.found.unconscious": "I found {victim} lying senseless. I did not see how it happened.",
}

_ASKING = r"^(can you tell me |do you know )?"
WHAT_HAPPENED = re.compile(_ASKING + r"(about )?what('s| has)? (just )?happened( here| there)?\b", re.IGNORECASE)
WHO_DID_IT = re.compile(
    _ASKING + r"who (hit|struck|attacked|hurt|punched|beat|knocked|stabbed|killed|murdered|did (this|that|it))\b"
    r"( (him|her|them)\b)?( out\b)?",
    re.IGNORECASE,
)
TO_YOU = re.compile(r"(?<!^can )(?<!^do )\byou\b", re.IGNORECASE)
