"""A file of answers for each puzzle."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection

from archive.bee import Puzzle
from archive.errors import ArchiveError
from archive.export.folder import Files, Folder, Section
from archive.export.sanalouhos import DOUBT, board_rows, stored_report, summary
from archive.formatting import to_json
from archive.query import bee, sanalouhos, words
from archive.sanalouhos import Solution

SUFFIXES = {"text": "txt", "json": "json"}


def export_bee(
    connection: Connection, build: bee.Build, folder: Folder, file_format: str, *, replaces_bee: bool = False
) -> None:
    """A file for each puzzle, and last the index of their names. A folder holds one list's and rules'."""
    suffix, index = SUFFIXES[file_format], f"ls-{build.size}.txt"
    render = _bee_text if file_format == "text" else _json

    def texts(names: list[str]) -> Iterator[tuple[str, str]]:
        for puzzle in bee.every_puzzle(connection, build):
            yield f"{puzzle.name}.{suffix}", render(puzzle)
        yield index, _lines(names)

    def make() -> Files:
        names = bee.names(connection, build)
        return Files([*(f"{name}.{suffix}" for name in names), index], texts(names))

    part, owner = (
        f"{file_format}-{build.size}",
        f"the Bee answers of {build.word_list} under {build.rules} rules",
    )
    if (found := folder.manifest["owner"]) and found != owner:
        if not replaces_bee:
            raise ArchiveError(
                f"{folder.path} holds {found}, not {owner}. Export to another folder, or add --take-over."
            )
        for other in [name for name in folder.manifest["parts"] if name[-1].isdigit() and name != part]:
            folder.export(other, {})
    folder.manifest["owner"] = owner
    digest = words.require(connection, build.word_list).digest
    folder.export(part, {"bee": Section((digest, build.rules), make)})


def export_sanalouhos(connection: Connection, folder: Folder, file_format: str, today: date) -> None:
    """A file for each day up to today."""

    def texts(name: str, board: sanalouhos.Board) -> Iterator[tuple[str, str]]:
        solutions = sanalouhos.solutions(connection, board.day)
        is_text = file_format == "text"
        yield name, _day_text(board, solutions) if is_text else _json(stored_report(board, solutions))

    def section(board: sanalouhos.Board) -> Section:
        name = f"{board.day}.{SUFFIXES[file_format]}"
        return Section(board, lambda: Files([name], texts(name, board)))

    boards = [board for board in sanalouhos.boards(connection) if board.day <= today]
    folder.export(f"{file_format}-sanalouhos", {str(board.day): section(board) for board in boards})


def _day_text(board: sanalouhos.Board, solutions: list[Solution]) -> str:
    words = [" ".join([placement.word for placement in solution]) for solution in solutions]
    doubt = f" {DOUBT}" if board.is_doubtful else ""
    return _lines([*board_rows(board.letters), "", summary(board.counts, len(solutions)) + doubt, *words])


def _bee_text(puzzle: Puzzle) -> str:
    return _lines([*[answer.word for answer in puzzle.answers], str(puzzle.points)])


def _json(value: object) -> str:
    return to_json(value) + "\n"


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])
