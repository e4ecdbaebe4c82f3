"""How one character feels about others."""

from collections.abc import Iterator
from typing import Any

from aether.core.frozen import FrozenDict
from aether.mind.tables import MindTables
from aether.mind.views import Relationship


class RelationshipManager:
    def __init__(self, tables: MindTables, owner_id: str) -> None:
        self._tables = tables
        self._owner = owner_id

    def get(self, target_character_id: str) -> Relationship:
        """How this character feels about another: all zeros towards a stranger."""
        trust, affinity, fear, suspicion = self._tables.tie(self._owner, target_character_id)
        return Relationship(
            target_character_id=target_character_id, trust=trust, affinity=affinity, fear=fear, suspicion=suspicion
        )

    @property
    def relationships(self) -> dict[str, Relationship]:
        ties = {target: self.get(target) for target in self._tables.ties_of(self._owner)}
        return FrozenDict(ties, "call character.update_relationship")

    def __iter__(self) -> Iterator[Relationship]:
        return iter(self.relationships.values())

    def model_dump(self, **options: Any) -> dict[str, Any]:
        return {"relationships": {tie.target_character_id: tie.model_dump(**options) for tie in self}}
