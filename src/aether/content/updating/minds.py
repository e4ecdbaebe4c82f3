"""Merges goals, secrets, memories and pins. Each is known by its words, and is found in a mind by their mark."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from aether.content.scenario import minds, models
from aether.content.updating.beliefs import MAY_BE_ERASED, Beliefs
from aether.content.updating.merge import CANNOT_TELL, Change, Kept, Merge
from aether.content.updating.parts import ABSENT, UNKNOWN, mark_of, numbered
from aether.core.facts import Fact
from aether.domain.character import Character
from aether.journal.tables import pair
from aether.language.suggestions import LONGEST_COMPARED, closest
from aether.mind.goals import goal_rows
from aether.mind.views import Goal, MemoryRecord, PinnedFact, Secret

Held = TypeVar("Held")

REWORDED = 70
"""How alike two texts must be, out of 100, for one to be taken for the other's new wording."""
LONGEST_QUOTED = 60


def merge_minds(merge: Merge) -> None:
    beliefs = Beliefs(merge)
    beliefs.merge()
    for kind in (_Goals, _Secrets, _Memories, _Pins):
        kind(merge, beliefs).merge()
    for change in merge.changes("confidants"):
        merge.accept(change)
    beliefs.teach_lore()


class _Entries(ABC, Generic[Held]):
    """A list of a character's in the file, and what the mind holds of it."""

    section: str
    noun: str

    def __init__(self, merge: Merge, beliefs: Beliefs) -> None:
        self._merge, self._tables, self._beliefs = merge, merge.tables, beliefs

    @abstractmethod
    def held(self, character: Character) -> Iterable[tuple[str | Fact, Held]]:
        """Each with its words."""

    @abstractmethod
    def words(self, entry: Any) -> str | Fact: ...

    @abstractmethod
    def terms(self, held: Held) -> object:
        """What the file decides of it."""

    @abstractmethod
    def add(self, character: Character, entry: Any) -> None: ...

    @abstractmethod
    def remove(self, character: Character, held: Held) -> None: ...

    def replace(self, character: Character, held: Held, entry: Any) -> None:
        self.remove(character, held)
        self.add(character, entry)

    def is_the_same(self, held: Held, entry: Any) -> bool:
        """Whether it is, though its words are quite different."""
        return False

    def merge(self) -> None:
        by_owner: dict[str, list[Change]] = {}
        for change in self._merge.changes(self.section):
            by_owner.setdefault(change.owner, []).append(change)
        for who, changes in by_owner.items():
            self._merge_one_mind(who, changes)

    def _by_mark(self, character: Character | None) -> dict[str, tuple[str | Fact, Held]]:
        held = list(self.held(character)) if character else []
        return dict(zip(numbered(mark_of(words) for words, _ in held), held, strict=True))

    def _merge_one_mind(self, who: str, changes: list[Change]) -> None:
        merge = self._merge
        held = self._by_mark(merge.world.characters.get(who))
        removed = {each.address[2]: each for each in changes if each.part is None}
        is_one_lost = not removed.keys() <= held.keys()
        unwritten = {mark: each for mark, each in held.items() if (self.section, who, mark) not in merge.parts}
        for change in (each for each in changes if each.part):
            mark = change.address[2]
            if mark not in held:
                rivals = {key: each for key, each in unwritten.items() if key in removed or change.was == UNKNOWN}
                mark = self._reworded(rivals, change.value) or mark
                unwritten.pop(mark, None)
            earlier, old = removed.pop(mark, None), held[mark][1] if mark in held else None
            change = change._replace(was=earlier.was) if earlier else change
            work = partial(self._write, change, old, is_one_lost=is_one_lost)
            is_made = merge.attempt(change, self._worded(who, self.words(change.value)), work)
            if earlier and is_made:
                merge.accept(earlier)
            elif earlier:
                merge.baseline.settled[earlier.address] = ABSENT
        for mark, change in removed.items():
            if mark in held:
                words, old = held[mark]
                merge.attempt(change, self._worded(who, words), partial(self.remove, merge.world.characters[who], old))
            else:
                merge.accept(change)

    def _reworded(self, rivals: dict[str, tuple[str | Fact, Held]], entry: Any) -> str | None:
        same = next((mark for mark, (_, held) in rivals.items() if self.is_the_same(held, entry)), None)
        texts = {self._text(words)[:LONGEST_COMPARED]: mark for mark, (words, _) in rivals.items()}
        close = closest(self._text(self.words(entry)), texts, REWORDED) if texts and not same else None
        return same or texts.get(close or "")

    def _write(self, change: Change, old: Held | None, *, is_one_lost: bool) -> None:
        merge = self._merge
        character = merge.world.characters[change.owner]
        if old is not None and change.was == UNKNOWN:
            _, at_opening = self._by_mark(merge.opening.characters[change.owner]).get(change.address[2], ("", old))
            if self.terms(old) != self.terms(at_opening):
                raise Kept(CANNOT_TELL)
        elif old is not None:
            self.replace(character, old, change.value)
        elif change.was not in (ABSENT, UNKNOWN):
            raise Kept("It is no longer in their mind as it was written.")
        elif (is_one_lost or change.was == UNKNOWN) and merge.has_erasures:
            raise Kept(MAY_BE_ERASED)
        else:
            self.add(character, change.value)

    def _text(self, words: str | Fact) -> str:
        return words if isinstance(words, str) else self._merge.world.phrase(words)

    def _worded(self, who: str, words: str | Fact) -> str:
        text = self._text(words).rstrip(".")
        shown = text if len(text) <= LONGEST_QUOTED else f"{text[:LONGEST_QUOTED].rstrip()}…"
        return f"the {self.noun} of {self._merge.called(who)} “{shown}”"


