"""Other people's comings and goings, told by where their walking has left them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aether.domain.tables import tables_of
from aether.language.en.guises import at_first_sight
from aether.mind.records import Episode
from aether.play.narration import scene
from aether.play.narration.wording import Wording

ARRIVAL, DEPARTURE = "character_moved", "character_moved.away"
WALKS_TOLD = 4


class _Movement(NamedTuple):
    """What one person's walks come to. People with the same movement share a sentence."""

    key: str
    ends_here: bool
    origin: str = ""
    destination: str = ""


def comings_and_goings(say: Wording, walks: Sequence[Episode]) -> tuple[str, str]:
    """Sentences on those who are now here, and on those who are not."""
    by_walker: dict[str, list[Episode]] = {}
    for walk in walks:
        by_walker.setdefault(walk.participants[0], []).append(walk)
    here: dict[_Movement, list[str]] = {}
    gone: dict[_Movement, list[str]] = {}
    for walker, own in by_walker.items():
        movement = _movement(own[0], own[-1])
        (here if movement.ends_here else gone).setdefault(movement, []).append(walker)
    return " ".join(_sentences(say, here, by_walker)), " ".join(_sentences(say, gone, by_walker))


def _movement(first: Episode, last: Episode) -> _Movement:
    if last.kind == ARRIVAL and first.kind == ARRIVAL:
        return _Movement("story.arrive", ends_here=True, origin=_name_in(last, "previous_location_id"))
    if last.kind == ARRIVAL:
        return _Movement("story.return", ends_here=True)
    destination = _name_in(last, "new_location_id")
    if first.kind == DEPARTURE:
        return _Movement("story.leave", ends_here=False, destination=destination)
    if destination == _name_in(first, "previous_location_id"):
        return _Movement("story.visit", ends_here=False)
    return _Movement("story.pass", ends_here=False, destination=destination)


def _sentences(say: Wording, groups: dict[_Movement, list[str]], walks: dict[str, list[Episode]]) -> Iterator[str]:
    overridden = tables_of(say.world).templates.rows
    for movement, walkers in list(groups.items())[:WALKS_TOLD]:
        walk, *further = walks[walkers[0]]
        names = [_walker_in(say, walks[each][0]) for each in walkers]
        if len(names) == 1 and not further and walk.kind in overridden:
            yield walk.worded(say.voice, say.reader)
        else:
            key = f"{movement.key}.several" if len(names) > 1 else movement.key
            yield say(key, people=scene.crowd(say, names), origin=movement.origin, destination=movement.destination)
    if len(groups) > WALKS_TOLD:
        yield say("story.bustle")


def _walker_in(say: Wording, walk: Episode) -> str:
    """It is "a masked figure" who comes in, and "the masked figure" who goes out."""
    tables, name = tables_of(say.world), _name_in(walk, "actor")
    guise = tables.guises.rows.get(walk.participants[0])
    return at_first_sight(guise.looks) if guise and walk.kind == ARRIVAL else name


def _name_in(episode: Episode, wanted: str) -> str:
    return next((name for slot, _, name in episode.cast if slot == wanted), "")
