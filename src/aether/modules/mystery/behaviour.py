"""Being shown something: a proof breaks the secrets that it bears on, and anything else calls for a word."""

from collections.abc import Iterator
from functools import partial

from aether.agency import Change, Discharge, MindView, Motive, Owe, Percept, Plan, by_changing
from aether.mind.records import Duty
from aether.modules.base import ModuleRegistry, Role
from aether.modules.dialogue.answers import CORNERED, confession
from aether.modules.dialogue.behaviour import CONFESSION, SHOWN, is_too_late
from aether.modules.mystery.messages import LINES


def declare(registry: ModuleRegistry) -> None:
    registry.responses.to_event("evidence_presented", "face it", face_the_evidence)
    registry.motives.register("confessions", confessing, when="owing")
    registry.templates.register(LINES)


def face_the_evidence(view: MindView, percept: Percept) -> Iterator[Change]:
    if not percept.addressed:
        return
    shown_by, item = percept.cast.get("actor", ""), percept.cast.get("item_id", "")
    broken = [each for each in view.secrets if item in each.broken_by and shown_by not in each.shared_with]
    if broken and view.verb(Role.OWN_UP):
        yield CORNERED
        yield from (Owe(CONFESSION, shown_by, str(secret.number)) for secret in broken)
    elif not view.has_words_for(percept):
        yield Owe(SHOWN, shown_by, item)


def confessing(view: MindView) -> Iterator[Motive | Change]:
    for duty in view.duties:
        if duty.kind != CONFESSION:
            continue
        if is_too_late(view, duty):
            yield Discharge(duty)
        else:
            label = view.line("motive.confess", name=view.name(duty.to))
            plan, done = partial(_confess, view, duty), by_changing(Discharge(duty))
            yield Motive(label, float(view.settings.confession_priority), plan, settle=done)


def _confess(view: MindView, duty: Duty) -> Plan:
    """One proof may break several secrets, and they come out together."""
    more = any(each.kind == CONFESSION and each != duty for each in view.duties)
    owed = (secret for secret in view.secrets if str(secret.number) == duty.detail)
    return [confession(view, secret, duty.to)._replace(at_once=more) for secret in owed]
