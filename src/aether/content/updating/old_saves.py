"""A baseline for a save that was made before games kept one."""

from collections.abc import Sequence
from pathlib import Path

from aether.content.updating import keys
from aether.content.updating.baseline import Marks
from aether.content.updating.outline import modules_meant, rules_of
from aether.content.updating.parts import UNKNOWN, Address, Part, mark_of
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.mind.tables import WORLD

_FROM_OTHER_FILES = ("ties", "cards")


def unknown_baseline(world: World, parts: dict[Address, Part]) -> Marks:
    """All that the file has, and all that the world has which a file could have given it, is in doubt."""
    tables = tables_of(world)
    found = [*parts, *(("world", WORLD, key) for key in keys.PLAIN["world"])]
    for thing, row in sorted(tables.entities.rows.items()):
        section = f"{row.kind}s"
        found += [("things", thing), *((section, thing, key) for key in keys.PLAIN[section])]
    found += [("places", item) for item in sorted(tables.items.rows)]
    found += [("exits", room, way.to) for room, ways in sorted(tables.exits.rows.items()) for way in ways]
    found += [("templates", WORLD, key) for key in sorted(tables.templates.rows) if "@" not in key]
    found += [("verbs", WORLD, name) for name in sorted(tables.verbs.rows)]
    found += [("rules", WORLD, key) for key in rules_of(tables, {each[2] for each in parts if each[0] == "rules"})]
    found += [("agendas", who) for who in sorted(tables.agendas.rows)]
    found += [("schedule", WORLD, minute) for minute in sorted(tables.scheduled.rows)]
    found += [("endings", WORLD), ("inferences", WORLD)]
    modules = {("modules", WORLD, name): mark_of(True) for name in modules_meant(world.metadata.modules)}
    return dict.fromkeys(found, UNKNOWN) | modules


def baseline_of_the_same_file(world: World, parts: dict[Address, Part], others: Sequence[Path]) -> Marks:
    """The scenario's own file is known to be as it was. Of the `others`, only their dates tell."""
    begun = tables_of(world).history.commit(1).created_at
    in_doubt = _FROM_OTHER_FILES if any(each.stat().st_mtime > begun for each in others) else ()
    return {address: UNKNOWN if address[0] in in_doubt else part.mark for address, part in parts.items()}
