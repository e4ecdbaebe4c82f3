"""What to tell a player whose command has no reading."""

from itertools import takewhile

from aether.language.en.deeds import is_a_verb
from aether.language.en.grammar import listed
from aether.language.en.parser import commands as english
from aether.language.templates import capitalised
from aether.language.words import Word
from aether.play.parser import slips
from aether.play.parser.grammar import Grammar, Literal, Phrase, Slot, fits
from aether.play.parser.nouns import Nouns
from aether.play.parser.readings import Failure
from aether.play.parser.typed_line import first_words
from aether.play.scope import DIRECTIONS, NotUnderstood, Scope


def complaint_about(
    scope: Scope,
    phrases: Grammar,
    nouns: Nouns,
    text: str,
    words: list[Word],
    guesses: list[str],
    failures: list[Failure],
) -> NotUnderstood:
    say, typed = scope.say, [word.text for word in words]
    own = [each for each in phrases if not {typed[0], *guesses}.isdisjoint(each.verbs)]
    may_be_whole = len(typed) > 1 and is_a_verb(typed[0])  # "wind clock" needs no setting
    could_go_on = [each for each in own if not (each.is_everyday and may_be_whole)]
    is_no_way = any(each.complaint.weight >= 3 for each in failures) and typed[-1] in DIRECTIONS
    if not (guesses or is_no_way) and (unfinished := _unfinished(scope, nouns, text, typed, could_go_on)):
        return unfinished
    if worth_saying := [each for each in failures if each.complaint.reply]:
        return min(worth_saying, key=lambda each: (-each.complaint.weight, each.cost)).complaint
    if own:
        usages = list(dict.fromkeys(f"“{each.usage}”" for each in sorted(own, key=lambda each: each.habit)))
        return NotUnderstood(say("parser.usage", usage=listed(usages[:3], "or")))
    if things := {each: fit for each, fit in scope.matching(typed, scope.in_view).items() if not fit.slips}:
        thing = scope.label(min(things, key=things.__getitem__))
        return NotUnderstood(say("parser.only_a_noun", thing=thing, word=text))
    word = text[words[0].start : words[0].end][:40]
    if close := slips.suggestion(typed[0], first_words(phrases)):
        return NotUnderstood(say("parser.did_you_mean", word=word, guess=f"“{close}”"))
    return NotUnderstood(say("parser.unknown_verb", word=word))


def _unfinished(scope: Scope, nouns: Nouns, text: str, typed: list[str], phrases: list[Phrase]) -> NotUnderstood | None:
    """The question to ask if the words are right so far, and stop short of a slot."""
    for phrase in sorted(phrases, key=lambda each: each.habit):
        for count in range(1, len(phrase.pieces)):
            joiners = list(takewhile(lambda piece: isinstance(piece, Literal), phrase.pieces[count:]))
            wanted = phrase.pieces[count + len(joiners) : count + len(joiners) + 1]
            for spans in fits(phrase.pieces[:count], typed) if wanted else ():
                if all(nouns.knows(slot.kind, typed[start:end]) for slot, (start, end) in spans.items()):
                    kind = wanted[0].kind if isinstance(wanted[0], Slot) else ""
                    words = [each.choices[0] for each in joiners if isinstance(each, Literal) and not each.optional]
                    so_far = " ".join([text.rstrip(".!? "), *words, *([english.ABOUT] if kind == "question" else [])])
                    key = f"parser.incomplete.{kind}" if kind in ("person", "place") else "parser.incomplete"
                    return NotUnderstood(scope.say(key, command=capitalised(so_far)), asks="more", so_far=so_far)
    return None
