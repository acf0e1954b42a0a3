""".xd: headers, a grid, clues and notes, as plain text. Each part may stand under a heading."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from archive.errors import InputError
from archive.grids.check import Cell
from archive.grids.crossword import ACROSS, DOWN, Crossword
from archive.grids.formats import as_answer, barred
from archive.grids.formats.typed import Signs, check_signs, from_rows
from archive.grids.grid import BLACK, WHITE
from archive.markup import as_xd, from_xd

_SPACE = r"[^\S\r\n]"
MARK = re.compile(
    rf"^[ \t]*(\w[\w -]{{0,40}}: |## *Grid|[AD]\d+\.{_SPACE}|\d+\.{_SPACE}.*{_SPACE}~)",
    re.MULTILINE | re.IGNORECASE,
)

_HEADING = re.compile(r"##(?: +(\w.*)|(Metadata|Grid|Clues|Notes|Design))")
_HEADER = re.compile(r"(\w[\w -]*(?=:\s)|[A-Za-z][a-z]{2}[\w -]*):(.*)")
_CLUE = re.compile(r"([A-Z]?)(\d{1,6})\.(\s.*|)")
_DIRECTIONS = {"A": ACROSS, "D": DOWN}


def read(text: str, name: str, signs: Signs) -> Crossword:
    sections = _sections(text)
    matches = filter(None, map(_HEADER.match, sections.pop("metadata", [])))
    headers = {match[1].lower(): match[2].strip() for match in matches}
    styles = _styles(sections.pop("design", []))
    if headers.get("form", "").lower() == "barred" or any(
        re.search(r"bar-\w+\s*:(?!\s*false)", style) for style in styles.values()
    ):
        raise barred(name)
    clue_lines = list(filter(None, sections.pop("clues", [])))
    clues = [(match[2], match[1], *_split(match[3])) for match in map(_CLUE.fullmatch, clue_lines) if match]
    if clues:  # some programs write a dot for a block, and then no answer has one
        signs = signs._replace(blanks=signs.blanks.replace(WHITE, ""))
    if any(WHITE in answer for *_, answer in clues):
        signs = signs._replace(blanks=signs.blanks + WHITE)
    rows = list(filter(None, sections.pop("grid", [])))
    special = headers.pop("special", "").lower()
    rebuses = {
        sign: as_answer(word, name) for sign, word in re.findall(r"([^\s#])=(\S+)", headers.pop("rebus", ""))
    }
    crossword = _grid(rows, rebuses, name, signs)
    circles = {cell for cell, style in styles.items() if "circle" in style}
    shaded = {cell for cell, style in styles.items() if "background" in style} - circles
    if special:
        (circles if "circle" in special else shaded).update(
            cell for cell, sign in _places(rows).items() if sign.islower()
        )
    return (
        replace(crossword, circles=frozenset(circles), shaded=frozenset(shaded))
        .with_texts({"notes": "\n".join(sections.pop("notes", []))})
        .with_texts({key: from_xd(text) if key == "title" else text for key, text in headers.items()})
        .with_clues(_directed(clues, crossword))
        .leaving_out("the rest of the design", styles.keys() - circles - shaded)
        .leaving_out("notes on clues", len(clues) < len(clue_lines))
        .leaving_out(f"the sections {', '.join(sections)}", sections)
    )


def write(crossword: Crossword) -> str:
    """A circle is a letter in lower case. Only shading and an empty circled cell take a design."""
    has_a_design = bool(crossword.shaded) or any(
        crossword.places[cell] == WHITE for cell in crossword.circles
    )
    circles = frozenset() if has_a_design else crossword.circles
    signs, rebuses = _signs(crossword, circles)
    headers = {
        "title": "",
        **crossword.texts,
        "rebus": " ".join(rebuses),
        "special": "circle" if circles else "",
    }
    headers["title"], notes = as_xd(headers["title"]), headers.pop("notes", "")
    lines = [
        f"{key.title()}: {' '.join(text.split())}" for key, text in headers.items() if text or key == "title"
    ]
    sections = {
        "Metadata": [line.strip() for line in lines],
        "Grid": list(crossword.with_cells(signs).rows),
        "Clues": [*_clue_lines(crossword, "A"), "", *_clue_lines(crossword, "D")],
        "Design": _design(crossword) if has_a_design else [],
        "Notes": notes.splitlines(),
    }
    return "\n".join("\n".join([f"## {title}", "", *lines, ""]) for title, lines in sections.items() if lines)


def _signs(crossword: Crossword, circles: frozenset[Cell]) -> tuple[dict[Cell, str], list[str]]:
    """One character for each cell, and the `Rebus:` header's parts. A circled rebus gets a lower-case key."""
    used = {letters.lower() for letters in crossword.places.values()}

    def spare(is_fit: Callable[[str], bool]) -> Iterator[str]:
        return (sign for sign in map(chr, count(ord("1"))) if is_fit(sign) and sign not in used)

    spares = {False: spare(str.isdigit), True: spare(lambda sign: sign.isalpha() and sign.islower())}
    keys: dict[tuple[str, bool], str] = {}
    signs = {}
    for cell, letters in crossword.places.items():
        is_circled = cell in circles
        signs[cell] = letters.lower() if is_circled else letters
        if len(signs[cell]) > 1 or letters in "-_" or (is_circled and not letters.isupper()):
            if (letters, is_circled) not in keys:
                keys[letters, is_circled] = next(spares[is_circled])
            signs[cell] = keys[letters, is_circled]
    return signs, [f"{key}={letters}" for (letters, _), key in keys.items()]


