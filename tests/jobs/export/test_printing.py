"""The page and the book, as they are read back from their PDF."""

import re
from io import BytesIO
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import pytest
from PIL import Image
from pypdf import PdfReader

from archive.logo import Logo
from tests.support.desk import running_desk
from tests.support.site import clued_ipuz

GAMES = ["bee", "sanalouhos", "boggle", "crossword"]
MILLIMETRE = 72 / 25.4
SIZES = {"a4": (595, 842), "letter": (612, 792), "a3": (842, 1191), "tabloid": (792, 1224)}
SIZES |= {"a5": (420, 595), "6x9": (432, 648)}


class Printed(NamedTuple):
    text: str
    size: float
    left: float
    right: float
    baseline: float


@pytest.fixture
def week(shared_archive):
    plans = [(game, "plan", "--from", "2031-03-01", "--days", 9) for game in GAMES]
    return shared_archive(
        "sqlite", ("words", "add", "english"), *plans, ("config", "set", "site.title", "The Bugle")
    )


def texts_on(page):
    found = []
    for operands, operator in page.get_contents().operations:
        if operator == b"Tm":
            left, baseline = map(float, operands[4:])
        elif operator == b"Tf":
            font, size = page["/Resources"]["/Font"][operands[0]], float(operands[1])
        elif operator == b"Tj":
            signs = operands[0].original_bytes
            width = sum(font["/Widths"][sign] for sign in signs) * size / 1000
            assert "/FontFile2" in font["/FontDescriptor"]
            found.append(Printed(signs.decode("latin-1"), size, left, left + width, baseline))
    return found


def check(page, paper, inner_side=None):
    width, height = page.mediabox.width, page.mediabox.height
    assert (round(width), round(height)) == SIZES[paper]
    texts = texts_on(page)
    margins = {"left": min(text.left for text in texts), "right": width - max(text.right for text in texts)}
    assert min(margins.values()) >= 12.7 * MILLIMETRE
    assert margins.get(inner_side, width) >= 16 * MILLIMETRE
    assert all(12.7 * MILLIMETRE <= text.baseline <= height - 12.7 * MILLIMETRE for text in texts)
    assert min(text.size for text in texts) >= 6.999
    for one, other in combinations(texts, 2):
        lower, upper = sorted((one, other), key=lambda text: text.baseline)
        is_beside = min(one.right, other.right) <= max(one.left, other.left)
        assert is_beside or upper.baseline - lower.baseline >= 0.7 * lower.size, (one, other)
    assert not re.search(rb" (rg|RG|k|K)\n", page.get_contents().get_data())


@pytest.mark.parametrize("paper", ["a4", "letter", "a3", "tabloid"])
@pytest.mark.parametrize("games", [GAMES, GAMES[:1], GAMES[2:], GAMES[1:]], ids=len)
def test_a_page_has_its_puzzles_and_only_the_last_pages_answers(week, paper, games):
    week.run(
        "export", "page", "page.pdf", "--date", "2031-03-02", "--paper", paper, "--games", ",".join(games)
    )
    [page] = PdfReader("page.pdf").pages
    check(page, paper)
    above, _, foot = page.extract_text().partition("Answers for March 1, 2031")
    assert re.match(r"The Bugle\s*Sunday, March 2, 2031", above)
    if "sanalouhos" in games:
        before, own = (day["theme_words"] for day in week.json("sanalouhos", "days")[:2])
        assert set(before) <= set(re.findall("[a-z]+", foot))
        assert ", ".join(own) not in above + foot
    assert min(text.baseline for text in texts_on(page)) < 0.15 * page.mediabox.height


