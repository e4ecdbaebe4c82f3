"""What words touch in the one who is told them: a secret, itself, a belonging, a goal or a friend."""

from collections.abc import Iterator
from typing import NamedTuple

from aether.agency import MindView, Percept
from aether.core.facts import BELONGS_TO, IDENTITY, asserts_same, mentions, on_same_topic
from aether.language.en import smalltalk
from aether.mind.recall import words
from aether.mind.records import Evidence, SecretRow
from aether.modules.base import Fact
from aether.modules.dialogue.incognito import would_unmask
from aether.modules.dialogue.loose_topics import own_names, telltale_words

CLAIM = "claim"


class Concern(NamedTuple):
    kind: str
    """Of the duty to reply, and so of the stock line."""
    about: str = ""
    """The id of the person or thing that the line names."""
    secret: SecretRow | None = None


def concern_in(view: MindView, percept: Percept, speaker: str) -> Concern | None:
    """The closest to home, or None for words that are nothing to it."""
    heard = view.claim_in(percept.number)
    if heard is None or heard.fact.subject is None:
        return _in_plain_words(view, smalltalk.without_hail(percept.words, own_names(view)), speaker)
    claim = heard.stated
    for secret in kept_from(view, speaker):
        if view.touches(secret, claim):
            is_its_story = secret.cover and on_same_topic(secret.cover, claim) and asserts_same(secret.cover, claim)
            return Concern(f"{CLAIM}.agreed") if is_its_story else Concern(f"{CLAIM}.secret", secret=secret)
    if mentions(claim, view.id):
        if claim.attribute == IDENTITY and would_unmask(view, claim, speaker):
            return Concern(f"{CLAIM}.self")
        if not (heard.confidence and view.believes(claim)) and not _knew_already(view, heard):
            return Concern(f"{CLAIM}.self")
        news = f"{CLAIM}.self.news" if claim.subject == view.id else f"{CLAIM}.involved"
        return Concern(f"{CLAIM}.agreed" if _knew_already(view, heard) else news)
    found = next((each for each in _interests(view, speaker) if each.about in (claim.subject, claim.value)), None)
    if found and not view.believes(claim):
        return Concern(f"{CLAIM}.doubted")
    return Concern(f"{CLAIM}.known") if found and _knew_already(view, heard) else found


def _in_plain_words(view: MindView, said: str, speaker: str) -> Concern | None:
    if smalltalk.courtesy(said) in ("thanked", "farewell"):
        return None
    spoken, personal = set(words(said)), smalltalk.is_personal(said)
    for secret in kept_from(view, speaker):
        if (personal or secret.for_a_goal) and not spoken.isdisjoint(telltale_words(view, secret)):
            return Concern(f"{CLAIM}.secret", secret=secret)
    if personal:
        return Concern(f"{CLAIM}.personal")
    named = (each for each in _interests(view, speaker) if not spoken.isdisjoint(words(view.name(each.about))[-1:]))
    return next(named, None)


def kept_from(view: MindView, speaker: str) -> list[SecretRow]:
    return [secret for secret in view.secrets if speaker not in secret.shared_with]


def _interests(view: MindView, speaker: str) -> Iterator[Concern]:
    for thing in view.subjects(BELONGS_TO):
        if thing and view.believes(Fact(thing, BELONGS_TO, view.id)):
            yield Concern(f"{CLAIM}.belonging", thing)
    for goal in view.goals:
        if goal.want and goal.want.subject and goal.want.subject not in (view.id, speaker):
            yield Concern(f"{CLAIM}.goal", goal.want.subject)
    yield from (Concern(f"{CLAIM}.friend", friend) for friend in view.friends() if friend != speaker)


def _knew_already(view: MindView, heard: Evidence) -> bool:
    claim = heard.stated
    earlier = (each for each in view.evidence(claim.subject, claim.attribute) if each.seq < heard.seq)
    if view.attribute(claim.attribute).many:
        earlier = (each for each in earlier if each.stated.value == claim.value)
    latest = next((each for each in earlier if each.confidence and each.standing != "refuted"), None)
    return latest is not None and asserts_same(latest.stated, claim)
