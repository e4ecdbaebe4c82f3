"""A small house to test the SDK in.

attic ── hall ──(door: shut, locked, opens to the key)── study        island (no exits)
"""

from aether import Aether
from aether.modules import standard_modules


def equipped(aether: Aether) -> Aether:
    return aether.use(*standard_modules())


class House:
    def __init__(self, aether: Aether, path=None) -> None:
        self.aether, self.path = equipped(aether), path
        world = self.world = aether.create_world("House")
        for room in ("hall", "study", "attic", "island"):
            world.create_location(room.title(), f"A plain {room}.", id=room)
        self.ada = world.create_character("Ada", "Player", location_id="hall", id="ada")
        self.ben = world.create_character("Ben", "Cook", location_id="hall", id="ben")
        self.cy = world.create_character("Cy", "Maid", location_id="hall", id="cy")
        self.dee = world.create_character("Dee", "Guest", location_id="attic", id="dee")
        world.create_item("key", "Small and bright.", owner_id="ada", id="key")
        world.create_item("hat", owner_id="ada", id="hat")
        world.create_item("lamp", location_id="hall", id="lamp")
        world.create_item("coin", location_id="hall", hidden=True, id="coin")
        world.create_item("stove", location_id="hall", portable=False, id="stove")
        world.create_item("chest", location_id="hall", is_container=True, key_item_id="key", id="chest")
        world.create_item("letter", container_id="chest", hidden=True, id="letter")
        world.create_item("basket", location_id="hall", is_container=True, container_open=True, id="basket")
        world.create_item("apple", container_id="basket", use_mode="consume", id="apple")
        world.create_item("spoon", owner_id="ben", id="spoon")
        world.create_item("doll", location_id="attic", id="doll")
        world.connect_locations("hall", "attic", direction="up")
        world.create_passage("hall", "study", locked=True, is_open=False, key_item_id="key", id="door")
        self.session = world.create_session()
        aether.save(world)

    def attempt(self, verb, actor="ada", **parameters):
        return self.aether.act(self.world, actor, verb, **parameters)

    def do(self, verb, actor="ada", **parameters):
        result = self.attempt(verb, actor, **parameters)
        assert result.accepted, result.reason
        return result

    def turn(self, verb, actor="ada", **parameters):
        return self.do(verb, actor, session=self.session, **parameters)

    def refused(self, verb, actor="ada", **parameters):
        """The reason, having checked that the attempt changed and stored nothing."""
        before = self.fingerprint()
        result = self.attempt(verb, actor, **parameters)
        assert not result.accepted
        assert result.events == []
        assert self.fingerprint() == before
        return result.reason

    def fingerprint(self):
        world = self.world
        return world.digest(), world.state.version, len(world.events), self.aether.store.info(world.id).revision

    def restart(self):
        """Carry on from the store alone, as a new process would."""
        if self.path is not None:
            self.aether.close()
        self.aether = equipped(Aether(self.aether.store) if self.path is None else Aether.sqlite(self.path))
        self.world = self.aether.load_world(self.world.id)
        self.session = self.world.sessions[self.session.id]
        self.ada, self.ben, self.cy, self.dee = map(self.world.characters.get, ("ada", "ben", "cy", "dee"))

    def where(self, entity_id):
        return self.world.truth(entity_id, "location")


def memories(character):
    return [memory.perspective for memory in character.memory.episodic]
