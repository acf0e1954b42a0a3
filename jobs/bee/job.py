"""The Bee stores every puzzle of a list, and picks its days among them."""

from pathlib import Path

from sqlalchemy import Connection
from typing_extensions import override

from archive.bee import queries, tables
from archive.db import Archive, settings
from archive.export.changes import Exported
from archive.stored_words import StoredList
from archive.words import WordList
from jobs import lists
from jobs.bee import answers, build, default_list
from jobs.export import Wanted
from jobs.games import Job, NewDefault
from jobs.rounds import Plan
from jobs.runtime.runs import Run
from jobs.words import store
from jobs.words.resolve import Choice


class BeeJob(Job):
    shares_the_answers_folder = True

    @override
    def starts_a_calendar(self, plan: Plan) -> bool:
        return True

    @override
    def catch_up(self, archive: Archive, plan: Plan) -> None:
        """The round's list and rules are those of the lookup and the answer files."""
        if plan.word_list or plan.rules:
            with lists.using(archive, Choice(plan.word_list)) as choice:
                build.build(archive, choice, [plan.rules or "online"], is_quiet=True)

    @override
    def take_up_default(self, archive: Archive, run: Run, new: NewDefault) -> None:
        default_list.take_up(archive, run, new)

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
    def forget(self, connection: Connection, removed: StoredList) -> None:
        """If it was the default list, the first that is still built takes its place."""
        tables.remove_builds(connection, removed.id)
        first_built = min(queries.builds(connection), key=lambda built: built.id, default=None)
        if first_built and settings.get(connection, settings.DEFAULT_WORD_LIST) is None:
            store.set_default(connection, first_built.word_list)

    @override
    def recompute(self, connection: Connection) -> None:
        build.recompute(connection)


JOB = BeeJob("bee")
