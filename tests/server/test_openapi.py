"""/openapi.json as client generators read it."""

import importlib
import json
import re
import subprocess
import sys

import jsonschema
import pytest
from served_keep import HIDING, TAKE, WALK, ServedKeep, fact
from server_house import TOKEN, cottage, events_in, new_session, new_world, ok

from aether.repositories import InMemoryStore
from aether.server import Host
from aether.server.app import create_app

# Generated clients name their methods by these, so none may change or move to another route.
OPERATIONS = """
act POST W/actions
add_goal POST M/goals
add_host_verb POST W/verbs
await_change GET W/pulse
change_memory POST M/memories/{memory_id}/{change}
checkout POST S/checkout
checkout_world POST W/checkout
close_session DELETE S
compare_branches GET W/comparison
complete_chat POST /v1/chat/completions
correct_memory POST M/memories/{memory_id}/correct
create_branch POST W/branches
create_character POST W/characters
create_seat POST W/seats
create_session POST W/sessions
create_world POST /worlds
delete_slot DELETE W/slots/{slot_name}
delete_world DELETE W
end_goal POST M/goals/{goal_id}/{outcome}
erase_memory DELETE M/memories/{memory_id}
explain_belief GET M/beliefs/{belief_id}
explain_decision GET M/decisions/{decision_id}
explain_idleness GET M/idleness
explain_rule GET W/rule
fork POST S/fork
get_map GET W/map
get_mind GET M
get_scene GET S/scene
get_server GET /server
get_session GET S
get_transcript GET S/transcript
get_view GET S/view
get_world GET W
hold POST M/holds
list_beliefs GET M/beliefs
list_branches GET W/branches
list_cast GET W/cast
list_curations GET M/curations
list_decisions GET M/decisions
list_events GET W/events
list_forgotten GET M/forgotten
list_happenings GET W/happenings
list_intentions GET W/intentions
list_memories GET M/memories
list_misconceptions GET W/misconceptions
list_models GET /v1/models
list_options GET S/options
list_pending GET M/pending
list_perceptions GET S/perceptions
list_rumours GET W/rumours
list_scenarios GET /scenarios
list_seats GET W/seats
list_sessions GET W/sessions
list_slots GET W/slots
list_stories GET W/stories
list_turns GET S/turns
list_worlds GET /worlds
load_slot POST W/slots/{slot_name}/load
observe POST W/observations
plant_belief POST M/beliefs
play_turn POST S/turns
redo POST S/redo
release DELETE M/holds
relocate POST W/moves
remove_character DELETE W/characters/{character_id}
replace_token POST S/token
reroll POST S/reroll
resolve_intention POST W/intentions/{intention_id}/resolve
rule_on_fact POST M/rulings/{ruling}
rule_on_many POST M/rulings
save_slot PUT W/slots/{slot_name}
set_near POST W/near
stream_intentions GET W/intentions/stream
stream_turn POST S/turns/stream
think POST W/think
tick POST W/ticks
trace_rumour GET W/rumours/{rumour_id}
undo POST S/undo
undo_curation POST M/curations/{curation_id}/undo
upload_world POST /uploads
"""
VALUES = [True, 3, 2.5, "gold"]


@pytest.fixture(scope="module")
def document():
    return create_app(Host(InMemoryStore(), {})).openapi()


def conforms(document, schema, value):
    return jsonschema.Draft202012Validator({"components": document["components"], **schema}).is_valid(value)


def test_every_operation_keeps_its_id(document):
    found = []
    for path, methods in document["paths"].items():
        short = path.replace("/worlds/{world_id}", "W").replace("W/sessions/{session_id}", "S")
        short = short.replace("W/minds/{character_id}", "M")
        found += [f"{about['operationId']} {method.upper()} {short}" for method, about in methods.items()]
    assert sorted(found) == OPERATIONS.strip().splitlines()
    assert len({each.split()[0] for each in found}) == len(found)


def test_a_fact_is_described_once_and_no_two_schemas_have_one_name(document):
    text, schemas = json.dumps(document), document["components"]["schemas"]
    assert text.count('"denied"') == 1 and text.count('/Fact"') > 15 and text.count('/FactValue"') == 1
    assert not [name for name in schemas if name.endswith(("-Input", "-Output"))]
    assert len({each["title"] for each in schemas.values()}) == len(schemas)
    for value, is_one in (*((each, True) for each in (*VALUES, None)), ({}, False), ([1], False)):
        assert conforms(document, schemas["Fact"], fact("coin", "worth", value, [480, 490])) == is_one


