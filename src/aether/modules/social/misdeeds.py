"""The wrongs that make a reputation, and who would care to hear of one."""

from aether.agency import MindView
from aether.core.facts import BELONGS_TO, IDENTITY
from aether.modules.base import Fact

STOLE, BRIBED, KILLED = "stole", "bribed", "killed"
MISDEEDS = frozenset({STOLE, "struck", KILLED, BRIBED, "threatened", "cheated", "robbed", "slandered"})
"""The attributes whose subject is a culprit."""
RETURNED = "returned"
"""Word of amends goes where word of the wrong did."""
REPUTATION = MISDEEDS | {RETURNED}
OWN_NEWS = frozenset({"quarrelled_with", "made_up_with", "courting", "broke_with", "let_down"})
"""The attributes of what people will tell of themselves."""
NOBODYS_BUSINESS = frozenset({"meeting_place"})
SHIELDS = "shields"
LOYAL_FROM = 0.5


def is_misdeed(fact: Fact) -> bool:
    return fact.attribute in MISDEEDS and not fact.denied


def victim_of(view: MindView, fact: Fact) -> str | None:
    """Whom it believes to have been wronged. Someone who took a bribe was not."""
    if fact.attribute in (BRIBED, IDENTITY):
        return None
    wronged = view.believed(str(fact.value), BELONGS_TO) if view.kind(fact.value) == "item" else fact.value
    return str(wronged) if view.kind(wronged) == "character" and wronged != fact.subject else None


def is_grievance(view: MindView, fact: Fact) -> bool:
    return is_misdeed(fact) and victim_of(view, fact) == view.id


def is_hushed_up(view: MindView, fact: Fact) -> bool:
    """Whether it has been paid or frightened into keeping quiet about the culprit."""
    if fact.attribute == IDENTITY:
        return not fact.denied and covers_for(view, str(fact.value))
    return is_misdeed(fact) and view.believes(Fact(view.id, SHIELDS, fact.subject))


def covers_for(view: MindView, who: str) -> bool:
    """Whether it would keep quiet about someone's disguise."""
    return view.tie(who).affinity >= LOYAL_FROM or view.believes(Fact(view.id, SHIELDS, who))


def has_a_right_to_know(view: MindView, fact: Fact, who: str) -> bool:
    """These are told even to the culprit's face."""
    culprit = fact.value if fact.attribute == IDENTITY else fact.subject
    return who != culprit and (view.keeps_the_peace(who) or who == victim_of(view, fact))


def would_care(view: MindView, fact: Fact, who: str) -> bool:
    is_close = who in view.friends() or who in view.fellows()
    return has_a_right_to_know(view, fact, who) or (is_close and who != fact.subject)
