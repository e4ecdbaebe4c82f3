"""Random small worlds, played at random by everyone in them: nothing that `check` calls impossible happens."""

from collections import Counter
from random import Random

import pytest

from aether import Aether
from aether.cli.sources import built
from aether.content import ScenarioLoadError
from aether.content.checking import whereabouts
from aether.content.checking.endings import shadowed
from aether.content.checking.forecast import Forecast
from aether.content.checking.review import certainties
from aether.content.scenario.reader import read_scenario
from aether.errors import RuleError

WORLDS_A_SEED, DEEDS = 10, 150
ROOMS, PEOPLE, ITEMS = ([f"{kind}{n}" for n in range(count)] for kind, count in (("r", 5), ("p", 3), ("i", 7)))
BOXES, MASK, GUISE = ITEMS[:3], ITEMS[-1], "figure"
FEW_MODULES = ["inventory", "navigation", "access", "containers", "detective", "mystery", "everyday", "time"]


class Author:
    def __init__(self, dice):
        self.dice, self.pick = dice, dice.choice
        self.has_a_guise = dice.random() < 0.3
        self.pairs = dice.sample([(a, b) for a in ROOMS for b in ROOMS if a < b], dice.randint(2, 5))
        self.doors = [f"d{n}" for n in range(dice.randint(1, len(self.pairs)))]

    def maybe(self, odds, **keys):
        return keys if self.dice.random() < odds else {}

    def some(self, make, most, least=0):
        return [make() for _ in range(self.dice.randint(least, most))]

    def state(self, someone=None):
        pick, person = self.pick, someone or self.pick(PEOPLE)
        return pick(
            [
                [pick(ITEMS), "location", pick([pick(ROOMS), person])],
                [pick(ITEMS[3:]), "location", pick(BOXES)],
                [person, "location", pick(ROOMS)],
                [pick(self.doors + BOXES), "locked", False],
                [pick(self.doors + BOXES), "open", True],
                [pick(ITEMS), pick(["portable", "consumed"]), True],
                [pick(ITEMS[3:5]), "lit", pick([True, False])],
                [pick(PEOPLE), "status", pick(["active", "dead", "merry"])],
            ]
        )

    def guise(self):
        return GUISE if self.has_a_guise and self.dice.random() < 0.3 else None

    def rumour(self):
        return [self.pick(PEOPLE[1:]), self.pick(["sly", "rich"]), True]

    def item(self, name):
        pick, below = self.pick, [each for each in BOXES if each < name]
        places = [{"location": pick(ROOMS)}] * 4 + [{"owner": pick(PEOPLE)}, {}]
        item = {"name": name, **pick(places + [{"inside": pick(below)}] * 3 if below else places)}
        if name in BOXES:
            item |= {"is_container": True, **self.maybe(0.5, locked=True, key=pick([*ITEMS, None]))}
            item |= self.maybe(0.3 * ("locked" not in item), container_open=True) | self.maybe(0.2, tags=["food"])
        elif name == MASK and self.has_a_guise:
            item["disguise"] = {"id": GUISE, **pick([{"looks": "a figure"}, {"as": pick(PEOPLE)}])}
        effect = {"sets": [self.state(pick(["?actor", None]))], "needs": self.some(self.state, 1), "text": "Done."}
        effect |= self.maybe(0.3, target=pick(ITEMS + PEOPLE + self.doors)) | self.maybe(0.2, consumes=True)
        item |= self.maybe(0.3, effects=[effect]) | self.maybe(0.2, portable=False) | self.maybe(0.1, hidden=True)
        return item | self.maybe(0.3, facts=[self.rumour()]) | self.maybe(0.2, properties={"lit": True})

    def moment(self):
        pick, who = self.pick, self.pick(["?x", "?x", self.pick(PEOPLE)])
        return who, pick(
            [
                {"event": pick(["item_picked_up", "item_dropped", "item_used"]), "item": pick(ITEMS), "actor": who},
                {"event": "character_moved", "new_location": pick(ROOMS), "actor": who},
                {"event": pick(["passage_unlocked", "passage_opened"]), "passage": pick(self.doors), "actor": who},
                {"event": "container_opened", "container": pick(BOXES), "actor": who},
                {"did": "pull", "thing": pick(ITEMS + self.doors), "by": who},
                {pick(["shown", "given"]): pick(ITEMS), "by": who},
                {"meets": who},
            ]
        )

    def rule(self, name, *, is_trigger):
        pick, whose = self.pick, {"who": self.pick(PEOPLE)} if is_trigger else {}
        conditions = [
            {"fired": f"{pick('tm')}{self.dice.randrange(3)}", **pick([whose, {}])},
            {pick(["holds", "sees"]): pick(ITEMS), **whose},
            {"sees": pick(PEOPLE), **whose},
            {"clock": {pick(["after", "before"]): pick(["08:10", "07:00", "day 1, 09:00"])}},
            {"thinks": pick(PEOPLE), "fact": self.rumour()} if is_trigger else self.rumour(),
            *([self.state(), self.state(self.guise()), {"any": [self.state(), self.state()]}] if is_trigger else []),
            *([["?y", "location", pick(ROOMS)], ["?y", "lit", True]] if is_trigger else []),
        ]
        someone, moment = self.moment() if self.dice.random() < 0.6 else (None, None)
        rule = {"name": name, "once": True, "when": self.some(lambda: pick(conditions), 2, 0 if moment else 1)}
        rule |= {"on": moment} if moment else {}
        if not is_trigger:
            return rule | {"then": [{"conclude": self.rumour()}]} | self.maybe(0.6, who=pick(PEOPLE))
        effects = [{"set": self.state(someone or self.guise())}, {"give": pick(ITEMS), "to": someone or pick(PEOPLE)}]
        effect = pick([*effects, effects[0], {"tell": "Hush.", "facts": [self.rumour()]}])
        return rule | {"then": [pick([effect, effect, {"schedule": [effect], "after": 1}])]}

    def scenario(self):
        pick, ways = self.pick, [self.pick([pair, pair[::-1]]) for pair in self.pairs]
        doors, exits = zip(self.doors, ways, strict=False), ways[len(self.doors) :]
        people = [{"name": who, **self.maybe(0.9, location=pick(ROOMS))} for who in PEOPLE]
        people[0] |= self.maybe(0.85, role="Player")
        people[1] |= {"goals": [{"description": "Want", "want": self.state()}]} | self.maybe(
            0.2, beliefs=[self.rumour()]
        )
        return self.maybe(0.4, modules=FEW_MODULES) | {
            "name": "Random",
            "locations": [
                {"name": room, "exits": [{"to": b, **self.maybe(0.4, one_way=True)} for a, b in exits if a == room]}
                for room in ROOMS
            ],
            "passages": [
                {"id": door, "from_location": a, "to_location": b, "open": pick([True, False])}
                | self.maybe(0.7, locked=True, key=pick([*ITEMS, None]))
                | self.maybe(0.2, one_way=True)
                for door, (a, b) in doors
            ],
            "characters": people,
            "items": [*map(self.item, ITEMS)],
            "prologue": [{"sets": [each]} for each in self.some(self.state, 1)],
            "inferences": [{"when": [self.rumour()], "then": self.rumour()}],
            "rules": [self.rule(f"m{n}", is_trigger=False) for n in range(3)],
            "triggers": [self.rule(f"t{n}", is_trigger=True) for n in range(4)],
            "endings": [
                {"text": f"e{n}", "won": True, "holding": self.some(lambda: pick(ITEMS), 1)}
                | {"accused": pick([*PEOPLE, None]), "believing": self.some(self.rumour, 1)}
                for n in range(3)
            ],
        }


