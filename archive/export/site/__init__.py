"""The static site: plain files that work on any host, under any base path."""

import inspect
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from archive import config, games
from archive.export.sections import Section
from archive.export.site import days, shared
from archive.export.site.pages import MenuEntry, Pages, Selection, Source
from archive.listings import LISTINGS


class Site(NamedTuple):
    sections: dict[str, Section]
    entries: dict[str, MenuEntry]
    """By game, for those that are wanted."""
    most_days: int | None

    def has_outgrown(self, game: str, day: date) -> bool:
        """Tell whether a day has left the site only because the site holds no more."""
        held = self.entries[game].editions if game in self.entries else ()
        return len(held) == self.most_days and day < held[0].when


def site_of(connection: Connection, now: datetime, selection: Selection) -> Site:
    """No day is there before its date."""
    source = Source(connection, config.read(connection), now, selection)
    wanted = [games.load(name) for name in source.config.sections or LISTINGS]
    pages = _pages_of(source, wanted)
    for game in wanted:
        entry = days.add_pages(pages, source, game) if isinstance(game, games.DailyGame) else MenuEntry()
        pages.entries[game.name] = game.add_pages(pages, source, entry)
    shared.add_pages(pages, source)
    return Site(pages.sections(), pages.entries, source.config.days)


def previewed_file(
    connection: Connection, now: datetime, look: config.Config, when: date, name: str
) -> str | bytes | None:
    """Give a file of a site that has only one day, for the editor's eyes. None is a file that it lacks."""
    source = Source(connection, look, now, Selection(), previewed=when)
    wanted = [
        game for game in games.daily_games() if name.startswith(f"{game.name}/") or look.shows(game.name)
    ]
    pages = _pages_of(source, list(games.daily_games()))
    for game in sorted(wanted, key=lambda game: [*(look.sections or ()), game.name].index(game.name)):
        pages.entries[game.name] = days.add_pages(pages, source, game)
    shared.add_pages(pages, source)
    return pages.file(name)


def _pages_of(source: Source, wanted: Sequence[games.Game]) -> Pages:
    names = {game.name: game.names_in(source.connection) for game in wanted}
    folders = {game.name: Path(inspect.getfile(type(game))).with_name("site") for game in wanted}
    return Pages(source.config, names, folders)
