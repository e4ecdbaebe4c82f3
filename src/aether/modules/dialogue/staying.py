"""Staying while a player is talking to one, and taking one's leave in words."""

from collections.abc import Iterator
from functools import partial

from aether.agency import Change, Discharge, MindView, Motive, Owe, Percept, Plan, by_changing
from aether.core.clock import MINUTE
from aether.language.en import smalltalk
from aether.mind.records import ERRAND, Duty
from aether.modules.base import ModuleRegistry
from aether.modules.dialogue.lines import remark

ATTENTION = "attention"
"""The duty to stay with someone. It dates from their latest word."""
UNCEREMONIOUS_FROM = 0.3
"""The fear of someone, or the dislike, from which one neither stays for them nor takes leave."""

_APPROACHES = ("dialogue_spoken", "dialogue_whispered", "question_asked", "evidence_presented")


def declare(registry: ModuleRegistry) -> None:
    for kind in _APPROACHES:
        registry.responses.to_event(kind, "pay attention", pay_attention)
    registry.motives.register("stay to talk", staying, when="owing")


def pay_attention(view: MindView, percept: Percept) -> Iterator[Change]:
    speaker = percept.cast.get("actor", "")
    if not (percept.addressed and view.settings.stay_for and view.is_player(speaker)):
        return
    if smalltalk.courtesy(percept.words) == "farewell":
        yield from (Discharge(duty) for duty in view.duties if (duty.kind, duty.to) == (ATTENTION, speaker))
    else:
        yield Owe(ATTENTION, speaker)


def staying(view: MindView) -> Iterator[Motive | Change]:
    settings = view.settings
    for duty in view.duties:
        if duty.kind != ATTENTION:
            continue
        silence = view.minute - duty.since // MINUTE
        if duty.to not in view.company or silence > settings.stay_for or _would_rather_be_gone(view, duty.to):
            yield Discharge(duty)
        else:
            # In the last minute anything may call it away, but it still says that it is going.
            score = float(settings.stay_priority if silence < settings.stay_for else 0)
            label, plan = view.line("motive.stay", name=view.name(duty.to)), partial(_take_leave, view, duty)
            yield Motive(label, score, plan, settle=by_changing(Discharge(duty)), detains=True)


def _would_rather_be_gone(view: MindView, other: str) -> bool:
    tie = view.tie(other)
    return max(tie.fear, -tie.affinity) >= UNCEREMONIOUS_FROM


def _take_leave(view: MindView, duty: Duty) -> Plan:
    """No excuse is due to one who sent it on its way."""
    if any((each.kind, each.to) == (ERRAND, duty.to) for each in view.duties):
        return ()
    return [remark(view, duty.to, "line.leaving")._replace(at_once=True)]
