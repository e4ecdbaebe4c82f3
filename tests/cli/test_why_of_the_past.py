"""What `why` and `mind` say of earlier times, case by case. tests/minds/test_why_then.py has the property."""

import shutil

import pytest
from kept_saves import FOLDER
from minds_house import House, key_in

from aether import Fact
from aether.cli.diary import Diary
from aether.insight.minds import MindReader
from aether.insight.past import Past
from aether.insight.rumours import Grapevine
from aether.journal.history import History

HEIR = Fact("will", "heir", "Ann")


@pytest.fixture
def house(tmp_path):
    house = House(tmp_path / "house.db")
    with house.aether:
        yield house


@pytest.fixture
def why(cli, house):
    def asked(*words):
        house.save()
        return cli("why", house.path, *words).out

    return asked


def cause(house, who, topic=HEIR[:2], *, author=True):
    reader = MindReader(house.world, house[who], author=author)
    return reader.why(house[who].belief(*topic).id).support[0]


def test_a_false_alibi_is_set_beside_where_its_teller_was_at_the_minute_asked(cli):
    cli("play", "manor", "--save", "m.db", typed="wait\nask Lucian where he was at 9:15\n")
    assert "What Lucian believed: Lucian was in the Study at 21:15." in cli("why", "m.db", "arthur", "lucian").out


def test_unasked_it_is_set_beside_the_longest_stretch_that_goes_against_it(house, why):
    for room, minutes in (("study", 20), ("hall", 40), ("attic", 5), ("hall", 5)):
        house.go("arthur", room)
        house.wait(minutes)
    for stranger in ("finn", "gwen"):
        house.world.create_character(stranger.title(), id=stranger, location_id="hall")
    house.tell("arthur", "finn", Fact("arthur", "location", "hall", (480, 545)), truthfulness="lie")
    house.tell("arthur", "gwen", Fact("arthur", "location", "attic", (482, 490)), truthfulness="lie")
    assert "believed: Arthur was in the Study at 08:" in why("finn", "arthur location")
    assert "believed: Arthur was in the Study from 08:02 to 08:10." in why("gwen", "arthur location")


@pytest.mark.parametrize(
    "since",
    [
        lambda house: house["arthur"].knowledge.reject(HEIR),
        lambda house: house["arthur"].memory.forget(house["arthur"].belief("will", "heir").supporting_memory_ids[0]),
        lambda house: house.read("arthur", HEIR._replace(value="Bob")),
        lambda house: house.world.remove("arthur"),
    ],
    ids=["rejected", "forgotten", "disproved", "removed"],
)
def test_what_befalls_a_teller_later_in_the_same_minute_changes_nothing(house, why, since):
    house.tell("edith", "arthur", HEIR)
    house.tell("arthur", "mara", HEIR)
    before = why("mara", "heir")
    since(house)
    assert why("mara", "heir") == before and "What Arthur believed: Will's heir is Ann.  (then active, 60%" in before


def test_a_renamed_teller_is_given_both_names(house, why):
    house.tell("arthur", "mara", key_in("hall"))
    house["arthur"].name = "Sir Arthur"
    assert "What Sir Arthur, then called Arthur, believed" in why("mara", "key")


def test_a_liar_knew_better_only_if_it_held_something_against_the_claim(house):
    house["arthur"].learn(HEIR)
    house.tell("arthur", "mara", HEIR, truthfulness="lie")
    house.tell("arthur", "edith", HEIR._replace(value="Bob"), truthfulness="lie")
    assert [cause(house, who).knew_better for who in ("mara", "edith")] == [False, True]


def test_words_erased_from_a_tellers_mind_do_not_come_back(house, why):
    house["edith"].learn(HEIR)
    house.tell("edith", "arthur", HEIR, topic="Ring 555-0199 about the will.")
    house.tell("arthur", "mara", HEIR)
    assert "555" in why("mara", "heir")
    house.aether.erase(house.world, "arthur", house["arthur"].recall("555")[0].id)
    assert "[erased]" in why("mara", "heir") and "555-0199" not in why("mara", "heir", "--all", "--json")


def test_a_premise_is_shown_as_it_was_and_marked_if_it_has_fallen(house, why):
    house.tell("arthur", "mara", HEIR)
    house["mara"].learn("Ann will be rich.", premises=[HEIR])
    assert "in doubt" not in why("mara", "rich")
    house["mara"].knowledge.reject(HEIR)
    assert "Premise: Will's heir is Ann.  (then active, 60% sure)" in why("mara", "rich")
    assert "Now in doubt, or given up: Will's heir is Ann." in why("mara", "rich")


def test_a_player_is_not_shown_a_memory_that_it_has_since_lost(house):
    house.tell("arthur", "mara", HEIR)
    house.tell("edith", "mara", HEIR)
    house["mara"].learn(Fact("ann", "rich", True), premises=[HEIR])
    house["mara"].memory.forget(house["mara"].memory.episodic[-1].id)
    for author in (True, False):
        (premise,) = cause(house, "mara", ("ann", "rich"), author=author).premises
        assert (premise.support[0].memory is not None) == author


