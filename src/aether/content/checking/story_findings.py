"""The effects, rules, inferences, goals and agendas that can come to nothing."""

from collections.abc import Iterator

from aether.content.checking.causes import Finding
from aether.content.checking.forecast import Forecast
from aether.content.checking.truths import OF_THE_ENGINE
from aether.content.checking.worklist import Obstacle, first
from aether.content.problems import Place
from aether.core.facts import LOCATION, Fact
from aether.core.patterns import filled, is_variable
from aether.limits import quoted
from aether.rules import effects
from aether.rules.conditions import ME

_BROUGHT_ABOUT = (None, "achieve", "guard", "follow")
"""The kinds of goal that want a fact to be true."""


def story_findings(forecast: Forecast) -> Iterator[Finding]:
    cast = forecast.cast
    for place, item, effect in forecast.item_effects():
        if hindrance := forecast.to_using(item, effect):
            keys, obstacle = hindrance
            goes_with_the_item = not keys  # so the item's own name says it all
            name = "" if goes_with_the_item else f"an effect of {cast.name(item)}"
            claim, is_spent = f"This effect of {cast.name(item)} can never work", cast.tables.items.rows[item].consumed
            yield Finding(place, name, claim, obstacle, keys, is_offstage=is_spent)
    yield from _rules(forecast)
    for position in range(len(cast.scenario.inferences)):
        if (stop := forecast.to_inferring(position)) and not _is_for_a_liar(forecast, position, stop):
            claim = f"This inference can never be drawn{but_by_a_lie(forecast)}"
            yield Finding(("inferences", position), "an inference", claim, stop, ("when",))
    yield from _goals(forecast)
    for position, entry in enumerate(cast.scenario.agendas):
        if stop := forecast.reach.to_being_in(cast.person(entry.character), entry.location):
            name = f"an agenda of {cast.name(entry.character)}"
            yield Finding(("agendas", position), name, "This agenda can never be kept", stop, ("location",))


def but_by_a_lie(forecast: Forecast) -> str:
    return ", unless somebody makes up the claim" * forecast.conditions.can_be_lied_to


def _is_for_a_liar(forecast: Forecast, position: int, obstacle: Obstacle) -> bool:
    """An attribute that is declared is there to be spoken, so its premise may be meant to come from a player."""
    scenario, learning = forecast.cast.scenario, forecast.learning
    unmet = [each.fact for each in scenario.inferences[position].when if learning.obstacle(each.fact)]
    is_declared = all(each.attribute in scenario.attributes for each in unmet)
    return forecast.conditions.can_be_lied_to and obstacle.cause is None and is_declared


def _rules(forecast: Forecast) -> Iterator[Finding]:
    for own in forecast.rules.values():
        rule, place, holders = own
        name = f"the {'trigger' if rule.is_trigger else 'rule'} {quoted(rule.name)}"
        if rule.enabled and (hindrance := forecast.to_firing(own)):
            ends = [each for each in rule.every_effect if isinstance(each, effects.End)]
            claim = f"T{name[1:]}{', which ends the story,' * bool(ends)} can never fire"
            yield Finding(place, name, claim, hindrance[1], hindrance[0], stands_alone=bool(ends))
            continue
        for at, effect in enumerate(rule.effects):
            if isinstance(effect, effects.TakeUp) and effect.want:
                want = filled(effect.want, {ME: holders.only or ME})
                if obstacle := _to_meeting_goal(forecast, want, effect.kind):
                    yield _goal((*place, "then", at), f"{quoted(effect.description)} of {name}", obstacle, ("goal",))


def _goals(forecast: Forecast) -> Iterator[Finding]:
    cast = forecast.cast
    for position, person in enumerate(cast.scenario.characters):
        for at, goal in enumerate(person.goals):
            place, name = ("characters", position, "goals", at), f"{quoted(goal.description)} of {cast.name(person.id)}"
            if obstacle := first(forecast.reach.to_being_in(cast.person(person.id), room) for room in goal.rooms or ()):
                yield Finding(place, f"the round {name}", f"The round {name} can never be whole", obstacle, ("rooms",))
            elif goal.want and (obstacle := _to_meeting_goal(forecast, goal.want.fact, goal.kind)):
                yield _goal(place, name, obstacle, ("want",))


def _goal(place: Place, name: str, obstacle: Obstacle, keys: Place) -> Finding:
    return Finding(place, f"the goal {name}", f"The goal {name} has no possible plan", obstacle, keys)


def _to_meeting_goal(forecast: Forecast, want: Fact, kind: str | None) -> Obstacle | None:
    """A goal is met once its fact is believed, so one that something states is let be."""
    cast, learning = forecast.cast, forecast.learning
    if kind == "find_out" or (kind is None and want.value is None):
        return learning.obstacle(want._replace(value=None))
    if kind not in _BROUGHT_ABOUT or want.subject is None or want.at is not None or want.denied:
        return None
    if want.attribute not in OF_THE_ENGINE and learning.obstacle(want) is None:
        return None
    want = cast.as_it_may_be_taken(want)
    if want.attribute == LOCATION and cast.kind(want.value) == "character" == cast.kind(want.subject):
        return forecast.reach.to_reaching(cast.person(want.subject), str(want.value))
    if cast.kind(want.subject) is None and not is_variable(want.subject):
        return learning.obstacle(want)
    obstacle = forecast.truths.obstacle(want)
    return obstacle and obstacle._replace(cause=obstacle.cause or learning.promised.source(want))