def test_every_stream_sends_the_events_that_it_describes(document, client):
    keep, (session, _) = ServedKeep(client), new_session(client, new_world(client, cottage(), id="cottage"))
    with keep.following() as events:
        keep.resolve(keep.tick()["intentions"][0])
        intentions = [next(events) for _ in range(3)]
    chat = {"model": "cottage", "stream": True, "messages": [{"role": "user", "content": "wait"}]}
    chunks = client.post("/v1/chat/completions", json=chat).text.split("data: ")[1:-1]
    sent = {
        "stream_intentions": intentions,
        "stream_turn": events_in(client.post(f"{session}/turns/stream", json={"text": "say hello to Mara"})),
        "complete_chat": [("message", json.loads(each)) for each in chunks],
    }
    described = {
        about["operationId"]: stream["x-oai-itemSchema"]
        for methods in document["paths"].values()
        for about in methods.values()
        if (stream := about["responses"].get("200", {}).get("content", {}).get("text/event-stream"))
    }
    assert described.keys() == sent.keys()
    for operation, events in sent.items():
        assert len(events) > 2
        for name, data in events:
            assert conforms(document, described[operation], {"event": name, "data": data})
            assert not conforms(document, described[operation], {"event": "error", "data": data})


def test_a_generated_client_hosts_a_world(serve, tmp_path, monkeypatch):
    pytest.importorskip("datamodel_code_generator", reason="datamodel-code-generator is not installed.")
    server = serve({"cottage": cottage()}, token=TOKEN)
    (tmp_path / "openapi.json").write_text(json.dumps(ok(server.get("/openapi.json"))))
    options = f"""
        --input openapi.json --input-file-type openapi --openapi-scopes schemas api --no-formatters
        --output-model-type pydantic_v2.BaseModel --output made_models.py --client-model-package made_models
        --generate-client httpx2 --client-output made_client --client-package made_client
        --client-default-base-url {server.base_url}
    """
    subprocess.run([sys.executable, "-m", "datamodel_code_generator", *options.split()], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for stale in [name for name in sys.modules if name.startswith("made_")]:  # an earlier run's has another port
        del sys.modules[stale]
    made, models = importlib.import_module("made_client"), importlib.import_module("made_models")
    assert {name for name in vars(models) if re.fullmatch(r"Fact(Value)?\d*", name)} == {"Fact", "FactValue"}

    with made.Client(token=TOKEN) as api:
        world = {"world_id": api.worlds.create_world(body=models.NewWorld(hosted=True)).id}
        for who in ("ana", "ben"):
            api.hosted.create_character(**world, body=models.NewCharacter(name=who.title(), id=who))
        for verb in (WALK, TAKE):
            api.hosted.add_host_verb(**world, body=models.HostVerb(**verb))
        facts = [models.Fact(subject="coin", attribute=f"mark_{at}", value=each) for at, each in enumerate(VALUES)]
        batch = [
            models.Observation(**HIDING),
            models.Observation(text="A coin glints.", facts=facts, witnesses=["ben"]),
        ]
        assert api.hosted.observe(**world, body=models.Observations(observations=batch)).events == 2
        held = {
            each.fact.attribute: each.fact.value for each in api.inside.list_beliefs(**world, character_id="ben").items
        }
        assert repr([held[each.attribute] for each in facts]) == repr(VALUES)

        goal = models.NewGoal(description="Get the coin", want=fact("coin", "location", "ben"))
        api.hosted.add_goal(**world, character_id="ben", body=goal)
        [walk] = api.worlds.tick(**world).intentions
        with api.protocols.hosted.stream_intentions.open(**world, seconds=0) as events:
            [first] = events
        assert models.PendingIntentions.model_validate_json(first.data).items == [walk]
        assert api.hosted.resolve_intention(**world, intention_id=walk.id).accepted
        assert api.hosted.save_slot(**world, slot_name="quick").minute == 481

        world = {"world_id": api.worlds.create_world(body=models.NewWorld(scenario="cottage")).id}
        session = api.worlds.create_session(**world).id
        assert api.play.play_turn(**world, session_id=session, body=models.Move(text="north")).view.place.id == "study"
