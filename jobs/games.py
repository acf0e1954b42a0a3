"""A game may do these things besides keeping its days: in a round, as a list changes, and after a restore."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from archive import games
from archive.db import Archive
from archive.export.changes import Exported
from archive.listings import LISTINGS
from archive.stored_words import StoredList
from archive.words import WordList
from jobs import export
from jobs.own_modules import own_module
from jobs.rounds import Plan
from jobs.runtime.runs import Run
from jobs.words.resolve import Choice


class NewDefault(NamedTuple):
    """This is what `words default` was told."""

    name: str
    rules: str | None = None
    keeps_days: bool | None = None
    replaces_day: bool = False


class Job:
    """A game that needs none of this has no job of its own."""

    first_list: str | None = None
    """A round begins its calendar with this list. None is the default list."""
    goes_first = False
    """A round must not let such a job wait."""
    shares_the_answers_folder = False
    """If it does not, a round puts its answer files in a folder with its name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def starts_a_calendar(self, plan: Plan) -> bool:
        """Tell whether a round gives it days, although it has none yet."""
        return self.name in (plan.jobs or ())

    def list_for(self, typed: str | None) -> Choice:
        """Say what `--words` means for its puzzles."""
        return Choice(typed)

    def catch_up(self, archive: Archive, plan: Plan) -> None:
        """Do its own work in a round."""

    def check_that_it_picks(self, connection: Connection) -> None:
        """Refuse, if its days are not the program's to pick."""

    def prepare(self, archive: Archive, run: Run, word_list: str, rules: str) -> None:
        """Store what its setter needs. The caller holds the lists' lock."""

    def export_answers(
        self, archive: Archive, path: Path, file_format: str, wanted: export.Wanted
    ) -> Exported:
        return export.day_answers(archive, path, games.daily(self.name), file_format, wanted)

    def take_up_default(self, archive: Archive, run: Run, new: NewDefault) -> None:
        """Act before a list becomes the default. The caller holds the lists' lock."""

    def rebuild(self, connection: Connection, list_id: int, word_list: WordList) -> None:
        """Act in the transaction that changes a list."""

    def solve_again(self, archive: Archive) -> None:
        """Act after that transaction, and whenever a kill may have come between."""

    def forget(self, connection: Connection, removed: StoredList) -> None:
        """Remove what was made from a list that is being removed."""

    def recompute(self, connection: Connection) -> None:
        """Fill its computed tables after a restore."""


def job_of(game: str) -> Job:
    module = own_module(game, "job")
    job: Job = module.JOB if module else Job(game)
    return job


def every_job() -> list[Job]:
    return sorted(map(job_of, LISTINGS), key=lambda job: not job.goes_first)
