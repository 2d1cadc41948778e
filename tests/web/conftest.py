import pytest
from programs import program
from served import PATIENCE_MS, chromium, served, settle


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with served(folder) as running:
        running.folder = folder
        yield running


# Not for the session: while Playwright runs, it holds the event loop that other tests need.
@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium", "chromium-browser", "google-chrome")) as launched:
        yield launched


@pytest.fixture
def page(browser, server):
    """Fails a test in which the page throws, breaks its security policy, or calls on another host."""
    faults = []
    options = {
        "viewport": {"width": 1400, "height": 850},
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
        context.on("console", lambda said: said.type == "error" and faults.append(said.text))
        context.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))
        opened = context.new_page()
        opened.goto(server.address)
        settle(opened)
        yield opened
    assert faults == []
