import pytest
from hosted_house import THEFT, Keep, believes

from aether import Aether, AetherValidationError, Fact, NotFoundError
from aether.content import load_scenario


def deeds(intentions):
    return [(each.actor_id, each.action.type, *each.action.data.parameters.values()) for each in intentions]


def test_a_goal_is_planned_with_the_hosts_verbs_and_nothing_happens_until_it_is_resolved():
    keep = Keep().with_errands()
    report = keep.tick()
    [walk] = keep.pending
    assert report.intentions == [walk] and deeds([walk]) == [("ben", "walk_to", "urn")]
    assert (walk.why, walk.label, walk.beliefs) == (
        "Get the coin",
        "walk to the urn",
        [Fact("coin", "location", "urn")],
    )
    later = keep.tick(100)
    assert not (later.events or later.intentions or later.withdrawn) and keep.pending == [walk]
    keep.resolve("ben")
    keep.tick()
    taken = keep.resolve("ben", witnesses=["cy"], unseen=["di"])
    assert [keep.believed(who) for who in ("ana", "ben", "cy", "di")] == ["urn", "ben", "ben", "ben"]
    assert keep["cy"].recall("coin")[0].summary == "Ben took the coin."
    assert keep["ben"].decisions()[-1].event_ids == [taken.events[0].id]
    keep.tick()
    assert [goal.description for goal in keep["ben"].goals.completed] == ["Get the coin"] and not keep.pending


def test_a_character_acts_on_what_it_believes_and_not_on_what_is_so():
    keep = Keep().with_errands()
    keep.observe("{actor} [move] it.", actor="ana", facts=[Fact("coin", "location", "chest")], distracted=["ben"])
    assert deeds(keep.tick().intentions) == [("ben", "walk_to", "urn")]


def test_a_failure_is_remembered_and_leads_to_another_plan():
    keep = Keep().with_errands()
    keep.world.add_host_verb("climb", needs=[], achieves=[Fact("?actor", "location", "?place")])
    first = keep.tick().intentions[0].action.type
    failed = keep.resolve("ben", False, reason="The stairs have fallen in.")
    assert not failed.accepted and "The stairs have fallen in." in keep["ben"].recall("stairs")[0].summary
    [second] = keep.tick().intentions
    assert {first, second.action.type} == {"walk_to", "climb"}


def test_what_a_failure_teaches_sends_it_elsewhere_by_the_same_verb():
    keep = Keep().with_errands()
    keep.tick()
    keep.resolve("ben", False, learned=[Fact("coin", "location", "chest")])
    assert deeds(keep.play_out(3)) == [("ben", "walk_to", "chest"), ("ben", "take", "coin")]


def test_having_failed_to_take_a_thing_it_tries_again_where_it_learns_that_the_thing_is():
    keep = Keep().with_errands()
    keep.play_out(1)
    assert keep["ben"].recall("walk")[0].perspective == "I managed to walk to the urn."
    assert keep.tick().intentions[0].label == "take the coin"
    keep.resolve("ben", False, learned=[Fact("coin", "location", "chest")])
    assert [each.label for each in keep.play_out(3)] == ["walk to the chest", "take the coin"]


def test_with_no_way_left_it_tries_now_and_then_and_does_not_spin():
    keep, tries = Keep().with_errands(), 0
    for _ in range(60):
        for _ in keep.tick().intentions:
            tries += not keep.resolve("ben", False).accepted
    assert 1 <= tries <= 4


def test_a_verb_for_coming_near_is_given_the_place_that_is_believed():
    keep = Keep()
    needs, achieves = [Fact("?target", "location", "?place")], [Fact("?actor", "near", "?target")]
    keep.world.add_host_verb("chase", needs=needs, achieves=achieves)
    keep.world.add_host_verb("seize", needs=achieves, achieves=[Fact("?target", "caught", True)])
    keep["ben"].add_goal("Catch Ana", 70, want=Fact("ana", "caught", True))
    assert not keep.play_out(3)
    keep.observe(
        "{actor} [dart] by.", actor="ana", facts=[Fact("ana", "location", "yard")], unseen=["ben"], importance=0.9
    )
    done = keep.play_out(4)
    assert deeds(done) == [("ben", "chase", "yard"), ("ben", "seize")] and {each.to for each in done} == {"ana"}


def news_that_the_coin_has_moved(keep):
    keep.observe("{actor} [move] it.", actor="ana", facts=[Fact("coin", "location", "chest")], witnesses=["ben"])


