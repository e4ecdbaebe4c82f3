"""An outlook in words, for the command line and the server alike."""

from aether import Character, World
from aether.insight.idleness.outlook import Outlook
from aether.insight.rules.motives import rule_behind
from aether.language.templates import sentence
from aether.mind.views import View


class Hindrance(View):
    text: str
    rule: str | None
    """The rule that gave this motive, if one did."""


class Idleness(View):
    summary: str
    reasons: list[Hindrance]


def summary(who: Character, outlook: Outlook) -> str:
    return f"{who.name} would next: {outlook.next_step}" if outlook.next_step else f"{who.name} would do nothing now"


def in_words(world: World, who: Character, outlook: Outlook) -> Idleness:
    reasons = [Hindrance(text=each, rule=None) for each in outlook.circumstances]
    for each in outlook.prospects:
        text = " ".join([sentence(f"{each.motive}: {each.outcome}"), *each.because])
        reasons.append(Hindrance(text=text, rule=rule_behind(world, who.id, each.motive, each.goal_id)))
    return Idleness(summary=sentence(summary(who, outlook)), reasons=reasons)
