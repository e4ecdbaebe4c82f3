"""The default index, through the interface that any strategy implements."""

import random
from collections.abc import Iterable
from math import log
from typing import NamedTuple

import pytest

from aether.mind.recall import Query, RankedRecall, RecallIndex, scoring, words

HOUR = 60 * 60 * 1000
DAY = 24 * HOUR
VOCABULARY = ["key", "lamp", "door", "garden", "letter", "knife", "storm", "cellar", "wine", "clock"]


class Note(NamedTuple):
    text: str
    time: int = 0
    importance: float = 0.5
    place: str | None = None
    participants: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    half_life: float = DAY

    def search_text(self) -> str:
        return self.text

    def strength(self, now: int) -> float:
        return self.importance * 0.5 ** (max(0, now - self.time) / self.half_life)


class Letters:
    """Embeds a text as its count of each vowel."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return [text.count(vowel) for vowel in "aeiou"]


def index_of(notes: Iterable[Note]) -> RecallIndex:
    index = RankedRecall().new_index()
    for number, note in enumerate(notes, 1):
        index.add(number, note)
    return index


def random_note(dice: random.Random) -> Note:
    return Note(
        " ".join([*dice.sample(VOCABULARY, dice.randint(0, 3)), f"rare{dice.randrange(300)}"]),
        time=dice.randrange(3 * DAY),
        importance=dice.random(),
        place=dice.choice(["hall", "study"]),
        participants=tuple(dice.sample(["ann", "bob", "cy"], dice.randint(0, 2))),
    )


def random_query(dice: random.Random) -> Query:
    return Query(
        " ".join(dice.sample([*VOCABULARY, f"rare{dice.randrange(300)}"], dice.randint(0, 4))),
        now=3 * DAY,
        participants=dice.choice([(), ("ann",)]),
        since=dice.choice([None, DAY]),
        min_importance=dice.choice([0, 0.4]),
        here="hall",
        company=("bob",),
    )


def ranked_one_by_one(notes: dict[int, Note], query: Query) -> list[int]:
    """The documented ranking, with no index."""
    terms = {number: set(words(note.text)) for number, note in notes.items()}
    counts = {term: sum(term in held for held in terms.values()) for term in words(query.text)}
    rarity = {term: log(1 + (len(notes) - count + 0.5) / (count + 0.5)) for term, count in counts.items() if count}
    shares = {0: 1, -1: scoring.PRECEDING_SHARE} | dict.fromkeys((-2, 1, 2), scoring.NEARBY_SHARE)

    def score(number: int) -> float:
        note, total = notes[number], 0.0
        for term, weight in rarity.items():
            share = max([share for step, share in shares.items() if term in terms.get(number + step, ())], default=0)
            total += int(max(1, round(scoring.WORD_POINTS * weight / sum(rarity.values()))) * share)
        total += scoring.STRENGTH_POINTS * note.strength(query.now)
        total += scoring.RECENCY_POINTS * 0.5 ** ((query.now - note.time) / scoring.RECENCY_HALF_LIFE_MS)
        total += scoring.PLACE_POINTS * (note.place == query.here)
        return total + scoring.COMPANY_POINTS * (not set(query.company).isdisjoint(note.participants))

    passing = [
        number
        for number, note in notes.items()
        if (not counts or terms[number] & counts.keys())
        and set(query.participants) <= set(note.participants)
        and note.time >= (query.since or 0)
        and note.importance >= query.min_importance
    ]
    return sorted(passing, key=score, reverse=True)[: query.limit]


@pytest.mark.parametrize("seed", range(10))
def test_the_index_ranks_as_scoring_every_memory_would(seed: int) -> None:
    dice = random.Random(seed)
    notes = {number: random_note(dice) for number in range(1, 150)}
    index = index_of(notes.values())
    for query in (random_query(dice) for _ in range(20)):
        assert index.search(query) == ranked_one_by_one(notes, query)


@pytest.mark.parametrize("embeddings", [None, Letters()], ids=["words", "vectors"])
@pytest.mark.parametrize("seed", range(3))
def test_results_depend_only_on_the_memories_held(seed: int, embeddings: Letters | None) -> None:
    dice = random.Random(seed)
    strategy = RankedRecall(embeddings)
    worn, another_mind = strategy.new_index(), strategy.new_index()
    held: dict[int, Note] = {}
    for turn in range(1, 3001):
        number = dice.randint(1, 1500)
        if number in held:
            worn.remove(number, held.pop(number))
        else:
            held[number] = random_note(dice)
            worn.add(number, held[number])
        another_mind.add(turn, random_note(dice))
        if turn % 150 == 0:
            fresh = RankedRecall(embeddings).new_index()
            for number in sorted(held):
                fresh.add(number, held[number])
            query = random_query(dice)
            another_mind.search(query)
            assert worn.search(query) == fresh.search(query)
    assert len(worn.search(Query("key", 3 * DAY))) == 10


def test_a_veto_comes_before_the_limit_and_is_put_only_to_would_be_results() -> None:
    index = index_of([Note("the weather"), *[Note("the key")] * 100])
    asked = []

    def early(number: int, record: Note) -> bool:
        asked.append(number)
        return number < 50

    assert index.search(Query("key", 0, limit=3, allowed=early)) == [49, 48, 47]
    assert min(asked) == 47


@pytest.mark.parametrize("context", [{"here": "study"}, {"company": ("ann",)}])
def test_context_lifts_a_memory_without_leaving_others_out(context: dict) -> None:
    index = index_of([Note("a key", place="study", participants=("ann",)), Note("a key", place="hall")])
    assert index.search(Query("key", 0)) == [2, 1]
    assert index.search(Query("key", 0, **context)) == [1, 2]


def test_a_memory_that_never_fades_is_found_among_many_newer_twins() -> None:
    index = index_of([Note("a key", half_life=float("inf")), *[Note("a key", HOUR)] * 500])
    assert index.search(Query("key", DAY))[0] == 1


def test_a_fresh_memory_beats_many_that_mattered_more_before_they_faded() -> None:
    notes = [*[Note("a key", importance=0.9)] * 200, Note("a key", 3 * DAY), *[Note("a key", 3 * DAY, 0.1)] * 200]
    assert index_of(notes).search(Query("key", 3 * DAY))[0] == 201


def test_a_window_of_time_includes_both_of_its_ends() -> None:
    index = index_of(Note("a key", time) for time in range(1, 2000))
    assert index.search(Query("key", 2000, since=255, until=257)) == [257, 256, 255]


def test_the_importance_filter_includes_its_bound() -> None:
    index = index_of(Note("a key", importance=importance) for importance in (0.699, 0.7, 0.701))
    assert index.search(Query("key", 0, min_importance=0.7)) == [3, 2]


def test_a_limit_of_nothing_finds_nothing() -> None:
    assert index_of([Note("a key")]).search(Query("key", 0, limit=0)) == []
