import socket
from urllib.parse import urlsplit

import flask
import httpx
import psutil
import pytest

from jobs.desk.guards import Guards
from tests.jobs.desk.conftest import COMING, puzzles
from tests.support.desk import running_desk
from tests.support.site import contents


def test_nothing_is_shown_without_the_token_or_under_another_name(desk):
    paths = ["/", f"/day/{COMING}", f"/picture/bee/{COMING}/puzzle.svg", f"/play/{COMING}/bee/{COMING}.txt"]
    with httpx.Client(base_url=desk.origin, trust_env=False) as stranger:
        for path in (*paths, "/settings", "/static/desk.css", "/look/site.css"):
            assert desk.http.get(path).status_code == 200
            for query in ("", "?token=", "?token=wröng"):
                reply = stranger.get(path + query)
                assert (reply.status_code, reply.text[:22]) == (403, "Open the whole address")
            for name in ("example.org", "127.0.0.1.example.org", "localhost.example.org:80"):
                reply = desk.http.get(f"{path}?{urlsplit(desk.address).query}", headers={"Host": name})
                assert (reply.status_code, reply.text) == (403, "")


def test_no_change_is_taken_from_another_origin(desk, paper):
    before = puzzles(paper, "bee")
    form = desk.page(f"/day/{COMING}").find("form", {"data-name": "bee-remove"})
    values = {field["name"]: field["value"] for field in form.find_all("input")}
    for origin in (None, "null", "http://127.0.0.1", "http://127.0.0.1:1", "https://example.org"):
        headers = {"Origin": origin} if origin else {}
        assert desk.http.post(form["action"], data=values, headers=headers).status_code == 403
    assert desk.http.get(form["action"]).status_code == 405
    assert puzzles(paper, "bee") == before


def test_it_listens_on_loopback_alone_and_keeps_its_pages_to_itself(desk):
    port = urlsplit(desk.origin).port
    sockets = [one for child in psutil.Process().children() for one in child.net_connections()]
    assert {one.laddr.ip for one in sockets if one.laddr.port == port} == {"127.0.0.1"}
    headers = desk.http.get(f"/day/{COMING}").headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'self'" in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")
    entry = httpx.get(desk.address, trust_env=False)
    assert "token" not in entry.headers["Location"]
    assert "HttpOnly" in entry.headers["Set-Cookie"]


def test_the_token_that_opens_a_browser_works_once():
    guards = Guards()
    app = flask.Flask("test")
    guards.protect(app)
    address = f"/?token={guards.single_use_token()}"
    assert [app.test_client().get(address).status_code for _ in range(2)] == [303, 403]


@pytest.mark.both_databases
def test_a_stale_form_changes_nothing(desk, paper):
    page = desk.page(f"/day/{COMING}")
    paper.run("bee", "veto", COMING)
    paper.run("crossword", "veto", COMING)
    before = puzzles(paper, "bee"), puzzles(paper, "crossword")
    for name, typed in (
        ("bee-veto", {}),
        ("bee-remove", {}),
        ("bee-move", {"to": "2040-01-01"}),
        ("bee-set", {"puzzle": "tangled"}),
        ("crossword-clue-1", {"clue": "New"}),
    ):
        assert "has changed since you saw it" in desk.send(page, name, **typed).text
    assert (puzzles(paper, "bee"), puzzles(paper, "crossword")) == before


def test_a_yes_does_not_reach_a_puzzle_that_came_after_the_question(desk, paper):
    later = str(max(puzzles(paper, "bee")))
    question = desk.send(desk.page(f"/day/{COMING}"), "bee-move", to=later)
    paper.run("bee", "veto", later)
    before = puzzles(paper, "bee")
    assert "has changed since you saw it" in desk.send(question, "agree").text
    assert "answered already" in desk.send(question, "agree").text
    assert puzzles(paper, "bee") == before


def test_uploads_have_limits_and_text_stays_text(desk, paper, write):
    settings = desk.page("/settings")
    refused = desk.send(settings, "settings", files={"site.logo": ("../../big.png", b"x" * 2_000_000)})
    assert refused.find(id="fault").text == "big.png holds more than the limit of 1 MB."
    too_large = desk.http.post("/settings", content=b"x" * 40_000_000, headers=_as_a_form(desk))
    assert too_large.status_code == 413
    text = '<i id="mine">"A" & {{ 1 }}</i>'
    desk.send(desk.send(settings, "settings", **{"site.title": text}), "agree")
    day = desk.send(desk.page(f"/day/{COMING}"), "crossword-clue-1", clue=text, keep="on")
    assert day.find(id="mine") is None
    assert day.select_one(".brand").text == day.find(id="crossword-clue-1")["value"] == text
    named_file = write("mine.txt", "secret")
    assert "secret" not in desk.send(day, "crossword-set", puzzle=str(named_file)).text.lower()


def test_playing_a_coming_day_publishes_nothing(desk, paper, tmp_path):
    before = paper.rows("SELECT * FROM calendars"), paper.rows("SELECT * FROM journal")
    assert desk.page(f"/play/{COMING}/bee/{COMING}.html").find(id="puzzle")["data-day"] == str(COMING)
    assert (paper.rows("SELECT * FROM calendars"), paper.rows("SELECT * FROM journal")) == before
    desk.send(desk.page("/"), "publish")
    assert not [name for name in contents(tmp_path / "site") if str(COMING) in str(name)]


def test_a_port_in_use_and_a_state_folder_in_the_site_are_refused(lone):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in lone.error("desk", "--no-browser", "--port", taken.getsockname()[1])
    assert "Leave out --db" in lone.run("desk", "--state", "state", status=2).stderr
    with (
        pytest.raises(AssertionError, match="did not start"),
        running_desk("--site", "a", "--state", "a/state"),
    ):
        pass


def _as_a_form(desk):
    return {"Origin": desk.origin, "Content-Type": "application/x-www-form-urlencoded"}
