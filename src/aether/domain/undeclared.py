"""The things and places that a host names without declaring them."""

from collections.abc import Iterable

from aether.core.facts import LOCATION, Fact
from aether.domain.tables import WorldTables


def note_things(tables: WorldTables, facts: Iterable[Fact], others: Iterable[object]) -> None:
    """A name with a capital is taken for a proper one."""
    named = [term for fact in facts for term in (fact.subject, fact.attribute == LOCATION and fact.value)]
    for name in (*named, *others):
        is_new = isinstance(name, str) and name not in tables.things.rows and name not in tables.names.rows
        if is_new and str(name)[:1].islower():
            tables.things.set(str(name), True)
