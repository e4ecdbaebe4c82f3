"""One character's memory: working, episodic and semantic."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from aether.core.checks import Words, checked
from aether.core.clock import DAY, MINUTE
from aether.core.frozen import FrozenList
from aether.core.unchecked import maker_of
from aether.errors import NotFoundError
from aether.journal.history import DroppedHistoryError
from aether.journal.tables import pair
from aether.language.en.times import age
from aether.mind.atomic import atomic
from aether.mind.beliefs import shedding
from aether.mind.beliefs.rulings import as_evidence, concerns, quotes_rejected, verdict
from aether.mind.indexes import SeqIndex
from aether.mind.memory import lore
from aether.mind.memory.correcting import corrected
from aether.mind.memory.fading import EVICTED, evict
from aether.mind.naming import phrase
from aether.mind.recall import Query, RankedRecall
from aether.mind.records import Episode, MemoryType, Pin, Rulings
from aether.mind.tables import MindTables, memory_key, stamp
from aether.mind.views import MemoryRecord, MemorySummary, PinnedFact, WorkingMemoryItem, wall_clock

LONGEST_HALF_LIFE = 10_000 * DAY

_record = maker_of(MemoryRecord)


def memory_id(number: int) -> str:
    return f"mem_{number}"


def episode_of(tables: MindTables, owner: str, number: int) -> Episode:
    """One of a mind's episodes, even a forgotten one."""
    _, episode = Memory(tables, owner)._find(memory_id(number))
    return episode


def pinned_facts(pins: Sequence[Pin]) -> list[PinnedFact]:
    return FrozenList(
        (
            PinnedFact(
                id=f"pin_{pin.number}", key=pin.key, text=str(pin.text), kind=pin.kind, created_at=wall_clock(pin.stamp)
            )
            for pin in pins
        ),
        "call pin_fact or unpin_fact",
    )


def with_pin(tables: MindTables, pins: Sequence[Pin], text: str, key: str, kind: str) -> tuple[Pin, ...]:
    """A new pin replaces one with the same key."""
    number = max((pin.number for pin in pins), default=0) + 1
    kept = [pin for pin in pins if not key or pin.key != key]
    return *kept, Pin(number, key, kind, tables.journal.text(text), stamp())


def without_pin(pins: Sequence[Pin], key_or_id: str) -> tuple[Pin, ...]:
    kept = tuple(pin for pin in pins if key_or_id not in (pin.key or None, f"pin_{pin.number}"))
    if len(kept) == len(pins):
        raise NotFoundError(f"No pinned fact has the key or id {key_or_id!r}.")
    return kept


def _type_for(owner: str, episode: Episode) -> MemoryType:
    """One record serves doer and witnesses, but the doer lived it, and a speaker did not learn its own words."""
    if episode.type is MemoryType.OBSERVED and owner in episode.participants and (episode.manner or not episode.kind):
        return MemoryType.EXPERIENCED
    spoke = episode.type is MemoryType.LEARNED and episode.manner == "heard" and episode.participants[:1] == (owner,)
    return MemoryType.EXPERIENCED if spoke else episode.type


