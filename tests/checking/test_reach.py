"""Rooms, keys and things that are out of reach, and the many ways in which they only seem to be."""

import pytest

HOUSE = """
locations: [{name: Hall}, {name: Vault}]
passages: [{name: gate, from_location: Hall, to_location: Vault, locked: true, key: key}]
"""
VESPER = "{name: Vesper, role: Player, location: Hall}"
ALONE = f"characters: [{VESPER}]\n"
LOCKED_IN = "{name: key, location: Vault}"
BOX = "is_container: true, locked: true"


def test_a_key_in_its_own_vault_an_island_and_a_seal_that_is_nowhere(reviewed):
    found = reviewed("""
        locations: [{name: Hall}, {name: Vault}, {name: Island}]
        passages: [{from_location: Hall, to_location: Vault, direction: north, open: false, locked: true, key: key}]
        characters: [{name: Vesper, role: Player, location: Hall}, {name: Voss, location: Island}]
        items: [{name: key, location: Vault}, {name: seal}]
        endings: [{accused: Voss, holding: [seal], won: true, text: Won.}]
    """)
    assert found.notes == [
        "line 5: items[0]: Nobody can get the key: the key is in the Vault, the Vault is behind the door, "
        "and the door needs the key.",
        "line 2: locations[2]: No player can get to the Island: no way leads there. That also rules out Voss.",
        "line 5: items[1]: Nobody can get the seal: it is nowhere, and no effect or trigger brings it in.",
        "line 6: endings[0].accused: This ending can never be reached: nobody can meet Voss, "
        "and nobody can get at the seal.",
    ]
    assert found.is_unwinnable


@pytest.mark.parametrize(
    "rest",
    [
        f"characters: [{VESPER}, {{name: Oda, location: Vault}}]\nitems: [{{name: key, owner: Oda}}]",
        f"characters: [{VESPER}, {{name: Oda, location: Vault}}]\nitems: [{LOCKED_IN}]",
        f"characters: [{VESPER}, {{name: Oda, location: Hall}}]\n"
        "items: [{name: key, owner: Oda, belongs_to: Oda, price: 9, hidden: true}]",
        f"{ALONE}items: [{LOCKED_IN}]\ntriggers: [{{on: {{did: sing}}, then: {{set: [gate, locked, false]}}}}]",
        f"{ALONE}items: [{{name: key}}]\ntriggers: [{{on: {{did: sing, by: '?x'}}, then: {{give: key, to: '?x'}}}}]",
        f"{ALONE}items: [{{name: key}}]\n"
        "triggers: [{on: {did: sing}, then: {schedule: [{set: [key, location, Hall]}], after: 5}}]",
        f"{ALONE}items: [{LOCKED_IN}]\n"
        f"triggers: [{{on: {{did: sing, by: '?x'}}, then: {{set: ['?x', location, Vault]}}}}]",
        f"{ALONE}items: [{LOCKED_IN}]\n"
        "triggers: [{on: {did: pull, thing: '?door'}, then: {set: ['?door', locked, false]}}]",
        f"{ALONE}items: [{LOCKED_IN}, {{name: bar, location: Hall, effects: [{{target: gate, "
        f"sets: [[gate, locked, false]]}}]}}]",
        f"{ALONE}items: [{LOCKED_IN}, {{name: ring, owner: Vesper, "
        f"effects: [{{sets: [['?actor', location, Vault]]}}]}}]",
        f"{ALONE}items: [{LOCKED_IN}]\nprologue: [{{sets: [[key, location, Hall]]}}]",
        f"{ALONE}items: [{{name: key, inside: casket}}, {{name: casket, inside: chest, {BOX}, key: pin}},"
        f"{{name: chest, location: Hall, {BOX}, key: bar}}, {{name: pin, inside: chest}}, "
        f"{{name: bar, location: Hall}}]",
        f"{ALONE}items: [{{name: key, inside: chest}}, {{name: chest, location: Hall, {BOX}}}]",
        f"{ALONE}items: [{{name: key, inside: egg}}, {{name: egg, location: Hall, {BOX}, key: key, tags: [food]}}]",
        "characters: [{name: Oda, location: Hall}]\nitems: [{name: key, location: Hall}]",
        f"items: [{LOCKED_IN}]",
    ],
    ids=[
        *("held inside", "someone inside", "for sale", "unlocked", "given", "set later", "carried in", "any door"),
        *("an effect", "a ring", "the prologue", "nested", "keyless", "eaten open", "no player", "nobody"),
    ],
)
def test_there_is_a_way(notes, rest):
    assert [each for each in notes(HOUSE + rest) if "Vault" in each or "gate" in each or "get the key" in each] == []


def test_two_keys_behind_each_others_doors_are_one_fault_unless_either_is_free(notes):
    world = f"""
        locations: [{{name: Hall}}, {{name: Attic}}, {{name: Cellar}}]
        passages:
          - {{name: hatch, from_location: Hall, to_location: Attic, locked: true, key: iron key}}
          - {{name: trap, from_location: Hall, to_location: Cellar, locked: true, key: brass key}}
        characters: [{VESPER}]
        items: [{{name: iron key, location: Cellar}}, {{name: brass key, location: Attic}}]
    """
    assert notes(world) == [
        "line 7: items[0]: Nobody can get the iron key: the iron key is in the Cellar, the Cellar is behind the trap, "
        "the trap needs the brass key, the brass key is in the Attic, the Attic is behind the hatch, "
        "and the hatch needs the iron key."
    ]
    assert notes(world.replace("location: Cellar}", "location: Hall}")) == []


