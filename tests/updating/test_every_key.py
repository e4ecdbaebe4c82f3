"""No key of the format is dropped in silence: each is applied as a new game would have it, or is named."""

from typing import get_args

import pytest
from pydantic import BaseModel
from updating_house import MILL, Game, as_authored, edited

from aether.content.scenario.models import Network, Scenario
from aether.content.updating import keys

CARD = {"name": "Tam", "description": "A miller.", "mes_example": "Aye.", "first_mes": "Hello."}
BOOK = {"entries": [{"keys": ["weir"], "content": "It is of oak."}]}
LOG = [{"name": "Tam", "is_user": False, "mes": "Hello.", "send_date": 1700000000000}]
WORK = {"at": "Loft", "wage": 2, "makes": "bread", "output": 3, "price": 2, "food": True, "uses": "flour"}
WALK = {"needs": [["?actor", "awake", True]], "achieves": [["?actor", "location", "?place"]]}
WALK |= {"wording": "{actor} [go/goes/went] to {place}.", "importance": 0.2}
MOVE = {"event": "character_moved"}
STORY = {"name": "a walk", "beats": [MOVE], "otherwise": "And so on."}
PATTERN = STORY | {"kind": "walks", "title": "A walk", "interest": 2, "within": 9, "outcomes": [MOVE], "enabled": False}
BEAT = MOVE | {"fact": ["?x", "wet", True], "because": ["?x", "wet", True], "tell": "Off."}
BEAT |= {"optional": True, "every": True, "interest": 1}


def each(model, path, **values):
    return {f"{model}.{key}": {f"{path}.{key}".lstrip("."): value} for key, value in values.items()}


def of_any_thing(model, path):
    common = {"description": "New.", "article": "some", "aliases": ["thingummy"], "meta": {"x": 1}}
    return each(model, path, **common, properties={"lit": True}, facts=[["toll", "size", "big"]])


def of_a_fact(model, path, sentence):
    return each(model, path, subject="barley", attribute="colour", value="fair", at="08:30", denied=True) | each(
        model, sentence, proposition="Snow is due"
    )


