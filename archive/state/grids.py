"""Grid counts may have taken hours, so they are kept, and so are the shards of an unfinished one."""

from archive.db.grids import grid_counts, grid_mirror_counts, grid_shards, grid_word_counts
from archive.state.kept import Kept

KEPT = tuple(map(Kept, (grid_counts, grid_mirror_counts, grid_word_counts, grid_shards)))
