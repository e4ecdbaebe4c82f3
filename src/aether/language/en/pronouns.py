"""Pronouns in place of names, with the verbs made to agree: "{x} owns it" is said to x as "you own it"."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from aether.language.en import grammar
from aether.language.en.word_forms import PASTS


class Pronoun(NamedTuple):
    subject: str
    object: str
    possessive: str
    standing_alone: str
    reflexive: str
    person: Literal[1, 2, 3] = 3
    plural: bool = False


ME = Pronoun("I", "me", "my", "mine", "myself", person=1)
YOU = Pronoun("you", "you", "your", "yours", "yourself", person=2)
HE = Pronoun("he", "him", "his", "his", "himself")
SHE = Pronoun("she", "her", "her", "hers", "herself")
IT = Pronoun("it", "it", "its", "its", "itself")
THEY = Pronoun("they", "them", "their", "theirs", "themselves", plural=True)

Standing = tuple[tuple[str, Pronoun], ...]
"""Slots, each with the pronoun that stands for it."""

ADVERBS = r"(?:(?!\w*(?:pp|re|f)ly\b)\w+ly|never|always|often|still|also|once|now|seldom|sometimes|perhaps|just|ever)"
STYLES = r"(?:ladyship|lordship|majesty|highness|grace|honou?r|excellency|worship|holiness|eminence)\b"
"""After "her" or "his", these make a title, which does not change with the listener."""

_TOKEN = re.compile(r"\{\{|\}\}|\[\[|\]\]|\{(?P<slot>\w+)(?P<owns>'s\}|\}['’]s\b|\})|\[(?P<verb>[\w' /-]+)\]")
_LEADS_A_CLAUSE = (
    "and but or so that if when whenever where while because since though although unless until whether why how what "
    "then now perhaps maybe think thought know knew hear heard say says said hope believe suppose sure afraid"
)
_CLAUSE_START = re.compile(rf"(?:^|[.!?,;:—“‘(] ?|\b(?:{'|'.join(_LEADS_A_CLAUSE.split())}) )$", re.IGNORECASE)
_AUXILIARY = "is|was|has|does|isn't|wasn't|hasn't|doesn't|did|didn't|will|would|can|could|should|had"
_INVERTED = re.compile(rf"(?:^|[.!?,;:] |\b(?:wh\w+|how|and|but|so) )({_AUXILIARY}) $", re.IGNORECASE)
_NAMES_THEM = re.compile(
    r"\b(?:mrs?|ms|miss|master|mistress|dr|doctor|sir|lord|lady|captain|old|young|little|poor|dear|good|the|an?"
    r"|hello|hi|welcome|morning|afternoon|evening|night|goodbye|farewell|thanks|you|called|named|name is"
    r"|you are|you're|you must be|are you)\.? $",
    re.IGNORECASE,
)
_HAIL_BEFORE, _HAIL_AFTER = re.compile(r"(?:^|[,.!?] )$"), re.compile(r"[,.!?]|$")
_VERB = re.compile(rf"^( (?:who )?(?:{ADVERBS} )*)([a-z]+(?:n['’]t)?)\b")
_FURTHER_VERB = re.compile(rf"( (?:and|but) (?:{ADVERBS} )*)([a-z]+(?:n['’]t)?)(?= )")
_THEIR_OWN = re.compile(
    rf"\b(?:(his|their|her(?= (?!an?\b|the\b|to\b)\w))\b(?! {STYLES})|(?:him|her|them)sel(?:f|ves))"
)
_SENTENCE_END = re.compile(r"[.!?;]|$")
_NEW_SUBJECT = re.compile(r"[.!?;]|\b(?:I|we|he|she|they)\b")
_PLURAL_FORMS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_FIRST_PERSON_FORMS = {"is": "am", "was": "was", "isn't": "am not", "wasn't": "wasn't"}
_IN_PERSON = re.compile(r"\b(?:I|[Mm](?:y|e|yself)|[Yy]ou(?:rs?|rself)?|[Oo]ur)\b")
_SECOND_PERSON = re.compile(r"\byou(?:rs?|rself)?\b", re.IGNORECASE)


def of_a_person(declared: str) -> Pronoun | None:
    """From "she/her". Anyone else keeps their name, since "they" would be heard as several."""
    return {"he": HE, "she": SHE}.get(declared.partition("/")[0].strip().casefold())


def of_a_thing(label: str) -> Pronoun:
    return THEY if grammar.is_plural(label) else IT


def depends_on_who_speaks(words: str) -> bool:
    """Whether they hold an "I" or a "you", so that they can be quoted but not reported."""
    return _IN_PERSON.search(words) is not None


def addresses_someone(words: str) -> bool:
    return _SECOND_PERSON.search(words) is not None


def agreeing(verb: str, pronoun: Pronoun) -> str:
    """A verb that was written for "he" or "she". Any other word is left as it is."""
    if pronoun.person == 3 and not pronoun.plural:
        return verb
    plain = verb.replace("’", "'")
    if pronoun is ME and plain in _FIRST_PERSON_FORMS:
        return _FIRST_PERSON_FORMS[plain]
    if (bare := plain.removesuffix("n't")) in _PLURAL_FORMS:
        return _PLURAL_FORMS[bare] + verb[len(bare) :]
    if not re.fullmatch(r"[a-z]+[^siu]s|[a-z]{2,}is(?<!this)", verb):
        return verb
    return re.sub(r"(?<=\w\w)ies$", "ys", re.sub(r"(ch|sh|ss|zz|x|[gd]o)es$", r"\1s", verb))[:-1]


def as_predicate_of(words: str, pronoun: Pronoun) -> str:
    """What follows a subject, to the end of its sentence: " has lost his nerve" becomes " have lost your nerve"."""
    end = _SENTENCE_END.search(words)
    assert end is not None

    def further(found: re.Match[str]) -> str:
        verb = agreeing(found[2], pronoun)
        return found[1] + verb if found[2] in _PLURAL_FORMS or verb in PASTS else found[0]

    said = _VERB.sub(lambda found: found[1] + agreeing(found[2], pronoun), words[: end.start()])
    said = _FURTHER_VERB.sub(further, said)
    if pronoun.person != 3:
        said = _THEIR_OWN.sub(lambda found: pronoun.possessive if found[1] else pronoun.reflexive, said)
    return said + words[end.start() :]


@lru_cache(maxsize=4096)
def in_template(template: str, standing: Standing, *, past: bool) -> str:
    """A template with pronouns written in. Its other slots, and their verbs, are left to be filled."""
    return _written_in(template, dict(standing), past, is_a_line=False)


@lru_cache(maxsize=1024)
def in_line(line: str, listener: Collection[str], others: Standing = ()) -> str:
    """A line of speech with "you" in the `listener` slots, save where it hails or names them.

    Each of `others` is named once, and is a pronoun after that.
    """
    return _written_in(line, dict(others) | dict.fromkeys(listener, YOU), False, is_a_line=True)


def _written_in(template: str, pronouns: dict[str, Pronoun], past: bool, *, is_a_line: bool) -> str:
    tokens = [each for each in _TOKEN.finditer(template) if each["slot"] or (each["verb"] and not is_a_line)]
    text = template[: tokens[0].start()] if tokens else template
    subject: Pronoun | None = None
    named: set[str] = set()
    for token, end in zip(tokens, [*(each.start() for each in tokens[1:]), None], strict=False):
        slot, after, rest = token["slot"], template[token.end() : end], template[token.end() :]
        pronoun, owns = pronouns.get(slot), token["owns"] != "}"
        if pronoun and is_a_line and (_needs_the_name(text, rest, owns) or (pronoun is not YOU and slot not in named)):
            pronoun = None
        named.add(slot)
        word = token[0]
        if not slot:
            word = (
                grammar.conjugate(token["verb"], subject.person, plural=subject.plural, past=past) if subject else word
            )
        elif pronoun is None:
            subject = None if rest.startswith(" [") else subject
        elif owns:
            word = pronoun.standing_alone if _HAIL_AFTER.match(rest) else pronoun.possessive
        elif inverted := _INVERTED.search(text):
            verb = agreeing(inverted[1].lower(), pronoun)
            text = f"{text[: inverted.start(1)]}{verb.capitalize() if inverted[1].istitle() else verb} "
            word = pronoun.subject
        elif rest.startswith(" [") or (_CLAUSE_START.search(text) and rest.startswith(" ")):
            word, after, subject = pronoun.subject, as_predicate_of(after, pronoun), pronoun
        elif pronoun is YOU and after.startswith(" who "):
            word, after = pronoun.object, as_predicate_of(after, pronoun)
        else:
            word = pronoun.reflexive if pronoun is subject else pronoun.object
        text += (word[:1].upper() + word[1:] if pronoun and text.endswith((". ", "! ", "? ")) else word) + after
        subject = None if _NEW_SUBJECT.search(after) else subject
    return text


def _needs_the_name(before: str, after: str, owns: bool) -> bool:
    """As "Stop, {x}!", "Miss {x}" and "So you are {x}" do."""
    is_a_hail = not owns and _HAIL_BEFORE.search(before) and _HAIL_AFTER.match(after)
    return bool(is_a_hail or _NAMES_THEM.search(before))
