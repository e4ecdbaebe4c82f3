"""Every change to one mind, with its cause, read from the journal."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aether.core.clock import MINUTE
from aether.core.facts import Fact
from aether.journal.commits import Cause, Change
from aether.journal.tables import unpair
from aether.language.catalogue import worded
from aether.language.en.grammar import listed
from aether.mind import tables as components
from aether.mind.naming import label, phrase
from aether.mind.records import Episode, Evidence, Rulings, Sighting, Tie
from aether.mind.tables import MindTables
from aether.mind.views import View


class MindChange(View):
    minute: int
    kind: str
    """One of memory, evidence, sighting, relationship, pin, goal, secret and ruling."""
    description: str
    cause: str
    """What made the commit, such as `step: ring by arthur`, `tick` or `authoring`."""
    commit: int | None
    """None while the change is not yet stored."""
    memory_id: str | None = None


class _Entry(NamedTuple):
    kind: str
    description: str
    memory_id: str | None = None


def changes_to(tables: MindTables, owner: str) -> list[MindChange]:
    journal = tables.journal
    stored = [(each.number, each.cause, each.changes) for each in tables.history.backwards()][::-1]
    found, now = [], 0
    for number, cause, changes in [*stored, (None, Cause("authoring"), journal.changes)]:
        why = _cause(cause)
        for change in journal.state.adopt(changes):
            component, key, _, after = change
            if component is components.COUNTERS and key == "time":
                now = after
            for entry in (_of_table if isinstance(key, str) else _of_feed)(tables, owner, change):
                found.append(MindChange(minute=now // MINUTE, cause=why, commit=number, **entry._asdict()))
    return found


def _cause(cause: Cause) -> str:
    why = f"{cause.kind}: {cause.detail}" if cause.detail else cause.kind
    return worded("audit.cause.by", cause=why, actor=cause.actor_id) if cause.actor_id else why


def _of_feed(tables: MindTables, owner: str, change: Change) -> Iterator[_Entry]:
    """A record that several minds may share."""
    component, (holders, numbers, fresh), before, after = change
    for holder, number in zip(holders, numbers, strict=True):
        if holder != owner:
            continue
        if component is components.EPISODES:
            yield _Entry("memory", _memory(owner, before, after, fresh=fresh), f"mem_{number}")
        elif component is components.EVIDENCE and after is not None:
            yield _Entry("evidence", _evidence(tables, owner, after))
        elif component is components.SIGHTINGS and after is not None:
            yield _Entry("sighting", _sighting(tables, owner, after))


def _of_table(tables: MindTables, owner: str, change: Change) -> Iterator[_Entry]:
    component, key, before, after = change
    holder, part = unpair(key)
    if holder != owner:
        return
    if component is components.TIES:
        shifts = _shifts(before or Tie(), after or Tie())
        yield _Entry("relationship", worded("audit.tie", person=label(tables, part), shifts=shifts))
    elif component is components.LIES and after:
        yield _Entry("relationship", worded("audit.lie", person=label(tables, part)))
    elif component is components.GOALS and after:
        yield _Entry("goal", worded("audit.goal", status=after.status, goal=after.description))
    elif component is components.PINS:
        yield from (_Entry("pin", worded("audit.unpinned", text=pin.text)) for pin in _missing(before, after))
        yield from (_Entry("pin", worded("audit.pinned", text=pin.text)) for pin in _missing(after, before))
    elif component is components.SECRETS:
        for secret in _missing(after, before):
            yield _Entry("secret", worded("audit.secret", clause=phrase(tables, secret.stated)))
    elif component is components.RULINGS:
        yield from (_Entry("ruling", line) for line in _rulings(tables, before or Rulings(), after or Rulings()))


def _missing(these: Sequence[Any] | None, those: Sequence[Any] | None) -> list[Any]:
    numbers = {each.number for each in those or ()}
    return [each for each in these or () if each.number not in numbers]


def _shifts(before: Tie, after: Tie) -> str:
    moved = zip(Tie._fields, before, after, strict=True)
    return ", ".join(f"{name} {new - old:+.2f}" for name, old, new in moved if new != old)


def _memory(owner: str, before: Episode | None, after: Episode | None, *, fresh: bool) -> str:
    if after is None:
        return worded("audit.forgot", text=before.perspective(owner) if before else "")
    text = after.perspective(owner)
    if before is None:
        return worded("audit.remembered" if fresh else "audit.restored", text=text)
    if before.seq != after.seq or before.texts != after.texts:
        return worded("audit.corrected", old=before.perspective(owner), text=text)
    return worded("audit.rehearsed" if after.half_life else "audit.pinned", text=text)


def _evidence(tables: MindTables, owner: str, evidence: Evidence) -> str:
    clause = phrase(tables, evidence.stated, evidence.seq)
    if evidence.standing == "retraction":
        return worded("audit.gave_up", clause=clause)
    if not evidence.tellers:
        return worded("audit.learned", clause=clause, source=evidence.source)
    if (teller := evidence.tellers[-1]) == owner:
        return worded("audit.said", clause=clause)
    return worded("audit.learned.by", clause=clause, source=evidence.source, teller=label(tables, teller, evidence.seq))


def _sighting(tables: MindTables, owner: str, look: Sighting) -> str:
    things = listed(label(tables, each, look.seq) for each in look.places if each != owner)
    place = worded("audit.pockets") if look.room == owner else label(tables, look.room, look.seq)
    return worded("audit.looked", place=place, things=things or worded("audit.nothing"))


def _rulings(tables: MindTables, before: Rulings, after: Rulings) -> Iterator[str]:
    known = {each.seq for group in before for each in group}
    for key, group in (("audit.rejected", after.rejected), ("audit.approved", after.approved)):
        for ruling in group:
            if ruling.seq not in known:
                fact = Fact(ruling.subject, str(ruling.attribute), ruling.value, ruling.at)
                yield worded(key, clause=phrase(tables, fact))
    for hold in after.holds:
        if hold.seq not in known:
            attribute = hold.attribute or worded("audit.any_attribute")
            yield worded("audit.holding", attribute=attribute, source=hold.source or worded("audit.any_source"))
    if before.holds and not after.holds:
        yield worded("audit.released")
