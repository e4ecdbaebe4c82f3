"""What victims and witnesses say when they are asked how they are, what they saw, or who did it.

These are responses, not rules, since a rule's line would be said even where a secret or fear should stop it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aether.agency import Cooldown, Demand, MindView, Plan, Step
from aether.agency.intents import ANYTHING
from aether.core.clock import MINUTE
from aether.core.facts import DEAD, STATUS, UNCONSCIOUS
from aether.language.en import smalltalk
from aether.mind.recall import words
from aether.mind.records import Episode, Question
from aether.modules.base import Fact, ModuleRegistry, Role
from aether.modules.dialogue.lines import frank_reply, reply
from aether.modules.dialogue.loose_topics import topic_of
from aether.modules.harm.messages import TO_YOU, WHAT_HAPPENED, WHO_DID_IT
from aether.modules.shared.blows import KILLED, STRUCK
from aether.modules.shared.stances import with_a_stance
from aether.modules.social.misdeeds import is_hushed_up

SHAKEN_FOR = 240
"""Minutes for which a shock is the answer to "How are you?"."""
MEMORIES_CONSIDERED = 200

RECOUNTED = Cooldown("recounted")

_SHOCKS = {
    "blow_landed.dead": KILLED,
    "noticed.dead": DEAD,
    "blow_landed.down": STRUCK,
    "blow_landed.hit": STRUCK,
    "noticed.unconscious": UNCONSCIOUS,
}
"""What each kind of memory is a memory of."""
_GRAVEST_FIRST = (KILLED, DEAD, STRUCK, UNCONSCIOUS)


class Shock(NamedTuple):
    what: str
    victim: str
    culprit: str | None = None
    minute: int = 0
    is_hearsay: bool = False

    @property
    def fact(self) -> Fact:
        return Fact(self.culprit, self.what, self.victim) if self.culprit else Fact(self.victim, STATUS, self.what)


def say_how_it_feels(view: MindView, question: Question) -> Plan | None:
    if smalltalk.kind_of(topic_of(view, question)) != "mood":
        return None
    lately = (each for each in _shocks(view) if view.minute - each.minute <= SHAKEN_FOR)
    shock = next((each for each in lately if not _is_kept_quiet(view, each)), None)
    if shock is None:
        return None
    key = "hurt" if shock.victim == view.id else "horrified" if shock.what in (KILLED, DEAD) else "shaken"
    said = view.line_to(question.asker, f"line.{key}", victim=shock.victim)
    return [view.step(Role.REPLY, person=question.asker, topic=said)._replace(stance=ANYTHING)]


def tell_what_happened(view: MindView, question: Question) -> Plan | None:
    """Each thing once if asked what it saw, which leaves room for its other memories."""
    topic, asker = topic_of(view, question), question.asker
    is_sights = smalltalk.kind_of(topic) == "sights"
    if not (is_sights or WHAT_HAPPENED.search(topic)):
        return None
    seen = _shocks(view)
    known = seen or (() if is_sights else _heard_of(view))
    shocks = [each for each in known if _would_tell(view, each, asker)]
    if WHAT_HAPPENED.sub("", topic).strip(" ?.!") and not is_sights:
        shocks = [each for each in shocks if _names(view, topic, each.victim)]
    untold = [each for each in shocks if not view.tried(_recounted(each, asker))]
    told = next(iter(untold if is_sights else untold or shocks), None)
    return [_telling(view, told, asker)] if told else _playing_dumb(view, seen, asker)


def name_the_culprit(view: MindView, question: Question) -> Plan | None:
    """Hearsay will do for this, and is passed on as hearsay."""
    topic, asker = topic_of(view, question), question.asker
    if not WHO_DID_IT.search(topic) or (question.about and question.about.subject and view.answer(question.about)):
        return None
    seen = _shocks(view)
    for shock in (*(each for each in seen if each.culprit), *_heard_of(view), *seen):
        is_meant = _names(view, topic, shock.victim) or not WHO_DID_IT.sub("", topic).strip(" ?.!")
        if is_meant and _would_tell(view, shock, asker):
            return [_telling(view, shock, asker)]
    return _playing_dumb(view, seen, asker)


def _playing_dumb(view: MindView, seen: list[Shock], asker: str) -> Plan | None:
    """Left to talk freely, someone who shields the culprit would recall the very thing."""
    if not any(is_hushed_up(view, each.fact) for each in seen):
        return None
    return [reply(view, asker, topic=view.line("line.saw.nothing"), truthfulness="lie")]


def _shocks(view: MindView) -> list[Shock]:
    """What it remembers seeing or suffering, the gravest first, and then the latest."""
    episodes = map(view.memory, view.latest_memories(MEMORIES_CONSIDERED))
    found = [_as_a_shock(each) for each in episodes if each.kind in _SHOCKS and not each.is_deed_of(view.id)]
    return sorted(found, key=lambda each: _GRAVEST_FIRST.index(each.what))


def _as_a_shock(episode: Episode) -> Shock:
    cast, what, minute = {slot: who for slot, who, _ in episode.cast}, _SHOCKS[episode.kind], episode.time // MINUTE
    if what in (STRUCK, KILLED):
        return Shock(what, cast.get("target", ""), cast.get("actor"), minute)
    return Shock(what, cast.get("person", ""), None, minute)


def _heard_of(view: MindView) -> Iterator[Shock]:
    for deed in (KILLED, STRUCK):
        for culprit in view.subjects(deed):
            for evidence in view.told(culprit, deed) if culprit != view.id else ():
                if not evidence.fact.denied and view.believes(evidence.fact):
                    yield Shock(deed, str(evidence.fact.value), culprit, is_hearsay=True)


def _is_kept_quiet(view: MindView, shock: Shock) -> bool:
    return is_hushed_up(view, shock.fact) or any(view.touches(secret, shock.fact) for secret in view.secrets)


def _would_tell(view: MindView, shock: Shock, asker: str) -> bool:
    """The culprit is told to their face. Nobody else is told while someone who is feared stands by."""
    if not shock.victim or _is_kept_quiet(view, shock):
        return False
    if asker == shock.culprit:
        return True
    is_cowed = any(view.tie(who).fear >= view.settings.fear_above for who in view.company if who != asker)
    return not is_cowed and view.objection(Demand(asker)) is None


def _telling(view: MindView, shock: Shock, asker: str) -> Step:
    if shock.is_hearsay:
        return frank_reply(view, asker, shock.fact)._replace(marks=(_recounted(shock, asker),))
    by = "you" if shock.culprit == asker else "someone" if shock.culprit else "found"
    key = f"line.saw.{by}.{shock.what}" + (".me" if shock.victim == view.id else "")
    claim = shock.fact if view.believes(shock.fact) else None
    if claim:
        view.cite(claim)
    said = view.line_to(asker, key, victim=shock.victim, culprit=shock.culprit or "")
    step = view.step(Role.REPLY, person=asker, topic=said, claim=claim, truthfulness="truthful")
    return step._replace(marks=(_recounted(shock, asker),))


def _recounted(shock: Shock, asker: str) -> str:
    return RECOUNTED.of(asker, shock.what, shock.culprit or "", shock.victim)


def _names(view: MindView, topic: str, person: str) -> bool:
    by_name = not set(words(topic)).isdisjoint(words(view.name(person)))
    return by_name or (person == view.id and TO_YOU.search(topic) is not None)


def declare(registry: ModuleRegistry) -> None:
    for name, respond in (
        ("say how a shock feels", say_how_it_feels),
        ("tell of harm", tell_what_happened),
        ("name who did harm", name_the_culprit),
    ):
        registry.responses.to_question(name, with_a_stance(respond), priority=registry.responses.BUILT_IN - 1)
