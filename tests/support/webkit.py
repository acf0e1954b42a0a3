"""WebKit, the engine of every browser on an iPhone, as Debian's `webkit2gtk-driver` has it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.support.needs import missing


@contextmanager
def _screen():
    """This WebKit cannot run headless. Yields the name of a display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(home):
    driver_path = shutil.which("WebKitWebDriver")
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (driver_path and browser and shutil.which("Xvfb")):
        missing("webkit2gtk-driver and xvfb")
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _screen() as display:
        environment = {"DISPLAY": display, "HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with WebKitGTK(options, WebKitGTKService(driver_path, env=environment)) as driver:
            yield driver
