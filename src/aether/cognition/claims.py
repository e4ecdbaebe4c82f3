"""Claims: weighing them by trust, and catching those that are lies."""

from collections.abc import Iterable, Sequence

from aether.cognition.episodes import realise
from aether.cognition.identity.recording import NAMES_ONLY, Pointing, as_taken, evidence_as_recorded, give_evidence
from aether.core.clock import MINUTE
from aether.core.facts import (
    IDENTITY,
    LOCATION,
    Fact,
    Source,
    Topic,
    WordedFact,
    asserts_same,
    mentions,
    on_same_topic,
    overlaps,
    span_of,
)
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.journal.tables import pair
from aether.journal.values import Stamp
from aether.language.catalogue import worded
from aether.mind.beliefs.lies import disproof, taken_back
from aether.mind.beliefs.rulings import verdict
from aether.mind.beliefs.testimony import Provenance
from aether.mind.beliefs.trail import Trail
from aether.mind.beliefs.trust import Hearing, TrustPolicy
from aether.mind.knowledge import held_until
from aether.mind.naming import label, name_known, phrase
from aether.mind.records import Evidence, MemoryCategory, Tie

LIES_KEPT = 32


def testimony(tables: WorldTables, seq: int, stamp: Stamp, claim: Fact, origin: Provenance) -> Evidence:
    """A claim as evidence, before any listener has weighed it."""
    fact, text = tables.kept(WordedFact(*claim) if origin.in_words else claim)
    held = held_until(claim, tables.now) if origin.last_known is None else origin.last_known
    return Evidence(
        seq,
        fact,
        Source.TOLD_BY_UNTRUSTED,
        0.0,
        tables.now,
        held,
        (),
        stamp,
        tellers=origin.tellers,
        text=text,
        backed=True,
        hedged=origin.hedged,
    )


def hear(
    world: World,
    policy: TrustPolicy,
    listeners: Sequence[str],
    told: Evidence,
    audience: tuple[str, ...],
    *,
    overheard: bool,
    pointing: Pointing = NAMES_ONLY,
) -> None:
    """Each listener weighs a claim. Those who make the same of it share one record."""
    tables, teller, claim = tables_of(world), told.tellers[-1], told.stated

    def as_heard(listener: str, said: Evidence) -> Evidence:
        if not tables.guises.rows:
            return said
        return as_taken(tables, evidence_as_recorded(tables, said, pointing, listener), listener)

    _pass_on_names(tables, teller, listeners, claim)
    groups: dict[tuple[float, Source, bool], list[str]] = {}
    for listener in listeners:
        if listener == teller:  # kept so that a speaker knows what it said, and to whom
            groups.setdefault((0.0, Source.TOLD_BY_TRUSTED, False), []).append(listener)
            continue
        heard = as_heard(listener, told)
        settings, tie = tables.settings(listener), tables.tie(listener, heard.tellers[-1])
        retellings, confessed = len(told.tellers) - 1, told.standing == "confession"
        personal = not confessed and _is_personal(tables, listener, heard.stated)
        regard = tie.trust, tie.suspicion
        credence = policy.credence(
            Hearing(listener, heard.tellers[-1], heard.stated, *regard, retellings, settings, confessed, personal)
        )
        if not (isinstance(credence, int | float) and 0 <= credence <= 1):
            raise AetherValidationError(f"{type(policy).__name__}.credence returned {credence!r}, not 0 to 1.")
        confidence = round(float(credence) * (settings.overheard_certainty if overheard else 1), 6)
        source = Source.TOLD_BY_TRUSTED if tie.trust >= settings.trusted_from else Source.TOLD_BY_UNTRUSTED
        refuted = disproof(Trail(tables, listener), heard, just_heard=True) is not None
        groups.setdefault((confidence, source, refuted), []).append(listener)
        is_a_forecast = claim.at is not None and tables.attribute(claim.attribute).changes
        if is_a_forecast and (end := span_of(claim.at or 0)[1]) > tables.now:
            tables.vouched.set(listener, max(end, tables.vouched.rows.get(listener, 0)))
    for (confidence, source, refuted), owners in groups.items():
        standing = "refuted" if refuted else told.standing
        evidence = told._replace(audience=audience, confidence=confidence, source=source, standing=standing)
        give_evidence(tables, tuple(owners), evidence, pointing)
        for owner in owners if refuted else ():
            _blame(world, owner, as_heard(owner, evidence))
        for owner in owners if evidence.standing == "confession" else ():
            for cover_story in taken_back(Trail(tables, owner), as_heard(owner, evidence)):
                _blame(world, owner, cover_story)


