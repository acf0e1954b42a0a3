"""The home page and the credits."""

import random
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection

from archive.bee.picking import DAILY
from archive.export.site.pages import Pages
from archive.export.site.sanalouhos_pages import language, mark
from archive.grids import ALL
from archive.query import bee, bee_days, boggle, grids, sanalouhos, words
from archive.words.blocklist import blocked_words
from archive.words.stock import SCOWL_COPYRIGHT

_OFFERS_TRIED = 100


def add(
    pages: Pages,
    connection: Connection,
    build: bee.Build | None,
    days: dict[date, str],
    boards: list[sanalouhos.Board],
) -> None:
    _add_credits(pages, connection, build, boards)
    playable, day = [board for board in boards if not mark(board)], max(days, default=None)
    counted = [
        (row.height, row.width, int(row.grid_count)) for row in grids.counts(connection) if row.kind == ALL
    ]
    values = {
        "build": build and replace(build, id=0, word_list_id=0),  # equal content must give equal bytes
        "day": day,
        "day_count": len(days),
        "board": next(reversed(playable or boards), None),
        "board_count": len(playable),
        "lang": boards and language(boards[-1]),
        "largest": max(counted, key=lambda count: count[-1], default=None),
        "boggle_count": boggle.board_count(connection),
    }
    name, digest = day and days[day], build and words.require(connection, build.word_list).digest
    pages.section(
        "index.html",
        (values, name, digest),
        lambda: pages.render("index.html", "home.html", name=name or _offer(connection, build), **values),
    )


def _offer(connection: Connection, build: bee.Build | None) -> str | None:
    """A puzzle to play while no day is published."""
    names = (bee.names(connection, build, DAILY) or bee.names(connection, build)) if build else []
    for name in random.Random(0).sample(names, min(len(names), _OFFERS_TRIED)):
        assert build
        answers = bee.show(connection, name, build.word_list, build.rules).answers
        if not any(answer.word in blocked_words() for answer in answers):
            return name
    return None


def _add_credits(
    pages: Pages, connection: Connection, build: bee.Build | None, boards: list[sanalouhos.Board]
) -> None:
    """For the lists in use, and any with days, which may have been carried on. No file's path is shown."""
    of_bee = [build and build.word_list, *(series.word_list for series in bee_days.series_of(connection))]
    of_boggle = [collection.word_list for collection in boggle.collections(connection)]
    used = {*of_bee, *of_boggle, *(board.word_list for board in boards)}
    known = words.credit_by_list(connection)
    lists = {name: known.get(name, "") for name in used if name}
    has_scowl = any("SCOWL" in credit for credit in lists.values())
    notice = SCOWL_COPYRIGHT.read_text(encoding="utf-8") if has_scowl else None
    pages.page("credits.html", "credits.html", lists=dict(sorted(lists.items())), scowl_notice=notice)
