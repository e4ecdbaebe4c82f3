import pytest
import yaml
from server_house import cottage, new_session, new_world, ok, play, refusal

RULE = {
    "name": "fear for the hat",
    "who": "mara",
    "when": [["hat", "location", "garden"]],
    "then": [{"conclude": ["hat", "wet", True]}, {"say": "My poor hat!"}],
}


def items(client, path, **query):
    return ok(client.get(path, params=query))["items"]


@pytest.fixture
def world(client):
    return new_world(client, cottage() | {"rules": [RULE]})


@pytest.fixture
def mara(world):
    return f"{world}/minds/mara"


def undo_latest(client, mind):
    return ok(client.post(f"{mind}/curations/{items(client, f'{mind}/curations')[0]['id']}/undo"))


def test_the_manors_alibis_accusations_and_denials_are_marked(client):
    world = new_world(client)
    session, player = new_session(client, world)
    for line in ("ask Arthur where he was at 9:15", "north", "tell Edith that Arthur took the Halcyon"):
        play(client, session, line)
    play(client, session, "tell Edith that Lucian did not take the Halcyon")
    found = items(client, f"{world}/misconceptions")
    assert [(each["statement"], each["truth"], each["lie"]) for each in found[:2]] == [
        ("Arthur took the Halcyon.", "Arthur did not take the Halcyon. Lucian took the Halcyon.", False),
        ("Lucian did not take the Halcyon.", "Lucian took the Halcyon.", False),
    ]
    assert found[2]["lie"] and found[2]["truth"].startswith("Arthur was in the Cellar")
    accusation = items(client, f"{world}/minds/edith/beliefs", wrong=True)[0]
    assert [each["belief_id"] for each in found[0]["believers"]] == [accusation["id"]]
    assert ok(client.get(f"{world}/rumours/{accusation['rumour_id']}"))["truth"] == accusation["truth"]
    assert ok(client.get(f"{world}/minds/player/beliefs?wrong=true", headers=player))["items"] == []
    assert items(client, f"{world}/misconceptions", minute=22 * 60 + 1)[0]["lie"]


def test_only_the_author_sees_behind_a_guise(client):
    scenario = cottage()
    scenario["items"].append({"name": "wig", "owner": "robin", "disguise": {"as": "arthur"}})
    world = new_world(client, scenario)
    (session, _), (_, player) = new_session(client, world), new_session(client, world, "mara")
    for line in ("south", "wear wig", "north"):
        play(client, session, line)

    def marked(field, headers=None, **query):
        rooms = ok(client.get(f"{world}/map", params=query, headers=headers))["rooms"]
        return {each["id"]: each[field]["id"] for room in rooms for each in room["figures"] if each[field]}

    assert marked("guise") == {"robin": ok(client.get(f"{world}/minds/robin"))["guise"]["id"]}
    assert marked("behind", viewer="mara") == {"arthur": "robin"}
    assert marked("behind", player) == marked("guise", player) == {}
    (mistake,) = items(client, f"{world}/minds/mara/beliefs", wrong=True, words="Arthur is")
    assert mistake["truth"] == "Arthur is in the Study. The one in the Kitchen is Robin, disguised as Arthur."


def test_a_planted_belief_leads_to_a_deed_and_the_deed_to_its_rule(client, world, mara):
    assert "has not fired" in ok(client.get(f"{world}/rule", params={"name": RULE["name"]}))["verdicts"][0]
    assert ok(client.get(f"{mara}/idleness"))["summary"] == "Mara would do nothing now."
    ok(client.post(f"{mara}/beliefs", json={"text": "The hat is in the garden."}))
    assert RULE["name"] in [each["rule"] for each in ok(client.get(f"{mara}/idleness"))["reasons"]]
    ok(client.post(f"{world}/ticks", json={"count": 5}))
    deed = next(each for each in items(client, f"{world}/happenings", who="mara") if "poor hat" in each["text"])
    assert (deed["rule"], deed["room"]["id"], deed["actor"]["name"]) == (RULE["name"], "kitchen", "Mara")
    assert ok(client.get(f"{mara}/decisions/{deed['decision_id']}"))["rule"] == RULE["name"]
    rule = ok(client.get(f"{world}/rule", params={"name": deed["rule"], "who": "mara"}))
    assert yaml.safe_load(rule["source"])["then"] == RULE["then"] and "has fired 1 time" in rule["verdicts"][0]
    assert items(client, f"{world}/happenings", minute=deed["minute"] - 1) == []
    assert items(client, f"{world}/happenings", who="arthur") == []


def test_a_curation_and_its_undoing_say_what_follows(client, mara):
    before = items(client, f"{mara}/beliefs")
    request = {"json": {"text": "The hat is in the garden"}, "headers": {"Idempotency-Key": "1"}}
    planted = ok(client.post(f"{mara}/beliefs", **request))
    assert ok(client.post(f"{mara}/beliefs", **request)) == planted and planted["planted"]["as_fact"]
    assert planted["follows"]["gained"] == ["The hat is in the Garden.", "The hat is wet."]
    assert planted["follows"]["lost"] == ["The hat is in the Kitchen."]
    assert undo_latest(client, mara)["follows"]["lost"] == planted["follows"]["gained"]
    assert items(client, f"{mara}/beliefs") == before and ok(client.get(mara))["follows"] is None
    assert not ok(client.post(f"{mara}/beliefs", json={"text": "Life is short"}))["planted"]["as_fact"]


