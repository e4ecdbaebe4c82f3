"""The words in which a claim, a question or a line is spoken."""

from collections.abc import Mapping
from typing import NamedTuple

from aether.core.clock import MINUTE
from aether.core.facts import IDENTITY, LOCATION, Fact, span_of
from aether.domain.recognition import body_taken_for, perceived_as, pronouns_of
from aether.domain.tables import WorldTables
from aether.language.catalogue import worded
from aether.language.en import facts, pronouns, telling_the_time
from aether.language.en.grammar import is_in_first_person, mid_sentence, named_already
from aether.language.en.guises import at_first_sight
from aether.language.en.phrases import PHRASES
from aether.language.en.pronouns import ME, YOU, Pronoun
from aether.language.templates import sentence
from aether.mind.beliefs.testimony import Provenance
from aether.mind.identity.hanging import hung_on
from aether.mind.memory.memory import newest_first
from aether.mind.naming import label, subject_label, template_of

DATED_FROM_MINUTES = 10
"""What the speaker did not see for itself is given with its age, if it is older than this."""

_IN_A_PLACE = PHRASES["fact.place"], PHRASES["fact.place.denied"]
_SIGHTS = {PHRASES["fact.place"]: "speech.saw.place", PHRASES["fact.carried"]: "speech.saw.carried"}


class Talk(NamedTuple):
    """What a speaker and its listener can both take for granted."""

    listener: str | None = None
    """The one person who is addressed, as the speaker takes them to be."""
    room: str | None = None
    """Where they are, if they are together."""
    spoken_of: str | None = None
    """Whoever or whatever has just been named, and so needs only a pronoun."""


def talk_with(tables: WorldTables, speaker: str, listener: str | None) -> Talk:
    room = tables.whereabouts.rows.get(speaker)
    if listener is None or tables.whereabouts.rows.get(listener) == room:
        return Talk(listener and perceived_as(tables, speaker, listener), room)
    return Talk(listener)


def just_asked_about(tables: WorldTables, speaker: str, asker: str | None, subject: str | None) -> bool:
    """Whether the last thing that the speaker perceived was a question about a subject, by the name that it knows."""
    questions = tables.questions.rows.get(speaker)
    if not questions or subject is None or subject in (speaker, asker) or questions[-1].asker != asker:
        return False
    question, name = questions[-1], label(tables, subject, knower=speaker).casefold()
    asked = str(question.topic).casefold()
    is_named = name in asked and question.about.subject == subject if question.about else name == asked
    latest = next(newest_first(tables, speaker), None)
    return is_named and latest is not None and latest[1].seq == question.seq


def spoken(tables: WorldTables, claim: Fact, origin: Provenance, talk: Talk) -> str:
    """A claim as its speaker words it, with where it came from and how old it is."""
    *earlier, speaker = origin.tellers
    people = {speaker: ME} | ({talk.listener: YOU} if talk.listener else {})
    if claim.attribute == IDENTITY and claim.subject in (tables.faces.get(speaker), tables.worn_guise(speaker)):
        people = {str(claim.subject): ME}
    elif (
        claim.attribute == IDENTITY and talk.listener and tables.identities(speaker).of(claim.subject) == talk.listener
    ):
        is_in_it = claim.subject in tables.guises_in_view(speaker)
        people = {speaker: ME, str(claim.subject): YOU} if is_in_it else people
    elif talk.spoken_of and (pronoun := _pronoun_for(tables, talk.spoken_of, speaker)):
        # After "I heard from Arthur", "he" would be Arthur.
        people |= {} if earlier and talk.spoken_of in tables.characters.rows else {talk.spoken_of: pronoun}
    if earlier:
        return _hearsay(tables, claim, earlier, speaker, people)
    if claim.subject is None:
        return sentence(facts.proposition(claim))
    template, declared = template_of(tables, claim), tables.attribute(claim.attribute)
    is_here = template in _IN_A_PLACE and claim.value == talk.room and claim.at is None
    if origin.last_known is None:
        template = PHRASES["speech.here.denied" if claim.denied else "speech.here"] if is_here else template
        return sentence(_clause(tables, claim, template, speaker, people))
    then, now = origin.last_known // MINUTE, tables.now // MINUTE
    is_a_sight = origin.seen and template in _SIGHTS and speaker not in (claim.subject, claim.value)
    if is_a_sight and not _saw_only_a_mask(tables, speaker, claim):
        key, template = "speech.dated", PHRASES["speech.saw.here" if is_here else _SIGHTS[template]]
    elif now - then < DATED_FROM_MINUTES:
        key = "speech.lately"
    else:  # an author's wording may have no past tense
        key = "speech.stale" if declared.wording or template == PHRASES["fact.remark"] else "speech.dated"
    clause = _clause(tables, claim, template, speaker, people, past=key == "speech.dated")
    return sentence(worded(key, clause=clause, age=telling_the_time.ago(then, now)))


