import re
import threading

from model_house import Scripted
from page_tools import button, room, type_in
from playwright.sync_api import expect
from server_house import TOKEN, cottage, new_session, new_world, ok, play

from aether.content import generate_town


def with_a_lie(client):
    """Arthur has told Mara that the key is in the garden, and she has told Robin."""
    world = new_world(client, cottage())
    arthur, mara, robin = (new_session(client, world, who)[0] for who in ("arthur", "mara", "robin"))
    play(client, arthur, "south")
    claim = {"subject": "key", "attribute": "location", "value": "garden"}
    lie = {"target_character_id": "mara", "claim": claim, "truthfulness": "lie"}
    ok(client.post(f"{arthur}/turns", json={"action": {"type": "whisper", "parameters": lie}}))
    play(client, mara, "whisper to Robin that the key is in the garden")
    play(client, robin, "wait 10")
    return world


def test_a_newcomer_plays_undoes_and_comes_back(serve, visit):
    page = visit(serve())
    page.get_by_role("button", name="The Halcyon of Wrackham").click()
    expect(page.locator("#transcript")).to_contain_text("Wrackham Manor stands")
    page.fill("#line", "kitch")
    button(page, "Go to the Kitchen").click()
    expect(room(page, "Kitchen")).to_contain_text("Assessor")
    type_in(page, "take key", "You pick up the brass key.")
    button(page, "Undo").click()
    expect(page.locator("#transcript")).not_to_contain_text("You pick up")
    button(page, "Redo").click()
    expect(page.locator("#transcript")).to_contain_text("You pick up")
    page.reload()
    expect(page.locator(".typed")).to_have_text(["Go to the Kitchen", "take key"])
    expect(button(page, "Reroll")).to_be_disabled()


def test_prose_shows_as_it_arrives_and_can_be_rerolled(serve, visit):
    seen = threading.Event()

    def slowly(_):
        if seen.is_set():
            yield "You pick up the lamp at once."
            return
        yield "You pick up the lamp gently. "
        seen.wait(60)
        yield "It is cold."

    client = serve(model=Scripted(script={"narrate": slowly}))
    page = visit(client, new_world(client, cottage()))
    try:
        button(page, "Take the lamp").click()
        expect(page.locator("[aria-busy]")).to_contain_text("gently.")
    finally:
        seen.set()
    expect(page.locator("#transcript")).to_contain_text("gently. It is cold.")
    button(page, "Reroll").click()
    expect(page.locator("#transcript")).to_contain_text("at once.")


def test_a_false_belief_is_marked_explained_traced_and_rejected(serve, visit):
    client = serve()
    page = visit(client, with_a_lie(client))
    expect(room(page, "Study")).to_contain_text("brass key")
    page.select_option("#viewer", "mara")
    expect(room(page, "Garden").locator(".false")).to_have_text("brass keyreally: Study")
    expect(page.locator("#map-note")).to_contain_text("1 belief here is false.")
    expect(page.locator("#self h3")).to_have_text("Mara")
    page.locator("summary", has_text="The brass key is in the Garden.").click()
    expect(page.locator(".unfolded").filter(has_text="a lie")).to_contain_text("Arthur knew better")
    button(page, "Trace the rumour").click()
    expect(page.locator(".path .path .path")).to_contain_text("Robin")
    expect(page.locator("#rooms .heard")).to_have_count(3)
    button(page, "Mind").click()
    button(page, "Reject").click()
    expect(page.locator(".false")).to_have_count(0)


def test_a_pending_belief_is_approved_and_a_memory_corrected_forgotten_and_restored(serve, visit):
    client = serve()
    page = visit(client, new_world(client, cottage()))
    button(page, "Hold new ones").click()
    expect(button(page, "Stop holding")).to_be_visible()
    type_in(page, "tell Mara I was in the garden at 7 am", "You say to Mara")
    page.locator(".item", has_text="pendingRobin was in the Garden").get_by_role("button", name="Approve").click()
    expect(page.locator("summary", has_text="Robin was in the Garden")).to_contain_text("told by Robin")
    button(page, "Memories").click()
    button(page, "Correct").first.click()
    page.fill("#correction", "We spoke of quinces.")
    button(page, "Save").click()
    page.locator(".item", has=page.locator(".memory", has_text="quinces")).get_by_role("button", name="Forget").click()
    button(page, "Forgotten").click()
    button(page, "Restore").click()
    expect(page.locator("#contents")).to_have_text("Nothing here.")


