import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import psutil
import pytest

from archive.dates import days_from
from tests.support.program import finish, wait_until
from tests.support.stand_in import api_reply, letters_of, page

TODAY, YESTERDAY = date(2027, 2, 3), date(2027, 2, 2)
FETCH = ("sanalouhos", "fetch", "--pause", 0)
BOARDS = "SELECT letters, source, is_confirmed FROM sanalouhos_boards ORDER BY day"

pytestmark = pytest.mark.usefixtures("frozen")


def down(request):
    request.reply(status=503)


def trickle(request):
    request.reply(Content_Length=1000)
    for _ in range(1000):
        request.wfile.write(b" ")
        time.sleep(0.05)


def drip_headers(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    for _ in range(1000):
        request.wfile.write(b"a")
        time.sleep(0.05)


@pytest.fixture
def _no_browser_left(_chromium, monkeypatch, tmp_path):
    monkeypatch.setenv("STARTED_BY_TEST", str(tmp_path))
    earlier = [
        child for child in psutil.Process().children() if "chrom" in child.name()
    ]  # the site's tests share one
    yield

    def is_ours(process):
        started_by = (process.info["environ"] or {}).get("STARTED_BY_TEST")
        return started_by == str(tmp_path) or process in children

    others = {process for child in earlier for process in (child, *child.children(recursive=True))}
    children = [
        child for child in {*psutil.Process().children(recursive=True)} - others if "chrom" in child.name()
    ]
    wait_until(lambda: not any(map(is_ours, psutil.process_iter(["environ"]))), seconds=5)


def assert_failed_cleanly(program, message, cause):
    assert cause in message
    assert program.last_run("sanalouhos")[0] == "failed"
    assert cause in program.last_run("sanalouhos")[1]
    assert not program.rows(f"SELECT 1 FROM sanalouhos_boards WHERE day = '{TODAY}'")


@pytest.mark.both_databases
def test_a_confirmed_day_is_asked_for_once(finnish, site):
    for _ in range(2):
        assert finnish.json(*FETCH)[0]["fewest_words"] == 6
    assert finnish.rows(BOARDS) == [(letters_of(TODAY), "api", True)]
    assert (
        finnish.value("SELECT raw_reply FROM sanalouhos_sightings") == api_reply(letters_of(TODAY)).encode()
    )
    assert (site.asked, site.agents) == ([TODAY], {"puzzle-archive"})


def test_today_is_helsinkis(finnish, site, frozen):
    frozen.now = datetime(2027, 2, 2, 22, 1, tzinfo=UTC)
    assert finnish.json(*FETCH)[0]["day"] == "2027-02-03"
    assert "has not come yet" in finnish.error(*FETCH, "--date", "4.2.2027")


API_FAULTS = {
    "503": (down, "HTTP 503", 3),
    "429": (lambda request: request.reply(status=429), "HTTP 429", 3),
    "403": (lambda request: request.reply(status=403), "HTTP 403", 1),
    "hang": (lambda request: time.sleep(2), "timed out", 3),
    "trickle": (trickle, "timed out", 3),
    "dripping headers": (drip_headers, "timed out", 3),
    "cut off": (lambda request: request.reply('{"succ', Content_Length=99), "cut off", 3),
    "HTML": (lambda request: request.reply("<html>Hei</html>"), "HTML instead of JSON", 1),
    "29 letters": (lambda request: request.reply(api_reply("a" * 29)), "has 29", 1),
    "a digit": (lambda request: request.reply(api_reply("a" * 29 + "1")), "'1' is not a letter", 1),
    "huge": (lambda request: request.reply(" " * 3_000_000), "larger than the limit", 1),
    "another shape": (lambda request: request.reply('{"item": []}'), "may have changed", 1),
    "404": (lambda request: request.reply(status=404), "no board", 1),
    "no success": (lambda request: request.reply('{"success": false}'), "no board", 1),
    "null item": (lambda request: request.reply('{"success": true, "item": null}'), "no board", 1),
}


@pytest.mark.parametrize("fault", API_FAULTS)
def test_api_faults(program, site, fault):
    site.api, cause, requests = API_FAULTS[fault]
    timeout = 0.3 if cause == "timed out" else 20
    assert_failed_cleanly(program, program.error(*FETCH, "--source", "api", "--timeout", timeout), cause)
    assert len(site.asked) == requests


def test_a_short_retry_after_is_waited_out(finnish, site, monkeypatch):
    def busy_once(request):
        site.api = None
        request.reply(status=429, Retry_After=7)

    waits = []
    monkeypatch.setattr("jobs.runtime.clock.sleep", waits.append)
    site.api = busy_once
    finnish.run(*FETCH)
    assert (waits, len(site.asked)) == ([7], 2)


@pytest.mark.parametrize("header", ["7200", "Wed, 03 Feb 2027 12:00:00 GMT"])
@pytest.mark.both_databases
def test_a_long_retry_after_holds_for_later_runs_and_the_browser(finnish, site, frozen, header):
    site.api = lambda request: request.reply(status=429, Retry_After=header)
    assert "wait of 7200 s" in finnish.error(*FETCH)
    site.api = None
    assert "no requests before 2027-02-03 12:00" in finnish.error(*FETCH)
    assert site.asked == [TODAY]
    frozen.now += timedelta(hours=2)
    finnish.run(*FETCH)


def test_a_backfill_pauses_and_passes_over_gaps(finnish, site, monkeypatch):
    waits = []
    monkeypatch.setattr("jobs.runtime.clock.sleep", waits.append)
    site.lacks = {YESTERDAY}
    assert len(finnish.json("sanalouhos", "fetch", "--since", "2027-01-30")) == 4
    assert waits == [2] * 4
    assert finnish.json("status")["missing_days"] == ["2027-02-02"]


def test_a_backfill_stops_after_failures_in_a_row(finnish, site):
    site.api = down
    assert "Stopped before" in finnish.error(*FETCH, "--since", "2027-01-01", "--source", "api")
    assert len(set(site.asked)) == 3


@pytest.mark.usefixtures("_no_browser_left")
def test_the_api_confirms_a_board_from_the_browser(finnish, site):
    site.api = down
    for _ in range(2):
        finnish.run(*FETCH)
    assert finnish.rows(BOARDS) == [(letters_of(TODAY), "browser", False)]
    assert (site.asked.count("page"), site.agents) == (1, {"puzzle-archive"})
    site.api = None
    finnish.run(*FETCH)
    assert finnish.rows(BOARDS) == [(letters_of(TODAY), "browser", True)]


@pytest.mark.usefixtures("_no_browser_left")
def test_the_api_wins_over_the_browser(finnish, site):
    site.page = lambda request: request.reply(page(letters_of(YESTERDAY), "container"))
    finnish.run(*FETCH, "--source", "browser")
    assert "kept on record" in finnish.run(*FETCH).stderr
    assert finnish.rows(BOARDS) == [(letters_of(TODAY), "api", True)]
    assert finnish.rows("SELECT letters, source FROM sanalouhos_replaced_boards") == [
        (letters_of(YESTERDAY), "browser")
    ]


@pytest.mark.usefixtures("_no_browser_left")
def test_a_page_that_has_not_rolled_over_is_not_stored(finnish, site):
    site.today = lambda: YESTERDAY
    assert_failed_cleanly(finnish, finnish.error(*FETCH, "--since", YESTERDAY), "has not rolled over")


@pytest.mark.usefixtures("_no_browser_left")
@pytest.mark.parametrize("cause", ["HTTP 503", "HTTP 429", "has 29", "shows no board"])
@pytest.mark.slow
def test_browser_faults(lone, site, cause):
    site.page = {
        "HTTP 503": lambda request: request.reply(page(letters_of(TODAY)), 503),
        "HTTP 429": lambda request: request.reply("Slow down", 429),
        "has 29": lambda request: request.reply(page("a" * 29)),
        "shows no board": lambda request: request.reply("<p>Tervetuloa</p>"),
    }[cause]
    assert_failed_cleanly(lone, lone.error(*FETCH, "--source", "browser", "--timeout", 4), cause)


@pytest.mark.usefixtures("_no_browser_left")
@pytest.mark.parametrize("script", [None, "location = '/api/game/1.1.2024'", "while (true);"])
@pytest.mark.slow
def test_a_page_that_hangs_before_or_after_it_has_loaded(lone, site, script):
    html = f'<div class="start-prompt"><button class="button" onclick="{script}">Aloita</button></div>'
    site.api, site.page = site.hang, (lambda request: request.reply(html)) if script else site.hang
    assert_failed_cleanly(lone, lone.error(*FETCH, "--source", "browser", "--timeout", 1), "timed out")


@pytest.mark.usefixtures("_no_browser_left")
@pytest.mark.slow
def test_a_stop_does_not_wait_for_a_hung_page_and_leaves_no_files(lone, site, monkeypatch):
    site.page = site.hang
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # `tmp_path` is too long for Chromium's socket
        monkeypatch.setenv("TMPDIR", folder)
        process = lone.start(*FETCH, "--source", "browser", "--timeout", 600)
        wait_until(lambda: site.asked)
        process.terminate()
        assert finish(process, 130) == ("", "Stopped.\n")
        assert not list(Path(folder).iterdir())
    assert lone.last_run("sanalouhos")[0] == "interrupted"


@pytest.mark.parametrize(
    ("path", "cause"), [("/no/chromium", "Install chromium"), ("/bin/false", "Chromium failed")]
)
@pytest.mark.usefixtures("_no_browser_left")
def test_a_missing_or_broken_browser(program, site, monkeypatch, path, cause):
    monkeypatch.setenv("PUZZLE_ARCHIVE_CHROMIUM", path)
    site.api = down
    assert_failed_cleanly(program, program.error(*FETCH), cause)


@pytest.mark.usefixtures("_no_browser_left")
def test_a_new_archive_gets_yesterday_before_it_trusts_the_page(finnish, site):
    site.today = lambda: YESTERDAY
    assert_failed_cleanly(finnish, finnish.error(*FETCH), "has not rolled over")


@pytest.mark.usefixtures("_no_browser_left")
def test_the_page_is_read_again_if_its_board_turns_out_to_be_yesterdays(finnish, site):
    site.api, site.today = down, lambda: YESTERDAY
    finnish.run(*FETCH)
    finnish.run("sanalouhos", "add", YESTERDAY, letters_of(YESTERDAY))
    site.today = lambda: TODAY
    finnish.run(*FETCH)
    assert finnish.rows(BOARDS)[1] == (letters_of(TODAY), "browser", False)


def test_yesterdays_letters_from_the_api_are_not_final(finnish, site):
    finnish.run(*FETCH, "--date", YESTERDAY)
    site.api = lambda request: request.reply(api_reply(letters_of(YESTERDAY)))
    for _ in range(2):
        assert not finnish.json(*FETCH, "--source", "api")[0]["is_confirmed"]
    site.api = None
    finnish.run(*FETCH)
    assert finnish.rows(BOARDS)[1] == (letters_of(TODAY), "api", True)


def test_a_backfill_stops_where_the_boards_end(finnish, site):
    site.lacks = set(days_from(date(2026, 1, 1), YESTERDAY))
    assert "31 days in a row had no board" in finnish.run(*FETCH, "--since", "2026-01-01").stderr
    assert len(site.asked) == 32


@pytest.mark.parametrize(
    "option", [("--url", "ftp://127.0.0.1"), ("--url", "http://127.0.0.1:99999"), ("--timeout", "nan")]
)
def test_bad_site_options(lone, option):
    assert "Give a" in lone.error(*FETCH, *option, status=2)


@pytest.mark.slow
def test_sigterm_ends_a_scheduler_that_a_server_holds(lone, site):
    site.api = drip_headers
    process = lone.start("schedule", "--jobs", "sanalouhos", "--timeout", 600)
    try:
        wait_until(lambda: site.asked)
        process.terminate()
        assert process.wait(20) == 0
    finally:
        process.kill()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"ALL_PROXY": "socks5://127.0.0.1:1", "no_proxy": "[::1],127.0.0.1"}, None),
        ({"NO_PROXY": "[::1]"}, None),
        ({"ALL_PROXY": "socks://127.0.0.1:1"}, "connection failed"),
        ({"ALL_PROXY": "socks4://127.0.0.1:1"}, "ALL_PROXY"),
    ],
)
def test_proxy_variables(finnish, site, monkeypatch, variables, cause):
    monkeypatch.delenv("no_proxy")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert (cause or "Stored") in finnish.run(*FETCH, "--source", "api", status=int(bool(cause))).stderr


@pytest.mark.usefixtures("_no_browser_left")
def test_any_button_may_start_the_page(finnish, site):
    site.page = lambda request: request.reply(page(letters_of(TODAY)).replace("start-prompt", "intro"))
    assert finnish.json(*FETCH, "--source", "browser")[0]["letters"] == letters_of(TODAY)


@pytest.mark.usefixtures("_no_browser_left")
def test_no_proxy_stands_before_the_driver(finnish, site, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HTTP_PROXY", "http://127.0.0.1:1")
    assert finnish.json(*FETCH, "--source", "browser")[0]["letters"] == letters_of(TODAY)
