"""Rumours that change in the telling."""

import pytest

from aether import Aether, Fact, Settings
from aether.cli import main
from aether.modules import standard_modules

NEWS = Fact("tom_lane", "debts", 10)


def told_down_a_line(seed, drift, aether=None, age_of_ida=40):
    """Ann's news goes by message through Bo and Cy to Di. Only Cy is unreliable."""
    aether = (aether or Aether(seed=seed)).use(*standard_modules(), "messages")
    world = aether.create_world("The line")
    world.configure(gossip_by="message", gossip_chance=1)
    for name in ("Ann", "Bo", "Cy", "Di", "Tom Lane", "Ida Lane", "Zed Quirk"):
        who = name.lower().replace(" ", "_")
        world.create_character(name, id=who, location_id=world.create_location(f"{name} house").id)
    for one, other in (("ann", "bo"), ("bo", "cy"), ("cy", "di")):
        world.characters[one].update_relationship(other, 0.5, 0.5)
        world.characters[other].update_relationship(one, 0.9)
    world.characters["ida_lane"].age = age_of_ida
    for other in ("ida_lane", "zed_quirk"):
        world.characters["cy"].learn(Fact(other, "location", world.location_of(other)))
    world.characters["cy"].configure(rumour_drift=drift)
    aether.act(world, "ann", "message", target_character_id="bo", claim=NEWS)
    aether.tick(world, 20)
    return world


def as_it_reached_di(world):
    (belief,) = (each for each in world.characters["di"].knowledge.beliefs.values() if each.attribute == "debts")
    return belief.subject, belief.value, tuple(belief.tellers)


def test_nothing_changes_unless_it_is_asked_for():
    assert Settings().rumour_drift == 0
    assert {as_it_reached_di(told_down_a_line(seed, 0)) for seed in range(5)} == {("tom_lane", 10, ("ann", "bo", "cy"))}


def test_each_kind_of_change_comes_about_and_the_seed_settles_which():
    reached = [as_it_reached_di(told_down_a_line(seed, 1)) for seed in range(40)]
    whole = ("ann", "bo", "cy")
    assert {("ida_lane", 10, whole), ("tom_lane", 10, ("bo", "cy")), ("tom_lane", 10, ("cy",))} < set(reached)
    assert any(10 < value <= 20 for _, value, _ in reached) and ("tom_lane", 10, whole) not in reached
    assert {subject for subject, _, _ in reached} == {"tom_lane", "ida_lane"}
    assert reached[3] == as_it_reached_di(told_down_a_line(3, 1))


def test_a_child_is_never_taken_for_an_adult():
    assert {as_it_reached_di(told_down_a_line(seed, 1, age_of_ida=9))[0] for seed in range(24)} == {"tom_lane"}


@pytest.mark.parametrize("seed", range(6))
def test_why_shows_the_mouth_and_goes_on_to_the_origin(tmp_path, capsys, seed):
    with Aether.sqlite(tmp_path / "line.db", seed=seed) as aether:
        subject, _, _ = as_it_reached_di(told_down_a_line(seed, 1, aether))
    assert not main(["why", str(tmp_path / "line.db"), "di", subject, "debts"])
    shown = " ".join(capsys.readouterr().out.split())
    assert shown.count("Here it changed: Cy ") == 1 and "Ann wrote to me" in shown.partition("Here it changed")[2]
