"""Finding things on the page, and making its line to the server slow."""

from contextlib import contextmanager

from playwright.sync_api import expect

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
    # Time for whatever could overtake it to do so.
    page.wait_for_timeout(500)
    page.evaluate("() => { window.release(); window.release = null; }")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def room(page, name):
    return page.get_by_role("group", name=name, exact=True)


def enter(page, line):
    page.fill("#line", line)
    page.keyboard.press("Enter")


def type_in(page, line, reply):
    enter(page, line)
    expect(page.locator("#transcript article:not([aria-busy])").last).to_contain_text(reply)
