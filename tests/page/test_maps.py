"""Maps as they are drawn."""

from itertools import combinations, pairwise

import pytest
from page_tools import button, room
from playwright.sync_api import expect
from server_house import new_world, ok

from aether.content import generate_town

DRAWN = """() => ({
  rooms: [...document.querySelectorAll(".room")]
    .map(({ offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height }) => [x, y, x + width, y + height]),
  roads: [...document.querySelectorAll(".road")].map((each) => [...each.points].map(({ x, y }) => [x, y])),
})"""
SLACK = 2


def overlap(one, other, slack=-SLACK):
    return all(one[axis] - slack < other[axis + 2] and other[axis] - slack < one[axis + 2] for axis in (0, 1))


def box_of(*points):
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)


@pytest.mark.parametrize("scenario", ["manor", "heist", "town", 300])
def test_every_road_joins_its_two_rooms_and_passes_behind_none(serve, visit, scenario):
    client = serve({"one": generate_town(scenario) if scenario == 300 else scenario})
    world = new_world(client, "one")
    rooms = ok(client.get(f"{world}/map"))["rooms"]
    page = visit(client, f"{world}&stage=1")
    expect(page.locator(".room")).to_have_count(len(rooms))
    drawn = page.evaluate(DRAWN)
    boxes = dict(zip((each["id"] for each in rooms), drawn["rooms"], strict=True))

    def rooms_at(*points):
        return frozenset(each for each, box in boxes.items() for at in points if overlap(box, box_of(at), SLACK))

    ways = {frozenset([each["id"], way["to"]]) for each in rooms for way in each["exits"]}
    assert {rooms_at(road[0], road[-1]) for road in drawn["roads"]} == ways
    stretches = [box_of(*ends) for road in drawn["roads"] for ends in pairwise(road)]
    assert not [each for each, box in boxes.items() for stretch in stretches if overlap(box, stretch)]
    assert not any(overlap(*pair) for pair in combinations(boxes.values(), 2))
    _, _, width, height = box_of(*(box[2:] for box in boxes.values()))
    assert 1 / 3 < width / height < 3


def test_anyone_of_three_hundred_can_be_found_and_the_map_moved(serve, visit):
    client = serve({"city": generate_town(300)})
    world = new_world(client, "city")
    last = ok(client.get(f"{world}/cast", params={"offset": 299}))["items"][0]
    page = visit(client, f"{world}&stage=1")
    page.get_by_role("searchbox", name="Find on the map").fill(last["name"])
    page.keyboard.press("Enter")
    expect(page.locator(".inside h2")).to_have_text(last["name"])
    home = room(page, ok(client.get(f"{world}/minds/{last['id']}"))["room"]["name"])
    expect(home).to_be_in_viewport()
    before = home.bounding_box()
    assert before["width"] > 120
    page.locator(".frame").press("ArrowLeft")
    page.wait_for_function(
        "([node, x]) => node.getBoundingClientRect().x > x + 30", arg=[home.element_handle(), before["x"]]
    )
    button(page, "Fit").click()
    for corner in (page.locator(".room").first, page.locator(".room").last):
        expect(corner).to_be_in_viewport()
