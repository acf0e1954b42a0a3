"""Sanalouhos: a page for each day that has come, their calendar, and its card on Home."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial

from sqlalchemy import Connection

from archive.export.folder import Day
from archive.export.sanalouhos import solution_svg
from archive.export.site.pages import Later, Offer, Pages, Source, Values, last_week
from archive.export.site.rendering import Names
from archive.query import sanalouhos, words
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD
from archive.sanalouhos.sightings import MADE
from archive.translation import translatable

_NAMES = Names(
    translatable("Sanalouhos"),
    translatable("Sanalouhos"),
    translatable("Cover a board of letters with words, using every cell once."),
    translatable("Sanalouhos is a game of Helsingin Sanomat, which has no part in this site."),
)
_FILL_WITH = "sanalouhos make"
_SOLUTIONS_DRAWN = 12


def add_pages(pages: Pages, source: Source) -> Offer:
    connection, today = source.connection, sanalouhos.today(source.connection, source.now)
    boards = [board for board in sanalouhos.boards(connection) if board.day <= today]
    lists = {board.word_list for board in boards if board.word_list}
    languages: dict[str | None, str] = {name: words.language_of(connection, name) for name in lists}
    words_of = lru_cache(1)(partial(sanalouhos.word_counts, connection))
    days: dict[Day, Values] = {}
    for board in boards:
        is_made = board.source == MADE
        lang = languages.get(board.word_list, "") if is_made else "fi"
        game = Later(None, partial(_game, connection, board, lang, words_of))
        day = Day("sanalouhos", board.day, board.letters, partial(words_of, board.day))
        days[day] = {"board": board, "is_made": is_made, "lang": lang, "game": game}
    pages.days("sanalouhos", days)
    if not boards:
        pages.empty("sanalouhos/index.html")
        return Offer(_NAMES, 2, _FILL_WITH)
    marks: dict[date, Values] = {
        board.day: {"letters": board.letters, "flaw": _flaw(board)} for board in boards
    }
    pages.page("sanalouhos/index.html", "sanalouhos.html", {"days": marks, "are_made": is_made})
    playable = [values for day, values in days.items() if not marks[day.day]["flaw"]]
    card = {**(playable or list(days.values()))[-1], "recent": last_week(marks)}
    return Offer(_NAMES, 2, _FILL_WITH, "sanalouhos/today.html", card, marks, lists)


def _flaw(board: sanalouhos.Board) -> str:
    if board.is_doubtful:
        return "doubtful"
    return "" if board.counts and board.counts.solution_count else "no-solution"


def _game(
    connection: Connection, board: sanalouhos.Board, lang: str, words_of: Callable[[date], object]
) -> Values:
    solutions = sanalouhos.solutions(connection, board.day, _SOLUTIONS_DRAWN)
    shortest = [solution for solution in solutions if len(solution) == len(solutions[0])]
    data = {
        "day": str(board.day),
        "letters": board.letters,
        "sides": SHAPE.sides,
        "shortestWord": SHORTEST_WORD,
        "words": words_of(board.day),
        "shortest": [placement.path for solution in shortest[:1] for placement in solution],
    }
    drawn = [(solution, solution_svg(board.letters, solution, lang)) for solution in shortest]
    return {"data": data, "solutions": drawn}
