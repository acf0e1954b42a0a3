"""Start a quiet, headless Chromium, and leave nothing of it behind."""

import math
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver
from selenium.webdriver.remote.remote_connection import RemoteConnection
from urllib3.exceptions import HTTPError, ReadTimeoutError

from archive.errors import ArchiveError
from jobs.runtime import web

TIMEOUTS = (TimeoutException, ReadTimeoutError)
FAILURES = (WebDriverException, HTTPError, OSError)
"""What a command to the browser may raise. Selenium talks to the driver over HTTP."""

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
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_SECONDS_TO_DIE = 5


class BrowserError(ArchiveError):
    pass


def find_programs() -> tuple[str, str]:
    """The browser and its driver. Naming both keeps Selenium from downloading its own."""
    return _find("PUZZLE_ARCHIVE_CHROMIUM", *_NAMES), _find("PUZZLE_ARCHIVE_CHROMEDRIVER", "chromedriver")


@contextmanager
def chromium(url: str, options: Options | None = None) -> Iterator[WebDriver]:
    """A browser for visiting `url`."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    _keep_the_driver_off_the_proxy()
    options = options or Options()
    options.binary_location, driver_path = find_programs()
    options.page_load_strategy = "eager"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        for flag in _flags(url, home):
            options.add_argument(flag)
        own_folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "TMPDIR"), home)
        service = Service(driver_path, env=os.environ | own_folders)
        driver = None
        try:
            driver = WebDriver(options, service)
            yield driver
        finally:
            _kill(service, home)  # first, as `quit` would wait behind a hung page
            with suppress(*FAILURES, AttributeError):
                driver.quit() if driver else service.stop()


def set_timeout(driver: WebDriver, seconds: float) -> None:
    """The driver's own time-outs do not hold while a server keeps silent, so its client gets one too."""
    driver.set_page_load_timeout(seconds)
    driver.set_script_timeout(seconds)
    assert isinstance(driver.command_executor, RemoteConnection)
    driver.command_executor.client_config.timeout = math.ceil(seconds)


def _keep_the_driver_off_the_proxy() -> None:
    """Selenium sends its commands to `localhost` through HTTP_PROXY, in some releases whatever its
    options."""
    hosts = os.environ.get("no_proxy", os.environ.get("NO_PROXY", ""))
    if hosts != "*" and "localhost" not in hosts.split(","):
        os.environ["no_proxy"] = f"{hosts},localhost".lstrip(",")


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
        if urlsplit(url).hostname in ("127.0.0.1", "localhost"):  # a local page needs no other server
            yield "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def _kill(service: Service, home: str) -> None:
    """Chromium outlives its driver, and one of its processes may start another just before it dies."""
    if driver_process := getattr(service, "process", None):
        driver_process.kill()
        driver_process.wait()
    deadline = time.monotonic() + _SECONDS_TO_DIE
    while (processes := _processes_using(home)) and time.monotonic() < deadline:
        for process in processes:
            with suppress(psutil.Error):
                process.kill()


def _processes_using(home: str) -> list[psutil.Process]:
    return [p for p in psutil.process_iter(["cmdline"]) if f"={home}/" in " ".join(p.info["cmdline"] or ())]
