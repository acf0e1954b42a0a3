"""Give each game one calendar, each day its rules, a theme and an undo, and SQL the clues."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


class Declared(sa.types.UserDefinedType[str]):
    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **_: Any) -> str:
        return self.name


TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DAY = sa.Date().with_variant(Declared("DATE_TEXT"), "sqlite")

OF_DAYS = "FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id"
OF_WORDS = f"""{OF_DAYS}
    JOIN calendar_words AS answer ON answer.calendar_id = stored.calendar_id AND answer.day = stored.day"""
# Trimming a pangram's letters off the puzzle's name leaves nothing of it.
IS_PANGRAM = "ltrim(stored.puzzle, answer.word) = ''"
IS_A_THEME_WORD = "(' ' || stored.theme_words || ' ') LIKE ('% ' || answer.word || ' %')"
IS_IN_EVERY_SOLUTION = """EXISTS (
        SELECT 1 FROM sanalouhos_words AS word JOIN sanalouhos_counts AS counts ON counts.day = word.day
        WHERE word.day = answer.day AND word.word = answer.word
          AND word.solution_count = counts.solution_count AND counts.solution_count > 0)"""
CHANGED_VIEWS = {
    "days": f"""SELECT calendar.game, calendar.word_list, stored.rules, stored.day,
        stored.puzzle, stored.level, calendar.is_retired, stored.theme
    {OF_DAYS}""",
    "day_words": f"""SELECT calendar.game, calendar.word_list, stored.rules, answer.day, answer.word,
        CASE WHEN calendar.game = 'sanalouhos' AND stored.theme IS NULL THEN NOT {IS_IN_EVERY_SOLUTION}
             WHEN calendar.game = 'sanalouhos' THEN NOT {IS_A_THEME_WORD}
             ELSE answer.is_bonus END AS is_bonus
    {OF_WORDS}""",
    "bee_days": f"""SELECT calendar.word_list, stored.rules, stored.day, stored.puzzle AS name
    {OF_DAYS} WHERE calendar.game = 'bee'""",
    "bee_day_answers": f"""SELECT calendar.word_list, stored.rules, answer.day, answer.word,
        CASE WHEN stored.rules = 'print' THEN CASE WHEN {IS_PANGRAM} THEN 3 ELSE 1 END
             WHEN length(answer.word) = 4 THEN 1
             WHEN {IS_PANGRAM} THEN length(answer.word) + 7
             ELSE length(answer.word) END AS points,
        {IS_PANGRAM} AS is_pangram, answer.is_bonus
    {OF_WORDS} WHERE calendar.game = 'bee'""",
}


def upgrade() -> None:
    for view in CHANGED_VIEWS:
        op.execute(f"DROP VIEW {view}")
    op.add_column("calendar_days", sa.Column("rules", TEXT, nullable=False, server_default=""))
    op.add_column("calendar_days", sa.Column("theme", TEXT))
    op.add_column("calendar_days", sa.Column("theme_words", TEXT, nullable=False, server_default=""))
    op.execute("UPDATE calendar_days SET rules = (SELECT rules FROM calendars WHERE id = calendar_id)")
    # The sightings already tell the real game's boards from made ones, so that column is free.
    op.execute("ALTER TABLE calendars RENAME COLUMN is_scraped TO is_retired")
    op.execute(f"UPDATE calendars SET is_retired = (game = 'bee' AND id <> {shown_bee_calendar()})")
    for view, query in CHANGED_VIEWS.items():
        op.execute(f"CREATE VIEW {view} AS {query}")
    create_clues()
    create_undos()
    keep_the_default_list()


def rows(query: str) -> Sequence[Any]:
    return op.get_bind().execute(sa.text(query)).all()


def shown_bee_calendar() -> int:
    """The site shows what was exported last, unless the default list has been chosen anew since."""
    chosen = rows("SELECT value FROM settings WHERE name = 'default_word_list'")
    default = chosen[0].value if chosen else "scowl"
    notes = [row.note for row in rows("SELECT note FROM journal ORDER BY number")]
    events = [note for note in notes if note.startswith(("Published the bee ", "The default list became "))]
    has_a_newer_default = bool(events) and events[-1].startswith("The default")
    last_days = dict(rows("SELECT calendar_id, max(day) FROM calendar_days GROUP BY calendar_id"))

    def claim(calendar: Any) -> tuple[Any, ...]:
        is_usual = (calendar.word_list, calendar.rules) == (default, "online")
        exported_until = "" if has_a_newer_default else str(calendar.exported_until or "")
        has_days = calendar.id in last_days
        last_day = str(last_days.get(calendar.id, ""))
        return has_days, exported_until, is_usual, calendar.word_list == default, last_day, -calendar.id

    calendars = rows("SELECT * FROM calendars WHERE game = 'bee'")
    if not calendars:
        return 0
    best = max(calendars, key=claim)
    was_left_on_purpose = has_a_newer_default and best.word_list != default and best.exported_until
    return 0 if was_left_on_purpose else int(best.id)


def keep_the_default_list() -> None:
    """The default was scowl, and is now english. An archive that has either name goes on as it did."""
    has_a_default = rows("SELECT 1 FROM settings WHERE name = 'default_word_list'")
    if not has_a_default and rows("SELECT 1 FROM word_lists WHERE name IN ('scowl', 'english')"):
        op.execute("INSERT INTO settings VALUES ('default_word_list', 'scowl')")


def create_undos() -> None:
    op.create_table(
        "day_undos",
        sa.Column("calendar_id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("day", DAY, primary_key=True),
        sa.Column("reason", TEXT, nullable=False),
        sa.Column("old_day", TEXT),
        sa.Column("partner", DAY),
    )


def create_clues() -> None:
    op.create_table(
        "crossword_clues",
        sa.Column("day", DAY, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("direction", TEXT, primary_key=True),
        sa.Column("answer", TEXT, nullable=False),
        sa.Column("clue", TEXT, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute("CREATE VIEW day_clues AS SELECT day, number, direction, answer, clue FROM crossword_clues")
    insert = sa.text("INSERT INTO crossword_clues VALUES (:day, :number, :direction, :answer, :clue)")
    for day in rows(f"SELECT stored.* {OF_DAYS} WHERE calendar.game = 'crossword'"):
        clues = [{"day": day.day, **entry} for entry in clued_entries(day.puzzle, json.loads(day.content))]
        op.get_bind().execute(insert, clues)


def clued_entries(puzzle: str, content: dict[str, Any]) -> Iterator[dict[str, object]]:
    """A day stores its clues in the order of the entries' first cells, across before down."""
    lines = puzzle.split("/")
    letters = {(r, c): letter for r, line in enumerate(lines, 1) for c, letter in enumerate(line, 1)}
    letters |= {(r, c): rebus for r, c, rebus in content.get("rebuses", ())}
    columns = ["".join(column) for column in zip(*lines, strict=True)]
    across = [("across", [(line, place) for place in run]) for line, run in runs(lines)]
    down = [("down", [(place, line) for place in run]) for line, run in runs(columns)]
    entries = sorted(across + down, key=lambda entry: (entry[1][0], entry[0]))
    starts = list(dict.fromkeys(cells[0] for _, cells in entries))
    for (direction, cells), clue in zip(entries, content["clues"], strict=True):
        answer = "".join(letters[cell] for cell in cells)
        yield {"number": starts.index(cells[0]) + 1, "direction": direction, "answer": answer, "clue": clue}


def runs(lines: list[str]) -> Iterator[tuple[int, range]]:
    for number, line in enumerate(lines, 1):
        for run in re.finditer("[^#]{2,}", line):
            yield number, range(run.start() + 1, run.end() + 1)
