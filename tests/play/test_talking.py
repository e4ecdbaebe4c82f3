import pytest
from play_house import Game

from aether import Fact

LAST_NIGHT = 1200, 1799


@pytest.fixture(autouse=True)
def _knowledge(game: Game) -> None:
    game.world.metadata.intro = "Edith has mislaid a dagger."
    game.world.declare_attribute("killer", wording="{value} [kill] {subject}")
    for fact in (Fact("vault", "word", "quince"), Fact("theft", "culprit", "mara"), Fact("mara", "guilty", True)):
        game.world.characters["ada"].learn(fact)


def fact_in(game: Game, line: str, field: str) -> Fact | None:
    given = game.did(line)[0][1][field]
    return given and Fact(**{**given, "at": tuple(given["at"]) if isinstance(given["at"], list) else given["at"]})


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("the dagger is in the study", Fact("dagger", "location", "study")),
        ("that the hat isn't in the chest", Fact("hat", "location", "chest", denied=True)),
        ("the hat's in the garden", Fact("hat", "location", "garden")),
        ("Arthur has the iron key", Fact("iron_key", "location", "arthur")),
        ("you do not have the hat", Fact("hat", "location", "mara", denied=True)),
        ("I was in the garden at 11 pm", Fact("ada", "location", "garden", 1380)),
        ("I was never in the shed last night", Fact("ada", "location", "shed", LAST_NIGHT, True)),
        ("Arthur was here between 10 and 11 pm", Fact("arthur", "location", "hall", (1320, 1380))),
        ("Arthur was in the shed ten minutes ago", Fact("arthur", "location", "shed", 1910)),
        ("the chest is not locked", Fact("chest", "locked", False)),
        ("Edith is dead", Fact("edith", "status", "dead")),
        ("Arthur killed Edith", Fact("edith", "killer", "arthur")),
        ("Arthur didn't kill Edith", Fact("edith", "killer", "arthur", denied=True)),
        ("the vault word is Medlar", Fact("vault", "word", "Medlar")),
        ("Arthur is the culprit", Fact("theft", "culprit", "arthur")),
        ("Arthur is guilty", Fact("arthur", "guilty", True)),
        ("about the vault", Fact("vault", "word", "quince")),
        ("it is a fine day", None),
    ],
)
def test_statements_become_claims(game: Game, words: str, claim: Fact | None) -> None:
    assert fact_in(game, f"tell Mara {words}", "claim") == claim


@pytest.mark.parametrize(
    ("words", "about"),
    [
        ("where the dagger is", Fact("dagger", "location")),
        ("where's the hat?", Fact("hat", "location")),
        ("who has the hat", Fact("hat", "location")),
        ("where were you at 11 pm", Fact("arthur", "location", at=1380)),
        ("where he was between 22:00 and 23:00", Fact("arthur", "location", at=(1320, 1380))),
        ("where Mara was last night", Fact("mara", "location", at=LAST_NIGHT)),
        ("where he was at 1 last night", Fact("arthur", "location", at=1500)),
        ("where he was at midnight", Fact("arthur", "location", at=1440)),
        ("where he was at nine fifteen last night", Fact("arthur", "location", at=1275)),
        ("where he was at nine forty five last night", Fact("arthur", "location", at=1305)),
        ("where he was at half past nine last night", Fact("arthur", "location", at=1290)),
        ("where he was at a quarter to midnight", Fact("arthur", "location", at=1425)),
        ("where he was from ten to eleven last night", Fact("arthur", "location", at=(1320, 1380))),
        ("where he was between nine and ten past nine pm", Fact("arthur", "location", at=(1260, 1270))),
        ("about last night", Fact("arthur", "location", at=LAST_NIGHT)),
        ("whether Mara has the hat", Fact("hat", "location", "mara")),
        ("were you in the shed at 7:15?", Fact("arthur", "location", "shed", 1875)),
        ("who killed Edith", Fact("edith", "killer")),
        ("did Mara kill Edith?", Fact("edith", "killer", "mara")),
        ("what the vault word is", Fact("vault", "word")),
        ("who is the culprit", Fact("theft", "culprit")),
        ("about the weather", None),
    ],
)
def test_questions_ask_for_facts(game: Game, words: str, about: Fact | None) -> None:
    assert fact_in(game, f"ask Arthur {words}", "about") == about


