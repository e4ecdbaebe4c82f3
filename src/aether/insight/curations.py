"""An author's changes to one mind: making one, listing them, and taking one back without rewinding the story."""

from collections.abc import Callable
from typing import Any, TypeVar

from aether import AetherValidationError, NotFoundError, World
from aether.core.facts import Fact
from aether.domain.tables import tables_of
from aether.engine.transaction import Transaction
from aether.journal.commits import Change, Commit
from aether.journal.feeds import Feed
from aether.journal.values import canonical
from aether.language.catalogue import worded
from aether.language.templates import sentence
from aether.mind.atomic import atomic
from aether.mind.beliefs import shedding
from aether.mind.records import Episode, Evidence, Rulings
from aether.mind.tables import COUNTERS, EPISODES, EVIDENCE, RULINGS
from aether.mind.views import View

R = TypeVar("R")

_PREFIX = "curation_"
RULINGS_LISTED = 3
_TOLD = {
    "correct": "curated.correct",
    "forget": "curated.forget",
    "restore": "curated.restore",
    "pin": "curated.pin",
    "plant": "curated.plant",
    "approve": "curated.approve",
    "reject": "curated.reject",
    "hold": "curated.hold",
    "release": "curated.release",
}


class Curation(View):
    id: str
    change: str
    """`correct`, `forget`, `restore`, `pin`, `plant`, `approve`, `reject`, `hold` or `release`."""
    about: str
    """The memory as it read before, or what was planted or ruled on. Empty for `hold` and `release`."""


class Overtaken(AetherValidationError):
    """What a curation changed has been changed again."""


@atomic
def curate(world: World, character_id: str, name: str, change: Callable[[], R]) -> R:
    """Store a change to a mind as one commit, whose cause names it, and which `undo` can take back.

    What the character concludes from it, and the rules that it sets off, are in that commit too.
    """
    with Transaction(world, "curation", name) as transaction:
        since = len(tables_of(world).journal.changes)
        result = change()
        world.engine.settle(world, since)
        if tables_of(world).journal.unsealed:
            transaction.seal([_mind_key(character_id)])
        transaction.commit()
    return result


def standing(world: World, character_id: str) -> list[int]:
    """The commits of a mind's curations on this branch that have not been undone, newest first."""
    history = tables_of(world).history
    undone = {history.commit(number).cause.detail for number in history.find(_undo_key(character_id))}
    return [number for number in history.find(_mind_key(character_id)) if _undoing(number) not in undone]


def plant(world: World, character_id: str, text: str) -> list[Fact]:
    """Have a character believe what a sentence says. One that cannot be read as a fact is kept as a proposition."""
    facts = [*tables_of(world).facts_in(character_id, text)] or [Fact.proposition(text.strip().rstrip(".") or text)]
    for fact in facts:
        world.characters[character_id].knowledge.learn(fact)
    return facts


def described(world: World, character_id: str, number: int) -> Curation:
    change = tables_of(world).history.commit(number).cause.detail
    return Curation(id=f"{_PREFIX}{number}", change=change, about=_about(world, character_id, number, change))


def told(world: World, commit: Commit) -> str | None:
    """A curation or its undoing, in a sentence. None for erasing, which reaches every branch."""
    for key in commit.keys:
        who, change = key.partition("/")[2], commit.cause.detail
        if key == _undo_key(who):
            return sentence(worded("curated.undo", person=world.label(who)))
        if key == _mind_key(who) and change in _TOLD:
            about = _about(world, who, commit.number, change, as_it_was=False)
            return sentence(worded(_TOLD[change], person=world.label(who), about=about))
    return None


def _about(world: World, character_id: str, number: int, change: str, *, as_it_was: bool = True) -> str:
    changes = changes_of(world, number)
    if change == "plant":
        given = (after for component, _, _, after in changes if component is EVIDENCE and after)
        return " ".join(sentence(world.phrase(each.stated)) for each in given if each.standing == "ruling")
    # What follows from a curation comes after it.
    for component, _, before, after in changes:
        if component is RULINGS:
            return _ruled_on(world, before or Rulings(), after or Rulings())
        if component is EPISODES:
            episode: Episode = (before or after) if as_it_was else (after or before)
            return episode.perspective(character_id)
    return ""


@atomic
def undo(world: World, character_id: str, curation_id: str) -> None:
    """Put back what a curation changed, in a commit of its own. All that has happened since stands."""
    number = next((each for each in standing(world, character_id) if curation_id == f"{_PREFIX}{each}"), None)
    if number is None:
        raise NotFoundError(f"The mind of {character_id} has no change {curation_id!r} to undo on this branch.")
    with Transaction(world, "curation", _undoing(number)) as transaction:
        changes = changes_of(world, number)
        curated = next((each for each in changes if each[0] in (EPISODES, RULINGS)), None)
        for change in reversed(changes):
            try:
                _take_back(world, change)
            except Overtaken:
                if change is curated:  # what only followed from it, such as a feeling, may have moved on
                    raise
        transaction.seal([_undo_key(character_id)])
        transaction.commit()


def changes_of(world: World, number: int) -> list[Change]:
    """Less those of the counters, which must never give a number twice."""
    changes = tables_of(world).journal.state.adopt(tables_of(world).history.commit(number).changes)
    return [each for each in changes if each[0] is not COUNTERS]


def _take_back(world: World, change: Change) -> None:
    component, key, before, after = change
    table = tables_of(world).journal.state.tables[component.name]
    if not isinstance(table, Feed):
        empty = Rulings() if component is RULINGS else None
        restored = _reverted(table.rows.get(key, empty), before or empty, after or empty)
        table.set(key, None if restored == empty else restored)
        return
    owners, numbers, _ = key
    for owner, number in zip(owners, numbers, strict=True):
        now = table.shelves[owner].rows.get(number)
        if before is None:
            if isinstance(now, Evidence):  # it goes cold, where a question about the past would still find it
                table.put(owner, number, now._replace(standing="refuted", audience=()))
            table.remove([(owner, number)] if now else [])
            continue
        table.put(owner, number, restored := _reverted(now, before, after))
        if isinstance(restored, Episode):
            shedding.bring_back(tables_of(world), owner, restored)


def _reverted(now: Any, before: Any, after: Any) -> Any:
    """Field by field, so that a memory which was since rehearsed can still have its old words back."""
    if canonical(now) == canonical(after):
        return before
    if canonical(before) == canonical(after):
        return now
    if all(isinstance(each, Episode | Rulings) for each in (now, before, after)):
        return type(now)(*map(_reverted, now, before, after))
    raise Overtaken(
        "Cannot undo that: the same thing has been changed or forgotten since. Nothing was changed. "
        "Undo the later change, or restore the memory, first."
    )


def _ruled_on(world: World, before: Rulings, after: Rulings) -> str:
    earlier = {each.seq for each in (*before.rejected, *before.approved)}
    new = [each for each in (*after.rejected, *after.approved) if each.seq not in earlier]
    facts = (Fact(each.subject, str(each.attribute), each.value, each.at) for each in new[:RULINGS_LISTED])
    first = " ".join(sentence(world.phrase(each)) for each in facts)
    return worded("curated.many", first=first, count=len(new) - RULINGS_LISTED) if new[RULINGS_LISTED:] else first


def _undoing(number: int) -> str:
    return f"undo {_PREFIX}{number}"


def _mind_key(character_id: str) -> str:
    return f"curation/{character_id}"


def _undo_key(character_id: str) -> str:
    return f"curation-undone/{character_id}"
