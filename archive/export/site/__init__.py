"""The static site: plain files that work on any host, under any base path."""

from datetime import datetime

from sqlalchemy import Connection

from archive.dates import helsinki_day
from archive.db.bee_days import Series
from archive.export.folder import Folder
from archive.export.site import (
    bee_day_pages,
    bee_pages,
    boggle_pages,
    grid_pages,
    other_pages,
    sanalouhos_pages,
)
from archive.export.site.pages import Pages
from archive.query import bee, sanalouhos


def export_site(
    connection: Connection, build: bee.Build | None, series: Series, folder: Folder, now: datetime
) -> None:
    """Export the Bee puzzles of `build`, the days of `series`, and all the rest, but no day before its
    date."""
    pages, helsinki_today = Pages(), helsinki_day(now)
    boards = [board for board in sanalouhos.boards(connection) if board.day <= helsinki_today]
    bee_pages.add(pages, connection, build)
    days = bee_day_pages.add(pages, connection, series, now.astimezone().date())
    sanalouhos_pages.add(pages, connection, boards)
    grid_pages.add(pages, connection)
    boggle_pages.add(pages, connection)
    other_pages.add(pages, connection, build, days, boards)
    folder.export("site", pages.sections, new_files_first=True)  # so that no link is ever broken
