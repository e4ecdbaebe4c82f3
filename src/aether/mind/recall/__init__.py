"""Finding the memories that bear on a question."""

from aether.mind.recall.contract import Embeddings, Query, Recallable, RecallIndex, RecallStrategy
from aether.mind.recall.ranked import RankedRecall
from aether.mind.recall.text import words

__all__ = ["Embeddings", "Query", "RankedRecall", "RecallIndex", "RecallStrategy", "Recallable", "words"]
