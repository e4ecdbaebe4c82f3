import pytest

from aether.errors import StaleWorldError


def move(story, room):
    story.places.set("key", room)
    return story.commit()


def test_travel_restores_each_commit_on_any_branch(story):
    digests = {1: story.state.digest()}
    for start, branch in [(1, "main"), (2, "main"), (2, "other"), (1, "third")]:
        story.go(start, branch)
        story.say(f"from {start} on {branch}", "mara", "edith")
        number = move(story, branch)
        digests[number] = story.state.digest()
    for number in (3, 4, 1, 5, 2):
        story.go(number)
        assert story.state.digest() == digests[number]


def test_travel_reaches_the_time_before_the_first_commit(story, reload):
    story.go(0)
    assert story.places.rows == reload().places.rows == {}


def test_a_world_loads_where_it_was_last_checked_out(story, reload):
    story.history.travel("other", 1, (move(story, "study"),), {})
    loaded = reload()
    assert (loaded.journal.branch_id, list(loaded.journal.position.redo)) == ("other", [2])
    assert (loaded.places.rows, loaded.history.position_of("main").head) == ({"key": "hall"}, 2)


def test_travel_that_cannot_be_stored_does_not_move(story, reload):
    move(story, "study")
    move(reload(), "cellar")
    with pytest.raises(StaleWorldError):
        story.go(1)
    assert (story.places.rows, story.journal.position.head) == ({"key": "study"}, 2)


def test_a_rewound_world_comes_back(story):
    move(story, "study")
    story.places.set("key", "cellar")
    with story.history.rewound(lambda: story.places.rows["key"] == "hall"):
        assert story.places.rows == {"key": "hall"}
    assert story.places.rows == {"key": "cellar"}


def test_a_rewind_inside_another_goes_on_from_it_and_comes_back_to_it(story):
    move(story, "study")
    move(story, "attic")
    story.places.set("key", "cellar")
    passed = []

    def in_the_hall():
        passed.append(story.places.rows["key"])
        return passed[-1] == "hall"

    with story.history.rewound(lambda: story.places.rows["key"] == "study"):
        with story.history.rewound(in_the_hall):
            assert set(passed) == {"study", "hall"}
        assert story.places.rows == {"key": "study"}
    assert story.places.rows == {"key": "cellar"}


def test_a_cold_record_is_read_by_its_owner_and_key(story, reload):
    story.say("about the key", "mara", "edith")
    story.say("about the will", "mara", topic="will")
    story.heard.remove([("mara", 1), ("mara", 2)])
    assert story.cold("mara") == {1: "about the key"}
    story.commit()
    loaded = reload()
    assert (loaded.cold("mara"), loaded.cold("mara", "will")) == ({1: "about the key"}, {2: "about the will"})
    assert (loaded.hot("mara"), loaded.cold("edith")) == ({}, {})


def test_a_cold_record_is_read_only_on_its_own_branch(story, reload):
    heads = {}
    for branch in ("main", "other"):
        story.go(1, branch)
        story.say(f"said on {branch}", "mara")
        story.heard.remove([("mara", 1)])
        heads[branch] = story.commit()
    for branch, head in heads.items():
        story.go(head, branch)
        assert story.cold("mara") == reload().cold("mara") == {1: f"said on {branch}"}
    story.go(1)
    assert story.cold("mara") == {}


def test_loading_starts_from_the_checkpoint(story, reload, monkeypatch):
    story.store.checkpoint_interval = 4
    for room in "abcde":
        move(story, room)
    read, commit = [], type(story.store).commit
    monkeypatch.setattr(type(story.store), "commit", lambda *given: read.append(given[2]) or commit(*given))
    assert reload().state.digest() == story.state.digest()
    assert sorted(read) == [5, 6]


def test_a_checkpoint_remembers_numbers_whose_records_went_cold(story, reload):
    story.store.checkpoint_interval = 1
    story.say("forgotten", "mara")
    story.heard.remove([("mara", 1)])
    story.commit()
    loaded = reload()
    loaded.say("next", "mara")
    assert loaded.hot("mara") == {2: "next"}


def test_a_checkpoint_on_another_branch_still_loads_this_one(story, reload):
    story.say("on main", "mara")
    main, digest = story.commit(), story.state.digest()
    story.go(1, "other")
    story.store.checkpoint_interval = 1
    story.say("elsewhere", "mara", "edith")
    other = move(story, "cellar")
    story.go(main)
    assert story.store.checkpoint("manor").commit == other
    assert reload().state.digest() == digest
