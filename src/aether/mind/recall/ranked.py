"""The default recall strategy."""

from aether.mind.recall.contract import Embeddings, Query, Recallable, RecallIndex
from aether.mind.recall.text import forget_cached_text, words


class RankedRecall:
    def __init__(self, embeddings: Embeddings | None = None) -> None:
        self.embeddings = embeddings

    def new_index(self) -> RecallIndex:
        return _Scan()

    def forget_cached_text(self) -> None:
        forget_cached_text()


class _Scan:
    def __init__(self) -> None:
        self._records: dict[int, Recallable] = {}

    def add(self, number: int, record: Recallable) -> None:
        self._records[number] = record

    def remove(self, number: int, record: Recallable) -> None:
        del self._records[number]

    def search(self, query: Query) -> list[int]:
        asked = set(words(query.text))
        ranked = []
        for number, record in self._records.items():
            shared = len(asked.intersection(words(record.search_text())))
            if (shared or not asked) and _passes(record, query):
                ranked.append((shared + record.strength(query.now), number))
        ranked.sort(reverse=True)
        allowed = query.allowed
        return [n for _, n in ranked if allowed is None or allowed(n, self._records[n])][: query.limit]


def _passes(record: Recallable, query: Query) -> bool:
    return (
        (not query.participants or not set(query.participants).isdisjoint(record.participants))
        and (not query.places or not set(query.places).isdisjoint((record.place, *record.places)))
        and (not query.tags or not {t.casefold() for t in query.tags}.isdisjoint(t.casefold() for t in record.tags))
        and (query.since is None or record.time >= query.since)
        and (query.until is None or record.time <= query.until)
        and record.importance >= query.min_importance
    )