def test_what_was_rejected_before_it_was_heard_is_not_said_to_have_been_believed(house, why):
    house["mara"].knowledge.reject(HEIR)
    house.tell("arthur", "mara", HEIR)
    house.tell("mara", "edith", HEIR)
    out = why("mara", "will heir")
    assert "Mara has rejected" in out and "used to believe" not in out and "told by Mara" not in out


def test_a_deed_is_explained_by_a_belief_that_the_deed_itself_disproved(house, why):
    house.go("mara", "attic")
    house["mara"].learn(key_in("hall"), confidence=0.8)
    house.world.items["key"].move_to("cellar")
    house["mara"].add_goal("Get the key", want=key_in("mara"))
    house.aether.tick(house.world, 3)
    assert house.believed("mara") is None
    assert "The key is in the Hall.  (then active, 100% sure" in why("mara", "decision_1")


def test_a_deed_that_failed_is_explained_by_the_belief_that_led_to_it(house, why):
    house.world.passages["door"].locked = True
    house["colin"].learn(Fact("door", "locked", False))
    house["colin"].add_goal("Go down", want=Fact("colin", "location", "cellar"))
    house.aether.tick(house.world, 1)
    assert house.believed("colin", "door", "locked") is True
    assert "It failed" in why("colin", "decision_1")
    assert "The door is not locked.  (then active, 100% sure" in why("colin", "decision_1")


def test_a_denial_is_set_beside_what_its_teller_had_against_the_claim(house, why):
    house.tell("edith", "arthur", HEIR._replace(denied=True))
    house.tell("arthur", "mara", HEIR, truthfulness="lie")
    assert "What Arthur believed: Will's heir is not Ann.  (then active, 60% sure)" in why("mara", "heir")


def test_the_same_words_are_a_lie_only_for_those_who_had_them_from_the_lie(house):
    house.go("edith", "study")
    house.tell("arthur", "mara", HEIR, truthfulness="truthful")
    house.go("arthur", "study")
    house.tell("arthur", "edith", HEIR, truthfulness="lie")
    house.tell("edith", "colin", HEIR)
    house.world.remove("arthur")
    house.world.remove("edith")

    def marked(who):
        return MindReader(house.world, house[who], author=True).line(house[who].belief("will", "heir")).lie

    assert [marked(who) for who in ("mara", "colin")] == [False, True]
    house.world.remove("mara")
    grapevine = Grapevine(house.world)
    assert [grapevine.rumour(each).lie for each in grapevine.ids()] == [True]


def test_an_earlier_minute_is_explained_from_that_minute_and_left_as_it_was(house):
    house.tell("edith", "arthur", HEIR)
    house.tell("arthur", "mara", HEIR)
    house["colin"].add_goal("Get the key", want=key_in("colin"))
    house.aether.tick(house.world, 30, session=house.world.create_session())
    with Past(house.aether, house.world.id).at(None, 481) as world:
        digest, mara = world._tables.journal.state.digest(), world.characters["mara"]
        (told,) = MindReader(world, mara, author=True).why(mara.belief("will", "heir").id).support
        assert (told.teller.confidence, world.clock.minute) == (0.6, 481)
        assert world._tables.journal.state.digest() == digest


def test_as_of_lists_what_has_since_gone_out_of_mind(cli, house):
    house.tell("arthur", "mara", Fact.proposition("The well is dry"))
    house.wait(days=30)
    for topic in ((), ("well",)):
        assert "The well is dry" in cli("mind", house.path, "mara", "beliefs", *topic, "--as-of", "day 1 09:00").out


def test_the_diary_counts_those_who_still_believe_word_of_a_set_time(house, capsys):
    house.do("colin", "speak", claim=key_in("cellar", at=400))
    house.wait(days=2)
    diary = Diary(house.world)
    for commit in reversed(list(house.world._tables.history.backwards())):
        diary.read(commit)
    diary.show_beliefs()
    assert "Dora believes that the key was in the Cellar at 06:40" in capsys.readouterr().out


def test_one_answer_rewinds_once(house, why, monkeypatch):
    for teller, listener in (("edith", "arthur"), ("arthur", "mara"), ("edith", "mara")):
        for heir in ("Ann", "Bob"):
            house.tell(teller, listener, HEIR._replace(value=heir))
    rewinds, rewound = [], History.rewound
    monkeypatch.setattr(History, "rewound", lambda *given: rewinds.append(1) or rewound(*given))
    assert why("mara", "heir", "--all").count("told by") > 4 and len(rewinds) == 1


def test_a_save_of_the_released_format_shows_what_was_believed_then(cli, tmp_path):
    save = shutil.copy(FOLDER / "format-1.db", tmp_path)
    assert "The key is in the cellar.  (then active" in cli("why", save, "zoe", "--deed", "take").out
