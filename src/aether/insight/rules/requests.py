"""The requests in a stretch of history, as a `requested` rule would have been given them."""

from collections.abc import Iterator
from typing import NamedTuple

from aether import World, WorldEvent
from aether.core.verb_phrases import first_words
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.insight import names
from aether.insight.rules.replay import Stretch
from aether.language.names import has_words, plain_words
from aether.mind.demands import Demand, Terms

TERMS = {"request_made": Terms(), "bribe_offered": Terms(offer=1), "threat_made": Terms(threat=True)}
_RESPONSES = ("request_accepted", "request_refused")


class Request(NamedTuple):
    event: WorldEvent
    demands: list[Demand]
    """It was one of these. A bribe or a threat keeps only the words of what it asked for."""
    response: WorldEvent


def put_to(world: World, modules: ModuleRegistry, owner: str, stretch: Stretch) -> Iterator[Request]:
    """The latest first."""
    for event in reversed(stretch.events):
        if event.type in TERMS and owner in event.target_ids:
            later = stretch.events_of_the_commit[[each.id for each in stretch.events_of_the_commit].index(event.id) :]
            if response := next((each for each in later if each.type in _RESPONSES and each.actor_id == owner), None):
                yield Request(event, _demands(world, modules, event), response)


def _demands(world: World, modules: ModuleRegistry, event: WorldEvent) -> list[Demand]:
    attributes, asker = event.data.attributes, event.actor_id or ""
    if isinstance(errand := attributes.get("action"), dict):
        values = [*errand["parameters"].values(), errand.get("target_id")]
        parts = [each for value in values for each in (value if isinstance(value, list) else [value])]
        return [Demand(asker, 0, errand["type"], [each for each in parts if isinstance(each, str)])]
    deed = plain_words(str(attributes.get("deed") or ""))
    things = names.everything(world).items() if deed else ()
    named = [thing for thing, (name, *_) in things if has_words(deed, plain_words(name))]
    specs, first = modules.actions.specs.values(), deed.partition(" ")[0]
    verbs = [spec.action_type for spec in specs if first in first_words(spec.phrases)]
    verbs = verbs or [spec.action_type for spec in modules.actions.with_role(Role.ASK_TO_ACT)]
    return [Demand(asker, 0, verb, named, terms=TERMS[event.type]) for verb in verbs]
