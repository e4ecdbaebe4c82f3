"""A save of each released format, which every later release must open whole. Never regenerate one."""

import shutil
from pathlib import Path

from aether import Aether
from aether.modules import standard_modules
from aether.modules.base import Component

MAIN = "d9a38819ee157a8b673aa91ea28e156f1c983baeadf5083f55521bb062887375"
OTHERWISE = "f829d6dcb933bb348f34b09922f5a0538dabf06dad0bc5384350614f27b2b828"


def test_format_1_opens_with_its_branches_minds_and_components(tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-1.db"), tmp_path)
    with Aether.sqlite(path).use(*standard_modules()) as aether:
        world = aether.load_world(aether.list_worlds()[0].id)
        [session], zoe = world.sessions.values(), world.characters["zoe"]
        assert world.digest() == MAIN
        assert [each.message for each in session.history.interactions] == [
            "tell Zoë the key is in the study",
            "wait 20",
        ]
        assert [belief.value for belief in zoe.belief_history("key", "location")] == ["study", "cellar", "zoe"]
        assert zoe.secrets[0].fact.attribute == "The vault word is quince"
        assert zoe.decisions()[-1].choice == "take the key"
        assert world.component(Component("fixture.coins", int))["zoe"] == 12

        aether.checkout(world, session, "otherwise")
        assert world.digest() == OTHERWISE
        aether.undo(world, session)
        assert aether.interact(world, session, "down").took_turn
