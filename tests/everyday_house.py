"""A hall with one of everything that everyday verbs are for."""

from aether import Aether, PresentationStyle
from aether.content import load_scenario


def hall():
    fixed = {"location": "Hall", "portable": False}
    return {
        "name": "The Hall",
        "verbs": {"pray": {"phrases": ["pray", "pray at|to {thing}"], "otherwise": "Nothing answers."}},
        "locations": [
            {
                "name": "Hall",
                "description": "An oak table stands by the hearth, and there is no fire. A worn rug lies askew.",
                "exits": {"north": "Vault", "east": "Yard"},
            },
            {"name": "Vault"},
            {"name": "Yard"},
        ],
        "passages": [{"name": "gate", "from_location": "Hall", "to_location": "Vault", "locked": True, "open": False}],
        "characters": [
            {"name": "Robin", "role": "Player", "location": "Hall", "money": 2000},
            {"name": "Brandt", "location": "Hall", "description": "One cuff is frayed."},
            {"name": "Mara", "location": "Hall"},
            *(
                {"name": "Guard", "id": f"{nth}_guard", "article": "the", "location": "Hall"}
                for nth in ("first", "second")
            ),
        ],
        "items": [
            *({"name": "coin", "id": f"coin_{number}", "location": "Hall"} for number in range(3)),
            *({"name": name, "location": "Hall"} for name in ("stop and go sign", "ring", "hat", "stool")),
            *({"name": name, **fixed} for name in ("lever", "dial", "well", "boat")),
            {"name": "altar", **fixed},
            {"name": "purse", "owner": "Brandt"},
            {"name": "candle", "on": "altar", "tags": ["switch"]},
            {"name": "apple", "location": "Hall", "tags": ["food"], "belongs_to": "Mara"},
            {"name": "ale", "location": "Hall", "tags": ["drink"]},
            {"name": "cup", "location": "Hall", "tags": ["vessel"]},
        ],
        "triggers": [
            {
                "on": {"did": "pull", "thing": "lever"},
                "then": [{"set": ["gate", "locked", False]}, {"tell": "A bolt drops."}],
            },
            {"on": {"did": "pray", "thing": "altar"}, "then": {"tell": "The candle gutters."}},
            {"on": {"did": "set", "thing": "dial", "setting": 7}, "then": {"tell": "Click."}},
            {"when": [["ring", "rests_on", "altar"]], "then": {"tell": "The altar hums."}},
        ],
    }


class Hall:
    def __init__(self, scenario=None, aether=None):
        self.aether = aether or Aether()
        self.world = load_scenario(self.aether, scenario or hall())
        self.session = self.world.create_session()

    def play(self, line):
        return self.aether.interact(self.world, self.session, line, style=PresentationStyle(pov="second"))

    def text(self, line):
        return " ".join(self.play(line).text.split())

    @property
    def carried(self):
        return [each.name for each in self.world.get_character_items("robin")]
