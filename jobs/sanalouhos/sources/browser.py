"""The game's page, drawn by a browser. It shows today's board, and no date. The game may be in a frame."""

import itertools
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from selenium.common import NoSuchFrameException, StaleElementReferenceException
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from archive.errors import InputError
from jobs.runtime import clock
from jobs.runtime.patience import Patience
from jobs.sanalouhos.sources import LARGEST_REPLY, Evidence, Host
from jobs.sanalouhos.sources.chromium import FAILURES, TIMEOUTS, BrowserError, chromium, set_timeout
from jobs.sanalouhos.sources.tiles import NoTilesError, parse_page

MOST_DOCUMENTS = 50
"""How many of the page and its frames are searched."""

_STATUS = "return performance.getEntriesByType('navigation')[0]?.responseStatus"
_HTML = "return document.documentElement?.outerHTML ?? ''"  # Selenium would retry a stuck `page_source`
_FRAMES = """
    const frames = [...document.querySelectorAll("iframe, frame")];
    for (const frame of frames) frame.loading = "eager";
    return frames;
"""
# In a page with frames, any link might lead away from the game.
_PRESS = """
    const links = document.querySelector("iframe, frame") ? "a[href]:not([href^='#'])" : "a[href^='http']";
    const buttons = document.querySelectorAll(`.button:not(${links})`);
    (document.querySelector(".start-prompt .button") ?? buttons[arguments[0] % buttons.length])?.click();
"""

parse = parse_page


def find(host: Host, day: date) -> str:
    return host.page


def fetch(url: str, patience: Patience, evidence: Evidence | None = None) -> bytes:
    """The HTML of the page, or of the frame, that shows the board."""
    try:
        with chromium(url) as driver:
            set_timeout(driver, patience.timeout)
            driver.get(url)
            try:
                return _wait_for_board(driver, patience.timeout)
            finally:
                if evidence is not None:
                    _collect(driver, evidence)
    except TIMEOUTS:
        raise BrowserError(f"it timed out after {patience.timeout:g} s") from None
    except FAILURES as error:
        cause = str(getattr(error, "msg", error)).partition("\n")[0]
        raise BrowserError(f"Chromium failed ({cause})") from None


def _wait_for_board(driver: WebDriver, timeout: float) -> bytes:
    """Until a board shows, press each document's start button, or else each of its buttons in turn."""
    if (status := driver.execute_script(_STATUS) or 0) >= 400:  # to a browser, that is just another page
        raise BrowserError(f"the server answered HTTP {status}")
    deadline = time.monotonic() + timeout
    turns = itertools.count()
    while True:
        turn = next(turns)
        faults = []
        for html in _documents(driver):
            try:
                return _with_board(html)
            except InputError as fault:
                faults.append(fault)
            driver.execute_script(_PRESS, turn)
        if time.monotonic() > deadline:
            raise min(faults, key=lambda fault: isinstance(fault, NoTilesError))
        clock.sleep(0.2)


def _with_board(html: bytes) -> bytes:
    if len(html) > LARGEST_REPLY:
        raise InputError(f"the page is larger than the limit of {LARGEST_REPLY:,} bytes")
    parse(html.decode())
    return html


def _documents(driver: WebDriver) -> Iterator[bytes]:
    """The HTML of the page, and then of its frames, outermost first. Each is the current one meanwhile."""
    routes: list[list[WebElement]] = [[]]
    for route in itertools.islice(routes, MOST_DOCUMENTS):  # it grows as frames are found
        with suppress(NoSuchFrameException, StaleElementReferenceException):
            driver.switch_to.default_content()
            for frame in route:
                driver.switch_to.frame(frame)
            frames = driver.execute_script(_FRAMES)
            if route and route[-1] in frames:  # in a frame that has had no reply, scripts run in its parent
                continue
            routes += [[*route, frame] for frame in frames]
            yield driver.execute_script(_HTML).encode(errors="replace")


def _collect(driver: WebDriver, evidence: Evidence) -> None:
    with suppress(*FAILURES):
        for number, html in enumerate(_documents(driver)):
            evidence[f"frame-{number}.html" if number else "page.html"] = html
        evidence["page.png"] = driver.get_screenshot_as_png()
