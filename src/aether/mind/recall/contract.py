"""What recall asks of a memory, and what the engine asks of a recall strategy."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol


class Recallable(Protocol):
    """A memory record. It is immutable, and one object is often shared by many characters."""

    @property
    def time(self) -> int:
        """World time, in milliseconds."""

    @property
    def place(self) -> str | None:
        """Where it happened."""

    @property
    def importance(self) -> float: ...

    @property
    def participants(self) -> tuple[str, ...]: ...

    @property
    def places(self) -> tuple[str, ...]:
        """The places that it concerns."""

    @property
    def tags(self) -> tuple[str, ...]: ...

    def search_text(self) -> str:
        """Its words, the same for every owner."""

    def strength(self, now: int) -> float:
        """Its importance after decay, from 0 to 1."""


class Query(NamedTuple):
    """A question to one character's memory.

    A result passes every filter, and a filter of several values takes any of them. `here` and `company` only
    boost. `allowed` vetoes would-be results, before the limit is applied. A text with no word worth searching for
    lists whatever passes the filters.
    """

    text: str
    now: int
    limit: int = 10
    participants: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    since: int | None = None
    until: int | None = None
    min_importance: float = 0.0
    here: str | None = None
    company: tuple[str, ...] = ()
    allowed: Callable[[int, Any], bool] | None = None


class RecallIndex(Protocol):
    """One character's memories, by number. Neighbours in time have adjacent numbers."""

    def add(self, number: int, record: Recallable, /) -> None: ...

    def remove(self, number: int, record: Recallable, /) -> None: ...

    def search(self, query: Query, /) -> list[int]:
        """Memory numbers, best first."""


class RecallStrategy(Protocol):
    def new_index(self) -> RecallIndex:
        """An empty index, for one character."""


class Embeddings(Protocol):
    """The two methods of LangChain's `Embeddings` that recall uses."""

    def embed_documents(self, texts: list[str], /) -> list[list[float]]: ...

    def embed_query(self, text: str, /) -> list[float]: ...
