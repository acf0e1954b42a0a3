"""After a restore, the crossword's clues get their rows again."""

from sqlalchemy import Connection
from typing_extensions import override

from archive.crossword.game import GAME
from archive.crossword.tables import save_clues
from archive.days import calendars, queries
from jobs.games import Job


class CrosswordJob(Job):
    @override
    def recompute(self, connection: Connection) -> None:
        save_clues(connection, queries.days(connection, calendars.of(connection, GAME)))


JOB = CrosswordJob("crossword")
