"""Worlds from files that are sent."""

import json
from base64 import b64encode

import pytest
from server_house import cottage, ok, refusal

from aether.server import Limits

INN = "name: Die Mühle\ninclude: [people.yaml]\nlocations: [{name: Hall}]\n"
PEOPLE = "characters: [{name: Ada, role: Player, location: Hall}]\n"


def upload(client, files, **more):
    raw = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    sent = [{"name": name, "content": b64encode(content).decode()} for name, content in raw.items()]
    return client.post("/uploads", json={"files": sent, **more})


def cast(client, made):
    return {each["name"] for each in ok(client.get(f"/worlds/{ok(made)['id']}/cast"))["items"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scenario_comes_with_the_files_that_it_names(client, encoding):
    made = upload(client, {"people.yaml": PEOPLE, "INN.YAML": INN.replace("\n", "\r\n").encode(encoding)})
    assert (ok(made)["name"], cast(client, made)) == ("Die Mühle", {"Ada"})


def test_cards_meet_in_one_room(client):
    cards = {f"{name}.json": json.dumps({"name": name, "description": "Tall."}) for name in ("Ilse", "Bram")}
    assert cast(client, upload(client, cards, user="Noor")) == {"Ilse", "Bram", "Noor"}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"inn.yaml": INN}, "people.yaml"),
        ({"a.json": json.dumps(cottage()), "b.json": json.dumps(cottage())}, "could each be the scenario"),
        ({"../inn.yaml": INN}, "cannot be the name of a file"),
        ({"notes.txt": "Dear diary"}, "notes.txt"),
    ],
)
def test_what_cannot_be_a_world_is_explained_without_the_servers_paths(client, files, words):
    refused = upload(client, files)
    assert refusal(refused) == (422, "invalid") and words in refused.text and "aether-" not in refused.text
    assert ok(client.get("/worlds"))["total"] == 0


@pytest.mark.parametrize("naming", ["include: ['{}']", "characters: [{{card: '{}'}}]", "include: ['../../..{}']"])
def test_a_scenario_cannot_name_a_file_of_the_servers(client, tmp_path, naming):
    private = tmp_path / "private.json"
    private.write_text(json.dumps({"name": "Quince"} if "card" in naming else {"items": [{"name": "quince"}]}))
    refused = upload(client, {"inn.yaml": f"name: Inn\nlocations: [{{name: Hall}}]\n{naming.format(private)}"})
    assert refusal(refused) == (422, "invalid")


def test_uploads_have_a_limit_of_their_own(serve):
    client = serve({}, limits=Limits(body_bytes=100, upload_bytes=5000))
    assert upload(client, {"a.json": json.dumps(cottage())}).is_success
    assert refusal(upload(client, {"a.json": " " * 5000})) == (413, "too_large")
