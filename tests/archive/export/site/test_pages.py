"""What an export holds, read without a browser."""

import json
import re
from datetime import timedelta
from xml.etree import ElementTree

import feedparser
import pytest
from babel.messages.pofile import write_po
from PIL import Image
from pypdf import PdfReader

from archive.export.folder import MANIFEST
from scripts.messages import extracted
from tests.support.program import Program
from tests.support.site import AWKWARD_NAME, BOARD, broken_links, contents, fill, page_of
from tests.support.stand_in import ROW_WORDS

pytestmark = pytest.mark.slow

MARKUP = '<b>Tom & "Jerry"</b> {day} {{ 7 }} \''


def text_of(path):
    page = page_of(path)
    for script in page("script"):
        script.decompose()
    return page.get_text(" ")


def menu_of(path):
    return {link.text: link["href"] for link in page_of(path).select("header nav a")}


@pytest.fixture
def paper(lone, small_list, frozen):
    """Three days of both games, of which the first has come."""
    lone.run("config", "set", "site.sections", "sanalouhos,bee")
    lone.run("config", "set", "site.url", "https://example.org/p")
    lone.run("config", "set", "time-zone", "Europe/Helsinki")
    lone.run("bee", "plan", "--days", 3, "--seed", 1, "--words", small_list)
    lone.run("sanalouhos", "make", "--from", "2027-02-03", "--count", 3, "--seed", 1, "--words", "scowl")
    return lone


def test_both_databases_give_the_same_bytes_and_a_rerun_writes_only_changes(
    published, host, new_program, small_list, tmp_path
):
    program = new_program("postgresql")
    program.run("words", "add", small_list, "--name", "passing")  # so that the rows' ids differ
    program.run("words", "remove", "passing")
    fill(program, tmp_path, small_list)
    program.run("export", "site", "site")
    assert contents(tmp_path / "site") | {MANIFEST: ""} == contents(host.root / "en") | {MANIFEST: ""}
    assert program.json("export", "site", "site")["written"] == 0
    program.run("sanalouhos", "add", "2024-05-12", "".join(ROW_WORDS[1:]))
    assert program.json("export", "site", "site")["written"] == 8  # the day's three, and five that link to it


@pytest.mark.parametrize("site", ["en", "fi"])
def test_readers_meet_no_broken_link_command_or_list_name(published, host, site):
    assert broken_links(host.root / site) == []
    files = contents(host.root / site)
    del files[MANIFEST]
    assert not any(b"alert(" in data or str(host.root).encode() in data for data in files.values())
    pages = [host.root / site / name for name in files if name.endswith(".html")]
    for path in pages:
        own_text = text_of(path).partition("SCOWL")[0]  # its notices are as their authors wrote them
        assert not re.search(r"puzzle-archive|kotus|\.txt|[a-z]\.[A-Z]", own_text), path
    days = [path for path in pages if path.name != "today.html"]
    assert len({page_of(path).title.text for path in days}) == len(days)
    assert AWKWARD_NAME in published.column("SELECT name FROM word_lists")


def test_an_empty_section_is_left_out_and_the_operator_is_told_its_command(lone, tmp_path):
    lone.run("upgrade")
    told = lone.run("export", "site", "site").stderr
    assert all(command in told for command in ("bee plan", "sanalouhos plan", "grids count", "boggle plan"))
    assert (menu_of(tmp_path / "site/index.html"), broken_links(tmp_path / "site")) == ({}, [])
    assert [path.name for path in (tmp_path / "site").iterdir() if path.is_dir()] == ["static"]
    assert not list((tmp_path / "site").glob("*.xml"))


def test_the_rest_is_exported_without_a_bee_and_follows_the_list(lone, write, tmp_path):
    lone.run("bee", "build", "--words", write("mine.txt", "megaplex\nlump\nbump\n"), "--rules", "riddler")
    lone.run("boggle", "add", "qietaresnlodbump", "--words", "mine")
    assert "no Bee puzzles to look up" in lone.run("export", "site", "site").stderr
    lone.run("words", "edit", "mine", "--drop", "lump", "--add", "mole")
    lone.run("schedule", "--once", "--jobs", "export", "--site", "site", "--rules", "riddler")
    assert re.findall(r'\["(\w+)",\d', (tmp_path / "site/boggle/index.html").read_text()) == ["bump", "mole"]
    assert 'href="bee/index.html' in (tmp_path / "site/index.html").read_text()


