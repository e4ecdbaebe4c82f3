"""What is fit to pass on, and who is known to have heard it."""

from collections.abc import Iterator

from aether.agency import MindView, Step
from aether.core.facts import mentions
from aether.modules.base import Fact, Role
from aether.modules.social.misdeeds import is_grievance, is_hushed_up, is_misdeed


def in_the_know(view: MindView, fact: Fact) -> set[str]:
    return {who for each in view.tellings(fact) for who in (*each.audience, *each.tellers)}


def would_pass_on(view: MindView, fact: Fact) -> bool:
    """Whether it is believed, about someone else or a wrong done to oneself, and no secret."""
    if (mentions(fact, view.id) and not is_grievance(view, fact)) or is_hushed_up(view, fact):
        return False
    return not any(view.touches(secret, fact) for secret in view.secrets) and view.believes(fact)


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
