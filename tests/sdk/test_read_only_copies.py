import json

import pytest

from aether import Aether, AetherValidationError


def test_setting_a_field_of_a_copy_names_what_to_call():
    world = Aether().create_world("House")
    ada, bram = (world.create_character(name) for name in ("Ada", "Bram"))
    ada.update_relationship(bram.id, trust_delta=0.1)
    for copy, field, method in (
        (ada.relationships.get(bram.id), "trust", "update_relationship"),
        (ada.learn("It rains."), "confidence", "learn"),
        (ada.add_goal("Stay dry"), "priority", "goals.fail"),
    ):
        with pytest.raises(AetherValidationError, match=f"read-only copy.*character.{method}"):
            setattr(copy, field, 1)
    assert json.loads(world.model_dump_json()) == world.model_dump(mode="json")
