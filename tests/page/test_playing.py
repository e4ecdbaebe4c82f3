"""One player, from the first screen to the last."""

import json
import re
import threading

from model_house import Scripted
from page_tools import button, enter, go_backstage, line_box, open_tab, room, story, type_in, typed
from playwright.sync_api import expect
from server_house import TOKEN, cottage, new_session, new_world, ok, play


def suggestions(page):
    return page.get_by_role("group", name=re.compile("Suggestions|Answers"))


def test_a_newcomer_opens_the_manor_unspoilt_and_is_asked_before_accusing(serve, visit):
    page = visit(serve({"manor": "manor"}))
    page.get_by_role("button", name="The Halcyon of Wrackham").click()
    expect(story(page)).to_contain_text("Wrackham Manor stands")
    expect(room(page, "Hall")).to_contain_text("Arthur")
    expect(page.get_by_role("tabpanel")).to_contain_text("Find out who took the Halcyon")
    expect(page.locator("body")).not_to_contain_text(re.compile("Lucian took|lancet|Hide the Halcyon|Madeira"))
    expect(suggestions(page)).not_to_contain_text(re.compile("Drop|Accuse"))
    button(suggestions(page), "Search").click()
    expect(typed(page)).to_have_text(["Search"])

    button(story(page), "Arthur").last.click()
    button(page.get_by_role("dialog"), "Accuse Arthur").click()
    expect(button(page.get_by_role("dialog", name="Accuse Arthur?"), "No")).to_be_focused()
    expect(page.locator(".verdict")).to_have_count(0)
    button(page, "Yes").click()
    expect(page.locator(".verdict")).to_have_text("The story is over: you have lost.")
    button(page, "Undo").click()
    expect(page.locator(".verdict")).to_have_count(0)


def test_the_story_is_the_same_after_run_undo_redo_and_reload(serve, visit):
    rain = {"name": "rain", "when": [{"clock": {"after": "08:02"}}], "then": {"tell": "The rain stops."}}
    client = serve({"cottage": cottage() | {"triggers": [rain]}})
    page = visit(client, new_world(client, "cottage"))
    type_in(page, "take lamp", "You pick up the lamp.")
    type_in(page, "inventory", "lamp")
    go_backstage(page)
    button(page, "Run").click()
    expect(page.locator(".moment")).not_to_contain_text(re.compile("08:0[0-3]"))
    button(page, "Pause").click()
    button(page, "Back to the story").click()
    type_in(page, "south", "Garden")
    whole = story(page).text_content()
    assert re.search("Rain has kept.*Kitchen.*take lamp.*inventory.*The rain stops.*south", whole, re.S)
    button(page, "Undo").click()
    expect(typed(page)).to_have_text(["take lamp", "inventory"])
    button(page, "Redo").click()
    expect(story(page)).to_have_text(whole)
    page.reload()
    expect(story(page)).to_have_text(whole)


def test_a_long_story_is_read_back_to_its_opening(client, world, page):
    session = f"{world}/sessions/{page.url.rpartition('seat=')[2]}"
    lines = [f"say {number}" for number in range(50)]
    for line in lines:
        play(client, session, line)
    page.reload()
    expect(typed(page).last).to_be_in_viewport()
    expect(typed(page)).to_have_count(40)
    button(page, "Show what came before").click()
    expect(typed(page)).to_have_text(lines)
    expect(page.locator("article").first).to_contain_text("Rain has kept you indoors.")


def test_an_ending_that_run_reaches_is_told_and_stops_it(serve, visit):
    client = serve({"cottage": cottage() | {"endings": [{"at": "08:02", "won": False, "text": "The roof gives way."}]}})
    page = visit(client, new_world(client, "cottage"))
    go_backstage(page)
    button(page, "Run").click()
    expect(page.get_by_role("region", name="Time")).to_contain_text("The roof gives way.")
    expect(button(page, "Run")).to_be_disabled()
    button(page, "Back to the story").click()
    expect(page.locator("article.ending")).to_have_text("The roof gives way.")


def test_the_notebook_shows_who_said_what_and_which_claims_conflict(client, world, page):
    mara, arthur = (new_session(client, world, who)[0] for who in ("mara", "arthur"))
    play(client, arthur, "south")
    play(client, mara, "tell Robin that I was in the garden at 7 am")
    play(client, arthur, "tell Robin that Mara was in the study at 7 am")
    open_tab(page, "Notebook")
    sides = page.get_by_role("region", name="These cannot all be true").get_by_role("listitem")
    expect(sides).to_have_text([re.compile("Garden.*says Mara"), re.compile("Study.*says Arthur")])
    page.get_by_role("searchbox", name="Search the notebook").fill("garden")
    expect(page.locator(".person summary")).to_have_text([re.compile("Mara.*1 claim.*contradicted")])


def test_prose_shows_as_it_arrives_and_can_be_rerolled(serve, visit):
    seen = threading.Event()

    def slowly(_):
        if seen.is_set():
            yield "You pick up the lamp at once."
            return
        yield "You pick up the lamp gently. "
        seen.wait(60)
        yield "It is cold."

    client = serve({"cottage": cottage()}, model=Scripted(script={"narrate": slowly}))
    page = visit(client, new_world(client, "cottage"))
    try:
        button(page, "Take the lamp").click()
        expect(page.locator("article.pending")).to_contain_text("gently.")
    finally:
        seen.set()
    expect(page.locator("article.turn")).to_contain_text("gently. It is cold.")
    button(page, "Reroll").click()
    expect(page.locator("article.turn")).to_contain_text("at once.")


