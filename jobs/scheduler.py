"""When jobs run. Each asks the archive what is missing, so a round can be repeated or skipped."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, timedelta
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from archive import games
from archive.days import queries
from archive.db import Archive, rounds, settings
from archive.db.opening import Target, locate, open_archive, open_for_writing
from archive.errors import ArchiveError
from archive.export.ownership import refuse_where_published
from jobs import export, lists, state
from jobs.days import keeping
from jobs.games import every_job, job_of
from jobs.runtime import clock
from jobs.runtime.runs import describe, fail_if_any, record_failure, recorded
from jobs.sanalouhos.sources import Host

if TYPE_CHECKING:
    from apscheduler.schedulers.background import BackgroundScheduler

log = logging.getLogger(__name__)

EXPORT, STATE = "export", "state"


def job_names() -> list[str]:
    return [*(job.name for job in every_job()), EXPORT]


@dataclass(frozen=True)
class Plan:
    target: Target
    jobs: tuple[str, ...] | None = None
    """None is all of them, but no game begins its calendar for that alone."""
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
    trusts_clock: bool = False

    @property
    def producers(self) -> list[str]:
        return [job for job in job_names() if job != EXPORT and self._wants(job)]

    @property
    def exports(self) -> list[str]:
        return [EXPORT] if self._wants(EXPORT) and (self.answers_folder or self.site_folder) else []

    @property
    def closing(self) -> list[str]:
        """What ends a round. The dump comes last, as an export notes the days that it publishes."""
        return [*self.exports, STATE] if self.state_folder else self.exports

    def _wants(self, job: str) -> bool:
        return self.jobs is None or job in self.jobs


def run_once(plan: Plan) -> dict[str, bool]:
    """One round, with the scrape first. Returns whether each job succeeded."""
    _prepare(plan)
    jobs = plan.producers + plan.closing
    return run_jobs(plan, jobs) if _begin_round(plan, jobs, None) else dict.fromkeys(jobs, False)


def run_until_stopped(plan: Plan) -> None:
    locate(plan.target, writable=True)  # a bad URL or a missing driver will not mend itself
    _prepare(plan)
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
        if _begin_round(plan, jobs or plan.closing, plan.interval):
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
        settings.put(connection, settings.LAST_ROUND_DAY, None)


def _prepare(plan: Plan) -> None:
    """If this fails, no job may run: an empty archive would publish an empty site."""
    if plan.state_folder:
        refuse_where_published(plan.state_folder, plan.site_folder, plan.answers_folder)
        state.resume(open_for_writing(plan.target), plan.state_folder)
    if plan.trusts_clock:
        keeping.trust_clock(open_for_writing(plan.target))


def _begin_round(plan: Plan, jobs: list[str], interval: timedelta | None) -> bool:
    """False if the clock is wrong. Each job has then failed."""
    with suppress(ArchiveError):  # the jobs will tell
        archive, now = open_for_writing(plan.target), clock.now()
        if fault := keeping.clock_fault(archive):
            log.error(fault)
            for job in jobs:
                with suppress(ArchiveError):
                    record_failure(archive, job, ArchiveError(fault), now)
            return False
        with archive.writing() as connection:
            rounds.record(connection, now, interval)
    return True


def _run_in_thread(plan: Plan, jobs: list[str]) -> None:
    with suppress(KeyboardInterrupt):
        run_jobs(plan, jobs)


def _do(job: str, archive: Archive, plan: Plan) -> None:
    if job == STATE and plan.state_folder:
        with recorded(archive, STATE):
            state.dump(archive, plan.state_folder)
    elif job == EXPORT:
        lists.follow(archive)
        _export(archive, plan)
    else:
        with lists.following(archive):
            job_of(job).catch_up(archive, plan)
        if isinstance(game := games.load(job), games.DailyGame):
            _keep_calendars(archive, game, plan)


def _keep_calendars(archive: Archive, game: games.DailyGame, plan: Plan) -> None:
    """One calendar's trouble does not hold up the others."""
    troubles = []
    for which in keeping.wanted_calendars(archive, game, plan):
        try:
            with lists.using(archive, which.choice) if plan.word_list else nullcontext():
                keeping.keep(archive, which, plan.plan_days)
        except ArchiveError as error:
            troubles.append(error)
    fail_if_any(troubles)


def _export(archive: Archive, plan: Plan) -> None:
    """One folder's trouble does not hold up the other."""
    wanted = export.Wanted(plan.word_list, plan.rules or "online", is_scheduled=True)
    steps = [partial(export.site, archive, plan.site_folder, wanted)] if plan.site_folder else []
    for game in games.daily_games() if plan.answers_folder else ():
        job, folder = job_of(game.name), Path(plan.answers_folder or "")
        with archive.reading() as connection:
            is_due = job.shares_the_answers_folder or queries.all_calendars(connection, game.name)
        if is_due:
            path = folder if job.shares_the_answers_folder else folder / game.name
            steps.append(partial(job.export_answers, archive, path, "text", wanted))
    with recorded(archive, EXPORT) as run:
        troubles = {}
        for step in steps:
            try:
                if (done := step()).written or done.removed or done.changed_days:
                    run.note(str(done))
            except ArchiveError as error:
                troubles[str(error)] = error
        fail_if_any(list(troubles.values()))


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
