"""These questions are about the stored days."""

import json
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, exists, select, union

from archive.days.tables import calendar_days, calendars, day_changes, day_undos, vetoes
from archive.days.values import Calendar, Day, Reason, Undo, Wishes, Words

_calendar = calendars.c
_day = calendar_days.c
_STORED = select(_calendar.game, _day.day, _day.puzzle).join(calendar_days, _day.calendar_id == _calendar.id)


def all_calendars(connection: Connection, game: str | None = None) -> list[Calendar]:
    """The retired ones are among them."""
    rows = connection.execute(select(calendars).order_by(_calendar.id)).mappings()
    return [Calendar(**row) for row in rows if game in (None, row["game"])]


def days(
    connection: Connection, calendar: Calendar, first: date = date.min, last: date = date.max
) -> dict[date, Day]:
    """The oldest comes first."""
    query = select(calendar_days).where(_day.calendar_id == calendar.id, _day.day.between(first, last))
    return {row.day: _parsed(row) for row in connection.execute(query.order_by(_day.day))}


def puzzles(connection: Connection, calendar: Calendar) -> dict[date, str]:
    """The oldest comes first."""
    query = select(_day.day, _day.puzzle).where(_day.calendar_id == calendar.id).order_by(_day.day)
    return dict(connection.execute(query).all())


def themes(connection: Connection, calendar: Calendar) -> dict[date, tuple[str, Words]]:
    """Give each themed day's title, and the theme words that it holds."""
    query = select(_day.day, _day.theme, _day.theme_words).where(_day.calendar_id == calendar.id)
    return {day: (title, tuple(words.split())) for day, title, words in connection.execute(query) if title}


def has_days(connection: Connection, calendar: Calendar, after: date = date.min) -> bool:
    return bool(connection.scalar(select(exists().where(_day.calendar_id == calendar.id, _day.day > after))))


def lists_and_rules(connection: Connection, calendar: Calendar) -> set[tuple[str, str]]:
    """Give each pair of a list and rules that some day of the calendar was made with."""
    query = select(_day.word_list, _day.rules).where(_day.calendar_id == calendar.id).distinct()
    return {(word_list, rules) for word_list, rules in connection.execute(query)}


def lacking_levels(connection: Connection) -> set[int]:
    """Give the ids of the calendars that have a day whose level is not worked out."""
    return set(connection.scalars(select(_day.calendar_id).where(_day.level.is_(None)).distinct()))


def emptied(connection: Connection, calendar: Calendar) -> set[date]:
    """Give the published days that the editor has changed, and so may have left empty on purpose."""
    change = day_changes.c
    query = select(change.day).where(change.puzzle == calendar.game, change.was_published)
    return set(connection.scalars(query))


def vetoed(connection: Connection, calendar: Calendar) -> set[str]:
    return set(connection.scalars(select(vetoes.c.likeness).where(vetoes.c.calendar_id == calendar.id)))


def undo_of(connection: Connection, calendar: Calendar, when: date) -> Undo | None:
    query = select(day_undos).where(day_undos.c.calendar_id == calendar.id, day_undos.c.day == when)
    row = connection.execute(query).first()
    if row is None:
        return None
    return Undo(Reason(row.reason), _from_json(row.old_day) if row.old_day else None, row.partner)


def stored(connection: Connection) -> set[tuple[str, date, str]]:
    """Give the game, the date and the puzzle of every day of every calendar."""
    return {(game, when, puzzle) for game, when, puzzle in connection.execute(_STORED)}


def ever_stored(connection: Connection) -> set[tuple[str, date, str]]:
    """Give what `stored` gives, and also the days that are only on record."""
    on_record = select(*day_changes.c["puzzle", "day", "old_name"])
    return {(game, when, puzzle) for game, when, puzzle in connection.execute(union(_STORED, on_record))}


def _parsed(row: Row[Any]) -> Day:
    return Day(
        puzzle=row.puzzle,
        words=tuple(row.words.split()),
        bonus_words=tuple(row.bonus_words.split()),
        content=json.loads(row.content),
        word_list=row.word_list,
        rules=row.rules,
        source=row.source,
        wishes=Wishes.from_stored(json.loads(row.wishes)),
        level=row.level,
        theme=row.theme,
        theme_words=tuple(row.theme_words.split()),
    )


def _from_json(text: str) -> Day:
    fields = json.loads(text)
    words = {name: tuple(fields[name]) for name in ("words", "bonus_words", "theme_words")}
    return Day(**fields | words | {"wishes": Wishes.from_stored(fields["wishes"])})