def test_a_key_in_its_own_chest(notes):
    items = f"items: [{{name: chest, location: Hall, {BOX}, key: key}}, {{name: key, inside: chest}}]"
    (note,) = notes(HOUSE + ALONE + items)
    assert "the key is in the chest, and the chest needs the key. That also rules out the Vault" in note


def test_a_one_way_exit_is_followed_one_way(notes):
    assert notes(f"locations: [{{name: Hall, exits: [{{to: Pit, one_way: true}}]}}, {{name: Pit}}]\n{ALONE}") == []
    (note,) = notes(f"locations: [{{name: Hall}}, {{name: Ledge, exits: [{{to: Hall, one_way: true}}]}}]\n{ALONE}")
    assert note == "line 2: locations[1]: No player can get to the Ledge: no way leads there."


def test_a_key_cannot_be_brought_up_a_chute_but_can_be_brought_down(notes):
    def world(rooms):
        house = HOUSE.replace("{name: Hall}", rooms)
        return f"{house}characters: [{VESPER}, {{name: Oda, location: Side}}]\nitems: [{{name: key, location: Side}}]"

    (note,) = notes(world("{name: Hall, exits: [{to: Side, one_way: true}]}, {name: Side}"))
    assert note.startswith(
        "line 3: passages[0].locked: Nothing can unlock the gate: nobody can bring the key to the gate"
    )
    (note,) = notes(world("{name: Hall}, {name: Side, exits: [{to: Hall, one_way: true}]}"))
    assert note == "line 2: locations[1]: No player can get to the Side: no way leads there."


def test_all_that_lies_behind_one_door_is_one_note(notes):
    cellars = [{"name": f"Cellar {n}", "connections": [f"Cellar {n - 1}" if n else "Vault"]} for n in range(300)]
    world = {
        "name": "Deep",
        "locations": [{"name": "Hall"}, {"name": "Vault"}, *cellars],
        "passages": [{"from_location": "Hall", "to_location": "Vault", "locked": True, "key": "key"}],
        "characters": [{"name": "Vesper", "role": "Player", "location": "Hall"}],
        "items": [{"name": "key"}, *({"name": f"gem {n}", "location": f"Cellar {n}"} for n in range(300))],
        "triggers": [{"when": [["gem 7", "location", "Vesper"]], "then": {"tell": "It gleams."}}],
    }
    (note,) = notes(world)
    assert note.startswith("items[0]: Nobody can get the key: it is nowhere")
    assert note.endswith("and 598 more.")


def test_the_root_may_be_the_trigger_that_would_have_opened_the_way(notes):
    items = "items: [{name: key, location: Vault}, {name: lever, location: Hall, properties: {pulled: false}}]\n"
    (note,) = notes(
        f"{HOUSE}{ALONE}{items}triggers: [{{when: [[lever, puled, true]], then: {{set: [gate, locked, false]}}}}]"
    )
    assert note == (
        "line 6: triggers[0].when: The trigger 'trigger 1' can never fire: nothing sets 'puled'. "
        "Did you mean 'pulled'? That also rules out the Vault, the key and unlocking the gate."
    )


def test_what_is_only_spoken_of_is_let_be_until_something_needs_it(notes):
    world = f"""
        locations: [{{name: Hall}}, {{name: London}}]
        characters: [{VESPER}, {{name: Oda, location: Hall}}, {{name: King}}]
        items: [{{name: treaty}}, {{name: crown, owner: King}}]
        lore: [[king, location, london]]
        rules: [{{on: {{asked: treaty}}, then: {{say: Burnt.}}}}]
    """
    assert notes(world) == []
    needed = notes(world + "    endings: [{text: Won., won: true, accused: King, holding: [treaty]}]")
    assert [each.split(": ")[1] for each in needed] == ["characters[2]", "items[0]", "endings[0].accused"]


def test_what_the_prologue_used_up_is_no_slip(notes):
    items = "items: [{name: potion, owner: Vesper, effects: [{text: Glug., consumes: true}]}]\n"
    prologue = "prologue: [{actor: Vesper, action: use_item, parameters: {item_id: potion}}]"
    assert notes(f"locations: [{{name: Hall}}]\n{ALONE}{items}{prologue}") == []


def test_a_player_who_is_nowhere_is_the_one_fault(notes):
    (note,) = notes("locations: [{name: Hall}, {name: Attic}]\ncharacters: [{name: Vesper, role: Player}]")
    assert note.startswith("line 3: characters[0]: There is nowhere for Vesper to start: a player needs a `location`.")


def test_with_no_player_a_room_is_noted_only_if_nobody_can_enter(notes):
    people = "characters: [{name: Oda, location: Hall}, {name: Voss, location: Island}]"
    (note,) = notes(f"locations: [{{name: Hall}}, {{name: Island}}, {{name: Reef}}]\n{people}")
    assert "Nobody can get to the Reef" in note


@pytest.mark.parametrize("settings", ["{}", "{open_scene: true}"])
def test_a_world_with_no_rooms_is_one_scene(notes, settings):
    assert not notes(f"""
        settings: {settings}
        characters: [{{name: Robin, role: Player}}, {{name: Ilse}}]
        items: [{{name: letter}}]
        rules: [{{on: {{shown: letter}}, then: {{say: Oh.}}}}, {{on: {{meets: Robin}}, then: {{say: Hello.}}}}]
    """)


def test_an_open_scene_may_grow_any_way(reviewed):
    found = reviewed(f"{HOUSE}{ALONE}items: [{LOCKED_IN}]\nsettings: {{open_scene: true}}")
    assert (found.notes, found.unchecked) == ([], "a player may add to an open scene")
