"""One archive, published in English and in Finnish on one host, and a visitor in each browser."""

import json
from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from selenium.webdriver.chrome.options import Options

from jobs.sanalouhos.sources.chromium import chromium
from tests.support.program import Program
from tests.support.server import serving
from tests.support.site import fill
from tests.support.visitor import PHONE, StaticFiles, Visitor
from tests.support.webkit import webkit


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    with serving(handler=partial(StaticFiles, directory=root)) as url:
        yield SimpleNamespace(root=root, url=url)


@pytest.fixture(scope="session")
def published(host, small_list):
    """The sites are `en/`, with no settings, and `fi/`. Tests must not change the archive."""
    program = Program(host.root / "puzzles.db")
    fill(program, host.root, small_list)
    program.run("export", "site", host.root / "en")
    for setting in (("site.language", "fi"), ("site.title", "Kylän Sanomat"), ("site.url", f"{host.url}/fi")):
        program.run("config", "set", *setting)
    program.run("export", "site", host.root / "fi")
    return program


@pytest.fixture(scope="session")
def chromium_driver(host, _chromium):
    options = Options()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with chromium(host.url, options) as driver:
        yield driver


@pytest.fixture(scope="session")
def webkit_driver(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture
def visitor(chromium_driver, host, published):
    """In Chromium, on a phone. No script may fail, and no page may load anything from elsewhere."""
    yield from _visit(chromium_driver, host)
    logged = [entry["message"] for entry in chromium_driver.get_log("browser")]
    assert [line for line in logged if "feature: 'web-share'" not in line] == []  # only phones have it
    events = [json.loads(entry["message"])["message"] for entry in chromium_driver.get_log("performance")]
    urls = [e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"]
    assert {urlsplit(url).hostname for url in urls if url.startswith("http")} <= {"127.0.0.1", "localhost"}


@pytest.fixture
def webkit_visitor(webkit_driver, host, published):
    yield from _visit(webkit_driver, host)


@pytest.fixture(params=["visitor", "webkit_visitor"], ids=["chromium", "webkit"])
def player(request):
    return request.getfixturevalue(request.param)


def _visit(driver, host):
    visitor = Visitor(driver, f"{host.url}/")
    visitor.resize(*PHONE)
    yield visitor
    visitor.set_clock(None)
    visitor.open("en/credits.html")
    visitor.run("localStorage.clear(); sessionStorage.clear()")
