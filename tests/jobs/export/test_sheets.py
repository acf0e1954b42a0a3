import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from archive.config import Config
from archive.errors import InputError
from archive.export.sheets.leaves import as_pdf
from archive.export.sheets.printing import Slip
from archive.words.languages import LETTERS_OF
from jobs.editor import Editor
from tests.support.site import contents
from tests.support.stand_in import ROW_WORDS

WORDS = ["exampled", "megaplex", "example", "game", "plea"]


@pytest.fixture
def week(lone, write, frozen):
    """Today, 3 February 2027, and two coming days."""
    lone.run("bee", "build", "--words", write("mine.txt", "\n".join(WORDS)))
    for day, name in zip((3, 4, 6), ("aeglmpx", "eglmpxa", "xadelmp"), strict=True):
        lone.run("bee", "set", f"2027-02-0{day}", name)
    return lone


def names(folder="out"):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))


def lines_of(name):
    if name.endswith(".svg"):
        return [text.text for text in ElementTree.parse(name).iter("{http://www.w3.org/2000/svg}text")]
    [page] = PdfReader(name).pages
    assert not page.images
    return page.extract_text().splitlines()


def text_of(name):
    return " ".join(lines_of(name))


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_a_coming_bee_is_printed_with_its_answers_apart(week, kind, tmp_path):
    title = "<b>Hive</b> & (co)"
    week.run("config", "set", "bee.title", title)
    week.run("export", "days", "out", "--format", kind, "--from", "2027-02-04", "--days", 1)
    assert names() == [f"2027-02-04-answers.{kind}", f"2027-02-04.{kind}"]
    puzzle, answers = text_of(f"out/2027-02-04.{kind}"), text_of(f"out/2027-02-04-answers.{kind}")
    assert f"{title} Thursday, February 4, 2027" in puzzle
    assert "EGLMPXA" in puzzle.replace(" ", "")
    assert not any(word in puzzle for word in WORDS)
    assert "example, game, megaplex*, plea Words: 4. Pangrams: 1. Points: 24." in answers
    week.run("export", "days", "twin", "--format", kind, "--from", "2027-02-04", "--days", 1)
    assert contents(tmp_path / "twin") == contents(tmp_path / "out")


def test_a_board_is_printed_in_the_sites_language(finnish):
    finnish.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6])
    finnish.run("config", "set", "site.language", "fi")
    finnish.run("export", "days", "out", "--puzzle", "sanalouhos")
    puzzle, answers = text_of("out/2024-05-11.pdf"), text_of("out/2024-05-11-answers.pdf")
    assert "lauantai 11. toukokuuta 2024" in puzzle
    assert "".join(ROW_WORDS[:6]).upper() in puzzle.replace(" ", "")
    assert not any(word in puzzle for word in [*ROW_WORDS, "Cover", "solution"])
    assert ", ".join(sorted(ROW_WORDS[:6])) in answers


def test_json_and_text_hold_the_puzzle_and_its_answers(week):
    for kind in ("json", "text"):
        week.run("export", "days", "out", "--format", kind)
    assert names() == [f"2027-02-0{day}.{suffix}" for day in (3, 4, 6) for suffix in ("json", "txt")]
    sheet, shown = json.loads(Path("out/2027-02-06.json").read_text()), week.json("bee", "show", "xadelmp")
    assert (sheet["day"], sheet["name"], sheet["answers"]) == ("2027-02-06", "xadelmp", shown["answers"])
    puzzle, answers = Path("out/2027-02-06.txt").read_text().split("-" * 20)
    assert "A D E [X] L M P" in puzzle
    assert "example, exampled*" in answers


def test_days_count_from_today_and_other_days_stay(week):
    export = ("export", "days", "out", "--format", "text")
    week.run(*export, "--from", "2027-02-06")
    assert "has only 2 of the 3 days" in week.run(*export, "--days", 3).stderr
    assert names() == ["2027-02-03.txt", "2027-02-04.txt", "2027-02-06.txt"]
    assert "bee plan" in week.error(*export, "--from", "2999-12-30", "--days", 10**9)
    week.run("bee", "set", "2027-02-06", "delmpxa")
    assert "Bee 2027-02-06: another puzzle" in week.run(*export).stdout


def test_sheets_and_a_site_never_share_a_folder(week, tmp_path):
    week.run("export", "site", "site")
    (tmp_path / "link").symlink_to(tmp_path / "site/bee")
    before = contents(tmp_path / "site")
    for folder in ("site", "site/print/next", "link/print", "x/../site"):
        assert "site's folder" in week.error("export", "days", folder, "--take-over")
    assert contents(tmp_path / "site") == before
    week.run("export", "days", "www/print", "--format", "text")
    for folder in ("www", "www/print"):
        assert "holds sheets" in week.error("export", "site", folder)


def test_one_puzzles_sheet_does_not_replace_the_others(week, animals):
    week.run("sanalouhos", "add", "2027-02-03", *ROW_WORDS[:6], "--words", animals)
    week.run("export", "days", "out", "--format", "text")
    assert "another folder" in week.error(
        "export", "days", "out", "--format", "text", "--puzzle", "sanalouhos"
    )


def test_the_font_has_every_alphabet():
    letters = " ".join(sorted(set("".join(LETTERS_OF.values()))))
    assert as_pdf([Slip(letters.upper(), letters, None, [], Config()).leaf], "", "en").startswith(b"%PDF")


def test_letters_that_the_font_lacks_are_named_before_anything_is_written(week):
    week.run("config", "set", "site.title", "日本 Post")
    assert "cannot show 日 本" in week.error("export", "days", "out")
    assert names() == []
    week.run("export", "days", "out", "--format", "json")


def test_python_is_told_of_bad_arguments(week):
    for wrong in ({"puzzle": "grids"}, {"file_format": "png"}, {"day_count": 0}, {"rules": "mine"}):
        with pytest.raises(InputError):
            Editor.existing(week.db).export_days("out", **wrong)