class _Goals(_Entries[Goal]):
    section, noun = "goals", "goal"

    def held(self, character: Character) -> Iterable[tuple[str, Goal]]:
        goals = character.goals
        return ((each.description, each) for each in (*goals.active, *goals.completed, *goals.failed))

    def words(self, entry: models.Goal) -> str:
        return entry.description

    def terms(self, held: Goal) -> object:
        return held.model_dump(exclude={"id", "active"})

    def is_the_same(self, held: Goal, entry: models.Goal) -> bool:
        return entry.want is not None and held.want == entry.want.fact

    def add(self, character: Character, entry: models.Goal) -> None:
        if entry.deadline is not None and entry.deadline < self._merge.world.clock.minute:
            raise Kept("Its deadline has passed.")
        minds.give_goal(character, entry)

    def remove(self, character: Character, held: Goal) -> None:
        if not held.active:
            raise Kept("It has been met or given up.")
        self._tables.goals.set(pair(character.id, held.id), None)

    def replace(self, character: Character, held: Goal, entry: models.Goal) -> None:
        """It keeps its number, and so what has been done towards it. One that is over stays over."""
        goals, key = self._tables.goals, pair(character.id, held.id)
        (self.add if held.active else minds.give_goal)(character, entry)
        old, new = goals.rows[key], goal_rows(self._tables, character.id)[-1]
        if not held.active and (old.kind, old.want, old.deadline) != (new.kind, new.want, new.deadline):
            raise Kept("It has been met or given up. To set it again, word it afresh.")
        goals.set(pair(character.id, new.id), None)
        goals.set(key, new._replace(number=old.number, status=old.status))


