from typing import Any, NamedTuple

import pytest
from pydantic import BaseModel

from aether.errors import DamagedSaveError
from aether.journal.component import Component
from aether.journal.values import Text


class Purse(NamedTuple):
    pence: int
    currency: str


class Letter(BaseModel, frozen=True):
    words: Text


def upgrade(data, version):
    return data * 100 if version == 1 else [data, "sterling"]


POUNDS = Component("purse", int)
PENCE = Component("purse", int, 2, upgrade)
PURSE = Component("purse", Purse, 3, upgrade)


def write(story, component, value):
    story.state.table(component).set("mara", value)
    return story.commit()


def force_checkpoint(story):
    story.store.checkpoint_interval = 1
    for number in range(10):
        story.state.table(PADDING).set("count", number)
    assert story.commit() == story.store.checkpoint("manor").commit


PADDING = Component("padding", int, digested=False)


def test_old_records_are_upgraded_a_version_at_a_time(story, reload):
    write(story, POUNDS, 2)
    assert reload(PURSE).state.table(PURSE).rows == {"mara": Purse(200, "sterling")}


def test_travel_upgrades_the_records_that_it_brings_back(story, reload):
    first = write(story, POUNDS, 2)
    write(story, POUNDS, 3)
    loaded = reload(PURSE)
    loaded.go(first)
    assert loaded.state.table(PURSE).rows == {"mara": Purse(200, "sterling")}


@pytest.mark.parametrize(
    ("installed", "why"),
    [
        (POUNDS, "only version 1"),
        (Component("purse", Purse, 3), "no `upgrade`"),
        (Component("purse", Purse, 2), "damaged record"),
    ],
)
def test_a_record_that_cannot_be_read_is_refused(story, reload, installed, why):
    write(story, PENCE, 200)
    with pytest.raises(DamagedSaveError, match=why):
        reload(installed)


def test_an_unknown_component_keeps_its_version_through_a_checkpoint(story, reload):
    write(story, PENCE, 200)
    stranger = reload()
    stranger.state.drop_owner("mara")
    force_checkpoint(stranger)
    assert stranger.state.digest() == story.state.digest()
    assert reload(PURSE).state.table(PURSE).rows == {"mara": Purse(200, "sterling")}


def test_an_unknown_table_is_adopted_when_it_is_declared(story, reload):
    write(story, POUNDS, 2)
    assert reload().state.table(PURSE).rows == {"mara": Purse(200, "sterling")}


def test_an_unknown_feed_survives_a_checkpoint_and_is_adopted_when_declared(story, reload):
    story.say("hello", "mara", "edith")
    story.commit()
    force_checkpoint(reload(declared=False))
    loaded = reload(declared=False)
    loaded.declare()
    assert loaded.state.digest() == story.state.digest()
    assert loaded.heard.shelves["mara"].rows[1] is loaded.heard.shelves["edith"].rows[1]
    assert loaded.hot("mara") == {1: "hello"}


def test_a_pydantic_record_may_hold_a_text(story, reload):
    write(story, Component("letter", Letter), Letter(words=story.journal.text("Dear Edith")))
    letters = Component("letter", Letter)
    loaded = reload(letters)
    assert str(loaded.state.table(letters).rows["mara"].words) == "Dear Edith"
    assert loaded.state.digest() == story.state.digest()


def test_an_authors_json_is_never_mistaken_for_a_text(story, reload):
    meta = Component("meta", Any)
    write(story, meta, {"$text": [9, 9]})
    assert reload(meta).state.table(meta).rows == {"mara": {"$text": [9, 9]}}
