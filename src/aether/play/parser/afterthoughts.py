"""What a line may still be, when it is no command: a remark, a gesture, a try at some other verb, or a wondering."""

from collections.abc import Sequence

from aether.domain.actions import Action
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry
from aether.language.en import deeds
from aether.language.en.parser.commands import NO_TYPOS
from aether.language.en.parser.idioms import as_a_plea, negated_verb, said_plainly
from aether.language.en.parser.open_scenes import could_name
from aether.language.en.parser.posts import tells_of_a_deed
from aether.language.en.parser.remarks import (
    asks_a_favour,
    is_a_courtesy,
    is_a_remark,
    is_for_a_listener,
    with_its_question_mark,
)
from aether.language.en.search import STOP_WORDS
from aether.language.en.vocabulary import POINTING
from aether.language.names import HEADED
from aether.language.templates import capitalised, sentence
from aether.language.words import words_of
from aether.play.parser import posts
from aether.play.parser.grammar import Grammar
from aether.play.parser.nouns import Nouns
from aether.play.partners import partner_of
from aether.play.scope import NotUnderstood, Scope
from aether.play.thread import MORE

_SMALL_WORDS = deeds.PARTICLES | deeds.PREPOSITIONS
_TRIED = deeds.GESTURES | deeds.ATTEMPTS | deeds.HANDLING


def is_negated(text: str, phrases: Grammar) -> bool:
    """Whether it is a command not to do something. "Don't tell me that" is talk."""
    verb = negated_verb(text)
    return verb in phrases.verbs - phrases.speech_verbs and not is_for_a_listener(text)


def as_speech(scope: Scope, text: str, phrases: Grammar) -> str | None:
    """The command that says a remark, to whomever the speaker is talking with."""
    if plea := as_a_plea(text, phrases.verbs):
        return plea
    first = "".join(words_of(text)[:1])
    is_an_order = first in phrases.verbs or said_plainly(text, phrases.verbs | _TRIED) is not None
    is_a_favour = bool(scope.people) and asks_a_favour(text) and first in phrases.verbs | _TRIED
    is_talk = is_a_remark(text) and not (is_an_order or _is_narration(text))
    if not (is_talk or is_a_favour or is_a_courtesy(text)) or not phrases.speech_verbs:
        return None
    return posts.as_command(
        scope, f"“{sentence(with_its_question_mark(text) or text)}” **", phrases.verbs, lambda: partner_of(scope)
    )


def _is_narration(text: str) -> bool:
    return words_of(text)[0] in ("i", "we") and tells_of_a_deed(text) and "i'm" not in words_of(text)


def as_deed(scope: Scope, verbs: ActionRegistry, text: str, phrases: Grammar) -> Action | None:
    gesture = _as_gesture(scope, verbs, text, phrases)
    if gesture and not deeds.BODY.isdisjoint(words_of(text)):
        return gesture
    try:
        return _as_attempt(scope, verbs, text) or gesture
    except NotUnderstood as complaint:
        verb = words_of(text)[0]
        if verb in deeds.MAKING and not complaint.asks:
            raise NotUnderstood(scope.say("parser.no_means")) from None
        if complaint.asks or (gesture is None and verb not in deeds.HANDLING):
            raise
        return gesture


def _as_gesture(scope: Scope, verbs: ActionRegistry, text: str, phrases: Grammar) -> Action | None:
    """For "I pour her a drink" and "warm my hands". But "I take the unicorn" is a command that has failed."""
    words = words_of(text)
    if _is_narration(text):
        is_a_command = words[1] in deeds.HANDLING and could_name("thing", words[-1])
        is_acted = not is_a_command and not (
            words[1] in phrases.speech_verbs or words[1] in _verbs_for(Role.TRAVEL, phrases)
        )
    else:
        is_acted = words[0] in phrases.verbs | _TRIED and words[0] not in phrases.speech_verbs | _verbs_for(
            Role.INSPECT, phrases
        )
        is_acted = words[0] in deeds.GESTURES or (is_acted and not deeds.BODY.isdisjoint(words))
    return verbs.action_for(scope.actor, Role.GESTURE, text=text) if is_acted else None


def _verbs_for(role: Role, phrases: Grammar) -> frozenset[str]:
    return Grammar(each for each in phrases if role in each.spec.roles).verbs


def _as_attempt(scope: Scope, verbs: ActionRegistry, text: str) -> Action | None:
    """A verb of plain English, with nothing after it but small words and what is in view."""
    while plainer := said_plainly(text, _TRIED):
        text = plainer
    verb, *rest = words_of(text) or [""]
    if verb not in _TRIED or not verbs.with_role(Role.IMPROVISE):
        return None
    if not rest and verb in NO_TYPOS:  # "undo" by itself is for the host
        return None
    if not rest and verb in deeds.ATTEMPTS - deeds.MAKING:
        raise NotUnderstood(scope.say("parser.incomplete", command=capitalised(verb)), asks=MORE, so_far=verb)
    small: list[str] = []
    while rest and rest[0] in _SMALL_WORDS and len(small) < 2:
        small.append(rest.pop(0))
    if len(rest) > 1 and rest[-1] in deeds.PARTICLES:
        small.append(rest.pop())
    cut = next((place for place, word in enumerate(rest) if word in deeds.PREPOSITIONS), len(rest))
    thing, other = (_one_thing(scope, each) if each else None for each in (rest[:cut], rest[cut + 1 :]))
    if verb in deeds.HANDLING and not any(_is_fixed(scope, each) for each in (thing, other)):
        return None
    if (not thing and not deeds.PARTICLES.issuperset(small)) or (cut < len(rest) and not (thing and other)):
        return None
    parts = {"deed": " ".join([verb, *small]), "thing": thing, "other": other, "joiner": other and rest[cut]}
    return verbs.action_for(scope.actor, Role.IMPROVISE, **parts)


def _one_thing(scope: Scope, words: Sequence[str]) -> str:
    found = Nouns(scope, from_memory=False).resolve("anything", words)
    best = min(each.misfit for each in found)
    return scope.choose([each.value for each in found if each.misfit == best])


def _is_fixed(scope: Scope, thing: str | None) -> bool:
    item = scope.tables.items.rows.get(thing or "")
    return not item.portable if item else thing is not None and thing not in scope.tables.names.rows


def wondered_about(scope: Scope, question: str) -> str | None:
    """The one thing that a question names, of those in view or else of those known."""
    words = [word for word in words_of(question) if word not in STOP_WORDS | POINTING]
    for among in (scope.items, [each for each in scope.known if each not in scope.in_view]):
        fits = ((each, fit) for word in words for each, fit in scope.matching([word], among).items())
        named = list(dict.fromkeys(each for each, fit in fits if not fit.slips and fit.looseness <= HEADED))
        if named:
            return named[0] if len(named) == 1 else None
    return None
