"""A small house for the tests of minds.

    attic ─ hall ─ study ─(shut door)─ cellar

Mara, Arthur and Edith are in the hall with the key and a closed chest. Colin and Dora are in the study.
"""

import random
from pathlib import Path
from typing import Any

from aether import Aether, Character, Fact
from aether.modules import standard_modules

PEOPLE = {"mara": "hall", "arthur": "hall", "edith": "hall", "colin": "study", "dora": "study"}
ONSTAGE = ("mara", "arthur", "edith"), ("hall", "attic"), ("key", "chest")
OFFSTAGE = ("colin", "dora"), ("study", "cellar"), ("vial", "box")
THINGS = [thing for stage in (ONSTAGE, OFFSTAGE) for group in stage for thing in group]
VOLATILE = {"created_at", "source_event_ids", "event_ids"}


def key_in(holder: str, **options: Any) -> Fact:
    return Fact("key", "location", holder, **options)


class House:
    """With a `path`, the world is read back from that save whenever a mind is looked at."""

    def __init__(self, path: Path | None = None, **options: Any) -> None:
        self.path = path
        self._loaded: int | None = None
        self.aether = (Aether.sqlite(path, **options) if path else Aether(**options)).use(*standard_modules())
        world = self.world = self.aether.create_world("House")
        for room in ("hall", "study", "attic", "cellar"):
            world.create_location(room.title(), id=room)
        world.connect_locations("hall", "study")
        world.connect_locations("hall", "attic")
        world.create_passage("study", "cellar", id="door", is_open=False)
        for who, room in PEOPLE.items():
            world.create_character(who.title(), id=who, location_id=room)
        world.create_item("key", id="key", location_id="hall")
        world.create_item("chest", id="chest", location_id="hall", is_container=True, portable=False)
        self.save()

    def __getitem__(self, who: str) -> Character:
        self.save()
        return self.world.characters[who]

    def save(self) -> None:
        self.aether.save(self.world)
        if self.path and (revision := self.aether.list_worlds()[0].revision) != self._loaded:
            self.world, self._loaded = self.aether.load_world(self.world.id), revision

    def do(self, who: str, verb: str, **parameters: Any) -> None:
        result = self.aether.act(self.world, who, verb, **parameters)
        assert result.accepted, result.reason

    def go(self, who: str, *rooms: str) -> None:
        for room in rooms:
            self.do(who, "move", destination_location_id=room)

    def tell(self, who: str, listener: str, claim: Fact, **parameters: Any) -> None:
        self.do(who, "whisper", target_character_id=listener, claim=claim, **parameters)

    def wait(self, minutes: int = 0, *, days: int = 0) -> None:
        for span in [1440] * days + [minutes] * bool(minutes):
            self.world.clock.advance(span)
            self.aether.save(self.world)

    def read(self, who: str, *facts: Fact) -> None:
        """Hand someone a note that carries these facts, and have them examine it."""
        self.do(who, "examine", item_id=self.world.create_item("note", owner_id=who, facts=facts).id)

    def memories(self, who: str) -> list[str]:
        return [memory.perspective for memory in self[who].memory.episodic]

    def recalled(self, who: str, query: str) -> list[str]:
        return [memory.perspective for memory in self[who].recall(query)]

    def believed(self, who: str, subject: str | None = "key", attribute: str = "location", **when: Any) -> Any:
        belief = self[who].belief(subject, attribute, **when)
        return belief and belief.value

    def history(self, who: str, subject: str = "key", attribute: str = "location") -> list[tuple[Any, str]]:
        return [(each.value, each.status) for each in self[who].belief_history(subject, attribute)]

    def caught(self, who: str, teller: str) -> bool:
        return self[who].relationships.get(teller).suspicion >= 0.5

    def everything_in(self, who: str) -> str:
        """All the words that a mind can come up with."""
        mind = self[who]
        parts = [mind.memory.model_dump(), mind.recall_pack("quince"), mind.recall(limit=100), mind.knowledge.beliefs]
        return repr(parts).casefold()


def attempt(dice: random.Random, stage: tuple, named: list[str]) -> tuple[str, str, dict[str, Any]]:
    """Someone on a stage tries something there, and may name anything in `named`."""
    people, rooms, (item, container) = stage
    other, thing = dice.choice(people), dice.choice([item, dice.choice(named)])
    at = dice.choice([None, None, (480, 520)])
    claim = Fact(dice.choice(THINGS), "location", dice.choice(THINGS), at, dice.random() < 0.2)
    verb, parameters = dice.choice(
        [
            *[("move", {"destination_location_id": dice.choice(rooms)})] * 3,
            *[(verb, {"item_id": thing}) for verb in ("pick_up_item", "pick_up_item", "drop_item", "hide", "examine")],
            *[(verb, {"container_id": container}) for verb in ("open_container", "close_container")],
            *[(verb, {"container_id": container, "item_id": thing}) for verb in ("put_in", "take_from")],
            *[(verb, {"target_character_id": other, "claim": claim}) for verb in ("say_to", "whisper")],
            ("give_item", {"item_id": thing, "target": other}),
            ("speak", {"claim": claim, "hedged": dice.random() < 0.5}),
            ("ask_question", {"target_character_id": dice.choice(named), "about": Fact(thing, "location")}),
            ("answer_question", {"topic": "that"}),
            ("hide", {}),
            ("search_location", {}),
            *[("open", {"passage_id": "door"})] * (stage is OFFSTAGE),
        ]
    )
    return dice.choice(people), verb, parameters


def steady(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: steady(item) for key, item in value.items() if key not in VOLATILE}
    if isinstance(value, list):
        return [steady(item) for item in value]
    return steady(value.model_dump()) if hasattr(value, "model_dump") else value


def inner_life(mind: Character) -> dict[str, Any]:
    chains = [("arthur",), ("colin",), ("edith", "arthur"), ("arthur", "mara", "dora")]
    return steady(
        {
            "memory": mind.memory,
            "forgotten": mind.memory.forgotten(),
            "recall": [mind.recall(query) for query in ("", "key", "vial cellar", "Colin")],
            "pack": mind.recall_pack("vial"),
            "beliefs": mind.knowledge.all(),
            "history": [mind.belief_history(thing, "location") for thing in ("key", "vial", "colin")],
            "nested": [mind.thinks(*chain).all() for chain in chains],
            "ties": [mind.relationships.get(who) for who in ("arthur", "edith", "colin")],
        }
    )