def something_more_urgent(keep):
    keep["ben"].add_goal("Flee the fire", 95, want=Fact("ben", "location", "gate"))


@pytest.mark.parametrize(
    ("overtake", "reason", "instead"),
    [
        (news_that_the_coin_has_moved, "There is now another way to go about it.", ["chest"]),
        (something_more_urgent, "Something else matters more: Flee the fire.", ["gate"]),
        (lambda keep: keep["ben"].goals.fail(keep.pending[0].goal_id), "Its goal has ended.", []),
        (lambda keep: setattr(keep["ben"].state, "status", "unconscious"), "The character is unconscious.", []),
        (
            lambda keep: keep.observe("Gone.", facts=[Fact("coin", "location", "urn", denied=True)], witnesses=["ben"]),
            "It no longer seems a way forward.",
            [],
        ),
        (
            lambda keep: keep.aether.interact(keep.world, keep.world.create_session(), "say hello", "ben"),
            "Someone is playing the character.",
            [],
        ),
    ],
)
def test_an_intention_that_is_overtaken_is_withdrawn_and_the_host_is_told(overtake, reason, instead):
    keep = Keep().with_errands()
    [walk] = keep.tick().intentions
    overtake(keep)
    report = keep.tick()
    told = keep.aether.intentions(keep.world, withdrawn=True)
    assert [(each.id, each.withdrawn) for each in told] == [(walk.id, reason)]
    assert report.withdrawn == told or "playing" in reason  # that one went in the turn's own tick
    assert [each.action.data.parameters["place"] for each in keep.pending] == instead
    digest, late = keep.world.digest(), keep.aether.resolve(keep.world, walk.id)
    assert not late.accepted and reason in late.reason and keep.world.digest() == digest


def test_a_lesser_matter_does_not_interrupt():
    keep = Keep().with_errands()
    [walk] = keep.tick().intentions
    keep["ben"].add_goal("See the view", 20, want=Fact("ben", "location", "tower"))
    keep.observe("A bell [ring/rings/rang].", witnesses=["ben"], importance=0.9)
    keep.tick(5)
    assert keep.pending == [walk]


def test_a_guard_who_saw_a_theft_tells_the_next_one_he_meets_and_that_one_tells_another():
    keep = Keep().with_guards()
    assert not keep.play_out(20) and believes(keep["ben"], THEFT)
    keep.world.set_near({"ben": ["cy"]})
    keep.tick()
    telling = keep.meant_by("ben")
    assert (telling.to, telling.words) == ("cy", "Thief stole the coin.") and not believes(keep["cy"], THEFT)
    keep.resolve("ben")
    assert keep["cy"].belief("thief", "stole").tellers == ["ben"]
    assert telling.words in keep["cy"].recall("stole")[0].summary
    keep.play_out(5)
    keep.world.set_near({"cy": ["di"]})
    keep.play_out(5)
    assert keep["di"].belief("thief", "stole").tellers == ["ben", "cy"] and keep.world.near("ben") == []


def test_words_are_withdrawn_when_the_two_part_but_heard_if_the_host_says_so_first():
    keep = Keep().with_guards()
    keep.world.set_near({"ben": ["cy"]})
    keep.tick()
    keep.world.set_near({"cy": []})
    assert [each.withdrawn for each in keep.tick().withdrawn] == ["Cy is no longer near."]
    keep.world.set_near({"ben": ["cy"]})
    keep.tick()
    keep.world.set_near({"cy": []})
    assert keep.resolve("ben").accepted and believes(keep["cy"], THEFT)


def test_a_witness_who_meets_nobody_keeps_the_matter_in_mind():
    keep = Keep()
    keep.world.create_character("Thief", "player", id="thief")
    keep.world.add_lore(Fact("coin", "belongs_to", "ana"))
    keep["cy"].role = "guard"
    keep.observe("{actor} [pocket] it.", actor="thief", facts=[Fact("coin", "taken_by", "thief")], unseen=["ben"])
    keep.play_out(30)
    assert [goal.kind for goal in keep["ben"].goals.active] == ["report"]
    keep.world.set_near({"ben": ["cy"]})
    keep.play_out(5)
    assert believes(keep["cy"], THEFT) and [goal.kind for goal in keep["ben"].goals.completed] == ["report"]


def test_a_rule_fires_on_meeting_and_may_try_a_hosts_verb():
    keep = Keep()
    keep.world.add_host_verb("salute", achieves=[Fact("?target", "saluted", True)])
    keep.world.add_rule(who="ben", on={"meets": "?x"}, then=[{"say": "Halt, {x}!"}, {"try": "salute", "target": "?x"}])
    keep.world.set_near({"ana": ["ben", "door"]})
    done = [(each.words or each.label, each.to) for each in keep.play_out(6) if each.actor_id == "ben"]
    assert done == [("Halt, Ana!", "ana"), ("salute Ana", "ana")]


