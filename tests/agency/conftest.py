import pytest

from aether import Aether
from aether.modules import standard_modules


class House:
    """kitchen - hall - study, and a cellar off the kitchen. Ada, the player, and Arthur are in the hall."""

    def __init__(self, aether):
        self.aether = aether
        self.world = world = aether.create_world("House")
        for room in ("hall", "study", "kitchen", "cellar"):
            world.create_location(room, id=room)
        world.connect_locations("hall", "study")
        world.connect_locations("hall", "kitchen")
        world.connect_locations("kitchen", "cellar")
        self.ada = self.person("Ada", "hall", role="Player")
        self.arthur = self.person("Arthur", "hall")

    def person(self, name, room, role=""):
        return self.world.create_character(name, role, location_id=room, id=name.lower())

    def thing(self, name, room=None, **options):
        return self.world.create_item(name, location_id=room, id=name, **options)

    def act(self, actor, verb, **parameters):
        result = self.aether.act(self.world, actor, verb, **parameters)
        assert result.accepted, result.reason
        return result

    def tick(self, count=1):
        return self.aether.tick(self.world, count)

    def ask(self, who, **question):
        """Ada asks, and this is the event that answers her."""
        self.act(self.ada, "ask_question", target_character_id=who, **question)
        return next(event for event in self.tick().events if event.actor_id == who.id)

    def request(self, who, verb, priority=3, **parameters):
        errand = {"type": verb, "parameters": parameters}
        return self.act(self.ada, "request", target_character_id=who, action=errand, priority=priority).events[-1]

    @staticmethod
    def deeds(character):
        return [decision.action_type for decision in character.decisions(None)]


@pytest.fixture
def build():
    return lambda *modules, aether=None: House((aether or Aether()).use(*standard_modules(), *modules))


@pytest.fixture
def house(build):
    return build()
