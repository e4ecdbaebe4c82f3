"""Seeing through a guise: watching it go on or come off, knowing the real one well, or seeing both at once."""

from collections.abc import Iterable, Sequence

from aether.cognition import claims
from aether.cognition.episodes import realise
from aether.core.facts import FACTION, GIVES_GUISE, IDENTITY, Fact, Source
from aether.domain import guises, sight
from aether.domain.recognition import appearance, bare_face, people_in_view
from aether.domain.tables import WHEREABOUTS, WorldTables, tables_of
from aether.domain.world import World
from aether.journal.commits import Change
from aether.journal.tables import pair
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.identity.records import Spell
from aether.mind.records import Evidence, MemoryType, Tie
from aether.mind.tables import EVIDENCE, SIGHTINGS, stamp

SPELLS_KEPT = 64


def change_guises(world: World, changes: Sequence[Change]) -> list[str]:
    """Have those who have put a disguise on, or lost one, look the part from now. Return the rooms where it shows."""
    tables, rooms = tables_of(world), []
    holders = (tables.holder(item) for item in tables.disguises)
    wearers = {*tables.spells.rows, *(who for who in holders if who in tables.characters.rows and who)}
    moved = {key for component, key, _, _ in changes if component is WHEREABOUTS}
    for who in sorted(wearers, key=tables.order):
        old, new = tables.worn_guise(who), guises.guise_worn(tables, who)
        if old == new:
            continue
        watching = [] if who in moved else [each for each in _watching(tables, who) if each not in moved]
        spells = tables.spells.rows.get(who, ())
        tables.spells.set(who, (*spells, Spell(tables.count("seq"), new))[-SPELLS_KEPT:])
        _show_who_it_is(world, who, old, new, watching)
        room = tables.whereabouts.rows.get(who)
        rooms += [room] if room and not sight.is_hidden(tables, who) else []
    return rooms


def _watching(tables: WorldTables, who: str) -> list[str]:
    """Those who have had someone in sight. At the start of a story nobody has, so a mask may be on already."""
    present = sight.aware_around(tables, who)
    if presence := tables.presence:
        present = presence.openly(present, ())
    seeing = (each for each in present if each != who and not sight.is_hidden(tables, who, each))
    return [each for each in seeing if tables.is_hosted or tables.sightings.shelves[each].issued]


def _show_who_it_is(world: World, who: str, old: str | None, new: str | None, watching: Sequence[str]) -> None:
    """One guise is changed for another with the face bare between."""
    tables = tables_of(world)
    openly = [who, *(each for each in watching if not sight.is_hidden(tables, each, who))]
    for viewer in [*watching, *([] if tables.senseless(who) else [who])]:
        face, before = bare_face(tables, viewer, who), tables.identities(viewer)
        audience = tuple(face if each == who else appearance(tables, viewer, each) for each in openly)
        if old and viewer != who and not (old in before.seen and before.of(old) == before.of(face)):
            key = "noticed.unmasked.impostor" if old in before.fooled_by else "noticed.unmasked"
            _realise(
                world, viewer, key, guise=before.of(old) if old in before.fooled_by else old, person=before.of(face)
            )
        for guise in filter(None, (old, new)):
            _see_for_oneself(world, viewer, Fact(guise, IDENTITY, face), audience)


def take_stock(world: World, changes: Sequence[Change]) -> None:
    """Have those who have just looked round, or heard of a guise, make of it what they can."""
    tables, stirred = tables_of(world), set()
    known = tables.guises.rows.keys()
    for component, seats, _, record in changes:
        if record is None or isinstance(seats, str):
            continue
        if component is SIGHTINGS:
            met = [each for each in record.places if each in known]
        elif component is EVIDENCE and record.fact.attribute not in (GIVES_GUISE, FACTION):
            met = [each for each in (record.fact.subject, record.fact.value) if each in known]
        else:
            continue
        for owner in seats[0] if met else ():
            stirred.add(owner)
            for guise in met:
                _learn_of(world, owner, guise, record if component is EVIDENCE and record.tellers else None)
    for owner in sorted(stirred):
        if owner in tables.characters.rows and not tables.senseless(owner):
            _look_closely(world, owner)


