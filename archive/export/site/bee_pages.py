"""The Bee: a page for each day that has come, their calendar, and its card on Home."""

import random
from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial

from sqlalchemy import Connection

from archive.bee import Puzzle, rules_named
from archive.bee.picking import DAILY
from archive.export.folder import Day, fingerprint_of
from archive.export.site import bee_lookup
from archive.export.site.pages import Later, Offer, Pages, Source, Values, last_week
from archive.export.site.rendering import Names
from archive.query import bee, bee_days, words
from archive.translation import translatable
from archive.words.blocklist import blocked_words

_NAMES = Names(
    translatable("Spelling Bee"),
    translatable("Bee"),
    translatable("Find as many words as you can in a hive of letters."),
    translatable("Spelling Bee is a game of The New York Times, which has no part in this site."),
)
_SAMPLES_TRIED = 100


def add_pages(pages: Pages, source: Source) -> Offer:
    connection, _, build, series, now = source
    days, lang = bee_days.published(connection, series, now), words.language_of(connection, series.word_list)
    marks = _add_days(pages, source, days, lang)
    content = bee_lookup.add_pages(pages, connection, build)
    card = {
        "recent": last_week(marks),
        "lang": lang,
        "has_lookup": build is not None,
        "sample": Later(content, partial(_sample, connection, build)),
    }
    link = "bee/today.html" if days else "bee/index.html" if build else None
    # A day may have been carried on from an earlier list, whose words it keeps.
    lists = [other.word_list for other in bee_days.series_of(connection)] if days else []
    return Offer(_NAMES, 1, "bee plan", link, card, days, lists + ([build.word_list] if build else []))


def _add_days(pages: Pages, source: Source, days: dict[date, str], lang: str) -> dict[date, Values]:
    """Returns what a link to each day needs, to show how far a player has come."""
    answers, rules = bee_days.words_by_day(source.connection, source.series), rules_named(source.series.rules)
    common = {"lang": lang, "rules": Later(rules.name, lambda: rules), "has_lookup": source.build is not None}
    puzzles_of = lru_cache(1)(partial(_year_of_puzzles, source))
    marks: dict[date, Values] = {}
    values: dict[Day, Values] = {}
    for day, name in days.items():
        version = fingerprint_of(rules.name, answers[day])
        marks[day] = {"letters": name, "version": version[:6]}
        puzzle = Later((name, version), partial(_puzzle, puzzles_of, day, rules.shortest_word))
        values[Day("bee", day, name, answers[day].split)] = common | {"puzzle": puzzle}
    pages.days("bee", values)
    if days:
        pages.page("bee/calendar.html", "bee_calendar.html", {"days": marks})
    else:
        pages.empty("bee/calendar.html")
    return marks


def _year_of_puzzles(source: Source, year: int) -> dict[date, Puzzle]:
    return bee_days.puzzles(source.connection, source.series, date(year, 1, 1), date(year, 12, 31))


def _puzzle(puzzles_of: Callable[[int], dict[date, Puzzle]], day: date, shortest_word: int) -> Values:
    puzzle = puzzles_of(day.year)[day]
    return {
        "name": puzzle.name,
        "alphabet": puzzle.name,
        "shortestWord": shortest_word,
        "points": puzzle.points,
        "ranks": [{"rank": rank, "needed": points} for rank, points in puzzle.ranks.items()],
        "answers": [{"word": a.word, "points": a.points, "isPangram": a.is_pangram} for a in puzzle.answers],
    }


def _sample(connection: Connection, build: bee.Build | None) -> str | None:
    """A puzzle to play while no day is published."""
    assert build
    names = bee.names(connection, build, DAILY) or bee.names(connection, build)
    blocked = blocked_words(words.language_of(connection, build.word_list))
    for name in random.Random(0).sample(names, min(len(names), _SAMPLES_TRIED)):
        answers = bee.show(connection, name, build.word_list, build.rules).answers
        if not any(answer.word in blocked for answer in answers):
            return name
    return None
