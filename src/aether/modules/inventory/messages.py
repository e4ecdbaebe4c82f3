"""The wording of carrying things."""

MESSAGES = {
    "item_picked_up": "{actor} [pick] up {item_id}.",
    "item_dropped": "{actor} [put/puts/put] down {item_id}.",
    "item_unequipped": "{actor} [take/takes/took] off {item_id}.",
    "item_equipped": "{actor} [put/puts/put] on {item_id}.",
    "item_given": "{actor} [give/gives/gave] {item_id} to {target}.",
    "item_used": "{actor} [use] {item}.",
    "item_used.on": "{actor} [use] {item} on {target}.",
    "item_used.transform": "{actor} [use] {item}, leaving {item_id}.",
    "give_item.to_nobody": "{actor} [need] someone to give {item} to.",
    "use_item.on_what": "{item} would have to be used on something.",
    "use_item.nothing": "Nothing [come/comes/came] of using {item} that way.",
    "item_equipped.again": "{actor} [adjust] {item_id}.",
    "unequip_item.not_worn": "{actor} [be] not wearing that.",
}