def test_only_days_that_have_come_are_in_the_pages_the_feed_and_the_sitemap(paper, frozen, tmp_path):
    site = tmp_path / "site"
    letters = dict(paper.rows("SELECT day, letters FROM sanalouhos_boards"))
    for come in (["2027-02-03"], ["2027-02-04", "2027-02-03"]):
        paper.run("export", "site", site)
        everything = b"".join(name.encode() + data for name, data in contents(site).items()).decode("latin-1")
        assert set(re.findall(r"\d{4}-\d\d-\d\d", everything)) == set(come)
        assert [day for day in letters if letters[day] in everything] == sorted(come)
        feed = feedparser.parse((site / "feed.xml").read_bytes())
        assert (feed.bozo, feed.version, feed.feed.updated) == (False, "atom10", f"{come[0]}T00:00:00+02:00")
        links = [f"https://example.org/p/{game}/{day}.html" for day in come for game in ("sanalouhos", "bee")]
        assert [entry.link for entry in feed.entries] == links
        assert len({entry.summary for entry in feed.entries}) == 2  # one for each game, so no day's spoiler
        listed = [place.text for place in ElementTree.parse(site / "sitemap.xml").findall("{*}url/{*}loc")]
        assert set(links) < set(listed)
        assert all((site / address.removeprefix("https://example.org/p/")).exists() for address in listed)
        for game, link in zip(("sanalouhos", "bee"), links, strict=False):
            today = page_of(site / game / "today.html")
            assert today.select_one("[rel=canonical]")["href"] == link
            assert today.select_one("[property='og:title']")["content"].replace(",", "", 1) == today.h1.text
        frozen.now += timedelta(1)


