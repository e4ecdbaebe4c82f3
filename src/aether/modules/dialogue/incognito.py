"""What a character does not say, since it would show who is behind its own disguise or a friend's."""

from aether.agency import MindView
from aether.core.facts import GIVES_GUISE, IDENTITY, mentions
from aether.mind.records import Episode
from aether.modules.base import Fact
from aether.modules.social.misdeeds import covers_for


def would_unmask(view: MindView, fact: Fact, asker: str) -> bool:
    """In a disguise it says nothing lasting of itself. Out of one, it does not own to what was said of the guise."""
    wearers = _kept_dark(view, asker)
    if not wearers:
        return False
    if fact.attribute == IDENTITY:
        return not fact.denied and wearers.get(str(fact.subject)) == fact.value
    if fact.attribute == GIVES_GUISE:
        return wearers.get(str(fact.value)) == view.id
    if view.attribute(fact.attribute).changes or not mentions(fact, view.id):
        return False
    learned_in = [view.guise_at(each.seq) for each in view.tellings(fact)]
    return view.disguise is not None or (bool(learned_in) and all(learned_in))


def memory_would_unmask(view: MindView, episode: Episode, asker: str) -> bool:
    """It has a wearer together with the disguise, or is of the character as it looked at another time."""
    wearers = _kept_dark(view, asker)
    if not wearers:
        return False
    cast, now = {who for _, who, _ in episode.cast}, view.disguise and view.disguise.id
    if any(who in cast and not cast.isdisjoint((guise, view.source_of(guise))) for guise, who in wearers.items()):
        return True
    is_from_its_past = not episode.kind
    return bool(now) if is_from_its_past else view.id in cast and view.guise_at(episode.seq) != now


def _kept_dark(view: MindView, asker: str) -> dict[str, str]:
    """Each guise that it protects, with the wearer. From the wearer there is nothing to keep."""
    friends = {guise: who for guise, who in view.seen_through().items() if who != asker and covers_for(view, who)}
    return friends | dict.fromkeys(view.guises_worn(), view.id)
