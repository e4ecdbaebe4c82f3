"""The claims that a sweep follows: who has heard each, and what each person now makes of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from aether import AetherValidationError, Fact, World
from aether.core.facts import FactField, asserts_same, topic_of
from aether.journal.component import explain
from aether.language.names import has_words, plain_words
from aether.language.templates import sentence
from aether.limits import check_size, quoted
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.records import Evidence

MOST_CLAIMS = 1000
RUMOUR = "rumour"
"""The name of the claim that `rumour=` gives."""
COUNTS = ("reach", "believers", "disbelievers")
"""Each named claim has a column for each."""

Claim = Fact | str
GivenClaims = Mapping[str, Claim | Sequence[Any] | Mapping[str, Any]]


def checked_claims(given: GivenClaims) -> dict[str, Claim]:
    if not isinstance(given, Mapping) or len(given) > MOST_CLAIMS:
        raise AetherValidationError(f"`claims` maps up to {MOST_CLAIMS:,} names to facts or sentences.")
    check_size(given)
    return {name: _checked(name, claim) for name, claim in given.items()}


def _checked(name: object, claim: object) -> Claim:
    if not (isinstance(name, str) and name.isidentifier()):
        raise AetherValidationError(f"A claim's name is made of letters, digits and `_`, unlike {quoted(name)}.")
    if isinstance(claim, str) and claim.strip():
        return claim.strip()
    try:
        fact: Fact = TypeAdapter(FactField).validate_python(claim)
    except ValidationError as error:
        raise AetherValidationError(f"The claim {name!r} is no fact or sentence: {explain(error)}.") from None
    if fact.value is None:
        raise AetherValidationError(f"The claim {name!r} needs a value: [subject, attribute, value].")
    return fact


def opposite(fact: Fact) -> Fact:
    return fact._replace(denied=not fact.denied)


def covers(followed: Fact, said: Fact) -> bool:
    """Whether what was said is the claim that is followed. One with no `at` stands for any time."""
    same_topic = topic_of(followed.subject, followed.attribute) == topic_of(said.subject, said.attribute)
    return same_topic and asserts_same(followed, said) and followed.at in (None, said.at)


class Hearsay:
    """Everything that has been told so far, and who was party to it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.knowing: dict[Fact, set[str]] = {}
        self.worded: dict[Fact, str] = {}
        self._origins: dict[Fact, str] = {}

    def note(self, hearer: str, evidence: Evidence) -> None:
        claim = evidence.stated
        if claim not in self.worded:
            self.worded[claim], self.knowing[claim] = sentence(self._world.phrase(claim)), set()
        self.knowing[claim] |= {hearer, *evidence.tellers}
        self.note_origin(claim, evidence.tellers[0])

    def note_origin(self, claim: Fact, who: str) -> None:
        self._origins.setdefault(claim, who)

    def origin_of(self, followed: Fact) -> str | None:
        """Who was given it to spread, or else the first to tell it."""
        return next((who for claim, who in self._origins.items() if covers(followed, claim)), None)

    def party_to(self, followed: Fact) -> set[str]:
        return {who for claim, people in self.knowing.items() if covers(followed, claim) for who in people}

    def furthest(self, words: str = "") -> Fact | None:
        """Of the claims with these words. A denial has the words of what it denies, and must not be taken for it."""
        wanted = plain_words(words)
        fitting = [claim for claim, text in self.worded.items() if has_words(plain_words(text), wanted)]
        if wanted:
            fitting = [claim for claim in fitting if not (claim.denied and opposite(claim) in self.worded)] or fitting
        return max(fitting, key=lambda claim: len(self.knowing[claim]), default=None)

    def fact_meant(self, claim: Claim) -> Fact:
        """Words are a whole sentence, unless they have only been heard as part of some other claim."""
        if isinstance(claim, Fact):
            return claim
        whole = Fact.proposition(claim)
        is_talked_of = self.origin_of(whole) or self.origin_of(opposite(whole))
        return whole if is_talked_of else self.furthest(claim) or whole


class Stance(NamedTuple):
    believes: bool
    disbelieves: bool
    """Holds that it is not so, or that something else is."""
    confidence: float
    """In the claim. It is 0 for one that is not believed."""
    told_by: str | None
    """Whose word is their best reason for believing or disbelieving it."""


def forms_of(mind: Believer, followed: Fact) -> list[Fact]:
    """The claim, and if it has no `at`, the claim with each `at` that this mind has met."""
    met = mind.trail.told(topic_of(followed.subject, followed.attribute)) if followed.at is None else ()
    return [followed._replace(at=at) for at in dict.fromkeys([followed.at, *(each.fact.at for each in met)])]


def stance_of(mind: Believer, followed: Fact) -> Stance:
    forms = forms_of(mind, followed)
    if believed := [form for form in forms if mind.believes(form)]:
        grounds = _surest(mind, believed)
        return Stance(True, False, round(grounds.confidence, 6) if grounds else 0.0, _teller(grounds))
    disbelieved = [opposite(form) for form in forms if mind.believes(opposite(form))]
    return Stance(False, bool(disbelieved), 0.0, _teller(_surest(mind, disbelieved)))


def _surest(mind: Believer, believed: Iterable[Fact]) -> Holding | None:
    """A value is denied in so many words, or by believing another."""
    grounds = (
        (mind.denial(fact) or mind.belief(fact.subject, fact.attribute, fact.at)) if fact.denied else mind.holding(fact)
        for fact in believed
    )
    return max(filter(None, grounds), key=lambda holding: holding.confidence, default=None)


def _teller(grounds: Holding | None) -> str | None:
    return grounds.basis.tellers[-1] if grounds and grounds.basis.tellers else None
