"""What is fit to pass on, and who is known to have heard it."""

from collections.abc import Iterator

from aether.agency import MindView, Step
from aether.core.facts import mentions
from aether.modules.base import Fact, Role
from aether.modules.social.misdeeds import (
    LOYAL_FROM,
    NOBODYS_BUSINESS,
    OWN_NEWS,
    is_grievance,
    is_hushed_up,
    is_misdeed,
)

TRIFLING = 0.3
"""The importance up to which an attribute is a trifle."""


def in_the_know(view: MindView, fact: Fact) -> set[str]:
    return {who for each in view.tellings(fact) for who in (*each.audience, *each.tellers)}


def would_pass_on(view: MindView, fact: Fact) -> bool:
    """Whether it is believed, about someone else or a wrong done to oneself, and no secret."""
    is_private = mentions(fact, view.id) and not (fact.attribute in OWN_NEWS or is_grievance(view, fact))
    if is_private or fact.attribute in NOBODYS_BUSINESS or is_hushed_up(view, fact):
        return False
    if fact.attribute == "venue" and isinstance(fact.at, tuple) and fact.at[0] <= view.minute:
        return False  # it is too late to go
    return not any(view.touches(secret, fact) for secret in view.secrets) and view.believes(fact)


def is_worth_its_breath(view: MindView, fact: Fact) -> bool:
    """A trifle is passed on only by the talkative, and by those who were there or are close to someone in it."""
    if not 0 < view.importance(fact.attribute) <= TRIFLING or "talkative" in view.traits:
        return True
    is_close = any(view.tie(str(each)).affinity >= LOYAL_FROM for each in (fact.subject, fact.value))
    return is_close or any(each.first_hand for each in view.tellings(fact))


def worth_telling(view: MindView, listener: str) -> Iterator[Fact]:
    """For someone who asks for news: what it means to spread, and then what it has heard lately."""
    facts = [goal.want for goal in view.goals if goal.kind == "spread" and goal.want]
    if not view.forbids("gossip"):
        facts += [news.fact for news in view.news()]
    untold = (fact for fact in facts if listener not in in_the_know(view, fact))
    return (
        fact for fact in untold if not (is_misdeed(fact) and fact.subject == listener) and would_pass_on(view, fact)
    )


def telling(view: MindView, fact: Fact, listener: str, *, honest: bool, by: Role = Role.TELL, nature: str = "") -> Step:
    step = view.step(by, person=listener, claim=fact, hedged=honest, truthfulness="truthful" if honest else "lie")
    return step._replace(nature=nature if honest else "lie", pause=view.settings.linger)
