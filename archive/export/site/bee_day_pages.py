"""The daily Bee's calendar, and a page for each published day."""

from datetime import date
from functools import partial

from sqlalchemy import Connection

from archive.bee import rules_named
from archive.db.bee_days import Series
from archive.export.site.pages import Pages, with_neighbours
from archive.query import bee, bee_days


def add(pages: Pages, connection: Connection, series: Series, today: date) -> dict[date, str]:
    """Returns the published days' names."""
    names = {day: name for day, name in bee.daily_picks(connection, *series).items() if day <= today}
    words = bee_days.words_by_day(connection, series)
    for place in with_neighbours(names):
        content = (place, series.rules, names[place[1]], words.get(place[1]))
        pages.section(f"bee/{place[1]}", content, partial(_day, pages, connection, series, *place))
    pages.page("bee/calendar.html", "bee_calendar.html", days=dict.fromkeys(names, ("", "")))
    return names


def _day(
    pages: Pages, connection: Connection, series: Series, before: date | None, day: date, after: date | None
) -> dict[str, str]:
    puzzle, rules = bee_days.puzzles(connection, series, day, day)[day], rules_named(series.rules)
    data = {
        "name": puzzle.name,
        "alphabet": puzzle.name,
        "shortestWord": rules.shortest_word,
        "points": puzzle.points,
        "ranks": [{"rank": rank, "needed": points} for rank, points in puzzle.ranks.items()],
        "answers": [{"word": a.word, "points": a.points, "isPangram": a.is_pangram} for a in puzzle.answers],
    }
    values = {"day": day, "before": before, "after": after, "puzzle": puzzle, "rules": rules, "data": data}
    return pages.render(f"bee/{day}.html", "bee_day.html", **values)
