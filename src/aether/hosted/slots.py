"""A game's save slots. Each names a point in the journal, so it costs no copy."""

from aether.core.deferred import DocumentedModel
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.transaction import save
from aether.errors import AetherValidationError, NotFoundError
from aether.journal.history import SLOTS
from aether.limits import quoted
from aether.mind.atomic import atomic

LONGEST_NAME = 100


class Slot(DocumentedModel):
    name: str
    minute: int
    """The world minute at which it was saved."""


@atomic
def save_slot(world: World, name: str) -> Slot:
    if not (isinstance(name, str) and name.strip() and len(name) <= LONGEST_NAME and name.isprintable()):
        raise AetherValidationError(f"A slot's name has 1 to {LONGEST_NAME} printable characters.")
    save(world)
    journal, slot = tables_of(world).journal, Slot(name=name, minute=world.clock.minute)
    journal.write_notes({SLOTS + name: {"head": journal.position.head, "minute": slot.minute}})
    return slot


@atomic
def load_slot(world: World, name: str) -> Slot:
    """The present branch moves to that point. What came after stays in the store, as an undone turn does."""
    note = _note(world, name)
    save(world)
    tables_of(world).history.travel(world.branch_id, note["head"], (), {})
    return Slot(name=name, minute=note["minute"])


@atomic
def delete_slot(world: World, name: str) -> None:
    _note(world, name)
    tables_of(world).journal.write_notes({SLOTS + name: None})


@atomic
def slots(world: World) -> list[Slot]:
    notes = tables_of(world).journal.notes(SLOTS)
    return [Slot(name=key.removeprefix(SLOTS), minute=notes[key]["minute"]) for key in sorted(notes) if notes[key]]


def _note(world: World, name: str) -> dict[str, int]:
    is_a_name = isinstance(name, str) and name.isprintable()
    note: dict[str, int] | None = tables_of(world).journal.note(SLOTS + name) if is_a_name else None
    if note is None:
        known = ", ".join(repr(each.name) for each in slots(world)[:20]) or "none"
        raise NotFoundError(f"There is no slot {quoted(name)}. The slots are: {known}. Nothing was changed.")
    return note
