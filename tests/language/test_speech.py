"""The English of speech: pronouns, times, and a typed question turned to face its listener."""

import pytest

from aether.language.en import pronouns, telling_the_time, topics
from aether.language.en.parser.reported import to_the_listener
from aether.language.en.spoken_times import take_time
from aether.language.words import words_of

DAY = 1440
NOW = 3 * DAY + 22 * 60
NINE = NOW - 60


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("{x} owns it.", "you own it."),
        ("No. {x} has lost his nerve and is leaving.", "No. You have lost your nerve and are leaving."),
        ("Does {x} know? I think {x} never worries.", "Do you know? I think you never worry."),
        ("That is {x's} key, or it was {x}'s.", "That is your key, or it was yours."),
        ("Anything to do with {x} is my affair.", "Anything to do with you is my affair."),
        ("It is {x} who keeps her ladyship awake.", "It is you who keep her ladyship awake."),
        ("Stop, {x}! I saw {x} with {y}.", "Stop, {x}! I saw you with {y}."),
        ("So you are {x}. Hello {x}, or Miss {x} rather.", "So you are {x}. Hello {x}, or Miss {x} rather."),
    ],
)
def test_a_line_faces_its_listener(line, said):
    assert pronouns.in_line(line, ("x",)) == said


def test_someone_else_is_named_once():
    line = "It was {x}. {x} hit {y}, and I saw {x}."
    assert pronouns.in_line(line, ("y",), (("x", pronouns.SHE),)) == "It was {x}. She hit you, and I saw her."


@pytest.mark.parametrize(
    ("at", "said"),
    [
        (NINE, "at nine"),
        (NINE + 17, "at seventeen minutes past nine"),
        (NINE - 10, "at ten minutes to nine"),
        ((NINE, NINE + 30), "from nine until half past"),
        ((NINE + 10, NINE + 45), "from ten past nine until a quarter to ten"),
        (NINE - 720, "at nine this morning"),
        (NINE - DAY, "at nine last night"),
        (NINE - 2 * DAY, "at nine two nights ago"),
        (NOW + 120, "at midnight tonight"),
        (NOW + 14 * 60, "at noon tomorrow"),
        ((NINE - DAY, NINE - 720), "from nine last night until nine this morning"),
        ((3 * DAY - 240, 3 * DAY + 359), "last night"),
    ],
)
def test_a_time_is_told_as_people_tell_it(at, said):
    assert telling_the_time.when(at, NOW) == said


def test_a_time_that_is_told_can_be_typed_back_to_the_minute():
    for first in range(NOW - 2 * DAY + 480, NOW - 40, 7):
        for at in (first, (first, first + 20)):
            said = telling_the_time.when(at, NOW)
            assert take_time(words_of(said), NOW, past=True) == ([], at), said


def test_only_a_rounded_time_is_about():
    assert [telling_the_time.when(at, NOW, exact=False) for at in (NINE, NINE + 2)] == ["at nine", "at about nine"]


@pytest.mark.parametrize(
    ("minutes", "said"),
    [
        (1, "just now"),
        (30, "half an hour ago"),
        (55, "about an hour ago"),
        (DAY, "last night"),
        (3 * DAY, "three days ago"),
    ],
)
def test_an_age(minutes, said):
    assert telling_the_time.ago(NOW - minutes, NOW) == said


@pytest.mark.parametrize(
    ("typed", "put"),
    [
        ("what she's cooking", "what you're cooking"),
        ("what she's done with her key", "what you've done with your key"),
        ("why she's worried", "why you're worried"),
        ("if she'd seen him", "if you'd seen him"),
        ("was she there", "were you there"),
        ("doesn't she like it", "don't you like it"),
        ("why she always watches herself", "why you always watch yourself"),
        ("who told her about her ladyship", "who told you about her ladyship"),
        ("if it is hers", "if it is yours"),
        ("if she saw her", "if you saw her"),
        ("where mara keeps her key", "where mara keeps her key"),
        ("do you know where she is", "do you know where she is"),
    ],
)
def test_a_reported_question_faces_its_listener(typed, put):
    assert to_the_listener(typed, ["her"], {"mara": ["her"]}) == put


def test_a_listener_may_be_they():
    assert to_the_listener("where they've put their hat", ["them"], {}) == "where you've put your hat"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("theft", "the theft"),
        ("aunt", "your aunt"),
        ("dinner", "dinner"),
        ("comets", "comets"),
        ("bells", "the bells"),
        ("cooking", "cooking"),
        ("tom", "Tom"),
        ("my hat", "my hat"),
    ],
)
def test_a_bare_topic_gains_what_it_needs(typed, said):
    assert topics.in_full(typed, ["Theft! They say that Tom rang the bells."], "your") == said
