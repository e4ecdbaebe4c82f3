"""One typed action, and what each person in the room makes of it."""

from aether import Action, Aether, WorldAction
from aether.modules import InventoryModule

aether = Aether().use(InventoryModule())
world = aether.create_world("Gull Point", "A lighthouse, the morning after its lamp went dark.")

lamp_room = world.create_location("Lamp Room", "Glass on every side, and a smell of paraffin.")
inspector = world.create_character("Inspector Rook", role="Player", location_id=lamp_room.id)
keeper = world.create_character("Oona", role="Keeper", location_id=lamp_room.id)
logbook = world.create_item("logbook", "Last night's page has been cut out.", location_id=lamp_room.id)


def taking(actor_id: str) -> Action:
    return Action(actor_id=actor_id, data=WorldAction(type="pick_up_item", parameters={"item_id": logbook.id}))


result = aether.step(world, taking(inspector.id))
print(f"Accepted: {result.accepted}, as {result.events[0].type}")
for person in (inspector, keeper):
    print(f"{person.name} remembers: {person.memory.episodic[-1].perspective}")

belief = keeper.belief(logbook.id, "location")
assert belief is not None
print(f"Oona believes: {belief.proposition}")

# A refusal is a result, and changes nothing.
print(f"Oona reaches for it too: {aether.step(world, taking(keeper.id)).reason}")