class _Secrets(_Entries[Secret]):
    section, noun = "secrets", "secret"

    def held(self, character: Character) -> Iterable[tuple[Fact, Secret]]:
        confided = {each.id for each in self._tables.secrets.rows.get(character.id, ()) if each.confided}
        return ((each.fact, each) for each in character.secrets if each.id not in confided)

    def words(self, entry: models.Secret) -> Fact:
        return entry.fact.fact

    def terms(self, held: Secret) -> object:
        return held.model_dump(exclude={"id", "shared_with"})

    def add(self, character: Character, entry: models.Secret) -> None:
        minds.give_secret(character, entry)

    def remove(self, character: Character, held: Secret) -> None:
        if self._has_come_out(character, held):
            raise Kept("It has come out.")
        self._drop(character, held)
        self._beliefs.withdraw(character.id, mark_of(held.fact))

    def replace(self, character: Character, held: Secret, entry: models.Secret) -> None:
        """Whoever has been told it in play is still in on it."""
        if held.fact != entry.fact.fact:
            super().replace(character, held, entry)
            return
        told = held.shared_with if self._has_come_out(character, held) else []
        self._drop(character, held)
        self.add(character, entry)
        *others, new = self._tables.secrets.rows[character.id]
        shared_with = tuple(dict.fromkeys([*new.shared_with, *told]))
        new = new._replace(number=int(str(held.id).removeprefix("secret_")), shared_with=shared_with)
        self._tables.secrets.set(character.id, tuple(sorted([*others, new], key=lambda each: each.number)))

    def _has_come_out(self, character: Character, held: Secret) -> bool:
        in_on_it = self._merge.baseline.marks.get(("confidants", character.id, mark_of(held.fact)), ABSENT)
        return mark_of(list(held.shared_with) or None) != in_on_it

    def _drop(self, character: Character, held: Secret) -> None:
        secrets = self._tables.secrets
        secrets.set(character.id, tuple(each for each in secrets.rows[character.id] if each.id != held.id) or None)


class _Memories(_Entries[tuple[MemoryRecord, bool]]):
    """Each is held with whether it is still in mind."""

    section, noun = "memories", "memory"

    def held(self, character: Character) -> Iterable[tuple[str, tuple[MemoryRecord, bool]]]:
        memory = character.memory
        found = [(each, True) for each in memory.episodic] + [(each, False) for each in memory.forgotten()]
        return ((record.summary, (record, in_mind)) for record, in_mind in found if not record.source_event_ids)

    def words(self, entry: models.Memory) -> str:
        return entry.summary

    def terms(self, held: tuple[MemoryRecord, bool]) -> object:
        return held[0].model_dump(include={"summary", "perspective", "emotional_weight", "emotion", "tags"})

    def add(self, character: Character, entry: models.Memory) -> None:
        minds.give_memory(character, entry)

    def remove(self, character: Character, held: tuple[MemoryRecord, bool]) -> None:
        record, in_mind = held
        if in_mind:
            character.memory.forget(record.id)

    def replace(self, character: Character, held: tuple[MemoryRecord, bool], entry: models.Memory) -> None:
        if not held[1]:
            raise Kept("They have forgotten it.")
        super().replace(character, held, entry)

    def _write(self, change: Change, old: tuple[MemoryRecord, bool] | None, *, is_one_lost: bool) -> None:
        is_put_back = change.was == ABSENT and old is not None and not old[1]
        super()._write(change, None if is_put_back else old, is_one_lost=is_one_lost)


class _Pins(_Entries[PinnedFact]):
    section, noun = "pins", "pin"

    def held(self, character: Character) -> Iterable[tuple[str, PinnedFact]]:
        return ((each.text, each) for each in character.memory.pinned)

    def words(self, entry: models.Pin) -> str:
        return entry.text

    def terms(self, held: PinnedFact) -> object:
        return held.text, held.key, held.kind

    def is_the_same(self, held: PinnedFact, entry: models.Pin) -> bool:
        return bool(entry.key) and held.key == entry.key

    def add(self, character: Character, entry: models.Pin) -> None:
        minds.give_pin(character, entry)

    def remove(self, character: Character, held: PinnedFact) -> None:
        if any((each.id, each.text) == (held.id, held.text) for each in character.memory.pinned):
            character.unpin_fact(held.id)