def _is_personal(tables: WorldTables, listener: str, claim: Fact) -> bool:
    """Whether it says what the listener is, has or did, and not what befell them. A player judges for itself."""
    if not mentions(claim, listener) or tables.is_player(listener):
        return False
    is_their_doing = (tables.attribute(claim.attribute).wording or "").startswith("{value} ")
    return claim.subject == listener or claim.attribute == LOCATION or is_their_doing


def _pass_on_names(tables: WorldTables, teller: str, listeners: Sequence[str], claim: Fact) -> None:
    """Of a thing that has had several names, whoever first hears of it learns the one that the teller uses."""
    for entity in (claim.subject, claim.value):
        if isinstance(entity, str) and len(names := tables.names.rows.get(entity, ())) > 1:
            used = name_known(tables, teller, entity, names[-1]).seq
            for key in (pair(listener, entity) for listener in listeners):
                if key not in tables.names_learned.rows:
                    tables.names_learned.set(key, used)


def check_old_claims(world: World, owner: str, topics: Iterable[Topic]) -> None:
    """New first-hand evidence on these topics may show that an earlier claim was a lie."""
    trail = Trail(tables_of(world), owner)
    _recheck(world, trail, [each for topic in topics for each in trail.told(topic) if each.tellers])


def check_forecasts(world: World, owner: str) -> None:
    """What was claimed of a time then still to come can be checked once it has come."""
    tables = tables_of(world)
    now, rows = tables.now, tables.evidence_of(owner).rows
    dated = ((n, span_of(each.fact.at)) for n, each in rows.items() if each.fact.at is not None and each.tellers)
    due = sorted(n for n, (first, last) in dated if first <= now and rows[n].learned + MINUTE < last)
    if due:
        _recheck(world, Trail(tables, owner), [rows[number] for number in due])
    if tables.vouched.rows[owner] < now:
        tables.vouched.set(owner, None)


def _recheck(world: World, trail: Trail, claims: Iterable[Evidence]) -> None:
    for claim in claims:
        if _blameworthy(tables_of(world), trail.owner, claim) and disproof(trail, claim, just_heard=False):
            _blame(world, trail.owner, claim)


def _blameworthy(tables: WorldTables, owner: str, claim: Evidence) -> bool:
    """Passing on a rumour, or saying what one last knew, is no lie."""
    teller = claim.tellers[-1]
    if any(each.cover and _repeats(claim.stated, each.cover) for each in tables.secrets.rows.get(owner, ())):
        return False  # it put that story about itself
    if (rulings := tables.rulings.rows.get(owner)) and verdict(rulings, claim):
        return False  # a claim that is rejected or unapproved has not reached the mind
    own_word = len(claim.tellers) == 1 and not claim.hedged and teller != owner
    return own_word and claim.seq not in Trail(tables, owner).lies_of(teller)


def _repeats(claim: Fact, story: Fact) -> bool:
    if not (on_same_topic(claim, story) and asserts_same(claim, story)):
        return False
    return story.at is None or (claim.at is not None and overlaps(story.at, *span_of(claim.at)))


def _blame(world: World, owner: str, claim: Evidence) -> None:
    tables, teller = tables_of(world), claim.tellers[-1]
    if not _blameworthy(tables, owner, claim):
        return
    liar = _as_it_spoke(tables, owner, claim)
    key, settings = pair(owner, liar), tables.settings(owner)
    tables.lies.set(key, (*tables.lies.rows.get(key, ()), claim.seq)[-LIES_KEPT:])
    shift = Tie(trust=-settings.lie_trust_loss, suspicion=settings.lie_suspicion_gain)
    tables.shift_tie(owner, liar, shift, "caught a lie")
    slots = {"teller": teller, "claim": tables.journal.text(_lie_in_words(tables, owner, claim))}
    realise(world, owner, "noticed.lie", slots, importance=0.75, emotional_weight=0.3, category=MemoryCategory.SOCIAL)


def _lie_in_words(tables: WorldTables, owner: str, claim: Evidence) -> str:
    fact = claim.stated
    if fact.attribute == IDENTITY and fact.subject == claim.tellers[-1] and not fact.denied:
        return worded("fact.identity.this", value=label(tables, fact.value, claim.seq, owner))
    return phrase(tables, fact, claim.seq, knower=owner)


def _as_it_spoke(tables: WorldTables, owner: str, claim: Evidence) -> str:
    """A lie is held against the guise in which it was told."""
    recorded = tables.evidence.shelves[owner].newest_first() if tables.guises.rows else ()
    return next((each for each in recorded if each.seq == claim.seq and each.tellers), claim).tellers[-1]
