"""The Boggle page."""

from itertools import pairwise

from sqlalchemy import Connection

from archive.boggle.rules import RULES
from archive.export.site.pages import Pages
from archive.query import boggle
from archive.tracing.shape import Shape


def add(pages: Pages, connection: Connection) -> None:
    collections = [_shown(connection, *item) for item in boggle.collections(connection).items()]
    if collections:
        pages.page("boggle/index.html", "boggle.html", collections=collections)
    else:
        pages.page(
            "boggle/index.html", "empty.html", title="Boggle", command="puzzle-archive boggle add FILE"
        )


def _shown(connection: Connection, collection: boggle.Collection, count: int) -> dict[str, object]:
    rules = RULES[collection.rules]
    steps = enumerate(pairwise(rules.points_by_length), 1)
    return {
        "about": collection,
        "count": count,
        "sides": Shape.parse(collection.shape).sides,
        "has_qu_tile": rules.has_qu_tile,
        "scale": [(length, points) for length, (before, points) in steps if points != before],
        "best": [
            (
                score,
                ["qu" if letter == "q" and rules.has_qu_tile else letter for letter in score.letters],
                boggle.answers(connection, collection, score.letters),
            )
            for score in boggle.best(connection, collection)
        ],
    }
