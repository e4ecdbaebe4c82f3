"""A form or a button changes the mind that is shown, or nothing."""

import re

import pytest
from page_tools import button, go_backstage, held_up, item, open_tab, seat_in, type_in
from playwright.sync_api import expect
from server_house import ok, play


@pytest.fixture
def page(page):
    """On Mara's memories. She and Robin number the same two deeds alike."""
    for thing in ("lamp", "hat"):
        type_in(page, f"take the {thing}", thing)
    go_backstage(page)
    open_tab(page, "Memories")
    expect(item(page, "hat")).to_be_visible()
    return page


def memories(client, world, who="mara"):
    return [each["perspective"] for each in ok(client.get(f"{world}/minds/{who}/memories"))["items"]]


def correction(page):
    return page.get_by_label("The corrected memory")


def correct(page, words, text):
    button(item(page, words), "Correct").click()
    expect(correction(page)).to_be_focused()
    correction(page).fill(text)


def changes(page):
    return page.get_by_label("Your changes")


def test_a_corrected_memory_is_believed_and_each_change_can_be_undone(client, world, page):
    before = memories(client, world)
    correct(page, "hat", "The brass key is in the Vault.")
    button(page, "Save").click()
    expect(changes(page)).to_contain_text("Now believes: The brass key is in the Vault.")
    button(item(page, "lamp"), "Forget").click()
    expect(changes(page)).to_contain_text(f"Forgot: {before[1]}")
    open_tab(page, "Forgotten")
    expect(button(item(page, "lamp"), "Restore")).to_be_visible()
    button(page, "Undo change").click()
    expect(changes(page)).to_contain_text(f"Before that: Corrected what read: {before[0]}")
    button(page, "Undo change").click()
    expect(changes(page)).to_contain_text("No longer believes: The brass key is in the Vault.")
    assert memories(client, world) == before


def test_a_planted_belief_is_acted_on(page):
    open_tab(page, "Beliefs")
    page.get_by_label("A belief to plant").fill("The brass key is in the Garden")
    button(page, "Plant").click()
    expect(item(page, "The brass key is in the Garden.")).to_contain_text("false")
    button(page, "Back to the story").click()
    type_in(page, "ask Mara where the key is", "Garden")


def test_held_beliefs_are_filtered_and_ruled_on_together(client, world, page):
    open_tab(page, "Held")
    button(page, "Hold new beliefs").click()
    expect(button(page, "Stop holding")).to_be_visible()
    claims = ("I was in the garden at 6 am", "I was in the garden at 7 am", "I was in the study at 5 am")
    for line in ("say hello to Mara", *(f"tell Mara that {claim}" for claim in claims)):
        play(client, seat_in(client, world), line)
    expect(item(page, "Robin")).to_have_count(3)
    page.get_by_role("searchbox", name="Search what is held").fill("garden")
    button(page, "Approve all 2").click()
    expect(changes(page).get_by_role("listitem")).to_have_text(
        [re.compile("Now believes: Robin was in the Garden")] * 2
    )
    page.get_by_role("searchbox", name="Search what is held").clear()
    expect(item(page, "Robin")).to_have_text([re.compile("Study")])
    page.get_by_label("Small talk too").check()
    expect(item(page, "ello")).to_have_count(1)


def test_a_form_follows_neither_into_another_mind_nor_into_the_past(client, world, page):
    before = memories(client, world)
    correct(page, "hat", "Medlars.")
    page.get_by_label("Whose mind").select_option("robin")
    expect(page.locator(".inside h2")).to_have_text("Robin")
    correct(page, "hat", "Quinces.")
    button(page, "Save").click()
    expect(changes(page)).to_contain_text("Corrected")
    assert memories(client, world) == before and memories(client, world, "robin")[0] == "Quinces."
    correct(page, "lamp", "Medlars.")
    with held_up(page, r"/memories\?.*minute", lambda: page.get_by_label("Moment").press("ArrowLeft")):
        expect(correction(page)).to_have_count(0)
        expect(page.locator(".items button:enabled")).to_have_count(0)
    expect(page.locator(".inside [aria-busy=true]")).to_have_count(0)
    expect(page.locator(".items button:enabled")).to_have_count(0)


def test_what_is_typed_outlasts_a_turn_but_not_the_memory(client, world, page):
    session = seat_in(client, world)
    correct(page, "hat", "Quinces.")
    play(client, session, "drop the lamp")
    expect(item(page, "lamp")).to_have_count(2)
    expect(correction(page)).to_have_value("Quinces.")
    with held_up(page, "/correct", button(page, "Save").click, answer=False):
        for _ in range(2):  # in another tab
            ok(client.post(f"{session}/undo"))
        play(client, session, "south")
        before = memories(client, world)
    expect(page.locator(".notice.trouble")).to_contain_text("Nothing was changed")
    expect(page.locator(".recalled")).to_have_text(before)
    assert memories(client, world) == before
