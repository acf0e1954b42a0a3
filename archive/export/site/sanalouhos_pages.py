"""The Sanalouhos calendar, and a page for each day."""

from datetime import date
from functools import partial

from sqlalchemy import Connection

from archive.export.sanalouhos import DOUBT, solution_svg, summary
from archive.export.site.pages import Pages, with_neighbours
from archive.query import sanalouhos
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD
from archive.sanalouhos.hints import hints_for
from archive.sanalouhos.sightings import MADE

_SOLUTIONS_DRAWN = 12


def add(pages: Pages, connection: Connection, boards: list[sanalouhos.Board]) -> None:
    if not boards:
        command = "puzzle-archive sanalouhos fetch"
        pages.page("sanalouhos/index.html", "empty.html", title="Sanalouhos", command=command)
        return
    for (before, day, after), board in zip(
        with_neighbours([board.day for board in boards]), boards, strict=True
    ):
        place = (before, board, after)
        pages.section(f"sanalouhos/{day}", place, partial(_day, pages, connection, *place))
    days = {board.day: (mark(board), board.letters) for board in boards}
    pages.page("sanalouhos/index.html", "sanalouhos.html", days=days, are_made=boards[0].source == MADE)


def mark(board: sanalouhos.Board) -> str:
    """What is amiss with a board, if anything."""
    if board.is_doubtful:
        return "doubtful"
    return "" if board.counts and board.counts.solution_count else "no solution"


def language(board: sanalouhos.Board) -> str:
    """That of a made board's list is not known."""
    return "" if board.source == MADE else "fi"


def _day(
    pages: Pages, connection: Connection, before: date | None, board: sanalouhos.Board, after: date | None
) -> dict[str, str]:
    solutions = sanalouhos.solutions(connection, board.day, _SOLUTIONS_DRAWN)
    shortest = [solution for solution in solutions if len(solution) == len(solutions[0])]
    words = sanalouhos.word_counts(connection, board.day)
    data = {
        "day": str(board.day),
        "letters": board.letters,
        "sides": SHAPE.sides,
        "shortestWord": SHORTEST_WORD,
        "words": words,
        "paths": sanalouhos.useful_paths(connection, board.day, {word for word in words if words[word]}),
        "hints": list(map(vars, hints_for(shortest[0]))) if shortest else [],
    }
    return pages.render(
        f"sanalouhos/{board.day}.html",
        "sanalouhos_day.html",
        board=board,
        before=before,
        after=after,
        summary=summary(board.counts),
        doubt=DOUBT,
        lang=language(board),
        data=data,
        solutions=[(solution, solution_svg(board.letters, solution)) for solution in shortest],
    )
