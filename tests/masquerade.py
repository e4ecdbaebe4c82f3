"""A small town with a mask, a mitre, a tabard and something to steal."""

from copy import deepcopy

from aether import Aether, InteractOptions, PresentationStyle
from aether.content import load_scenario
from aether.modules import standard_modules

TOWN = {
    "name": "Masquerade",
    "locations": [
        {"name": "Street", "exits": {"north": "Vault", "east": "Chapel", "west": "Alley", "south": "Inn"}},
        *({"name": name} for name in ("Vault", "Chapel", "Alley", "Inn")),
    ],
    "characters": [
        {"name": "Vesper", "role": "Player", "location": "Alley", "pronouns": "she/her", "money": 20},
        {"name": "Brandt", "role": "guard", "location": "Vault", "factions": ["watch"], "pronouns": "he/him"},
        {"name": "Bishop", "article": "the", "location": "Chapel", "description": "Stout and pink."},
        {"name": "Deacon", "article": "the", "location": "Inn", "relationships": [{"target": "Bishop", "trust": 0.8}]},
        {"name": "Oda", "location": "Street", "money": 20, "pronouns": "she/her"},
        {"name": "Pip", "role": "Player", "location": "Inn", "pronouns": "he/him"},
    ],
    "items": [
        {"name": "mask", "owner": "Vesper", "disguise": "a masked figure"},
        {"name": "mitre", "owner": "Vesper", "disguise": {"as": "bishop"}},
        {"name": "tabard", "owner": "Vesper", "disguise": {"as": "watch", "looks": "a watchman"}},
        {"name": "seal", "location": "Vault", "belongs_to": "Bishop"},
    ],
}
WITNESSES = ["pip", "brandt", "bishop", "deacon", "oda"]
SUSPECTS = {
    "vesper": {
        "pronouns": "she/her",
        "description": "Red hair.",
        "aliases": ["Red"],
        "facts": [["Vesper", "tall", True]],
    },
    "zed": {"pronouns": "he/him", "description": "A limp.", "factions": ["watch"]},
}
SECOND = InteractOptions(style=PresentationStyle(pov="second"))


def town(*, people=None, **more):
    """`people` changes characters, by name. A list in `more` is added to."""
    scenario = deepcopy(TOWN)
    for person in scenario["characters"]:
        person |= (people or {}).get(person["name"], {})
    for key, value in more.items():
        scenario[key] = [*scenario.get(key, ()), *value] if isinstance(value, list) else value
    return scenario


def twin(wearer, disguise="mask", knows_faces=True):
    """One suspect was made first of all and the other last."""
    wares = [{"name": "bun", "owner": "Oda", "belongs_to": "Oda", "price": 2}, {"name": "apple", "owner": "Pip"}]
    scenario = town(characters=[{"name": "Zed", "role": "Player", "money": 20}], settings={"knows_faces": knows_faces})
    for person in scenario["characters"]:
        name = person["name"].lower()
        person |= SUSPECTS.get(name, {})
        if name in SUSPECTS:
            person |= {"location": "Street" if name == wearer else None, "knows": WITNESSES}
        if name == "pip":
            person |= {"location": "Street", "money": 9, "knows": ["oda", *SUSPECTS]}
    worn = next(item for item in scenario["items"] if item["name"] == disguise) | {"owner": wearer, "equipped": "head"}
    scenario["items"] = [worn, scenario["items"][-1] | {"location": "Street"}, *wares]
    return scenario


class Game:
    def __init__(self, scenario=None, aether=None, **changes):
        self.aether = (aether or Aether()).use(*standard_modules())
        self.world = load_scenario(self.aether, scenario or town(**changes))
        self.sessions = {}

    def __getitem__(self, who):
        return self.world.characters[who]

    def turn(self, line, who="vesper"):
        session = self.sessions.get(who) or self.sessions.setdefault(who, self.world.create_session())
        return self.aether.interact(self.world, session, line, who, options=SECOND)

    def type(self, *lines, who="vesper"):
        return "\n".join(self.turn(line, who).text for line in lines)

    def do(self, who, verb, **parameters):
        result = self.aether.act(self.world, who, verb, **parameters)
        assert result.accepted, result.reason

    def put(self, who, room):
        self[who].state.location_id = room
        self.aether.save(self.world)

    def believed(self, who, subject, attribute):
        belief = self[who].belief(subject, attribute)
        return belief and belief.value

    def thieves(self, who):
        return {each.subject for each in self[who].knowledge.beliefs.values() if each.attribute == "stole"}

    def trust(self, who, other):
        return self[who].relationships.get(other).trust

    def rob_the_vault(self, disguise="mask"):
        self.type(f"wear {disguise}", "east", "north", "take seal")
        return self
