import pytest

from aether.journal.commits import Cause


@pytest.mark.parametrize("secret", ["the butler did it", "執事がやった", "the butler did it. " * 2000], ids=len)
@pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)
def test_erased_words_leave_the_files_bytes(story, tmp_path, secret):
    def on_disk():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    story.store.checkpoint_interval = 1
    text = story.say(secret, "mara", "edith")
    story.say("lovely weather", "mara")
    fork = story.commit({"turn/1": {"prose": f"She says: {secret}"}})
    for branch in ("main", "other"):
        story.go(fork, branch)
        story.heard.remove([("mara", 1)])
        story.commit({f"turn/{branch}": {"prose": [f"She says: {secret}"]}})
    traces = secret[:17].encode(), b"She says"
    assert all(trace in on_disk() for trace in traces)

    story.journal.flush({f"turn/{each}": {"prose": "[erased]"} for each in (1, "main", "other")}, erased=[text])

    assert not any(trace in on_disk() for trace in traces)
    assert b"lovely weather" in on_disk()


def test_erased_words_are_blank_on_every_branch_hot_or_cold(story, reload):
    text = story.say("secret", "mara", "edith")
    main = story.commit()
    story.go(main, "other")
    story.heard.remove([("mara", 1)])
    story.commit()

    story.journal.flush(erased=[text])

    assert story.cold("mara") == story.hot("edith") == reload().cold("mara") == {1: "[erased]"}
    story.go(main)
    assert story.hot("mara") == reload().hot("mara") == {1: "[erased]"}
    assert story.state.digest() == reload().state.digest()


def test_words_not_yet_stored_are_erased_too(story, reload):
    story.say("kept", "mara")
    story.commit()
    text = story.say("secret", "mara")
    story.journal.seal(Cause("step"))
    story.journal.flush(erased=[text])
    assert story.hot("mara") == reload().hot("mara") == {1: "kept", 2: "[erased]"}
