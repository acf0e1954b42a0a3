"""One home for the days of every game, a journal of changes, and the secret that picks are drawn from."""

import hashlib
import json
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


class Declared(sa.types.UserDefinedType[str]):
    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **_: Any) -> str:
        return self.name


TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
DAY = sa.Date().with_variant(Declared("DATE_TEXT"), "sqlite")
TIME = sa.DateTime().with_variant(Declared("DATETIME_TEXT"), "sqlite")

COUNTS = {
    "word_count": sa.Integer,
    "path_count": sa.Integer,
    "placement_count": sa.Integer,
    "solution_count": sa.BigInteger,
    "stored_solution_count": sa.Integer,
    "fewest_words": sa.Integer,
    "most_words": sa.Integer,
    "fewest_words_solution_count": sa.BigInteger,
    "useful_word_count": sa.Integer,
}
OF_DAYS = "FROM calendars AS calendar JOIN calendar_days AS stored ON stored.calendar_id = calendar.id"
OF_WORDS = f"""{OF_DAYS}
    JOIN calendar_words AS answer ON answer.calendar_id = stored.calendar_id AND answer.day = stored.day"""
# Trimming a pangram's letters off the puzzle's name leaves nothing of it.
IS_PANGRAM = "ltrim(stored.puzzle, answer.word) = ''"
VIEWS = {
    "days": f"""SELECT calendar.game, calendar.word_list, calendar.rules, stored.day,
        stored.puzzle, stored.level
    {OF_DAYS}""",
    "day_words": f"""SELECT calendar.game, calendar.word_list, calendar.rules, answer.day,
        answer.word, answer.is_bonus
    {OF_WORDS}""",
    "bee_days": f"""SELECT calendar.word_list, calendar.rules, stored.day, stored.puzzle AS name
    {OF_DAYS} WHERE calendar.game = 'bee'""",
    "bee_day_answers": f"""SELECT calendar.word_list, calendar.rules, answer.day, answer.word,
        CASE WHEN calendar.rules = 'print' THEN CASE WHEN {IS_PANGRAM} THEN 3 ELSE 1 END
             WHEN length(answer.word) = 4 THEN 1
             WHEN {IS_PANGRAM} THEN length(answer.word) + 7
             ELSE length(answer.word) END AS points,
        {IS_PANGRAM} AS is_pangram
    {OF_WORDS} WHERE calendar.game = 'bee'""",
    "sanalouhos_boards": f"""SELECT stored.day, stored.puzzle AS letters, stored.source,
        seen.day IS NULL OR seen.is_confirmed AS is_confirmed, counts.word_list,
        counts.solution_count, counts.stored_solution_count,
        nullif(counts.fewest_words, 0) AS fewest_words, nullif(counts.most_words, 0) AS most_words,
        nullif(counts.fewest_words, 0) AS shortest_solution
    {OF_DAYS}
    LEFT JOIN sanalouhos_sightings AS seen ON seen.day = stored.day
    LEFT JOIN sanalouhos_counts AS counts ON counts.day = stored.day
    WHERE calendar.game = 'sanalouhos'""",
}

Rows = Sequence[Any]


def upgrade() -> None:
    make_secret()
    op.add_column("day_changes", sa.Column("old_content", TEXT, nullable=False, server_default="{}"))
    op.execute("DROP VIEW sanalouhos_boards")
    names = ("calendars", "bee_days", "bee_day_answers", "bee_vetoes", "sanalouhos_counts", "sanalouhos_days")
    old = {name: rows(f"SELECT * FROM {name}") for name in names}
    for name in names:
        op.drop_table(name)
    create_calendars()
    create_sanalouhos()
    move_bees(old)
    move_boards(old)
    for view, query in VIEWS.items():
        op.execute(f"CREATE VIEW {view} AS {query}")
    op.execute("DELETE FROM settings WHERE name = 'former_word_list'")
    if scheduled := [str(row.last_day) for row in old["calendars"] if row.is_scheduled]:
        insert("settings", [("last_round_day", max(scheduled))])
    begin_journal()


def rows(query: str) -> Rows:
    return op.get_bind().execute(sa.text(query)).all()


def insert(table: str, new: Iterable[Sequence[Any]], columns: str = "") -> None:
    if values := [{f"c{place}": value for place, value in enumerate(row)} for row in new]:
        marks = ", ".join(f":{name}" for name in values[0])
        op.get_bind().execute(sa.text(f"INSERT INTO {table} {columns} VALUES ({marks})"), values)


def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def keys(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, primary_key=True, autoincrement=False) for name, kind in kinds.items()]


def now() -> str:
    return datetime.now(UTC).replace(tzinfo=None).isoformat(" ", "microseconds")


def make_secret() -> None:
    """It follows from what only the owner has, so that a dry run on an older archive shows the real picks."""
    private = [
        rows("SELECT value FROM settings WHERE name = 'archive_id'"),
        rows("SELECT started_at FROM job_runs ORDER BY id DESC LIMIT 1000"),
        rows("SELECT changed_at FROM day_changes ORDER BY id"),
        rows("SELECT stored_at FROM sanalouhos_days ORDER BY day"),
    ]
    insert("settings", [("secret", hashlib.sha256(repr(private).encode()).hexdigest())])


def begin_journal() -> None:
    op.create_table(
        "journal",
        *keys(number=sa.Integer),
        sa.Column("entry", TEXT, nullable=False, unique=True),
        *required(TIME, "made_at"),
        *required(TEXT, "note"),
    )
    insert("journal", [(1, uuid.uuid4().hex, now(), "The journal began.")])


