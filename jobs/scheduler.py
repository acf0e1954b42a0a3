"""When jobs run. Each asks the archive what is missing, so a round can be repeated or skipped."""

import logging
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, timedelta
from functools import cache, partial
from typing import TYPE_CHECKING

from archive import games, gate
from archive.days import health, queries
from archive.db import Archive, rounds, settings
from archive.db.opening import Target, locate, open_archive, open_for_writing
from archive.errors import ArchiveError
from archive.export.changes import Exported
from archive.export.site.pages import Selection
from jobs import export, keeping, lists, state
from jobs.compiling import compiling_ahead
from jobs.days import publishing
from jobs.games import every_job, job_of
from jobs.rounds import Plan
from jobs.runtime import clock
from jobs.runtime.runs import describe, fail_if_any, record_failure, recorded

if TYPE_CHECKING:
    from apscheduler.schedulers.background import BackgroundScheduler

log = logging.getLogger(__name__)

EXPORT = "export"
STATE = "state"


def job_names() -> list[str]:
    return [*(job.name for job in every_job()), EXPORT]


def producers(plan: Plan) -> list[str]:
    return [job.name for job in every_job() if plan.wants(job.name)]


def exports(plan: Plan) -> list[str]:
    has_a_folder = plan.answers_folder or plan.site_folder
    return [EXPORT] if plan.wants(EXPORT) and has_a_folder else []


def closing(plan: Plan) -> list[str]:
    """Name what ends a round. The dump comes last, as an export notes the days that it publishes."""
    return [*exports(plan), STATE] if plan.state_folder else exports(plan)


def run_once(plan: Plan) -> dict[str, bool]:
    """One round, with the scrape first. Returns whether each job succeeded."""
    jobs = producers(plan) + closing(plan)
    with compiling_ahead(producers(plan)):
        _prepare(plan)
        return run_jobs(plan, jobs) if _begin_round(plan, jobs, None) else dict.fromkeys(jobs, False)


def run_until_stopped(plan: Plan) -> None:
    locate(plan.target, writable=True)  # a bad URL or a missing driver will not mend itself
    _prepare(plan)
    with _signals_stop(), ThreadPoolExecutor(1) as exporter:
        scheduler = make_scheduler(plan, lambda: exporter.submit(_run_in_thread, plan, closing(plan)))
        scheduler.start()
        log.info("Started: %s.", ", ".join(producers(plan) + closing(plan)))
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
        if _begin_round(plan, jobs or closing(plan), plan.interval):
            _run_in_thread(plan, jobs)
            request_export()

    for jobs in [[job] for job in producers(plan)] or [[]]:
        seconds = plan.interval.total_seconds()
        scheduler.add_job(run, "interval", [jobs], seconds=seconds, next_run_time=clock.now())
    return scheduler


def run_jobs(plan: Plan, jobs: list[str]) -> dict[str, bool]:
    """One job's failure is logged, and never stops the others."""
    succeeded = dict.fromkeys(jobs, False)
    opened = cache(partial(open_for_writing, plan.target))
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
        public = [folder for folder in (plan.site_folder, plan.answers_folder) if folder]
        gate.admit(plan.state_folder, gate.Audience.PRIVATE, soon_public=public)
        state.resume(open_for_writing(plan.target), plan.state_folder)
    if plan.trusts_clock:
        archive = open_for_writing(plan.target)
        publishing.take_back(archive)
        with archive.writing() as connection:
            settings.put(connection, settings.LAST_ROUND_DAY, clock.now().date().isoformat())


def _begin_round(plan: Plan, jobs: list[str], interval: timedelta | None) -> bool:
    """False if the clock is wrong. Each job has then failed."""
    with suppress(ArchiveError):  # the jobs will tell
        archive = open_for_writing(plan.target)
        now = clock.now()
        with archive.reading() as connection:
            wrong = health.clock_behind(connection, now) or health.clock_leapt(connection, now)
        if wrong:
            fault = f"{wrong} {publishing.TRUST}"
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
            keeping.keep(archive, game, plan)


def _export(archive: Archive, plan: Plan) -> None:
    """One folder's trouble does not hold up the other."""
    with recorded(archive, EXPORT) as run:
        troubles = {}
        for step in _export_steps(archive, plan):
            try:
                done = step()
            except ArchiveError as error:
                troubles[str(error)] = error
                continue
            if done.written or done.removed or done.changed_days:
                run.note(str(done))
        fail_if_any(list(troubles.values()))


def _export_steps(archive: Archive, plan: Plan) -> Iterator[Callable[[], Exported]]:
    wanted = export.Wanted(Selection(plan.word_list, plan.rules), is_scheduled=True)
    if plan.site_folder:
        yield partial(export.site, archive, plan.site_folder, wanted)
    if plan.answers_folder is None:
        return
    with archive.reading() as connection:
        begun = {calendar.game for calendar in queries.all_calendars(connection)}
    for game in games.daily_games():
        job = job_of(game.name)
        if job.shares_the_answers_folder:
            yield partial(job.export_answers, archive, plan.answers_folder, "text", wanted)
        elif game.name in begun:
            yield partial(job.export_answers, archive, plan.answers_folder / game.name, "text", wanted)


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
