"""People do not wait for the page to settle. Each test holds up one request while they go on."""

import pytest
from page_tools import button, enter, held_up, room, type_in
from playwright.sync_api import expect
from server_house import cottage, new_world, ok


@pytest.fixture
def client(serve):
    return serve()


@pytest.fixture
def world(client):
    return new_world(client, cottage())


@pytest.fixture
def page(visit, client, world):
    new_world(client, "manor")
    page = visit(client, world)
    type_in(page, "south", "Garden")
    expect(button(page, "Undo")).to_be_enabled()
    return page


def lines_on(client, world, branch):
    (session,) = ok(client.get(f"{world}/sessions"))["items"]
    path = f"{world}/sessions/{session['id']}"
    ok(client.post(f"{path}/checkout", json={"branch_id": branch}))
    return [turn["message"] for turn in reversed(ok(client.get(f"{path}/turns"))["items"])]


def choose_world(page, name):
    page.select_option("#worlds", page.locator("#worlds option", has_text=name).get_attribute("value"))


@pytest.mark.parametrize(("line", "reply"), [("north", "Kitchen"), ("time", "08:01")])
def test_a_line_typed_while_the_transcript_is_fetched_stays_in_it(page, line, reply):
    with held_up(page, r"/turns\?", button(page, "Fork").click):
        enter(page, line)
        expect(page.locator(".typed").last).to_have_text(line)
    page.wait_for_timeout(500)
    expect(page.locator(".typed")).to_have_text(["south", line])
    expect(page.locator("#transcript article").last).to_contain_text(reply)


def test_a_line_typed_after_a_fork_is_played_on_the_new_branch(client, world, page):
    with held_up(page, "/fork$", button(page, "Fork").click, answer=False):
        enter(page, "north")
    expect(button(page, "branch-2")).to_be_visible()
    expect(room(page, "Kitchen")).to_contain_text("Robin")
    assert lines_on(client, world, "branch-2") == ["south", "north"]
    assert lines_on(client, world, "main") == ["south"]


def test_undo_takes_back_the_line_that_was_still_on_its_way(page):
    with held_up(page, "/stream$", lambda: enter(page, "north"), answer=False):
        button(page, "Undo").click()
    expect(page.locator(".typed")).to_have_text(["south"])
    expect(room(page, "Garden")).to_contain_text("Robin")


@pytest.mark.parametrize("late", [r"/sessions/\w+\?", r"/turns\?", "/fork$"])
def test_an_answer_about_the_world_just_left_is_dropped(page, late):
    with held_up(page, late, button(page, "Fork").click):
        choose_world(page, "Halcyon")
    expect(page.locator("#transcript")).to_contain_text("Wrackham Manor stands")
    type_in(page, "go to the kitchen", "Kitchen")
    expect(page.locator(".typed")).to_have_text(["go to the kitchen"])
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_turn_still_being_told_does_not_follow_into_another_world(page):
    with held_up(page, "/stream$", lambda: enter(page, "north")):
        choose_world(page, "Halcyon")
        expect(page.locator("#transcript")).to_contain_text("Wrackham Manor stands")
        type_in(page, "time", "day 1")
    page.wait_for_timeout(500)
    expect(page.locator(".typed")).to_have_text(["time"])
    expect(page.locator("#line")).to_be_empty()


def test_the_world_chosen_last_is_the_one_that_opens(page):
    with held_up(page, r"/cast\?", lambda: choose_world(page, "Halcyon")):
        choose_world(page, "Cottage")
    page.wait_for_timeout(1000)
    expect(page.locator("#story-title")).to_have_text("Robin")
    expect(page.locator("#worlds option:checked")).to_contain_text("Cottage")


def test_a_slow_click_counts_while_the_world_runs(page):
    page.select_option("#pace", "1")
    button(page, "Run").click()
    button(page, "Arthur").hover()
    page.mouse.down()
    page.wait_for_timeout(1500)
    page.mouse.up()
    expect(page.locator("#self h3")).to_have_text("Arthur")
    clock = page.inner_text("#clock")
    expect(page.locator("#clock")).not_to_have_text(clock)


def test_a_button_acts_on_the_mind_that_is_on_show(client, world, page):
    expect(page.locator("#self h3")).to_have_text("Mara")
    choosing = held_up(page, r"/minds/arthur\?", lambda: page.select_option("#whose", "arthur"))
    with choosing, page.expect_response("**/holds?*"):
        button(page, "Hold new ones").click()
    assert [ok(client.get(f"{world}/minds/{who}"))["holding_back"] for who in ("mara", "arthur")] == [True, False]
