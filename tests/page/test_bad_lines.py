"""People do not wait for the page to settle, and requests get lost. A line is played once, and none vanishes."""

from page_tools import button, enter, go_backstage, held_up, line_box, lines_played, story, type_in, typed
from playwright.sync_api import expect
from server_house import Servers, cottage, new_world, ok


def test_a_line_whose_reply_is_lost_is_played_once(client, world, page):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for line, reply in (("take lamp", "You pick up the lamp."), ("inventory", "lamp")):
        page.route("**/turns/stream", lose_the_reply, times=1)
        type_in(page, line, reply)
    expect(typed(page)).to_have_text(["take lamp", "inventory"])
    assert lines_played(client, world) == ["take lamp"]


def test_lines_typed_during_a_turn_are_played_in_order_and_undo_waits_for_them(client, world, page):
    with held_up(page, "/stream$", lambda: enter(page, "take lamp"), answer=False):
        for line in ("take hat", "south", "undo"):
            enter(page, line)
        line_box(page).fill("not yet s")
        expect(page.locator(".pending .typed")).to_have_text(["take lamp", "take hat", "south"])
    expect(button(page, "Redo")).to_be_enabled()
    expect(typed(page)).to_have_text(["take lamp", "take hat"])
    expect(line_box(page)).to_have_value("not yet s")
    assert lines_played(client, world) == ["take lamp", "take hat"]


def test_a_reload_keeps_the_draft_and_the_line_that_was_on_its_way(client, world, page):
    with held_up(page, "/stream$", lambda: enter(page, "wait")):
        line_box(page).fill("take h")
    page.reload()
    expect(typed(page)).to_have_text(["wait"])
    expect(page.locator("article.pending")).to_have_count(0)
    expect(line_box(page)).to_have_value("take h")
    assert lines_played(client, world) == ["wait"]


def test_a_refused_line_goes_back_into_the_input(page):
    refusal = {"error": {"code": "invalid", "message": "Not now."}}
    page.route("**/turns/stream", lambda route: route.fulfill(status=422, json=refusal))
    enter(page, "take lamp")
    expect(page.locator(".notice.trouble")).to_contain_text("Not now.")
    expect(line_box(page)).to_have_value("take lamp")


def test_a_double_click_makes_one_world_one_turn_and_one_fork(client, visit):
    page = visit(client)
    page.get_by_role("button", name="The Cottage").dblclick()
    button(page, "Search").dblclick()
    type_in(page, "time", "day 1")
    go_backstage(page)
    button(page, "Fork here").dblclick()
    button(page, "Fork").dblclick()
    expect(page.locator(".moment")).to_contain_text("branch-2")
    (world,) = (f"/worlds/{each['id']}" for each in ok(client.get("/worlds"))["items"])
    assert lines_played(client, world) == ["Search"]
    assert ok(client.get(f"{world}/branches"))["total"] == 2


def test_a_lost_connection_is_shown_and_mends_when_the_server_is_back(serve, visit):
    with Servers(serve.path) as first:
        client = first({"cottage": cottage()})
        world = new_world(client, "cottage")
        page = visit(client, world)
        type_in(page, "take lamp", "You pick up the lamp.")
        before = story(page).text_content()
    expect(page.locator(".notice.lost")).to_be_visible()
    enter(page, "take hat")
    client = serve({"cottage": cottage()}, port=client.base_url.port)
    expect(typed(page)).to_have_text(["take lamp", "take hat"])
    expect(page.locator(".notice.lost")).to_have_count(0)
    assert story(page).text_content().startswith(before)
    assert lines_played(client, world) == ["take lamp", "take hat"]


def test_a_turn_still_being_told_does_not_follow_into_another_world(page):
    with held_up(page, "/stream$", lambda: enter(page, "north")):
        page.get_by_role("link", name="All worlds").click()
        page.locator(".cover").click()
        type_in(page, "time", "day 1")
    type_in(page, "take hat", "You pick up the hat.")
    expect(page.locator(".typed")).to_have_text(["time", "take hat"])
