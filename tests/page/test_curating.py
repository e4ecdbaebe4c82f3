"""A form or a button changes what is shown, or nothing."""

import pytest
from page_tools import button, enter, held_up, room
from playwright.sync_api import expect
from server_house import cottage, new_session, new_world, ok, play


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def world(client):
    return new_world(client, cottage())


@pytest.fixture
def page(visit, client, world):
    """On Mara's memories. She and Robin number the same two deeds alike."""
    session, _ = new_session(client, world)
    for line in ("take the lamp", "take the hat"):
        play(client, session, line)
    page = visit(client, world)
    expect(page.locator(".typed")).to_have_count(2)
    button(page, "Memories").click()
    expect(page.locator(".memory", has_text="hat")).to_be_visible()
    return page


def session_of(client, world):
    return f"{world}/sessions/{ok(client.get(f'{world}/sessions'))['items'][0]['id']}"


def memories(client, world, who="mara"):
    items = ok(client.get(f"{world}/minds/{who}/memories"))["items"]
    return [each["perspective"] for each in reversed(items)]


def press_on(page, words, name):
    page.locator(".item", has=page.locator(".memory", has_text=words)).get_by_role("button", name=name).click()


def correct(page, words):
    press_on(page, words, "Correct")
    expect(page.locator("#correction")).to_contain_text(words)
    expect(page.locator("#correction")).to_be_focused()


def save(page, text):
    page.fill("#correction", text)
    button(page, "Save").click()
    expect(page.locator(".memory", has_text=text)).to_be_visible()


def test_the_memory_chosen_last_is_the_one_corrected_and_that_can_be_undone(client, world, page):
    before = memories(client, world)
    correct(page, "lamp")
    correct(page, "hat")
    save(page, "Quinces.")
    assert memories(client, world) == [before[0], "Quinces."]
    press_on(page, "lamp", "Forget")
    expect(page.locator("#curations")).to_contain_text(f"Forgot: {before[0]}")
    button(page, "Undo change").click()
    expect(page.locator("#curations")).to_contain_text(f"Corrected: {before[1]}")
    button(page, "Undo change").click()
    expect(page.locator("#curations")).to_be_empty()
    expect(page.locator(".memory")).to_have_text(before[::-1])
    assert memories(client, world) == before


def test_a_form_does_not_follow_into_another_mind(client, world, page):
    before = memories(client, world)
    correct(page, "hat")
    room(page, "Kitchen").get_by_role("button", name="Robin").click()
    expect(page.locator("#self h3")).to_have_text("Robin")
    expect(page.locator("#correction")).to_have_count(0)
    correct(page, "hat")
    save(page, "Quinces.")
    assert memories(client, world) == before and memories(client, world, "robin")[1] == "Quinces."


def test_a_form_does_not_follow_into_the_past(client, world, page):
    before = memories(client, world)
    correct(page, "lamp")
    page.fill("#correction", "Quinces.")
    with held_up(page, r"/minds/mara\?.*minute", lambda: page.locator("#slider").press("ArrowLeft")):
        button(page, "Save").click()
        expect(page.get_by_role("alert")).to_contain_text("Nothing was changed")
    expect(page.locator("#correction")).to_have_count(0)
    expect(page.locator("#contents button")).to_have_count(0)
    assert memories(client, world) == before


def test_an_open_belief_has_no_ruling_in_the_past(page):
    button(page, "Beliefs").click()
    page.locator("summary", has_text="Mara is in the Kitchen").click()
    expect(button(page, "Reject")).to_be_visible()
    with held_up(page, r"/beliefs/\w+\?.*minute", lambda: page.locator("#slider").press("ArrowLeft")):
        expect(button(page, "Hold new ones")).to_have_count(0)
        assert not button(page, "Reject").count()


def test_what_is_typed_outlasts_a_turn_but_not_the_memory(client, world, page):
    correct(page, "hat")
    page.fill("#correction", "Quinces.")
    enter(page, "drop the lamp")
    expect(page.locator(".memory", has_text="lamp")).to_have_count(2)
    expect(page.locator("#correction")).to_have_value("Quinces.")
    session = session_of(client, world)
    for _ in range(2):  # in another tab
        ok(client.post(f"{session}/undo"))
    play(client, session, "south")
    before = memories(client, world)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was changed")
    expect(page.locator(".memory")).to_have_text(before[::-1])
    assert memories(client, world) == before


def test_undo_leaves_a_turn_that_the_page_has_not_shown(client, world, page):
    session = session_of(client, world)
    play(client, session, "south")
    button(page, "Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("nothing was changed")
    expect(page.locator(".typed").last).to_have_text("south")
    assert ok(client.get(session))["turn_count"] == 3
