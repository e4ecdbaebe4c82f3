"""Who counts whom as a friend, kept in step with their ties."""

from bisect import insort

from aether.journal.tables import unpair
from aether.mind.records import Tie
from aether.mind.tables import MindTables

FRIENDLY = 0.2
"""Trust and affinity together, above which a tie is a friendship."""


class Circles:
    def __init__(self, tables: MindTables) -> None:
        self._friends: dict[str, list[str]] = {}
        tables.ties.watch(self._retie)

    def friends(self, who: str) -> tuple[str, ...]:
        return tuple(self._friends.get(who, ()))

    def _retie(self, key: str, before: Tie | None, after: Tie | None) -> None:
        was, now = (tie is not None and tie.trust + tie.affinity > FRIENDLY for tie in (before, after))
        if was != now:
            who, other = unpair(key)
            if now:
                insort(self._friends.setdefault(who, []), other)
            else:
                self._friends[who].remove(other)
