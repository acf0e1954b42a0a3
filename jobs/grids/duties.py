"""What the grids offer to the scheduler."""

from archive.db import Archive
from jobs.grids import count


def catch_up(archive: Archive, *, grids_up_to: int, **_: object) -> None:
    count.count_squares(archive, grids_up_to)