def create_calendars() -> None:
    op.create_table(
        "calendars",
        *keys(id=sa.Integer),
        *required(TEXT, "game", "word_list", "rules", "time_zone"),
        sa.Column("exported_until", DAY),
        *required(TEXT, "followed_digest"),
        sa.Column("followed_on", DAY),
        *required(sa.Boolean, "is_scraped"),
        sa.UniqueConstraint("game", "word_list", "rules"),
    )
    op.create_table(
        "calendar_days",
        *keys(calendar_id=sa.Integer, day=DAY),
        *required(TEXT, "puzzle"),
        sa.Column("level", TEXT),
        *required(TEXT, "source", "word_list", "wishes", "content", "words", "bonus_words"),
    )
    op.create_table(
        "calendar_words",
        *keys(calendar_id=sa.Integer, day=DAY, word=TEXT),
        *required(sa.Boolean, "is_bonus"),
        sqlite_with_rowid=False,
    )
    op.create_table("vetoes", *keys(calendar_id=sa.Integer, likeness=TEXT))


def create_sanalouhos() -> None:
    op.create_table(
        "sanalouhos_sightings",
        *keys(day=DAY),
        *required(TEXT, "letters", "source"),
        *required(sa.Boolean, "is_confirmed"),
        *required(sa.LargeBinary, "raw_reply"),
        *required(TIME, "stored_at"),
        sa.Column("seen_at", TIME),
        *required(sa.Boolean, "is_doubtful"),
        sa.CheckConstraint("length(letters) = 30", name="letters"),
        sa.Index(None, "letters"),
    )
    op.create_table(
        "sanalouhos_counts",
        *keys(day=DAY),
        *required(TEXT, "word_list", "word_list_digest"),
        *(column for name, kind in COUNTS.items() for column in required(kind, name)),
    )


def add_calendar(
    old: Rows, game: str, word_list: str, rules: str, zone: str, is_scraped: bool = False
) -> int:
    """What had come counts as exported, so that no published day becomes a coming one."""
    earlier = [row for row in old if row.puzzle == game]
    digest = next((row.word_list_digest for row in earlier if row[1:3] == (word_list, rules)), "")
    zone, last_day = (
        (earlier[0].time_zone, earlier[0].last_day) if earlier and not is_scraped else (zone, None)
    )
    number = len(rows("SELECT id FROM calendars")) + 1
    insert("calendars", [(number, game, word_list, rules, zone, last_day, digest, None, is_scraped)])
    return number


def add_days(calendar: int, days: Sequence[tuple[Any, str, str, str, str, list[str]]]) -> None:
    """Each is a date, a puzzle, its source, its list, its wishes and its words. The program adds the
    levels."""
    insert(
        "calendar_days",
        (
            (calendar, day, puzzle, None, source, word_list, flat(wishes), "{}", " ".join(sorted(words)), "")
            for day, puzzle, source, word_list, wishes, words in days
        ),
    )
    insert("calendar_words", ((calendar, day, word, False) for day, *_, words in days for word in words))


def flat(wishes: str) -> str:
    old = json.loads(wishes or "{}")
    own = {name: value for name, value in (old | (old.get("bounds") or {})).items() if value is not None}
    own.pop("bounds", None)
    return json.dumps({"level": None} | own, ensure_ascii=False, separators=(",", ":"))


def put_on_record(changes: Iterable[tuple[Any, ...]]) -> None:
    columns = "(puzzle, word_list, rules, day, reason, old_name, changed_at, was_published, old_words)"
    insert("day_changes", ((*change, True, "") for change in changes), columns)


def move_bees(old: dict[str, Rows]) -> None:
    """A day that lost its answers with its list, in format 0004, cannot be played. It goes on record."""
    answers = defaultdict(list)
    for row in old["bee_day_answers"]:
        answers[row[:3]].append(row.word)
    for series in sorted({row[:2] for row in (*old["bee_days"], *old["bee_vetoes"])}):
        number = add_calendar(old["calendars"], "bee", series[0], series[1], zone="")
        own = [row for row in old["bee_days"] if row[:2] == series]
        days = [
            (row.day, row.name, "manual" if row.is_set_by_hand else "made", row.word_list, row.wishes, words)
            for row in own
            if (words := answers[row[:3]])
        ]
        add_days(number, days)
        put_on_record(("bee", *row[:3], "answerless", row.name, now()) for row in own if not answers[row[:3]])
        insert("vetoes", ((number, row.letters) for row in old["bee_vetoes"] if row[:2] == series))


def move_boards(old: dict[str, Rows]) -> None:
    boards = sorted(old["sanalouhos_days"], key=lambda board: board.day)
    lists = {row.day: row.word_list for row in old["sanalouhos_counts"]}
    insert("sanalouhos_counts", old["sanalouhos_counts"])
    insert("sanalouhos_sightings", (board[:-1] for board in boards if board.source != "made"))
    recorded = set(rows("SELECT day, old_name FROM day_changes WHERE puzzle = 'sanalouhos'"))
    put_on_record(
        ("sanalouhos", "", "", day, "replaced", letters, time)
        for day, letters, time in rows(
            "SELECT day, letters, replaced_at FROM sanalouhos_replaced_boards ORDER BY id"
        )
        if (day, letters) not in recorded
    )
    if not boards:
        return
    words = defaultdict(list)
    for day, word in rows("SELECT day, word FROM sanalouhos_words"):
        words[day].append(word)
    latest, is_scraped = lists[max(lists)] if lists else "kotus", boards[0].source != "made"
    number = add_calendar(old["calendars"], "sanalouhos", latest, "", "Europe/Helsinki", is_scraped)
    add_days(
        number,
        [
            (one.day, one.letters, one.source, lists.get(one.day, ""), one.wishes, words[one.day])
            for one in boards
        ],
    )
