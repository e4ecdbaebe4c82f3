import pytest

from aether import Aether, Fact
from aether.domain.guises import Disguise
from aether.insight.truth.judge import Judge
from aether.modules import built_in_names, rules_for


class Vault:
    def __init__(self):
        self.aether = Aether().use(*rules_for(built_in_names(), ()))
        world = self.world = self.aether.create_world("Vault")
        for room in ("Vault", "Yard"):
            world.create_location(room, id=room.lower())
        world.connect_locations("vault", "yard")
        for name, room in (("Vesper", "vault"), ("Ilse", "yard"), ("Brandt", "yard")):
            world.create_character(name, role="Player", id=name.lower(), location_id=room)
        world.create_item("seal", id="seal", location_id="vault").belongs_to = "brandt"
        world.create_item("mask", id="mask", owner_id="vesper").disguise = Disguise("a heron", id="heron")
        self.aether.save(world)

    def do(self, who, verb, **parameters):
        result = self.aether.act(self.world, who, verb, **parameters)
        assert result.accepted, result

    def truth(self, *terms, **more):
        return Judge(self.world).truth_against(Fact(*terms, **more))


@pytest.fixture
def vault():
    return Vault()


def test_an_accusation_is_false_of_whoever_never_held_the_thing(vault):
    assert vault.truth("vesper", "stole", "seal") == "Vesper did not steal the seal."
    vault.do("vesper", "pick_up_item", item_id="seal")
    assert vault.truth("vesper", "stole", "seal") is None
    assert vault.truth("ilse", "stole", "seal") == "Ilse did not steal the seal. Vesper stole the seal."
    assert vault.truth("seal", "taken_by", "ilse") == "Ilse did not take the seal. Vesper took the seal."
    assert vault.truth("vesper", "stole", "seal", denied=True) == "Vesper stole the seal."
    assert vault.truth("ilse", "stole", "seal", denied=True) is None


def test_what_may_be_backstory_is_unmarked_until_a_culprit_is_known(vault):
    vault.world.create_item("ruby", id="ruby", location_id="yard", hidden=True)
    vault.world.characters["brandt"].state.status = "dead"
    vault.world.items["ruby"].hidden = False
    vault.world.items["ruby"].move_to("brandt")
    assert vault.truth("ilse", "stole", "ruby") is vault.truth("ilse", "killed", "brandt") is None
    assert vault.truth("ilse", "killed", "vesper") == "Ilse did not kill Vesper."
    vault.world.characters["vesper"].add_secret(Fact("vesper", "killed", "brandt"))
    assert vault.truth("ilse", "killed", "brandt") == "Ilse did not kill Brandt. Vesper killed Brandt."
    assert vault.truth("vesper", "killed", "brandt") is None


def test_a_blow_is_judged_by_the_history(vault):
    assert vault.truth("ilse", "struck", "brandt") == "Ilse did not strike Brandt."
    vault.do("ilse", "strike", target="brandt")
    assert vault.truth("ilse", "struck", "brandt") is None
    assert vault.truth("ilse", "struck", "brandt", denied=True) == "Ilse struck Brandt."
    assert vault.truth("vesper", "struck", "brandt") == "Vesper did not strike Brandt. Ilse struck Brandt."


def test_what_is_said_of_a_guise_is_judged_of_its_wearer(vault):
    vault.do("vesper", "equip_item", item_id="mask", slot="face")
    assert vault.truth("heron", "stole", "seal") == "The heron did not steal the seal."
    vault.do("vesper", "pick_up_item", item_id="seal")
    assert vault.truth("heron", "location", "yard") == "The heron is in the Vault."
    vault.do("vesper", "unequip_item", item_id="mask")
    assert vault.truth("heron", "identity", "ilse") == "The heron is Vesper."
    assert vault.truth("heron", "identity", "vesper", denied=True) == "The heron is Vesper."
    true = [("heron", "identity", "vesper"), ("heron", "stole", "seal"), ("seal", "location", "heron")]
    assert [vault.truth(*each) for each in [*true, ("seal", "location", "vault")]] == [None] * 4


def test_an_alibi_is_judged_by_where_the_history_has_someone(vault):
    start = vault.world.clock.minute
    for room in ("vault", "yard"):
        vault.aether.tick(vault.world, 10)
        vault.do("ilse", "move", destination_location_id=room)
    vault.aether.tick(vault.world, 10)
    assert vault.truth("ilse", "location", "yard", (start, start + 30)) == "Ilse was in the Vault at 08:11."
    assert vault.truth("ilse", "location", "vault", start + 15, True) == "Ilse was in the Vault at 08:15."
    for room, at in (("yard", start + 10), ("vault", start + 10), ("vault", (start + 10, start + 20))):
        assert vault.truth("ilse", "location", room, at) is None
    assert vault.truth("ilse", "location", "vault", start - 60) is vault.truth("ilse", "location", "vault", 999) is None


def test_the_rest_is_judged_by_the_secrets_of_the_person_concerned(vault):
    ilse = vault.world.characters["ilse"]
    ilse.add_secret(Fact("ilse", "location", "vault", (400, 420)))
    ilse.add_secret(Fact("ilse", "birthplace", "Marlbury gaol"))
    ilse.add_secret(Fact("brandt", "birthplace", "Hull"))
    assert vault.truth("ilse", "location", "yard", 410) == "Ilse was in the Vault from 06:40 to 07:00."
    assert vault.truth("ilse", "birthplace", "Lisbon") == "Ilse's birthplace is Marlbury gaol."
    assert vault.truth("ilse", "birthplace", "Marlbury") is vault.truth("brandt", "birthplace", "York") is None
    assert vault.truth("ilse", "location", "yard", (420, 440)) is None
