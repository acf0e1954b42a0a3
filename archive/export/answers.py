"""A file of answers for each puzzle."""

from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection

from archive.bee import Puzzle
from archive.export.folder import Day, Files, Section
from archive.export.sanalouhos import DOUBT, board_rows, stored_report, summary
from archive.formatting import to_json
from archive.query import bee, sanalouhos, words
from archive.sanalouhos import Solution
from archive.sanalouhos.sightings import MADE

SUFFIXES = {"text": "txt", "json": "json"}


def bee_sections(connection: Connection, build: bee.Build, file_format: str) -> dict[str, Section]:
    """A file for each puzzle, and last the index of their names."""
    suffix, index = SUFFIXES[file_format], f"ls-{build.size}.txt"
    render = _bee_text if file_format == "text" else _json

    def texts(names: list[str]) -> Iterator[tuple[str, str]]:
        for puzzle in bee.every_puzzle(connection, build):
            yield f"{puzzle.name}.{suffix}", render(puzzle)
        yield index, _lines(names)

    def make() -> Files:
        names = bee.names(connection, build)
        return Files([*(f"{name}.{suffix}" for name in names), index], texts(names))

    return {"bee": Section((words.require(connection, build.word_list).digest, build.rules), make)}


def sanalouhos_sections(connection: Connection, file_format: str, today: date) -> dict[str, Section]:
    """A file for each day up to today."""

    def texts(name: str, board: sanalouhos.Board) -> Iterator[tuple[str, str]]:
        solutions = sanalouhos.solutions(connection, board.day)
        is_text = file_format == "text"
        yield name, _day_text(board, solutions) if is_text else _json(stored_report(board, solutions))

    def section(board: sanalouhos.Board) -> Section:
        name = f"{board.day}.{SUFFIXES[file_format]}"
        return Section(board, lambda: Files([name], texts(name, board)), board_day(connection, board))

    return {str(board.day): section(board) for board in sanalouhos.boards(connection) if board.day <= today}


def board_day(connection: Connection, board: sanalouhos.Board) -> Day:
    """A board's answers are the words that are in some solution."""

    def answers() -> list[str]:
        return [word for word, count in sanalouhos.word_counts(connection, board.day).items() if count]

    return Day("sanalouhos", board.day, board.letters, answers)


def _day_text(board: sanalouhos.Board, solutions: list[Solution]) -> str:
    words = [" ".join([placement.word for placement in solution]) for solution in solutions]
    counts = summary(board.counts, len(solutions), is_made=board.source == MADE)
    doubt = f" {DOUBT}" if board.is_doubtful else ""
    return _lines([*board_rows(board.letters), "", counts + doubt, *words])


def _bee_text(puzzle: Puzzle) -> str:
    return _lines([*[answer.word for answer in puzzle.answers], str(puzzle.points)])


def _json(value: object) -> str:
    return to_json(value) + "\n"


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])