def test_a_weekly_page_has_the_answers_of_the_week_before(week):
    week.run("export", "page", "page.pdf", "--date", "2031-03-09", "--weekly")
    assert "Answers for March 2, 2031" in PdfReader("page.pdf").pages[0].extract_text()


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "6x9"])
def test_each_puzzle_of_a_book_names_the_page_of_its_answer(week, paper):
    told = week.json(
        "export", "book", "book.pdf", "--from", "2031-03-01", "--days", 7, "--paper", paper, "--title", "Fun"
    )
    pages = PdfReader("book.pdf").pages
    assert (told["page_count"], told["puzzle_count"]) == (len(pages), 28)
    texts = [page.extract_text() for page in pages]
    assert texts[0].startswith("Fun\n28 puzzles")
    assert "SCOWL" in texts[1]
    assert "".join(texts).count("Make words of 4 letters") == 1
    assert "2031" not in "".join(texts)
    references = {}
    for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
        check(page, paper, "left" if number % 2 else "right")
        assert number == 1 or text.split()[-1] == str(number)
        if named := re.findall(r"The answer is on page (\d+)", text):
            headings = re.findall(r"(?m)^\d+\. (?:Letter|Cross).*", text)
            references |= {heading: (number, int(one)) for heading, one in zip(headings, named, strict=True)}
    assert [int(heading.partition(".")[0]) for heading in references] == list(range(1, 29))
    assert all(heading in texts[answer - 1].splitlines() for heading, (_, answer) in references.items())
    own_pages, answer_pages = zip(*references.values(), strict=True)
    assert max(own_pages) + 1 < min(answer_pages)
    assert len(set(answer_pages)) <= 28 / 3


def test_a_large_crossword_keeps_its_cells_or_names_a_larger_paper(lone, write):
    lone.run("crossword", "set", "2031-03-02", write("15.ipuz", clued_ipuz(15)))
    lone.run("crossword", "set", "2031-03-09", write("21.ipuz", clued_ipuz(21)))
    lone.run("export", "page", "page.pdf", "--date", "2031-03-02")
    lone.run("export", "days", "print", "--puzzle", "crossword")
    for name, paper in (("page.pdf", "a4"), ("print/2031-03-02.pdf", "a4"), ("print/2031-03-09.pdf", "a3")):
        [page] = PdfReader(name).pages
        check(page, paper)
        text = page.extract_text()
        assert text.index("The big one") < text.index("A clue of")
        squares = re.findall(rb"([\d.]+) ([\d.]+) m ([\d.]+) \2 l \3 ", page.get_contents().get_data())
        assert min(float(right) - float(left) for left, _, right in squares) >= 7 * MILLIMETRE
    assert "They fit on a3." in lone.error("export", "page", "large.pdf", "--date", "2031-03-09")
    assert "It fits on a4." in lone.error(
        "export", "book", "b.pdf", "--from", "2031-03-02", "--days", 1, "--paper", "a5"
    )
    assert sorted(path.name for path in Path().glob("*.pdf")) == ["page.pdf"]


@pytest.mark.parametrize("kind", [("page", "--date"), ("book", "--from")], ids=lambda kind: kind[0])
def test_they_are_private_and_replace_nothing_unasked(lone, write, kind):
    command, option = kind
    lone.run("crossword", "set", "2031-03-02", write("own.ipuz", clued_ipuz(5)))
    lone.run("export", "site", "site")
    assert "readers would find" in lone.error("export", command, "site/a.pdf", option, "2031-03-02")
    mine = write("mine.pdf", "mine")
    assert "--replace" in lone.error("export", command, mine, option, "2031-03-02")
    assert "There is no puzzle" in lone.error("export", command, mine, option, "2032-01-01", "--replace")
    assert mine.read_text() == "mine"
    lone.run("export", command, mine, option, "2031-03-02", "--replace")
    assert mine.read_bytes().startswith(b"%PDF")


def test_a_phones_logo_stands_upright_and_a_16_bit_one_keeps_its_greys():
    photo, deep = BytesIO(), BytesIO()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (40, 20)).save(photo, "jpeg", exif=exif)
    Image.new("I;16", (4, 4), 128 * 257).save(deep, "png")
    assert Logo.of(photo.getvalue()).picture().size == (20, 40)
    assert Logo.of(deep.getvalue()).picture().getpixel((0, 0)) == (128, 128, 128)


def test_the_desk_offers_both(week):
    with running_desk(db=week.db) as desk:
        for form, typed in (("page", {"day": "2031-03-02"}), ("book", {"first": "2031-03-01", "days": "2"})):
            link = desk.send(desk.page("/print"), form, **typed).select_one("#outcome a")
            assert (
                "The Bugle" in PdfReader(BytesIO(desk.http.get(link["href"]).content)).pages[0].extract_text()
            )
