"""The steps by which a character says something."""

from aether.agency import MindView, Step
from aether.language.en import smalltalk
from aether.language.templates import capitalised
from aether.modules.base import Fact, Role

FAMILIAR_ABOVE = 0.3
"""The affinity above which someone is greeted by their first name."""


def remark(view: MindView, to: str, key: str, **slots: str) -> Step:
    return view.step(Role.TELL, person=to, topic=capitalised(view.line(key, **slots)))


def greeting(view: MindView, other: str) -> Step:
    name = view.to_their_face(other, familiar=view.tie(other).affinity > FAMILIAR_ABOVE)
    return remark(view, other, "line.greeting", daytime=smalltalk.daytime(view.minute // 60 % 24), name=name)


def reply(view: MindView, asker: str, **parts: object) -> Step:
    step = view.step(Role.REPLY, person=asker, **parts)
    return step._replace(nature="lie") if parts.get("truthfulness") == "lie" else step


def frank_reply(view: MindView, asker: str, fact: Fact) -> Step:
    view.cite(fact)
    return reply(view, asker, claim=fact, hedged=True, truthfulness="truthful")


def you_have(view: MindView, asker: str, item: str) -> Step:
    return reply(view, asker, topic=view.line("line.you_have", thing=view.name(item)), truthfulness="truthful")
