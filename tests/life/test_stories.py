"""The chronicle, and an author's own patterns."""

import pytest
from life_house import DAY, hamlet, person

from aether import AetherValidationError
from aether.content import ScenarioLoadError
from aether.insight import chronicle

HANDED_ROUND = {
    "name": "a gift passed on",
    "title": "{giver's} gift",
    "beats": [
        {
            "event": "item_given",
            "actor": "?giver",
            "target": "?friend",
            "item": "?gift",
            "tell": "{when}, {giver} gave {friend} {gift}.",
        },
        {
            "event": "evidence_presented",
            "actor": "?friend",
            "item": "?gift",
            "every": True,
            "tell": "It was shown off.",
        },
    ],
    "outcomes": [
        {
            "event": "item_given",
            "actor": "?friend",
            "target": "?third",
            "item": "?gift",
            "tell": "{when}, {friend} gave it to {third}.",
        }
    ],
    "otherwise": "{friend} has kept it.",
}


@pytest.fixture
def given():
    people = person("Ann Lee", "Inn", role="Baker"), person("Bo Day", "Inn", role="Smith"), person("Cy", "Inn")
    aether, world = hamlet(*people, modules=[], items=[{"name": "vase", "owner": "Ann Lee"}], stories=[HANDED_ROUND])
    give(aether, world, "ann_lee", "bo_day")
    return aether, world


def give(aether, world, giver, taker):
    assert aether.act(world, giver, "give_item", item_id="vase", target=taker).accepted


def test_an_authors_pattern_is_found_told_and_linked_to_its_moments(given):
    aether, world = given
    assert chronicle(world) == []
    aether.tick(world, DAY + 60)
    give(aether, world, "bo_day", "cy")
    (story,) = chronicle(world)
    assert story.title == "Ann Lee's gift" and story.is_over
    assert story.text == (
        "On the morning of day 1, the baker Ann Lee gave the smith Bo Day the vase. The next morning, Bo gave it to Cy."
    )
    assert [(each.minute, each.room_id) for each in story.passages] == [(480, "inn"), (480 + DAY + 60, "inn")]


def test_two_variables_are_two_people_and_a_story_with_no_outcome_is_told_as_it_stands(given):
    aether, world = given
    give(aether, world, "bo_day", "ann_lee")
    aether.tick(world, 2 * DAY)
    story = chronicle(world)[0]
    assert (story.is_over, story.passages[-1].text) == (False, "Bo has kept it.")


def test_the_chronicle_follows_the_branch_and_changes_nothing(given):
    aether, world = given
    session = world.create_session()
    aether.interact(world, session, "give vase to Cy", "bo_day")
    digest = world.digest()
    assert len(chronicle(world)) == 1 and world.digest() == digest
    aether.undo(world, session)
    assert chronicle(world) == []


def test_a_pattern_is_switched_off_by_its_name(given):
    aether, world = given
    give(aether, world, "bo_day", "cy")
    world.add_story(name="a gift passed on", enabled=False)
    assert chronicle(world) == []


def test_erased_words_leave_the_chronicle(given):
    aether, world = given
    said = {"event": "dialogue_spoken", "actor": "?x", "words": "?words", "tell": "{x} said {words}"}
    world.add_story(name="an echo", beats=[said], outcomes=[{"event": "dialogue_spoken", "actor": "?y"}])
    for who in ("ann_lee", "cy"):
        aether.act(world, who, "speak", topic=f"555-{who}")
    assert "555-ann" in chronicle(world)[0].text
    aether.erase(world, "cy", world.characters["cy"].memory.episodic[-2].id)
    assert "555-ann" not in chronicle(world)[0].text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"beats": []}, "needs `beats`"),
        ({"title": "{nobody}"}, "nothing fills"),
        ({"outcomes": [{"tell": "So."}]}, "event"),
        ({"outcomes": [{"event": "item_givn"}]}, "item_given"),
        ({"beets": []}, "beets"),
    ],
)
def test_a_faulty_pattern_is_refused(given, change, words):
    with pytest.raises(AetherValidationError, match=words):
        given[1].add_story(**HANDED_ROUND | change)
    with pytest.raises(ScenarioLoadError, match=words):
        hamlet(person("Ann", "Inn"), modules=[], stories=[HANDED_ROUND | change])
