"""A thumb on a phone's screen. It aims at the picture, and knows nothing of what lies over it."""

from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.webrig import link_in, mail_from

IDLE = "document.body?.getAttribute('aria-busy') !== 'true'"
# A mailto link would ask the machine for its mail program.
_KEEP_MAIL = (
    'addEventListener("click", e => e.target.closest("[href^=mailto]") && e.preventDefault())'
)


class Phone:
    def __init__(self, browser):
        self.browser = browser

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def data(self, selector, name):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => e.dataset.{name})"
        return self.browser.execute_script(script, selector)

    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return self.browser.execute_script(script, selector)

    def until(self, script):
        wait = WebDriverWait(self.browser, 30, 0.05)
        wait.until(lambda _: self.browser.execute_script(f"return {script}"))

    def settle(self):
        self.until(IDLE)

    def line(self, latency=0, offline=False):
        """Delay every request by this many milliseconds."""
        speed = {"downloadThroughput": -1, "uploadThroughput": -1}
        self.browser.execute_cdp_cmd("Network.enable", {})
        conditions = {"offline": offline, "latency": latency, **speed}
        self.browser.execute_cdp_cmd("Network.emulateNetworkConditions", conditions)

    def _finger(self, kind, *points):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def _on_board(self, place):
        box = self.box("#board")
        return box["x"] + box["width"] * place[0], box["y"] + box["height"] * place[1]

    def touch(self, selector, waits=True):
        x, y = self.browser.execute_script(
            """arguments[0].scrollIntoView({block: "nearest", inline: "nearest"});
            window.clicked = false;
            addEventListener("click", () => window.clicked = true, {once: true});
            const {x, y, width, height} = arguments[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2]""",
            self[selector],
        )
        self._finger("touchStart", (x, y))
        self._finger("touchEnd")
        self.until(f"window.clicked !== false && ({IDLE} || {int(not waits)})")

    def tap(self, *places, waits=True):
        """Tap these places of the picture, with no pause between them."""
        for point in [*map(self._on_board, places)]:
            self._finger("touchStart", point)
            self._finger("touchEnd")
        if waits:
            self.settle()

    def drag(self, start, end, waits=True):
        start, end = self._on_board(start), self._on_board(end)
        self._finger("touchStart", start)
        for share in (0.3, 0.7, 1):
            self._finger(
                "touchMove", [a + (b - a) * share for a, b in zip(start, end, strict=True)]
            )
        self._finger("touchEnd")
        if waits:
            self.settle()

    def place(self, order, spots):
        *extra, _, name = order.split()
        if extra:
            self.touch(".switch")
        self.tap(spots[name])
        if self.all(".asked"):
            self.touch(f'#offered [data-order="{order}"]')

    def press(self, *keys):
        for key in keys:
            ActionChains(self.browser, 0).send_keys(key).perform()
            self.settle()

    def fits(self):
        script = "return [document.documentElement.scrollWidth, innerWidth]"
        return self.browser.execute_script(script) == [360, 360]


def open_seat(phone, club, name=None):
    phone.browser.get(link_in(club.last(name or club.mover())))
    phone.browser.execute_script(_KEEP_MAIL)
    assert phone.fits()


def mail(phone, club, name, button):
    """Touch a button, and deliver the mail that it would open."""
    link = phone[button].get_attribute("href")
    phone.touch(button)
    club.deliver(mail_from(name, link))
    club.tick()


def send(phone, club):
    """Touch Send, and deliver its mail. Returns what the log then says."""
    turn = club.turn()
    mail(phone, club, club.mover(), "#send")
    return club.show()["log"][turn]["orders"]
