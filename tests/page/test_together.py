"""Two browsers in one world."""

import re

import pytest
from page_tools import button, enter, go_backstage, line_box, story, type_in, typed
from playwright.sync_api import expect
from server_house import TOKEN, cottage, new_session, new_world, ok, play


def invite(page, character):
    """The part of the link after the `#`."""
    page.get_by_role("button", name=re.compile("Invite|Players")).click()
    page.get_by_label("Their name").fill("Sam")
    page.get_by_label("Their character").select_option(label=character)
    button(page, "Make a link").click()
    link = page.get_by_label(f"Link for {character}").input_value()
    button(page, "Close").click()
    return link.partition("#")[2]


@pytest.fixture
def friend(visit, client, page):
    friend = visit(client, invite(page, "Mara"))
    expect(story(friend)).to_contain_text("You are Mara.")
    return friend


def test_each_sees_the_others_words_and_deeds_and_a_whisper_stays_private(client, world, page, friend):
    type_in(page, "take lamp", "You pick up the lamp.")
    expect(story(friend)).to_contain_text("Robin picks up the lamp.")
    type_in(friend, 'say "That is mine."', "That is mine.")
    expect(page.locator("article.meanwhile")).to_contain_text(re.compile("Mara says.*That is mine."))
    arthur, _ = new_session(client, world, "arthur")
    play(client, arthur, "south")
    play(client, arthur, 'whisper to Mara "Quinces."')
    expect(story(friend)).to_contain_text("Quinces.")
    expect(story(page)).to_contain_text("Arthur whispers")
    expect(page.locator("body")).not_to_contain_text("Quinces")
    expect(story(friend)).not_to_contain_text("Rain has kept you")
    expect(button(friend, "Undo")).to_be_disabled()


def test_a_link_works_as_a_bookmark_until_it_is_replaced_or_handed_back(visit, client, page, friend):
    type_in(friend, "take hat", "You pick up the hat.")
    again = visit(client, friend.url.partition("#")[2])
    expect(typed(again)).to_have_text(["take hat"])
    expect(button(again, "Behind the scenes")).to_have_count(0)
    button(page, "Players (2)").click()
    link = page.get_by_label("Link for Mara")
    expect(link).to_have_value(friend.url)
    button(page, "Replace link").click()
    expect(friend.get_by_role("heading", name="This invitation no longer works")).to_be_visible()
    expect(link).not_to_have_value(friend.url)
    again.goto(link.input_value())
    expect(typed(again)).to_have_text(["take hat"])
    button(again, "Players (2)").click()
    button(again, "Hand the seat back").click()
    expect(link).to_have_count(0)
    expect(page.get_by_label("Their character")).to_contain_text("Mara")


def test_the_author_never_lands_in_a_friends_seat_and_can_step_out_and_in(client, world, page, friend):
    type_in(page, "take lamp", "You pick up the lamp.")
    button(page, "Players (2)").click()
    button(page, "Step out").click()
    expect(page.get_by_role("button", name="Mara played by Sam")).to_be_disabled()
    page.reload()
    expect(page.get_by_role("heading", name="Who will you be?")).to_be_visible()
    assert [each["character"]["id"] for each in ok(client.get(f"{world}/seats"))["items"]] == ["mara"]
    page.get_by_role("button", name="Robin").click()
    expect(typed(page)).to_have_text(["take lamp"])


def test_a_fork_into_the_past_tells_the_friend_who_plays_on(page, friend):
    type_in(friend, "take hat", "You pick up the hat.")
    type_in(friend, "wait 5", "")
    type_in(friend, "south", "Garden")
    go_backstage(page)
    expect(page.locator(".moment")).to_contain_text("08:07")
    page.get_by_label("Moment").fill("483")
    button(page, "Fork here").click()
    button(page, "Fork").click()
    expect(friend.locator("article.notice")).to_contain_text("turned back to day 1, 08:03")
    type_in(friend, "drop hat", "hat")
    expect(typed(friend)).to_have_text(["take hat", "drop hat"])


def test_a_suspect_has_their_own_opening_and_cannot_end_the_mystery_but_is_told_its_end(serve, visit):
    client = serve({"manor": "manor", "cottage": cottage()}, token=TOKEN)
    page = visit(client, f"{new_world(client)}&token={TOKEN}")
    friend = visit(client, invite(page, "Lucian"))
    expect(story(friend)).to_contain_text("at ten past nine you stole the Halcyon")
    expect(story(friend)).not_to_contain_text("The insurers sent you")
    expect(friend.get_by_role("list", name="Secrets")).to_contain_text("took the Halcyon")
    type_in(friend, "accuse Arthur", "Arthur")
    expect(story(page)).to_contain_text("Lucian accuses Arthur")
    expect(page.locator(".verdict")).to_have_count(0)
    enter(page, "accuse Lucian")
    expect(friend.locator("article.ending")).to_contain_text("And your evidence?")
    expect(friend.locator(".verdict")).to_have_text("The story is over.")
    expect(line_box(friend)).to_have_attribute("placeholder", re.compile("over"))
