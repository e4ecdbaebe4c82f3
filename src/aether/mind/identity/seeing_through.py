"""Working out a mind's identities from its evidence, which is weighed as any other is."""

from aether.core.facts import IDENTITY, Fact
from aether.journal.feeds import Shelf
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.identity.identities import NOBODY, Identities, Unmasking
from aether.mind.records import Evidence
from aether.mind.tables import MindTables


class _Clues:
    """An index of the evidence on who is behind which guise, with what was last made of it."""

    def __init__(self) -> None:
        self.guises: dict[str, int] = {}
        """How many pieces there are about each."""
        self.with_premises = 0
        self.made_of: dict[tuple[str, ...], tuple[object, Identities]] = {}

    def add(self, number: int, record: Evidence) -> None:
        self._count(record, 1)

    def remove(self, number: int, record: Evidence) -> None:
        self._count(record, -1)

    def _count(self, record: Evidence, change: int) -> None:
        subject = record.fact.subject
        if record.fact.attribute == IDENTITY and subject:
            self.guises[subject] = self.guises.get(subject, 0) + change
            self.with_premises += change * bool(record.premises)
            self.made_of.clear()


def identities_of(tables: MindTables, owner: str, sharers: tuple[str, ...]) -> Identities:
    """With `sharers`, those that the owner thinks that they have."""
    shelf: Shelf[Evidence] = tables.evidence.shelves[owner]
    clues = shelf.index(_Clues, _Clues, costly=True)
    # All else that weighing them reads. A premise can be about anything, so then nothing is kept.
    also_read = tables.identity_changes, tables.rulings.rows.get(owner), tables.settings(owner)
    kept = clues.made_of.get(sharers)
    if kept is None or kept[0] != also_read or clues.with_premises:
        kept = clues.made_of[sharers] = also_read, _work_out(tables, owner, sharers, clues) or NOBODY
    return kept[1]


def _work_out(tables: MindTables, owner: str, sharers: tuple[str, ...], clues: _Clues) -> Identities:
    believer = Believer(Trail(tables, owner, sharers, as_recorded=True))
    thinker = sharers[-1] if sharers else owner
    named: dict[str, str] = {}
    seen, fooled_by, unmaskings = set(), set(), {}
    for guise_id in sorted({*tables.impostures, *(each for each, count in clues.guises.items() if count)}):
        guise = tables.guises.rows.get(guise_id)
        if guise is None:
            continue
        held = believer.belief(guise_id, IDENTITY) if clues.guises.get(guise_id) else None
        person = held.value if held and held.value in tables.people else None
        if held and held.basis.first_hand:
            seen.add(guise_id)
        elif guise.passes_as and _is_taken_in(believer, guise_id, guise.passes_as, person):
            person = guise.passes_as
            fooled_by.add(guise_id)
        # One's own deeds are under one's own id, so any in the guise are another's.
        if isinstance(person, str) and person not in (thinker, guise_id):
            named[guise_id] = person
        if wearers := _wearers_seen(believer.trail, guise_id, named.get(guise_id), thinker):
            unmaskings[guise_id] = wearers
    taken_for = {guise: _at_the_end_of(named, guise) for guise in named}
    spells = tables.spells.rows.get(owner) if thinker != owner else None
    own = (owner, spells) if spells else None
    return Identities(taken_for, frozenset(seen & named.keys()), frozenset(fooled_by & named.keys()), unmaskings, own)


def _is_taken_in(believer: Believer, guise: str, passes_as: str, believed: object) -> bool:
    return believed == passes_as or (believed is None and not believer.denial(Fact(guise, IDENTITY, passes_as)))


def _wearers_seen(trail: Trail, guise: str, believed: str | None, thinker: str) -> tuple[Unmasking, ...]:
    """Nothing, unless a disguise has changed hands before the mind's own eyes."""
    looks = [each for each in trail.newest_first((guise, IDENTITY)) if each.first_hand and trail.in_mind(each)][::-1]
    wearers = [
        Unmasking(each.seq, each.learned, None if each.fact.value == thinker else str(each.fact.value))
        for each in looks
        if not each.fact.denied
    ]
    if wearers and looks[-1].fact.denied:
        wearers.append(Unmasking(looks[-1].seq, looks[-1].learned, believed))
    return tuple(wearers) if len({each.person for each in wearers}) > 1 else ()


def _at_the_end_of(named: dict[str, str], guise: str) -> str:
    """Behind a mask may be a stranger's face, to which a name has been put in its turn."""
    chain = [guise]
    while chain[-1] in named and named[chain[-1]] not in chain:
        chain.append(named[chain[-1]])
    return chain[-1]
