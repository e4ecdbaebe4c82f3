"""Worlds that differ only in who is behind the mask are equal for every witness."""

import random

import pytest
from masquerade import SUSPECTS, WITNESSES, Game, twin
from voice_house import Scene, said

from aether import Aether, Fact, ai
from aether.ai.projection import project
from aether.domain.tables import tables_of
from aether.insight.maps import Picture
from aether.modules import standard_modules
from aether.repositories import SQLiteStore
from aether.server.views import view_of

BY_THE_WEARER = [
    *("north", "south", "east", "west", "go to street", "go to street", "take all", "drop seal", "wait", "hide"),
    *("hello", "say I am in the Inn", "say I have the seal", "ask everyone where the seal is", "sleep", "wake up"),
    *("Oda, give me the bun", "buy bun", "haggle for the bun", "borrow 3 coins from Oda", "repay Oda", "sit on floor"),
    *(
        "promise Oda 2 coins",
        "bribe Brandt to keep quiet",
        "threaten Oda",
        "hit Oda",
        "whisper to Pip that I have the bun",
    ),
    *(
        "give seal to Pip",
        "show seal to Brandt",
        "pay Pip 1",
        "Oda, follow me",
        "search",
        "examine Pip",
        "smile at Pip",
    ),
    *("sell seal to Oda", "ask Pip where I was", "answer Pip I am not in the Vault", "lend 2 coins to Pip", "kiss Oda"),
]
BY_THE_WITNESS = [
    *("look", "notes", "wait", "search", "north", "south", "go to street", "go to {}", "examine {}", "talk to {}"),
    *("examine her", "examine him", "ask {} where the seal is", "{}, who are you?", "{}, give me the seal", "hit {}"),
    *("give apple to {}", "lend apple to {}", "pay {} 1", "lend 2 coins to {}", "tell Oda that {} has the seal"),
    *("ask Oda who {} is", "ask Oda about {}", "think about {}", "unmask {}", "wake {}", "follow {}", "wave to {}"),
    *(
        "bribe {}",
        "threaten {}",
        "promise {} 1 coin",
        "return seal",
        "buy seal from {}",
        "whisper to {} that I am in the Inn",
    ),
    *(
        "examine Vesper",
        "talk to Zed",
        "examine Red",
        "ask Oda where Vesper is",
        "Oda, give the bun to {}",
        "accuse {}",
    ),
]


def all_that_is_known_to(game, who):
    tables, world = tables_of(game.world), game.world
    records = [
        each
        for feed in (tables.episodes, tables.evidence, tables.sightings)
        for each in feed.shelves[who].rows.values()
    ]
    known = {name: getattr(tables, name).parts(who) for name in ("ties", "goals", "tried")}
    known |= {
        "secrets": tables.secrets.rows.get(who),
        "asked by": [each.speaker_id for each in game[who].open_questions],
    }
    known |= {"look": ai.describe(world, who), "mind": project(world, who).render(), "view": view_of(world, who)}
    known["map"] = Picture(world, game[who], author=False).drawn()
    if who == "pip":
        known["options"] = [(each.id, each.label, each.action.data) for each in game.aether.options(world, who)]
    # As text, so that the order within a mapping counts. No witness can read a record's `seq`.
    return [*(repr(each._replace(seq=0, stamp=None)) for each in records), *map(repr, known.items())]


def play_both(one, other, seed, called, turns=25):
    dice = random.Random(seed)
    for _ in range(turns):
        line = dice.choice(BY_THE_WEARER)
        one.turn(line, "vesper"), other.turn(line, "zed")
        line = dice.choice(BY_THE_WITNESS).replace("{}", called)
        told, retold = (each.turn(line, "pip") for each in (one, other))
        if any(each.world.truth(who, "guise") is None for each, who in ((one, "vesper"), (other, "zed"))):
            return False
        assert (told.text, told.dialogue) == (retold.text, retold.dialogue), line
    return True


@pytest.mark.parametrize(
    ("disguise", "called", "knows_faces"),
    [("mask", "the figure", True), ("mitre", "the Bishop", True), ("tabard", "the watchman", False)],
)
@pytest.mark.parametrize("seed", range(2))
def test_no_witness_can_tell_who_it_is(disguise, called, knows_faces, seed):
    one, other = (Game(twin(wearer, disguise, knows_faces)) for wearer in SUSPECTS)
    if play_both(one, other, seed, called):
        for who in WITNESSES:
            for in_one, in_other in zip(*(all_that_is_known_to(each, who) for each in (one, other)), strict=True):
                assert in_one == in_other, (who, in_one, in_other)


def test_the_comparison_can_fail():
    one, other = (Game(twin(wearer)) for wearer in SUSPECTS)
    one.type("take off mask"), other.type("take off mask", who="zed")
    assert all_that_is_known_to(one, "oda") != all_that_is_known_to(other, "oda")


@pytest.mark.parametrize("seed", range(3))
def test_a_story_of_guises_is_the_same_if_it_is_reloaded_at_every_turn(tmp_path, seed):
    dice, changes = random.Random(seed), ["wear mask", "wear mitre", "wear tabard", "take off mask", "say I am Pip"]
    lines = [dice.choice(changes if dice.random() < 0.3 else BY_THE_WEARER) for _ in range(30)]
    settings = {"knows_faces": bool(seed)}
    with SQLiteStore(tmp_path / "game.db") as store:
        unbroken, reloaded = Game(settings=settings), Game(aether=Aether(store=store), settings=settings)
        for line in lines:
            assert unbroken.type(line) == reloaded.type(line)
            reloaded.aether = Aether(store=store).use(*standard_modules())
            reloaded.world = reloaded.aether.load_world(reloaded.world.id)
            reloaded.sessions = {"vesper": next(iter(reloaded.world.sessions.values()))}
        assert unbroken.world.digest() == reloaded.world.digest()


def test_a_character_does_not_find_someone_whom_it_does_not_recognise():
    game = Game(items=[{"name": "bun", "owner": "Oda"}])
    game["oda"].learn(Fact("vesper", "location", "street"))
    game["oda"].add_goal("Feed her", want=Fact("bun", "location", "vesper"))
    game.type("wear mask", "east", "wait 3 minutes")
    assert game["oda"].has_item("bun")


def test_a_models_prompts_are_alike_and_a_wearers_reply_comes_from_the_guise():
    heard = []
    for wearer in SUSPECTS:
        scenario = twin(wearer)
        for person in scenario["characters"]:
            person["role"] = "Player" if person["name"].lower() == wearer else ""
        scene = Scene(scenario)
        scene.post("take seal")
        result = scene.post("Oda, do you know me?", said("Not in that thing.", heard=[("you", "mood", "bold")]))
        assert "masked figure" in scene.prompts[0]
        heard.append((scene.prompts[:], result.text))
    assert heard[0] == heard[1]

    scenario = twin("zed")
    for person in scenario["characters"]:
        person["role"] = "Player" if person["name"] == "Pip" else ""
    scene = Scene(scenario)
    result = scene.post("figure, is it far to the sea?", said("Two days on foot."))
    assert "disguised as a masked figure" in scene.prompts[0]
    assert ("masked_figure", "Two days on foot.") in [(line.character_id, line.text) for line in result.dialogue]
    assert "Zed" not in result.text
