"""A program's own verb, event or phrase wins over a built-in one that came later."""

import pytest
from pydantic import BaseModel

from aether import Aether
from aether.modules import standard_modules
from aether.modules.base import AetherModule, event


class Nothing(BaseModel):
    pass


class Own(AetherModule):
    name = "own"

    def __init__(self, verb, event_type, phrase):
        self._verb, self._event_type, self._phrase = verb, event_type, phrase

    def register(self, registry):
        def handler(world, action):
            return [event(world, action.actor_id, self._event_type)]

        registry.actions.register(self._verb, self.name, Nothing, handler, phrases=[self._phrase])
        registry.events.register(self._event_type, self.name, Nothing)
        registry.templates.register({self._event_type: "{actor} [do/does/did] it the old way."})


@pytest.mark.parametrize("installed_first", [True, False])
@pytest.mark.parametrize(
    ("verb", "event_type", "phrase", "line"),
    [
        ("strike", "blow_landed", "strike", "strike"),
        ("pay", "money_paid", "pay {target:person}", "pay Oda"),
        ("lend", "item_lent", "lend a hand", "lend a hand"),
        ("glower", "glowered", "threaten {target:person}", "threaten Oda"),
        ("go_away", "came_round", "go away", "go away"),
        ("thump", "item_received", "thump", "thump"),
        ("thump", "threat_made", "hit {target:person}", "hit Oda"),
    ],
)
def test_a_programs_own_verb_wins(verb, event_type, phrase, line, installed_first):
    own = Own(verb, event_type, phrase)
    aether = Aether().use(*([own, *standard_modules()] if installed_first else [*standard_modules(), own]))
    world = aether.create_world("Shop")
    shop = world.create_location("shop")
    world.create_character("Wren", "Player", location_id=shop.id)
    oda = world.create_character("Oda", location_id=shop.id)
    turn = aether.interact(world, world.create_session(), line)
    assert "Wren does it the old way." in turn.text
    assert turn.report.event_types.count(event_type) == 1
    assert oda.state.status == "active"