def _learn_of(world: World, owner: str, guise_id: str, heard: Evidence | None) -> None:
    """What a guise wears is plain to see, and goes into any description of it."""
    tables = tables_of(world)
    guise, trail = tables.guises.rows[guise_id], Trail(tables, owner, as_recorded=True)
    if guise.is_a_face or not guise.source:
        return
    plain = [
        Fact(guise.source, GIVES_GUISE, guise_id),
        *([Fact(guise_id, FACTION, guise.faction)] if guise.faction else []),
    ]
    for fact in plain:
        if not trail.tellings(fact):
            _note(tables, owner, fact, (owner,), Source.INFERRED if heard else Source.DIRECT_OBSERVATION)
    # Only someone who has seen through an impostor speaks of one.
    if heard and guise.passes_as and guise_id not in heard.audience and heard.fact.attribute != IDENTITY:
        impostor = Fact(guise_id, IDENTITY, guise.passes_as, denied=True)
        if not trail.tellings(impostor):
            tables.evidence.append((owner,), heard._replace(fact=impostor, seq=tables.count("seq"), backed=False))


def _look_closely(world: World, owner: str) -> None:
    tables = tables_of(world)
    in_view = [appearance(tables, owner, who) for who in people_in_view(tables, owner)]
    for guise_id in (each for each in in_view if each in tables.guises.rows):
        if (doubt := _cause_to_doubt(tables, owner, guise_id, in_view)) is not None:
            key, taken_for, believed = doubt
            onlookers = [owner, *in_view] if key == "noticed.double" else [owner]
            _realise(world, owner, key, guise=guise_id, person=taken_for)
            _see_for_oneself(world, owner, Fact(guise_id, IDENTITY, believed, denied=True), tuple(onlookers))


def _cause_to_doubt(
    tables: WorldTables, owner: str, guise_id: str, in_view: Sequence[str]
) -> tuple[str, str, str] | None:
    """The thought that it gives, whom the guise was taken for, and under what id that was believed."""
    guise, identities = tables.guises.rows[guise_id], tables.identities(owner)
    believer = Believer(Trail(tables, owner, as_recorded=True))
    held = believer.belief(guise_id, IDENTITY)
    passes_as = guise.passes_as
    believed = held.value if held else None
    if held is None and passes_as and not believer.denial(Fact(guise_id, IDENTITY, passes_as)):
        believed = passes_as
    if not isinstance(believed, str):
        return None
    taken_for = identities.of(believed)
    if taken_for == owner:
        return "noticed.impostor.own" if believed == passes_as else "noticed.another", owner, believed
    if any(identities.of(each) == taken_for for each in _surer_than(tables, guise_id, in_view)):
        return "noticed.double", taken_for, believed
    tie = tables.ties.rows.get(pair(owner, taken_for), Tie())  # and not what the impostor has earned
    if guise_id in identities.fooled_by and max(tie.trust, tie.affinity) >= tables.settings(owner).knows_well_from:
        return "noticed.impostor", taken_for, believed
    return None


def _surer_than(tables: WorldTables, guise_id: str, in_view: Sequence[str]) -> Iterable[str]:
    """Of two who are taken for one person, a face that is known comes first, then a bare face, then the earlier."""

    def doubt(each: str) -> tuple[int, int]:
        guise = tables.guises.rows.get(each)
        return 0 if guise is None else 1 if guise.is_a_face else 2, in_view.index(each)

    return (each for each in in_view if doubt(each) < doubt(guise_id))


def _realise(world: World, owner: str, key: str, **slots: str) -> None:
    if key != "noticed.another":  # that someone else has the mask that one has worn is no revelation
        realise(world, owner, key, slots, importance=0.8, emotional_weight=0.3, type=MemoryType.OBSERVED)


def _see_for_oneself(world: World, owner: str, fact: Fact, audience: tuple[str, ...]) -> None:
    _note(tables_of(world), owner, fact, audience)
    claims.check_old_claims(world, owner, [(fact.subject, IDENTITY)])


def _note(
    tables: WorldTables, owner: str, fact: Fact, audience: tuple[str, ...], source: Source = Source.DIRECT_OBSERVATION
) -> None:
    now = tables.now
    evidence = Evidence(tables.count("seq"), fact, source, 1.0, now, now, audience, stamp())
    tables.evidence.append((owner,), evidence)
