"""Read real days as public collections keep them: a file for each day, or one for all."""

import json
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from archive.bee.puzzle import Puzzle, puzzle_name, solve
from archive.bee.rules import STANDARD_SIZE
from archive.dates import parse_day
from archive.errors import InputError, LimitError
from archive.text import MEGABYTE, read_text
from archive.words import ENGLISH

LARGEST_FILE = 32 * MEGABYTE
MOST_FILES = 50_000
LONGEST_ANSWER = 50

Found = tuple[date, Puzzle] | InputError


def read_days(path: Path) -> Iterator[Found]:
    """Each day of a file, or of a folder's JSON files, or else what is wrong with it."""
    files = _files_in(path) if path.is_dir() else [path]
    if not files:
        yield InputError(f"{path} has no JSON file.")
    for file in files:
        try:
            entries = _entries(file)
        except InputError as error:
            yield error
            continue
        for typed_day, entry in entries:
            try:
                yield parse_day(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", typed_day)), _puzzle(entry)
            except InputError as error:
                yield InputError(f"{file}, {typed_day[:40]}: {error}")


def _files_in(folder: Path) -> list[Path]:
    files = []
    for path in folder.rglob("*.[jJ][sS][oO][nN]*"):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            files.append(path)
        if len(files) > MOST_FILES:
            raise LimitError(f"{folder} has more than the limit of {MOST_FILES:,} JSON files.")
    return sorted(files)


def _entries(file: Path) -> list[tuple[str, Any]]:
    try:
        document = json.loads(read_text(file, LARGEST_FILE), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}.") from None
    days = document if isinstance(document, list) else [document]
    if days and all(isinstance(day, dict) and "centerLetter" in day for day in days):
        return [(str(day.get("printDate", file.name.partition(".")[0])), day) for day in days]
    if isinstance(document, dict) and any(
        isinstance(day, dict) and "center" in day for day in document.values()
    ):
        return list(document.items())
    raise InputError(
        f"{file} holds no Bee day. One has printDate, centerLetter, outerLetters and answers, "
        "or stands under its date with center, others and solutions."
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs if len(found) < len(pairs) else ():
        if found[key] != value:
            raise ValueError(f"{key[:40]!r} stands twice")
    return found


def _puzzle(entry: Any) -> Puzzle:
    match entry:
        case {"centerLetter": str(centre), "outerLetters": list() | str() as others, "answers": list(words)}:
            words = words + pangrams if isinstance(pangrams := entry.get("pangrams"), list) else words
        case {"center": str(centre), "others": list() | str() as others, "solutions": list(words)}:
            pass
        case _:
            raise InputError("It lacks its centre, its other letters or its list of answers.")
    letters = ENGLISH.parse(centre + "".join(map(str, others)))
    if len(centre.strip()) != 1 or len(letters) != STANDARD_SIZE:
        raise InputError(f"A day has seven letters, one of them the centre, and not {letters[:40]!r}.")
    answers = {word.strip().lower() if isinstance(word, str) else f"<{word}>" for word in words}
    puzzle = solve(puzzle_name(letters), (word for word in answers if len(word) <= LONGEST_ANSWER))
    if misfits := answers - {answer.word for answer in puzzle.answers}:
        raise InputError(f"{min(misfits)[:LONGEST_ANSWER]!r} is too short, or does not fit {puzzle.name}.")
    if not puzzle.pangram_count:
        raise InputError("No answer is a pangram.")
    return puzzle
