"""What every daily game has on the site: a page and answer files for each day, and a calendar."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

from sqlalchemy import Connection

from archive import stored_words
from archive.days import calendars, editions, queries
from archive.days.values import Edition
from archive.export import answers
from archive.export.sections import Files, Section
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source, Values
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
    marks = {edition.when: _mark(game, edition) for edition in published}
    values = _add_days(pages, source, game, published, marks)
    pages.add_sections(answers.sections(connection, published, answers.SUFFIXES, f"{game.name}/"))

    stamp = fingerprint_of(marks)
    listing = f"{game.name}/days.json"
    days = {str(when): mark for when, mark in marks.items()}
    pages.files(listing, stamp, lambda: {listing: to_json({"stamp": stamp, "days": days}, compact=True)})
    calendar_page = f"{game.name}/{game.calendar_page}"
    on_calendar = {"days": marks, "stamp": stamp, "is_picked": game.picks_its_days(connection)}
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


def _editions(source: Source, game: DailyGame) -> list[Edition]:
    if when := source.previewed:
        return editions.for_readers(source.connection, calendars.of(source.connection, game), when, when)
    return editions.public(source.connection, game, source.now)


def _why_empty(connection: Connection, game: DailyGame) -> str:
    if coming := queries.puzzles(connection, calendars.of(connection, game)):
        return f"Its first day, {min(coming)}, has not come yet."
    return f"To fill it, run: puzzle-archive {game.name} plan"


def _add_days(
    pages: Pages, source: Source, game: DailyGame, published: Sequence[Edition], marks: Mapping[date, Values]
) -> dict[date, dict[str, object]]:
    """Returns what each day's page was given."""
    stocks = stored_words.stock_by_list(source.connection)
    zone = calendars.zone(source.connection, published[0].calendar)
    dates = [None, *marks, None]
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
            "mark": marks[edition.when],
            "zone": zone,
            "lang": edition.language,
            "theme": edition.stored.theme,
            "stock": stocks.get(edition.stored.word_list, ""),
            "downloads": list(downloads),
            "shown": Lazy(fingerprint_of(edition), partial(shown_on, edition.when)),
        }
        pages.page(f"{name}.html", template, values[edition.when], edition)
        if downloads:
            makers = {f"{name}.{suffix}": make for suffix, make in downloads.items()}
            pages.add_sections({f"{name} downloads": Section(edition, partial(Files.made_by, makers))})
    today_page = f"{game.name}/today.html"
    latest = values[edition.when] | {"route": f"{name}.html"}
    pages.files(today_page, latest, partial(pages.render, today_page, template, latest))
    return values


def _mark(game: DailyGame, edition: Edition) -> Values:
    """What a link to the day needs, to show how far a player has come."""
    day = edition.stored
    version = fingerprint_of(day.rules, day.puzzle, day.words, day.bonus_words, day.content, edition.hidden)
    return {"id": game.record_id(edition), "version": version[:6], "flaw": edition.mark.get("flaw") or ""}
