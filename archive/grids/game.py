"""The grids have no days. Their counts may have taken hours, so those are kept, even unfinished ones."""

from datetime import datetime

from sqlalchemy import Connection
from typing_extensions import override

from archive.export.site.pages import MenuEntry, Pages, Source
from archive.formatting import plural
from archive.games import Game, Holdings
from archive.grids import Size, queries
from archive.grids.pages import add_pages
from archive.grids.tables import grid_counts, grid_mirror_counts, grid_shards, grid_word_counts
from archive.listings import Names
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

    may_work_for_hours = True

    @override
    def holdings(self, connection: Connection, now: datetime) -> Holdings:
        counts = queries.counts(connection)
        sizes = [Size(row.height, row.width) for row in counts]
        lines = [f"Grids: {plural(len(counts), 'count')}, up to {max(sizes)}"] if counts else []
        return Holdings({"grid_counts": counts}, lines)

    @override
    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        return add_pages(pages, source)


GAME = Grids()
