"""A file of answers for each puzzle."""

from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import Connection

from archive.bee import Puzzle
from archive.export.folder import Exported, fingerprint_of, open_folder
from archive.export.sanalouhos import board_rows, stored_report, summary
from archive.formatting import to_json
from archive.query import bee, sanalouhos, words
from archive.sanalouhos import Solution

SUFFIXES = {"text": "txt", "json": "json"}


def export_bee(
    connection: Connection,
    build: bee.Build,
    path: Path,
    file_format: str = "text",
    *,
    only_if_changed: bool = False,
    advance: Callable[[], None] = lambda: None,
) -> Exported:
    """Write a file for each puzzle, calling `advance` after each, and last the index of their names."""
    suffix, index = SUFFIXES[file_format], f"ls-{build.size}.txt"
    render = _bee_text if file_format == "text" else _json
    names = bee.names(connection, build)

    def files() -> Iterator[tuple[str, str]]:
        for puzzle in bee.every_puzzle(connection, build):
            yield f"{puzzle.name}.{suffix}", render(puzzle)
            advance()
        yield index, _lines(names)

    part = f"{file_format}-{build.size}"
    fingerprint = fingerprint_of(words.require(connection, build.word_list).digest)
    with open_folder(path, f"the Bee answers of {build.word_list} under {build.rules} rules") as folder:
        if not (only_if_changed and folder.is_current(part, fingerprint)):
            folder.export(part, fingerprint, [*(f"{name}.{suffix}" for name in names), index], files())
        return folder.exported


def export_sanalouhos(
    connection: Connection,
    path: Path,
    file_format: str = "text",
    *,
    only_if_changed: bool = False,
    advance: Callable[[], None] = lambda: None,
) -> Exported:
    """Write a file for each day, calling `advance` after each."""
    boards = {f"{board.day}.{SUFFIXES[file_format]}": board for board in sanalouhos.boards(connection)}

    def files() -> Iterator[tuple[str, str]]:
        for name, board in boards.items():
            solutions = sanalouhos.solutions(connection, board.day)
            yield (
                name,
                _day_text(board, solutions)
                if file_format == "text"
                else _json(stored_report(board, solutions)),
            )
            advance()

    part, fingerprint = f"{file_format}-sanalouhos", fingerprint_of(boards)
    with open_folder(path) as folder:
        if not (only_if_changed and folder.is_current(part, fingerprint)):
            folder.export(part, fingerprint, boards, files())
        return folder.exported


def _day_text(board: sanalouhos.Board, solutions: list[Solution]) -> str:
    words = [" ".join([placement.word for placement in solution]) for solution in solutions]
    return _lines([*board_rows(board.letters), "", summary(board.counts, len(solutions)), *words])


def _bee_text(puzzle: Puzzle) -> str:
    return _lines([*[answer.word for answer in puzzle.answers], str(puzzle.points)])


def _json(value: object) -> str:
    return to_json(value) + "\n"


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])
