"""Whether a look round is a meeting: someone is in view who was not a moment ago."""

from itertools import takewhile

from aether.core.facts import LOCATION
from aether.domain.tables import WorldTables
from aether.mind.beliefs.trail import Trail
from aether.mind.identity.joining import sighting_as_taken
from aether.mind.records import Sighting

LOOKS_BACK = 20
"""How many sightings back the last look round a room is sought. Looks through one's pockets come between."""


def look_before(tables: WorldTables, owner: str, number: int) -> Sighting | None:
    rows = tables.sightings.shelves[owner].rows
    earlier = filter(None, map(rows.get, range(number - 1, max(0, number - LOOKS_BACK), -1)))
    return next((look for look in earlier if look.room != owner), None)


def stayed_in_view(tables: WorldTables, owner: str, who: str, last: Sighting, room: str) -> bool:
    """Seeing someone go is evidence, and no new look round. Seeing them change their guise is no meeting."""
    if identities := tables.identities(owner):
        last, who = sighting_as_taken(identities, identities, last), identities.of(who)
    if last.places.get(who) != room:
        return False
    since = takewhile(lambda each: each.seq > last.seq, Trail(tables, owner).newest_first((who, LOCATION)))
    return all(each.fact.value == room for each in since if each.first_hand)
