"""Applying a changed scenario to a game in progress.

`outline` cuts a scenario into parts, and `baseline` keeps a hash of each. `revision` compares the file with that, and
`merge` with the state of play. `fingerprints` tells that a file has not changed without any of those being imported.
"""

from typing import NamedTuple

from aether.content.files import Source
from aether.domain.session import Session
from aether.domain.world import World
from aether.engine.host import Host

UPDATE = "update"
"""The kind of an update's commit."""


class ScenarioUpdate(NamedTuple):
    """What came of a changed scenario, one line for each change."""

    applied: list[str]
    not_applied: list[str]
    """Each with its line in the file, if it is still there, and the reason."""


def update_scenario(aether: Host, world: World, path: Source, *, session: Session | None = None) -> ScenarioUpdate:
    """Apply what has changed in a scenario to the world that was made from it, in one commit, and keep what was played.

    With a session, the commit is a turn that can be undone. A scenario with problems raises `ScenarioLoadError`, and
    changes nothing.
    """
    from aether.content.updating.revision import Revision

    return Revision(aether, world, path).apply(session)
