"""Merges rules and triggers. One with no name is known by what it says, since its number may change."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from aether.agency.rules.revising import Revised, revise_rules
from aether.content.updating.merge import CANNOT_TELL, MOVED_ON, Change, Merge
from aether.content.updating.outline import IS_TRIGGER, rules_of
from aether.content.updating.parts import ABSENT, UNKNOWN, mark_of
from aether.language.suggestions import LONGEST_COMPARED, closest
from aether.limits import quoted

REWORDED = 85
"""How alike the words of two rules must be, out of 100, for one to be taken for the other once edited."""
MOST_COMPARED = 100
"""Of the rules that one save has dropped. Comparing costs the square of it."""
_CAUSE = (IS_TRIGGER, "who", "on", "when", "unless")


def merge_rules(merge: Merge) -> None:
    changes, reordered = {each.address[2]: each for each in merge.changes("rules")}, [*merge.changes("order of rules")]
    if not changes and not reordered:
        return
    written = {address[2]: part.value for address, part in merge.parts.items() if address[0] == "rules"}
    live = rules_of(merge.tables, {*written, *changes})
    added = {key: says for key, (_, says) in written.items() if key in changes and key not in live}
    dropped = {key: says for key, (_, says) in live.items() if key in changes and key not in written}
    earlier = dict(_edits(added, dropped))
    before = len(merge.tables.journal.changes), len(merge.applied)
    revised, renamed = [], set(earlier.values())
    for key, (name, says) in written.items():
        old_key = earlier.get(key, key)
        old_name, old_says = live.pop(old_key, (None, None))
        takes_the_file = key in changes and _weigh(merge, changes[key], changes[old_key], name, old_says)
        if kept := says if takes_the_file else old_says:
            revised.append(Revised(name, old_name, *_as_written(kept)))
    for key, change in changes.items():
        if change.part is None and key not in renamed:
            name, says = live.get(key, (key, None))
            if says is None:
                merge.accept(change)
            elif _weigh(merge, change, change, name, says):
                del live[key]
    taken = {each.name for each in revised} | {name for name, _ in live.values()}
    spare = (name for number in count(1) if (name := f"rule {number}") not in taken)
    of_the_file = {each.name for each in revised}
    revised += [
        Revised(next(spare) if name in of_the_file else name, name, *_as_written(says)) for name, says in live.values()
    ]
    for name in revise_rules(merge.world, revised):
        merge.applied[f"Cancelled what {quoted(name)} had scheduled."] = None
    if len(merge.tables.journal.changes) > before[0] and len(merge.applied) == before[1]:
        merge.applied["Changed the order of the rules."] = None
    for change in reordered:
        merge.accept(change)


def _weigh(merge: Merge, change: Change, earlier: Change, name: str, live: Any) -> bool:
    """Whether the file's version is to be taken. `earlier` is the change under the key that the rule had."""
    says = change.value[1] if change.part else live
    sort = "trigger" if says[IS_TRIGGER] else "rule"
    what = name if name.startswith(f"{sort} ") else f"the {sort} {quoted(name)}"
    is_news = mark_of(live) != change.now or earlier is not change
    if is_news and mark_of(live) != earlier.was and (live is not None or earlier.was != UNKNOWN):
        merge.keep(change._replace(was=earlier.was), what, CANNOT_TELL if earlier.was == UNKNOWN else MOVED_ON)
        merge.baseline.settled.setdefault(earlier.address, ABSENT)
        return False
    merge.accept(earlier)
    merge.accept(change)
    if is_news:
        merge.applied[f"{change._replace(was=mark_of(live)).verb} {what}."] = None
    return True


def _edits(added: dict[str, Any], dropped: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each added rule that is a dropped one under another name, with other effects, or with other conditions."""
    keys: tuple[str, ...]
    for keys in ((*_CAUSE, "then"), _CAUSE, (IS_TRIGGER, "who", "then")):
        alike: dict[str, list[str]] = {}
        for key, says in dropped.items():
            alike.setdefault(mark_of([says.get(each) for each in keys]), []).append(key)
        for key, says in list(added.items()):
            if rivals := alike.get(mark_of([says.get(each) for each in keys])):
                old = (
                    _nearest(says, {each: dropped[each] for each in rivals[:MOST_COMPARED]}, (*_CAUSE, "then"), 0)
                    or rivals[0]
                )
                rivals.remove(old)
                del added[key], dropped[old]
                yield key, old
    for keys in (("then",), (*_CAUSE, "then")) if len(dropped) <= MOST_COMPARED else ():
        for key, says in list(added.items()):
            of_its_sort = {old: each for old, each in dropped.items() if each[IS_TRIGGER] == says[IS_TRIGGER]}
            if similar := _nearest(says, of_its_sort, keys, REWORDED):
                del added[key], dropped[similar]
                yield key, similar


def _nearest(says: Any, rivals: dict[str, Any], keys: Sequence[str], likeness: int) -> str | None:
    def text(rule: Any) -> str:
        return " ".join(_words([rule[each] for each in keys if each in rule]))[:LONGEST_COMPARED]

    by_words = {text(each): key for key, each in reversed(rivals.items())}
    return by_words.get(closest(text(says), by_words, likeness) or "")


def _words(value: Any) -> Iterator[str]:
    """Without the keys, which all rules share."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words(each)
    elif not isinstance(value, bool):
        yield str(value)


def _as_written(says: dict[str, Any]) -> tuple[bool, dict[str, Any]]:
    return says[IS_TRIGGER], {key: each for key, each in says.items() if key != IS_TRIGGER}