APPLIED = {
    **each("Scenario", "", name="The Old Mill", description="New.", intro="Hello.", meta={"x": 1}),
    **each("Scenario", "", settings={"patience": 5}, templates={"item_picked_up": "{actor} [grab] {item_id}."}),
    "Scenario.attributes": {"attributes.smell": {"many": True}},
    "Scenario.verbs": {"verbs.sift": "sift {thing}"},
    "Scenario.locations": {"locations.+": {"name": "Roof", "exits": {"down": "Loft"}}},
    "Scenario.characters": {"characters.+": {**MILL["characters"][1], "name": "Wat", "money": 3, "card": CARD}},
    "Scenario.items": {"items.+": {"name": "sack", "on": "bench", "belongs_to": "Tam", "price": 2}},
    "Scenario.passages": {"passages.+": {"from_location": "Loft", "to_location": "Lane", "locked": True, "key": "cap"}},
    "Scenario.agendas": {"agendas.^": {"character": "Una", "location": "Yard", "start_minute": 0, "end_minute": 5}},
    "Scenario.ties": {"ties.+": ["Una", "Visitor", 0.2, 0.3]},
    "Scenario.lore": {"lore.+": ["moon", "phase", "full"]},
    "Scenario.inferences": {"inferences.^": {"when": [["?x", "wet", True]], "then": ["?x", "cold", True]}},
    "Scenario.rules": {"rules.^": {"on": {"asked": "toll"}, "then": {"say": "A tenth."}}},
    "Scenario.triggers": {"triggers.^": {"when": [["visitor", "location", "loft"]], "then": {"tell": "Dust."}}},
    "Scenario.schedule": {
        "schedule.+": {"at": "13:00", "actor": "Una", "action": "wait", "parameters": {"minutes": 1}}
    },
    "Scenario.endings": {"endings.^": {"text": "It was Una.", "won": False, "accused": "Una"}},
    **each("Attribute", "attributes.cracked", many=True, changes=True, wording="{subject} [be] split", denial="no"),
    **each("Attribute", "attributes.cracked", importance=0.8),
    **each("Verb", "verbs.grind", phrases="mill {thing}", wording="{actor} [grind] {thing}.", otherwise="Dust."),
    **of_any_thing("Location", "locations.1"),
    **each("Location", "locations.1", connections=["Lane"], exits={"down": "Cellar"}),
    "Location.name": {"locations.3.name": "Old Lane", "locations.3.id": "lane"},
    **each("Exit", "locations.0.exits.0", to="Lane", direction="up", name="ladder", one_way=True),
    **of_any_thing("Passage", "passages.0"),
    **each("Passage", "passages.0", name="trap", from_location="Lane", to_location="Loft", direction="down"),
    **each("Passage", "passages.0", locked=True, open=False, key="cap", one_way=True),
    **of_any_thing("Item", "items.4"),
    "Item.name": {"items.4.name": "steel", "items.4.id": "flint"},
    **each("Item", "items.4", location="Lane", inside="chest", on="bench", hidden=True, portable=False, tags=["food"]),
    **each("Item", "items.4", is_container=True, use_mode="consume", transform_name="chip", effects=[]),
    **each("Item", "items.4", transform_description="Small.", belongs_to="Tam", price=4, disguise="a ghost"),
    **each("Item", "items.3", owner="Tam", equipped="head"),
    **each("Item", "items.1", container_open=True, locked=True, key="cap"),
    **each("Effect", "items.4.effects.0", target="lamp", needs=[["lamp", "lit", False]], sets=[["lamp", "lit", True]]),
    **each("Effect", "items.4.effects.0", text="Fire.", otherwise="Nothing.", consumes=True),
    **each("Disguise", "items.5.disguise", looks="a cowled figure", description="Dark."),
    "Disguise.passes_as": {"items.5.disguise.as": "Tam"},
    **of_any_thing("Character", "characters.2"),
    "Character.name": {"characters.2.name": "Una Reed", "characters.2.id": "una"},
    **each("Character", "characters.2", role="Carter", background="Born here.", pronouns="she", location="Cellar"),
    **each("Character", "characters.2", status="tired", emotion="sad", hidden=True, capacity=4, money=7),
    **each("Character", "characters.2", factions=["millers"], capabilities=["move"], personality={"fears": ["rats"]}),
    **each("Character", "characters.2", goals=["Get home"], beliefs=["Owls talk"], memories=["I fell."], pins=["Me."]),
    **each("Character", "characters.2", secrets=["I nap"], settings={"patience": 3}, lines={"thanks": "Ta."}),
    **each("Character", "characters.2", intro="You have been here since noon."),
    **each("Character", "characters.2", relationships=[{"target": "Tam", "fear": 0.4}]),
    **each("Character", "characters.2", age=40, work={"at": "Yard"}),
    **{f"Work.{key}": {"characters.2.work": {"at": "Yard", key: value}} for key, value in WORK.items()},
    **each("Character", "characters.2", looks="a tall woman", knows=["Visitor"]),
    **each("Character", "characters.1", card=CARD, lorebooks=[BOOK]),
    **each("Personality", "characters.1.personality", traits=["quick"], values=["honesty"], fears=["fire"]),
    **each("Personality", "characters.1.personality", speaking_style="Gruff."),
    **each("Goal", "characters.1.goals.0", description="Keep the mill turning", priority=80, rooms=["Loft", "Yard"]),
    **each(
        "Goal", "characters.1.goals.0", want=["lamp", "location", "tam"], kind="rest", start="10:00", deadline="11:00"
    ),
    **of_a_fact("Belief", "characters.1.beliefs.0", "characters.1.beliefs.1"),
    **each("Belief", "characters.1.beliefs.1", believed_value="false", confidence=0.6, source="inferred"),
    **of_a_fact("Lore", "lore.0", "lore.1"),
    **each("Lore", "lore.0", faction="millers", confidence=0.6),
    **of_a_fact("FactEntry", "items.0.facts.0", "items.0.facts.0"),
    "FactEntry.proposition": {"items.0.facts.0": "It leaks"},
    **each("Memory", "characters.1.memories.0", summary="The river rose in May.", perspective="I got wet.", tags=["x"]),
    **each("Memory", "characters.1.memories.0", importance=0.9, emotional_weight=0.5, emotion="fear"),
    **each("Memory", "characters.1.memories.0", participants=["Una"], locations=["Lane"]),
    **each("Secret", "characters.1.secrets.0", fact="I sand the sugar", cover="It is pure", broken_by=["lamp"]),
    **each(
        "Secret", "characters.1.secrets.0", trust_needed=0.2, fear_needed=0.3, confession="Yes.", shared_with=["Una"]
    ),
    **each("Pin", "characters.1.pins.0", text="I own the mill.", key="self", kind="card"),
    **each(
        "Relationship", "characters.1.relationships.0", target="Una", trust=0.9, affinity=0.2, fear=0.3, suspicion=0.4
    ),
    **each("Tie", "ties.0", source="Visitor", target="Visitor", trust=0.9, affinity=0.2, fear=0.3, suspicion=0.4),
    **each("Tie", "ties.0", one_way=True),
    **each("Agenda", "agendas.0", character="Tam", location="Yard", start_minute=5, end_minute=9, activity="sleep"),
    **each("Inference", "inferences.0", when=[["?x", "white", True]], then=["?x", "baker", True], confidence=0.5),
    **each("Inference", "inferences.0", who=["Una"]),
    **each("Appointment", "schedule.0", at="12:30", actor="Una", target="Una", parameters={"topic": "Lunch."}),
    "Appointment.action": {"schedule.0.action": "wait", "schedule.0.parameters": {"minutes": 1}},
    **each("Ending", "endings.0", text="Tam!", won=False, accused="Tam", believing=["Rain is due"], holding=["lamp"]),
    **each("Ending", "endings.0", at="23:00"),
    "Scenario.stories": {"stories": [STORY]},
    **{f"StoryPattern.{key}": {"stories": [STORY | {key: value}]} for key, value in PATTERN.items()},
    **{f"StoryBeat.{key}": {"stories": [STORY | {"outcomes": [MOVE | {key: value}]}]} for key, value in BEAT.items()},
    "Scenario.epilogue": {"epilogue.+": {"about": ["cap", "location", "?x"]}},
    **each("Epilogue", "epilogue.0", about=["?x", "miller", True], heading="Who?", who=["millers"], nobody="None."),
    **each("Epilogue", "epilogue.0", truth=[["cap", "location", "?x"]]),
}
NAMED = {
    **each("Scenario", "", start_minute="09:30", start_day=2, chat_logs=[LOG], prologue=[]),
    **each("Beat", "prologue.0", at="08:10", actor="Una", target="Tam", parameters={"topic": "Hello."}),
    **each("Beat", "prologue.0", sets=[["lamp", "lit", True]]),
    "Beat.action": {"prologue.0.action": "move", "prologue.0.parameters": {"destination_location_id": "Yard"}},
}
ELSEWHERE = {"Scenario.modules", "Location.id", "Character.id", "Item.id", "Passage.id", "Disguise.id"}
"""A module arrives and does not go, and a new id is taken for the old one. Each has a test of its own."""
ELSEWHERE |= {f"Network.{key}" for key in Network.model_fields}  # in content/test_networks.py, with people enough
ELSEWHERE |= {"Scenario.hosted", "Scenario.host_verbs", *(f"HostVerb.{key}" for key in WALK)}


