import pytest

from aether import Aether, Fact
from aether.modules import standard_modules

IN_THE_STUDY = "The brass key is in the Study."


def memory_of(cli, save, who: str, words: str) -> str:
    return next(each["id"] for each in cli("mind", save, who, "memories", "--json").data if words in each["summary"])


def held(cli, save, who: str, *more: str) -> list[object]:
    beliefs = cli("mind", save, who, "beliefs", "key", "--json", *more).data
    return [each["value"] for each in beliefs if each["subject"] == "key" and each["status"] in ("active", "weakening")]


def tell_zoe(save, claim: Fact) -> None:
    with Aether.sqlite(save).use(*standard_modules()) as aether:
        world = aether.load_world(aether.list_worlds()[0].id)
        assert aether.act(world, "mara", "say_to", target_character_id="zoe", claim=claim).accepted


def test_a_mind_is_shown_with_its_beliefs_memories_goals_and_ties(cli, gossip):
    out = cli("mind", gossip, "zoe").out
    for expected in (
        "Active beliefs",
        IN_THE_STUDY,
        "told by Mara Penn",
        "Her name is Mara.",
        "Find the key",
        "trust +0.6",
    ):
        assert expected in out
    assert cli("mind", gossip, "zoe", "--json").data["goals"]["active"][0]["priority"] == 70


