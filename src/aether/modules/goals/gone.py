"""Knowing that a thing has been used up, so as not to go looking for it."""

from aether.agency import MindView
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION


def is_gone(view: MindView, item: str) -> bool:
    """Whether it saw the thing used, and saw there and then that it was no more."""
    if view.kind(item) != "item" or view.holding(item, LOCATION) is not None:
        return False
    remembered = (view.memory(number) for number in view.memories_of(item))
    use = next((each for each in remembered if each.kind.partition(".")[0] == "item_used"), None)
    if use is None:
        return False
    ended = view.lost_track_of(item)
    return ended is not None and ended == use.time // MINUTE