def deeds_for(world, who, dice):
    """Only on what is at hand, or little would ever come of it."""
    room = world.location_of(who)
    things, others = [each.id for each in world.visible_items(who)], [each.id for each in world.visible_characters(who)]
    doors = [each.id for each in world.passages_at(room)]
    deeds = [("search_location", {})]
    for way in world.locations[room].exits if room else ():
        deeds += [("move", {"destination_location_id": way.to})] * 3
    for door in doors:
        deeds += [("unlock", {"passage_id": door}), ("open", {"passage_id": door}), ("pull", {"thing_id": door})]
    for item in things:
        it, other = {"item_id": item}, dice.choice([*others, who])
        deeds += [(verb, it) for verb in ("pick_up_item", "pick_up_item", "drop_item", "examine", "use_item")]
        deeds += [("use_item", it | {"target_ids": [each.target]}) for each in world.items[item].effects if each.target]
        deeds += [("give_item", it | {"target": other}), ("present_evidence", it | {"target_character_id": other})]
        deeds += [(dice.choice(["pull", "eat"]), {"thing_id": item})]
        deeds += [("equip_item", it)] * 3 * (item == MASK)
        if item in BOXES:
            deeds += [(verb, {"container_id": item}) for verb in ("unlock", "open_container")]
            deeds += [("put_in", {"container_id": item, "item_id": dice.choice(things)})]
    return deeds


