"""Merges the lists whose order counts: endings, the epilogue, inferences, agendas and the schedule.

The game gets the file's entries in the file's order, and keeps after them any that a program added.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from aether.content.updating.merge import CANNOT_TELL, Change, Kept, Merge
from aether.content.updating.outline import agenda_of
from aether.content.updating.parts import UNKNOWN, mark_of
from aether.errors import AetherValidationError
from aether.journal.tables import Table
from aether.language.en.times import moment
from aether.mind.tables import WORLD


def merge_story(merge: Merge) -> None:
    tables = merge.tables
    lists: dict[str, Table[Any]] = {
        "endings": tables.endings,
        "epilogue": tables.epilogue,
        "inferences": tables.inferences,
    }
    for section, table in lists.items():
        for change in merge.changes(section):
            merge.attempt(_at_the_news(change), f"the {section}", partial(_set_list, change, table, WORLD))
    for change in merge.changes("agendas"):
        what = f"the agenda of {merge.called(change.owner)}"
        merge.attempt(_at_the_news(change), what, partial(_set_agenda, merge, change))
    _merge_schedule(merge)


def _at_the_news(change: Change) -> Change:
    """With the place of its first new entry."""
    known = set(change.was.split())
    new = (place for place, entry in change.value or () if mark_of(entry) not in known)
    return change._replace(part=change.part and change.part._replace(place=next(new, change.part.place)))


def _merged(change: Change, live: Sequence[Any]) -> list[Any]:
    known = {*change.was.split(), *change.now.split()}
    others = [entry for entry in live if mark_of(entry) not in known]
    if others and change.was == UNKNOWN:
        raise Kept(CANNOT_TELL)
    return [*(entry for _, entry in change.value or ()), *others]


def _set_list(change: Change, table: Table[Any], key: str) -> None:
    table.set(key, tuple(_merged(change, table.rows.get(key, ()))) or None)


def _set_agenda(merge: Merge, change: Change) -> None:
    agendas, who = merge.tables.agendas, change.owner
    merged = _merged(change, agenda_of(merge.tables, who))
    if merged != agenda_of(merge.tables, who):
        agendas.set(who, None)
        for _, room, start, end, activity in merged:
            merge.world.add_agenda(who, room, start, end, activity=activity)


def _merge_schedule(merge: Merge) -> None:
    """An entry that is moved across the present must neither happen twice nor be lost."""
    now, marks, parts = merge.world.clock.minute, merge.baseline.marks, merge.parts
    happened, too_late = set[str](), set[str]()
    for address in {*marks, *parts}:
        if address[0] == "schedule" and int(address[2]) <= now:
            was, written = (
                set(marks.get(address, "").split()),
                set(parts[address].mark.split() if address in parts else ()),
            )
            happened |= was - written
            too_late |= written - was

    def set_minute(change: Change) -> None:
        was, written = set(change.was.split()), set(change.now.split())
        if (written - was) & happened:
            raise AetherValidationError("It has happened already, at its old time.")
        if (was - written) & too_late:
            raise AetherValidationError("Its new time has passed, so it keeps the old one.")
        _set_list(change, merge.tables.scheduled, change.address[2])

    for change in map(_at_the_news, merge.changes("schedule")):
        if int(change.address[2]) > now:
            merge.attempt(change, _worded(change), partial(set_minute, change))
        elif change.was == UNKNOWN:
            merge.accept(change)
        else:
            merge.keep(change, _worded(change), "That time has passed.")


def _worded(change: Change) -> str:
    return f"what is set for {moment(int(change.address[2]))}"
