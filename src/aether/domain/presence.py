"""Who perceives a deed, when a host or an action says so."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from aether.errors import AetherValidationError
from aether.limits import quoted


class Presence(NamedTuple):
    """It stands in a world's tables while that deed is done and perceived."""

    witnesses: tuple[str, ...] | None
    """All who openly perceive it, its actor included. None leaves that to the rules."""
    unseen: tuple[str, ...] = ()
    """They perceive it, and nobody knows."""
    distracted: tuple[str, ...] = ()
    """They are taken to have perceived it, and did not."""
    shown: tuple[str, ...] = ()
    """Other people who are seen in it, and so are known only by how they look."""

    @property
    def seemingly(self) -> tuple[str, ...]:
        """Those who are there, for all that anyone can tell."""
        return (*(self.witnesses or ()), *self.distracted)

    def openly(self, candidates: Sequence[str], targets: Collection[str]) -> tuple[str, ...]:
        """Of those whom the rules would have perceive an event."""
        if not candidates:
            return ()
        allowed = {*candidates} if self.witnesses is None else {*self.witnesses, *targets}
        allowed.difference_update(self.unseen, self.distracted)
        return tuple(filter(allowed.__contains__, candidates))


def check_onlookers(
    characters: Collection[str],
    actor: str | None,
    witnesses: Sequence[str],
    unseen: Sequence[str],
    distracted: Sequence[str],
) -> None:
    """Each must be a character, and be in one list only."""
    listed = {actor: "actor"}
    for name, people in (("witnesses", witnesses), ("unseen", unseen), ("distracted", distracted)):
        for who in people:
            if who not in characters:
                raise AetherValidationError(f"`{name}` has {quoted(who)}, which is no character's id.")
            earlier = listed.setdefault(who, name)
            if earlier != name and (earlier, name) != ("actor", "witnesses"):
                raise AetherValidationError(f"{quoted(who)} cannot be both `{earlier}` and `{name}`.")
