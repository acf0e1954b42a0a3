"""Boggle's stored boards. Restored without their list's digest, they count as outdated and are solved."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import Connection
from typing_extensions import override

from archive.boggle.pages import add_pages
from archive.boggle.tables import boggle_scores, boggle_words
from archive.export.site.pages import MenuEntry, Pages, Source
from archive.formatting import plural
from archive.games import Game, Names
from archive.query import boggle
from archive.state.kept import Kept
from archive.translation import translatable


class Boggle(Game):
    name = "boggle"
    names = Names(
        translatable("Boggle"),
        translatable("Boggle"),
        translatable("The best boards, with every word and its path."),
        translatable("Boggle is a game of Hasbro, which has no part in this site."),
    )
    kept = (
        Kept(
            boggle_scores,
            without=("id", "word_list_digest", "word_count", "points"),
            order=("word_list_id", "rules", "shape", "letters"),
        ),
    )
    computed = (boggle_words,)

    @override
    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        return add_pages(pages, source)

    @override
    def remarks(self, connection: Connection, now: datetime) -> Iterator[str]:
        for collection, boards in boggle.unsolved(connection).items():
            yield (
                f"{collection.word_list} leaves {plural(len(boards), f'{collection.shape} Boggle board')} "
                "unsolved, as it gives more word paths than the limit."
            )


GAME = Boggle()
