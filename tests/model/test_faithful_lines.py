"""A reworded line may be put as a person would put it, so long as it asserts the same."""

from collections.abc import Iterator
from threading import Event

import pytest
from model_house import scripted
from play_house import Game

from aether import Fact, PresentationCallbacks
from aether.ai.client import NoReply
from aether.ai.flourishes import Manner
from aether.ai.prose_checks import Censor

HAT = "The hat is in the Hall."
ALIBI = "I was in the Library from 21:00 to 21:30."
OATH = "By the Deep Mother's teeth"
MANNER = Manner(
    f'User: Nice weather.\nMara: "{OATH}, lad, this is but a sneeze! Edith did it. Tomas is dead. Salt and Thunder!"',
    "She grew up in Trieste, by the Marigold, and swears by Saint Orrin's beard.",
)


@pytest.fixture(scope="module")
def censor() -> Censor:
    return Censor(Game().world)


@pytest.mark.parametrize(
    ("spoken", "voiced"),
    [
        (HAT, f"{HAT} Do try not to spoil it."),
        (HAT, "The hat is in the Hall, and don’t you touch it."),
        (HAT, f"{HAT} Don't crush the hat."),
        (HAT, "The hat is in the Hall, no doubt."),
        (HAT, "The hat is in the Hall, isn't it?"),
        (HAT, "The hat is in the Hall, not that it's any of your business."),
        ("The hat is not in the Hall.", "The hat isn't in the Hall, so don't ask."),
        (ALIBI, "I was in the Library from nine until half past."),
        (ALIBI, "I was in the Library between nine o'clock and half past nine in the evening."),
        (ALIBI, "I was in the Library from 9 pm to 9:30 pm."),
        (ALIBI, "I was in the Library from nine to nine-thirty."),
        (ALIBI, "From 21:00 to 21:30 I was in the Library."),
        ("I left at 22:50.", "I left at ten to eleven."),
        ("I was there from nine until half past.", "Oh, I was there from nine to half past nine."),
        ("I left at ten past nine.", "Well, I left at 10 past 9."),
        ("I saw it in the Hall half an hour ago.", "Why, I saw it in the Hall half an hour ago, dear."),
        ("You have the hat.", "But you have the hat yourself!"),
        ("I left at 23:45.", "I left at a quarter to midnight."),
        ("I left at 08:05.", "I left at five past eight."),
        ("I slept from 22:00 to 23:00.", "I slept from ten to eleven."),
        ("It costs 125 crowns.", "It costs a hundred and twenty-five crowns."),
        ("It costs three crowns.", "It costs 3 crowns."),
        (HAT, f"{OATH}, the hat is in the Hall!"),
        (HAT, f"Salt and Thunder! {HAT}"),
        (HAT, "The hat is in the Hall, by Saint Orrin's beard."),
        (HAT, "Good Lord, the hat is in the Hall."),
    ],
)
def test_the_same_assertion_in_a_persons_words_is_shown(censor: Censor, spoken: str, voiced: str) -> None:
    assert censor.speech(voiced, spoken, "", MANNER) is None


@pytest.mark.parametrize(
    ("spoken", "voiced"),
    [
        (HAT, f"{HAT} Don't believe it."),
        (HAT, f"{HAT} Don't be so sure."),
        (HAT, f"{HAT} That is not true."),
        (HAT, f"{HAT} No more."),
        (HAT, "Don't look for the hat in the Hall."),
        (HAT, "Don't tell me the hat is in the Hall."),
        (HAT, "Don't pretend the hat is in the Hall."),
        (HAT, "The hat is no more in the Hall."),
        ("The hat is not in the Hall.", "The hat is in the Hall, no doubt."),
        ("The hat is not in the Hall.", f"{HAT} Do try not to spoil it."),
        ("Touch the hat.", "Don't touch the hat."),
        ("Don't touch the hat.", "Touch the hat, and don't dawdle."),
        (ALIBI, "I was in the Library from ten until half past."),
        (ALIBI, "I was in the Library from nine until half past ten."),
        (ALIBI, "I was in the Library from half past nine until nine."),
        (ALIBI, "I was in the Library from nine in the morning until half past."),
        (ALIBI, "I was in the Library from nine until a quarter past."),
        ("I left at 21:00.", "I left at half past nine."),
        ("I left at 21:00.", "I left at ten to nine."),
        ("I left at 21:00.", "I left at 9 a.m."),
        ("I slept from 22:00 to 23:00.", "I slept at ten to eleven."),
        ("It costs 20 crowns.", "It costs twenty-one crowns."),
        ("It costs 2 crowns.", "It costs two hundred crowns."),
        ("The old hat costs three crowns.", "The old hat costs four crowns."),
        (HAT, "By the High Father's teeth, the hat is in the Hall!"),
        (HAT, "The hat is in the Hall, by the Marigold."),
        (HAT, "The hat is in the Hall, in Trieste."),
        (HAT, "The hat is in the Hall, Edith did it."),
        (HAT, "The hat is in the Hall, Tomas is dead."),
        (HAT, "The hat is in the Hall, with the Deep Mother."),
        ("I left the Hall at ten past nine.", "I left the Hall at ten to nine."),
        ("I saw the hat in the Hall half an hour ago.", "I saw the hat in the Hall an hour ago."),
        ("You have the hat.", "I have the hat."),
        ("It is right here.", "It is right behind the door."),
    ],
)
def test_another_assertion_is_refused(censor: Censor, spoken: str, voiced: str) -> None:
    assert censor.speech(voiced, spoken, "", MANNER)


@pytest.mark.parametrize("swearer", ["mara", "edith"])
def test_an_oath_must_be_the_speakers_own(swearer: str) -> None:
    voiced = f"{OATH}, I was in the Library from nine until half past nine last night."
    game, _ = scripted(voice=voiced)
    game.world.characters[swearer].personality.speaking_style = MANNER.speech
    game.world.characters["mara"].learn(Fact("mara", "location", "library", at=(1260, 1290)))
    assert (game.play("ask Mara where she was at 9:15 pm").dialogue[-1].text == voiced) == (swearer == "mara")


def test_reasoning_that_has_only_its_closing_tag_is_never_shown() -> None:
    game, _ = scripted(
        narrate=["The user wants a hat. ", "You take the hat. ", "Too plain. </th", "ink>\nYou lift", " the hat."],
        voice=["Keep it short. </think>", "Why, the hat is right here."],
    )
    for _ in range(2):
        deltas: list[str] = []
        result = game.play("take hat", callbacks=PresentationCallbacks(on_narrative_delta=deltas.append))
        assert deltas == [result.text] == ["You lift the hat."]
        game.aether.undo(game.world, game.session)
    assert game.play("ask Mara where the hat is").dialogue[-1].text == "Why, the hat is right here."


def test_reasoning_that_is_cut_off_before_its_closing_tag_is_not_shown() -> None:
    game, model = scripted(narrate="Hm.</think>You lift the umbrella.")
    game.play("take umbrella")
    model.script["narrate"] = ["You take the hat. ", "Too plain. ", NoReply("the reply was cut off")]
    assert game.text("take hat") == "You pick up the hat."


def test_a_reply_that_opens_as_narration_is_streamed_as_it_is_written() -> None:
    shown = Event()

    def waiting_to_be_read(_: str) -> Iterator[str]:
        yield "You lift the umbrella. "
        yield "It drips." if shown.wait(30) else ""

    game, _ = scripted(narrate=waiting_to_be_read)
    result = game.play("take umbrella", callbacks=PresentationCallbacks(lambda _: shown.set()))
    assert result.text == "You lift the umbrella. It drips."
