"""A walkthrough gives the game away, so a server never holds one."""

from aether import Aether
from aether.content import check_scenario
from aether.server.hosting import Host


def test_a_server_drops_the_walkthroughs_of_its_scenarios():
    assert check_scenario("manor")["walkthroughs"]
    host = Host(Aether().store)
    assert [scenario.walkthroughs for scenario, _ in host.scenarios.values()] == [[]] * len(host.scenarios)


def test_those_of_a_scenario_that_is_sent_are_in_no_reply(client):
    walkthroughs = [{"name": "shibboleth", "steps": ["say shibboleth"]}]
    document = {"name": "Cell", "characters": [{"name": "Ann", "role": "Player"}], "walkthroughs": walkthroughs}
    made = client.post("/worlds", json={"document": document})
    replies = [made, client.get("/scenarios"), client.get(f"/worlds/{made.json()['id']}")]
    assert [(each.is_success, "shibboleth" in each.text) for each in replies] == [(True, False)] * 3
