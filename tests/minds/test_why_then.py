"""`why` tells the truth about the past.

The oracle is the live mind, asked just before it speaks, concludes or acts. `why` is asked long after.
"""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from fault_tools import seeded
from minds_house import ONSTAGE, THINGS, House, attempt

from aether import Aether, Character, Fact, World
from aether.cli import main
from aether.content import load_scenario
from aether.insight.minds import MindReader
from aether.modules import standard_modules
from aether.modules.base import AetherModule

PEOPLE, ROOMS = ONSTAGE[:2]
VALUES = {
    ("key", "location"): (*ROOMS, "study"),
    ("mara", "location"): (*ROOMS, "study"),
    ("will", "heir"): ("Ann", "Bob"),
    ("cook", "likes"): ("figs", "tea", "ale"),
    (None, "The well is dry"): ("true",),
}
PLAYED = 260


class View(NamedTuple):
    """One belief about one time, as the live mind had it."""

    at: Any
    value: Any
    id: str
    status: str
    confidence: float


class Then(NamedTuple):
    views: list[View]
    memories: dict[str, str]


def views(who: Character, fact: Fact, as_of: int | None = None) -> list[View]:
    """All that it believes on a fact's topic, about the fact's time."""
    found = who.knowledge.values(fact.subject, fact.attribute, at=fact.at, as_of=as_of)
    return [View(fact.at, each.value, each.id, each.status, each.confidence) for each in found]


def then(who: Character, fact: Fact) -> Then:
    minutes = range(fact.at[0], fact.at[1] + 1) if isinstance(fact.at, tuple) else ()
    held = [each for at in (fact.at, *minutes) for each in views(who, fact._replace(at=at))]
    return Then(held, {each.id: each.perspective for each in who.memory.episodic})


def is_among(world: World, shown: dict[str, Any], held: list[View]) -> list[View]:
    """The live views that a belief in an explanation could be: the same belief, as sure, and of the time it names."""

    def of_that_time(at: Any) -> bool:
        return shown["statement"].endswith(world.phrase(Fact("a", "b", "c", at)).partition(" c")[2] + ".")

    standing = shown["id"], shown["status"], shown["confidence"]
    return [each for each in held if each[2:] == standing and of_that_time(each.at)]


