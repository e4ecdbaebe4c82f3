"""The wording of parties and meetings."""

from aether.modules.gatherings import guest_lists

_PARTIES = (
    *("supper", "card party", "musical evening", "cider tasting", "tea party", "bonfire", "name-day feast"),
    *("evening of charades", "pancake supper", "reading circle", "dance", "chestnut roast"),
)
_MEETINGS = ("stroll", "hour", "picnic", "game of draughts", "quiet drink", "ramble", "talk", "outing", "evening")

MESSAGES = {
    "gathering.parties": "|".join(f"{{host's}} {each}" for each in _PARTIES),
    "gathering.meetings": "|".join(f"{{host's}} {each} with {{guest}}" for each in _MEETINGS),
    "gathering_planned": "{actor} [settle] on {place} for {name}, {when}.",
    "invited": "{actor} [say] to {target}, “{words}”",
    "invited.words": "Will you come to {place} {when}, for {name}?",
    "invitation_accepted": "{actor} [answer] {target}, “{words}”",
    "invitation_refused": "{actor} [answer] {target}, “{words}”",
    "invitation.words": "I will come.",
    "gathering_joined": "{actor} [join] {target} for {name}.",
    "gathering_joined.host": "{actor} [get] things ready for {name}.",
    "gathering_missed": "{actor} [turn] up for {name}, to no sign of it.",
    "stayed_away": "{actor} [stay] away from {name}, {reason}.",
    "stayed_away.coolness": "having no wish to see the host",
    "stayed_away.shyness": "unable to face it",
    "stayed_away.rift": "still sore from a quarrel",
    "stayed_away.work": "with too much work to do",
    "stayed_away.bedtime": "preferring an early night",
    "stayed_away.engaged": "being expected elsewhere",
    "stayed_away.tiredness": "worn out by the day",
    "stayed_away.mood": "not being in the mood",
    "gathering_ended.success": "{actor} [see/sees/saw] the guests off, after {name}.",
    "gathering_ended.flop": "{actor} [clear] away the untouched plates, after {name}.",
    "gathering_ended.met": "{actor} [say] goodbye to {guest_id}.",
    "gathering_ended.waited": "{actor} [give] up waiting for {guest_id}.",
    "gathering_ended.called_off": "{actor} [give] up the idea of {name}.",
    "turned_out.success": "a great success",
    "turned_out.flop": "a flop",
    "noticed.absence": "{actor} [notice] that {person} had promised to come to {name}, and never did.",
    "invite.past": "That is over already.",
    "join.nothing": "Nothing of the kind is going on here.",
    "goal.host": "Bring off {gathering}",
    "goal.attend": "Go to {gathering}",
    "motive.host": "get people together",
    "motive.stay_on": "stay to the end",
    "weight.outing": "an evening out",
    "weight.shyness": "shyness",
    "weight.loneliness": "want of company",
    "weight.work": "being at work then",
    "weight.bedtime": "being in bed by then",
    "weight.engaged": "being expected elsewhere",
    "weight.meant_to": "having meant to go anyway",
    "weight.uninvited": "not having been asked",
    "line.invitation.yes": "I would not miss it.|Gladly, {name}.|Save me a chair.|I shall be there.",
    "line.invitation.no": "Another time, perhaps.|I think not, but thank you.",
    "line.invitation.shyness": "I am no good in company.",
    "line.invitation.rift": "You have a nerve, asking me.",
    "line.invitation.work": "I shall be working.",
    "line.invitation.bedtime": "That is past my bedtime.",
    "line.invitation.engaged": "I am promised elsewhere.",
}

ATTRIBUTES = {
    guest_lists.VENUE: (False, "{subject} [be] to be held in {value}", "{subject} [be] not to be held in {value}"),
    guest_lists.MEETING_PLACE: (False, "{subject} [be] to be in {value}", "{subject} [be] not to be in {value}"),
    guest_lists.TURNED_OUT: (False, "{subject} was {value}", "{subject} was not {value}"),
    guest_lists.SEEN_OUT_WITH: (True, "{subject} was seen out with {value}", "{subject} was not out with {value}"),
    guest_lists.LET_DOWN: (True, "{subject} let {value} down", "{subject} did not let {value} down"),
}
"""Each with whether it has many values, its wording and its denial."""
