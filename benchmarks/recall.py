"""Recall over 100,000 memories, beside SQLite FTS5 on the same text and questions.

    python benchmarks/recall.py [--memories N] [--questions N] [--text FILE]

FTS5 gets each question's words joined by OR, without stop words, and returns its ranked top 10. Aether gets the
question itself, through `Character.recall`. Each question is asked once, so nothing is answered from a warm cache.
"""

import argparse
import random
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, product
from pathlib import Path
from statistics import fmean, median, quantiles

from aether import Aether
from aether.mind.recall import words

SEED = 7
LIMIT = 10
VOCABULARY = 30_000
ZIPF_OFFSET = 10  # flattens the head, as taking the stop words out of real text does
WORDS_PER_MEMORY = (6, 24)
WORDS_PER_QUESTION = (3, 6)
IMPORTANCES = (0.2, 0.3, 0.3, 0.5, 0.5, 0.8)
WORD = re.compile(r"[^\W\d_]+")


def invented_frequencies(dice: random.Random) -> dict[str, float]:
    """Made-up words whose frequencies follow Zipf's law."""
    syllables = ["".join(pair) for pair in product("bdfgkmnprtvz", "aiou")]
    vocabulary = dice.sample(["".join(parts) for parts in product(syllables, repeat=3)], VOCABULARY)
    return {word: 1 / (rank + ZIPF_OFFSET) for rank, word in enumerate(vocabulary)}


def frequencies_in(path: Path) -> dict[str, float]:
    counts = Counter(WORD.findall(path.read_text(encoding="utf-8").lower()))
    return {word: count for word, count in counts.items() if words(word)}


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--memories", type=int, default=100_000)
    parser.add_argument("--questions", type=int, default=300)
    parser.add_argument("--text", type=Path, help="take the words and their frequencies from this file")
    arguments = parser.parse_args()

    dice = random.Random(SEED)
    frequencies = frequencies_in(arguments.text) if arguments.text else invented_frequencies(dice)
    texts = corpus(frequencies, arguments.memories, dice)
    questions = [question_about(dice.choice(texts), dice) for _ in range(arguments.questions)]

    print(f"{len(texts):,} memories, {len(questions)} questions, SQLite {sqlite3.sqlite_version}")
    print(f"{'':<8}{'build s':>10}{'mean ms':>10}{'median ms':>11}{'p99 ms':>10}")
    means = {}
    for name, build in (("FTS5", fts5), ("Aether", aether)):
        start = time.perf_counter()
        search = build(texts)
        built_s = time.perf_counter() - start
        took_ms = []
        for question in questions:
            start = time.perf_counter()
            found = search(question)
            took_ms.append((time.perf_counter() - start) * 1000)
            if not found:
                raise SystemExit(f"{name} found nothing for {question!r}, whose words come from a memory.")
        means[name] = fmean(took_ms)
        p99 = quantiles(took_ms, n=100)[-1]
        print(f"{name:<8}{built_s:>10.1f}{means[name]:>10.2f}{median(took_ms):>11.2f}{p99:>10.2f}")
    print(f"Aether answers {means['FTS5'] / means['Aether']:.1f} times as fast as FTS5, by the mean.")


if __name__ == "__main__":
    main()
