"""A round scrapes the real game's boards, unless the archive makes its own."""

from sqlalchemy import Connection
from typing_extensions import override

from archive.db import Archive
from archive.words import FINNISH
from jobs.games import Job
from jobs.rounds import Plan
from jobs.sanalouhos import days, solve
from jobs.sanalouhos.sources import Host
from jobs.sanalouhos.store import refuse_to_mix
from jobs.words.resolve import Choice


class SanalouhosJob(Job):
    first_list = "kotus"
    goes_first = True
    shares_the_answers_folder = True

    @override
    def starts_a_calendar(self, plan: Plan) -> bool:
        return bool(plan.own.get("makes_boards"))

    @override
    def list_for(self, typed: str | None) -> Choice:
        return Choice(typed, FINNISH)

    @override
    def catch_up(self, archive: Archive, plan: Plan) -> None:
        if not self.starts_a_calendar(plan):
            days.catch_up(
                archive, self.list_for(self.first_list), plan.own.get("host") or Host(), plan.own.get("since")
            )

    @override
    def check_that_it_picks(self, connection: Connection) -> None:
        refuse_to_mix(connection, is_real=False)

    @override
    def solve_again(self, archive: Archive) -> None:
        solve.refresh(archive)

    @override
    def recompute(self, connection: Connection) -> None:
        solve.recompute(connection)


JOB = SanalouhosJob("sanalouhos")
