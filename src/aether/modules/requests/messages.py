"""The wording of requests."""

MESSAGES = {
    "request_made": "{actor} [say/says/said] to {target}, “{words}”",
    "request_accepted": "{actor} [say/says/said] to {target}, “{words}”",
    "request_refused": "{actor} [say/says/said] to {target}, “{words}”",
    "request.unclear": "{person} would not know what {actor} [mean/means/meant].",
    "request.out_of_place": "That is not something to ask of {person}.",
    "request_accepted.words": "Very well.",
    "request_refused.words": "No, I think not.",
    "request_refused.tired": "Not now. I am worn out, and I need to rest.",
    "request_refused.distrust": "Not for you.",
    "request_refused.fear": "I dare not.",
    "request_refused.secret": "I would rather not.",
    "request_refused.unwilling": "No. I mean to keep it.",
    "request_refused.values": "No. That is not something I do.",
    "request_refused.gone": "It is gone.",
    "request.only_asked": "That is something to ask of someone else: put their name first.",
    "request_made.come_along": "follow me",
    "request_made.stay_put": "wait here",
    "request_made.part_company": "stop following me",
    "request_made.let_pass": "let me pass",
    "request_made.go_away": "go away",
    "request_made.words": "{person}, please {deed}.",
    "request_made.message": "tell {person} that {clause}",
    "request_made.asker": "me",
    "request_made.unknown": "it",
}

LINES = {
    "motive.errand": "do as {name} asked",
    "line.cannot": "I'm sorry, I can't see how to do that.",
    "line.gone": "It is gone.",
    "line.far_enough": "This is as far as I go. I have my own day to see to.|I must leave you here.",
    "line.refuse_post": "I cannot leave my post.|My place is here, and here I stay.|Not while I am on duty.",
    "line.refuse_charge": "No. I answer for {thing}.|Not {thing}. That is in my charge.",
    "line.refuse_duty": "No. I have my orders.|That would be more than my place is worth.",
    "line.refuse_own": "No. That is mine, and I am keeping it.|I do not hand over what is mine for the asking.",
    "line.refuse_theirs": "That belongs to {name}, not to me.|You must ask {name}. It is not mine.",
    "line.refuse_busy": "I have things to see to here.|Not now. I am wanted here.",
    "line.refuse_attached": "No. Where you go, I go.|I mean to keep you in sight.",
    "line.refuse_far": "That is too far to go.|All that way? No.",
    "line.refuse_silence": "I shall say what I please, to whom I please.|I make no such promise.",
    "line.refuse_dislike": "Not for you.|Why should I do anything for you?",
    "line.not_with_me": "I have not got {thing}.|I do not have {thing} to give.",
    "line.not_enough": "{refusal} It would take more than that.",
    "line.not_cowed": "{refusal} Threats will not change that.",
    "line.bought": "Well. Just this once.|We never had this conversation.|I suppose that it does no harm.",
    "line.cowed": "All right! All right. I want no trouble.|As you say. Only keep away from me.",
    "weight.goodwill": "common courtesy",
    "weight.liking": "trust in and liking for {name}",
    "weight.dislike": "distrust or dislike of {name}",
    "weight.fear": "fear of {name}",
    "weight.offer": "what is offered",
    "weight.threat": "the threat",
    "weight.post": "leaving its post",
    "weight.charge": "having charge of {thing}",
    "weight.duty": "its duty",
    "weight.own": "parting with {thing}",
    "weight.theirs": "{name} being the owner of {thing}",
    "weight.busy": "having other things to do",
    "weight.attached": "its goal to stay with {name}",
    "weight.far": "the walk",
    "weight.silence": "holding its tongue about {name}",
}

# The traits and values that bear on a request.
DUTIFUL = frozenset({"duty", "dutiful", "loyal", "loyalty", "conscientious"})
GRASPING = frozenset({"greedy", "greed", "venal", "corrupt", "mercenary", "money", "wealth"})
TIMID = frozenset({"timid", "nervous", "anxious", "cowardly", "fearful", "meek", "shy"})
WARY = frozenset({"suspicious", "wary", "miserly", "selfish", "greedy", "possessive"})

VALUABLES = frozenset({"purse", "wallet", "money", "savings", "coins", "jewels"})
"""Things that nobody hands to a stranger, though they have no price."""


def as_addressed(label: str) -> str:
    """One says "Cook" to the cook."""
    name = label.removeprefix("the ")
    return name[:1].upper() + name[1:]
