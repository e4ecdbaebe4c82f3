"""False-belief questions of orders 0 to 4 from Hi-ToM (ying-hui-he/Hi-ToM_dataset, Apache-2.0).

    python evaluations/hitom.py PATH/questions.jsonl

Each line is an object with `story` (a list of sentences), `question`, `answer`, `order` and `deception`. A story is
replayed as ordinary actions, and its question is put to `thinks(...).belief(...)`. Containers stand open, because the
labels assume that whoever enters a room sees where things are.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from aether import Aether, Fact
from aether.modules import standard_modules

OUTSIDE = "the way between"
ENTERED = re.compile(r"(.+) entered the (\S+)\.")
EXITED = re.compile(r"(\S+) exited the (\S+)\.")
PLACED = re.compile(r"The (\S+) is in the (\S+)\.")
MOVED = re.compile(r"(\S+) moved the (\S+) to the (\S+)\.")
STAYED = re.compile(r"(\S+) made no movements and stayed in the \S+ for (\d+) minutes?\.")
CLAIMED = re.compile(r"(\S+) publicly claimed that (\S+) is in the (\S+) now\.")
CONFIDED = re.compile(r"(\S+) privately told (\S+) that the (\S+) is in the (\S+) now\.")
ASIDE = re.compile(r"\S+ (likes|dislikes|lost|saw) .+")
QUESTION = re.compile(r"Where is the (\S+) really\?|Where does (.+) thinks? the (\S+) is\?")


class Replay:
    """One story as a world. The stories reuse containers' names from room to room, so their ids carry the room."""

    def __init__(self, story: Sequence[str]) -> None:
        self.aether = Aether().use(*standard_modules())
        self.world = self.aether.create_world("Hi-ToM")
        self.world.create_location(OUTSIDE, id=OUTSIDE)
        self.room_of: dict[str, str] = {}
        for room, sentence in _with_rooms(story):
            self._furnish(room, sentence)
        for room, sentence in _with_rooms(story):
            self._play(room, sentence)

    def answer(self, question: str) -> str | None:
        asked = QUESTION.fullmatch(question)
        if asked is None:
            raise ValueError(f"cannot read the question {question!r}")
        if asked[1]:
            holder = self.world.truth(asked[1], "location")
        else:
            first, *others = re.split(r" thinks? ", asked[2].removesuffix(" really"))
            belief = self.world.characters[first].thinks(*others).belief(asked[3], "location")
            holder = belief and belief.value
        return self.world.entity(str(holder)).name if holder else None

    def _furnish(self, room: str, sentence: str) -> None:
        world = self.world
        if entered := ENTERED.fullmatch(sentence):
            if room not in world.locations:
                world.connect_locations(OUTSIDE, world.create_location(room, id=room).id)
            for name in _names(entered[1]):
                if name not in world.characters:
                    world.create_character(name, id=name, location_id=OUTSIDE)
        elif placed := PLACED.fullmatch(sentence):
            if placed[1] not in world.items:
                self.room_of[placed[1]] = room
                world.create_item(placed[1], id=placed[1], container_id=self._container(room, placed[2]))
        elif moved := MOVED.fullmatch(sentence):
            self._container(room, moved[3])
        elif claimed := CLAIMED.fullmatch(sentence) or CONFIDED.fullmatch(sentence):
            thing, container = claimed.groups()[-2:]
            self._container(self.room_of[thing], container)

    def _play(self, room: str, sentence: str) -> None:
        world = self.world
        if entered := ENTERED.fullmatch(sentence):
            for name in _names(entered[1]):
                self._walk(name, room)
        elif exited := EXITED.fullmatch(sentence):
            self._walk(exited[1], OUTSIDE)
        elif placed := PLACED.fullmatch(sentence):
            world.items[placed[1]].move_to(self._container(room, placed[2]))  # nearly always where it already is
        elif moved := MOVED.fullmatch(sentence):
            self._act(moved[1], "take_from", item_id=moved[2], container_id=world.truth(moved[2], "location"))
            self._act(moved[1], "put_in", item_id=moved[2], container_id=self._container(room, moved[3]))
        elif stayed := STAYED.fullmatch(sentence):
            self._act(stayed[1], "wait", minutes=int(stayed[2]))
        elif claimed := CLAIMED.fullmatch(sentence):
            self._act(claimed[1], "speak", claim=self._claim(claimed[2], claimed[3]))
        elif confided := CONFIDED.fullmatch(sentence):
            speaker, listener, thing, container = confided.groups()
            self._act(speaker, "whisper", target_character_id=listener, claim=self._claim(thing, container))
        elif not ASIDE.fullmatch(sentence):
            raise ValueError(f"cannot read the sentence {sentence!r}")

    def _container(self, room: str, name: str) -> str:
        container = f"{room}/{name}"
        if container not in self.world.items:
            self.world.create_item(name, id=container, location_id=room, is_container=True, container_open=True)
        return container

    def _claim(self, thing: str, container: str) -> Fact:
        return Fact(thing, "location", self._container(self.room_of[thing], container))

    def _walk(self, name: str, room: str) -> None:
        for step in self.world.route(self.world.location_of(name) or OUTSIDE, room) or ():
            self._act(name, "move", destination_location_id=step)

    def _act(self, name: str, verb: str, **parameters: Any) -> None:
        result = self.aether.act(self.world, name, verb, **parameters)
        if not result.accepted:
            raise ValueError(f"{name} could not {verb}: {result.reason}")


def _names(listed: str) -> list[str]:
    return re.split(r", | and ", listed)


def _with_rooms(story: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each sentence, with the room that was last entered."""
    room = OUTSIDE
    for sentence in story:
        room = entered[2] if (entered := ENTERED.fullmatch(sentence)) else room
        yield room, sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("path", type=Path, help="the questions as JSON lines, or a folder that holds questions.jsonl")
    path = parser.parse_args().path
    path = path / "questions.jsonl" if path.is_dir() else path
    if not path.is_file():
        parser.error(f"there is no file at {path}")

    marks: dict[bool, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            entry = json.loads(line)
            right = Replay(entry["story"]).answer(entry["question"]) == entry["answer"]
            marks[entry["deception"]][entry["order"]].append(right)
        except (ValueError, KeyError, TypeError) as error:
            parser.error(f"line {number} of {path}: {error}")
    for deception, by_order in sorted(marks.items()):
        orders = "  ".join(f"order {order} {fmean(each):.1%}" for order, each in sorted(by_order.items()))
        overall = [mark for each in by_order.values() for mark in each]
        half = "with deception" if deception else "no deception"
        print(f"{half:<15}{len(overall):>4} questions  {orders}  all {fmean(overall):.1%}")


if __name__ == "__main__":
    main()
