"""The chronicle, behind the scenes."""

from page_tools import open_tab
from playwright.sync_api import expect
from server_house import cottage, new_session, new_world, ok, play

STROLL = {
    "name": "a stroll",
    "title": "{who_walked} <goes> out",
    "beats": [{"event": "character_moved", "actor": "?who_walked", "tell": "{who_walked} set out."}],
    "outcomes": [{"event": "character_moved", "actor": "?who_walked", "tell": "{who_walked} came home."}],
}


def test_each_sentence_of_a_story_leads_to_its_moment(client, visit):
    world = new_world(client, cottage() | {"stories": [STROLL]})
    arthur, _ = new_session(client, world, "arthur")
    for line in ("wait 5", "south", "wait 20", "north", "wait 10"):
        play(client, arthur, line)
    (story,) = ok(client.get(f"{world}/stories", params={"who": "arthur"}))["items"]
    page = visit(client, f"{world}&stage=1")
    open_tab(page, "Stories")
    tale = page.locator(".tale", has_text="Arthur")
    expect(tale.get_by_role("heading")).to_contain_text("<goes> out")
    for passage in story["passages"]:
        tale.get_by_role("link", name=passage["text"]).click()
        expect(page.get_by_label("Moment")).to_have_value(str(passage["minute"]))
        expect(page.locator(".moment")).to_contain_text("The past")
    page.get_by_label("Whose stories").select_option("robin")
    expect(page.get_by_text("No story has come to its end yet")).to_be_visible()