def asked(tables: WorldTables, about: Fact, asker: str, listener: str | None) -> str:
    """A question as its asker words it, to follow "can you tell me"."""
    people = {asker: ME} | ({perceived_as(tables, asker, listener): YOU} if listener else {})
    if about.subject is None:
        return worded("asked.whether", clause=facts.proposition(about))
    if about.value is not None:
        clause = _clause(tables, about, template_of(tables, about), asker, people, exact=True)
        return worded("asked.whether", clause=clause)
    own_wording = tables.templates.rows.get(f"question.{about.attribute}")
    subject, declared = subject_label(tables, about.subject, None, asker), tables.attribute(about.attribute)
    words = facts.question(about, declared, subject, own_wording, people.get(about.subject))
    return words if about.at is None else f"{words} {telling_the_time.when(about.at, tables.now // MINUTE)}"


def addressed(tables: WorldTables, line: str, listener: str, cast: Mapping[str, object]) -> str:
    """A line with "you" for the listener, and "he" or "she" for anyone named twice. `cast` has each slot's id."""
    given = {slot: pronouns_of(tables, who) for slot, who in cast.items() if isinstance(who, str) and who != listener}
    declared = {slot: pronouns.of_a_person(each) for slot, each in given.items() if each is not None}
    everyones = list(declared.values())
    # Only a pronoun that can mean nobody else in the line.
    others = ((slot, each) for slot, each in declared.items() if each and everyones.count(each) == 1)
    own = tuple(slot for slot, who in cast.items() if who == listener)
    return pronouns.in_line(line, own, () if None in everyones else tuple(others))


def _saw_only_a_mask(tables: WorldTables, speaker: str, claim: Fact) -> bool:
    """Someone who was told afterwards who wore it does not swear to having seen that person."""
    if not tables.disguises:
        return False
    identities = tables.identities(speaker)
    met_as = (hung_on(tables, speaker, each, [claim], ()) for each in (claim.subject, claim.value))
    masks = {each for each in met_as if each in identities.taken_for and not tables.guises.rows[str(each)].is_a_face}
    return bool(masks - identities.seen - identities.fooled_by)


def _hearsay(tables: WorldTables, claim: Fact, tellers: list[str], speaker: str, people: Mapping[str, Pronoun]) -> str:
    teller = tellers[-1]
    names = [people[each].object if each in people else _called(tables, speaker, each) for each in tellers[-2:]]
    is_to_the_teller = people.get(teller) is YOU
    row = tables.characters.rows.get(teller) if len(tellers) == 1 and teller not in people else None
    if claim.subject is None:
        clause = facts.proposition(claim)
        if is_in_first_person(clause):
            key = "speech.quoted.you" if is_to_the_teller else "speech.quoted"
            return worded(key, teller=names[-1], words=sentence(clause))
        clause = named_already(mid_sentence(clause), names[-1], row.pronouns if row else "")
    else:
        is_of_its_origin = len(tellers) > 1 and claim.subject == tellers[-2] and claim.subject not in people
        if row and (pronoun := pronouns.of_a_person(row.pronouns)):
            people = {**people, teller: pronoun}
        elif is_of_its_origin and (pronoun := _pronoun_for(tables, claim.subject, speaker)):
            # "Who had it from Tom himself" leaves no doubt who "he" is.
            people, names[0] = {**people, claim.subject: pronoun}, f"{names[0]} {pronoun.reflexive}"
        clause = mid_sentence(_clause(tables, claim, template_of(tables, claim), speaker, people))
    key = "speech.heard" if len(tellers) == 1 else "speech.rumour.you" if is_to_the_teller else "speech.rumour"
    return sentence(worded(key, teller=names[-1], origin=names[0], clause=clause))


def _clause(
    tables: WorldTables,
    fact: Fact,
    template: str,
    speaker: str,
    people: Mapping[str, Pronoun],
    *,
    past: bool = False,
    exact: bool = False,
) -> str:
    subject, value = str(fact.subject), fact.value
    standing = (("subject", people[subject]),) if subject in people else ()
    standing_too = (("value", people[value]),) if isinstance(value, str) and value in people else ()
    past = past or (fact.at is not None and span_of(fact.at)[0] <= tables.now)
    names = subject_label(tables, subject, None, speaker), fact.attribute, label(tables, value, knower=speaker)
    if tables.guises.rows:
        is_named = fact.attribute == IDENTITY or subject not in tables.guises.rows
        names = names[0] if is_named else _called(tables, speaker, subject), names[1], _called(tables, speaker, value)
        standing_too = () if fact.attribute == IDENTITY and value == subject else standing_too
    clause = facts.spoken_clause(template, *names, (*standing, *standing_too), past=past)
    if fact.at is None:
        return clause
    # Where someone was may be an alibi, so it is given to the minute.
    return f"{clause} {telling_the_time.when(fact.at, tables.now // MINUTE, exact=exact or fact.attribute == LOCATION)}"


def _called(tables: WorldTables, speaker: str, someone: object) -> str:
    """Someone unknown, who is not there to be pointed at, is "a masked figure"."""
    guise = tables.guises.rows.get(someone) if isinstance(someone, str) else None
    if guise is None or body_taken_for(tables, speaker, someone):
        return label(tables, someone, knower=speaker)
    return at_first_sight(guise.looks)


def _pronoun_for(tables: WorldTables, entity: str, speaker: str) -> Pronoun | None:
    if (declared := pronouns_of(tables, entity)) is not None:
        return pronouns.of_a_person(declared)
    name = tables.name(entity)
    return pronouns.of_a_thing(label(tables, entity, knower=speaker)) if name and name.kind != "character" else None
