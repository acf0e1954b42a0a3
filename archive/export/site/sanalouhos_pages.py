"""The Sanalouhos calendar, and a page for each day."""

from calendar import Calendar
from datetime import date
from functools import partial

from sqlalchemy import Connection

from archive.export.sanalouhos import solution_svg, summary
from archive.export.site.pages import Pages
from archive.query import sanalouhos
from archive.sanalouhos.hints import hints_for

_SOLUTIONS_DRAWN = 12


def add(pages: Pages, connection: Connection, boards: list[sanalouhos.Board]) -> None:
    if not boards:
        command = "puzzle-archive sanalouhos fetch"
        pages.page("sanalouhos/index.html", "empty.html", title="Sanalouhos", command=command)
        return
    days: list[date | None] = [None, *(board.day for board in boards), None]
    for place in zip(days, boards, days[2:], strict=False):
        pages.section(f"sanalouhos/{place[1].day}", place, partial(_day, pages, connection, *place))
    firsts = sorted({board.day.replace(day=1) for board in boards}, reverse=True)
    months = {first: Calendar().monthdatescalendar(first.year, first.month) for first in firsts}
    pages.page("sanalouhos/index.html", "sanalouhos.html", months=months, days={b.day: 1 for b in boards})


def _day(
    pages: Pages, connection: Connection, before: date | None, board: sanalouhos.Board, after: date | None
) -> dict[str, str]:
    solutions = sanalouhos.solutions(connection, board.day, _SOLUTIONS_DRAWN)
    shortest = [solution for solution in solutions if len(solution) == len(solutions[0])]
    return pages.render(
        f"sanalouhos/{board.day}.html",
        "sanalouhos_day.html",
        board=board,
        before=before,
        after=after,
        summary=summary(board.counts),
        hints=hints_for(shortest[0]) if shortest else [],
        words=sanalouhos.word_counts(connection, board.day),
        solutions=[(solution, solution_svg(board.letters, solution)) for solution in shortest],
    )
