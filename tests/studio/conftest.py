"""A studio over a workspace for each file of tests, and a page in real Chromium for each test."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import PAINT_ON_REQUEST, TIMEOUT_MS
from tests.support.studio import RunningStudio


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    top = tmp_path_factory.mktemp("studio") / "workspace"
    (top / "games").mkdir(parents=True)
    with RunningStudio(top) as running:
        yield running


@pytest.fixture
def page(browser):
    """It fails a test in which a script throws, or anything is asked of another host."""
    expect.set_options(timeout=TIMEOUT_MS)
    context = browser.new_context(viewport={"width": 1000, "height": 640}, reduced_motion="reduce")
    context.add_init_script(PAINT_ON_REQUEST)
    context.set_default_timeout(TIMEOUT_MS)
    opened, errors, hosts = context.new_page(), [], set()
    opened.on("pageerror", lambda error: errors.append(error.stack or str(error)))
    opened.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
    opened.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    yield opened
    context.close()
    assert errors == [] and hosts <= {"127.0.0.1", None}
