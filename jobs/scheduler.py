"""When jobs run. Each asks the archive what is missing, so a round can be repeated or skipped."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, timedelta
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from archive.db import Archive, calendars, rounds, settings
from archive.db.opening import Target, locate, open_archive, open_for_writing
from archive.errors import ArchiveError
from archive.puzzles import modules
from jobs import export, lists, state
from jobs.runtime import clock
from jobs.runtime.runs import describe, record_failure, recorded
from jobs.sanalouhos.sources import Host
from jobs.words.resolve import Choice

if TYPE_CHECKING:
    from apscheduler.schedulers.background import BackgroundScheduler

log = logging.getLogger(__name__)

EXPORT, STATE = "export", "state"
_DUTIES = {puzzle: duties for puzzle, duties in modules(lists.DUTIES).items() if hasattr(duties, "catch_up")}
JOBS = (*_DUTIES, EXPORT)


@dataclass(frozen=True)
class Plan:
    target: Target
    jobs: tuple[str, ...] = JOBS
    site: Host = field(default_factory=Host)
    since: date | None = None
    grids_up_to: int = 15
    answers_folder: Path | None = None
    site_folder: Path | None = None
    interval: timedelta = timedelta(hours=1)
    word_list: str | None = None
    rules: str | None = None
    plan_days: int = 1
    makes_boards: bool = False
    state_folder: Path | None = None

    @property
    def producers(self) -> list[str]:
        return [job for job in JOBS if job in self.jobs and job != EXPORT]

    @property
    def exports(self) -> list[str]:
        return [EXPORT] if EXPORT in self.jobs and (self.answers_folder or self.site_folder) else []

    @property
    def closing(self) -> list[str]:
        """What ends a round. The dump comes last, as an export may note that a day has come."""
        return self.exports + [STATE] * bool(self.state_folder)


def run_once(plan: Plan) -> dict[str, bool]:
    """One round, with the scrape first. Returns whether each job succeeded."""
    _resume(plan)
    _record_round(plan, None)
    return run_jobs(plan, plan.producers + plan.closing)


def run_until_stopped(plan: Plan) -> None:
    locate(plan.target, writable=True)  # a bad URL or a missing driver will not mend itself
    _resume(plan)
    with _signals_stop(), ThreadPoolExecutor(1) as exporter:
        scheduler = make_scheduler(plan, lambda: exporter.submit(_run_in_thread, plan, plan.closing))
        scheduler.start()
        log.info("Started: %s.", ", ".join(plan.producers + plan.closing))
        while not clock.stopping.is_set():  # `wait` takes a lock that the signal handler needs too
            time.sleep(0.2)
        scheduler.shutdown()
    log.info("Stopped.")


def make_scheduler(plan: Plan, request_export: Callable[[], object]) -> "BackgroundScheduler":
    """Each job has a thread of its own, so that none delays the scrape, and ends by requesting the export.

    An interval in UTC knows no daylight saving, where a daily time in Helsinki would skip or repeat a day.
    """
    from apscheduler.schedulers.background import BackgroundScheduler

    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # a count that outlasts the hour is no news
    defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults=defaults)

    def run(jobs: list[str]) -> None:
        _record_round(plan, plan.interval)
        _run_in_thread(plan, jobs)
        request_export()

    for jobs in [[job] for job in plan.producers] or [[]]:
        seconds = plan.interval.total_seconds()
        scheduler.add_job(run, "interval", [jobs], seconds=seconds, next_run_time=clock.now())
    return scheduler


def run_jobs(plan: Plan, jobs: list[str]) -> dict[str, bool]:
    """One job's failure is logged, and never stops the others."""
    succeeded, opened = dict.fromkeys(jobs, False), cache(partial(open_for_writing, plan.target))
    for job in jobs:
        clock.check_stop()
        started = clock.now()
        try:
            _do(job, opened(), plan)
            succeeded[job] = True
        except Exception as error:
            is_a_bug = not isinstance(error, ArchiveError | OSError)
            log.error("The %s job failed: %s", job, describe(error), exc_info=is_a_bug)
            with suppress(ArchiveError):
                record_failure(opened(), job, error, started)
    return succeeded


def retire(target: Target) -> None:
    """Let `status` expect no more rounds, until the scheduler next runs."""
    open_archive(target)  # a mistyped --db must not pass
    with open_for_writing(target).writing() as connection:
        settings.put(connection, settings.ROUNDS, None)
        calendars.unschedule(connection)


def _resume(plan: Plan) -> None:
    """If this fails, no job may run: an empty archive would publish an empty site."""
    if plan.state_folder:
        state.resume(open_for_writing(plan.target), plan.state_folder)


def _record_round(plan: Plan, interval: timedelta | None) -> None:
    with suppress(ArchiveError), open_for_writing(plan.target).writing() as connection:  # the jobs will tell
        rounds.record(connection, clock.now(), interval)


def _run_in_thread(plan: Plan, jobs: list[str]) -> None:
    with suppress(KeyboardInterrupt):
        run_jobs(plan, jobs)


def _do(job: str, archive: Archive, plan: Plan) -> None:
    if job == STATE and plan.state_folder:
        with recorded(archive, STATE):
            state.dump(archive, plan.state_folder)
    elif job == EXPORT:
        lists.follow(archive)
        export.catch_up(
            archive, plan.answers_folder, plan.site_folder, plan.word_list, plan.rules or "online"
        )
    else:
        uses_words = hasattr(_DUTIES[job], "USES_WORDS_OPTION")
        with lists.using(archive, Choice(plan.word_list)) if uses_words else lists.following(archive):
            _DUTIES[job].catch_up(archive, **vars(plan))


@contextmanager
def _signals_stop() -> Iterator[None]:
    earlier = {
        number: signal.signal(number, lambda *_: clock.stopping.set())
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
        clock.stopping.clear()
