"""A stored world as one batch, so that it reaches another store whole or not at all."""

from aether.errors import RepositoryError
from aether.journal.commits import Batch, Store


def whole_world(store: Store, world_id: str) -> Batch:
    """Commits never change, so they are read last."""
    info = store.info(world_id)
    notes, checkpoint = store.notes(world_id, ""), store.checkpoint(world_id)
    if store.info(world_id) != info:
        raise RepositoryError("Another program wrote to the world as it was read. Nothing was copied. Try again.")
    return Batch([store.commit(world_id, number) for number in range(1, info.last_commit + 1)], notes, checkpoint)
