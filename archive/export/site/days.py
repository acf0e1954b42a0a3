"""What every daily game has on the site: a page and answer files for each day, and a calendar."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

from sqlalchemy import Connection

from archive import stored_words
from archive.days import calendars, editions, queries
from archive.days.values import Edition
from archive.export import answers
from archive.export.site.pages import Lazy, Makers, MenuEntry, Pages, Source, Values
from archive.files import fingerprint_of
from archive.formatting import to_json
from archive.games import DailyGame
from archive.translation import translatable

_DAYS_ON_HOME = 7


def add_pages(pages: Pages, source: Source, game: DailyGame) -> MenuEntry:
    connection = source.connection
    published = _editions(source, game)
    if not published:
        return MenuEntry(why_empty=_why_empty(connection, game))
    every_mark = _marks(game, published)
    published = published[-(source.config.days or len(published)) :]
    marks = {edition.when: every_mark[edition.when] for edition in published}
    zone = calendars.zone(connection, published[0].calendar)
    values = _add_days(pages, source, game, published, every_mark, zone)

    stamp = _add_listing(pages, game, every_mark, published[0].when, zone)
    calendar_page = f"{game.name}/{game.calendar_page}"
    on_calendar = {"days": marks, "stamp": stamp, "zone": zone, "is_picked": game.picks_its_days(connection)}
    pages.page(calendar_page, (f"{game.name}/calendar.html", "calendar.html"), on_calendar)

    playable = ([when for when in marks if not marks[when]["flaw"]] or list(marks))[-1]
    card = values[playable] | {"recent": dict(list(marks.items())[-_DAYS_ON_HOME:]), "stamp": stamp}
    if playable != published[-1].when:
        card["link"] = f"{game.name}/{playable}.html"
    return MenuEntry(
        link=f"{game.name}/today.html",
        others={calendar_page: translatable("Calendar")},
        card=card,
        word_lists=editions.lists_of(published),
        editions=published,
    )


def _add_listing(pages: Pages, game: DailyGame, marks: Mapping[date, Values], first: date, zone: str) -> str:
    """List every published day for the players' statistics, and return the list's stamp.

    The days before `first` have left the site, and so have no version.
    """
    days = {
        str(when): {
            key: value for key, value in mark.items() if value and (key != "version" or when >= first)
        }
        for when, mark in marks.items()
    }
    stamp = fingerprint_of(days, zone)
    name = f"{game.name}/days.json"
    listing = {"stamp": stamp, "zone": zone, "days": days}
    pages.files(name, stamp, lambda: {name: to_json(listing, compact=True)})
    return stamp


def _editions(source: Source, game: DailyGame) -> list[Edition]:
    if when := source.previewed:
        return editions.for_readers(source.connection, calendars.of(source.connection, game), when, when)
    return editions.public(source.connection, game, source.now)


def _why_empty(connection: Connection, game: DailyGame) -> str:
    if coming := queries.puzzles(connection, calendars.of(connection, game)):
        return f"Its first day, {min(coming)}, has not come yet."
    return f"To fill it, run: puzzle-archive {game.name} plan"


def _add_days(
    pages: Pages,
    source: Source,
    game: DailyGame,
    published: Sequence[Edition],
    marks: Mapping[date, Values],
    zone: str,
) -> dict[date, dict[str, object]]:
    """Return what each day's page was given. `marks` has the days that have left the site too."""
    stocks = stored_words.stock_by_list(source.connection)
    dates = [None, *(edition.when for edition in published), None]
    playable = ["", *(str(when) for when, mark in marks.items() if not mark["flaw"])]
    template = f"{game.name}/day.html"
    values: dict[date, dict[str, object]] = {}
    by_date = {edition.when: edition for edition in published}
    shown_on = lru_cache(1)(lambda when: game.page(source.connection, by_date[when]))
    for edition, before, after in zip(published, dates, dates[2:], strict=False):
        name = f"{game.name}/{edition.when}"
        downloads = game.downloads(edition)
        values[edition.when] = {
            "day": edition.when,
            "before": before,
            "after": after,
            "playable_before": playable[bisect_left(playable, str(edition.when)) - 1],
            "mark": marks[edition.when],
            "zone": zone,
            "lang": edition.language,
            "theme": edition.stored.theme,
            "stock": stocks.get(edition.stored.word_list, ""),
            "downloads": list(downloads),
            "shown": Lazy(fingerprint_of(edition), partial(shown_on, edition.when)),
        }
        beside: Makers = {**answers.site_files(source.connection, edition), **downloads}
        pages.day(name, template, values[edition.when], edition, beside)
    today_page = f"{game.name}/today.html"
    latest = values[edition.when] | {"route": f"{name}.html"}
    pages.files(today_page, latest, partial(pages.render, today_page, template, latest))
    return values


def _marks(game: DailyGame, published: Sequence[Edition]) -> dict[date, Values]:
    """Give what a browser must know of each day. A puzzle that comes back is played anew."""
    first_days: dict[str, date] = {}
    marks: dict[date, Values] = {}
    for edition in published:
        record_id = game.record_id(edition)
        if first_days.setdefault(record_id, edition.when) != edition.when:
            record_id = f"{edition.when}/{record_id}"
        flaw = edition.mark.get("flaw") or ""
        marks[edition.when] = {"id": record_id, "version": _version(edition), "flaw": flaw}
    return marks


def _version(edition: Edition) -> str:
    day = edition.stored
    return fingerprint_of(day.rules, day.puzzle, day.words, day.bonus_words, day.content, edition.hidden)[:6]
