"""The names that a mind knows things by, and facts in words with those names."""

from aether.core.clock import MINUTE
from aether.core.facts import IDENTITY, LOCATION, Fact, span_of
from aether.core.mere_words import unmarked
from aether.journal.tables import pair
from aether.language.catalogue import worded
from aether.language.en import facts, grammar, times
from aether.language.en.phrases import PHRASES
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Name
from aether.mind.tables import MindTables


def label(tables: MindTables, value: object, seq: int | None = None, knower: str | None = None) -> str:
    """A name as it was at `seq`, and no newer than `knower` has seen for itself."""
    name = tables.name(value, seq)
    if name is None:
        word = str(unmarked(value))
        return grammar.definite(word.replace("_", " "), None, proper=False) if word in tables.things.rows else word
    return (name_known(tables, knower, str(value), name) if knower else name).label


def name_known(tables: MindTables, knower: str, entity: str, name: Name) -> Name:
    """This name, or the earlier one that someone still knows the entity by."""
    if knower == entity or not name.seq:
        return name
    learned, trail = tables.names_learned.rows.get(pair(knower, entity)), Trail(tables, knower)
    if name.kind in ("item", "character"):
        sights = (each.seq for each in trail.newest_first((entity, LOCATION)) if not (each.tellers or each.fact.denied))
        learned = next(sights, learned or 0)
    elif tables.settings(knower).knows_map:
        return name
    elif learned is None:
        # Neither charted nor heard of since its name changed. A save from before there were charts has only looks.
        held = tables.evidence.shelves[knower].rows.values()
        mentions = (0 if each.tellers else each.seq for each in held if entity in (each.fact.subject, each.fact.value))
        look = next(trail.looks_into(entity), None)
        learned = look.seq if look else min(mentions, default=name.seq)
    return tables.name(entity, min(learned, name.seq)) or name


def phrase(
    tables: MindTables,
    fact: Fact,
    seq: int | None = None,
    speaker: str | None = None,
    *,
    knower: str | None = None,
    past: bool = False,
    for_now: bool = False,
) -> str:
    """A fact as a clause, with names as `label` gives them, and as `speaker` would say it.

    It reads the same at any time, unless it is spoken or `for_now`: then what is still to come is not in the past.
    """
    if fact.subject is None:
        return facts.proposition(fact)
    knower, for_now = knower or speaker, for_now or bool(speaker)
    clause = facts.clause(
        template_of(tables, fact),
        subject_label(tables, fact.subject, seq, knower),
        fact.attribute,
        label(tables, fact.value, seq, knower),
        _slots_naming(speaker, fact) if speaker else (),
        past=past or (fact.at is not None and not (for_now and span_of(fact.at)[0] > tables.now)),
    )
    return clause if fact.at is None else f"{clause} {times.when(fact.at, tables.now // MINUTE if speaker else None)}"


def template_of(tables: MindTables, fact: Fact) -> str:
    guise = tables.guises.rows.get(str(fact.subject)) if fact.attribute == IDENTITY else None
    if guise and fact.denied and fact.value == guise.passes_as:
        return PHRASES["fact.impostor"]
    holder = tables.name(fact.value) if fact.attribute == LOCATION else None
    carried = holder is not None and holder.kind == "character"
    return facts.template_for(fact, tables.attribute(fact.attribute), carried=carried)


def question(tables: MindTables, about: Fact, asker: str | None = None, own_wording: str | None = None) -> str:
    """What is being asked, to follow "asks"."""
    if about.subject is None or about.value is not None:
        return worded("asked.whether", clause=phrase(tables, about, knower=asker))
    subject = subject_label(tables, about.subject, None, asker)
    asked = facts.question(about, tables.attribute(about.attribute), subject, own_wording)
    return asked if about.at is None else f"{asked} {times.when(about.at, tables.now // MINUTE)}"


def subject_label(tables: MindTables, subject: str, seq: int | None, knower: str | None) -> str:
    named = label(tables, subject, seq, knower)
    return named if subject in tables.names.rows else named.replace("_", " ")


def _slots_naming(speaker: str, fact: Fact) -> tuple[str, ...]:
    as_subject = ("subject",) if fact.subject == speaker else ()
    return (*as_subject, "value") if fact.value == speaker else as_subject
