"""How percepts move feelings."""

from collections.abc import Iterable, Sequence

from aether.agency.percepts import Percept
from aether.agency.view import MindView
from aether.mind import affect
from aether.mind.records import Affect, MemoryType

SUCCESS = Affect(0, -0.1, 0.25, 0)
DEFEAT = Affect(0, 0.15, -0.25, 0)
CORNERED = Affect(0, 0.25, -0.1, 0.3)

_SETBACK = Affect(0, 0.05, -0.1, 0)
_NEWS = Affect(0.08, 0, 0, 0)
_BY_KIND = {
    "noticed.gone": Affect(0.3, 0.15, 0, 0.05),
    "noticed.missing": Affect(0.2, 0.05, -0.1, 0),
    "noticed.lie": Affect(0.1, 0.1, 0, 0.1),
    "noticed.conclusion": Affect(0, 0, 0.1, 0),
}


def stirrings(view: MindView, percept: Percept, echo: float) -> Iterable[Affect]:
    """`echo` is the emotional weight of what the percept called to mind."""
    kind = percept._episode.type
    if percept.kind in _BY_KIND:
        yield _BY_KIND[percept.kind]
    elif kind is MemoryType.EXPERIENCED:
        yield _SETBACK
    elif kind is MemoryType.LEARNED and percept.addressed:
        yield _NEWS
    fear = min(1.0, view.tie(percept.cast.get("actor", "")).fear) if percept.addressed else 0.0
    if weight := percept.emotional_weight + echo / 2 + max(fear, 0) / 2:
        yield Affect(0, weight / 2, 0, max(fear, 0) / 2)


def feel(view: MindView, shifts: Sequence[Affect]) -> None:
    """Apply shifts, and show the result. A feeling that has drifted back to its baseline is dropped."""
    tables = view._tables
    old = tables.affects.rows.get(view.id)
    if not shifts and old is None:
        return
    now, settings = view.feelings._replace(time=tables.now), view.settings
    for shift in shifts:
        now = affect.stirred(now, shift, settings.sensitivity)
    shown = affect.emotion(now, view.traits, settings)
    was = affect.emotion(old, view.traits, settings) if old else "neutral"
    if shown != was:  # an emotion that the author set stands until feelings have something else to show
        tables.emotions.set(view.id, None if shown == "neutral" else shown)
    if shifts or shown != was:
        tables.affects.set(view.id, now)
    elif max(abs(a - b) for a, b in zip(now[:4], affect.baseline(view.traits), strict=False)) < 0.02:
        tables.affects.set(view.id, None)
