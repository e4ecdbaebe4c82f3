"""What a change to a mind does to its beliefs."""

from aether import Character
from aether.insight import topics
from aether.mind.views import View

NOTICEABLE = 0.005
"""The least change in confidence that shows as a whole percent."""


class Follows(View):
    gained: list[str]
    lost: list[str]
    changed: list[str]
    """Those that are still held, more firmly or less."""
    firmer: list[str]
    """Those of `changed` that are held more firmly."""


Convictions = dict[str, tuple[float, bool]]
"""Each belief's statement, with its confidence and whether it is free of doubt."""


def convictions(who: Character) -> Convictions:
    held = who.knowledge.beliefs.values()
    return {topics.statement(each): (each.confidence, each.status == "active") for each in held}


def between(before: Convictions, after: Convictions) -> Follows:
    kept = [(each, before[each], after[each]) for each in after if each in before]
    changed = [(each, old, new) for each, old, new in kept if abs(old[0] - new[0]) >= NOTICEABLE or old[1] != new[1]]
    return Follows(
        gained=[each for each in after if each not in before],
        lost=[each for each in before if each not in after],
        changed=[each for each, _, _ in changed],
        firmer=[each for each, old, new in changed if new > old],
    )
