"""Towns of any size. A town grows by adding neighbourhoods, so its rooms get no fuller and its walks no longer."""

import random
from itertools import combinations
from typing import Any, NamedTuple

from aether.content.worlds.town_life import brought_to_life
from aether.core.clock import MINUTES_A_DAY
from aether.errors import AetherValidationError
from aether.limits import LARGEST_NUMBER, quoted
from aether.modules import standard_modules

LARGEST_TOWN = 100_000
NEIGHBOURHOOD = 25
HOUSEHOLD = 3
FRIENDS_EACH = 2
START_MINUTE = 8 * 60

_GIVEN_NAMES = (
    *("Abel", "Amara", "Bea", "Bruno", "Cora", "Dara", "Edda", "Emil", "Farid", "Flora", "Gil", "Hana", "Hugo"),
    *("Ines", "Ivo", "Juno", "Kenji", "Lars", "Lena", "Milo", "Mina", "Noor", "Olek", "Orla", "Pia", "Rafe"),
    *("Rhea", "Sami", "Tess", "Uma", "Vera", "Yusuf", "Zoë"),
)
_STEMS = (
    *("Alder", "Ash", "Birch", "Black", "Bram", "Cold", "Elm", "Fair", "Fern", "Green", "Hart", "Hazel", "High"),
    *("Kings", "Long", "Marsh", "Oak", "Red", "Rush", "Stan", "Thorn", "West", "Whit", "Winter"),
)
_FAMILY_ENDINGS = ("by", "cott", "er", "ley", "low", "man", "more", "son", "well", "wood")
_PLACE_ENDINGS = ("bank", "bridge", "croft", "field", "ford", "gate", "hill", "mead", "side", "wick")
_TRAITS = ("curious", "nervous", "calm", "bold", "timid", "suspicious", "proud", "talkative", "reserved")
_VALUES = ("honesty", "discretion", "property")


class _Trade(NamedTuple):
    role: str
    workplace: str
    tool: str
    tasks: tuple[str, ...]


_TRADES = (
    _Trade("Baker", "bakery", "flour sieve", ("[knead] dough", "[shape] loaves", "[fire] the oven", "[ice] buns")),
    _Trade("Smith", "smithy", "hammer", ("[pump] the bellows", "[forge] a hinge", "[file] a key", "[sort] nails")),
    _Trade("Weaver", "loom shed", "shuttle", ("[card] wool", "[thread] a loom", "[dye] yarn", "[fold] cloth")),
    _Trade("Potter", "pottery", "glaze brush", ("[wedge] clay", "[turn] a bowl", "[glaze] jugs", "[load] the kiln")),
    _Trade("Joiner", "workshop", "chisel", ("[saw] a plank", "[plane] a door", "[glue] a chair", "[wax] a table")),
)
_MORNINGS = ("[stir/stirs/stirred] the porridge", "[fetch] water", "[air] the beds", "[rake] out the stove")
_MIDDAYS = ("[share] a loaf", "[haggle] at a stall", "[rest] in the shade", "[peel] an apple", "[watch] the carts")
_PASTIMES = ("[play] dominoes", "[join] in a song", "[order] a cider", "[deal/deals/dealt] cards", "[poke] the fire")
_EVENINGS = ("[cook] supper", "[darn] a sock", "[wash] the dishes", "[mend] a boot", "[water] the beans")


