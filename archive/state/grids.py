"""Grid counts may have taken hours, so they are kept, and so are the shards of an unfinished one."""

from archive.db.grids import grid_counts, grid_mirror_counts, grid_shards, grid_word_counts
from archive.state.kept import Kept

_COUNTS = (grid_counts, grid_mirror_counts, grid_word_counts)
KEPT = (*(Kept(table, without=("grid_count",)) for table in _COUNTS), Kept(grid_shards))
