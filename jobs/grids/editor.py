"""These methods of `Editor` count grids."""

from collections.abc import Iterable

from archive.grids import KINDS, ROTATIONAL, Size
from archive.grids.queries import GridCount, WordCount
from archive.text import several
from jobs.common_editor import CommonEditor
from jobs.grids import count
from jobs.grids.shards import Workers


class GridsEditor(CommonEditor):
    def count_grids(
        self,
        size: Size | int | str,
        kinds: Iterable[str] = KINDS,
        symmetry: str = ROTATIONAL,
        workers: Workers | None = None,
    ) -> list[GridCount]:
        return count.count(self.archive, _size(size), list(dict.fromkeys(several(kinds))), workers, symmetry)

    def count_grids_by_words(
        self, size: Size | int | str, kinds: Iterable[str] = KINDS, workers: Workers | None = None
    ) -> list[WordCount]:
        return count.count_by_words(self.archive, _size(size), list(dict.fromkeys(several(kinds))), workers)

    def count_squares(self, largest: int = count.BUILT_SQUARES) -> list[GridCount]:
        return count.count_squares(self.archive, largest)


def _size(given: Size | int | str) -> Size:
    return Size(*given) if isinstance(given, tuple) else Size.parse(str(given))


EDITOR = GridsEditor
