"""Read real days as the game publishes them, and as public collections keep them."""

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
MOST_VALUES = 1_000_000
"""In one file. That is some 40 years of days, and it bounds the memory that a bad file takes."""
MOST_NAMED_FAULTS = 20
LONGEST_ANSWER = 50

_FIELDS = {
    "centerletter": "centre",
    "center": "centre",
    "outerletters": "others",
    "others": "others",
    "answers": "answers",
    "solutions": "answers",
    "pangrams": "pangrams",
    "printdate": "day",
}
"""By each key that is in use, in lower case and without underscores."""
_GAME_DATA = re.compile(r"\bgameData\s*=\s*(?=\{)")

Found = tuple[date, Puzzle] | InputError


def read_days(path: Path) -> Iterator[Found]:
    """Each day of a file, or of a folder's JSON files and saved pages, or else what is wrong with it."""
    files = _files_in(path) if path.is_dir() else [path]
    if not files:
        yield InputError(f"{path} has no JSON file.")
    for file in files:
        try:
            yield from _days_of(file, is_named=file == path)
        except InputError as error:
            yield InputError(str(error))  # without its traceback, which holds the whole file


def _files_in(folder: Path) -> list[Path]:
    files = []
    for path in folder.rglob("*.*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if re.search(r"\.json|\.html?$", path.name.lower()) and path.is_file() and not is_hidden:
            files.append(path)
        if len(files) > MOST_FILES:
            raise LimitError(f"{folder} has more than the limit of {MOST_FILES:,} JSON files.")
    return sorted(files)


def _days_of(file: Path, *, is_named: bool) -> Iterator[Found]:
    """The game's own data gives a day several times. In a folder, a page without it is passed over."""
    text = read_text(file, LARGEST_FILE)
    if len(text) > LARGEST_FILE // 4:  # one emoji would make all of it take four times the memory
        text = text.encode("ascii", "replace").decode()
    if not is_named and file.suffix.lower().startswith(".htm") and not _GAME_DATA.search(text):
        return
    seen = dict[date, Puzzle]()
    fault_count = 0
    for typed_day, entry in _entries(text, file):
        try:
            day = parse_day(typed_day)
            puzzle = _puzzle(entry)
        except InputError as error:
            fault_count += 1
            if fault_count <= MOST_NAMED_FAULTS:
                yield InputError(f"{file}, {typed_day[:40]}: {error}")
            continue
        if seen.get(day) != puzzle:
            seen[day] = puzzle
            yield day, puzzle
    if fault_count > MOST_NAMED_FAULTS:
        yield InputError(f"{file} has {fault_count:,} bad days in all.")
    if not seen and not fault_count:
        raise InputError(
            f"{file} holds no Bee day. One has printDate, centerLetter, outerLetters and answers, "
            "or stands under its date with center, others and solutions."
        )


def _entries(text: str, file: Path) -> Iterator[tuple[str, Any]]:
    if sum(map(text.count, ",:[{")) > MOST_VALUES:
        raise LimitError(f"{file} has more than the limit of {MOST_VALUES:,} JSON values. Split it.")
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    try:
        if in_page := _GAME_DATA.search(text):
            document = decoder.raw_decode(text, in_page.end())[0]
        elif re.match(r"\s*<", text):
            raise InputError(f"{file} is a page without the game's data. Save the game's own page as HTML.")
        else:
            document = decoder.decode(text)
        yield from _days_within(document, file.name.partition(".")[0])
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}.") from None


def _days_within(value: Any, label: str) -> Iterator[tuple[str, Any]]:
    """Each day at any depth, with its own date, or else the key or file name that it is under."""
    if isinstance(value, list):
        for item in value:
            yield from _days_within(item, label)
    elif isinstance(value, dict):
        fields = {_FIELDS.get(key.replace("_", "").lower()): item for key, item in value.items()}
        if fields.keys() & {"centre", "others", "answers"}:
            yield str(fields.get("day", label))[:100], fields
            return
        for key, item in value.items():
            days = _days_within(item, key if key[:1].isdecimal() else label)
            if first := next(days, (key, None) if re.fullmatch(r"[\d./-]{8,10}", key) else None):
                yield first  # under a date, anything else is a damaged day
                yield from days


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        for key, value in pairs:
            if found[key] != value:
                raise ValueError(f"{key[:40]!r} stands twice")
    return found


def _puzzle(entry: Any) -> Puzzle:
    match entry:
        case {"centre": str(centre), "others": list() | str() as others, "answers": list(words)}:
            words = words + pangrams if isinstance(pangrams := entry.get("pangrams"), list) else words
        case _:
            raise InputError("It lacks its centre, its other letters or its list of answers.")
    letters = ENGLISH.parse(centre[:LONGEST_ANSWER] + "".join(map(str, others[:LONGEST_ANSWER])))
    if len(centre.strip()) != 1 or len(letters) != STANDARD_SIZE:
        raise InputError(f"A day has seven letters, one of them the centre, and not {letters[:40]!r}.")
    answers = {word.strip().lower() if isinstance(word, str) else f"<{word}>" for word in words}
    puzzle = solve(puzzle_name(letters), (word for word in answers if len(word) <= LONGEST_ANSWER))
    if misfits := answers - {answer.word for answer in puzzle.answers}:
        raise InputError(f"{min(misfits)[:LONGEST_ANSWER]!r} is too short, or does not fit {puzzle.name}.")
    if not puzzle.pangram_count:
        raise InputError("No answer is a pangram.")
    return puzzle
