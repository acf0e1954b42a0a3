"""Boggle's dice. `q` is the Qu face. `docs/boggle.md` names the sources."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, read_text
from archive.tracing.shape import MOST_CELLS, Shape
from archive.words.alphabet import clean_letters

MOST_FACES = 100

DICE = {
    "classic": "aaciot abilty abjmoq acdemp acelrs adenvz ahmors biforx "
    "denosw dknotu eefhiy egkluy egintv ehinps elpstu gilruw",
    "new": "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy "
    "distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz",
    "big": "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccnstw ceiilt ceilpt ceipst "
    "ddlnor dhhlor dhhnot dhlnor eiiitt emottt ensssu fiprsy gorrvw hiprry nootuw ooottu",
}


def dice_named(name: str) -> list[str]:
    """A stock set, or a file with one die's faces a line."""
    if name in DICE:
        return DICE[name].split()
    if not Path(name).exists():
        raise InputError(f"{name!r} is neither a file nor one of the sets {', '.join(DICE)}.")
    lines = [re.sub('#.*|["]', "", line) for line in read_text(Path(name), MEGABYTE).split("\n")]
    typed = {number: line for number, line in enumerate(lines, 1) if line.strip(" \t\xa0,;")}
    if not 0 < len(typed) <= MOST_CELLS:
        raise LimitError(f"{name} has {len(typed):,} dice; a set has 1 to {MOST_CELLS}.")
    usual = min((len(clean_letters(line.replace(";", ""))) for line in typed.values()), default=0)
    return [_faces(line, usual, f"{name}, line {number}") for number, line in typed.items()]


def roll(
    dice: Sequence[str], count: int, seed: int | str | None = None, shape: Shape | None = None
) -> Iterator[str]:
    """Each die lands in a random cell, on a random face. Spare dice stay in the box."""
    cell_count, rng = shape.cell_count if shape else len(dice), random.Random(seed)
    if cell_count > len(dice):
        raise InputError(f"{len(dice)} dice cannot fill a {shape} board, which has {cell_count} cells.")
    return ("".join(map(rng.choice, rng.sample(dice, cell_count))) for _ in range(count))


def _faces(line: str, usual: int, where: str) -> str:
    """Unspaced, `qu` is one face where that gives the die the usual number of them."""
    faces = [clean_letters(face) for face in re.findall(r"[^\s,;/]+", line)]
    if len(faces) == 1:
        faces = list(faces[0].replace("qu", "q", 1) if len(faces[0]) > usual else faces[0])
    for face in faces:
        if not face.isalpha() or (len(face) > 1 and face != "qu"):
            raise InputError(f"{where}: a face is one letter or Qu, and not {face[:20]!r}.")
    if len(faces) > MOST_FACES:
        raise LimitError(f"{where}: a die has at most {MOST_FACES} faces.")
    return "".join(face[0] for face in faces)
