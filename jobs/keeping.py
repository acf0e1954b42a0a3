"""A round keeps each calendar filled."""

import logging

from archive.days import calendars, health, queries
from archive.db import Archive
from archive.errors import ArchiveError, InputError, MissingError
from archive.games import DailyGame
from jobs import editing
from jobs.games import job_of
from jobs.rounds import Plan
from jobs.runtime import clock

log = logging.getLogger(__name__)


def keep(archive: Archive, game: DailyGame, plan: Plan) -> None:
    """Fill as many of the coming days as can be. Fail if today stays empty."""
    with archive.reading() as connection:
        has_begun = calendars.of(connection, game) in calendars.picked(connection)
    job = job_of(game.name)
    if has_begun:
        request = editing.Request(game)
    elif job.starts_a_calendar(plan):
        rules = plan.rules if plan.rules in game.rule_sets else None
        request = editing.Request(game, plan.word_list, rules, first_list=job.first_list)
    else:
        return
    had_today = _has_today(archive, game)
    try:
        editing.plan(archive, request, editing.Planning(day_count=plan.plan_days, may_fall_short=True))
    except (InputError, MissingError) as error:  # its list may be gone, and its days still last
        if not had_today:
            raise
        log.warning("No more days could be planned. %s", error)
    if not had_today:
        _tell_how_it_went(archive, game)


def _tell_how_it_went(archive: Archive, game: DailyGame) -> None:
    """A calendar that lacked today has run dry, and may have a gap."""
    has_today = _has_today(archive, game)
    with archive.reading() as connection:
        calendar = calendars.of(connection, game)
        if not has_today:
            raise ArchiveError(health.none_for_today(connection, calendar, clock.now()))
        for remark in health.empty_days(connection, calendar, clock.now()):
            log.warning(remark)


def _has_today(archive: Archive, game: DailyGame) -> bool:
    with archive.reading() as connection:
        calendar = calendars.of(connection, game)
        today = calendars.today(connection, calendar, clock.now())
        return bool(queries.days(connection, calendar, today, today))