def test_dropped_cards_and_scenarios_become_worlds_and_a_bad_file_is_explained(client, visit):
    def drop(name, content):
        page.evaluate(
            """([name, content]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([content], name));
              dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
            }""",
            [name, content],
        )

    page = visit(client)
    expect(page).to_have_title("Aether")
    expect(page.get_by_role("button", name="The Cottage")).to_be_visible()
    page.get_by_label("Choose files").set_input_files({"name": "inn.yaml", "mimeType": "", "buffer": b"locatons: []"})
    expect(page.locator(".problem")).to_contain_text(re.compile("inn.yaml.*locations", re.S))
    page.get_by_label("With cards, your name is").fill("Noor")
    drop("ilse.json", json.dumps({"name": "Ilse", "description": "A ferrywoman.", "first_mes": "Wet night, {{user}}."}))
    expect(story(page)).to_contain_text("Wet night, Noor.")
    page.get_by_role("link", name="All worlds").click()
    mill = json.dumps(cottage() | {"name": "Mühle"}).encode()
    page.get_by_label("Choose files").set_input_files({"name": "mill.json", "mimeType": "", "buffer": mill})
    expect(page).to_have_title("Mühle")
    page.get_by_role("link", name="All worlds").click()
    page.get_by_role("button", name="Delete Mühle").click()
    button(page, "Delete it").click()
    expect(page.locator(".saved li")).to_have_count(1)
    assert ok(client.get("/worlds"))["total"] == 1


def test_the_keyboard_has_focus_history_and_completion_and_a_reader_hears_each_turn(page):
    page.keyboard.type("take la")
    page.keyboard.press("Tab")
    expect(line_box(page)).to_have_value("take lamp ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_have_text("You pick up the lamp.")
    page.keyboard.type("time\nhalf a thou")
    for key, text in (("Up", "time"), ("Up", "take lamp"), ("Down", "time"), ("Down", "half a thou")):
        page.keyboard.press(f"Arrow{key}")
        expect(line_box(page)).to_have_value(text)
    line_box(page).clear()
    expect(page.locator("article.pending")).to_have_count(0)
    lamp = button(page.get_by_role("list", name="Carrying"), "lamp")
    for _ in range(25):
        page.keyboard.press("Tab")
        if lamp.evaluate("(node) => node === document.activeElement"):
            break
    page.keyboard.press("Enter")
    button(page.get_by_role("dialog", name="lamp"), "Drop the lamp").press("Enter")
    expect(page.get_by_role("log")).to_contain_text("lamp")
    expect(typed(page).last).to_have_text("Drop the lamp")
    expect(line_box(page)).to_be_focused()


def test_on_a_phone_in_the_dark_each_pane_fits(client, world, visit):
    def shows(tab, part):
        open_tab(page, tab)
        expect(page.locator(part).first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page = visit(client, world, viewport={"width": 360, "height": 700}, color_scheme="dark", has_touch=True)
    expect(page.locator("body")).to_have_css("background-color", "rgb(26, 24, 21)")
    for tab, part in (("Here", ".room.here"), ("Notebook", ".person"), ("Story", ".composer input")):
        shows(tab, part)
    go_backstage(page)
    for tab, part in (("Map", ".room"), ("Inside", ".inside h2")):
        shows(tab, part)


def test_markup_in_a_world_or_a_line_stays_text(client, visit):
    markup, scenario = "<img src=x onerror=alert(1)><b>", cottage()
    scenario |= {"name": markup, "intro": markup}
    for each in (*scenario["locations"], *scenario["characters"], *scenario["items"]):
        each["name"] += f" {markup}"
    page = visit(client, new_world(client, scenario))

    def stays_text_in(*parts):
        for part in parts:
            expect(page.locator(part).first).to_contain_text(markup)
        expect(page.locator("img[src=x], b")).to_have_count(0)

    type_in(page, f'say "{markup}"', markup)
    stays_text_in("h1", ".opening", ".offers", ".room", "aside .chips")
    go_backstage(page)
    stays_text_in(".ground .room", ".inside h2", ".items")
    page.get_by_role("link", name="All worlds").click()
    stays_text_in(".saved")


def test_a_token_is_asked_for_and_the_authors_is_not_left_in_the_address(serve, visit):
    client = serve({"cottage": cottage()}, token=TOKEN)
    _, player = new_session(client, new_world(client, "cottage"))
    page = visit(client)
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("That token is wrong")
    page.get_by_label("Token").fill(player["Authorization"].split()[1])
    page.keyboard.press("Enter")
    enter(page, "take lamp")
    expect(story(page)).to_contain_text("You pick up the lamp.")
    expect(page.locator("body")).not_to_contain_text(re.compile("Arthur|brass key|Behind the scenes"))
    page = visit(client, f"token={TOKEN}")
    expect(page.get_by_role("button", name="Delete The Cottage")).to_be_visible()
    assert TOKEN not in page.url
