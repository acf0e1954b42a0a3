"""The static site: plain files that work on any host, under any base path."""

from sqlalchemy import Connection

from archive.export.folder import Folder
from archive.export.site import bee_pages, grid_pages, other_pages, sanalouhos_pages
from archive.export.site.pages import Pages
from archive.query import bee, sanalouhos


def export_site(connection: Connection, build: bee.Build | None, folder: Folder) -> None:
    """Export what the archive holds, with the Bee puzzles of `build`."""
    pages, boards = Pages(), sanalouhos.boards(connection)
    bee_pages.add(pages, connection, build)
    sanalouhos_pages.add(pages, connection, boards)
    grid_pages.add(pages, connection)
    other_pages.add(pages, connection, build, boards)
    folder.export("site", pages.sections, new_files_first=True)  # so that no link is ever broken
