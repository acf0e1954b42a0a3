"""What `status` says of the Bee."""

from collections.abc import Iterator
from datetime import date, datetime

from sqlalchemy import Connection

from archive.bee import solve
from archive.bee.judging import Judge
from archive.bee.picking import standards
from archive.db.bee_days import Series
from archive.levels import ANY
from archive.query import bee_days, calendars, words
from archive.query.bee_picks import picker


def problems(connection: Connection, now: datetime) -> Iterator[str]:
    today, scheduled = calendars.today(connection, "bee", now), calendars.scheduled(connection, "bee")
    all_series = bee_days.series_of(connection)
    for series in all_series:
        for day, entry in bee_days.entries(connection, series, today, date.max).items():
            if entry.is_set_by_hand and (faults := solve(entry.name, entry.words, series.rules).faults):
                yield (
                    f"The Bee of {day} from {series.word_list}, {entry.name}, was set by hand and is no "
                    f"longer valid: {'; '.join(faults)}. Use bee set or bee veto."
                )
    usual = Series(words.default_name(connection), "online")
    series = Series(scheduled.word_list, scheduled.rules) if scheduled else usual
    if (scheduled or usual in all_series) and _has_run_out(connection, series, today):
        yield (
            f"There is no Bee for today, {today}, as {series.word_list} has no puzzle left. "
            "Add words to it, or go on with another list: puzzle-archive words default NAME --keep-days"
        )


def remarks(connection: Connection, now: datetime) -> Iterator[str]:
    for series in bee_days.series_of(connection):
        if days := bee_days.answerless(connection, series):
            yield (
                f"The Bee of {', '.join(map(str, days))} from {series.word_list} has no answers, and is not "
                "published. Add that list again, or use bee remove."
            )


def _has_run_out(connection: Connection, series: Series, today: date) -> bool:
    stored = words.find(connection, series.word_list)
    if stored is None or bee_days.entries(connection, series, today, today):
        return False
    found = picker(connection, series, Judge(words.load(connection, stored), {}, series.rules))
    return found is not None and found.pick(None, standards(), ANY) is None
