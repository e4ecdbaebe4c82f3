"""Patrolling, looking for someone and asking after them, among places that are only the host's names."""

import pytest
from hosted_house import THEFT, Keep

from aether import Fact
from aether.content import load_scenario

WALKING = [Fact("?actor", "location", "?place")]
SCENARIO = """
name: Keep
hosted: true
host_verbs: {walk_to: {achieves: [["?actor", location, "?place"]]}}
characters: [{name: Ben, goals: [{description: Walk the round, rooms: [yard, gate]}]}]
"""


def walks(intentions):
    return [each.label for each in intentions if each.action.type == "walk_to"]


def test_a_patrol_needs_no_declared_rooms():
    keep = Keep()
    keep.world.add_host_verb("walk_to", achieves=WALKING)
    keep["ben"].add_goal("Walk the round", rooms=["yard", "gate"])
    assert walks(keep.play_out(15)) == ["walk to the yard", "walk to the gate", "walk to the yard"]


def test_nor_does_one_in_a_yaml_file(tmp_path):
    keep, path = Keep(), tmp_path / "keep.yaml"
    path.write_text(SCENARIO, encoding="utf-8")
    keep.world = load_scenario(keep.aether, path)
    assert walks(keep.play_out(10)) == ["walk to the yard", "walk to the gate"]


def looking_for_ana():
    keep = Keep()
    keep.world.add_host_verb("walk_to", achieves=WALKING)
    keep.world.add_host_verb(
        "seize", needs=[Fact("?actor", "near", "?target")], achieves=[Fact("?target", "held", True)]
    )
    keep["ben"].add_goal("Walk the round", rooms=["yard", "gate"])
    keep["ben"].add_goal("Catch Ana", 80, want=Fact("ana", "held", True))
    glimpse(keep)
    return keep


def glimpse(keep):
    keep.observe("{actor} [dart] by.", actor="ana", facts=[Fact("ana", "location", "cellar")], unseen=["ben"])


def test_a_place_where_someone_was_not_found_is_tried_again_only_on_fresh_word():
    keep = looking_for_ana()
    first, *later = walks(keep.play_out(30))
    assert first == "walk to the cellar" and {*later} == {"walk to the yard", "walk to the gate"}
    glimpse(keep)
    assert walks(keep.play_out(30)).count("walk to the cellar") == 1


def test_whoever_has_looked_in_vain_asks_the_next_person():
    keep = looking_for_ana()
    keep.play_out(10)
    keep.world.set_near({"ben": ["cy"]})
    assert "Can you tell me where Ana is?" in [each.words for each in keep.play_out(6)]


@pytest.mark.parametrize(
    ("sightings", "believed"),
    [
        ([("cy", "chapel"), ("ben", "hall"), ("ben", None)], None),
        ([("ben", "hall"), ("cy", "hall"), ("ben", None)], None),
        ([("ben", "hall"), ("cy", "chapel"), ("ben", None)], "chapel"),
        ([("ben", "hall"), ("ben", None), ("cy", "hall")], "hall"),
    ],
)
def test_one_who_has_lost_the_trail_takes_it_up_only_on_later_word(sightings, believed):
    keep = Keep()
    for who, place in sightings:
        keep.observe("A look.", facts=[Fact("ana", "location", place or "hall", denied=not place)], unseen=[who])
        keep.tick(5)
    keep["ben"].add_goal("Find Ana", want=Fact("ana", "location"))
    keep.world.set_near({"ben": ["cy"]})
    assert [each.action.type for each in keep.play_out(4)][:2] == ["ask_question", "answer_question"]
    assert keep.believed("ben", "ana") == believed


def both_looking_for_ana():
    keep = Keep()
    for who in ("ben", "cy"):
        keep[who].add_goal("Find Ana", want=Fact("ana", "location"))
    keep.world.set_near({"ben": ["cy"]})
    return keep


def test_two_who_would_speak_to_each_other_take_turns():
    keep = both_looking_for_ana()
    keep.tick(3)
    [question] = keep.pending
    keep.resolve(question.actor_id)
    assert [(each.actor_id, each.action.type) for each in keep.tick().intentions] == [(question.to, "answer_question")]


def test_a_question_to_all_is_put_by_one_at_a_time():
    keep = both_looking_for_ana()
    keep.world.set_near({"ben": ["cy", "di"], "cy": ["ben", "di"]})
    keep.tick(3)
    assert [(each.action.type, each.to) for each in keep.pending] == [("ask_question", None)]


def test_nobody_asks_back_what_they_have_just_been_asked():
    said = both_looking_for_ana().play_out(20)
    assert [each.action.type for each in said] == ["ask_question", "answer_question"]


def test_two_with_the_same_news_do_not_both_tell_it():
    keep = Keep().with_guards()
    keep["di"].learn(THEFT)
    keep["di"].add_goal("Report it", kind="report", want=THEFT)
    keep.world.set_near({"ben": ["cy", "di"], "di": ["ben", "cy"]})
    keep.tick(3)
    assert len([each for each in keep.pending if each.to == "cy"]) == 1
