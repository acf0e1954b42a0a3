"""The calendars, their days, and the one record of changed days."""

from sqlalchemy import Boolean, Column, Integer, Table, UniqueConstraint

from archive.db.schema import TEXT, DayText, Kind, UtcTime, key, required, tables, view

calendars = Table(
    "calendars",
    tables,
    Column("id", Integer, primary_key=True, autoincrement=False),
    *(required(name, TEXT) for name in ("game", "word_list", "rules", "time_zone")),
    Column("exported_until", DayText),
    required("followed_digest", TEXT),
    Column("followed_on", DayText),
    required("is_retired", Boolean),
    UniqueConstraint("game", "word_list", "rules"),
)

calendar_days = Table(
    "calendar_days",
    tables,
    key("calendar_id", Integer),
    key("day", DayText),
    required("puzzle", TEXT),
    Column("level", TEXT),  # null until it is worked out
    *(required(name, TEXT) for name in ("source", "word_list", "wishes", "content", "words", "bonus_words")),
    required("rules", TEXT),
    Column("theme", TEXT),
    required("theme_words", TEXT),
)

# The days' words again, a row for each, for the views.
calendar_words = Table(
    "calendar_words",
    tables,
    key("calendar_id", Integer),
    key("day", DayText),
    key("word", TEXT),
    required("is_bonus", Boolean),
    sqlite_with_rowid=False,
)

vetoes = Table("vetoes", tables, key("calendar_id", Integer), key("likeness", TEXT))

day_undos = Table(
    "day_undos",
    tables,
    key("calendar_id", Integer),
    key("day", DayText),
    required("reason", TEXT),
    Column("old_day", TEXT),  # as JSON, and null for an empty day
    Column("partner", DayText),
)

day_changes = Table(
    "day_changes",
    tables,
    key("id", Integer),
    *(required(name, TEXT) for name in ("puzzle", "word_list", "rules")),  # the first is the game
    required("day", DayText),
    required("reason", TEXT),
    required("was_published", Boolean),
    required("old_name", TEXT),
    Column("new_name", TEXT),
    required("old_words", TEXT),
    required("changed_at", UtcTime),
    required("old_content", TEXT),
)

_DAY: dict[str, Kind] = {"game": TEXT, "word_list": TEXT, "rules": TEXT, "day": DayText}
view("days", **_DAY, puzzle=TEXT, level=TEXT, is_retired=Boolean, theme=TEXT)
view("day_words", **_DAY, word=TEXT, is_bonus=Boolean)