def test_each_setting_reaches_every_page_and_stays_text(paper, write, tmp_path):
    site = tmp_path / "site"
    paper.run("export", "site", site)
    board = text_of(site / "sanalouhos/today.html")
    assert "Letter Quilt" in board
    assert "Sanalouhos" not in board
    logo = write("logo.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>')
    files = {"site.logo": logo, "site.style": write("own.css", "h1 { color: red } /* </style> */")}
    for key, value in (dict.fromkeys(("site.title", "site.about", "bee.title"), MARKUP) | files).items():
        paper.run("config", "set", key, value)
    paper.run("export", "site", site)
    for path in site.rglob("*.html"):
        page = page_of(path)
        assert not page.b
        assert page.title.text.endswith(MARKUP)
        if path.name == "404.html":  # it has no address of its own, and its links start at the host's root
            continue
        assert page.select_one("[property='og:site_name']")["content"] == MARKUP
        assert list(menu_of(path)) == ["Quilt", MARKUP]
        assert "<circle" in (path.parent / page.select_one(".brand img")["src"]).read_text()
        assert "red" in (path.parent / page.select("[rel=stylesheet]")[1]["href"]).read_text()
    assert page_of(site / "index.html").select_one(".about").text == MARKUP
    assert page_of(site / "bee/today.html").select_one("[property='og:title']")["content"].startswith(MARKUP)
    entry = ElementTree.parse(site / "feed.xml").findall("{*}entry/{*}title")[1]
    assert entry.text == f"{MARKUP}, Feb 3, 2027"
    assert not {"grids", "boggle"} & {path.name for path in site.iterdir()}


def test_the_credits_follow_the_lists_origins(paper, tmp_path):
    paper.run("export", "site", "site")
    credits = text_of(tmp_path / "site/credits.html")
    assert all(part in credits for part in ("Kevin Atkinson", "Permission to use", "publisher has supplied"))
    assert "wordfreq, by Robyn Speer" in credits


def test_a_finnish_sites_credits_are_in_finnish_and_use_the_owners_titles(paper, tmp_path):
    paper.run("config", "set", "site.language", "fi")
    paper.run("config", "set", "bee.title", "Pörriäinen")
    paper.run("export", "site", "site")
    credits = " ".join(part.text for part in page_of(tmp_path / "site/credits.html").select("main p"))
    assert "Pörriäinen noudattaa" in credits
    assert not re.search(r" (the|and|are|by) ", credits)


def test_a_site_has_a_preview_icons_and_the_owners_dictionary(paper, write, tmp_path):
    assert "{word}" in paper.error("config", "set", "site.dictionary", "https://example.org/")
    assert "web address" in paper.error("config", "set", "site.home", "javascript:alert(1)")
    assert "cannot be drawn" in paper.error("config", "set", "site.logo", write("a.png", b"\x89PNG\r\ncut"))
    for value, address in (("https://example.org/?q={word}",) * 2, ("none", "")):
        paper.run("config", "set", "site.dictionary", value)
        paper.run("export", "site", "site")
        page = page_of(tmp_path / "site/bee/today.html")
        assert page.select_one("#puzzle")["data-dictionary"] == address
    assert page.select_one("[property='og:image']")["content"] == "https://example.org/p/preview.png"
    icons = json.loads((tmp_path / "site/site.webmanifest").read_text())["icons"]
    sizes = [
        Image.open(tmp_path / "site" / name).size
        for name in ("preview.png", *(icon["src"] for icon in icons))
    ]
    assert sizes == [(1200, 630), (192, 192), (512, 512)]


@pytest.mark.parametrize(
    "drawing",
    [
        '<rect width="90" height="20"/>',
        '<text y="15">Ours</text>',
        '<text y="15" font-family="Not Installed">Ours</text>',
        '<text y="15" font-family="monospace">Ours</text>',
    ],
)
def test_sheets_have_the_logo_and_the_address(paper, write, tmp_path, drawing):
    logo = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20">{drawing}</svg>'
    paper.run("config", "set", "site.logo", write("logo.svg", logo))
    paper.run("export", "days", "print")
    [page] = PdfReader(tmp_path / "print/2027-02-03.pdf").pages
    assert "example.org/p" in page.extract_text()
    assert page.images[0].image.getextrema()[0] == 0


def test_sharp_s_stays_one_letter(lone, write, tmp_path):
    letters = "größe" + BOARD[5:]
    words = write("de.txt", "\n".join(["größe", "größten", *ROW_WORDS]))
    lone.run("words", "add", words, "--alphabet", "de")
    lone.run("config", "set", "site.sections", "bee,sanalouhos,boggle")
    lone.run("bee", "set", "2024-05-11", "ßgröten", "--words", "de")
    lone.run("sanalouhos", "add", "2024-05-11", letters, "--words", "de")
    lone.run("boggle", "add", "grö/xeß/xxx", "--words", "de")
    lone.run("export", "site", "site", "--words", "de")
    for route in ("index.html", "sanalouhos/today.html", "boggle/index.html"):
        shown = [cell.text for cell in page_of(tmp_path / "site" / route).select("td, button, span, text")]
        assert ("ß" in shown, "SS" in shown) == (True, False)


def test_a_po_file_leaves_no_english_on_any_page(published, tmp_path):
    """In this Greek every message is one letter, and markup that must stay text."""
    catalogue = extracted()
    catalogue.locale = "el"
    for entry in list(catalogue)[1:]:
        text = " ".join(["<Ω>", *re.findall(r"\{\w+\}", str(entry.id))])
        entry.string = (text, text) if entry.pluralizable else text
    with (tmp_path / "el.po").open("wb") as file:
        write_po(file, catalogue)
    published.run("backup", "greek.db")
    greek = Program(tmp_path / "greek.db")
    for setting in (("site.translation", "el.po"), ("site.language", "el"), ("site.title", "Ω")):
        greek.run("config", "set", *setting)
    greek.run("export", "site", "site")
    for path in (tmp_path / "site").rglob("*.html"):
        assert "<Ω>" not in path.read_text()
        page = page_of(path)
        for puzzles_own in page.select("script, body [lang]:not(input)"):
            puzzles_own.decompose()
        labels = [tag.get(name, "") for tag in page(True) for name in ("aria-label", "alt", "data-kind")]
        texts = [page.get_text(" "), page.select_one("[name=description]")["content"], *labels]
        assert re.findall("[A-Za-z]{2,}", re.sub(r"\.i?puz", "", " ".join(texts))) == [], path


def test_site_days_bounds_the_files_and_a_day_that_leaves_is_no_news(paper, frozen, tmp_path):
    assert "number of days" in paper.error("config", "set", "site.days", "0")
    paper.run("config", "set", "site.days", 2)
    counts = []
    for _ in range(3):
        assert paper.json("export", "site", "site")["changed_days"] == []
        counts.append(len(contents(tmp_path / "site")))
        frozen.now += timedelta(1)
    assert counts[0] < counts[1] == counts[2]
    assert broken_links(tmp_path / "site") == []
    assert not list((tmp_path / "site").rglob("2027-02-03.*"))
    assert "2027-02-03" not in (tmp_path / "site/feed.xml").read_text()


def test_the_page_for_a_missing_address_works_at_any_depth(paper, tmp_path):
    paper.run("export", "site", "site")
    page = page_of(tmp_path / "site/404.html")
    links = [link["href"] for link in page.select("main a, [rel=stylesheet]")]
    assert {link[:3] for link in links} == {"/p/"}
    assert "404" not in (tmp_path / "site/sitemap.xml").read_text()
