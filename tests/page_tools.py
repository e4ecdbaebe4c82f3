"""Finding things on the page, and making its line to the server slow."""

from contextlib import contextmanager

from playwright.sync_api import expect
from server_house import ok

# Each request and each answer is up to `longest` milliseconds late, so that they overtake one another.
JITTER = """((seed, longest) => {
  const send = window.fetch;
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const late = () => new Promise((done) => setTimeout(done, longest * chance() ** 3));
  window.fetch = async (...request) => {
    await late();
    const answer = await send(...request);
    await late();
    return answer;
  };
})"""

_HOLD = """([pattern, isAnswer]) => {
  const send = window.fetch;
  window.fetch = async (url, options) => {
    if (!new RegExp(pattern).test(url)) return send(url, options);
    window.fetch = send;
    const answer = isAnswer && (await send(url, options));
    await new Promise((release) => (window.release = release));
    return answer || send(url, options);
  };
}"""


@contextmanager
def held_up(page, pattern, cause, *, answer=True):
    """Call `cause`, and keep the first request that matches, or its answer, on its way until the block ends."""
    page.evaluate(_HOLD, [pattern, answer])
    cause()
    page.wait_for_function("() => Boolean(window.release)")
    yield
    page.evaluate("() => { window.release(); window.release = null; }")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def room(page, name):
    return page.locator(".room").filter(has=page.get_by_text(name, exact=True))


def item(page, words):
    return page.locator(".items > li", has_text=words)


def story(page):
    return page.get_by_role("region", name="The story so far")


def line_box(page):
    return page.get_by_role("textbox", name="What do you do?")


def typed(page):
    """The lines that have been answered."""
    return page.locator("article:not(.pending) .typed")


def enter(page, line):
    line_box(page).fill(line)
    line_box(page).press("Enter")


def type_in(page, line, reply):
    enter(page, line)
    expect(page.locator("article.pending")).to_have_count(0)
    expect(page.locator("article", has=page.locator(".typed")).last).to_contain_text(reply)


def go_backstage(page):
    button(page, "Behind the scenes").click()
    button(page, "Show me everything").click()


def seat_in(client, world):
    """The path of the session that the page took."""
    return f"{world}/sessions/{ok(client.get(f'{world}/seats'))['items'][0]['id']}"


def lines_played(client, world):
    return [turn["message"] for turn in reversed(ok(client.get(f"{seat_in(client, world)}/turns"))["items"])]
