"""A mind's evidence and sightings, with each guise that it has seen through standing for the person.

Nothing is rewritten in the journal. So when the evidence for an identity falls, the two come apart again.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from aether.core.facts import FACTION, GIVES_GUISE, IDENTITY
from aether.journal.feeds import Shelf
from aether.mind.identity.identities import Identities
from aether.mind.records import Evidence, Sighting

R = TypeVar("R")


def joined_evidence(
    shelf: Shelf[Evidence], own: Identities, theirs: Identities, sharers: tuple[str, ...] = ()
) -> Shelf[Evidence]:
    """`own` says who was there. `theirs` says whom it was about, to the mind whose beliefs are wanted."""
    return _joined(shelf, (sharers, bool(theirs)), (own, theirs), partial(evidence_as_taken, own, theirs))


def joined_sightings(
    shelf: Shelf[Sighting], own: Identities, theirs: Identities, sharers: tuple[str, ...] = ()
) -> Shelf[Sighting]:
    return _joined(shelf, (sharers, bool(theirs)), (own, theirs), partial(sighting_as_taken, own, theirs))


def evidence_as_taken(own: Identities, theirs: Identities, record: Evidence) -> Evidence | None:
    """None for what has no place beside the person: a uniform's faction, or a guise that is not known to be one."""
    fact, when = record.fact, (record.seq, record.learned)
    subject, value = theirs.then(fact.subject, *when), theirs.then(fact.value, *when)
    if fact.attribute in (IDENTITY, GIVES_GUISE):
        if not theirs.fooled_by.isdisjoint((fact.subject, fact.value)):
            return None
        fact = theirs.in_fact(fact)
    elif fact.attribute == FACTION and subject != fact.subject and record.first_hand:
        return None
    elif (subject, value) != (fact.subject, fact.value):
        fact = fact._replace(subject=subject, value=value)
    joined = record._replace(
        fact=fact,
        audience=_all(own, record.audience, *when),
        tellers=_all(own, record.tellers, *when),
        via=own.then(record.via, *when),
    )
    return record if joined == record else joined


def sighting_as_taken(own: Identities, theirs: Identities, look: Sighting) -> Sighting:
    person = partial(theirs.then, seq=look.seq, time=look.time)
    joined = look._replace(
        audience=_all(own, look.audience, look.seq, look.time),
        places={person(thing): person(holder) for thing, holder in look.places.items()},
        states={person(thing): states for thing, states in look.states.items()},
    )
    return look if joined == look else joined


def _all(identities: Identities, ids: tuple[str, ...], seq: int, time: int) -> tuple[str, ...]:
    return tuple([identities.then(each, seq, time) for each in ids])


class _Joined(Generic[R]):
    """An index that is a shelf of its own, so that whatever reads a shelf can read it."""

    def __init__(self, source: Shelf[R], identities: Any, join: Callable[[R], R | None]) -> None:
        self.shelf: Shelf[R] = Shelf()
        self.identities = identities
        self._source, self._join = source, join

    def add(self, number: int, record: R) -> None:
        self.shelf.put(number, self._join(record), max(number, self.shelf.issued))

    def remove(self, number: int, record: R) -> None:
        self.shelf.put(number, None, min(self.shelf.issued, self._source.issued))


def _joined(source: Shelf[R], key: object, identities: Any, join: Callable[[R], R | None]) -> Shelf[R]:
    name, build = (_Joined, key), partial(_Joined, source, identities, join)
    joined = source.index(name, build)
    if joined.identities != identities:
        source.drop_index(name)
        joined = source.index(name, build)
    return joined.shelf
