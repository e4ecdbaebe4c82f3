"""What a rule or an ending waits to be believed, and that only a made-up claim could supply.

Anyone can say anything, so none of this is impossible. But it is most often a misspelling.
"""

from collections.abc import Iterator
from itertools import islice

from aether.content.checking.causes import Finding
from aether.content.checking.forecast import Forecast
from aether.content.checking.worklist import Obstacle
from aether.content.problems import Place
from aether.content.scenario.directory import MOST_SUGGESTIONS
from aether.core.facts import FACTION, Fact, topic_of
from aether.core.patterns import is_variable
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.rules.conditions import Believed, Member

_ALIKE = 88


def slips(forecast: Forecast) -> Iterator[Finding]:
    cast, learning = forecast.cast, forecast.learning
    awaited = (each.rule.moment.what for each in forecast.rules.values() if each.rule.moment)
    to_be_said = {*cast.scenario.attributes, *(each.attribute for each in awaited if isinstance(each, Fact))}
    may_pass_as_one = Fact("?who", FACTION) in learning.promised
    uniforms = {each.faction.casefold() for each in cast.tables.guises.rows.values() if each.faction}
    for rule, place, _ in forecast.rules.values():
        name = f"{'trigger' if rule.is_trigger else 'rule'} {quoted(rule.name)}"
        claim = f"The {name} can fire only if somebody makes up a claim"
        for condition in rule.conditions if rule.name in forecast.conditions.fired else ():
            match condition:
                case Believed(_, Fact(str(), attribute)) if not (
                    attribute in to_be_said or learning.is_mentioned(attribute)
                ):
                    reason = f"nothing states, sets or concludes {quoted(attribute)}, nor is it under `attributes`"
                    yield Finding(place, "", claim, Obstacle(reason, unknown=attribute), ("when",))
                    break
                case Member(str(), _, faction) if not (
                    may_pass_as_one
                    or is_variable(faction)
                    or cast.tables.members(faction)
                    or faction.casefold() in uniforms
                ):
                    yield Finding(
                        place, "", claim, Obstacle(f"nobody is of {quoted(faction)}", unknown=faction), ("when",)
                    )
                    break


def misquoted_sentences(forecast: Forecast) -> Iterator[Finding]:
    """A fact that is a sentence must be the very one that is stated."""
    stated = {topic_of(None, each)[1]: each for each in sorted(forecast.learning.propositions)}
    believed: list[tuple[Place, Fact]] = [
        (("endings", position, "believing", at), each.fact)
        for position, ending in enumerate(forecast.cast.scenario.endings)
        for at, each in enumerate(ending.believing)
    ]
    for rule, place, _ in forecast.rules.values():
        believed += [((*place, "when"), each.fact) for each in rule.tests if isinstance(each, Believed)]
    unstated = (each for each in believed if each[1].subject is None and topic_of(*each[1][:2])[1] not in stated)
    for place, fact in islice(unstated, MOST_SUGGESTIONS):
        if close := closest(fact.attribute, stated.values(), _ALIKE):
            claim = f"Nothing states {quoted(fact.attribute)}"
            yield Finding(place, "", claim, Obstacle(f"the nearest is {quoted(close)}, and the words must be the same"))
