"""What a step expects, held against what was so. Each check gives the difference, or None."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aether import World
from aether.content.scenario.walkthroughs import Ended, Step
from aether.domain.interactions import InteractionResult, InteractionStatus
from aether.domain.records import Ending
from aether.engine.registries import ModuleRegistry
from aether.insight import conditions
from aether.language.folding import fold, is_unspaced
from aether.language.suggestions import closest
from aether.rules.conditions import ME, Condition, Related, flattened

LONGEST_QUOTATION = 160

_SENTENCE_ENDS = re.compile(r"(?<=[.!?”])\s+")
_AS_TYPED = str.maketrans({"“": '"', "”": '"', "‘": "'", "–": "-", "—": "-"})


class Difference(NamedTuple):
    expected: str
    found: str
    advice: str = ""


def of_reply(step: Step, result: InteractionResult) -> Difference | None:
    """Whether the line was understood, and carried out."""
    reasons = " ".join(result.trace.reject_reasons)
    understood = result.status is not InteractionStatus.FAILED and not _stopped_short(result)
    if not understood and step.understood:
        expected = "the line is understood, and refused" if step.refused else "the line is understood"
        return Difference(expected, f"it was not: {quotation(reasons)}", "If that is meant, add `understood: false`.")
    if not step.understood:
        return Difference("the line is not understood", "it was understood") if understood else None
    if reasons and not step.refused:
        advice = "If that is meant, add `refused: true`."
        return Difference("the line is carried out", f"it was refused: {quotation(reasons)}", advice)
    if step.refused and not reasons:
        return Difference("the line is refused", "it was carried out")
    if step.refusal and not _find(step.refusal, reasons):
        return Difference(f"a refusal with the words {quotation(step.refusal)}", quotation(reasons))
    return None


def _stopped_short(result: InteractionResult) -> bool:
    """A line of several commands counts as completed if any was played, though a later one was not understood."""
    assert result.report is not None
    refusals = {each.rejection or "" for each in result.report.decisions if each.accepted is False}
    return not refusals.issuperset(result.trace.reject_reasons)


def of_text(step: Step, text: str) -> Difference | None:
    for words in step.shown:
        if not _find(words, text):
            return Difference(f"{quotation(words)} is shown", "it was not")
    for words in step.not_shown:
        if _find(words, text):
            sentences = (each for each in _SENTENCE_ENDS.split(text) if _find(words, each))
            return Difference(f"{quotation(words)} is not shown", f"it was: {quotation(next(sentences, words))}")
    return None


def of_world(world: World, modules: ModuleRegistry, wanted: Sequence[Condition], player: str) -> Difference | None:
    unmet = conditions.first_unmet(world, modules, wanted, {ME: player})
    if unmet is None:
        return None
    given = conditions.bindings_told(unmet)
    expected = f"{'it is not so that ' * unmet.forbidden}{unmet.wanted}"
    return Difference(expected + (f" (where {given})" if given else ""), unmet.found)


def of_rule_names(world: World, step: Step) -> Difference | None:
    """`fired` of what can never fire would pass under `expect_not`, and test nothing."""
    for each in flattened((*step.until, *step.conditions)):
        if not (isinstance(each, Related) and each.relation == "fired"):
            continue
        expected, rules, triggers = (
            f"`fired` names a rule or a trigger: {quotation(each.term)}",
            world.rules,
            world.triggers,
        )
        if each.term not in rules and each.term not in triggers:
            close = closest(each.term, [*rules, *triggers])
            return Difference(expected, "there is none of that name", f"Did you mean {close!r}?" if close else "")
        if each.term in triggers and each.who:
            return Difference(expected, "that is a trigger, which is nobody's", "Leave out `who`.")
        if each.term in rules and not each.who:
            return Difference(expected, "that is a mind rule, which fires for someone", "Add `who`.")
        if "requested" in rules.get(each.term, {}).get("on", ()):
            return Difference(expected, "that rule only answers a request", "Look for its words with `shown`.")
    return None


def of_ending(wanted: Ended, ending: Ending | None) -> Difference | None:
    if not wanted.is_over:
        return None if ending is None else Difference("the story has not ended", how_it_ended(ending))
    if ending and wanted.won in (None, ending.won) and (not wanted.words or _find(wanted.words, ending.text)):
        return None
    outcome = {None: "has ended", True: "is won", False: "is lost"}[wanted.won]
    words = f", with the words {quotation(wanted.words)}" if wanted.words else ""
    return Difference(f"the story {outcome}{words}", how_it_ended(ending) if ending else "it has not ended")


def how_it_ended(ending: Ending) -> str:
    return f"it was {'won' if ending.won else 'lost'}: {quotation(ending.text)}"


def quotation(text: str, longest: int = LONGEST_QUOTATION) -> str:
    text = " ".join(text.split())
    return f"“{text if len(text) <= longest else text[:longest].rstrip() + '…'}”"


def _find(words: str, text: str) -> bool:
    """Whole words, so that "Tom" is not in "bottom". Case, accents, spacing and the shape of quotes do not count."""
    wanted = _plain(words)
    before, after = (each.isalnum() and not is_unspaced(each) for each in (wanted[:1], wanted[-1:]))
    return bool(re.search(r"(?<!\w)" * before + re.escape(wanted) + r"(?!\w)" * after, _plain(text)))


def _plain(text: str) -> str:
    return " ".join(fold(text).translate(_AS_TYPED).split())
