from typing import NamedTuple

import pytest

from aether.journal.commits import Cause
from aether.journal.component import Component
from aether.journal.history import History
from aether.journal.journal import Journal
from aether.journal.values import Stamp, Text
from aether.repositories import InMemoryStore, SQLiteStore


class Heard(NamedTuple):
    topic: str
    words: Text
    stamp: Stamp


PLACE = Component("place", str)
HEARD = Component("heard", Heard)


class Story:
    """The smallest world: a table of where things are, and a feed of what each character heard."""

    def __init__(self, store, *, declared=True):
        self.store = store
        self.journal = Journal(store, "manor")
        self.history = History(self.journal)
        self.state = self.journal.state
        if declared:
            self.declare()

    def declare(self):
        self.places = self.state.table(PLACE)
        self.heard = self.state.feed(HEARD, lambda owner, _, record: f"{owner}/{record.topic}")

    def say(self, words, *audience, topic="key"):
        record = Heard(topic, self.journal.text(words), Stamp(1, ("event",)))
        self.heard.append(audience, record)
        return record.words

    def commit(self, notes=None):
        number = self.journal.seal(Cause("step"))
        self.journal.flush(notes)
        return number

    def go(self, head, branch="main"):
        self.history.travel(branch, head, (), {})

    def hot(self, owner):
        return {number: str(record.words) for number, record in self.heard.shelves[owner].rows.items()}

    def cold(self, owner, topic="key"):
        found = self.history.cold(self.heard, owner, f"{owner}/{topic}")
        return {number: str(record.words) for number, record in found.items()}


@pytest.fixture(params=["memory", "sqlite"])
def open_store(request, tmp_path):
    """Opens the same store again. On SQLite nothing but the file is shared."""
    memory, opened = InMemoryStore(), []

    def open_store():
        opened.append(memory if request.param == "memory" else SQLiteStore(tmp_path / "save.db"))
        return opened[-1]

    yield open_store
    for store in opened:
        store.close()


@pytest.fixture
def story(open_store):
    """A stored story whose first commit put the key in the hall."""
    story = Story(open_store())
    story.places.set("key", "hall")
    story.journal.seal(Cause("authoring"))
    story.journal.flush(create_as="Manor")
    return story


@pytest.fixture
def reload(story, open_store):
    def reload(*components, declared=True):
        loaded = Story(open_store(), declared=declared)
        loaded.store.checkpoint_interval = story.store.checkpoint_interval
        for component in components:
            loaded.state.table(component)
        loaded.history.load()
        return loaded

    return reload