def test_a_claim_is_believed_and_a_question_is_answered(game: Game) -> None:
    game.play("tell Mara the dagger is in the study")
    belief = game.world.characters["mara"].belief("dagger", "location")
    assert belief is not None
    assert (belief.value, belief.tellers) == ("study", ["ada"])

    game.world.characters["arthur"].learn(Fact("dagger", "location", "cellar"))
    result = game.play("Arthur, where is the dagger?")
    assert [line.character_id for line in result.dialogue] == ["ada", "arthur"]
    assert "Cellar" in result.dialogue[1].text
    assert "The silver dagger is in the Cellar. (says Arthur Penn)" in game.text("think about the dagger")


def test_asking_after_an_unmet_thing_does_not_show_its_name(game: Game) -> None:
    assert game.play("ask Mara where the dagger is").dialogue[0].text == "Can you tell me where the dagger is?"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("say I will go and take the hat. Really.", "I will go and take the hat. Really."),
        ('say "go to bed. Take the hat" to Mara', "go to bed. Take the hat"),
        ("whisper to mara {actor} [be] 100%", "{actor} [be] 100%"),
        ("Mara, good evening", "good evening"),
    ],
)
def test_speech_is_kept_as_typed(game: Game, line: str, words: str) -> None:
    result = game.play(line)
    assert result.dialogue[0].text == words
    assert words in result.text
    assert words not in (result.narrative or "")


def test_notes_show_sources_and_a_caught_lie_and_take_no_turn(game: Game) -> None:
    alibi = Fact("arthur", "location", "library", at=(1320, 1380))
    game.aether.act(game.world, "arthur", "say_to", target_character_id="ada", claim=alibi, truthfulness="lie")
    assert "Arthur Penn was in the Library from 22:00 to 23:00. (says Arthur Penn)" in game.text("notes")
    assert "You catch Arthur Penn in a lie" in game.text("open chest, read letter")
    result = game.play("notes")
    assert "in the Garden from 22:00 to 23:00. (from the letter)" in result.text
    assert "(says Arthur Penn, not believed)" in result.text
    assert "Lies caught:\n- You caught Arthur Penn" in result.text
    assert not result.took_turn


def test_a_message_reaches_an_acquaintance_in_another_room(game: Game) -> None:
    game.aether.use("messages")
    assert not game.play("message edith the hat is in the shed").took_turn
    game.world.characters["ada"].update_relationship("edith", 0.5)
    assert fact_in(game, "message edith the hat is in the shed", "claim") == Fact("hat", "location", "shed")


def test_a_line_in_quotes_is_speech_to_whoever_it_hails(game):
    assert game.text('"Mara, are you well?"').startswith("You ask Mara, “Mara, are you well?”")
    assert not game.play('"Good evening."').took_turn
    assert game.text("Arthur").startswith("You say to Arthur Penn, “Good evening.”")


def test_a_reported_question_is_put_in_the_second_person(game):
    for reported, put in (
        ("how she feels", "how you feel"),
        ("why she worries", "why you worry"),
        ("where she goes", "where you go"),
    ):
        assert f"Can you tell me {put}?" in game.text(f"ask Mara {reported}")


def test_a_wording_with_no_words_of_its_own_does_not_swallow_every_sentence(game):
    game.world.declare_attribute("pastime", many=True, wording="{subject} {value}")
    assert game.did('ask Mara "Do you like it here?"')[0][1]["about"] is None


def test_a_way_may_be_named_before_the_place(game):
    game.play("go back to the library")
    assert game.holder("ada") == "library"
