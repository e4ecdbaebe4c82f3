"""A role-play post, which mixes *action* and "speech", as commands in order."""

import re
from collections.abc import Callable, Collection, Iterator

from aether.language.en.grammar import listed
from aether.language.en.parser.posts import AIMED, CUE, QUIET, TO_ALL, as_imperative, saying, tells_of_a_deed
from aether.language.words import name_words, words_of
from aether.play.scope import NotUnderstood, Scope

_ACTION = re.compile(r"\*+([^*\s](?:[^*]*[^*\s])?)\*+")
_PART = re.compile(rf'"([^"]*)"|“([^”]*)”|{_ACTION.pattern}|([^"“*]+)')
_SPEECH = re.compile(r"“(.*)” \*(.*)\*", re.DOTALL)


def parts(line: str, *, loosely: bool = False) -> list[str]:
    """Each action as `*action*`, and each speech as `“words” *cue*`. Empty if the line is not a post.

    The cue is what stands next to the speech, and may show whom it is for, or that it is whispered. Read `loosely`,
    a line is a post wherever its asterisks or quotation marks stand.
    """
    found = [each for each in _PART.finditer(line) if words_of(each[0])]
    only_speech = len(found) == 1 and not found[0][3]
    is_a_post = bool(found) and not found[0][4] and (only_speech or any(each[3] for each in found))
    if not (is_a_post or (loosely and any(not each[4] for each in found))):
        return []
    return list(_marked(pieces_of(line)))


def pieces_of(post: str) -> list[tuple[bool, str]]:
    """Its stretches in order, each with whether it is action."""
    found = [each for each in _PART.finditer(post) if words_of(each[0])]
    quoted = any(each[1] or each[2] for each in found)
    # In a post with no quotation marks, what is not an action is speech.
    return [(bool(each[3] or (each[4] and quoted)), each[each.lastindex or 0].strip()) for each in found]


def as_one_post(text: str) -> list[str]:
    """A line with no marks at all: narration if it reads as that, and else speech."""
    text = " ".join(text.replace("*", " ").split())
    return list(_marked([(tells_of_a_deed(text), text)]))


def condensed(post: list[str]) -> list[str]:
    """All of its action as one part, and then all of its speech."""
    actions, speeches = filter(None, map(action_of, post)), list(filter(None, map(_SPEECH.fullmatch, post)))
    words, cue = (" ".join(dict.fromkeys(each[group] for each in speeches)) for group in (1, 2))
    return [*(f"*{each}*" for each in [" ".join(actions)] if each), *([f"“{words}” *{cue}*"] if speeches else ())]


def is_speech(part: str) -> bool:
    return _SPEECH.fullmatch(part) is not None


def _marked(pieces: list[tuple[bool, str]]) -> Iterator[str]:
    speaks = not all(acted for acted, _ in pieces)
    quiet = next((text for acted, text in pieces if acted and QUIET.search(text)), "")
    for place, (acted, text) in enumerate(pieces):
        if not acted:
            beside = [each for is_action, each in pieces[max(place - 1, 0) : place + 2] if is_action]
            # One whisper makes the whole post quiet: nothing meant for one ear may be said aloud.
            cue = next((each for each in beside if QUIET.search(each)), quiet or " ".join(beside))
            yield f"“{text}” *{cue}*"
        elif not (speaks and CUE.match(text)):
            yield f"*{text}*"


def action_of(part: str) -> str | None:
    return match[1] if (match := _ACTION.fullmatch(part)) else None


def as_command(scope: Scope, part: str, verbs: Collection[str], partner: Callable[[], str | None] | None = None) -> str:
    """What a player would have typed for a part of a post. Any other text is left as it is.

    Words that name nobody are for the `partner` in the conversation, or for the room. With none given, it asks.
    """
    if speech := _SPEECH.fullmatch(part):
        return _speaking(scope, re.sub(r'["“”]', "'", speech[1]), speech[2], partner)
    if (action := action_of(part)) is None:
        return part
    return as_imperative(action, verbs)


def _speaking(scope: Scope, words: str, cue: str, partner: Callable[[], str | None] | None) -> str:
    quiet = QUIET.search(cue) is not None
    if not scope.people:
        return saying(words, None, quiet=quiet)
    hails = " ".join(each for each in re.split(r"[,.!?…]", words) if len(words_of(each)) <= 2)
    aimed, hailed = AIMED.search(cue), named_in(scope, hails)
    named = named_in(scope, aimed[1]) if aimed else (not quiet and hailed) or named_in(scope, cue) or hailed
    answered = [who for who in named or scope.people if who in scope.chosen]
    meant = answered or named or scope.people
    # Words for someone who is not here must not go to whoever is.
    is_astray = aimed and not named and not answered
    if partner and len(meant) > 1 and not is_astray:
        listener = None if named or TO_ALL.search(words) else partner()
        if listener or not quiet:
            return saying(words, listener and scope.told_apart(listener), quiet=quiet, to_all=True)
    if (len(meant) > 1 or is_astray) and (quiet or not partner):
        question = scope.say("parser.audience", choices=listed(map(scope.told_apart, meant), "or"))
        raise NotUnderstood(question, asks="which", choices=meant)
    return saying(words, None if is_astray else scope.told_apart(meant[0]), quiet=quiet)


def named_in(scope: Scope, text: str) -> list[str]:
    """Those in view whom a text names."""
    said = set(name_words(text))
    return [who for who in scope.people if any(said & {name[0], name[-1]} for name in scope.names(who))]