def _directed(clues: list[tuple[str, str, str, str]], crossword: Crossword) -> Iterator[tuple[str, str, str]]:
    """Without a letter for its direction, a clue goes by its answer, or else is across until the numbers
    start over."""
    by_answer = {(str(entry.number), crossword.answer(entry)): entry.direction for entry in crossword.entries}
    in_order = ACROSS
    last = 0
    for number, letter, clue, answer in clues:
        in_order = DOWN if int(number) <= last else in_order
        last = int(number)
        guess = by_answer.get((number, answer.strip().upper()), in_order)
        yield number, _DIRECTIONS.get(letter, letter) or guess, clue


def _sections(text: str) -> dict[str, list[str]]:
    """The lines under each heading. Where there is none, a line's own form tells its section."""
    sections = defaultdict[str, list[str]](list)
    heading = ""
    guess = "grid"
    for line in map(str.strip, re.sub(r"(?ms)^<!--.{0,2000}?-->", "", text).split("\n")):
        if match := _HEADING.fullmatch(line):
            heading = (match[1] or match[2]).lower()
        elif heading:
            sections[heading].append(line)
        elif guess != "notes" and re.match(r"([A-Z]\d+\.|[A-Z]?\d+ \^\w+:)(\s|$)|\d+\. ", line):
            sections[guess := "clues"].append(line)
        elif guess == "grid":
            sections["metadata" if _HEADER.match(line) else "grid"].append(line)
        else:
            sections[guess := "notes" if line else guess].append(line)
    return sections


def _grid(rows: list[str], rebuses: dict[str, str], name: str, signs: Signs) -> Crossword:
    if any(" " in row for row in rows):
        raise InputError(f"{name} starts like an .xd file, but has more than a grid after its headers.")
    gap = WHITE if {*"".join(rows)} <= {"_", BLACK} else BLACK  # among other cells, _ is no cell at all
    plain = [row.translate(str.maketrans({"_": gap} | dict.fromkeys(rebuses, "A"))) for row in rows]
    cells = "".join(plain)
    if not signs.black and BLACK not in cells and 2 * sum(map(str.isalpha, cells)) < len(cells):
        check_signs(plain, name, signs)
    letters = {cell: rebuses[sign].upper() for cell, sign in _places(rows).items() if sign in rebuses}
    return from_rows(plain, name, signs).with_cells(letters)


def _styles(design: list[str]) -> dict[Cell, str]:
    """A design has rules such as `O { background: circle }`, and then a grid that says where each holds."""
    rules, _, grid = "\n".join(design).lower().replace("<style>", "").rpartition("</style>")
    styles = defaultdict[str, str](str)
    for signs, _, style in (rule.partition("{") for rule in rules.split("}")):
        for sign in signs.split(","):
            styles[sign.strip()] += style
    return {cell: styles[sign] for cell, sign in _places(grid.split()).items() if sign in styles}


def _places(rows: list[str]) -> dict[Cell, str]:
    return {(r, c): sign for r, row in enumerate(rows, 1) for c, sign in enumerate(row, 1)}


def _split(line: str) -> tuple[str, str]:
    """A clue and its answer."""
    match = re.fullmatch(r"(.*)\s~(.*)", line)
    clue, answer = match.groups() if match else (line, "")
    return from_xd(clue), answer


def _clue_lines(crossword: Crossword, way: str) -> list[str]:
    return [
        f"{way}{entry.number}. {as_xd(crossword.clues.get(entry, ''))} ~ {crossword.answer(entry)}"
        for entry in crossword.entries
        if entry.direction == _DIRECTIONS[way]
    ]


def _design(crossword: Crossword) -> list[str]:
    """A cell that is both circled and shaded keeps its circle."""
    marks = dict.fromkeys(crossword.shaded, "S") | dict.fromkeys(crossword.circles, "O")
    shade = " S { background: shaded }" if crossword.shaded else ""
    return [
        f"<style>O {{ background: circle }}{shade}</style>",
        "",
        *Crossword.of(crossword.grid).with_cells(marks).rows,
    ]
