"""The wording of bribes and threats."""

MESSAGES = {
    "bribe_offered": "{actor} [offer] {target} {bribe}: “{words}”",
    "bribe_offered.words": "Yours, if you {deed}.",
    "bribe_offered.bare": "For your trouble.",
    "bribe_taken": "{actor} [take/takes/took] {bribe} from {target}.",
    "threat_made": "{actor} [threaten] {target}: “{words}”",
    "threat_made.words": "You will {deed}, or you will be sorry.",
    "threat_made.bare": "You do not want me for an enemy.|I would be careful, if I were you.|Do not try my patience.",
    "silence_promised": "{actor} [promise] {target} to say nothing.",
    "request_made.keep_quiet": "keep quiet",
    "bribe.penniless": "{actor} [have] no money to offer.",
    "bribe.short": "{actor} [have] only {money}.",
    "bribe.no_way": "{actor} [have] no way to hand that over.",
    "bribe.nothing": "A bribe is a whole number, from 1 up.",
}

ATTRIBUTES = {
    "bribed": ("{subject} bribed {value}", "{subject} did not bribe {value}"),
    "threatened": ("{subject} threatened {value}", "{subject} did not threaten {value}"),
    "shields": ("{subject} [be] shielding {value}", "{subject} [be] not shielding {value}"),
}
