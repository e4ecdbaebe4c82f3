import pytest


@pytest.fixture
def errand(write, cottage):
    """Zoë wants the key and knows where it is; she would also like to be in the kitchen. Arthur has news."""
    cottage["topics"] = ["the fair"]
    key, fair = (
        {"subject": "key", "attribute": "location"},
        {"subject": "the fair", "attribute": "day", "value": "Friday"},
    )
    _, arthur, mara, zoe = cottage["characters"]
    mara["location"] = "study"
    zoe["beliefs"] = [key | {"value": "study"}]
    zoe["goals"] = [{"description": "Get the key", "priority": 90, "want": key | {"value": "zoe"}}]
    arthur["beliefs"], arthur["relationships"] = [fair], [{"target": "mara", "affinity": 0.8}]
    arthur["goals"] = [{"description": "Tell of the fair", "priority": 60, "kind": "spread", "want": fair}]
    cottage["agendas"] = [{"character": "zoe", "location": "kitchen", "start_minute": 0, "end_minute": 1440}]
    return write(cottage)


def test_a_resumed_run_reports_what_an_unbroken_one_does(cli, errand):
    unbroken = cli("run", errand, "--ticks", 60, "--seed", 3, "--json").data
    assert cli("run", errand, "--ticks", 2, "--seed", 3, "--save", "r.db", "--json").data["ticks"] == 2
    assert cli("run", errand, "--ticks", 58, "--save", "r.db", "--json").data == unbroken
    assert unbroken["ticks"] == 60 and unbroken["actions"] > 2 and unbroken["memories"] > 2
    assert list(unbroken["beliefs"]) == ["active", "weakening", "contradicted", "revised", "abandoned"]
    assert unbroken["beliefs"]["revised"] > 0


def test_a_run_without_a_save_writes_nothing(cli, errand, tmp_path):
    assert cli("run", errand, "--ticks", 5).status == 0
    assert list(tmp_path.iterdir()) == [errand]


def test_a_save_is_not_resumed_with_another_seed_or_scenario(cli, errand):
    cli("run", errand, "--ticks", 1, "--seed", 3, "--save", "r.db")
    assert "seed 3, not 4" in cli("run", errand, "--ticks", 1, "--seed", 4, "--save", "r.db").err
    assert "The Cottage" in cli("run", "manor", "--ticks", 1, "--save", "r.db").err
    assert cli("run", errand, "--ticks", 0, "--seed", 3, "--save", "r.db", "--json").data["ticks"] == 1
    assert cli("run", errand, "--ticks", 5, "--seed", 4, "--save", "r.db", "--new", "--json").data["ticks"] == 5


def test_the_chronicle_has_deeds_and_beliefs_and_no_walking(cli, errand):
    days, _, beliefs = cli("run", errand, "--ticks", 90).out.partition("Who believes what")
    assert "Day 1" in days and "Zoë picked up the brass key." in days
    assert "entered" not in days
    assert "Friday" in beliefs


def test_a_long_run_has_a_chronicle_of_bounded_length(cli, write, cottage):
    rooms = [("kitchen", 0, 720), ("garden", 720, 1440)]
    cottage["characters"] = cottage["characters"][-1:]
    cottage["agendas"] = [
        {"character": "zoe", "location": at, "start_minute": a, "end_minute": b} for at, a, b in rooms
    ]
    headings = [
        line for line in cli("run", write(cottage), "--ticks", 8 * 1440).out.splitlines() if line.startswith("Day")
    ]
    assert headings == ["Day 1", "Day 2", "Day 3", "Days 4 to 6", "Day 7", "Day 8", "Day 9"]


def test_a_generated_town_has_the_size_asked_for(cli):
    assert cli("run", "town", "--size", 8, "--ticks", 3, "--save", "t.db", "--json").data["ticks"] == 3
    assert cli("run", "town", "--size", 8, "--ticks", 3, "--save", "t.db", "--json").data["ticks"] == 6
    assert cli("mind", "t.db", "qqqq").err.count(",") == 6
    assert "--size 8" in cli("run", "town", "--size", 9, "--ticks", 3, "--save", "t.db").err
    for scenario, size in (("manor", 8), ("town", 0), ("town", 100_001)):
        assert cli("run", scenario, "--size", size, "--ticks", 1).status == 1


def test_a_deed_leads_to_its_goal_its_beliefs_and_what_was_passed_over(cli, errand):
    cli("run", errand, "--ticks", 30, "--save", "r.db")
    out = cli("why", "r.db", "zoe", "--deed", "take", "key", "--not", "kitchen").out
    deed, _, why_not = out.partition("Why not")
    for expected in ("Motive: Get the key", "Zoë picked up the brass key.", "The brass key is in the Study.", "go to"):
        assert expected in deed
    assert "it mattered less" in why_not
    assert "was not weighed" in cli("why", "r.db", "zoe", "--not", "dance").out


def test_a_deed_is_found_by_id_by_time_and_by_words_that_name_no_belief(cli, errand):
    cli("run", errand, "--ticks", 30, "--save", "r.db")
    decisions = cli("mind", "r.db", "zoe", "decisions", "--json").data
    taking = next(each for each in decisions if each["action_type"] == "pick_up_item")
    for asked, expected in (([], decisions[-1]), (["decision_1"], decisions[0]), (["--at", taking["minute"]], taking)):
        assert cli("why", "r.db", "zoe", *asked, "--json").data["decision"] == expected
    assert cli("why", "r.db", "zoe", "take key", "--json").data["decision"] == taking
    assert "no decision that fits 'fly'" in cli("why", "r.db", "zoe", "--deed", "fly").err
    assert "player" in cli("why", "r.db", "robin").out


def test_the_chronicle_names_a_person_once_a_scene_and_grounds_a_conclusion(cli):
    told = " ".join(cli("run", "town", "--ticks", 1500).out.split())
    assert "in the chapel. She concluded that Silas Finch took the silver cup." in told
    assert "that the silver cup is in the inn loft, since Silas Finch took the silver cup." in told
    assert "Wil Vane believes that he is sweet on Ida Okoro." in told
