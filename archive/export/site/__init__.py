"""The static site: plain files that work on any host, under any base path."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import Connection

from archive.export.folder import Exported, fingerprint_of, open_folder
from archive.export.site import bee_pages, grid_pages, other_pages, sanalouhos_pages
from archive.export.site.pages import Pages
from archive.query import bee, boggle, grids, sanalouhos, words

_PART = "site"


def export_site(
    connection: Connection,
    build: bee.Build | None,
    path: Path,
    *,
    only_if_changed: bool = False,
    advance: Callable[[], None] = lambda: None,
) -> Exported:
    """Export what the archive holds, with the Bee puzzles of `build`. `advance` is called after each page."""
    pages = Pages(advance)
    fingerprint = _fingerprint(connection, build, pages)
    with open_folder(path) as folder:
        if only_if_changed and folder.is_current(_PART, fingerprint):
            return folder.exported
        bee_pages.add(pages, connection, build)
        sanalouhos_pages.add(pages, connection)
        grid_pages.add(pages, connection)
        other_pages.add(pages, connection, build)
        # New files go first and stale ones are removed last, so that no link is ever broken.
        files = sorted(pages.files.items(), key=lambda file: (path / file[0]).exists())
        folder.export(_PART, fingerprint, pages.files, files)
        return folder.exported


def _fingerprint(connection: Connection, build: bee.Build | None, pages: Pages) -> str:
    """Leaves out ids and timings, so that equal content gives equal bytes."""
    return fingerprint_of(
        version("puzzle-archive"),
        pages.assets,
        [(stored.name, stored.digest) for stored in words.stored_lists(connection)],
        build
        and (
            build.word_list,
            build.rules,
            build.size,
            bee.daily_picks(connection, build.word_list, build.rules),
        ),
        sanalouhos.boards(connection),
        [(row.height, row.width, row.kind) for row in grids.counts(connection)],
        [
            (found, count, boggle.best(connection, found))
            for found, count in boggle.collections(connection).items()
        ],
    )
