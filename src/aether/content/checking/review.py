"""Every note on a scenario that loads, in the order in which to attend to them."""

from collections.abc import Iterator
from typing import NamedTuple

from aether.content.checking import causes
from aether.content.checking.cautions import cautions
from aether.content.checking.endings import ending_findings, is_unwinnable, shadowed
from aether.content.checking.forecast import Forecast
from aether.content.checking.map_findings import MapFindings
from aether.content.checking.slips import misquoted_sentences, slips
from aether.content.checking.story_findings import story_findings
from aether.content.problems import MOST_PROBLEMS_TOLD, Place, Problems
from aether.content.scenario.models import Scenario
from aether.core.collector import with_collector_paused
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.language.en.grammar import listed
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.modules import built_in_rules
from aether.rules.effects import Try

Remark = tuple[Place, str, Place | None]


class Review(NamedTuple):
    notes: list[str]
    """At most `MOST_PROBLEMS_TOLD`."""
    total: int
    is_unwinnable: bool = False
    unchecked: str | None = None
    """Why nothing can be said of what is out of reach."""


def review(scenario: Scenario, problems: Problems, world: World, modules: ModuleRegistry) -> Review:
    """`world` has just been built from the scenario, with these modules."""
    found: list[Review] = []
    with_collector_paused(lambda: found.append(_review(scenario, problems, world, modules)))
    return found[0]


def _review(scenario: Scenario, problems: Problems, world: World, modules: ModuleRegistry) -> Review:
    passed_over = {} if _foreign(modules) else shadowed(scenario.endings)  # a module may choose in a way of its own
    unchecked = _why_anything_may_happen(scenario, modules)
    remarks: list[Remark] = [(place, text, None) for place, text in cautions(scenario, modules.actions)]
    untold, cannot_be_won = 0, False
    if unchecked is None:
        forecast = Forecast(scenario, world, modules)
        findings = certainties(forecast, modules)
        faults = _in_order(causes.faults([*findings, *slips(forecast), *misquoted_sentences(forecast)]))
        # A need that is known never to be met wants no guess about its spelling as well.
        unmet = {(*root.entry, *root.keys) for root, *_ in faults if root.keys[:1] == ("needs",)}
        remarks = [each for each in remarks if each[0] not in unmet]
        remarks += _worded(faults[:MOST_PROBLEMS_TOLD], forecast)
        untold, cannot_be_won = len(faults[MOST_PROBLEMS_TOLD:]), is_unwinnable(forecast, findings, passed_over)
    remarks += _forestalled(scenario, passed_over)
    notes = [*problems.notes, *problems.worded(remarks[:MOST_PROBLEMS_TOLD])]
    return Review(notes[:MOST_PROBLEMS_TOLD], len(problems.notes) + len(remarks) + untold, cannot_be_won, unchecked)


def _in_order(faults: list[causes.Fault]) -> list[causes.Fault]:
    """Endings come last, and are told even when they follow from something else."""
    following = [causes.Fault(each, [], []) for fault in faults for each in fault.lost if each.stands_alone]
    return [*sorted(faults, key=lambda fault: fault.root.stands_alone), *following]


def certainties(forecast: Forecast, modules: ModuleRegistry) -> list[causes.Finding]:
    scenario, blaming = forecast.cast.scenario, {each.action_type for each in modules.actions.with_role(Role.BLAME)}
    tried = (each for own in forecast.rules.values() for each in own.rule.every_effect if isinstance(each, Try))
    others_accuse = not blaming.isdisjoint([*(each.action for each in tried), *(at.action for at in scenario.schedule)])
    endings = ending_findings(forecast, shadowed(scenario.endings), others_accuse=others_accuse)
    return [*MapFindings(forecast), *story_findings(forecast), *endings]


def _foreign(modules: ModuleRegistry) -> list[str]:
    built_in = built_in_rules().installed
    return [name for name, module in modules.installed.items() if type(module) is not type(built_in.get(name))]


def _why_anything_may_happen(scenario: Scenario, modules: ModuleRegistry) -> str | None:
    if foreign := _foreign(modules):
        return f"the code of {listed(map(quoted, foreign))} may do anything"
    if scenario.hosted:
        return "a host may report anything"
    if scenario.settings.get("open_scene") or any(each.settings.get("open_scene") for each in scenario.characters):
        return "a player may add to an open scene"
    return None


def _worded(faults: list[causes.Fault], forecast: Forecast) -> Iterator[Remark]:
    spellings: list[str] = []
    for fault in faults:
        hint, unknown = "", fault.root.obstacle.unknown
        if unknown:
            spellings = spellings or _spellings(forecast)
            close = closest(unknown, (each for each in spellings if each != unknown), likeness=75)
            hint = f" Did you mean {quoted(close)}?" if close else ""
            if fault.root.entry[0] == "triggers" and forecast.learning.is_mentioned(unknown):
                hint = " It is only ever believed: to read a mind, add `thinks`."
        yield (*fault.root.entry, *fault.root.keys), causes.told(fault, hint), None


def _spellings(forecast: Forecast) -> list[str]:
    scenario = forecast.cast.scenario
    factions = sorted({each for person in scenario.characters for each in person.factions})
    rules = [*forecast.rules, *forecast.conditions.manners]
    return [*forecast.learning.vocabulary(), *scenario.attributes, *factions, *forecast.cast.natures, *rules]


def _forestalled(scenario: Scenario, passed_over: dict[int, int]) -> Iterator[Remark]:
    for position, other in passed_over.items():
        why = (
            "an earlier one fits whenever it does" if scenario.endings[position].at is None else "another comes sooner"
        )
        yield ("endings", position), f"This ending can never be reached: {why}.", ("endings", other)