@pytest.mark.parametrize("typed", ["zoe", "ZOË", "Zoe\u0308"])
def test_a_character_is_found_in_any_case_and_spelling(cli, gossip, typed):
    assert cli("mind", gossip, typed, "--json").data["id"] == "zoe"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["arthru"], "Did you mean 'Arthur Penn'?"),
        (["penn"], "Arthur Penn (arthur) or Mara Penn (mara)"),
        (["qqq"], "There are: Robin"),
        (["zoe", "forget", "mem_999"], "no memory 'mem_999'"),
        (["zoe", "beliefs", "lmap"], "Did you mean 'lamp'?"),
        (["zoe", "beliefs", "--as-of", "25:00"], "is not a time"),
        (["zoe", "thinks", "nobody"], "no character 'nobody'"),
        (["zoe", "reject", "belief_000000000000"], "has no belief"),
        (["zoe", "reject", "key", "location", "stduy"], "Did you mean 'Study'?"),
        (["zoe", "correct", "mem_1", " "], "text"),
        (["zoe", "hold", "--attribute", ""], "needs a name"),
        (["zoe", "--world", "2"], "no world 2"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(cli, gossip, arguments, message):
    before = gossip.read_bytes()
    ran = cli("mind", gossip, *arguments)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err
    assert gossip.read_bytes() == before


def test_beliefs_can_be_asked_for_by_status_and_by_time(cli, gossip):
    revised = cli("mind", gossip, "robin", "beliefs", "key", "--status", "revised", "--json").data
    assert [each["value"] for each in revised] == ["garden"]
    assert held(cli, gossip, "robin") == ["study"]
    assert held(cli, gossip, "robin", "--as-of", "day 1 08:35") == ["garden"]
    assert held(cli, gossip, "robin", "--as-of", "08:25") == []
    where = ("mind", gossip, "arthur", "beliefs", "arthur location", "--json")
    assert [each["value"] for each in cli(*where, "--at", "08:30").data] == ["kitchen"]


def test_what_one_thinks_others_think_follows_who_was_there(cli, gossip):
    assert IN_THE_STUDY in cli("mind", gossip, "mara", "thinks", "zoe", "mara", "--about", "key").out
    assert cli("mind", gossip, "mara", "thinks", "robin", "--about", "key", "--json").data == []


def test_a_correction_replaces_what_is_recalled_and_the_audit_keeps_both(cli, gossip):
    memory = memory_of(cli, gossip, "zoe", "Her name")
    assert cli("mind", gossip, "zoe", "correct", memory, "Her name is Maria.").status == 0
    assert [each["summary"] for each in cli("mind", gossip, "zoe", "recall", "name", "--json").data] == [
        "Her name is Maria."
    ]
    (change,) = cli("mind", gossip, "zoe", "changes", "--last", 1, "--json").data
    assert change["cause"] == "curation: correct"
    assert "Mara." in change["description"] and "Maria." in change["description"]


def test_forgetting_takes_the_belief_and_restoring_brings_it_back(cli, gossip):
    memory = memory_of(cli, gossip, "zoe", "brass key")
    cli("mind", gossip, "zoe", "forget", memory)
    assert held(cli, gossip, "zoe") == []
    assert [each["id"] for each in cli("mind", gossip, "zoe", "memories", "--forgotten", "--json").data] == [memory]
    assert f"({memory}, forgotten)" in cli("log", gossip, "--as", "zoe").out
    cli("mind", gossip, "zoe", "restore", memory)
    assert held(cli, gossip, "zoe") == ["study"]
    cli("mind", gossip, "zoe", "pin", memory.upper())
    assert "pinned" in cli("mind", gossip, "zoe", "recall", "key").out


def test_erased_words_leave_the_file(cli, gossip):
    assert b"Her name is Mara" in gossip.read_bytes()
    assert cli("mind", gossip, "zoe", "erase", memory_of(cli, gossip, "zoe", "Her name")).status == 0
    assert b"Her name is Mara" not in gossip.read_bytes()


@pytest.mark.parametrize("form", ["triple", "sentence", "id"])
def test_a_rejected_value_stays_out_however_it_was_named(cli, gossip, form):
    belief = cli("mind", gossip, "zoe", "beliefs", "key", "--json").data[0]["id"]
    fact = {"triple": ["Brass Key", "Location", "the study"], "sentence": [IN_THE_STUDY.lower()], "id": [belief]}[form]
    assert cli("mind", gossip, "zoe", "reject", *fact).status == 0
    tell_zoe(gossip, Fact("key", "location", "study"))
    assert held(cli, gossip, "zoe") == []
    cli("mind", gossip, "zoe", "approve", "key", "location", "study")
    assert held(cli, gossip, "zoe") == ["study"]


@pytest.mark.parametrize("letting_through", [["approve", "lamp", "price", "3"], ["release"]])
def test_a_held_belief_waits_for_approval(cli, gossip, letting_through):
    cli("mind", gossip, "zoe", "hold", "--attribute", "price")
    tell_zoe(gossip, Fact("lamp", "price", 3))
    asked = ("mind", gossip, "zoe", "beliefs", "lamp", "--status", "active", "--json")
    assert "The lamp costs 3." in cli("mind", gossip, "zoe", "pending").out
    assert cli(*asked).data == []
    cli("mind", gossip, "zoe", *letting_through)
    assert [each["value"] for each in cli(*asked).data] == [3]
    assert cli("mind", gossip, "zoe", "pending", "--json").data == []


def test_a_hold_finds_its_attribute_in_any_case(cli, gossip):
    cli("mind", gossip, "zoe", "hold", "--attribute", "LOCATION", "--source", "told_by_trusted")
    tell_zoe(gossip, Fact("lamp", "location", "kitchen"))
    assert [each["fact"]["subject"] for each in cli("mind", gossip, "zoe", "pending", "--json").data] == ["lamp"]


def test_ruling_on_words_that_match_no_belief_says_so(cli, gossip):
    assert "nothing changes yet" in cli("mind", gossip, "zoe", "reject", "The moon is cheese").out
    assert "nothing changes yet" not in cli("mind", gossip, "zoe", "reject", IN_THE_STUDY).out


def test_a_planted_belief_is_reported_and_marked_false(cli, tmp_path):
    save = tmp_path / "manor.db"
    assert cli("play", "manor", "--save", save).status == 0
    assert "Now believes: Mara took the Halcyon." in cli("mind", save, "edith", "plant", "Mara took the Halcyon").out
    shown = " ".join(cli("mind", save, "edith").out.split())
    assert "False: Mara did not take the Halcyon. Lucian took the Halcyon." in shown
