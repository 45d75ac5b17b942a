import pytest

from tests.browser import chromium, set_screen
from tests.web.phone import Phone
from tests.webrig import web_side


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture
def phone(browser):
    set_screen(browser, 360, 640)
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
    yield (thumb := Phone(browser))
    thumb.line()
    browser.get("about:blank")
    # The log would name all that the policy refused. A test may have cut the line on purpose.
    assert [each for each in browser.get_log("browser") if each["source"] != "network"] == []


@pytest.fixture
def site(club):
    with web_side(club) as address:
        yield address