def keys_of_the_format():
    found, waiting = {}, [Scenario]
    for annotation in waiting:
        waiting += get_args(annotation)
        if isinstance(annotation, type) and issubclass(annotation, BaseModel) and annotation not in found:
            found[annotation] = annotation.model_fields
            ignored = keys.WITHOUT_EFFECT if annotation is Scenario else ()
            waiting += [field.annotation for name, field in annotation.model_fields.items() if name not in ignored]
    return {f"{model.__name__}.{name}" for model, fields in found.items() for name in fields}


def test_every_key_of_the_format_is_tried_here():
    without_effect = {f"Scenario.{key}" for key in keys.WITHOUT_EFFECT}
    untried = keys_of_the_format() - APPLIED.keys() - NAMED.keys() - ELSEWHERE - without_effect
    # Only the world and its things keep their `meta`, and those are tried.
    assert sorted(key for key in untried if not key.endswith(".meta")) == [], "See content/updating/keys.py."
    assert sorted({*APPLIED, *NAMED, *ELSEWHERE} - keys_of_the_format()) == []


@pytest.fixture(scope="module")
def as_it_was():
    return as_authored(Game().world)


@pytest.mark.parametrize("key", APPLIED)
def test_a_changed_key_gives_what_a_new_game_would_have_and_can_be_changed_back(key, as_it_was):
    game, scenario = Game(), edited(MILL, APPLIED[key])
    update = game.update(scenario)
    assert update.applied and update.not_applied == []
    assert as_authored(game.world) == as_authored(Game(scenario).world)
    assert game.update(MILL).not_applied == []
    assert as_authored(game.world) == as_it_was


@pytest.mark.parametrize("key", NAMED)
def test_a_change_to_what_came_before_play_is_named(key, as_it_was):
    game = Game()
    update = game.edit(NAMED[key])
    assert any("before play" in line for line in update.not_applied)
    assert as_authored(game.world)["whereabouts"] == as_it_was["whereabouts"]


def test_a_key_that_nobody_has_provided_for_is_named(monkeypatch):
    monkeypatch.delitem(keys.PLAIN["items"], "effects")
    game = Game()
    update = game.edit({"items.4.effects.0.text": "Fire."})
    assert update == (
        [],
        ["items[4].effects: Did not change `effects` of the flint. A game in progress cannot take this key."],
    )


@pytest.mark.parametrize("key", WALK)
def test_a_hosts_verb_follows_the_file_and_a_world_stays_hosted(key):
    keep = {"name": "Keep", "hosted": True, "characters": [{"name": "Ben"}]}
    plain = keep | {"host_verbs": {"walk_to": {"achieves": [["?actor", "near", "?place"]]}}}
    game, scenario = Game(plain), edited(plain, {f"host_verbs.walk_to.{key}": WALK[key]})
    assert game.update(scenario).applied and as_authored(game.world) == as_authored(Game(scenario).world)
    assert as_authored(game.world) != as_authored(Game(plain).world)
    assert "`hosted`" in game.update({"name": "Keep", "characters": keep["characters"]}).not_applied[0]
    assert game.world.hosted
