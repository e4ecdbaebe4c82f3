from aether import Aether, Fact
from aether.content import load_scenario


def test_a_rumour_is_followed_through_its_tellers_to_the_one_who_saw(cli, gossip):
    (belief,) = cli("why", gossip, "zoe", "brass", "key", "--json").data["beliefs"]
    mara = belief["support"][0]["teller"]
    arthur = mara["support"][0]["teller"]
    assert (mara["character_id"], arthur["character_id"]) == ("mara", "arthur")
    assert arthur["support"][0]["reason"]["source"] == "direct_observation"
    out = cli("why", gossip, "zoe", "key").out
    order = [
        "told by Mara Penn",
        "Remembers mem_",
        "What Mara Penn believed",
        "What Arthur Penn believed",
        "first-hand",
    ]
    assert sorted(order, key=out.index) == order


def test_a_past_belief_shows_the_lie_behind_it(cli, gossip):
    now, _, before = cli("why", gossip, "robin", "key's location").out.partition("used to believe")
    assert "in the Study" in now and "lie" not in now.replace("believe", "")
    assert "in the Garden" in before and "This was a lie by Arthur Penn." in before
    assert "What Arthur Penn believed: The brass key is in the Study." in before


def test_a_conclusion_shows_its_premises(cli, tmp_path, cottage):
    with Aether.sqlite(tmp_path / "s.db") as aether:
        world = load_scenario(aether, cottage)
        world.characters["mara"].learn("Someone has been reading.", premises=[Fact("lamp", "location", "kitchen")])
        aether.save(world)
    out = cli("why", "s.db", "mara", "reading").out
    assert "inferred" in out and "Premise: The lamp is in the Kitchen." in out


def test_knowing_nothing_is_an_answer_and_an_unknown_topic_is_an_error(cli, gossip):
    assert cli("why", gossip, "zoe", "lamp") == (0, "Zoë believes nothing about 'lamp'.\n", "")
    unknown = cli("why", gossip, "zoe", "bras kye")
    assert unknown.status == 1 and "Did you mean 'brass key'?" in unknown.err


def test_the_log_has_a_whisper_that_a_bystanders_log_lacks(cli, gossip):
    whisper = next(line for line in cli("log", gossip).out.splitlines() if "whispered" in line)
    assert "08:10" in whisper and "Kitchen" in whisper and "key is in the Study" in whisper
    overheard = next(line for line in cli("log", gossip, "--as", "ROBIN").out.splitlines() if "whisper" in line)
    assert "key" not in overheard and "lie" not in cli("log", gossip, "--as", "robin").out.split("08:40")[0]


def test_the_log_marks_lies_and_can_be_cut_short(cli, gossip):
    assert cli("log", gossip).out.count("(a lie)") == 1
    latest = cli("log", gossip, "--last", 2, "--json").data
    assert [each["event"]["data"]["type"] for each in latest] == ["dialogue_spoken", "character_moved"]
