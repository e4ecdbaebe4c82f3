"""What a verb is shown when it is asked whether it is worth trying: a phrase, filled in, as the actor sees it."""

from collections.abc import Mapping
from typing import Any

from aether.core.facts import LOCATION, OPEN, PRICE, Fact
from aether.mind.beliefs.believer import Believer
from aether.play.parser.grammar import Slot
from aether.play.scope import Scope

Fillers = Mapping[Slot, Any]


class SeenAttempt:
    """See `aether.engine.attempts.Attempt`."""

    def __init__(self, scope: Scope, fillers: Fillers) -> None:
        self._scope, self._world, self._tables = scope, scope.world, scope.tables
        self._by_kind = {slot.kind: value for slot, value in fillers.items() if isinstance(value, str)}
        self.actor, self.room = scope.actor, scope.room

    @property
    def was_asked(self) -> bool:
        return bool(self._world.characters[self.actor].open_questions)

    def named(self, *kinds: str) -> str | None:
        return next((self._by_kind[kind] for kind in kinds if kind in self._by_kind), None)

    def believes(self, fact: Fact) -> bool:
        return self._scope.believes(fact)

    def has_heard(self, subject: str, attribute: str) -> bool:
        return Believer(self._scope.trail).belief(subject, attribute) is not None

    def holds(self, item: str | None) -> bool:
        return item is not None and self._tables.holder(item) == self.actor

    def wears(self, item: str | None) -> bool:
        return item in self._scope.worn_by(self.actor)

    def in_reach(self, item: str | None) -> bool:
        return item is not None and self._scope.aware and self._world.in_reach(self.actor, item)

    def sees(self, thing: str | None, attribute: str) -> object:
        if thing is None or not (thing == self.actor or thing in self._scope.in_view):
            return None
        properties = self._tables.properties.rows.get(self._scope.body(thing), {})
        return self._plain(thing).get(attribute, properties.get(attribute))

    def door_to(self, place: str | None) -> str | None:
        door = self._world.passage_between(self.room or "", place or "")
        return door.id if door else None

    def _plain(self, thing: str) -> dict[str, object]:
        tables = self._tables
        if item := tables.items.rows.get(thing):
            shape = {"portable": item.portable, "container": item.is_container, PRICE: tables.prices.rows.get(thing)}
            return {LOCATION: self._scope.holder(thing), OPEN: item.container_open, "tags": item.tags, **shape}
        if door := tables.passages.rows.get(thing):
            return {OPEN: door.is_open}
        if (body := self._scope.body(thing)) in tables.characters.rows:
            guise = tables.guises.rows.get(self._scope.guise_shown(thing) or "")
            unknown = {"masked": bool(guise and not guise.is_a_face), "stranger": bool(guise and guise.is_a_face)}
            return {LOCATION: self.room, "status": self._world.characters[body].state.status.casefold(), **unknown}
        return {}