def generate_town(size: int, seed: int = 0, *, lively: bool = True) -> dict[str, Any]:
    """A scenario of `size` people, for `load_scenario`. The same size and seed give the same town.

    Each neighbourhood of about 25 has homes, workplaces, a green and an inn on one street, and its own party, thief,
    secret and errands. The streets join in a ring, and a carrier takes the news from each to the next.

    In a `lively` one, people also earn their living, court, quarrel and hold parties, and rumours change as they
    are told. Without that, the town falls quiet once its errands are run.
    """
    if type(size) is not int or not 1 <= size <= LARGEST_TOWN:
        raise AetherValidationError(
            f"A town's size is a whole number of people, from 1 to {LARGEST_TOWN:,}, not {quoted(size)}."
        )
    if type(seed) is not int or abs(seed) > LARGEST_NUMBER:
        raise AetherValidationError(f"A town's seed is a whole number, not {quoted(seed)}.")
    town: dict[str, Any] = {
        "name": f"A town of {size:,}",
        "modules": [module.name for module in standard_modules()],
        "start_minute": START_MINUTE,
        "attributes": {
            "venue": {"wording": "{subject} [be] to be held in {value} on Saturday"},
            "finances": {"wording": "{subject} [be] {value}"},
        },
        **{part: [] for part in ("topics", "locations", "characters", "items", "agendas", "ties")},
    }
    count = max(1, round(size / NEIGHBOURHOOD))
    for number in range(count):
        _Neighbourhood(town, number, count, seed).build(size // count + (number < size % count))
    return brought_to_life(town, seed) if lively else town


class _Neighbourhood:
    def __init__(self, town: dict[str, Any], number: int, count: int, seed: int) -> None:
        self._town = town
        self._dice = random.Random(f"{seed}/{number}")
        self._prefix = f"n{number}"
        self._next = f"n{(number + 1) % count}"
        lap, place = divmod(number, len(_STEMS) * len(_PLACE_ENDINGS))
        ending, stem = divmod(place, len(_STEMS))
        self._name = _STEMS[stem] + _PLACE_ENDINGS[(stem + ending) % len(_PLACE_ENDINGS)] + f" {lap + 1}" * bool(lap)
        self._people: list[dict[str, Any]] = []

    def build(self, size: int) -> None:
        onward = [f"{self._next}_street"] if self._next != self._prefix else []
        street = {"id": self._id("street"), "name": f"{self._name} Street", "connections": onward}
        self._town["locations"].append(street)
        self._room("green", f"{self._name} Green")
        self._room("inn", f"{self._name} Inn")
        for trade in _TRADES:
            self._room(trade.role, f"{self._name} {trade.workplace.title()}")
        for first in range(0, size, HOUSEHOLD):
            self._household(min(HOUSEHOLD, size - first))
        self._befriend()
        self._plot()
        self._town["characters"] += self._people

    def _id(self, name: str) -> str:
        return f"{self._prefix}_{name.lower()}"

    def _room(self, key: str, name: str) -> str:
        self._town["locations"].append({"id": self._id(key), "name": name, "connections": [self._id("street")]})
        return self._id(key)

    def _item(self, key: str, name: str, **place: object) -> str:
        self._town["items"].append({"id": self._id(key), "name": f"{self._name} {name}", **place})
        return self._id(key)

    def _household(self, size: int) -> None:
        dice, door = self._dice, len(self._people) // HOUSEHOLD + 1
        home = self._room(f"home{door}", f"{door} {self._name} Street")
        family = dice.choice(_STEMS) + dice.choice(_FAMILY_ENDINGS)
        members = [self._person(f"{given} {family}", home) for given in dice.sample(_GIVEN_NAMES, size)]
        self._town["ties"] += [[one, other, 0.6, 0.7] for one, other in combinations(members, 2)]

    def _person(self, name: str, home: str) -> str:
        dice, number = self._dice, len(self._people)
        who, trade = self._id(f"p{number}"), _TRADES[number % len(_TRADES)]
        work, carries = self._id(trade.role), number == 0
        values = dice.sample(_VALUES, dice.randrange(2))
        personality = {"traits": ["talkative"] if carries else dice.sample(_TRAITS, 2), "values": values}
        self._people.append(
            {"id": who, "name": name, "role": trade.role, "location": home, "personality": personality, "goals": []}
        )
        tasks = dice.sample(trade.tasks, len(trade.tasks))
        day = [
            (6.5, home, dice.sample(_MORNINGS, 2)),
            (8, work, tasks[:2]),
            (12, f"{self._next}_green" if carries else self._id("green"), dice.sample(_MIDDAYS, 1)),
            (13, work, tasks[2:]),
            (17.5, self._id(dice.choice(("inn", "inn", "green"))), dice.sample(_PASTIMES, 2)),
            (20, home, dice.sample(_EVENINGS, 2)),
            (22, home, []),
        ]
        starts = [int(hour * 60) + dice.randrange(40) for hour, _, _ in day]
        for (_, room, doings), start, end in zip(day, starts, [*starts[1:], starts[0]], strict=True):
            activity = " | ".join(f"{{actor}} {doing}." for doing in doings) or "sleep"
            self._town["agendas"].append(
                {"character": who, "location": room, "start_minute": start, "end_minute": end, "activity": activity}
            )
        return who

    def _befriend(self) -> None:
        ids = [person["id"] for person in self._people]
        for number, who in enumerate(ids):
            others = [other for at, other in enumerate(ids) if at // HOUSEHOLD != number // HOUSEHOLD]
            self._town["ties"] += [[who, each] for each in self._dice.sample(others, min(FRIENDS_EACH, len(others)))]
        if self._next != self._prefix:
            self._town["ties"] += [[ids[0], f"{self._next}_p{number}"] for number in range(1, FRIENDS_EACH + 1)]

    def _plot(self) -> None:
        """Hand out the parts, for as long as there are people to play them."""
        cast = self._dice.sample(self._people, len(self._people))
        for part, person in zip((self._host, self._thief, self._debtor), cast, strict=False):
            part(person)
        for trade, person in zip(_TRADES, cast[3:], strict=False):
            self._borrower(person, trade)

    def _host(self, person: dict[str, Any]) -> None:
        party = f"the {self._name} party"
        self._town["topics"].append(party)
        news = {"subject": party, "attribute": "venue", "value": self._id("inn")}
        person["personality"]["values"] = []
        person["beliefs"] = [{**news, "source": "direct_observation"}]
        person["goals"].append(
            {"description": f"Spread word of {party}", "kind": "spread", "want": news, "priority": 40}
        )

    def _thief(self, person: dict[str, Any]) -> None:
        tankard = self._item("tankard", "tankard", location=self._id("inn"))
        person["personality"]["values"] = []
        person["settings"] = {"furtive": True}
        self._fetch(person, tankard, self._id("inn"), "Steal the inn's silver tankard")

    def _debtor(self, person: dict[str, Any]) -> None:
        who = person["id"]
        person["secrets"] = [{"fact": [who, "finances", "deep in debt"], "cover": [who, "finances", "doing nicely"]}]
        if others := [other for other in self._people if other is not person and not other["goals"]]:
            goal = {"description": f"Find out how {person['name']} is doing", "want": [who, "finances"]}
            self._dice.choice(others)["goals"].append({**goal, "kind": "find_out", **self._some_hours()})

    def _borrower(self, person: dict[str, Any], trade: _Trade) -> None:
        """The tool is not always where the borrower expects it."""
        expected = self._id(trade.role)
        actual = self._dice.choice((expected, expected, self._dice.choice(self._people)["location"]))
        tool = self._item(f"{trade.role}_tool", trade.tool, location=actual)
        self._fetch(person, tool, expected, f"Borrow the {trade.tool}")

    def _fetch(self, person: dict[str, Any], item: str, room: str, description: str) -> None:
        person["beliefs"] = [{"subject": item, "attribute": "location", "value": room}]
        want = [item, "location", person["id"]]
        person["goals"].append({"description": description, "want": want, **self._some_hours()})

    def _some_hours(self) -> dict[str, int]:
        """Three working hours of the first or the second day."""
        start = START_MINUTE + self._dice.randrange(2) * MINUTES_A_DAY + self._dice.randrange(7 * 60)
        return {"start": start, "deadline": start + 3 * 60}
