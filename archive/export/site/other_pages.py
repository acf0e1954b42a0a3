"""The Boggle page, the credits and the home page."""

from sqlalchemy import Connection

from archive.boggle.rules import RULES
from archive.export.site.pages import Pages
from archive.grids import ALL
from archive.query import bee, boggle, grids, sanalouhos, words
from archive.tracing.shape import Shape
from archive.words.stock import SCOWL_COPYRIGHT, STOCK_LISTS


def add(
    pages: Pages, connection: Connection, build: bee.Build | None, boards: list[sanalouhos.Board]
) -> None:
    _add_boggle(pages, connection)
    _add_credits(pages, connection, boards)
    picks = bee.daily_picks(connection, build.word_list, build.rules) if build else {}
    counted = [row for row in grids.counts(connection) if row.kind == ALL]
    pages.page(
        "index.html",
        "home.html",
        build=build,
        daily=max(
            ((day, name) for day, name in picks.items() if build and len(name) == build.size), default=None
        ),
        boards=boards,
        largest=max(counted, key=lambda row: row.approximate_count, default=None),
        boggle_count=sum(boggle.collections(connection).values()),
    )


def _add_boggle(pages: Pages, connection: Connection) -> None:
    collections = [
        {
            "about": found,
            "count": count,
            "sides": Shape.parse(found.shape).sides,
            "has_qu_tile": RULES[found.rules].has_qu_tile,
            "best": [
                (score, boggle.answers(connection, found, score.letters))
                for score in boggle.best(connection, found)
            ],
        }
        for found, count in boggle.collections(connection).items()
    ]
    if collections:
        pages.page("boggle/index.html", "boggle.html", collections=collections)
    else:
        pages.page(
            "boggle/index.html", "empty.html", title="Boggle", command="puzzle-archive boggle add FILE"
        )


def _add_credits(pages: Pages, connection: Connection, boards: list[sanalouhos.Board]) -> None:
    """A list is credited by its source or else its name, and never shows the path of its file."""
    origins = {board.word_list: board.word_list for board in boards if board.word_list}
    for stored in words.stored_lists(connection):
        origins[stored.name] = stored.source if stored.source in STOCK_LISTS else stored.name
    notice = SCOWL_COPYRIGHT.read_text(encoding="utf-8") if "scowl" in origins.values() else None
    lists = {name: STOCK_LISTS.get(origin) for name, origin in sorted(origins.items())}
    pages.page("credits.html", "credits.html", lists=lists, scowl_notice=notice)
