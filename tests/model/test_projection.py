import pytest
from play_house import Game

from aether import Aether, AetherValidationError, Fact, SemanticState, SemanticValidator
from aether.content import load_scenario
from aether.modules import standard_modules


def test_a_word_reaches_the_projections_of_those_who_heard_it_and_no_other() -> None:
    game = Game()
    game.play('say "the vault word is quince"')
    holding = [who for who in game.world.characters if "quince" in game.aether.project(game.world, who).render()]
    assert holding == ["ada", "arthur", "mara"]


@pytest.mark.parametrize("scenario", ["manor", "town"])
@pytest.mark.parametrize("budget", [100, 1000])
def test_every_projection_is_valid_and_reading_it_changes_nothing(scenario: str, budget: int) -> None:
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, scenario)
    aether.tick(world, 20)
    before = world.digest()
    for who in world.characters:
        assert SemanticValidator(world, budget).validate(aether.project(world, who, token_budget=budget)).errors == []
    assert world.digest() == before


def test_a_secret_is_left_out_only_for_those_it_is_kept_from() -> None:
    game = Game()
    arthur = game.world.characters["arthur"]
    arthur.add_secret(Fact("vault", "word", "quince"), shared_with=["mara"])
    arthur.remember("I chose quince myself.", importance=0.9)
    arthur.identity.background = "Born at sea. He is proud of quince."
    assert game.aether.project(game.world, arthur, listeners=["mara"]).render().count("quince") == 3
    guarded = game.aether.project(game.world, arthur, listeners=["mara", "ada"]).model_dump_json()
    assert "quince" not in guarded and "Born at sea" in guarded


def test_doubts_are_doubts_and_old_memories_have_their_age() -> None:
    game = Game()
    mara = game.world.characters["mara"]
    mara.learn(Fact("dagger", "location", "cellar"), confidence=0.4)
    mara.memory.pin(mara.remember("The boat sank.").id)
    game.world.clock.day += 9
    text = game.aether.project(game.world, mara).render()
    assert "The boat sank. (9 days ago)" in text
    mara.learn(Fact("dagger", "location", "shed"), confidence=0.4)
    assert "The silver dagger is in the Shed. (doubtful)" in game.aether.project(game.world, mara).render()


def test_a_small_budget_keeps_what_bears_on_the_subject() -> None:
    game = Game()
    mara = game.world.characters["mara"]
    mara.remember("The lighthouse keeper owes me money.", importance=0.3)
    for number in range(60):
        mara.remember(f"I polished spoon {number}.", importance=0.6)
    assert "lighthouse" not in game.aether.project(game.world, mara, token_budget=150).render()
    assert "lighthouse" in game.aether.project(game.world, mara, token_budget=150, about="lighthouse").render()
    with pytest.raises(AetherValidationError, match="from 100 up"):
        game.aether.project(game.world, mara, token_budget=5)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Arthur (arthur) went to the general store, an event of note.", None),
        ("I hold brass_key.", "the id 'brass_key'"),
        ("See event_0123456789ab.", "the id"),
        ("My EntityId is secret.", "engine's word"),
        ("word " * 1000, "the budget is 1000"),
    ],
)
def test_the_validator_refuses_the_engine_and_not_prose(text: str, error: str | None) -> None:
    state = SemanticState(identity=["I am Mara."], situation=[text])
    result = SemanticValidator(Game().world).validate(state)
    assert result.is_valid if error is None else error in result.errors[0]
    assert "It holds no belief and no memory." in result.warnings


def test_the_validator_wants_an_identity_and_a_situation() -> None:
    assert SemanticValidator().validate(SemanticState()).errors == ["The identity is empty.", "The situation is empty."]
