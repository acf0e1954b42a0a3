"""A round counts the small squares."""

from typing_extensions import override

from archive.db import Archive
from jobs.games import Job
from jobs.grids import count
from jobs.rounds import Plan


class GridsJob(Job):
    @override
    def catch_up(self, archive: Archive, plan: Plan) -> None:
        count.count_squares(archive, plan.own.get("grids_up_to", count.BUILT_SQUARES))


JOB = GridsJob("grids")
