"""What the people of the manor make of a kind detective, and of a bully."""

import pytest

from aether import Aether
from aether.content import load_scenario

FIND_THE_JEWEL = "go to cellar; search; take halcyon; go to hall"
KIND = (
    "go to cellar; search; take tumbler; go to hall; give tumbler to arthur; e; search; take signal book; "
    "go to library; give signal book to mara; search; take manuscript; go to kitchen; give manuscript to edith; wait"
)
BULLYING = (
    "threaten arthur; threaten arthur; ask arthur where he was at 9:15; "
    "n; threaten edith; ask edith where she was at 9:15; wait; wait until 22:15"
)


@pytest.fixture
def play():
    aether = Aether()
    world = load_scenario(aether, "manor")
    session = world.create_session()

    def typed(*scripts):
        turns = [aether.interact(world, session, line) for line in "; ".join(scripts).split("; ")]
        assert [turn.text for turn in turns if not turn.took_turn or turn.report.reject_reasons] == []
        return "\n".join(turn.text for turn in turns)

    return typed


def test_kindness_opens_every_secret_and_wins_the_house(play):
    story = play(KIND)
    assert all(words in story for words in ("1868 Madeira", "His name is Tom", "Eleven novels", "seed cake"))
    assert "Who Asked Nicely" in play(FIND_THE_JEWEL, "wait until 22:31", "accuse lucian")


def test_fear_opens_two_secrets_and_loses_the_house(play):
    story = play(BULLYING)
    assert all(words in story for words in ("1868 Madeira", "I saw the doctor", "has made up its mind"))
    assert "His name is Tom" not in play("go to library; threaten mara; threaten mara; ask mara where she was at 9:15")
    assert "make you a partner" in play(FIND_THE_JEWEL, "wait until 22:31", "accuse lucian")


def test_one_threat_only_freezes_the_butler(play):
    assert "I could not say." in play("threaten arthur; ask arthur where he was at 9:15")


@pytest.mark.parametrize(
    ("deed", "answer"),
    [
        ("show halcyon to arthur", "Oh, thank God"),
        ("give halcyon to arthur", "never been allowed to hold it"),
        ("w; tell mara that I found the halcyon", "the bishop is on again"),
    ],
)
def test_finding_the_jewel_matters(play, deed, answer):
    assert answer in play("wait until 22:13", FIND_THE_JEWEL, deed)


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("n; take key; ask edith who took the key", "You did, as you know very well."),
        (
            "e; search; take signal book; w; w; show signal book to mara; ask mara who is Tom",
            "light on Gannet Rock. We",
        ),
        ('"Arthur, did you have a happy childhood?"', "I came at fifteen"),
        ("Arthur, follow me; w", "Arthur comes in"),
        ("w; search", "Do they train you"),
        ("bribe arthur with five pounds", "One tips on leaving"),
        ("s; open coat; take iron key; n; show iron key to lucian; wait", "we are looking for a thief"),
    ],
)
def test_people_answer_for_themselves(play, script, answer):
    assert answer in play(script)


def test_the_thief_is_calm_until_he_thinks_that_you_know(play):
    assert "Pulse sixty-four" in play("ask lucian how he is")
    play("tell lucian that he took the halcyon")
    assert "A little warm" in play("ask lucian how he is")


def test_someone_who_is_being_interviewed_takes_leave_before_going(play):
    play("w; wait until 22:24")
    interview = play("ask mara about dinner; ask mara about arthur; ask mara about edith; ask mara about herself")
    assert "Mara leaves" not in interview
    parting = play("wait 4")
    assert parting.index("wanted by a fern") < parting.index("Mara leaves")
