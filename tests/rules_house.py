"""A small inn for the tests of rules.

    yard ─ taproom ─ cellar

Wren, the player, is in the taproom with Odile and the tankard. Bram, of the watch, is in the yard.
"""

from aether import Aether, Fact, PresentationStyle
from aether.modules import standard_modules

THIEF = Fact("wren", "thief", True)
AS_YOU = PresentationStyle(pov="second")


class Inn:
    def __init__(self, path=None):
        self.aether = (Aether.sqlite(path) if path else Aether()).use(*standard_modules())
        world = self.world = self.aether.create_world("Inn")
        for room in ("yard", "taproom", "cellar"):
            world.create_location(room, id=room)
        for room in ("yard", "cellar"):
            world.connect_locations("taproom", room)
        world.create_character("Wren", role="Player", id="wren", location_id="taproom")
        world.create_character("Odile", id="odile", location_id="taproom")
        world.create_character("Bram", id="bram", location_id="yard", factions=["Watch"])
        world.create_item("tankard", id="tankard", location_id="taproom")
        self.session = world.create_session()
        self.aether.save(world)

    def __getitem__(self, who):
        self.aether.save(self.world)
        return self.world.characters[who]

    def rule(self, **keys):
        return self.world.add_rule(**keys)

    def trigger(self, **keys):
        return self.world.add_trigger(**keys)

    def type(self, *lines):
        return "\n".join(self.aether.interact(self.world, self.session, line, style=AS_YOU).text for line in lines)

    def do(self, who, verb, **parameters):
        result = self.aether.act(self.world, who, verb, **parameters)
        assert result.accepted, result.reason
        return result

    def go(self, who, room):
        self.do(who, "move", destination_location_id=room)

    def said_within(self, minutes, who="odile"):
        events = self.aether.tick(self.world, minutes).events
        return [
            each.data.attributes["topic"] for each in events if each.actor_id == who and "topic" in each.data.attributes
        ]

    def fear(self, who="odile"):
        """Rules in these tests count their firings in tenths of fear of Wren."""
        return round(self[who].relationships.get("wren").fear * 10)


COUNT = [{"tie": {"to": "wren", "fear": 0.1}}]