def grounds(tree: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for ground in (*tree["support"], *tree["against"]):
        yield ground
        for below in filter(None, (ground["teller"], *ground["premises"])):
            yield from grounds(below)


def fact_of(data: dict[str, Any]) -> Fact:
    return Fact(**data | {"at": tuple(data["at"]) if isinstance(data["at"], list) else data["at"]})


class Play:
    """Three people move, talk and conclude, while an author meddles with their minds and with the timeline."""

    def __init__(self, path: Path, seed: int) -> None:
        self.house, self.dice = House(path), random.Random(seed)
        self.aether, self.world = self.house.aether, self.house.world
        self.world.declare_attribute("likes", many=True)
        self.session = self.world.create_session()
        self.aether.save(self.world)
        self.spoken: dict[str, Then] = {}  # by event
        self.concluded: dict[str, Then] = {}  # by conclusion
        self.minutes: dict[int, tuple[str, Fact, list[View]]] = {}  # as each ended

    def run(self) -> None:
        moves = {self.act: 8, self.speak: 12, self.conclude: 1, self.meddle: 4, self.wait: 5, self.travel: 0.6}
        for move in self.dice.choices(list(moves), list(moves.values()), k=PLAYED):
            move(self.world.characters[self.dice.choice(PEOPLE)])
            self.aether.save(self.world)

    def fact(self, who: Character) -> Fact:
        dice, now = self.dice, self.world.clock.minute
        subject, attribute = dice.choice([*VALUES, ("key", "location")])
        first = dice.choice([now - dice.randrange(12), dice.choice([now, *self.minutes])])
        at = dice.choice([None, None, first, (first, first + dice.randrange(7))]) if attribute == "location" else None
        believed = [each.value for each in who.knowledge.values(subject, attribute, at=at)]
        value = dice.choice(believed if believed and dice.random() < 0.7 else VALUES[subject, attribute])
        return Fact(subject, attribute, value, at)

    def act(self, who: Character) -> None:
        actor, verb, parameters = attempt(self.dice, ONSTAGE, THINGS)
        if "claim" not in parameters and "question" not in verb:
            self.aether.act(self.world, actor, verb, session=self.session, **parameters)

    def speak(self, who: Character) -> None:
        dice = self.dice
        claim = self.fact(who)._replace(denied=dice.random() < 0.15)
        manner = {"hedged": dice.random() < 0.6, "truthfulness": dice.choice(["truthful", "truthful", "lie"])}
        before, listener = then(who, claim), dice.choice(PEOPLE)
        verb, to = dice.choice([("speak", {}), ("whisper", {"target_character_id": listener})])
        result = self.aether.act(self.world, who, verb, session=self.session, claim=claim, **manner, **to)
        self.spoken |= {event.id: before for event in result.events}

    def conclude(self, who: Character) -> None:
        premise, name = self.fact(who), f"guess {len(self.concluded)}"
        self.concluded[name] = then(who, premise)
        who.learn(Fact("guesses", name, True), premises=[premise])

    def meddle(self, who: Character) -> None:
        dice, knowledge = self.dice, who.knowledge
        memories, beliefs = [each.id for each in who.memory.episodic[-8:]], sorted(knowledge.beliefs)
        match dice.randrange(12):
            case 0:
                knowledge.reject(self.fact(who))
            case 1:
                knowledge.approve(self.fact(who))
            case 2:
                knowledge.hold(attribute=dice.choice(["location", "heir"]))
            case 3 | 4:
                knowledge.release()
            case 5 if memories:
                who.memory.forget(dice.choice(memories))
            case 6 if memories:
                who.memory.correct(dice.choice(memories), "It was otherwise.")
            case 7 if beliefs:
                who.forget_belief(dice.choice(beliefs))
            case 8:
                other = dice.choice([each for each in PEOPLE if each != who.id])
                who.update_relationship(other, trust_delta=dice.choice([-0.5, 0.7]))
            case 9:
                who.name = f"{who.id.title()} {dice.randrange(100)}"
            case _:
                who.learn(self.fact(who), confidence=dice.choice([0.5, 1.0]))

    def wait(self, who: Character) -> None:
        asked = self.fact(who)
        self.minutes[self.world.clock.minute] = who.id, asked, views(who, asked)
        self.world.clock.advance(self.dice.choice([1, 1, 1, 1, 2, 3, 5, 60, 900]))

    def travel(self, who: Character) -> None:
        aether, world, session = self.aether, self.world, self.session
        aether.act(world, who, "speak", claim=self.fact(who), session=session)
        earlier = session.timeline.turns_for_branch(world.branch_id)[-6:-1]
        if earlier and self.dice.random() < 0.5:
            aether.fork(world, session, self.dice.choice(earlier).id)
        else:
            aether.undo(world, session)
        self.minutes = {minute: asked for minute, asked in self.minutes.items() if minute < world.clock.minute}


def check_teller(world: World, ground: dict[str, Any], before: Then, checked: Counter[str]) -> None:
    claim, shown = fact_of(ground["reason"]["fact"]), ground["teller"]
    many = world.attribute(claim.attribute).many
    bearing = [each for each in before.views if each.value == claim.value or not many]
    if shown is None:
        assert not bearing
        checked["no view"] += 1
        return
    for memory in filter(None, (each["memory"] for each in shown["support"])):
        assert memory["perspective"] == before.memories.get(memory["id"], memory["perspective"])
    if " not " in shown["statement"]:  # a denial is no belief that the mind can be asked for
        assert isinstance(claim.at, tuple) or not bearing
        assert all(each["reason"]["fact"]["denied"] for each in shown["support"])
        checked["denial"] += 1
        return
    fitting = is_among(world, shown, bearing)
    assert fitting, (claim, shown["statement"], shown["status"], shown["confidence"], bearing)
    if all(isinstance(each.at, tuple) for each in fitting) and " from " in shown["statement"]:
        assert [each.value for each in bearing] == [fitting[0].value] * (claim.at[1] - claim.at[0] + 2)
    if ground.get("knew_better"):
        assert ground["lie"] and (fitting[0].value == claim.value) == claim.denied
    checked["span" if isinstance(claim.at, tuple) else "lie" if ground["lie"] else "word"] += 1


@seeded(3, 100)
def test_each_teller_and_premise_is_shown_as_it_was_held_then(seed, tmp_path, capsys, record_property):
    play, checked = Play(tmp_path / "house.db", seed), Counter[str]()
    aether, world = play.aether, play.world
    with aether:
        play.run()
        for minute, (who, fact, live) in play.minutes.items():
            assert views(world.characters[who], fact, as_of=minute) == live
            checked["as_of"] += 1
        world.remove("edith")
        aether.save(world)
        digest, reader = world.digest(), MindReader(world, world.characters["mara"], author=True)
        for belief in reader.beliefs()[:3]:
            reader.why(belief.id, whole=True)
        assert world.digest() == digest

        for who in ("mara", "arthur"):
            for topic in ("key", "mara", "will heir", "cook likes", "well is dry", "guesses"):
                main(["why", str(tmp_path / "house.db"), who, topic, "--all", "--json"])
                answer = json.loads(capsys.readouterr().out or "{}")
                trees = [*answer.get("beliefs", ()), *answer.get("earlier", ())]
                for ground in (each for tree in trees for each in grounds(tree)):
                    reason = ground["reason"]
                    if reason["tellers"]:
                        check_teller(world, ground, play.spoken[reason["event_ids"][0]], checked)
                    for premise in map(fact_of, reason["premises"]):
                        before = play.concluded[reason["fact"]["attribute"]]
                        held = [each for each in before.views if each.value == premise.value]
                        assert all(is_among(world, each, held) for each in ground["premises"])
                        assert ground["premises"] or not held or isinstance(premise.at, tuple)
                        checked["premise"] += 1
    record_property("checked", dict(checked))
    assert checked["as_of"] and checked["word"] + checked["lie"] + checked["span"]


class Onlooker(AetherModule):
    """An audit is asked just before each deed, so it sees the mind that chose it."""

    name = "onlooker"

    def __init__(self) -> None:
        self.world: World | None = None
        self.chose: dict[tuple[str, str], list[View]] = {}

    def register(self, registry: Any) -> None:
        registry.audits.register("onlooker", self.look)

    def look(self, view: Any, step: Any) -> None:
        assert self.world is not None
        who = self.world.characters[view.id]
        number = self.world._tables.decisions.shelves[view.id].issued + 1
        self.chose[view.id, f"decision_{number}"] = [
            each for fact in view._beliefs_cited() for each in views(who, fact)
        ]


@seeded(1, 10)
def test_each_deed_is_explained_by_what_was_believed_just_before_it(seed, record_property):
    onlooker = Onlooker()
    aether = Aether(seed=seed).use(*standard_modules(), onlooker)
    world = onlooker.world = load_scenario(aether, "town")
    aether.tick(world, 420)
    reasoned = [
        (who, each)
        for who in world.characters.values()
        for each in who.decisions(None)
        if each.action_type and each.beliefs
    ]
    for who, decision in reasoned:
        held = onlooker.chose[who.id, decision.id]
        shown = MindReader(world, who, author=True).why_done(decision.id).believing
        assert len(shown) == sum(any(each.value == fact.value for each in held) for fact in decision.beliefs)
        assert all(is_among(world, each.model_dump(), held) for each in shown), decision
    record_property("checked", {"deed": len(reasoned)})
    assert len(reasoned) > 20
