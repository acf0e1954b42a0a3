"""What every daily game has on the site: a page and answer files for each day, and a calendar."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache, partial

from archive.days import editions, queries
from archive.days.editions import Edition
from archive.export import answers
from archive.export.folder import Files, Section
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source, Values
from archive.files import fingerprint_of
from archive.formatting import to_json
from archive.games import DailyGame
from archive.query import words
from archive.translation import translatable

_DAYS_ON_HOME = 7


def add_pages(pages: Pages, source: Source, game: DailyGame) -> MenuEntry:
    connection, rules = source.connection, source.rules if source.rules in game.rule_sets else None
    calendar = queries.find(connection, game, source.word_list, rules)
    published = editions.for_readers(
        connection, calendar, last=queries.today(connection, calendar, source.now)
    )
    if not published:
        return MenuEntry(fill_with=f"{game.name} plan")
    marks = {edition.when: _mark(game, edition) for edition in published}
    values = _add_days(pages, source, game, published, marks)
    pages.add_sections(answers.sections(connection, published, answers.SUFFIXES, f"{game.name}/"))

    stamp, listing = fingerprint_of(marks), f"{game.name}/days.json"
    days = {str(when): mark for when, mark in marks.items()}
    pages.files(listing, stamp, lambda: {listing: to_json({"stamp": stamp, "days": days}, compact=True)})
    calendar_page = f"{game.name}/{game.calendar_page}"
    on_calendar = {"days": marks, "stamp": stamp, "is_scraped": calendar.is_scraped}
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


def _add_days(
    pages: Pages, source: Source, game: DailyGame, published: Sequence[Edition], marks: Mapping[date, Values]
) -> dict[date, dict[str, object]]:
    """Returns what each day's page was given."""
    stocks, zone = (
        words.stock_by_list(source.connection),
        queries.zone(source.connection, published[0].calendar),
    )
    dates, template = [None, *marks, None], f"{game.name}/day.html"
    values: dict[date, dict[str, object]] = {}
    by_date = {edition.when: edition for edition in published}
    shown_on = lru_cache(1)(lambda when: game.page(source.connection, by_date[when]))
    for edition, before, after in zip(published, dates, dates[2:], strict=False):
        name, downloads = f"{game.name}/{edition.when}", game.downloads(edition)
        values[edition.when] = {
            "day": edition.when,
            "before": before,
            "after": after,
            "mark": marks[edition.when],
            "zone": zone,
            "lang": edition.language,
            "stock": stocks.get(edition.stored.word_list, ""),
            "downloads": list(downloads),
            "shown": Lazy(fingerprint_of(edition), partial(shown_on, edition.when)),
        }
        pages.page(f"{name}.html", template, values[edition.when], edition)
        if downloads:
            makers = {f"{name}.{suffix}": make for suffix, make in downloads.items()}
            pages.add_sections({f"{name} downloads": Section(edition, partial(Files.made_by, makers))})
    today_page, latest = f"{game.name}/today.html", values[edition.when] | {"route": f"{name}.html"}
    pages.files(today_page, latest, partial(pages.render, today_page, template, latest))
    return values


def _mark(game: DailyGame, edition: Edition) -> Values:
    """What a link to the day needs, to show how far a player has come."""
    day = edition.stored
    version = fingerprint_of(
        edition.calendar.rules, day.puzzle, day.words, day.bonus_words, day.content, edition.hidden
    )
    return {"id": game.record_id(edition), "version": version[:6], "flaw": edition.mark.get("flaw") or ""}
