import pytest

from aether import Aether, Fact
from aether.content import ScenarioLoadError, load_scenario
from aether.errors import AetherValidationError

THEFT = {"about": ["?x", "stole", "seal"], "truth": [["seal", "location", "?x"]], "heading": "Who stole it?"}
SEAL = {
    "name": "The Seal",
    "locations": [
        {"name": "Vault", "exits": {"south": "Lane"}},
        {"name": "Lane", "exits": {"south": "Road"}},
        {"name": "Road"},
    ],
    "characters": [
        {"name": "Vesper", "role": "Player", "location": "Lane", "beliefs": [["pip", "trade", "tinker"]]},
        {"name": "Ilse", "location": "Vault", "pronouns": "she/her"},
        {"name": "Oda", "location": "Lane", "factions": ["guild"]},
        {"name": "Tam", "location": "Lane", "factions": ["guild"]},
        {"name": "Pip"},
        {"name": "Bishop", "article": "the"},
    ],
    "settings": {"overhearing": False},
    "items": [
        {"name": "seal", "location": "Vault", "belongs_to": "Bishop"},
        {"name": "mask", "owner": "Vesper", "disguise": "a masked figure"},
    ],
    "rules": [{"name": "report a theft", "enabled": False}],
    "triggers": [{"when": ["vesper", "location", "road"], "then": {"end": "You are away.", "won": True}}],
}


def played(lines, *epilogue, **more):
    aether = Aether()
    world = load_scenario(aether, SEAL | {"epilogue": list(epilogue or [THEFT])} | more)
    session = world.create_session()
    for line in lines:
        result = aether.interact(world, session, line)
    return aether, world, session, result


def told(*arguments, **more):
    return played(*arguments, **more)[1].ending.text.split("\n\n")[1:]


def test_it_tells_who_saw_it_and_who_was_misled():
    assert told(["north", "take seal", "south", "say Pip stole the seal", "south"]) == [
        "Who stole it? Oda and Tam believed, wrongly, that Pip stole the seal. They had it from you. "
        "Ilse believed, rightly, that you stole the seal. She had been there when you picked up the seal. "
        "The Bishop never knew."
    ]


def test_a_guise_is_neither_right_nor_wrong_until_a_name_is_put_to_it():
    masked = ["wear mask", "north", "take seal"]
    assert "Ilse believed that the masked figure stole the seal." in told([*masked, "south", "south"])[0]
    (framed,) = told([*masked, "say the masked figure is Pip", "south", "south"])
    assert (
        "Ilse believed, wrongly, that Pip stole the seal. She took the masked figure to be Pip, and had been" in framed
    )


def test_a_story_is_traced_to_whoever_made_it_up():
    lie = {"who": "oda", "on": {"asked": "seal"}, "then": {"say": "Pip did it.", "claim": ["pip", "stole", "seal"]}}
    (paragraph,) = told(["ask Oda about the seal", "south"], rules=[lie])
    assert "Tam had it from Oda, who did not believe it." in paragraph


def test_whoever_was_talked_out_of_it_is_told_of():
    (paragraph,) = told(["north", "take seal", "south", "say I did not steal the seal", "south"])
    assert "Oda and Tam had been persuaded otherwise by you." in paragraph


def test_it_can_ask_only_a_faction_and_leave_out_what_nobody_believes():
    questions = [THEFT | {"who": "guild", "nobody": "The guild slept."}, THEFT | {"who": "guild", "nobody": ""}]
    assert told(["north", "take seal", "south", "south"], *questions) == ["Who stole it? The guild slept."]


def test_a_world_can_reword_it():
    assert told(["south"], templates={"epilogue.nobody": "Search me."}) == ["Who stole it? Search me."]


def test_it_is_shown_and_undone_with_the_ending():
    aether, world, session, result = played(["north", "take seal", "south", "south"])
    ending = world.ending
    assert ending.text.startswith("You are away.\n\nWho stole it?")
    assert ending.text in result.text
    aether.undo(world, session)
    assert world.ending is None
    aether.interact(world, session, "south")
    assert world.ending == ending


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        (THEFT | {"who": "gild"}, "no character or faction 'gild'"),
        (THEFT | {"truth": [["seal", "location", "?y"]]}, "Nothing gives ?y a value"),
        ({"about": "The well is dry"}, "a plain fact"),
    ],
)
def test_a_mistake_is_told_with_its_place(question, problem):
    with pytest.raises(ScenarioLoadError) as caught:
        load_scenario(Aether(), SEAL | {"epilogue": [question]})
    assert problem in str(caught.value)
    assert "epilogue[0]" in str(caught.value)


def test_a_denial_is_no_question():
    with pytest.raises(AetherValidationError, match="a plain fact"):
        Aether().create_world("Bare").add_epilogue(Fact("pip", "stole", "seal", denied=True))
