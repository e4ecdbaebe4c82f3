"""A host that keeps no state of its own: every secret, lie and possession is read back from the world."""

from typing import Any

from aether import Aether, Character, Fact
from aether.modules import standard_modules

aether = Aether(seed=1).use(*standard_modules())
world = aether.create_world("The Ferry Inn")
taproom, yard, cellar = (world.create_location(name) for name in ("Taproom", "Yard", "Cellar"))
wren = world.create_character("Wren", role="Player", location_id=taproom.id)
odile = world.create_character("Odile", role="Landlady", location_id=taproom.id)
piet = world.create_character("Piet", role="Ferryman", location_id=taproom.id)
key = world.create_item("iron key", owner_id=odile.id)
crate = world.create_item("crate", location_id=cellar.id, is_container=True, portable=False)
ledger = world.create_item("toll ledger", "Two sets of figures.", container_id=crate.id, hidden=True)
world.connect_locations(taproom.id, yard.id)
hatch = world.create_passage(taproom.id, cellar.id, name="hatch", locked=True, is_open=False, key_item_id=key.id)
session = world.create_session()


def beat(actor: Character, verb: str, **parameters: Any) -> None:
    """Play one typed action as a turn, and print what Wren remembers of it."""
    result = aether.act(world, actor, verb, session=session, **parameters)
    assert result.accepted, result.reason
    print(f"  {wren.memory.episodic[-1].perspective}")


def check(promise: str, kept: object) -> None:
    assert kept, promise
    print(f"ok: {promise}")


beat(wren, "whisper", target_character_id=odile, topic="I am here about the smuggling.")
check("a whisper is private", odile.recall("smuggling") and not piet.recall("smuggling"))

odile.pin_fact("Wren works for the customs house.", key="wren")
check("a pin is in every recall pack", "Wren works for the customs house." in odile.recall_pack("supper").pinned)

beat(wren, "ask_question", target_character_id=piet, about=Fact(ledger.id, "location"))
beat(piet, "answer_question", questioner_id=wren, claim=Fact(ledger.id, "location", yard.id), truthfulness="lie")
told = wren.belief(ledger.id, "location")
check("a lie is believed", told and told.value == yard.id)

beat(wren, "ask_question", target_character_id=piet, topic="the night crossings")
beat(piet, "refuse", questioner_id=wren, topic="the night crossings")
check("a refusal closes the question", not world.open_questions)
check("and is held against him", wren.relationships.get(piet.id).suspicion > 0)

check("the hatch needs its key", not aether.act(world, wren, "unlock", passage_id=hatch).accepted)
beat(odile, "give_item", item_id=key, target=wren)
beat(wren, "unlock", passage_id=hatch)
beat(wren, "open", passage_id=hatch)
beat(wren, "move", destination_location_id=cellar)
beat(wren, "open_container", container_id=crate)
seen = wren.belief(ledger.id, "location")
check("seeing outweighs hearsay", seen and seen.value == crate.id)

before = world.digest()
beat(wren, "take_from", item_id=ledger, container_id=crate)
aether.undo(world, session)
check("undo restores the world and every mind", world.digest() == before and not wren.has_item(ledger.id))

world.add_agenda(piet.id, yard.id, start_minute=9 * 60, end_minute=12 * 60)
beat(wren, "wait", minutes=61)
check("Piet keeps his schedule", piet.state.location_id == yard.id)

first = aether.interact(world, session, "take the ledger", actor_id=wren.id, idempotency_key="request-14")
print(f"  {first.narrative}")
version = world.state.version
again = aether.interact(world, session, "take the ledger", actor_id=wren.id, idempotency_key="request-14")
check("a retry is not played twice", again.interaction_id == first.interaction_id and world.state.version == version)
check("Wren leaves with the key and the ledger", wren.inventory.item_ids == [key.id, ledger.id])
