"""How each plain key of a scenario reaches a game in progress.

A new key that is one attribute of a handle takes one line here. Any other needs a part in `outline`, and code that
merges it. Until it has one or the other, a change to it is named as one that cannot be applied.
"""

from operator import attrgetter
from typing import Any, NamedTuple


class Key(NamedTuple):
    path: str
    """From the world, or from the handle on a thing, to the attribute."""
    played: bool = False
    """Whether play changes it as a matter of course. The prologue does too, so its value is then the file's own."""
    blank: str | None = None
    """What to set it to once the file leaves it out, if the world then fills it in by itself."""

    def get(self, handle: object) -> Any:
        return attrgetter(self.path)(handle)

    def set(self, handle: object, value: object) -> None:
        facet, _, name = self.path.rpartition(".")
        setattr(attrgetter(facet)(handle) if facet else handle, name, value)


_OF_ANY_THING = {name: Key(name) for name in ("name", "description", "article", "aliases", "facts", "meta")}

PLAIN: dict[str, dict[str, Key]] = {
    "world": {
        "name": Key("metadata.name"),
        "description": Key("metadata.description"),
        "intro": Key("metadata.intro"),
        "meta": Key("meta"),
    },
    "locations": _OF_ANY_THING,
    "characters": {
        **_OF_ANY_THING,
        "role": Key("role"),
        "background": Key("identity.background"),
        "looks": Key("looks", blank=""),
        "pronouns": Key("identity.pronouns"),
        "factions": Key("factions"),
        "capacity": Key("inventory.capacity"),
        "capabilities": Key("capabilities.capabilities"),
        "traits": Key("personality.traits"),
        "values": Key("personality.values"),
        "fears": Key("personality.fears"),
        "speaking_style": Key("personality.speaking_style"),
        "location": Key("state.location_id", played=True),
        "status": Key("state.status", played=True),
        "emotion": Key("state.emotion", played=True),
        "hidden": Key("state.hidden", played=True),
        "age": Key("age"),
        "work": Key("work"),
        "money": Key("money", played=True),
    },
    "items": {
        **_OF_ANY_THING,
        "tags": Key("tags"),
        "portable": Key("portable"),
        "is_container": Key("is_container"),
        "key": Key("key_item_id"),
        "use_mode": Key("use_mode"),
        "transform_name": Key("transform_name"),
        "transform_description": Key("transform_description"),
        "effects": Key("effects"),
        "disguise": Key("disguise"),
        "hidden": Key("hidden", played=True),
        "container_open": Key("container_open", played=True),
        "locked": Key("locked", played=True),
        "belongs_to": Key("belongs_to", played=True),
        "price": Key("price", played=True),
    },
    "passages": {
        **_OF_ANY_THING,
        "key": Key("key_item_id"),
        "locked": Key("locked", played=True),
        "open": Key("is_open", played=True),
    },
}

WITH_PARTS_OF_THEIR_OWN: dict[str, set[str]] = {
    "world": {
        *("modules", "settings", "templates", "attributes", "verbs", "locations", "characters", "items", "passages"),
        *("agendas", "ties", "lore", "inferences", "rules", "triggers", "schedule", "endings", "epilogue"),
        *("stories", "host_verbs"),
    },
    "locations": {"id", "properties", "connections", "exits"},
    "characters": {
        *("id", "properties", "card", "lorebooks", "personality", "settings", "lines", "relationships", "knows"),
        *("intro", "beliefs", "goals", "memories", "secrets", "pins"),
    },
    "items": {"id", "properties", "location", "owner", "inside", "on", "equipped"},
    "passages": {"id", "properties", "from_location", "to_location", "direction", "one_way"},
}

OF_THE_PAST = ("start_minute", "start_day", "prologue", "chat_logs")
"""What came before play cannot come again."""

WITHOUT_EFFECT = {"topics", "include", "walkthroughs"}
"""They are for reading or testing the file, and leave nothing in a world."""