def test_a_belief_about_the_past_is_gone_once_undone(client, world, mara):
    ok(client.post(f"{mara}/beliefs", json={"text": "Arthur was in the vault at 7 am"}))

    def believed(_, world):
        return world.characters["mara"].belief("arthur", "location", at=7 * 60)

    assert client.host.read(world.split("/")[-1], believed).value == "vault"
    undo_latest(client, mara)
    assert client.host.read(world.split("/")[-1], believed) is None


def test_a_corrected_memory_is_answered_from(client, world, mara):
    session, _ = new_session(client, world)
    play(client, session, "say hello")
    ok(client.post(f"{mara}/memories/mem_1/correct", json={"text": "The brass key is in the Vault"}))
    assert "Vault" in play(client, session, "ask Mara where the brass key is")["text"]


def test_held_beliefs_are_filtered_and_ruled_on_as_one(client, world, mara):
    session, _ = new_session(client, world)
    ok(client.post(f"{mara}/holds"))
    for line in ("say hello", *(f"tell Mara I was in the garden at {hour} am" for hour in (3, 4, 5, 6)), "take lamp"):
        play(client, session, line)
    waiting = items(client, f"{mara}/pending")
    assert "hello" not in str(waiting).lower() and "hello" in str(items(client, f"{mara}/pending", talk=True)).lower()
    told = items(client, f"{mara}/pending", teller="robin", attribute="location", words="garden")
    assert [each["teller"]["name"] for each in told] == ["Robin"] * 4
    ruled = ok(client.post(f"{mara}/rulings", json={"ruling": "approve", "matching": {"teller": "robin"}}))
    assert len(ruled["follows"]["gained"]) == 4
    assert items(client, f"{mara}/pending") == [each for each in waiting if each not in told] != []
    assert items(client, f"{mara}/curations")[0]["about"].endswith("And 1 more.")
    undo_latest(client, mara)
    assert items(client, f"{mara}/pending") == waiting
    for body in ({}, {"matching": {"teller": "arthur"}}):
        assert refusal(client.post(f"{mara}/rulings", json={"ruling": "reject", **body})) == (422, "invalid")


def test_a_move_is_noticed_and_an_impossible_one_changes_nothing(client, world, mara):
    commit = ok(client.get(mara))["commit"]
    for thing, to in (("mara", "lamp"), ("study", "vault"), ("key", "lamp"), ("key", "study")):
        assert refusal(client.post(f"{world}/moves", json={"id": thing, "to": to})) == (422, "invalid")
    assert refusal(client.post(f"{world}/moves", json={"id": "moon", "to": "study"})) == (404, "not_found")
    assert ok(client.get(mara))["commit"] == commit
    moved = ok(client.post(f"{world}/moves", json={"id": "key", "to": "kitchen"}))
    assert moved["text"] == "The author put the brass key in the Kitchen."
    assert items(client, f"{mara}/beliefs", words="key")[0]["statement"] == "The brass key is in the Kitchen."


def test_branches_differ_first_where_the_author_stepped_in(client, world, mara):
    session, _ = new_session(client, world)
    play(client, session, "wait")
    ok(client.post(f"{session}/fork", json={"name": "other"}))
    ok(client.post(f"{world}/ticks", json={"count": 30}))
    ok(client.post(f"{session}/checkout", json={"branch_id": "main"}))
    ok(client.post(f"{world}/ticks", json={"count": 10}))

    def compared(**query):
        return ok(client.get(f"{world}/comparison", params={"a": "main", "b": "other", **query}))

    same = compared()
    assert (same["first_difference"], same["b"]["minute"] - same["parted_minute"]) == (None, 30)
    ok(client.post(f"{world}/moves", json={"id": "arthur", "to": "vault"}))
    ok(client.post(f"{mara}/beliefs", json={"text": "Robin stole the lamp"}))
    commit, found = ok(client.get(mara))["commit"], compared()
    assert found["first_difference"] == {
        "minute": same["a"]["minute"],
        "a": ["The author put Arthur in the Vault.", "The author had Mara believe: Robin stole the lamp."],
        "b": [],
    }
    first, second = found["people"]["items"]
    assert first["beliefs"][0] == {"a": "Robin stole the lamp.", "b": None, "a_wrong": True, "b_wrong": False}
    assert (second["id"], second["room_a"], second["room_b"]) == ("arthur", "Vault", "Study")
    assert compared(minute=same["a"]["minute"] - 1)["people"]["total"] == 0
    assert ok(client.get(mara))["commit"] == commit
    assert refusal(client.get(f"{world}/comparison?a=main&b=none")) == (404, "not_found")
