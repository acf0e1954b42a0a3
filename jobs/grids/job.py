"""A round counts the small squares."""

from typing import TYPE_CHECKING

from typing_extensions import override

from archive.db import Archive
from jobs.games import Job
from jobs.grids import count

if TYPE_CHECKING:
    from jobs.scheduler import Plan


class GridsJob(Job):
    @override
    def catch_up(self, archive: Archive, plan: "Plan") -> None:
        count.count_squares(archive, plan.grids_up_to)


JOB = GridsJob("grids")
