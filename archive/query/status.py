"""What the archive holds, and whether its jobs are keeping up."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from sqlalchemy import Connection, func, select

from archive import games
from archive.dates import days_from, helsinki_day
from archive.days import health
from archive.db import Archive, rounds, runs
from archive.db.runs import job_runs
from archive.query import bee, bee_days, boggle, grids, sanalouhos, words

GRACE = timedelta(hours=3)
"""How long after midnight in Helsinki the day's board may be missing."""


@dataclass(frozen=True)
class JobRun:
    job: str
    started_at: datetime
    finished_at: datetime | None
    status: str
    message: str


@dataclass(frozen=True)
class Status:
    word_lists: dict[str, int]
    """Each list's word count."""
    bee: list[bee.Build]
    grid_counts: list[grids.GridCount]
    sanalouhos_board_count: int
    boggle_board_count: int
    missing_days: list[date]
    unsolved_days: list[date]
    unconfirmed_days: list[date]
    last_runs: list[JobRun]
    is_overdue: bool
    is_healthy: bool
    doubtful_days: list[date] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What makes it unhealthy, besides failed runs."""
    bee_history_day_count: int = 0
    remarks: list[str] = field(default_factory=list)
    """What is amiss, but needs no haste."""


def status(archive: Archive, now: datetime) -> Status:
    jobs = last_runs(archive)
    with archive.reading() as connection:
        boards = sanalouhos.boards(connection)
        stored = {board.day for board in boards}
        since, due = sanalouhos.first_scraped_day(connection), helsinki_day(now - GRACE)
        first, last = (
            (since, due) if since else (min(stored, default=date.max), max(stored, default=date.min))
        )
        missing = [day for day in days_from(first, last) if day not in stored]
        sound = {board.day for board in boards if not board.is_doubtful}
        is_overdue = since is not None and since <= due and not sound & {due, helsinki_day(now)}
        problems = [
            *archive.obstacles(),
            *_stopped(connection, jobs, now),
            *health.problems(connection, now),
            *(line for game in games.every_game() for line in game.problems(connection, now)),
        ]
        problems += ["The scrape is overdue."] if is_overdue else []
        return Status(
            word_lists={found.name: found.word_count for found in words.stored_lists(connection)},
            bee=bee.builds(connection),
            grid_counts=grids.counts(connection),
            sanalouhos_board_count=len(boards),
            boggle_board_count=sum(boggle.collections(connection).values()),
            missing_days=missing,
            unsolved_days=[board.day for board in boards if board.counts is None],
            unconfirmed_days=[board.day for board in boards if not board.is_confirmed],
            last_runs=jobs,
            is_overdue=is_overdue,
            is_healthy=not problems and all(run.status != runs.FAILED for run in jobs),
            doubtful_days=sorted(stored - sound),
            problems=problems,
            bee_history_day_count=bee_days.real_day_count(connection),
            remarks=[
                *health.remarks(connection, now),
                *(line for game in games.every_game() for line in game.remarks(connection, now)),
            ],
        )


def _stopped(connection: Connection, jobs: list[JobRun], now: datetime) -> Iterator[str]:
    is_counting = any((run.job, run.status) == ("grids", runs.RUNNING) for run in jobs)  # that may take hours
    if (last := rounds.stopped_since(connection, now)) and not is_counting:
        yield (
            f"The scheduler has made no round since {last:%Y-%m-%d %H:%M} UTC. "
            "If it is meant to stay off, run: puzzle-archive schedule --retire"
        )


def last_runs(archive: Archive) -> list[JobRun]:
    """Each job's last run. A killed run could not record its end, but nobody holds its lock."""
    run = job_runs.c
    with archive.reading() as connection:
        running = connection.execute(select(run.id, run.lock_name).where(runs.IS_RUNNING)).all()
    unlocked = {run_id for run_id, lock_name in running if not archive.is_locked(lock_name)}
    # Read again, since a run may have ended well in between.
    query = select(run.id, run.job, run.started_at, run.finished_at, run.status, run.message)
    query = query.where(run.id.in_(select(func.max(run.id)).group_by(run.job))).order_by(run.job)
    with archive.reading() as connection:
        found = {run_id: JobRun(*row) for run_id, *row in connection.execute(query)}
    return [
        replace(last, status=runs.INTERRUPTED) if run_id in unlocked and last.status == runs.RUNNING else last
        for run_id, last in found.items()
    ]
