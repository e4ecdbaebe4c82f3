"""Patrolling, and looking for someone, among places that are only the host's names."""

from hosted_house import Keep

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
    keep.world.add_host_verb("seize", needs=[Fact("?actor", "near", "?target")], achieves=[Fact("?target", "held", True)])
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
