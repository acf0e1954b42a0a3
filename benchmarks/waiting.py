"""What an editor and a constructor wait for. Each command is timed as a whole process."""

from collections.abc import Iterator
from pathlib import Path

from archive import grids
from benchmarks.measure import Row, timed
from tests.support.needs import KOTUS, shared
from tests.support.program import Program

THEME = {2: "SPELLINGBEE#???", 7: "CROSSWORDPUZZLE", 12: "???#BOGGLEBOARD"}


def editing(folder: Path) -> Iterator[Row]:
    program = Program(folder / "puzzles.db")
    program.run("bee", "build")
    program.run("words", "add", shared(f"words/{KOTUS}"), "--name", "kotus")
    for game in ("sanalouhos", "boggle", "crossword"):
        program.run(game, "plan", "--from", "2020-01-01")  # compiles
    year = ("sanalouhos", "make", "--count", 365, "--seed", 1, "--level", "weekly")
    for name, command, expected in (
        ("`bee import`, 2,307 days", ("bee", "import", shared("inputs/bee-history/by-date.json")), "2307"),
        ("`bee compare`, those days", ("bee", "compare"), "2307"),
        ("`words learn`, those days", ("words", "learn", "real"), "78916"),
        ("`bee plan`, a year", ("bee", "plan", "--from", "2030-01-01", "--days", 365), "2030-12-31"),
        (
            "`sanalouhos make`, a year from `kotus`",
            (*year, "--from", "2030-01-01", "--words", "kotus"),
            "2030-12-31",
        ),
        ("The same from `scowl`", (*year, "--from", "2031-01-01", "--words", "scowl"), "2031-12-31"),
        ("`boggle plan`, a year", ("boggle", "plan", "--from", "2030-01-01", "--days", 365), "2030-12-31"),
        (
            "`crossword plan`, a year",
            ("crossword", "plan", "--from", "2030-01-01", "--days", 365),
            "2030-12-31",
        ),
        (
            "`sanalouhos plan`, a themed year",
            ("sanalouhos", "plan", "--from", "2032-01-01", "--days", 365),
            "2032-12-30",
        ),
        (
            "`export book`, 200 puzzles",
            ("export", "book", folder / "book.pdf", "--from", "2030-01-01", "--days", 50),
            '"puzzle_count": 200',
        ),
    ):
        seconds, printed = _timed(program, *command, "--json")
        assert expected in printed
        yield Row(name, seconds)


def constructing(folder: Path) -> Iterator[Row]:
    program = Program(folder / "puzzles.db")
    for warming in ("count 5 --by-words", "count 5 --symmetry mirror", "draw 7 --min-words 1"):
        program.run("grids", *warming.split())
    for count in (
        "15 --by-words --kind all",
        "15 --by-words --kind full-size",
        "15 --by-words --kind no-cheaters",
        "17 --by-words --kind all",
        "17 --symmetry mirror --kind all",
    ):
        yield Row(f"`grids count {count}`", _timed(program, "grids", "count", *count.split())[0])
    (folder / "theme.txt").write_text("\n".join(THEME.get(row, "?" * 15) for row in range(15)))
    themed = (15, "--count", 5, "--min-words", 74, "--max-words", 78, "--template", folder / "theme.txt")
    for name, options, words in (
        ("Five 15×15 grids without cheaters, of 74 to 78 words, around three entries", themed, range(74, 79)),
        ("One 21×21 grid without cheaters, of 140 words or fewer", (21, "--max-words", 140), range(141)),
    ):
        seconds, printed = _timed(program, "grids", "draw", *options, "--kind", "no-cheaters", "--seed", 1)
        reports = [grids.check(grids.parse_grid(text)) for text in printed.strip().split("\n\n")]
        assert all(report.is_legal and report.word_count in words for report in reports)
        yield Row(name, seconds)


def _timed(program: Program, *arguments: object) -> tuple[float, str]:
    seconds, (printed, _) = timed(lambda: program.process(*arguments))
    return seconds, printed