def test_the_slider_shows_the_past_and_the_tree_other_branches(serve, visit):
    client = serve()
    page = visit(client, new_world(client, cottage()))
    type_in(page, "south", "Garden")
    button(page, "Fork").click()
    expect(button(page, "branch-2")).to_be_visible()
    type_in(page, "go to the study", "Study")
    expect(room(page, "Study")).to_contain_text("Robin")
    page.locator("#slider").press("ArrowLeft")
    page.locator("#slider").press("Home")
    expect(page.locator("#clock")).to_have_text("Looking back at day 1, 08:00")
    expect(room(page, "Study")).not_to_contain_text("Robin")
    expect(button(page, "Hold new ones")).to_have_count(0)
    button(page, "main").click()
    expect(room(page, "Garden")).to_contain_text("Robin")
    button(page, "Play this branch").click()
    expect(page.locator(".typed")).to_have_text(["south"])
    expect(page.locator("#clock")).to_have_text("day 1, 08:01")


def test_the_town_runs_pauses_and_explains_a_decision(serve, visit):
    client = serve()
    world = new_world(client, "town")
    page = visit(client, world)
    button(page, "Run").click()
    expect(page.locator("#clock")).to_have_text(re.compile(r"08:[2-5]0|09:"))
    button(page, "Pause").click()
    page.locator("#self summary").click()
    expect(page.locator("#self .unfolded")).to_contain_text("Weighed")
    page.wait_for_timeout(1000)
    stopped = ok(client.get(world))["clock"]
    page.wait_for_timeout(1000)
    assert ok(client.get(world))["clock"] == stopped
    button(page, "Play").click()
    type_in(page, "time", stopped["text"][-5:])


def test_markup_in_a_world_or_a_line_stays_text(serve, visit):
    markup, scenario = "<img src=x onerror=alert(1)><b>", cottage()
    scenario |= {"name": markup, "intro": markup}
    for each in (*scenario["locations"], *scenario["characters"], *scenario["items"]):
        each["name"] += f" {markup}"
    client = serve()
    page = visit(client, new_world(client, scenario))
    type_in(page, f'say "{markup}"', markup)
    for part in ("#worlds", "#transcript", "#suggestions", "#rooms", "#self", "#contents"):
        expect(page.locator(part)).to_contain_text(markup)
    expect(page.locator("main img, b")).to_have_count(0)


def test_it_can_be_used_by_keyboard_alone(serve, visit):
    client = serve()
    page = visit(client, new_world(client, cottage()))

    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(80):
            page.keyboard.press("Tab")
            if target.evaluate("(node) => node === document.activeElement"):
                return
        raise AssertionError(f"Tab does not reach {target}")

    tab_to(page.locator("#line"))
    page.keyboard.type("take lamp\n")
    expect(room(page, "Kitchen")).to_contain_text("lamp · Robin")
    tab_to(button(page, "Arthur"))
    page.keyboard.press("Enter")
    expect(button(page, "Arthur")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Arthur")).to_be_focused()
    tab_to(page.locator("summary", has_text="quince"))
    page.keyboard.press("Enter")
    expect(page.locator("details[open]")).to_contain_text("Reject")


def test_on_a_phone_in_the_dark_each_pane_fits(serve, visit):
    client = serve()
    page = visit(client, new_world(client), viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 23, 27)")
    for tab, part in (("Story", "#suggestions button"), ("Map", ".room"), ("Minds", "#contents summary")):
        button(page, tab).click()
        expect(page.locator(part).first).to_be_in_viewport()
        expect(page.locator("main > section:visible")).to_have_count(1)
        widest = page.evaluate(
            "Math.max(...[...document.querySelectorAll('button')].map((e) => e.getBoundingClientRect().right))"
        )
        assert widest <= 360


def test_a_thousand_characters_can_be_found_and_run(serve, visit):
    client = serve({"city": generate_town(1000, 1)})
    world = new_world(client, "city")
    last = ok(client.get(f"{world}/cast", params={"offset": 999}))["items"][0]
    page = visit(client, world)
    page.select_option("#whose", last["id"])
    expect(page.locator("#self h3")).to_have_text(last["name"])
    expect(page.locator("#rooms [aria-pressed=true]")).to_be_in_viewport()
    before = page.inner_text("#clock")
    button(page, "Run").click()
    expect(page.locator("#clock")).not_to_have_text(before)
    button(page, "Pause").click()


def test_a_token_is_asked_for_and_a_players_shows_only_its_own(serve, visit):
    client = serve(token=TOKEN)
    _, player = new_session(client, new_world(client, cottage()))
    page = visit(client)
    page.fill("#token", "wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("The token is wrong")
    page.fill("#token", player["Authorization"].split()[1])
    page.keyboard.press("Enter")
    type_in(page, "take lamp", "You pick up the lamp.")
    expect(room(page, "Kitchen")).to_contain_text("Mara")
    expect(page.locator("#self h3")).to_have_text("Robin")
    expect(page.locator("body")).not_to_contain_text(re.compile("Arthur|brass key"))
    expect(page.get_by_role("alert")).to_be_hidden()
    page = visit(client, f"token={TOKEN}")
    expect(button(page, "New world")).to_be_visible()
    assert TOKEN not in page.url
