import re

import pytest
from masquerade import SUSPECTS, twin
from server_house import TOKEN, new_session, new_world, ok

_UNSTEADY = re.compile(r'\b(?:session|turn|reply|evt|world)_[0-9a-f]{16}\b|"created_at":"[^"]*"|(?<=\d\.)\d{16}')


def attempts_on(who):
    yield {"type": "examine", "parameters": {"character_id": who}}
    yield {"type": "say_to", "parameters": {"target_character_id": who, "topic": "Hello."}}
    yield {"type": "ask_question", "parameters": {"about": {"subject": who, "attribute": "location"}}}
    yield {"type": "use_item", "parameters": {"item_id": "apple", "target_ids": [who]}}
    yield {"type": "unmask", "target_id": who}
    yield {"type": "give_item", "parameters": {"item_id": "apple"}, "target_id": who}


@pytest.mark.parametrize(("disguise", "seen_as"), [("mask", "masked_figure"), ("mitre", "bishop")])
def test_a_players_token_is_answered_alike_whoever_is_in_the_disguise(serve, disguise, seen_as):
    client, replies = serve(token=TOKEN), []
    for wearer in SUSPECTS:
        world = new_world(client, twin(wearer, disguise), seed=1)
        own, player = new_session(client, world, "pip")
        actions = [action for who in (*SUSPECTS, seen_as) for action in attempts_on(who)]
        answers = [client.post(f"{own}/turns", json={"action": each}, headers=player) for each in actions]
        assert ok(answers[-1])["text"].startswith("You give the apple to the")
        paths = [f"{own}/{each}" for each in ("view", "options", "perceptions", "turns")]
        paths += [f"{world}/{each}" for each in ("map", "minds/pip", "minds/pip/beliefs", "minds/pip/memories")]
        answers += [client.get(path, headers=player) for path in paths]
        assert all(each.is_success for each in answers)
        replies.append([_UNSTEADY.sub("", each.text) for each in answers])
    assert replies[0] == replies[1]
    assert "false_bishop" not in "".join(replies[0])
