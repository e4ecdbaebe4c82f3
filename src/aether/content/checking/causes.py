"""From all that can never happen to the few faults that it comes of."""

from collections.abc import Iterable
from typing import NamedTuple

from aether.content.checking.worklist import Obstacle
from aether.content.problems import Place
from aether.language.en.grammar import listed

MOST_NAMED = 6


class Finding(NamedTuple):
    """Something that is certain never to happen."""

    entry: Place
    """What it is about. Other findings give this as their cause."""
    name: str
    """In a list of what is lost: "the Vault", "the rule 'alarm'"."""
    claim: str
    """A sentence with no full stop: "No player can get to the Vault"."""
    obstacle: Obstacle
    keys: Place = ()
    """From the entry to the line that is at fault."""
    is_offstage: bool = False
    """It may be meant only to be spoken of, so it is worth a note only if something needs it."""
    is_key: bool = False
    stands_alone: bool = False
    """It is worth a note even when it follows from another."""
    is_part: bool = False
    """It is told in another's note, and is here only to show that its cause is needed."""


class Fault(NamedTuple):
    root: Finding
    circle: list[Finding]
    """Those that wait for the root while it waits for them, in order from it."""
    lost: list[Finding]


def faults(findings: Iterable[Finding]) -> list[Fault]:
    """Those whose cause is no other finding, or is in a circle, each with what follows from it."""
    by_entry = {each.entry: each for each in findings}
    found: dict[Place, Fault] = {}
    root_of: dict[Place, Place] = {}
    for start in by_entry:
        trail: dict[Place, None] = {}
        entry: Place | None = start
        while entry in by_entry and entry not in root_of and entry not in trail:
            trail[entry] = None
            entry = by_entry[entry].obstacle.cause
        if entry in trail:
            circle = [by_entry[each] for each in list(trail)[list(trail).index(entry) :]]
            at = min(range(len(circle)), key=lambda position: (not circle[position].is_key, circle[position].entry[:2]))
            root = circle[at].entry
            found[root] = Fault(circle[at], circle[at + 1 :] + circle[:at], [])
        elif entry not in root_of:
            root = next(reversed(trail))
            found[root] = Fault(by_entry[root], [], [])
        else:
            root = root_of[entry]
        root_of |= dict.fromkeys(trail, root)
    for entry, finding in by_entry.items():
        if entry not in found:
            found[root_of[entry]].lost.append(finding)
    needed = (each for each in found.values() if not all(one.is_offstage for one in (each.root, *each.lost)))
    return sorted((each for each in needed if not each.root.is_part), key=lambda each: -len(each.lost))


def told(fault: Fault, hint: str = "") -> str:
    root, circle, lost = fault
    text = f"{root.claim}: {root.obstacle.reason}.{hint}"
    if circle:
        text = f"{root.claim}: {_round([root, *circle])}."
    in_the_circle = {each.entry for each in circle}
    names = [each.name for each in lost if each.name and not each.stands_alone and each.entry not in in_the_circle]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{text} That also rules out {listed(names)}." if names else text


def _round(circle: list[Finding]) -> str:
    steps = [each.obstacle.reason for each in circle]
    if len(steps) > MOST_NAMED:
        steps[MOST_NAMED - 1 :] = [f"so on round a circle of {len(steps):,}"]
    return f"{', '.join(steps[:-1])}, and {steps[-1]}"
