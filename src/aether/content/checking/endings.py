"""The endings that cannot be reached, and whether the story can be won."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from aether.content.checking.cast import ANYONE, Someone
from aether.content.checking.causes import Finding
from aether.content.checking.forecast import Forecast
from aether.content.checking.story_findings import but_by_a_lie
from aether.content.checking.worklist import Obstacle
from aether.content.problems import Place
from aether.content.scenario.models.story import Ending
from aether.language.en.grammar import listed
from aether.rules.effects import End

MOST_REASONS = 4


def shadowed(endings: Sequence[Ending]) -> dict[int, int]:
    """The position of each ending that another always forestalls, and of that other."""
    timed = {position: each.at for position, each in enumerate(endings) if each.at is not None}
    soonest = min(timed, key=timed.__getitem__, default=0)
    found = {position: soonest for position in timed if position != soonest}
    asks = {position: _asks(each) for position, each in enumerate(endings) if each.at is None}
    how_often = Counter(term for terms in asks.values() for term in terms)
    by_rarest: dict[Hashable, list[int]] = {}  # so that each is compared with few others
    for position, terms in asks.items():
        earlier = [other for term in (None, *terms) for other in by_rarest.get(term, ()) if asks[other] <= terms]
        if earlier:
            found[position] = min(earlier)
        else:
            by_rarest.setdefault(min(terms, key=how_often.__getitem__, default=None), []).append(position)
    return dict(sorted(found.items()))


def _asks(ending: Ending) -> frozenset[Hashable]:
    accused = [("accused", ending.accused)] if ending.accused else []
    return frozenset([*accused, *ending.holding, *(each.fact for each in ending.believing)])


def ending_findings(forecast: Forecast, passed_over: dict[int, int], *, others_accuse: bool) -> Iterator[Finding]:
    """An ending is blamed on every cause that it has, so that none passes for offstage."""
    for position, ending in enumerate(forecast.cast.scenario.endings):
        if ending.at is not None or position in passed_over:
            continue
        stops, claim = list(_to_accusing(forecast, ending)), "This ending can never be reached"
        if not stops and not (others_accuse and forecast.conditions.can_be_lied_to):
            unlearned = (forecast.learning.obstacle(each.fact) for each in ending.believing)
            stops = [(("believing", at), obstacle) for at, obstacle in enumerate(unlearned) if obstacle]
            claim += but_by_a_lie(forecast)
        if stops:
            (keys, obstacle), reasons = stops[0], [each.reason for _, each in stops[:MOST_REASONS]]
            whole = obstacle._replace(reason=listed(reasons) if len(reasons) != 2 else ", and ".join(reasons))
            yield Finding(("endings", position), "", claim, whole, keys, stands_alone=True)
            for keys, obstacle in stops[1:]:
                if obstacle.cause:
                    yield Finding(("endings", position, *keys), "", claim, obstacle, is_part=True)


def _to_accusing(forecast: Forecast, ending: Ending) -> Iterator[tuple[Place, Obstacle]]:
    """Anyone may accuse, if they are asked or a rule has them."""
    cast, reach, accusers = forecast.cast, forecast.reach, ANYONE
    if len(cast.people) < 2:
        yield (), Obstacle("there is nobody to accuse")
    elif ending.accused and cast.kind(ending.accused):  # anyone may be in a guise
        if obstacle := reach.to_meeting(ANYONE, ending.accused) or forecast.truths.to_living(ending.accused):
            yield ("accused",), obstacle
        else:
            accusers = Someone(cast.where.all_but(ending.accused, cast.where.company(ending.accused) & ANYONE.marks))
    for at, item in enumerate(ending.holding):
        if obstacle := reach.to_holding(ANYONE, item):
            yield ("holding", at), obstacle
        elif obstacle := reach.to_holding(accusers, item):
            reason = f"nobody can bring {cast.name(item)} to {cast.name(ending.accused)}"
            blamed = item if reach.to_meeting(cast.audience, item) else ending.accused or item
            yield ("holding", at), Obstacle(reason, cast.places[blamed])


def is_unwinnable(forecast: Forecast, findings: Iterable[Finding], passed_over: Iterable[int]) -> bool:
    """Whether it has endings that are won, and not even a lie could lead to one."""
    may_lie = forecast.conditions.can_be_lied_to
    lost = {each.entry for each in findings if not (may_lie and each.keys[:1] == ("believing",))}
    lost |= {("endings", position) for position in passed_over}
    wins: set[Place] = {("endings", at) for at, each in enumerate(forecast.cast.scenario.endings) if each.won}
    for rule, place, _ in forecast.rules.values():
        if rule.enabled and any(isinstance(each, End) and each.won for each in rule.every_effect):
            wins.add(place)
    return bool(wins) and wins <= lost
