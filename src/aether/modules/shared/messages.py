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
    "blow_landed": "{actor} [strike/strikes/struck] {target}.",
    "blow_landed.hit": "{actor} [hit/hits/hit] {target}.",
    "blow_landed.hit.with": "{actor} [hit/hits/hit] {target} with {item_id}.",
    "blow_landed.down": "{actor} [knock] {target} senseless.",
    "blow_landed.down.with": "{actor} [knock] {target} senseless with {item_id}.",
    "blow_landed.down.by_effect": "{target} [slump] to the ground, senseless.",
    "blow_landed.dead": "{actor} [strike/strikes/struck] {target} dead.",
    "blow_landed.dead.with": "{actor} [kill] {target} with {item_id}.",
    "blow_landed.dead.by_effect": "{target} [crumple] to the ground, dead.",
    "came_round": "{actor} [bring/brings/brought] {target} round.",
    "came_round.unaided": "{target} [come/comes/came] round.",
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
