"""The game's page, drawn by a browser. It shows today's board, and no date."""

import itertools
import time
from datetime import date

from selenium.webdriver.chrome.webdriver import WebDriver

from archive.errors import InputError
from archive.sanalouhos.sightings import BROWSER, Sighting
from jobs.runtime import clock
from jobs.sanalouhos.sources import LARGEST_REPLY, Site
from jobs.sanalouhos.sources.chromium import FAILURES, TIMEOUTS, BrowserError, chromium, set_timeout
from jobs.sanalouhos.sources.tiles import parse_page

_STATUS = "return performance.getEntriesByType('navigation')[0]?.responseStatus"
_START = """
    const buttons = document.querySelectorAll(".button:not(a[href^='http'])");
    (document.querySelector(".start-prompt .button") ?? buttons[arguments[0] % buttons.length])?.click();
"""
_HTML = "return document.documentElement?.outerHTML ?? ''"  # Selenium would retry a stuck `page_source`


def fetch(site: Site, today: date) -> Sighting:
    timeout = site.patience.timeout
    try:
        with chromium(site.url) as driver:
            set_timeout(driver, timeout)
            driver.get(site.url.rstrip("/") + "/")
            # To a browser, an error page is just another page.
            if (status := driver.execute_script(_STATUS) or 0) >= 400:
                raise BrowserError(f"the server answered HTTP {status}")
            letters, html = _wait_for_board(driver, timeout)
    except TIMEOUTS:
        raise BrowserError(f"it timed out after {timeout:g} s") from None
    except FAILURES as error:
        cause = str(getattr(error, "msg", error)).partition("\n")[0]
        raise BrowserError(f"Chromium failed ({cause})") from None
    return Sighting(today, letters, BROWSER, False, html, clock.now())


def _wait_for_board(driver: WebDriver, timeout: float) -> tuple[str, bytes]:
    """Until the board shows, press the start button, or else each button of the page in turn."""
    deadline, presses = time.monotonic() + timeout, itertools.count()
    while True:
        html = driver.execute_script(_HTML).encode(errors="replace")
        if len(html) > LARGEST_REPLY:
            raise BrowserError(f"the page is larger than the limit of {LARGEST_REPLY:,} bytes")
        try:
            return parse_page(html.decode()), html
        except InputError:
            if time.monotonic() > deadline:
                raise
        driver.execute_script(_START, next(presses))
        clock.sleep(0.2)
