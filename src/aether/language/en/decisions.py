"""What came of each motive that a character weighed."""

CHOSEN = "chosen"
OUTWEIGHED = "it mattered less"
PUT_OFF = "it was put off"
DETAINED = "it could wait, so as to {motive}"
NO_WAY = "no way to do it was known"
NO_OTHER_WAY = "no other way to do it was known"
NOTHING_TO_DO = "there was nothing to do about it"
MUST_STAY = "it would have meant leaving"
OUT_OF_PATIENCE = "patience ran out"
TOLD_FOR = "it told for it"
TOLD_AGAINST = "it told against it"
AUDITED = {"reject": "rejected: {reason}", "replan": "replanned: {reason}", "defer": "deferred: {reason}"}
AGAINST_VALUES = "it goes against {value}"
WATCHED = "someone is watching"

GOALS = {
    "motive.weigh": "weigh what is asked",
    "motive.object": "refuse outright ({reason})",
    "goal.completed": "{actor} [achieve] an aim: “{goal}”",
    "goal.failed": "{actor} [give/gives/gave] up an aim: “{goal}”",
}

RULES = {
    "motive.rule": "follow the rule “{name}”",
    "motive.trigger": "do as the trigger “{name}” has it",
    "rule.feel": "feel it ({amounts})",
    "rule.tie": "think again of {name} ({amounts})",
    "rule.goal": "take up the goal “{goal}”",
    "rule.drop": "give up the goal “{goal}”",
    "rule.agree": "agree to what {name} asks",
    "rule.refuse": "refuse what {name} asks",
    "rule.and": ", and ",
    "refusal.barred": "{guard} [stand/stands/stood] in the way.",
    "refusal.barred.words": "{guard} [stand/stands/stood] in the way. “{words}”",
    "way_barred": "{actor} [stop/stops/stopped] {target} from going to {place_id}.",
    "item_received": "{target} [receive] {item_id}.",
}
