import shutil

import pytest

sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed.")

from fault_tools import LONG  # noqa: E402
from page_tools import JITTER, button, line_box  # noqa: E402
from server_house import Servers, cottage, new_world  # noqa: E402

sync_api.expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        pytest.skip("Chromium is not installed.")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])


@pytest.fixture
def serve(tmp_path):
    with Servers(tmp_path / "worlds.db") as servers:
        yield servers


@pytest.fixture(params=range(1, 9) if LONG else [0], ids="lag-{}".format)
def lag(request):
    """The seed of the delays between page and server. With 0 there are none."""
    return request.param


@pytest.fixture
def visit(browser, serve, lag):
    """Open the page. A script's error, a breach of its content policy or a request elsewhere fails the test."""
    faults, contexts = [], []

    def opened(client, fragment="", **options):
        home = str(client.base_url)
        contexts.append(browser.new_context(**{"viewport": {"width": 1440, "height": 860}} | options))
        page = contexts[-1].new_page()
        if lag:
            page.add_init_script(f"{JITTER}({lag * 104729}, 400)")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        page.goto(f"{home}/#{fragment.replace('/worlds/', 'world=')}")
        if "stage=1" in fragment:
            button(page, "Show me everything").click()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def client(serve):
    return serve({"cottage": cottage()})


@pytest.fixture
def world(client):
    return new_world(client, "cottage")


@pytest.fixture
def page(visit, client, world):
    """The author, playing Robin."""
    page = visit(client, world)
    sync_api.expect(line_box(page)).to_be_focused()
    return page