def what_is_so(world, scenario, tables):
    """The entries of the scenario that have come about, as findings name them."""
    players = [who for who in PEOPLE if world.characters[who].is_player] or PEOPLE
    rooms = set(map(world.location_of, players)) - {None}
    yield from (("locations", n) for n, room in enumerate(ROOMS) if room in rooms)
    yield from (("characters", n) for n, who in enumerate(PEOPLE) if world.location_of(who) in rooms and n)
    yield from (("items", n) for n, item in enumerate(ITEMS) if any(world.can_see(who, item) for who in players))
    for section in ("items", "passages"):
        listed = enumerate(getattr(scenario, section))
        yield from ((section, n, "locked") for n, each in listed if not world.truth(each.id, "locked"))
    for name in (key[-2:] for key, firing in tables.firings.rows.items() if firing.times):
        if name[1].isdigit():
            yield "rules" if name[0] == "m" else "triggers", int(name[1])
    if world.holds(scenario.characters[1].goals[0].want.fact):
        yield "characters", 1, "goals", 0
    for who in map(world.characters.get, PEOPLE):
        if _believes(who, [each.fact for each in scenario.inferences[0].when]):
            yield "inferences", 0
        for suspect in (each for each in world.visible_characters(who.id) if each.state.aware):
            fitting = (n for n, ending in enumerate(world.endings) if _fits(ending, who, suspect))
            yield "endings", next(fitting, None)


def _believes(who, facts):
    return all(who.answer(fact) == fact for fact in facts)


def _fits(ending, accuser, suspect):
    """Worked out, and not tried, so that the story goes on."""
    has_proof = all(map(accuser.has_item, ending.holding)) and _believes(accuser, ending.believing)
    return has_proof and ending.accused in (None, suspect.id)


def play(seed):
    """What was called impossible, and what happened."""
    dice = Random(seed)
    aether, written = Aether(seed=dice.randrange(1000)), Author(dice).scenario()
    try:
        world = built(aether, read := read_scenario(written), [])
    except (ScenarioLoadError, RuleError):
        return set(), set()
    forecast, scenario = Forecast(read[0], world, aether.engine.modules), read[0]
    impossible = {each.entry for each in certainties(forecast, aether.engine.modules)}
    impossible |= {("endings", position) for position in shadowed(scenario.endings)}
    happened = set(what_is_so(world, scenario, forecast.cast.tables))
    for turn in range(DEEDS):
        who = dice.choice(PEOPLE)
        verb, parameters = dice.choice(deeds_for(world, who, dice))
        try:
            if turn % 10 == 9:
                aether.tick(world)
            elif not aether.act(world, who, verb, **parameters).accepted:
                continue
            elif verb == "use_item" and scenario.items[position := ITEMS.index(parameters["item_id"])].effects:
                happened.add(("items", position, "effects", 0))
        except RuleError:  # such as a trigger that puts a box inside itself
            continue
        happened.update(what_is_so(world, scenario, forecast.cast.tables))
    return impossible, happened


def sort_of(entry):
    return entry[0], *entry[2:3]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("marks", ["of their own", "shared"])
def test_nothing_that_was_called_impossible_happens(seed, marks, monkeypatch):
    if marks == "shared":  # as in a large world
        monkeypatch.setattr(whereabouts, "_OF_OTHERS", range(8, 9))
        monkeypatch.setattr(whereabouts, "_OF_THINGS", range(64, 66))
    claims, deeds = Counter(), Counter()
    for number in range(WORLDS_A_SEED):
        impossible, happened = play(name := f"{marks} {seed} {number}")
        assert impossible & happened == set(), f"play({name!r})"
        claims.update(map(sort_of, impossible))
        deeds.update(map(sort_of, happened))
    for sort in (("locations",), ("items",), ("passages", "locked"), ("rules",), ("triggers",), ("endings",)):
        assert claims[sort], sort
        assert deeds[sort], sort
