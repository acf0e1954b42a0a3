"""The Bee stores every puzzle of a list, and picks its days among them."""

from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection
from typing_extensions import override

from archive.bee import tables
from archive.db import Archive
from archive.export.changes import Exported
from archive.words import WordList
from jobs.bee import answers, build
from jobs.export import Wanted
from jobs.games import Job
from jobs.runtime.runs import Run

if TYPE_CHECKING:
    from jobs.scheduler import Plan


class BeeJob(Job):
    shares_the_answers_folder = True

    @override
    def starts_a_calendar(self, plan: "Plan") -> bool:
        return True

    @override
    def prepare(self, archive: Archive, run: Run, word_list: str, rules: str) -> None:
        build.ensure_built(archive, run, word_list, [rules])

    @override
    def export_answers(self, archive: Archive, path: Path, file_format: str, wanted: Wanted) -> Exported:
        return answers.export_every_puzzle(archive, path, file_format, wanted)

    @override
    def rebuild(self, connection: Connection, list_id: int, word_list: WordList) -> None:
        if builds := build.generate(word_list, build.stored_variants(connection, word_list.name)):
            tables.remove_builds(connection, list_id)
            build.write(connection, list_id, builds)

    @override
    def forget(self, connection: Connection, list_id: int) -> None:
        tables.remove_builds(connection, list_id)

    @override
    def recompute(self, connection: Connection) -> None:
        build.recompute(connection)


JOB = BeeJob("bee")
