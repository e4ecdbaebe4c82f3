"""What `aether check` tells an author before a player finds it, and what `why` shows of an alibi."""

import pytest

NIGHT = ["01:00", "02:00"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"items": [{"name": "oil", "effects": [{"text": "{actr} [pour] it."}]}]}, "has the slot {actr}"),
        ({"items": [{"name": "oil", "effects": [{"otherwise": "{thing} [be] dry."}]}]}, "has the slot {thing}"),
        ({"attributes": {"taken_by": {"wording": "{who} took {subject}"}}}, "has the slot {who}"),
        ({"lore": [["key", "location", "study", "yesterday 23:00"]]}, "set `start_day: 2`"),
    ],
)
def test_it_is_a_problem(cli, write, cottage, change, fault):
    ran = cli("check", write(cottage | change))
    assert ran.status == 1
    assert fault in " ".join(ran.err.split())


def test_what_is_legal_but_likely_a_slip_gets_a_note(cli, write, cottage):
    assert "Note" not in cli("check", write(cottage)).out
    cottage["modules"] = ["inventory", "navigation"]
    cottage["characters"][1]["secrets"] = [{"fact": ["arthur", "location", "garden", ["22:00", "23:00"]]}]
    cottage["items"] += [
        {"name": "chest", "is_container": True, "properties": {"fuelled": False}},
        {"name": "match", "effects": [{"needs": [["chest", "fueled", True]]}]},
    ]
    ran = cli("check", write(cottage))
    notes = " ".join(ran.out.split())
    assert ran.status == 0
    assert "It has a container, which needs `containers`" in notes
    assert "A secret of Arthur Penn is about day 1, 22:00, which is after play starts" in notes
    assert "Did you mean 'fuelled'?" in notes


def test_a_slot_that_nothing_fills_in_a_modules_wording_is_named(cli, scenario, tmp_path):
    (tmp_path / "polish.py").write_text(
        "from pydantic import BaseModel\n"
        "from aether import AetherModule\n"
        "class Polished(BaseModel):\n"
        "    item_id: str\n"
        "class Polish(AetherModule):\n"
        "    name = 'polish'\n"
        "    def register(self, registry):\n"
        "        registry.events.register('polished', self.name, Polished, wording='{actor} [polish] {item}.')\n"
    )
    ran = cli("check", scenario, "--module", "polish.py")
    assert ran.status == 1
    assert "has the slot {item}" in " ".join(ran.err.split())


@pytest.fixture
def alibi(cli, write, cottage):
    truth, cover = (["mara", "location", room, NIGHT] for room in ("study", "garden"))
    cottage["characters"][2]["secrets"] = [{"fact": truth, "cover": cover}]
    cottage["endings"] = [{"text": "The rain stops.", "won": False, "at": "08:05"}]
    cli("play", write(cottage), "--save", "alibi.db", typed="ask Mara where she was at 1:30 am\nwait 10\n")
    return "alibi.db"


def test_an_alibi_is_explained_by_person_room_or_id(cli, alibi):
    (told,) = [each for each in cli("mind", alibi, "you", "beliefs", "Mara", "--json").data if each["at"]]
    for topic, count in (("Mara location", 2), ("Garden", 1), (told["id"], 1)):
        beliefs = cli("why", alibi, "you", topic, "--json").data["beliefs"]
        assert len(beliefs) == count
        assert (beliefs[-1]["id"], beliefs[-1]["support"][0]["lie"]) == (told["id"], True)


def test_the_log_tells_how_the_story_ended(cli, alibi):
    assert "The story ended, lost: The rain stops." in cli("log", alibi).out


def test_a_door_answers_to_its_default_name_and_an_early_goal_gets_a_note(cli, write, cottage):
    cottage["passages"] = [{"from_location": "study", "to_location": "garden"}]
    cottage["characters"][1]["goals"] = [{"description": "Lock up", "want": ["door", "locked", True], "start": "01:00"}]
    read = cli("check", write(cottage), "--json").data
    assert read["characters"][1]["goals"][0]["want"]["subject"] == read["passages"][0]["id"] != "door"
    assert "starts on day 1, 01:00, before play does" in " ".join(cli("check", write(cottage)).out.split())


def test_a_question_takes_its_attributes_wording(cli, write, cottage):
    cottage["attributes"] = {"employer": {"wording": "{subject} [work] for {value}"}}
    goal = {"description": "Pry", "kind": "find_out", "want": {"subject": "zoe", "attribute": "employer"}}
    cottage["characters"][2]["goals"] = [goal]
    assert "what Zoë works for" in cli("play", write(cottage), typed="wait\n").out
