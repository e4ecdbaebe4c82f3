"""The bundled mystery, played as a person would type it."""

import pytest

from aether import Aether
from aether.content import load_scenario

THE_WITNESS = "w; search; take manuscript; e; n; show manuscript to edith; wait; s"
THE_LOCK = "n; take key; s; w; unlock door; open door; n; use loupe on case; x point; s; e"
THE_CHEST = "s; open coat; take iron key; n; u; unlock chest; open chest; take lancet; x lancet; d"
THE_CELLAR = "wait until 22:28; n; d; search; take halcyon; u; s"


class Game:
    def __init__(self) -> None:
        self.aether = Aether()
        self.world = load_scenario(self.aether, "manor")
        self.session = self.world.create_session()
        self.player = self.world.characters["player"]

    def play(self, *scripts: str) -> str:
        """Everything that was said to the player."""
        said = []
        for command in "; ".join(scripts).split("; "):
            result = self.aether.interact(self.world, self.session, command, actor_id="player")
            assert result.took_turn, (command, result.narrative)
            assert not result.report.reject_reasons, command
            said += [line.text for line in result.dialogue]
        return "\n".join(said)

    def accuse(self, suspect: str):
        assert self.aether.act(self.world, self.player, "accuse", suspect_id=suspect).accepted
        return self.world.ending


def test_the_whole_case_can_be_made():
    game = Game()
    game.play("ask lucian where he was at 9:15", THE_LOCK, THE_CHEST, THE_CELLAR)
    assert "Yes, I took it" in game.play("show lancet to lucian")
    ending = game.accuse("lucian")
    assert ending.won
    assert "wedding card" in ending.text


def test_a_witness_and_the_jewel_are_proof_too():
    game = Game()
    game.play(THE_WITNESS, THE_CELLAR)
    assert game.accuse("lucian").won


def test_the_thief_without_the_jewel_is_half_a_triumph():
    game = Game()
    game.play(THE_LOCK, THE_CHEST, "wait until 22:30")
    ending = game.accuse("lucian")
    assert ending.won
    assert "nine days" in ending.text


def test_the_right_name_with_no_proof_loses():
    ending = Game().accuse("lucian")
    assert not ending.won
    assert "And your evidence?" in ending.text


def test_the_jewel_alone_does_not_prove_who_took_it():
    game = Game()
    game.play(THE_CELLAR)
    ending = game.accuse("lucian")
    assert not ending.won
    assert "You have the Halcyon" in ending.text


@pytest.mark.parametrize(("suspect", "way"), [("arthur", "wait"), ("mara", "w"), ("edith", "n")])
def test_accusing_the_innocent_loses(suspect, way):
    game = Game()
    game.play(way)
    ending = game.accuse(suspect)
    assert (ending.won, ending.accused) == (False, suspect)


def test_only_the_hidden_cook_saw_the_thief_go_in():
    people = Game().world.characters.values()
    beliefs = {who.id: who.belief("lucian", "location", at=21 * 60 + 15) for who in people}
    assert [who for who, belief in beliefs.items() if belief and belief.value == "study"] == ["edith", "lucian"]


def test_a_document_breaks_the_false_alibi():
    game = Game()
    assert "Conservatory from nine until half past" in game.play("ask lucian about his alibi")
    assert game.player.relationships.get("lucian").suspicion == 0
    game.play("e; search; read signal book")
    assert game.player.relationships.get("lucian").suspicion > 0


@pytest.mark.parametrize(
    ("suspect", "way", "cover", "proof", "truth"),
    [
        ("arthur", "wait", "Kitchen", "n; d; search; take tumbler; u; s; show tumbler to arthur", "Madeira"),
        ("mara", "w", "Library", "e; e; search; take signal book; w; w; show signal book to mara", "Tom"),
        ("edith", "n", "Kitchen", THE_WITNESS.replace("w;", "s; w;", 1), "novels"),
    ],
    ids=["arthur", "mara", "edith"],
)
def test_the_innocent_lie_too_until_they_are_found_out(suspect, way, cover, proof, truth):
    game = Game()
    alibi = game.play(way, f"ask {suspect} about alibi")
    assert f"I was in the {cover}" in alibi
    assert truth not in alibi
    assert truth in game.play(proof)


def test_left_alone_the_thief_hides_the_evidence_where_it_can_still_be_found():
    game = Game()
    game.aether.tick(game.world, 80)
    hidden = {name: (game.world.items[name].holder_id, game.world.items[name].hidden) for name in ("halcyon", "lancet")}
    assert hidden == {"halcyon": ("cellar", True), "lancet": ("conservatory", True)}


def test_a_caught_liars_confession_comes_out_whole_and_is_believed():
    game = Game()
    game.play("ask lucian about his whereabouts; e; search; read signal book; w", THE_CHEST, "wait until 22:30")
    said = game.play("show lancet to lucian")
    assert "Yes, I took it" in said
    assert "abide ferns" in said
    belief = game.player.belief("lucian", "location", at=21 * 60 + 15)
    assert (belief.value, belief.status, belief.confidence) == ("study", "active", 0.9)
    game.play("I accuse Lucian of stealing the Halcyon")
    assert game.world.ending.won


def test_saying_where_someone_was_does_not_make_one_forget_it():
    game = Game()
    assert "He was in the Cellar at a quarter past nine" in game.play("n; ask edith where arthur was at 9:15")
    assert "He was not in the Kitchen" in game.play("ask edith if arthur was in the kitchen at 9:15")


def test_the_thief_does_not_lie_about_where_a_thing_is_that_he_was_just_shown():
    game = Game()
    game.play(THE_CELLAR, "show halcyon to lucian")
    assert "You have the Halcyon yourself." in game.play("ask lucian where the halcyon is")


def test_the_tide_ends_the_story():
    game = Game()
    game.play("wait until 1:59 am")
    assert game.world.ending is None
    game.play("wait 10")
    assert (game.world.ending.won, game.world.clock.minute_of_day) == (False, 120)
    game.aether.undo(game.world, game.session)
    assert game.world.ending is None


def test_the_town_has_the_rules_that_its_confessions_need():
    aether = Aether()
    world = load_scenario(aether, "town")
    session = world.create_session()
    result = aether.interact(world, session, "go to the mill. search. show weight to osric", "nell")
    assert "An ounce in the pound" in result.text
