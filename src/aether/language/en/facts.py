"""Facts as clauses and as questions. The caller supplies the names."""

from aether.core.facts import IDENTITY, LOCATION, Attribute, Fact, WordedFact
from aether.language.catalogue import worded
from aether.language.en import pronouns
from aether.language.en.phrases import PHRASES
from aether.language.templates import REMEMBERED, REPORTED, SPOKEN, TOLD, Voice, render

LONGEST_COMPLEMENT = 3
"""In words. A longer value from free speech may be a whole clause, which cannot follow "is"."""


def proposition(fact: Fact) -> str:
    """A fact with no subject, which is its own words."""
    return worded("fact.denied", clause=fact.attribute) if fact.denied or fact.value == "false" else fact.attribute


def template_for(fact: Fact, declared: Attribute, *, carried: bool) -> str:
    """The author's wording, or else the usual one. A thing is `carried` if its place is a character."""
    denied = fact.denied != (fact.value is False)
    if declared.wording:
        return (declared.denial or worded("fact.denied", clause=declared.wording)) if denied else declared.wording
    if type(fact) is WordedFact and not denied and len(str(fact.value).split()) > LONGEST_COMPLEMENT:
        return PHRASES["fact.remark"]
    if fact.attribute == LOCATION:
        key = "fact.carried" if carried else "fact.place"
    else:
        key = "fact.quality" if isinstance(fact.value, bool) else "fact.property"
    return PHRASES[f"{key}.denied" if denied else key]


def clause(template: str, subject: str, attribute: str, value: str, own_slots: tuple[str, ...], *, past: bool) -> str:
    """`own_slots` are those of "subject" and "value" that name the speaker."""
    slots = {"subject": subject, "attribute": attribute.replace("_", " "), "value": value}
    return render(template, slots, REMEMBERED if past else SPOKEN, own_slots, sentence=False)


def spoken_clause(
    template: str, subject: str, attribute: str, value: str, standing: pronouns.Standing, *, past: bool
) -> str:
    """With pronouns for those of "subject" and "value" that `standing` names."""
    if standing:
        slot, pronoun = standing[0]
        if slot == "subject" and template.startswith("{subject} {value}"):  # the verb is in the value
            value = pronouns.as_predicate_of(f" {value}", pronoun)[1:]
        template = pronouns.in_template(template, standing, past=past)
    return clause(template, subject, attribute, value, (), past=past)


def question(
    about: Fact,
    declared: Attribute,
    subject: str,
    own_wording: str | None = None,
    pronoun: pronouns.Pronoun | None = None,
) -> str:
    """What asks for a fact's value: "where the key is", "who mended the scales". `pronoun` stands for the subject."""
    slots = {"subject": subject, "attribute": about.attribute.replace("_", " "), "value": worded("asked.who")}
    voice, template = TOLD if about.at is None else REPORTED, own_wording or _asking(about, declared.wording or "")
    if pronoun:
        template = pronouns.in_template(template, (("subject", pronoun),), past=voice.past)
    return render(template, {"subject": subject} if own_wording else slots, voice, sentence=False)


def _asking(about: Fact, statement: str) -> str:
    if about.attribute == LOCATION:
        return PHRASES["asked.where"]
    if about.attribute == IDENTITY:
        return PHRASES["asked.identity"]
    if statement.startswith("{value} "):
        return statement
    if statement.startswith("{subject} ") and statement.endswith(" {value}"):
        return worded("asked.what", clause=statement.removesuffix(" {value}"))
    return PHRASES["asked.property"]


def where(label: str, voice: Voice = TOLD) -> str:
    return render(PHRASES["asked.where"], {"subject": label}, voice, sentence=False)
