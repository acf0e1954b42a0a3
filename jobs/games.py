"""What a game may do besides keeping its days: in a round, after a change to a list, and after a restore."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive import games
from archive.db import Archive
from archive.export.changes import Exported
from archive.words import WordList
from jobs import export
from jobs.runtime.runs import Run
from jobs.words.resolve import Choice

if TYPE_CHECKING:
    from jobs.scheduler import Plan


class Job:
    """A game that needs none of this has no job of its own."""

    goes_first = False
    """Whether a round must not let it wait."""
    shares_the_answers_folder = False
    """If not, a round puts its answer files in a folder with its name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def starts_a_calendar(self, plan: "Plan") -> bool:
        """Whether a round gives it days, although it has none yet."""
        return self.name in (plan.jobs or ())

    def list_for(self, typed: str | None) -> Choice:
        """What `--words` means for its puzzles. None is the list that such a calendar begins with."""
        return Choice(typed)

    def catch_up(self, archive: Archive, plan: "Plan") -> None:
        """Its own work in a round."""

    def prepare(self, archive: Archive, run: Run, word_list: str, rules: str) -> None:
        """Store what its setter needs. The caller holds the lists' lock."""

    def export_answers(
        self, archive: Archive, path: Path, file_format: str, wanted: export.Wanted
    ) -> Exported:
        return export.day_answers(archive, path, games.daily(self.name), file_format, wanted)

    def rebuild(self, connection: Connection, list_id: int, word_list: WordList) -> None:
        """In the transaction that changes a list."""

    def solve_again(self, archive: Archive) -> None:
        """After that transaction, and whenever a kill may have come between."""

    def forget(self, connection: Connection, list_id: int) -> None:
        """Remove what was made from a list that is being removed."""

    def recompute(self, connection: Connection) -> None:
        """Fill its computed tables after a restore."""


def job_of(game: str) -> Job:
    module = games.LISTINGS[game].job
    job: Job = import_module(module).JOB if module else Job(game)
    return job


def every_job() -> list[Job]:
    return sorted(map(job_of, games.LISTINGS), key=lambda job: not job.goes_first)
