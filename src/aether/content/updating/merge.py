"""The three-way merge: a part as the game last knew it, as the file now has it, and as play has left it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from aether.content.problems import Place
from aether.content.updating.baseline import Baseline, Marks
from aether.content.updating.parts import ABSENT, UNKNOWN, Address, Part
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.journal.journal import EPOCH
from aether.journal.tables import pair

MOVED_ON = "The story has moved on, so this stays as it is."
CANNOT_TELL = "The save is too old to tell whether play made it differ."

_BETWEEN_TWO = ("ties", "exits", "knows")


class Kept(Exception):
    """Play wins over a change, for this reason."""


class Change(NamedTuple):
    address: Address
    part: Part | None
    """None if it has gone from the file."""
    was: str

    @property
    def now(self) -> str:
        return self.part.mark if self.part else ABSENT

    @property
    def value(self) -> Any:
        return self.part.value if self.part else None

    @property
    def owner(self) -> str:
        return self.address[1]

    @property
    def verb(self) -> str:
        return "Removed" if self.part is None else "Added" if self.was in (ABSENT, UNKNOWN) else "Changed"


class Merge:
    """Each section takes its `changes`, and `attempt`s each. `opening` is the world as the file now builds it."""

    def __init__(self, world: World, opening: World, parts: dict[Address, Part], baseline: Baseline) -> None:
        self.world, self.tables, self.opening = world, tables_of(world), opening
        self.parts, self.baseline = parts, baseline
        self.applied: dict[str, None] = {}
        self.not_applied: dict[tuple[Place, str], None] = {}
        self.accepted: Marks = {}
        """The parts in which the game and the file now agree."""
        self.made: set[str] = set()
        """The things that this update has added. All else about them goes without saying."""
        self.stirred: set[str] = set()
        """The characters who have something new to think about."""
        self._changes: dict[str, list[Change]] = {}
        self._refused: list[tuple[Change, str, Callable[[], None]]] = []
        self._settled, self._waiting = baseline.settled, baseline.waiting
        baseline.settled, baseline.waiting = {}, {}
        for address in parts | baseline.marks:
            change = Change(address, parts.get(address), baseline.marks.get(address, ABSENT))
            if change.now == change.was:
                continue
            if self._settled.get(address) == change.now:
                baseline.settled[address] = change.now
            else:
                self._changes.setdefault(address[0], []).append(change)

    def changes(self, section: str) -> Iterator[Change]:
        """Those of a section, but for the ones that only come of a thing's having left the file."""
        return (
            each for each in self._changes.pop(section, ()) if section == "things" or not self._dropped(each.address)
        )

    def forget_what_has_gone(self) -> None:
        """A thing that is removed takes all its parts along. Those of one that had to stay are left as they are."""
        for address, mark in self.baseline.marks.items():
            if mark and any(each not in self.tables.entities.rows for each in self._dropped(address)):
                self.accepted[address] = ABSENT
                self.baseline.settled.pop(address, None)
                if address[0] == "ties":
                    self.tables.ties.set(pair(*address[1:3]), None)

    def leftovers(self) -> Iterator[Change]:
        return (change for section in list(self._changes) for change in self.changes(section))

    def accept(self, change: Change) -> None:
        self.accepted[change.address] = change.now

    def attempt(
        self, change: Change, what: str, work: Callable[[], None], *, again: bool = True, quietly: bool = False
    ) -> bool:
        """Make a change whole, or name it. One that the world refuses is tried `again` when the others are done.

        If `what` starts with a key in backticks, it is said to be changed, since a key that is left out has a default.
        """
        journal = self.tables.journal
        before = len(journal.changes)
        try:
            if change.address[0] != "things" and change.owner and change.owner not in self.tables.entities.rows:
                raise AetherValidationError("It is about something that is no longer in the world.")
            journal.guard.run(work)
        except Kept as reason:
            self.keep(change, what, str(reason))
            return False
        except AetherValidationError as error:
            if again:
                self._refused.append((change, what, work))
            else:
                self._wait(change, what, str(error))
            return False
        self.accept(change)
        if len(journal.changes) > before:
            is_of_a_new_thing = change.address[0] != "things" and not self.made.isdisjoint(change.address[1:3])
            if not (quietly or is_of_a_new_thing):
                self.applied[f"{'Changed' if what[0] == '`' else change.verb} {what}."] = None
            self.stirred.add(change.owner)
        return True

    def try_again(self) -> None:
        """A full pocket or a slot may since have been freed, and a room emptied."""
        refused, self._refused = self._refused, []
        for change, what, work in refused:
            self.attempt(change, what, work, again=False)

    def keep(self, change: Change, what: str, reason: str) -> None:
        self.baseline.settled[change.address] = change.now
        self.name(change, what, reason)

    def name(self, change: Change, what: str, reason: str) -> None:
        owner = self.parts.get(("things", change.owner))
        place = change.part.place if change.part else owner.place if owner else ()
        verb = "remove" if change.part is None else "change" if change.was else "add"
        self.not_applied[place, f"Did not {'change' if what[0] == '`' else verb} {what}. {reason}"] = None

    def differs(self, change: Change, live: str, *, played: bool = False) -> bool:
        """Whether there is anything to do, given the mark of what the game holds. It raises `Kept` if play must win."""
        if live == change.now:
            return False
        named_before = self._settled.get(change.address)
        if live in (change.was, named_before):
            return True
        if change.was != UNKNOWN:
            raise Kept(MOVED_ON)
        # What is missing is safe to add. So is wording that the author has changed once more since being told.
        if not played and (live == ABSENT or named_before is not None):
            return True
        raise Kept(CANNOT_TELL)

    def called(self, thing: str) -> str:
        names = self.tables.names.rows.get(thing)
        return names[-1].label if names else thing

    @cached_property
    def has_erasures(self) -> bool:
        """Whether it may have. Erasing always writes this note."""
        return self.tables.journal.note(EPOCH) is not None

    def _dropped(self, address: Address) -> list[str]:
        """The things that a part is about, and that the file no longer has."""
        concerned = address[1:3] if address[0] in _BETWEEN_TWO else address[1:2]
        return [each for each in concerned if each and ("things", each) not in self.parts]

    def _wait(self, change: Change, what: str, reason: str) -> None:
        self.baseline.waiting[change.address] = change.now
        if self._waiting.get(change.address) != change.now:
            self.name(change, what, reason)
