import pytest

from aether.errors import DuplicateError, StaleWorldError
from aether.journal.commits import Cause, EventRow


def event(event_id):
    return EventRow(event_id, "moved", "space", 1, None, (), (), 0, 0.0, "{}", ())


def test_rollback_takes_back_only_what_followed_the_mark(story, reload):
    story.places.set("lamp", "study")
    mark, digest = story.journal.mark(), story.state.digest()
    story.places.set("key", None)
    story.places.set("lamp", "hall")
    story.say("never said", "mara")
    story.journal.events.append(event("e"))
    story.journal.seal(Cause("step"))

    story.journal.rollback(mark)

    stored = story.history.commit(story.commit())
    assert (stored.number, len(stored.changes), len(stored.events), len(stored.texts)) == (2, 1, 0, 0)
    assert story.state.digest() == reload().state.digest() == digest


def test_rollback_gives_back_a_feeds_numbers(story):
    mark = story.journal.mark()
    story.say("never said", "mara")
    story.journal.rollback(mark)
    story.say("said", "mara")
    assert story.hot("mara") == {1: "said"}


def test_several_seals_are_one_write(story):
    revision = story.journal.revision
    story.say("first", "mara")
    story.journal.seal(Cause("authoring"))
    story.say("second", "mara")
    story.commit()
    assert story.journal.revision == revision + 1
    assert [[str(text) for text in commit.texts] for commit in story.history.backwards()] == [["second"], ["first"], []]


def test_a_failed_write_leaves_everything_open_to_try_again(story, reload):
    journal, stored = story.journal, story.state.digest()
    story.say("hello", "mara")
    journal.unsaved_notes["session"] = 1
    journal.events += [event("e"), event("e")]
    journal.seal(Cause("step"))
    before = journal.mark(), journal.position, journal.revision, journal.last_commit

    with pytest.raises(DuplicateError):
        journal.flush()

    assert (journal.mark(), journal.position, journal.revision, journal.last_commit) == before
    assert reload().state.digest() == stored
    journal.events[1] = event("f")
    journal.flush()
    assert (reload().hot("mara"), reload().journal.note("session")) == ({1: "hello"}, 1)


def test_a_stale_writer_can_roll_back_and_the_winner_stands(story, reload):
    rival, mark = reload(), story.journal.mark()
    rival.places.set("key", "study")
    rival.commit()
    story.places.set("key", "cellar")
    with pytest.raises(StaleWorldError):
        story.commit()
    story.journal.rollback(mark)
    assert (story.places.rows, reload().places.rows) == ({"key": "hall"}, {"key": "study"})


def test_a_write_to_an_audience_is_one_entry(story):
    story.say("hello", "mara", "edith", "arthur")
    assert len(story.history.commit(story.commit()).changes) == 1


@pytest.mark.parametrize("interval", [None, 1], ids=["replayed", "checkpointed"])
def test_an_audience_shares_one_record_before_and_after_a_reload(story, reload, interval):
    story.store.checkpoint_interval = interval
    story.say("aside", "mara")
    story.say("hello", "mara", "edith")
    story.commit()
    for told in (story, reload()):
        assert told.heard.shelves["mara"].rows[2] is told.heard.shelves["edith"].rows[1]


def test_changing_one_owners_record_leaves_the_others(story, reload):
    story.say("hello", "mara", "edith")
    story.heard.put("mara", 1, story.heard.shelves["mara"].rows[1]._replace(words=story.journal.text("goodbye")))
    story.commit()
    loaded = reload()
    assert (loaded.hot("mara"), loaded.hot("edith")) == ({1: "goodbye"}, {1: "hello"})
