"""The static site: plain files that work on any host, under any base path."""

from typing import NamedTuple

from sqlalchemy import Connection

from archive import config, games
from archive.export.folder import Section
from archive.export.site import days, shared
from archive.export.site.pages import MenuEntry, Pages, SiteChoice, Source


class Site(NamedTuple):
    sections: dict[str, Section]
    entries: dict[str, MenuEntry]
    """By game, for those that are wanted."""


def site_of(connection: Connection, choice: SiteChoice) -> Site:
    """No day is there before its date."""
    source = Source(connection, config.read(connection), *choice)
    wanted = [games.load(name) for name in source.config.sections or games.LISTINGS]
    pages = Pages(source.config, {game.name: game.names_in(source.connection) for game in wanted})
    for game in wanted:
        entry = days.add_pages(pages, source, game) if isinstance(game, games.DailyGame) else MenuEntry()
        pages.entries[game.name] = game.add_pages(pages, source, entry)
    shared.add_pages(pages, source)
    return Site(pages.sections(), pages.entries)
