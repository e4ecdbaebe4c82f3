"""What stands in the way of one motive, in sentences."""

from collections.abc import Iterator, Sequence

from aether.agency.cooldowns import FAILED
from aether.agency.planner.obstacles import Lack, Obstacle
from aether.agency.preview import Hindrances
from aether.agency.view.mind_view import MindView
from aether.core.facts import LOCATION, Fact
from aether.engine.faculties import NEAR
from aether.insight.conditions import some, written
from aether.language.en.grammar import listed
from aether.language.en.times import moment, time_of_day


def sentences(view: MindView, found: Hindrances) -> Iterator[str]:
    name = view.name(view.id)
    if found.tied_down and (entry := view.appointment):
        yield (
            f"the agenda keeps {name} in {view.name(entry.location_id)} until {time_of_day(entry.end_minute)}. "
            f"Only a goal with a priority above {view.settings.agenda_priority} is worth leaving for"
        )
    is_explained = bool(found.missing or found.waits_until)
    if (obstacle := found.obstacle) and not (is_explained and obstacle.lack is Lack.MEANS):
        if len(obstacle.needs) > 1:
            yield "it needs this: " + "; and for that, ".join(map(view.phrase, obstacle.needs))
        yield _lacking(view, obstacle)
    if found.missing:
        yield f"{name} would have a plan with {listed(f'`{each}`' for each in found.missing)} under `capabilities`"
    if found.waits_until:
        lately = _cooldowns(view, found.cooldowns)
        yield f"{name} has tried lately ({lately}), and will not try again before {moment(found.waits_until)}"
    if found.forbidden:
        yield f"{name} will give it up at the step “{found.forbidden[0]}”, which goes against {found.forbidden[1]}"


def _lacking(view: MindView, obstacle: Obstacle) -> str:
    name, about = view.name(view.id), obstacle.about
    thing, value = view.name(about.subject), view.name(about.value)
    match obstacle.lack:
        case Lack.KNOWLEDGE:
            unknown = f"where {thing} is" if about.attribute == LOCATION and about.at is None else written(about)
            outlook = "is trying to find out" if obstacle.searching else "has no way left to find out"
            return f"{name} does not know {unknown}, and {outlook}"
        case Lack.ROUTE if view.is_hosted:
            return f"none of the host's verbs would take {name} to {value}"
        case Lack.ROUTE if view.here is None:
            return f"{name} is in no room"
        case Lack.ROUTE:
            return f"{name} knows of no way from {view.name(view.here)} to {value}"
        case Lack.MONEY:
            price = view.sum_of(view.price_of(about.subject or "") or 0)
            return f"the price of {thing} is {price}, and {name} has {view.money:,}"
        case Lack.CONSENT:
            return f"{name} believes that {view.phrase(about)}, and will not take it by force"
        case Lack.TOOL:
            return f"using {thing} would do it, but {name} does not know where that is, and so does not think of it"
        case Lack.PATIENCE:
            return f"the search for a plan ran past the setting `plan_budget`, {view.settings.plan_budget}"
    return f"no verb, and no thing that {name} knows of, would {_bring_about(view, about)}"


def _bring_about(view: MindView, fact: Fact) -> str:
    return f"reach {view.name(fact.value)}" if fact.attribute == NEAR else f"make it so that {view.phrase(fact)}"


def _cooldowns(view: MindView, marks: Sequence[str]) -> str:
    """Each kind, with whom or what it was tried on."""
    kinds: dict[str, list[str]] = {}
    for kind, *parts in (mark.split("/") for mark in marks):
        title = f"{parts[0]} failed" if kind == FAILED else kind
        kinds.setdefault(title, []).extend([view.name(each) for each in parts if view.kind(each)][:1])
    return "; ".join(f"{kind}: {some(things)}" if things else kind for kind, things in kinds.items())
