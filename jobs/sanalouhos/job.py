"""A round scrapes the real game's boards, unless the archive makes its own."""

from typing import TYPE_CHECKING

from sqlalchemy import Connection
from typing_extensions import override

from archive.db import Archive
from archive.words import FINNISH
from jobs.games import Job
from jobs.sanalouhos import days, solve
from jobs.words.resolve import Choice

if TYPE_CHECKING:
    from jobs.scheduler import Plan


class SanalouhosJob(Job):
    goes_first = True
    shares_the_answers_folder = True

    @override
    def starts_a_calendar(self, plan: "Plan") -> bool:
        return plan.makes_boards

    @override
    def list_for(self, typed: str | None) -> Choice:
        return Choice(typed or "kotus", FINNISH)

    @override
    def catch_up(self, archive: Archive, plan: "Plan") -> None:
        if not plan.makes_boards:
            days.catch_up(archive, self.list_for(None), plan.site, plan.since)

    @override
    def solve_again(self, archive: Archive) -> None:
        solve.refresh(archive)

    @override
    def recompute(self, connection: Connection) -> None:
        solve.recompute(connection)


JOB = SanalouhosJob("sanalouhos")