def test_pending_intentions_survive_a_save_and_resolve_alike(tmp_path):
    def begun(aether):
        keep = Keep(aether).with_guards().with_errands()
        keep.world.set_near({"ben": ["cy"]})
        keep["di"].add_goal("Go up", 50, want=Fact("di", "location", "tower"))
        keep.tick()
        return keep

    twin = begun(Aether(seed=3))
    with Aether.sqlite(tmp_path / "keep.db", seed=3) as aether:
        keep = begun(aether)
    with Aether.sqlite(tmp_path / "keep.db") as keep.aether:
        keep.world = keep.aether.load_world(keep.world.id)
        assert keep.pending == twin.pending and len(keep.pending) == 2
        for each in (keep, twin):
            for intention in each.pending:
                assert each.aether.resolve(each.world, intention.id).accepted
            each.play_out(20)
        assert keep.world.digest() == twin.world.digest() and believes(keep["cy"], THEFT)


def test_bad_calls_change_nothing():
    keep = Keep().with_errands()
    [walk] = keep.tick().intentions
    world, digest = keep.world, keep.world.digest()
    for call, message in [
        (lambda: keep.resolve("ben", witnesses=["zed"]), "zed"),
        (lambda: keep.resolve("ben", reason="Why not?"), "Only a failure"),
        (lambda: keep.resolve("ben", "perhaps"), "succeeded"),
        (lambda: world.set_near({"zed": ["ben"]}), "zed"),
        (lambda: world.set_near({"ben": "cy"}), "near"),
        (lambda: world.add_host_verb("two words"), "one word"),
        (lambda: world.add_host_verb("wave", wording="{actor} [wave] {flag}."), "flag"),
        (lambda: world.add_host_verb("wave", achieves=[Fact("?actor", "waved")]), "needs a subject and a value"),
        (lambda: keep.aether.think(world, -1), "minds"),
    ]:
        with pytest.raises(AetherValidationError, match=message):
            call()
    assert world.digest() == digest
    keep.resolve("ben")
    with pytest.raises(NotFoundError, match="resolved already"):
        keep.aether.resolve(world, walk.id)


def test_an_ordinary_world_has_no_host():
    aether = Aether()
    world = aether.create_world("Hall")
    assert not world.hosted and aether.intentions(world) == []
    for call in (
        lambda: world.set_near({}),
        lambda: world.add_host_verb("walk_to"),
        lambda: aether.tick(world, minds=2),
    ):
        with pytest.raises(AetherValidationError, match="hosted=True"):
            call()


def test_a_scenario_may_be_hosted_and_name_any_place():
    keep = Keep()
    keep.world = load_scenario(
        keep.aether,
        {
            "name": "Keep",
            "hosted": True,
            "host_verbs": {"walk_to": {"achieves": [["?actor", "location", "?place"]]}},
            "characters": [{"name": "Ben", "goals": [{"description": "Go up", "want": ["ben", "location", "tower"]}]}],
        },
    )
    assert [each.label for each in keep.play_out(5)] == ["walk to the tower"]


@pytest.mark.parametrize("word", ["true", "yes"])
def test_so_may_one_in_yaml(tmp_path, word):
    path, keep = tmp_path / "keep.yaml", Keep()
    path.write_text(f"name: Keep\nhosted: {word}\ncharacters: [{{name: Ben, beliefs: [[coin, location, urn]]}}]\n")
    keep.world = load_scenario(keep.aether, path)
    assert keep.world.hosted and keep.believed("ben") == "urn"


def test_someone_who_is_removed_is_near_nobody_and_is_not_spoken_to():
    keep = Keep().with_guards()
    keep.world.set_near({"ben": ["cy", "urn"]})
    keep.tick(2)
    telling = keep.meant_by("ben")
    assert telling.to == "cy"
    keep.world.remove("cy")
    assert keep.world.near("ben") == ["urn"]
    assert [each.id for each in keep.tick().withdrawn] == [telling.id]


def test_someone_who_is_removed_between_two_slices_does_not_think():
    keep = Keep().with_errands()
    assert keep.tick(minds=0).still_to_think == 4
    keep.world.remove("ben")
    assert keep.aether.think(keep.world).still_to_think == 0 and not keep.pending
