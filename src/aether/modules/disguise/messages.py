"""The wording of unmasking and introducing."""

CAME_BY = "came_by"

MESSAGES = {
    "unmasked": "{actor} [pull] {item_id} off {target}.",
    "unmask.nothing": "{person} [be] not in any disguise that {actor} can see.",
    "unmask.resisted": "{person} [jerk] back out of reach.",
    "introduce.self": "I am {name}.",
    "introduce.other": "This is {name}.",
    "introduce.unknown": "{actor} [do/does/did] not know who that is.",
    "introduce.no_way": "There is no way to say that here.",
    "line.incognito": "That is my own affair.|Nobody you need remember.|Would I dress like this, and then say?",
    "line.incognito.named": "I couldn't tell you.|That name means nothing to me.",
    "line.imposture": "I am {name}, as anyone can see.",
    "line.one_of": "One of {name}, as anyone can see.",
}

WORDINGS = {CAME_BY: ("{subject} came by {value} only afterwards", "{subject} had {value} all along")}
