"""The wording of lending and returning, and of what is believed about property."""

MESSAGES = {
    "item_lent": "{actor} [lend/lends/lent] {item_id} to {target}.",
    "lend.not_yours": "{actor} [can/can/could] only lend what [belong/belongs/belonged] to {actor}.",
    "property.no_way": "That cannot be done here.",
    "property.whose": "{actor} [do/does/did] not know whom {item} [belong] to.",
    "property.yours": "{item} already [belong] to {actor}.",
    "property.owner_away": "{item} [belong] to {owner}, who [be] not here.",
}

WORDINGS = {
    "belongs_to": ("{subject} [belong] to {value}", "{subject} [do/does/did] not belong to {value}"),
    "stole": ("{subject} stole {value}", "{subject} did not steal {value}"),
    "returned": ("{subject} gave back {value}", "{subject} did not give back {value}"),
    "entrusted_with": ("{subject} [have] the loan of {value}", "{subject} [do/does/did] not have the loan of {value}"),
    "may_take": ("{subject} may take {value}", "{subject} may not take {value}"),
}
"""How each attribute is stated, and denied."""
