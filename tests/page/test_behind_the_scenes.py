"""The author's screen: time, branches, false beliefs, guises and rules."""

import re

from masquerade import twin
from page_tools import button, go_backstage, item, open_tab, room, story, type_in
from playwright.sync_api import expect
from server_house import cottage, new_session, new_world, ok, play


def with_a_lie(client, world):
    """Arthur has told Mara that the key is in the garden, and she has told Robin."""
    arthur, mara, robin = (new_session(client, world, who)[0] for who in ("arthur", "mara", "robin"))
    play(client, arthur, "south")
    claim = {"subject": "key", "attribute": "location", "value": "garden"}
    lie = {"target_character_id": "mara", "claim": claim, "truthfulness": "lie"}
    ok(client.post(f"{arthur}/turns", json={"action": {"type": "whisper", "parameters": lie}}))
    play(client, mara, "whisper to Robin that the key is in the garden")
    play(client, robin, "wait 10")
    return f"{world}&stage=1"


def moment(page):
    return page.locator(".moment")


def tips(client, world):
    return {each["id"]: each["last_minute"] for each in ok(client.get(f"{world}/branches"))["items"]}


def test_nothing_is_read_from_behind_the_scenes_before_the_warning_is_accepted(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    button(page, "Behind the scenes").click()
    expect(page.get_by_role("heading")).to_have_text("Spoilers ahead")
    page.get_by_role("link", name="Back to the story").click()
    expect(story(page)).to_be_visible()
    assert not [url for url in asked if re.search(r"/worlds/\w+/(map|minds)", url)]
    go_backstage(page)
    expect(room(page, "Study")).to_contain_text("Arthur")


def test_a_false_belief_is_marked_explained_traced_and_rejected(client, world, visit):
    page = visit(client, with_a_lie(client, world))
    page.get_by_label("Whose map").select_option("mara")
    room(page, "Garden").filter(has_text="1 wrong").click()
    expect(page.get_by_role("region", name="In Garden")).to_contain_text(re.compile("brass key.*really: Study"))
    open_tab(page, "False beliefs")
    expect(item(page, "The brass key is in the Garden.")).to_contain_text("In truth: The brass key is in the Study.")
    button(item(page, "The brass key is in the Garden."), "Mara").click()
    page.locator("summary", has_text="The brass key is in the Garden.").click()
    expect(page.locator(".unfolded")).to_contain_text("Arthur knew better")
    button(page, "Trace the rumour").click()
    expect(page.locator(".traced .tree .tree .tree")).to_contain_text("Robin")
    expect(room(page, "Kitchen")).to_contain_text("3 heard")
    button(page.locator(".traced"), "Mara").click()
    page.locator("summary", has_text="The brass key is in the Garden.").click()
    button(page, "Reject").click()
    expect(page.get_by_label("Your changes")).to_contain_text("No longer believes: The brass key is in the Garden.")
    expect(room(page, "Garden")).not_to_contain_text("wrong")


def test_a_world_with_no_player_is_forked_in_its_past_changed_run_and_compared(client, visit):
    scenario = cottage()
    del scenario["characters"][0]["role"]
    world = new_world(client, scenario)
    ok(client.post(f"{world}/ticks", json={"count": 10}))
    page = visit(client, f"{world}&stage=1")
    page.get_by_label("Moment").fill("484")
    expect(moment(page)).to_have_text(re.compile("The past Branch main, day 1, 08:04"))
    for name in ("Run", "Plant"):
        expect(button(page, name)).to_be_disabled()
    button(page, "Fork here").click()
    page.get_by_label("The new branch's name").fill("what if")
    page.keyboard.press("Enter")
    expect(moment(page)).to_have_text(re.compile("Now Branch what if, day 1, 08:04"))
    room(page, "Study").click()
    button(page, "Move brass key").click()
    page.get_by_label("Where to").select_option("kitchen")
    button(page, "Move").click()
    button(page, "Run").click()
    expect(moment(page)).not_to_contain_text("08:04")
    button(page, "Pause").click()
    open_tab(page, "Compare")
    first = page.locator(".sides").first
    expect(first.get_by_role("columnheader")).to_have_text(["what if", "main"])
    expect(first.get_by_role("cell").first).to_contain_text("The author put the brass key in the Kitchen.")
    row = page.get_by_role("listitem", name="Mara").get_by_role("row", name="brass key")
    expect(row.get_by_role("cell")).to_have_text(["The brass key is in the Kitchen.", "No belief."])
    assert tips(client, world)["main"] == 490


def test_run_moves_only_the_branch_that_is_shown_and_pause_stops_it(client, world, page):
    type_in(page, "south", "Garden")
    ok(client.post(f"{world}/branches", json={"name": "other"}))
    type_in(page, "north", "Kitchen")
    page.clock.install()
    go_backstage(page)
    button(page, "main").click()
    expect(room(page, "Garden")).to_contain_text("Robin")
    expect(moment(page)).to_contain_text("Not in play")
    expect(button(page, "Run")).to_be_disabled()
    button(page, "Play this branch").click()
    button(page, "Run").click()
    expect(moment(page)).not_to_contain_text(re.compile("08:0[12]"))
    button(page, "Pause").click()
    page.evaluate("""() => {
      const send = fetch;
      window.ticks = 0;
      window.fetch = (url, options) => ((window.ticks += url.endsWith("/ticks")), send(url, options));
    }""")
    page.clock.run_for(5000)
    button(page, "other").click()
    expect(room(page, "Kitchen")).to_contain_text("Robin")
    assert page.evaluate("window.ticks") == 0
    assert tips(client, world)["other"] == 482 < tips(client, world)["main"]


def test_a_deed_leads_to_its_rule_and_an_idleness_to_its_reason(client, visit):
    rule = {"name": "Mara frets", "who": "mara", "on": {"event": "item_picked_up"}, "then": {"say": "Careful."}}
    scenario = cottage() | {"rules": [rule]}
    scenario["characters"][2]["goals"] = [
        {"description": "Air", "want": ["arthur", "location", "garden"], "start": "09:00"}
    ]
    page = visit(client, new_world(client, scenario))
    type_in(page, "take lamp", "Careful.")
    go_backstage(page)
    open_tab(page, "Deeds")
    page.locator("summary", has_text="Careful.").click()
    button(page, "Rule: Mara frets").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("has fired 1 time.*say: Careful.", re.S))
    page.keyboard.press("Escape")
    open_tab(page, "Mind")
    page.get_by_label("Whose mind").select_option("arthur")
    expect(page.locator(".inside h2")).to_have_text("Arthur")
    page.get_by_text("What they would do").click()
    expect(page.locator(".unfolded")).to_contain_text(re.compile("would do nothing.*09:00", re.S))


def test_a_guise_is_shown_with_whoever_is_behind_it(client, visit):
    page = visit(client, f"{new_world(client, twin('zed'))}&stage=1")
    expect(room(page, "Street")).to_contain_text(re.compile("Zed as .*masked figure"))
    page.get_by_label("Whose map").select_option("oda")
    expect(room(page, "Street")).to_contain_text("masked figure (really Zed)")
