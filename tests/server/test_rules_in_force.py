"""A world is played only under the modules that it has, and was begun with."""

from server_house import cottage, new_session, new_world, ok, refusal

from aether import AetherModule


class Bells(AetherModule):
    name = "bells"

    def register(self, registry):
        pass


def test_a_world_is_refused_by_a_server_that_lacks_its_module(serve):
    world = new_world(first := serve(modules=[Bells()]), cottage())
    refused = serve().post(f"{world}/ticks")
    assert (refused.status_code, "begun with the module 'bells'" in refused.text) == (422, True)
    assert ok(first.post(f"{world}/ticks"))["clock"]["minute"] == 481


def test_an_action_that_no_module_has_is_an_error_and_no_turn(client):
    session, _ = new_session(client, new_world(client, cottage()))
    assert refusal(client.post(f"{session}/turns", json={"action": {"type": "nope"}})) == (422, "invalid")
    assert ok(client.get(session))["turn_count"] == 0
