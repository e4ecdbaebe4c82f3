from model_house import Scripted

from aether import Aether
from aether.content import load_scenario


def test_thirty_days_call_no_model_though_there_is_one():
    model = Scripted()
    aether = Aether(model=model, seed=7)
    world = load_scenario(aether, "town")
    assert all(aether.tick(world, 1440).actions for _ in range(30))
    assert model.prompts == []
