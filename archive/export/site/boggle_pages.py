"""Boggle: the best stored boards, and its card on Home."""

from itertools import pairwise

from sqlalchemy import Connection

from archive.boggle.rules import RULES
from archive.boggle.tiles import BLANK, tiles_of
from archive.export.site.pages import Offer, Pages, Source, Values
from archive.export.site.rendering import Names
from archive.query import boggle, words
from archive.tracing.shape import Shape
from archive.translation import translatable

_NAMES = Names(
    translatable("Boggle"),
    translatable("Boggle"),
    translatable("The best boards, with every word and its path."),
    translatable("Boggle is a game of Hasbro, which has no part in this site."),
)
_FILL_WITH = "boggle add FILE"


def add_pages(pages: Pages, source: Source) -> Offer:
    connection, route = source.connection, "boggle/index.html"
    counts = boggle.collections(connection)
    if not counts:
        pages.empty(route)
        return Offer(_NAMES, 4, _FILL_WITH)
    pages.page(route, "boggle.html", {"collections": [_shown(connection, *item) for item in counts.items()]})
    card = {"board_count": boggle.board_count(connection)}
    return Offer(_NAMES, 4, _FILL_WITH, route, card, word_lists=[found.word_list for found in counts])


def _shown(connection: Connection, collection: boggle.Collection, count: int) -> Values:
    rules = RULES[collection.rules]
    steps = enumerate(pairwise(rules.points_by_length), 1)
    best = [
        (score, tiles_of(score.letters, rules), boggle.answers(connection, collection, score.letters))
        for score in boggle.best(connection, collection)
    ]
    used = {tile for _, tiles, _ in best for tile in tiles}
    return {
        "count": count,
        "lang": words.language_of(connection, collection.word_list),
        "sides": Shape.parse(collection.shape).sides,
        "has_long_tiles": any(len(tile) > 1 for tile in used),
        "has_blanks": BLANK in used,
        "scale": [(length, points) for length, (before, points) in steps if points != before],
        "best": best,
    }
