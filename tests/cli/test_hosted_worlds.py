"""The commands that read a world, on one that has no rooms."""

from hosted_house import Keep

from aether import Aether


def test_its_history_and_its_minds_are_read(cli):
    with Aether.sqlite("keep.db") as aether:
        keep = Keep(aether).with_errands()
        keep["cy"].add_goal("Have a look", want=("cy", "location", "urn"))
        keep.tick()
    assert "Ana put the coin in the urn." in cli("log", "keep.db").out
    assert cli("mind", "keep.db", "ben").out.startswith("Ben, on day 1, 08:01.")
    assert "I saw Ana put the coin in the urn." in cli("why", "keep.db", "ben", "coin").out
    assert "Cy means to walk to the urn, and waits for the host" in cli("why", "keep.db", "cy", "--not", "rest").out


def test_a_run_says_what_waits_for_a_host(cli, tmp_path):
    (tmp_path / "keep.yaml").write_text(
        "name: Keep\nhosted: true\nhost_verbs: {walk_to: {achieves: [['?actor', location, '?place']]}}\n"
        "characters: [{name: Ben, goals: [{description: Go up, want: [ben, location, tower]}]}]\n"
    )
    assert "no problems" in cli("check", "keep.yaml").out
    assert "Waiting for a host to play out: 1 intention." in cli("run", "keep.yaml", "--ticks", 3).out


def test_a_player_is_told_why_there_is_little_to_do(cli, tmp_path):
    for name, is_hosted in (("keep", True), ("inn", False)):
        (tmp_path / f"{name}.yaml").write_text(
            f"name: {name}\nhosted: {is_hosted}\nlocations: [{{name: Yard}}]\n"
            "characters: [{name: Ben, role: Player, location: Yard}]\n"
        )
        assert ("This world is hosted." in cli("play", f"{name}.yaml").out) == is_hosted
