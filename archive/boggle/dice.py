"""Boggle's dice, with their faces written as a board's tiles are. `docs/boggle.md` names the sources."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from archive.boggle.tiles import BLANK, LONGEST_BARE_TILE, LONGEST_TILE, split
from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, read_text
from archive.tracing.shape import MOST_CELLS, Shape

MOST_FACES = 100
_USUAL_FACES = 6
_COMMENT_LINE = re.compile(r"\s*#\s*\w\w[^#]*|[\s#,;]*")

DICE = {
    "classic": "aaciot abilty abjmoq acdemp acelrs adenvz ahmors biforx "
    "denosw dknotu eefhiy egkluy egintv ehinps elpstu gilruw",
    "new": "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy "
    "distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz",
    "big": "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccnstw ceiilt ceilpt ceipst "
    "ddlnor dhhlor dhhnot dhlnor eiiitt emottt ensssu fiprsy gorrvw hiprry nootuw ooottu",
}


def dice_named(name: str, *, plain_q: bool = False) -> list[str]:
    """A stock set, or a file with one die's faces a line. A face `q` is Qu, unless `plain_q`."""
    if name in DICE:
        return DICE[name].replace("q", "[q]" if plain_q else "q").split()
    if not Path(name).exists():
        raise InputError(f"{name!r} is neither a file nor one of the sets {', '.join(DICE)}.")
    lines = dict(enumerate(read_text(Path(name), MEGABYTE).replace('"', "").split("\n"), 1))
    lines = {number: line for number, line in lines.items() if not _COMMENT_LINE.fullmatch(line)}
    counts = [len(faces) for line in lines.values() if BLANK not in line and (faces := _faces(line, 0))]
    usual = min(counts, default=_USUAL_FACES)
    dice = {number: faces for number, line in lines.items() if (faces := _before_a_comment(line, usual))}
    if not 0 < len(dice) <= MOST_CELLS:
        raise LimitError(f"{name} has {len(dice):,} dice; a set has 1 to {MOST_CELLS}.")
    return [_die(faces, plain_q, f"{name}, line {number}") for number, faces in dice.items()]


def roll(
    dice: Sequence[str], count: int, seed: int | str | None = None, shape: Shape | None = None
) -> Iterator[str]:
    """Each die lands in a random cell, on a random face. Spare dice stay in the box."""
    cell_count = shape.cell_count if shape else len(dice)
    rng = random.Random(seed)
    if cell_count > len(dice):
        raise InputError(f"{len(dice)} dice cannot fill a {shape} board, which has {cell_count} cells.")
    faces = list(map(split, dice))
    return ("".join(map(rng.choice, rng.sample(faces, cell_count))) for _ in range(count))


def _before_a_comment(line: str, usual: int) -> list[str]:
    """A `#` is a blank face if that gives the die the usual number of faces, or if no text follows it."""
    parts = line.split(BLANK, MOST_FACES)
    for count in range(1, len(parts) + 1):
        faces = _faces(BLANK.join(parts[:count]), usual)
        if len(faces) == usual and all(map(_is_a_face, faces)) and {*faces} != {BLANK}:
            return faces
    return _faces(parts[0] if re.search(r"[^\s#,;]", line[len(parts[0]) :]) else line, usual)


def _faces(text: str, usual: int) -> list[str]:
    """Without spaces, `Th` or `qu` is one face where that gives the die the usual number of them."""
    faces = re.findall(r"[^\s,;/]+", normalize("NFC", text))
    if len(faces) == 1:
        by_capitals = re.findall(r"[A-Z][a-z]?|.", faces[0])
        letters = faces[0].lower()
        by_letters = split(letters.replace("qu", "[qu]", 1) if 0 < usual < len(split(letters)) else letters)
        faces = by_capitals if len(by_capitals) == usual and "[" not in letters else by_letters
    return [face.lower() for face in faces]


def _is_a_face(face: str) -> bool:
    is_bracketed = face[0] + face[-1] == "[]"
    letters, longest = (face[1:-1], LONGEST_TILE) if is_bracketed else (face, LONGEST_BARE_TILE)
    return face == BLANK or (letters.isalpha() and len(letters) <= longest)


def _die(faces: list[str], plain_q: bool, where: str) -> str:
    if len(faces) > MOST_FACES:
        raise LimitError(f"{where}: a die has at most {MOST_FACES} faces.")
    for face in faces:
        if not _is_a_face(face):
            raise InputError(f"{where}: {face[:20]!r} is no face. Write a face like A, Th, [tion] or #.")
    special = {"q": "[q]", "qu": "[qu]"} if plain_q else {"qu": "q", "[qu]": "q"}
    return "".join(special.get(face, face if len(split(face)) == 1 else f"[{face}]") for face in faces)
