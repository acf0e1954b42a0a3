"""Fill an archive for a site, and look at an exported folder."""

import json
import re
from dataclasses import replace

from bs4 import BeautifulSoup

from archive.grids import Crossword
from archive.grids.writer import written
from tests.support.stand_in import ROW_WORDS

AWKWARD_NAME = '../<script>alert("x")</script>'
BOARD = "".join(ROW_WORDS[:6])


def contents(folder):
    """Only the export that first showed a day records the journal entry before it, so that is left out."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): re.sub(rb',"written_from":[^}]*', b"", path.read_bytes())
        for path in files
    }


def broken_links(folder):
    """What cannot be found among all that the home page leads to, the Bee's data included."""
    reached, broken = [(folder / "index.html").resolve()], []
    for page in reached:
        if not page.exists():
            broken.append(page)
        elif page.suffix == ".html":
            html = page.read_text()
            assert html.endswith("</html>\n")
            links = re.findall(r'(?:href|src)="(?!https?:)([^"#]*)', html)
            for settings in map(json.loads, re.findall(r'id="settings"[^>]*>(.*?)</script>', html)):
                links += [f"{settings['folder']}/{name}.json" for name in settings["files"]]
            reached += {(page.parent / link).resolve() for link in set(links)} - set(reached)
    return broken


def page_of(path):
    return BeautifulSoup(path.read_text(), "html.parser")


def large_crossword():
    """Of 15x15, with a rebus and a circle in its first entry."""
    rows = ["#".join(["AAA"] * 4) if row % 4 < 3 else "#" * 15 for row in range(15)]
    crossword = replace(Crossword.of(rows).with_cells({(1, 1): "BEE"}), circles=frozenset({(1, 2)}))
    return replace(crossword, clues={entry: f"<i>Clue</i> & {entry}" for entry in crossword.entries})


def fill(program, folder, words):
    """Something for every section of the site, and a day of each game that has not come."""
    (folder / "finnish.txt").write_text("\n".join([*ROW_WORDS, "kio", "assik", "kis", "ssa"]))
    program.run("words", "add", folder / "finnish.txt", "--name", "kotus")
    program.run("words", "add", words, "--name", AWKWARD_NAME, "--family-safe")
    program.run("bee", "plan", "--from", "2024-05-10", "--days", 3, "--seed", 1, "--words", AWKWARD_NAME)
    program.run("bee", "plan", "--days", 1, "--from", "2999-01-01")
    for day, letters in (("2024-05-10", "x" * 30), ("2024-05-11", BOARD)):
        program.run("sanalouhos", "add", day, letters)
    program.run("boggle", "plan", "--from", "2024-05-11", "--days", 2, "--seed", 1, "--words", "scowl")
    program.run("crossword", "plan", "--from", "2024-05-11", "--days", 1, "--seed", 1, "--words", "scowl")
    (folder / "large.ipuz").write_text(written(large_crossword(), "ipuz")[0], encoding="utf-8")
    program.run("crossword", "set", "2024-05-10", folder / "large.ipuz")
    for letters in ("streaedlm" * 3, "[st]ar/#ed/qin"):
        program.run("boggle", "add", letters, "--words", AWKWARD_NAME)
    for options in ([7], [5, "--by-words"], [5, "--symmetry", "mirror"]):
        program.run("grids", "count", *options)
    rows = (f"(23, 23, '{kind}', {'8' * 37}, 8e36, 1, '{'8' * 37}')" for kind in ("all", "no-cheaters"))
    program.execute(f"INSERT INTO grid_counts VALUES {', '.join(rows)}")


def clued_ipuz(side, clue="A clue of the usual length"):
    rows = [
        "".join("#" if (column + 2 * row) % 7 == 0 else "E" for column in range(side)) for row in range(side)
    ]
    return clued(rows, clue)


def clued(rows, clue="A clue"):
    """Give the text of an ipuz file in which every entry has this clue."""
    crossword = Crossword.of(rows).with_texts({"title": "The big one"})
    clues = [(entry.number, entry.direction, clue) for entry in crossword.entries]
    return written(crossword.with_clues(clues), "ipuz")[0]
