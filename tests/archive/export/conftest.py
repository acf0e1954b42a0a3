"""One published site, and a visitor to it in a browser."""

import json
from functools import partial
from http.server import SimpleHTTPRequestHandler
from urllib.parse import urlsplit

import pytest
from selenium.webdriver.chrome.options import Options

from jobs.sanalouhos.sources.chromium import chromium
from tests.support.program import Program
from tests.support.server import serving
from tests.support.visitor import DESKTOP, Visitor, fill


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def published(tmp_path_factory, _chromium):
    """The program, and a browser with the address of its site, under a sub-path."""
    root = tmp_path_factory.mktemp("host")
    program = Program(root / "puzzles.db")
    fill(program, root, "scowl")
    program.run("export", "site", root / "some" / "path")
    options = Options()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with serving(handler=partial(Quiet, directory=root)) as url, chromium(url, options) as driver:
        yield program, driver, f"{url}/some/path/"


@pytest.fixture
def visitor(published):
    visitor = Visitor(*published)
    visitor.resize(*DESKTOP)
    yield visitor
    _, driver, base = published
    driver.execute_script("localStorage.clear()")
    assert driver.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    urls = [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert all(url.startswith(base) for url in urls if urlsplit(url).scheme.startswith("http"))
