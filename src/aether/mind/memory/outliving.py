"""How long what was learned outlives the memory of learning it."""

from collections.abc import Sequence

from aether.core.clock import MINUTE
from aether.core.facts import mentions, span_of
from aether.core.settings import Settings
from aether.journal.tables import pair
from aether.mind.beliefs.evidence_index import evidence_index
from aether.mind.beliefs.gists import Gist
from aether.mind.records import Evidence
from aether.mind.tables import MindTables

PERSONAL = 0.65
"""The least importance of something about oneself."""
REHEARSALS_COUNTED = 4


def half_life(settings: Settings, importance: float, emotional_weight: float) -> int:
    vivid, above = emotional_weight**2, settings.vivid_above
    if importance > above:
        vivid += ((importance - above) / (1 - above)) ** 2
    elif not vivid:
        return settings.memory_half_life * MINUTE
    return round(settings.memory_half_life * MINUTE * (1 + settings.vivid_factor * vivid))


def keep_the_gist(tables: MindTables, owner: str, seq: int, importance: float, since: int) -> None:
    """Have the lasting evidence of this `seq` fade by degrees from `since`, with no memory behind it."""
    shelf, settings = tables.evidence.shelves[owner], tables.settings(owner)
    index = evidence_index(tables, owner, shelf)
    taught = [shelf.rows[number] for number in index.lasting.get(seq, ())]
    if not (taught and settings.gist_lasts):
        return
    times_met = max(len(index.by_value[each.topic, each.stated.value]) for each in taught)
    lasts = half_life(settings, max(importance, _importance(tables, owner, taught)), 0) * settings.gist_lasts
    lasts *= settings.rehearsal_factor ** min(times_met - 1, REHEARSALS_COUNTED)
    appointments = (span_of(each.fact.at)[1] for each in taught if each.fact.at is not None)
    tables.gists.set(pair(owner, str(seq)), Gist(max([since, *appointments]), max(1, round(lasts))))


def _importance(tables: MindTables, owner: str, taught: Sequence[Evidence]) -> float:
    return max(max(tables.importance(each.fact.attribute), PERSONAL * mentions(each.fact, owner)) for each in taught)
