"""Wording that several features use."""

SHUTTING = {
    "open.locked": "{thing} [be] locked.",
    "open.already": "{thing} [be] already open.",
    "close.already": "{thing} [be] already closed.",
}
STOWING = {
    "container.none": "{thing} [cannot/cannot/could not] hold anything.",
    "container.closed": "{thing} [be] closed.",
    "put_in.itself": "{item} [cannot/cannot/could not] go inside itself.",
}
BLOWS = {
    "struck": "{actor} [strike/strikes/struck] {target}.",
    "struck.hit": "{actor} [hit/hits/hit] {target}.",
    "struck.hit.with": "{actor} [hit/hits/hit] {target} with {item_id}.",
    "struck.down": "{actor} [knock] {target} senseless.",
    "struck.down.with": "{actor} [knock] {target} senseless with {item_id}.",
    "struck.down.by_effect": "{target} [slump] to the ground, senseless.",
    "struck.dead": "{actor} [strike/strikes/struck] {target} dead.",
    "struck.dead.with": "{actor} [kill] {target} with {item_id}.",
    "struck.dead.by_effect": "{target} [fall/falls/fell] dead.",
    "revived": "{actor} [bring/brings/brought] {target} round.",
    "revived.unaided": "{target} [come/comes/came] round.",
}
MISDEEDS = {
    "struck": ("{subject} [struck/struck/struck] {value}", "{subject} [did/did/did] not strike {value}"),
    "killed": ("{subject} [killed/killed/killed] {value}", "{subject} [did/did/did] not kill {value}"),
}
"""How each is stated, and denied."""
WALKING = {
    "character_moved": "{actor} [enter] {new_location_id} from {previous_location_id}.",
    "character_moved.away": "{actor} [leave/leaves/left] for {new_location_id}.",
}
