"""`sanalouhos check`, the game inside frames, and what a failed request says of the machine's settings."""

import json
from datetime import date
from pathlib import Path

import pytest

from jobs.runtime import web
from jobs.runtime.patience import Patience, WebError
from jobs.sanalouhos.sources import ARTICLE_URL, Host, browser
from tests.support.server import serving
from tests.support.stand_in import letters_of, page

TODAY = date(2027, 2, 3)
CHECK = ("sanalouhos", "check", "--pause", 0)

pytestmark = pytest.mark.usefixtures("frozen")


@pytest.fixture
def article(site):
    """A page with a button that leads away, adverts, and far down the game: in a frame in a foreign one."""

    def answer(request):
        foreign = f"http://localhost:{request.server.server_port}"
        if request.path == "/hang":
            return site.hang(request)
        pages = {
            "/art-1.html": f"""<a class="button" href="/away">Tilaa</a><iframe src="{foreign}/hang"></iframe>
                <iframe src="http://127.0.0.1:1/"></iframe><iframe srcdoc="<p>Mainos"></iframe>
                <div style="height: 20000px"></div><iframe loading="lazy" src="{foreign}/embed"></iframe>""",
            "/embed": f'<iframe src="{site.url}/"></iframe>',
        }
        return request.reply(pages.get(request.path, "Ei löydy"), 200 if request.path in pages else 404)

    with serving(answer) as url:
        yield f"{url}/art-1.html"


@pytest.mark.usefixtures("_chromium")
def test_the_game_is_found_in_nested_frames_and_the_evidence_is_kept(lone, article, write):
    write("report/check-frame-9.html", "from an earlier check")
    write("report/page.html", "mine")
    found = lone.json(*CHECK, "--url", article, "--save", "report")
    assert [(source["letters"], source["problem"]) for source in found["sources"]] == [
        (None, "it has no board for that day"),
        (letters_of(TODAY), None),
    ]
    saved = {path.name: path.read_bytes() for path in Path("report").iterdir()}
    assert saved.keys() == {"page.html", *(Path(path).name for path in found["saved"])}
    assert saved["check-api.txt"].startswith(b"HTTP 404")
    assert "Ei löydy".encode() in saved["check-api.txt"]
    assert saved["check-page.png"].startswith(b"\x89PNG")
    assert b"Tilaa" in saved["check-page.html"]
    assert any(b"game-tile-29" in content for name, content in saved.items() if "frame" in name)
    assert b"through the page" in saved["check-report.txt"]
    assert not Path(lone.db).exists()


@pytest.mark.usefixtures("_chromium")
@pytest.mark.slow
def test_a_wrong_board_in_a_frame_is_named(lone, site, article):
    site.page = lambda request: request.reply(page("a" * 29))
    assert "has 29" in lone.run(*CHECK, "--url", article, "--timeout", 8, status=1).stdout


@pytest.mark.usefixtures("_chromium")
@pytest.mark.slow
@pytest.mark.parametrize(("day", "verdict"), [(TODAY, "the same board"), (date(2027, 2, 2), "boards differ")])
def test_the_sources_are_compared(lone, site, day, verdict):
    site.page = lambda request: request.reply(page(letters_of(day)))
    printed = lone.run(*CHECK).stdout
    assert verdict in printed
    assert f"  {' '.join(letters_of(TODAY)[:5])}\n" in printed


def test_each_source_is_tried_once_and_no_password_is_shown(lone, site, monkeypatch):
    monkeypatch.setenv("PUZZLE_ARCHIVE_CHROMIUM", "/no/chromium")
    site.api = lambda request: request.reply("Huolto", 503, Set_Cookie="session=secret")
    url = site.url.replace("//", "//me:secret@")
    printed = lone.run(*CHECK, "--url", url, "--save", "new/report", "--json", status=1).stdout
    api, from_page = json.loads(printed)["sources"]
    assert (api["problem"], site.asked) == ("the server answered HTTP 503", [TODAY])
    assert "Install chromium" in from_page["problem"]
    assert "secret" not in printed + "".join(path.read_text() for path in Path("new/report").iterdir())


@pytest.mark.parametrize("command", [CHECK, ("sanalouhos", "fetch", "--pause", 0)])
def test_a_scrape_that_finds_no_board_names_the_article_as_untried(lone, site, monkeypatch, command):
    monkeypatch.setattr(browser, "fetch", lambda *_: b"<p>Tervetuloa</p>")
    site.api = lambda request: request.reply(status=404)
    printed = lone.run(*command, status=1).output
    assert "shows no board" in printed
    assert printed.count("--url https://www.hs.fi/pelit/art-2000010229611.html (untried)") == 1


def test_the_article_is_not_advised_to_one_who_gave_it():
    assert ARTICLE_URL not in Host(ARTICLE_URL).advice


@pytest.mark.parametrize("content", [None, "", "no certificate"])
def test_a_stale_certificate_file_is_named(lone, site, monkeypatch, write, content):
    if content is not None:
        write("old.pem", content)
    monkeypatch.setenv("SSL_CERT_FILE", "old.pem")
    assert "SSL_CERT_FILE=old.pem cannot be read" in lone.error("sanalouhos", "fetch", "--source", "api")


def test_what_no_proxy_does_not_understand_is_named(site, monkeypatch, caplog):
    monkeypatch.setenv("no_proxy", "localhost, 127.0.0.0/8,*.example")
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    with pytest.raises(WebError):
        web.get(site.url, 100, Patience(tries=1))
    assert "not 127.0.0.0/8, *.example." in caplog.text
