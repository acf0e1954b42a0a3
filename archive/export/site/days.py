"""What every daily game has on the site: a page and answer files for each day, and a calendar."""

from functools import partial

from archive.days import editions, queries
from archive.days.editions import Edition
from archive.export import answers
from archive.export.site.pages import Lazy, MenuEntry, Pages, Source, Values
from archive.files import fingerprint_of
from archive.games import DailyGame

_DAYS_ON_HOME = 7


def add_pages(pages: Pages, source: Source, game: DailyGame) -> MenuEntry:
    connection, rules = source.connection, source.rules if source.rules in game.rule_sets else None
    calendar = queries.find(connection, game, source.word_list, rules)
    published = editions.for_readers(
        connection, calendar, last=queries.today(connection, calendar, source.now)
    )
    today_page, calendar_page = f"{game.name}/today.html", f"{game.name}/{game.calendar_page}"
    if not published:
        pages.empty(today_page, calendar_page)
        return MenuEntry(fill_with=f"{game.name} plan")
    values = {edition.when: _values(source, game, edition) for edition in published}
    dates, template = [None, *values, None], f"{game.name}/day.html"
    for edition, before, after in zip(published, dates, dates[2:], strict=False):
        name, own = (
            f"{game.name}/{edition.when}.html",
            values[edition.when] | {"before": before, "after": after},
        )
        pages.page(name, template, own, edition)
    pages.files(today_page, own, partial(pages.render, today_page, template, own | {"route": name}))
    pages.add_sections(answers.sections(connection, published, answers.SUFFIXES, f"{game.name}/"))
    marks = {edition.when: _mark(edition) for edition in published}
    on_calendar = {"days": marks, "is_scraped": calendar.is_scraped}
    pages.page(calendar_page, (f"{game.name}/calendar.html", "calendar.html"), on_calendar)
    playable = [when for when in marks if not marks[when].get("flaw")] or list(marks)
    card = values[playable[-1]] | {"recent": dict(list(marks.items())[-_DAYS_ON_HOME:])}
    return MenuEntry(today_page, card, editions.lists_of(published), published)


def _values(source: Source, game: DailyGame, edition: Edition) -> dict[str, object]:
    shown = Lazy(fingerprint_of(edition), partial(game.page, source.connection, edition))
    return {"day": edition.when, "lang": edition.language, "shown": shown}


def _mark(edition: Edition) -> Values:
    """What a link to the day needs, to show how far a player has come."""
    version = fingerprint_of(edition.calendar.rules, edition.stored.words, edition.hidden)[:6]
    return {"letters": edition.stored.puzzle, "version": version, "flaw": edition.mark.get("flaw")}
