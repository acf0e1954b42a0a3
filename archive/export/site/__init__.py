"""The static site: plain files that work on any host, under any base path."""

import inspect
from datetime import datetime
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


def site_of(connection: Connection, now: datetime, selection: Selection) -> Site:
    """No day is there before its date."""
    source = Source(connection, config.read(connection), now, selection)
    wanted = [games.load(name) for name in source.config.sections or LISTINGS]
    names = {game.name: game.names_in(connection) for game in wanted}
    folders = {game.name: Path(inspect.getfile(type(game))).with_name("site") for game in wanted}
    pages = Pages(source.config, names, folders)
    for game in wanted:
        entry = days.add_pages(pages, source, game) if isinstance(game, games.DailyGame) else MenuEntry()
        pages.entries[game.name] = game.add_pages(pages, source, entry)
    shared.add_pages(pages, source)
    return Site(pages.sections(), pages.entries)
