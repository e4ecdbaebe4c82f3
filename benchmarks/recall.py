"""Recall over 100,000 memories, beside SQLite FTS5 on the same text and questions."""

import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from itertools import accumulate, product

from harness import Options, Row, isolated, ms

from aether import Aether

SEED = 7
LIMIT = 10
VOCABULARY = 30_000
ZIPF_OFFSET = 10  # flattens the head, as taking the stop words out of real text does
WORDS_PER_MEMORY = (6, 24)
WORDS_PER_QUESTION = (3, 6)
IMPORTANCES = (0.2, 0.3, 0.3, 0.5, 0.5, 0.8)


def invented_frequencies(dice: random.Random) -> dict[str, float]:
    """Made-up words whose frequencies follow Zipf's law."""
    syllables = ["".join(pair) for pair in product("bdfgkmnprtvz", "aiou")]
    vocabulary = dice.sample(["".join(parts) for parts in product(syllables, repeat=3)], VOCABULARY)
    return {word: 1 / (rank + ZIPF_OFFSET) for rank, word in enumerate(vocabulary)}


def corpus(frequencies: dict[str, float], size: int, dice: random.Random) -> list[str]:
    vocabulary, cumulative = list(frequencies), list(accumulate(frequencies.values()))
    return [
        " ".join(dice.choices(vocabulary, cum_weights=cumulative, k=dice.randint(*WORDS_PER_MEMORY)))
        for _ in range(size)
    ]


def question_about(text: str, dice: random.Random) -> str:
    return " ".join(dice.sample(text.split(), dice.randint(*WORDS_PER_QUESTION)))


def fts5(texts: list[str]) -> Callable[[str], list[object]]:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE memories USING fts5(text, tokenize='porter unicode61')")
    database.executemany("INSERT INTO memories VALUES (?)", ((text,) for text in texts))
    database.execute("INSERT INTO memories(memories) VALUES ('optimize')")
    database.commit()

    def search(question: str) -> list[object]:
        match = " OR ".join(f'"{word}"' for word in question.split())
        statement = "SELECT rowid, text FROM memories WHERE memories MATCH ? ORDER BY rank LIMIT ?"
        return database.execute(statement, (match, LIMIT)).fetchall()

    return search


def aether(texts: list[str]) -> Callable[[str], list[object]]:
    dice = random.Random(SEED)
    character = Aether().create_world("Benchmark").create_character("Ann")
    for text in texts:
        character.remember(text, importance=dice.choice(IMPORTANCES))
    character.recall(texts[0])  # the index is built by the first question
    return lambda question: character.recall(question, limit=LIMIT)


def recall(options: Options) -> Iterator[Row]:
    memories, questions = (5000, 30) if options.quick else (100_000, 300)
    theirs, ours = (isolated(_mean_search, build, memories, questions) for build in (fts5, aether))
    measure = f"Recall over {memories:,} memories: SQLite FTS5 / Aether"
    yield Row(measure, f"{ms(theirs)} / {ms(ours)}", theirs / ours, at_least=5)


def _mean_search(build: Callable[[list[str]], Callable[[str], list[object]]], memories: int, questions: int) -> float:
    dice = random.Random(SEED)
    texts = corpus(invented_frequencies(dice), memories, dice)
    asked = [question_about(dice.choice(texts), dice) for _ in range(questions)]
    search, start = build(texts), time.perf_counter()
    for question in asked:
        if not search(question):
            raise RuntimeError(f"{build.__name__} found nothing for {question!r}, whose words come from a memory.")
    return (time.perf_counter() - start) / questions
