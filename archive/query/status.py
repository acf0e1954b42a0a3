"""What the archive holds, and whether its jobs are keeping up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import count
from typing import Any

from sqlalchemy import Connection, func, select

from archive import games, stored_words
from archive.days import calendars, health, queries
from archive.days.values import Calendar
from archive.db import Archive, rounds, runs
from archive.db.runs import job_runs
from archive.games import Holdings


@dataclass(frozen=True)
class JobRun:
    job: str
    started_at: datetime
    finished_at: datetime | None
    status: str
    message: str


@dataclass(frozen=True)
class GameDays:
    """This is how far a game's calendar reaches."""

    game: str
    day_count: int
    first_day: date | None
    last_day: date | None
    word_list: str | None
    days_ahead: int
    """So many days in a row have a puzzle, from today on."""


@dataclass(frozen=True)
class Status:
    """The facts that the games tell are its attributes too."""

    word_lists: dict[str, int]
    """This is each list's word count."""
    games: list[GameDays]
    retired_calendars: list[GameDays]
    holdings: list[Holdings]
    last_runs: list[JobRun]
    is_healthy: bool
    problems: list[str]
    """These make it unhealthy, besides failed runs."""
    remarks: list[str]
    """These are amiss, but need no haste."""

    @property
    def facts(self) -> dict[str, Any]:
        return {name: fact for one in self.holdings for name, fact in one.facts.items()}

    def __getattr__(self, name: str) -> Any:
        if "holdings" in vars(self) and name in self.facts:
            return self.facts[name]
        raise AttributeError(name)


def status(archive: Archive, now: datetime) -> Status:
    jobs = last_runs(archive)
    every_game = games.every_game()
    with archive.reading() as connection:
        problems = [
            *archive.obstacles(),
            *_stopped(connection, jobs, now),
            *health.problems(connection, now),
            *(line for game in every_game for line in game.problems(connection, now)),
        ]
        in_use = [calendars.of(connection, game) for game in games.daily_games()]
        retired = [calendar for calendar in queries.all_calendars(connection) if calendar.is_retired]
        return Status(
            word_lists={found.name: found.word_count for found in stored_words.stored_lists(connection)},
            games=[_days_of(connection, calendar, now) for calendar in in_use],
            retired_calendars=[_days_of(connection, calendar, now) for calendar in retired],
            holdings=[game.holdings(connection, now) for game in every_game],
            last_runs=jobs,
            is_healthy=not problems and all(run.status != runs.FAILED for run in jobs),
            problems=problems,
            remarks=[
                *health.remarks(connection, now),
                *(line for game in every_game for line in game.remarks(connection, now)),
            ],
        )


def _days_of(connection: Connection, calendar: Calendar, now: datetime) -> GameDays:
    dates = queries.puzzles(connection, calendar)
    today = calendars.today(connection, calendar, now)
    return GameDays(
        game=calendar.game,
        day_count=len(dates),
        first_day=min(dates, default=None),
        last_day=max(dates, default=None),
        word_list=calendar.word_list if calendar.id else None,
        days_ahead=next(ahead for ahead in count() if today + timedelta(ahead) not in dates),
    )


def _stopped(connection: Connection, jobs: list[JobRun], now: datetime) -> Iterator[str]:
    slow = {game.name for game in games.every_game() if game.may_work_for_hours}
    is_busy = any(run.job in slow and run.status == runs.RUNNING for run in jobs)
    if (last := rounds.stopped_since(connection, now)) and not is_busy:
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
