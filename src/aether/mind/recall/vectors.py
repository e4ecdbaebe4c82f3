"""Similarity by embeddings. Imported only when there are some, because it needs NumPy."""

import threading
from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from aether.errors import AetherError
from aether.journal.guard import holding
from aether.mind.recall.contract import Embeddings
from aether.mind.recall.scoring import SIMILARITY_POINTS

BATCH_TEXTS = 64
CACHED_QUESTIONS = 256
# Vectors are rounded to whole numbers at this length. Their products are then exact in float32, so a similarity does
# not depend on where a vector sits in the table, nor on the order in which the processor adds.
VECTOR_LENGTH = 2048
GATHER_BELOW_SHARE = 0.25  # for fewer of the table's rows than this, copying them out beats multiplying them all
NO_ROW = -1

Vectors = NDArray[np.float32]
Rows = NDArray[np.int32]


class VectorTable:
    """One vector for each distinct text, whoever remembers it."""

    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._lock = threading.RLock()
        self._rows: dict[str, int] = {}
        self._questions: dict[str, Vectors] = {}
        self._matrix: Vectors = np.zeros((0, 0), np.float32)

    def rows(self, texts: Collection[str]) -> list[int]:
        """Each text's row, embedding those that are new. Batches that succeed are kept if a later one fails."""
        return holding(self._lock, self._embedded, texts)

    def similarities(self, question: str, rows: Rows) -> Vectors:
        asked, matrix = holding(self._lock, lambda: (self._question(question), self._matrix[: len(self._rows)]))
        products = matrix[rows] @ asked if len(rows) < len(matrix) * GATHER_BELOW_SHARE else (matrix @ asked)[rows]
        return (products / VECTOR_LENGTH**2).astype(np.float32)

    def _embedded(self, texts: Collection[str]) -> list[int]:
        missing = [text for text in dict.fromkeys(texts) if text not in self._rows]
        for start in range(0, len(missing), BATCH_TEXTS):
            batch = missing[start : start + BATCH_TEXTS]
            self._store(batch, self._embed(self._embeddings.embed_documents, batch))
        return [self._rows[text] for text in texts]

    def _question(self, question: str) -> Vectors:
        asked = self._questions.get(question)
        if asked is None:
            asked = self._embed(lambda texts: [self._embeddings.embed_query(texts[0])], [question])[0]
            if len(self._questions) >= CACHED_QUESTIONS:
                self._questions.clear()
            self._questions[question] = asked
        return asked

    def _store(self, texts: list[str], vectors: Vectors) -> None:
        start, end = len(self._rows), len(self._rows) + len(texts)
        if end > len(self._matrix):
            grown = np.zeros((2 * end, vectors.shape[1]), np.float32)
            if start:
                grown[:start] = self._matrix[:start]
            self._matrix = grown
        self._matrix[start:end] = vectors
        self._rows.update(zip(texts, range(start, end), strict=True))

    def _embed(self, embed: Callable[[list[str]], Sequence[Sequence[float]]], texts: list[str]) -> Vectors:
        try:
            vectors = np.array(embed(texts), np.float64)
        except Exception as error:
            raise self._failure(f"failed with {type(error).__name__}: {error}") from error
        if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
            raise self._failure("did not return one vector of finite numbers for each text")
        if self._rows and vectors.shape[1] != self._matrix.shape[1]:
            raise self._failure(f"returned {vectors.shape[1]} dimensions, after {self._matrix.shape[1]} before")
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        rounded: Vectors = np.rint(vectors / np.where(lengths, lengths, 1) * VECTOR_LENGTH).astype(np.float32)
        return rounded

    def _failure(self, what: str) -> AetherError:
        return AetherError(
            f"Cannot recall: the embeddings ({type(self._embeddings).__name__}) {what}. "
            "No memory was lost. Check the embeddings, and recall again."
        )


class MindVectors:
    """Where one character's memories are in a table. Nothing is embedded until a question needs it."""

    def __init__(self, table: VectorTable, texts: dict[int, str]) -> None:
        self.table = table
        self._waiting = texts
        self._rows: Rows = np.zeros(0, np.int32)  # by memory number

    def add(self, number: int, text: str) -> None:
        self._waiting[number] = text

    def remove(self, number: int) -> None:
        if self._waiting.pop(number, None) is None:
            self._rows[number] = NO_ROW

    def compare(self, question: str, min_similarity: float) -> tuple[list[int], int]:
        """Every memory's similarity points, as the planes of a tally, and the memories similar enough to count."""
        self._catch_up()
        held = self._rows != NO_ROW
        similarity = np.zeros(len(held), np.float32)
        if held.any():
            similarity[held] = self.table.similarities(question, self._rows[held])
        points = np.rint(similarity.clip(0, 1) * SIMILARITY_POINTS).astype(np.uint16)
        planes = [_bits((points & (1 << place)) != 0) for place in range(SIMILARITY_POINTS.bit_length())]
        return planes, _bits(held & (similarity >= min_similarity))

    def _catch_up(self) -> None:
        waiting = {number: text for number, text in self._waiting.items() if text.strip()}  # providers refuse blanks
        if waiting:
            rows = self.table.rows(waiting.values())
            shortfall = max(waiting) + 1 - len(self._rows)
            if shortfall > 0:
                self._rows = np.concatenate((self._rows, np.full(shortfall, NO_ROW, np.int32)))
            self._rows[list(waiting)] = rows
        self._waiting = {number: text for number, text in self._waiting.items() if number not in waiting}


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
