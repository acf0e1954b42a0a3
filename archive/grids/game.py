"""The grids have no days. Their counts may have taken hours, so those are kept, and so are unfinished
ones."""

from typing_extensions import override

from archive.export.site.pages import MenuEntry, Pages, Source
from archive.games import Game, Names
from archive.grids.pages import add_pages
from archive.grids.tables import grid_counts, grid_mirror_counts, grid_shards, grid_word_counts
from archive.state.kept import Kept
from archive.translation import translatable


class Grids(Game):
    name = "grids"
    names = Names(
        translatable("Crossword grids"),
        translatable("Grids"),
        translatable("How many crossword grids there are, and what they look like."),
    )
    kept = (
        *(
            Kept(table, without=("grid_count",))
            for table in (grid_counts, grid_mirror_counts, grid_word_counts)
        ),
        Kept(grid_shards),
    )

    @override
    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        return add_pages(pages, source)


GAME = Grids()
