"""Who counts whom as a friend, kept in step with their ties and settings."""

from aether.journal.tables import unpair
from aether.mind.records import Tie
from aether.mind.tables import MindTables


class Circles:
    def __init__(self, tables: MindTables) -> None:
        self._tables = tables
        self._friends: dict[str, tuple[str, ...]] = {}
        tables.ties.watch(self._retie)
        tables.chosen_settings.watch(lambda *_: self._friends.clear())

    def friends(self, who: str) -> tuple[str, ...]:
        if self._tables.guises.rows:  # then they hang on its beliefs too
            return tuple([other for other, tie in self._tables.ties_of(who).items() if self._is_friendly(who, tie)])
        if who not in self._friends:
            ties = self._tables.ties.parts(who)
            self._friends[who] = tuple([other for other, tie in ties.items() if self._is_friendly(who, tie)])
        return self._friends[who]

    def _is_friendly(self, who: str, tie: Tie | None) -> bool:
        return tie is not None and tie.trust + tie.affinity > self._tables.settings(who).friend_above

    def _retie(self, key: str, before: Tie | None, after: Tie | None) -> None:
        who = unpair(key)[0]
        if who in self._friends and self._is_friendly(who, before) != self._is_friendly(who, after):
            del self._friends[who]
