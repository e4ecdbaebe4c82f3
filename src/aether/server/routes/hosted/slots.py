"""A game's save slots."""

from typing import Annotated

from fastapi import APIRouter, Path

from aether import Aether, Slot, World
from aether.hosted.slots import LONGEST_NAME
from aether.server.access import Hosting, Paging, WorldId
from aether.server.idempotency import Once
from aether.server.seats import follow_the_world
from aether.server.shapes import Page

router = APIRouter(prefix="/worlds/{world_id}/slots")

SlotName = Annotated[str, Path(max_length=LONGEST_NAME)]


@router.get("")
def list_slots(host: Hosting, world_id: WorldId, window: Paging) -> Page[Slot]:
    """By name."""
    return Page[Slot].of(host.read(world_id, Aether.slots), window)


@router.put("/{slot_name}")
def save_slot(host: Hosting, world_id: WorldId, slot_name: SlotName, once: Once) -> Slot:
    """Name the present point in the world's history, in place of any slot of that name."""
    return host.change(world_id, once(Slot, lambda aether, world: aether.save_slot(world, slot_name)))


@router.post("/{slot_name}/load")
def load_slot(host: Hosting, world_id: WorldId, slot_name: SlotName, once: Once) -> Slot:
    """Put every mind back as it was, with the intentions that were pending. Those who are playing keep their seats."""

    def load(aether: Aether, world: World) -> Slot:
        slot = aether.load_slot(world, slot_name)
        follow_the_world(aether, world, "story.turned_back")
        return slot

    return host.change(world_id, once(Slot, load))


@router.delete("/{slot_name}", status_code=204)
def delete_slot(host: Hosting, world_id: WorldId, slot_name: SlotName) -> None:
    host.change(world_id, lambda aether, world: aether.delete_slot(world, slot_name))
