"""The static site: plain files that work on any host, under any base path.

A puzzle's part of it is made by `add_pages(pages, source) -> Offer` in its module `NAME_pages.py`.
"""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from archive import config
from archive.db.bee_days import Series
from archive.export.folder import Section
from archive.export.site import shared
from archive.export.site.pages import Pages, Source
from archive.puzzles import offered
from archive.query import bee


class Site(NamedTuple):
    sections: dict[str, Section]
    empty: dict[str, str]
    """The puzzles that are wanted but have nothing to show, each with the command that fills it."""


def site_sections(connection: Connection, build: bee.Build | None, series: Series, now: datetime) -> Site:
    """The Bee puzzles of `build`, the days of `series`, and all the rest, but no day before its date."""
    source = Source(connection, config.read(connection), build, series, now)
    pages, adders = Pages(source.config), offered("archive.export.site.{}_pages", "add_pages")
    for puzzle in source.config.sections or adders:
        if puzzle in adders:
            pages.offers[puzzle] = adders[puzzle](pages, source)
    if not source.config.sections:
        pages.offers = dict(sorted(pages.offers.items(), key=lambda item: item[1].place))
    shared.add_pages(pages, source)
    empty = {puzzle: offer.fill_with for puzzle, offer in pages.offers.items() if not offer.link}
    return Site(pages.sections(), empty)
