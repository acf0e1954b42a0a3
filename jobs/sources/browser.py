"""The game's page, drawn by headless Chromium. It shows today's board, and no date."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from urllib.parse import urlsplit

import psutil
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from urllib3.exceptions import HTTPError as DriverLostError

from archive.db.sanalouhos import BROWSER, Sighting
from archive.errors import ArchiveError, InputError
from jobs import clock, web
from jobs.sources import LARGEST_REPLY, Site
from jobs.sources.tiles import parse_page

_QUIET = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
)
_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
_STATUS = "return performance.getEntriesByType('navigation')[0]?.responseStatus"
_START = "document.querySelector('div.start-prompt .button')?.click()"


class BrowserError(ArchiveError):
    pass


def fetch(site: Site, today: date) -> Sighting:
    timeout = site.manners.timeout
    try:
        with chromium(site.url) as driver:
            driver.set_page_load_timeout(timeout)
            driver.set_script_timeout(timeout)
            driver.get(site.url.rstrip("/") + "/")
            # To a browser, an error page is just another page.
            if (status := driver.execute_script(_STATUS) or 0) >= 400:
                raise BrowserError(f"the server answered HTTP {status}")
            letters, html = _wait_for_board(driver, timeout)
    except TimeoutException:
        raise BrowserError(f"it timed out after {timeout:g} s") from None
    except (WebDriverException, DriverLostError, OSError) as error:
        cause = str(getattr(error, "msg", error)).partition("\n")[0]
        raise BrowserError(f"Chromium failed ({cause})") from None
    return Sighting(today, letters, BROWSER, False, html)


def find_programs() -> tuple[str, str]:
    """The browser and its driver. Naming both keeps Selenium from downloading its own."""
    return _find("PUZZLE_ARCHIVE_CHROMIUM", *_CHROMIUM_NAMES), _find(
        "PUZZLE_ARCHIVE_CHROMEDRIVER", "chromedriver"
    )


@contextmanager
def chromium(url: str, options: Options | None = None) -> Iterator[WebDriver]:
    """A browser for visiting `url`, which leaves no process behind however it ends."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    options = options or Options()
    options.binary_location, driver_path = find_programs()
    options.page_load_strategy = "eager"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for flag in _flags(url, home):
            options.add_argument(flag)
        service = Service(driver_path, env={**os.environ, "XDG_CONFIG_HOME": home, "XDG_CACHE_HOME": home})
        driver = None
        try:
            driver = WebDriver(options, service)
            yield driver
        finally:
            _shut_down(driver, service, home)


def _find(variable: str, *names: str) -> str:
    for name in [os.environ[variable]] if os.environ.get(variable) else names:
        if path := shutil.which(name):
            return path
    raise BrowserError(f"{names[0]} was not found. Install chromium and chromium-driver, or set {variable}")


def _flags(url: str, home: str) -> Iterator[str]:
    yield from (*_QUIET, f"--user-agent={web.USER_AGENT}", f"--user-data-dir={home}/profile")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        yield "--no-sandbox"  # Chromium does not start as root with its sandbox
    with suppress(ValueError):
        if (host := urlsplit(url).hostname) in ("127.0.0.1", "localhost"):
            yield f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {host}"  # a local site needs no other host


def _wait_for_board(driver: WebDriver, timeout: float) -> tuple[str, bytes]:
    deadline = time.monotonic() + timeout
    while True:
        driver.execute_script(_START)
        html = driver.page_source.encode(errors="replace")
        if len(html) > LARGEST_REPLY:
            raise BrowserError(f"the page is larger than the limit of {LARGEST_REPLY:,} bytes")
        try:
            return parse_page(html.decode()), html
        except InputError:
            if time.monotonic() > deadline:
                raise
        clock.sleep(0.2)


def _shut_down(driver: WebDriver | None, service: Service, home: str) -> None:
    """Ask politely, and then kill what remains: a hung page or a dead driver leaves Chromium running."""
    try:
        with suppress(WebDriverException, DriverLostError, OSError, AttributeError):
            driver.quit() if driver else service.stop()
    finally:
        ours = [p for p in psutil.process_iter(["cmdline"]) if home in " ".join(p.info["cmdline"] or ())]
        for process in ours:
            with suppress(psutil.Error):
                process.kill()