class Memory:
    """A live view. Reading it changes nothing."""

    def __init__(self, tables: MindTables, owner_id: str) -> None:
        self._tables = tables
        self._owner = owner_id
        self._shelf = tables.episodes.shelves[owner_id]

    @property
    def episodic(self) -> list[MemoryRecord]:
        """Every episode not yet forgotten, oldest first."""
        return FrozenList(reversed([self._view(*each) for each in self._newest_first()]), "call character.remember")

    @property
    def working(self) -> list[WorkingMemoryItem]:
        """What is in mind now: the latest episodes, and those lately called to mind. Oldest first."""
        size, rows = self._tables.settings(self._owner).working_memory_size, self._shelf.rows
        chunks = {number: (number, 0) for number, _ in islice(self._newest_first(), size)}
        for order, (after, number) in enumerate(self._tables.retrieved.rows.get(self._owner, ()), 1):
            if number in rows and self._allows(number, rows[number]):
                chunks[number] = after, order
        items = (
            WorkingMemoryItem(
                id=memory_id(number),
                text=rows[number].perspective(self._owner),
                source_event_ids=list(rows[number].stamp.event_ids),
                importance=rows[number].importance,
                created_at=wall_clock(rows[number].stamp),
            )
            for number in sorted(chunks, key=chunks.__getitem__)[-size:]
        )
        return FrozenList(items, "call character.remember or memory.rehearse")

    @property
    def semantic(self) -> list[MemorySummary]:
        """Lore: what the consolidated episodes come to, each piece citing them."""
        return FrozenList(lore.summarise(self._tables, self._owner, self._consolidated()), "call memory.consolidate")

    @property
    def consolidated_ids(self) -> list[str]:
        return FrozenList((memory_id(number) for number, _ in self._consolidated()), "call memory.consolidate")

    @property
    def pinned(self) -> list[PinnedFact]:
        return pinned_facts(self._tables.pins.rows.get(self._owner, ()))

    @property
    def forgotten_count(self) -> int:
        return self._shelf.issued - len(self._shelf.rows)

    @property
    def evicted_count(self) -> int:
        """How many episodes `memory_capacity` has pushed out."""
        return self._tables.numbers.rows.get(pair(self._owner, EVICTED), 0)

    def __len__(self) -> int:
        return len(self._shelf.rows)

    def __bool__(self) -> bool:
        return True

    def forgotten(self) -> list[MemoryRecord]:
        """What has been forgotten, read back from the store, oldest first."""
        return [self._view(*each) for each in self._cold()]

    def get(self, memory_id: str) -> MemoryRecord:
        """A memory by id, even a forgotten one."""
        return self._view(*self._find(memory_id))

    @atomic
    def consolidate(self, limit: int = 5) -> MemorySummary | None:
        """Fold up to `limit` more episodes into lore now, and return the piece that cites the last of them."""
        folded = self._consolidated()
        mark = folded[-1][0] if folded else 0
        waiting = sorted(number for number, _ in self._newest_first() if number > mark)[: max(limit, 0)]
        if not waiting:
            return None
        self._tables.numbers.set(pair(self._owner, "consolidated"), waiting[-1])
        return next(piece for piece in self.semantic if memory_id(waiting[-1]) in piece.source_memory_ids)

    @atomic
    def rehearse(self, memory_id: str) -> MemoryRecord:
        """Call a memory to mind: it is fresh again, and fades more slowly."""
        number, episode = self._find(memory_id, hot=True)
        self._rehearse(number, episode)
        return self.get(memory_id)

    @atomic
    def pin(self, memory_id: str) -> MemoryRecord:
        """Keep a memory from ever fading."""
        number, episode = self._find(memory_id, hot=True)
        return self._replace(number, episode._replace(half_life=0))

    @atomic
    @checked
    def correct(self, memory_id: str, text: Words) -> MemoryRecord:
        """Replace a memory's words, and believe what the new ones say. The audit keeps both.

        Beliefs that rested on the old words lose that support, unless the new ones only put them in another way.
        """
        number, episode = self._find(memory_id, hot=True)
        return self._replace(number, corrected(self._tables, self._owner, episode, text))

    @atomic
    def forget(self, memory_id: str) -> None:
        """Put a memory out of mind, with the beliefs that rest on it alone. `restore` brings it back."""
        number, _ = self._find(memory_id, hot=True)
        self._tables.episodes.remove([(self._owner, number)])

    @atomic
    def restore(self, memory_id: str) -> MemoryRecord:
        """Bring back a forgotten memory, fresh, with the evidence that came with it."""
        number, episode = self._find(memory_id)
        if number in self._shelf.rows:
            return self._view(number, episode)
        evict(self._tables, self._owner, making_room=True)
        shedding.bring_back(self._tables, self._owner, episode)
        self._tables.gists.set(pair(self._owner, str(episode.seq)), None)
        return self._replace(number, episode._replace(rehearsed=self._tables.now))

    def model_dump(self, **options: Any) -> dict[str, Any]:
        lists: dict[str, Sequence[Any]] = {
            "working": self.working,
            "episodic": self.episodic,
            "semantic": self.semantic,
            "pinned": self.pinned,
        }
        dumped = {name: [each.model_dump(**options) for each in items] for name, items in lists.items()}
        return dumped | {"consolidated_ids": list(self.consolidated_ids), "forgotten_count": self.forgotten_count}

    def _cold(self) -> list[tuple[int, Episode]]:
        tables, owner = self._tables, self._owner
        cold: dict[int, Episode] = {}
        for key in {memory_key(owner, n) for n in range(1, self._shelf.issued + 1) if n not in self._shelf.rows}:
            cold |= tables.history.cold(tables.episodes, owner, key)
        return sorted(cold.items())

    def _restore_by_seq(self, seqs: Collection[int]) -> None:
        for number, episode in self._cold() if seqs else ():
            if episode.seq in seqs:
                self.restore(memory_id(number))

    @atomic
    def _search(self, query: Query) -> list[int]:
        strategy = self._tables.recall
        if self._owner in self._tables.rulings.rows:
            query = query._replace(allowed=self._allows)
        costly = type(strategy) is not RankedRecall  # another's index may have to ask a service for each memory
        return self._shelf.index(id(strategy), strategy.new_index, costly=costly).search(query)

    def _recall(self, query: Query) -> list[MemoryRecord]:
        return [self._view(number, self._shelf.rows[number]) for number in self._search(query)]

    def _rehearse(self, number: int, episode: Episode) -> None:
        tables, settings = self._tables, self._tables.settings(self._owner)
        longer = min(round(episode.half_life * settings.rehearsal_factor), LONGEST_HALF_LIFE)
        tables.episodes.put(self._owner, number, episode._replace(half_life=longer, rehearsed=tables.now))
        self._bring_to_mind([number])

    def _bring_to_mind(self, numbers: Sequence[int]) -> None:
        tables, owner = self._tables, self._owner
        kept = [chunk for chunk in tables.retrieved.rows.get(owner, ()) if chunk[1] not in numbers]
        chunks = (*kept, *((self._shelf.issued, number) for number in numbers))
        tables.retrieved.set(owner, chunks[-tables.settings(owner).working_memory_size :])

    def _newest_first(self) -> Iterator[tuple[int, Episode]]:
        rows, left = self._shelf.rows, len(self._shelf.rows)
        for number in range(self._shelf.issued, 0, -1):
            if not left:
                return
            if number in rows:
                left -= 1
                if self._allows(number, rows[number]):
                    yield number, rows[number]

    def _consolidated(self) -> list[tuple[int, Episode]]:
        by_hand = self._tables.numbers.rows.get(pair(self._owner, "consolidated"), 0)
        every = self._tables.settings(self._owner).consolidate_every
        mark = by_hand + (self._shelf.issued - by_hand) // every * every
        return [each for each in self._newest_first() if each[0] <= mark][::-1]

    def _allows(self, number: int, episode: Episode) -> bool:
        """A memory that carries a rejected or unapproved fact stays out of reach."""
        rulings = self._tables.rulings.rows.get(self._owner)
        if rulings is None:
            return True
        shelf = self._tables.evidence.shelves[self._owner]
        carried = [shelf.rows[each] for each in shelf.index("seq", SeqIndex).by_seq.get(episode.seq, ())]
        for evidence in [*carried, as_evidence(episode)] if episode.believed else carried:
            ruled = verdict(rulings, evidence)
            if ruled == "rejected" or (ruled and self._owner not in evidence.tellers):  # own words await no approval
                return False
            premises = (each for each in evidence.premises if not each.denied)
            if any(concerns(ruling, premise) for premise in premises for ruling in rulings.rejected):
                return False
        return not quotes_rejected(rulings, episode) and not self._repeats_a_rejected_lie(rulings, episode)

    def _repeats_a_rejected_lie(self, rulings: Rulings, episode: Episode) -> bool:
        """The memory of catching a lie holds the claim's words."""
        if episode.kind != "noticed.lie":
            return False
        tables, words = self._tables, str(dict(episode.texts).get("claim"))
        shelf = tables.evidence.shelves[self._owner]
        caught = (seq for _, who, _ in episode.cast for seq in tables.lies.rows.get(pair(self._owner, who), ()))
        claims = (shelf.rows[number] for seq in caught for number in shelf.index("seq", SeqIndex).by_seq.get(seq, ()))
        rejected = (each for each in claims if verdict(rulings, each))
        return any(phrase(tables, each.stated, each.seq, knower=self._owner) == words for each in rejected)

    def _find(self, memory_id: str, *, hot: bool = False) -> tuple[int, Episode]:
        tables, owner = self._tables, self._owner
        digits = str(memory_id).removeprefix("mem_")
        number = int(digits) if digits.isdecimal() and len(digits) < 18 else 0
        episode = self._shelf.rows.get(number)
        if episode is None and 0 < number <= self._shelf.issued:
            if hot:
                raise NotFoundError(f"{owner} has forgotten {memory_id!r}. Restore it first.")
            episode = tables.history.cold(tables.episodes, owner, memory_key(owner, number)).get(number)
            if episode is None:
                raise DroppedHistoryError(f"{owner} forgot {memory_id!r} in history that has since been dropped.")
        if episode is None:
            known = f"Its ids run from mem_1 to mem_{self._shelf.issued}." if self._shelf.issued else "It has none."
            raise NotFoundError(f"The mind of {owner} has no memory {memory_id!r}. {known}")
        return number, episode

    def _replace(self, number: int, episode: Episode) -> MemoryRecord:
        self._tables.episodes.put(self._owner, number, episode)
        return self._view(number, episode)

    def _view(self, number: int, episode: Episode) -> MemoryRecord:
        now, owner = self._tables.now, self._owner
        return _record(
            {
                "id": memory_id(number),
                "created_at": wall_clock(episode.stamp),
                "summary": episode.summary(),
                "perspective": episode.perspective(owner),
                "source_event_ids": [*episode.stamp.event_ids],
                "importance": float(episode.importance),
                "emotional_weight": float(episode.emotional_weight),
                "emotion": episode.emotion,
                "confidence": float(episode.certainty),
                "tags": [*episode.tags],
                "participant_ids": [*episode.participants],
                "location_ids": [*episode.places],
                "owner_id": owner,
                "type": _type_for(owner, episode) if number in self._shelf.rows else MemoryType.FORGOTTEN,
                "category": episode.category,
                "minute": episode.time // MINUTE,
                "age": age((now - episode.time) // MINUTE),
                "strength": float(episode.strength(now)),
                "pinned": not episode.half_life,
            }
        )


def find_episode(memory: Memory, memory_id: str, *, hot: bool = False) -> tuple[int, Episode]:
    """The number and record behind a memory's id. With `hot`, one that has been forgotten is refused."""
    return memory._find(memory_id, hot=hot)


def forgotten_episodes(memory: Memory) -> dict[int, Episode]:
    """By number, as history last had them."""
    return dict(memory._cold())


def search(tables: MindTables, owner: str, query: Query) -> list[int]:
    """The numbers of the memories that bear on a query, best first."""
    return Memory(tables, owner)._search(query)


def recall(tables: MindTables, owner: str, query: Query) -> list[MemoryRecord]:
    return Memory(tables, owner)._recall(query)


def newest_first(tables: MindTables, owner: str) -> Iterator[tuple[int, Episode]]:
    """The episodes that are within reach, each with its number."""
    return Memory(tables, owner)._newest_first()


def call_to_mind(tables: MindTables, owner: str, numbers: Sequence[int]) -> None:
    """Bring memories into working memory, and rehearse the first."""
    memory = Memory(tables, owner)
    memory._bring_to_mind(numbers[1:])
    memory._rehearse(numbers[0], tables.episodes.shelves[owner].rows[numbers[0]])
