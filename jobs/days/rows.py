"""Write the rows of calendars and days. Only `jobs.days` may import this."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, func, select

from archive.days.tables import calendar_days, calendar_words, calendars, day_changes, day_undos, vetoes
from archive.days.values import BY_THE_EDITOR, Calendar, Change, Day, Reason
from archive.db.bulk import insert_rows
from archive.formatting import to_json


def add_calendar(connection: Connection, calendar: Calendar) -> Calendar:
    """Return it with its id."""
    added = replace(calendar, id=(connection.scalar(select(func.max(calendars.c.id))) or 0) + 1)
    connection.execute(calendars.insert().values(asdict(added)))
    return added


def update_calendar(connection: Connection, calendar: Calendar, **values: Any) -> Calendar:
    connection.execute(calendars.update().where(calendars.c.id == calendar.id).values(values))
    return replace(calendar, **values)


def remove_calendar(connection: Connection, calendar: Calendar) -> None:
    for table in (calendar_words, calendar_days, day_undos, vetoes):
        connection.execute(table.delete().where(table.c.calendar_id == calendar.id))
    connection.execute(calendars.delete().where(calendars.c.id == calendar.id))


def save_days(connection: Connection, calendar: Calendar, days: Mapping[date, Day | None]) -> None:
    """None empties a day."""
    for table in (calendar_words, calendar_days):
        connection.execute(table.delete().where(table.c.calendar_id == calendar.id, table.c.day.in_(days)))
    filled = {when: day for when, day in days.items() if day}
    rows = ((calendar.id, when.isoformat(), *_row(day)) for when, day in filled.items())
    insert_rows(connection, calendar_days, rows)
    save_words(connection, calendar, filled)


def save_words(connection: Connection, calendar: Calendar, days: Mapping[date, Day]) -> None:
    def rows() -> Iterator[tuple[int, str, str, bool]]:
        for when, day in days.items():
            text = when.isoformat()
            bonus = set(day.bonus_words)
            yield from ((calendar.id, text, word, word in bonus) for word in day.words)

    insert_rows(connection, calendar_words, rows())


def save_vetoes(connection: Connection, calendar: Calendar, likenesses: Iterable[str]) -> None:
    stored = connection.scalars(select(vetoes.c.likeness).where(vetoes.c.calendar_id == calendar.id))
    insert_rows(connection, vetoes, [(calendar.id, new) for new in sorted({*likenesses} - {*stored})])


def lift_veto(connection: Connection, calendar: Calendar, likeness: str) -> None:
    connection.execute(
        vetoes.delete().where(vetoes.c.calendar_id == calendar.id, vetoes.c.likeness == likeness)
    )


def save_undos(connection: Connection, calendar: Calendar, changes: Sequence[Change], today: date) -> None:
    """Keep what the editor's changes replaced. Whatever else changes a day's puzzle ends its undo."""
    undo = day_undos.c
    dates = [change.when for change in changes if change.reason in BY_THE_EDITOR or not _keeps_undo(change)]
    is_over = undo.day.in_(dates) | undo.partner.in_(dates) | (undo.day <= today)
    connection.execute(day_undos.delete().where(undo.calendar_id == calendar.id, is_over))
    if any(change.when <= today for change in changes if change.reason == Reason.MOVED):
        return
    rows = [
        {
            "day": change.when,
            "reason": str(change.reason),
            "old_day": change.before and _as_json(change.before),
            "partner": _partner_of(change, changes),
        }
        for change in changes
        if change.reason in BY_THE_EDITOR and change.when > today
    ]
    if rows:
        connection.execute(day_undos.insert().values(calendar_id=calendar.id), rows)


def _as_json(day: Day) -> str:
    return to_json(vars(day) | {"wishes": day.wishes.as_stored()}, compact=True)


def _keeps_undo(change: Change) -> bool:
    return change.keeps_puzzle and change.reason != Reason.UNDONE


def _partner_of(change: Change, changes: Iterable[Change]) -> date | None:
    if change.reason != Reason.MOVED:
        return None
    return next((other.when for other in changes if other is not change), None)


def record(connection: Connection, calendar: Calendar, changes: Iterable[Change], now: datetime) -> None:
    """Keep what a day had, unless it only got its first words, or other words before it was published."""
    rows = [
        {
            "day": change.when,
            "rules": old.rules,
            "reason": str(change.reason),
            "was_published": change.was_published,
            "old_name": old.puzzle,
            "new_name": change.after and change.after.puzzle,
            "old_words": " ".join(old.words),
            "old_content": to_json(old.content, compact=True),
        }
        for change in changes
        if (old := change.before) and (not change.keeps_puzzle or (change.was_published and old.words))
    ]
    where = {"puzzle": calendar.game, "word_list": calendar.word_list}
    if rows:
        connection.execute(day_changes.insert().values(**where, changed_at=now), rows)


def _row(day: Day) -> tuple[str | None, ...]:
    wishes = to_json(day.wishes.as_stored(), compact=True)
    texts = (wishes, to_json(day.content, compact=True), " ".join(day.words), " ".join(day.bonus_words))
    return (
        day.puzzle,
        day.level,
        day.source,
        day.word_list,
        *texts,
        day.rules,
        day.theme,
        " ".join(day.theme_words),
    )
