"""The real Bee's days, and our own days with their answers frozen."""

from collections import defaultdict
from itertools import combinations

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    create_history()
    op.add_column(
        "bee_days", sa.Column("is_set_by_hand", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table("bee_vetoes", *series(), sa.Column("letters", TEXT, primary_key=True))
    freeze_days(op.create_table("bee_day_answers", *series(), *answers(), sqlite_with_rowid=False))


def series() -> list[sa.Column[str]]:
    return [sa.Column("word_list", TEXT, primary_key=True), sa.Column("rules", TEXT, primary_key=True)]


def answers() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("word", TEXT, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("is_pangram", sa.Boolean, nullable=False),
    ]


def create_history() -> None:
    op.create_table(
        "bee_history",
        sa.Column("day", sa.Date, primary_key=True),
        *(sa.Column(name, TEXT, nullable=False) for name in ("name", "centre", "letters")),
        *(
            sa.Column(name, sa.Integer, nullable=False)
            for name in ("answer_count", "pangram_count", "points")
        ),
    )
    op.create_table("bee_history_answers", *answers(), sa.Index(None, "word"), sqlite_with_rowid=False)
    op.create_table(
        "bee_replaced_history",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("answers", TEXT, nullable=False),
        sa.Column("replaced_at", sa.DateTime, nullable=False),
    )


def freeze_days(table: sa.Table) -> None:
    """Each stored day gets the answers that its list gives it now. A day whose list is gone has none."""
    connection, rows = op.get_bind(), []
    query = sa.text("SELECT word_list, rules, day, name FROM bee_days").columns(day=sa.Date)
    days = connection.execute(query).all()
    for word_list in {day.word_list for day in days}:
        by_letters = words_by_letters(word_list)
        for _, rules, day, name in (day for day in days if day.word_list == word_list):
            subsets = (
                frozenset((name[0], *more)) for n in range(len(name)) for more in combinations(name[1:], n)
            )
            for word in (word for letters in subsets for word in by_letters.get(letters, ())):
                is_pangram = len(set(word)) == len(name)
                if score := points(rules, len(word), is_pangram):
                    row = (word_list, rules, day, word, score, is_pangram)
                    rows.append(dict(zip(table.columns.keys(), row, strict=True)))
    op.bulk_insert(table, rows)


def words_by_letters(word_list: str) -> dict[frozenset[str], list[str]]:
    query = sa.text("SELECT word FROM words JOIN word_lists ON id = word_list_id WHERE name = :name")
    found = defaultdict(list)
    for word in op.get_bind().scalars(query, {"name": word_list}):
        found[frozenset(word)].append(word)
    return found


def points(rules: str, length: int, is_pangram: bool) -> int:
    if rules == "print":
        return 0 if length < 5 else 3 if is_pangram else 1
    return 0 if length < 4 else 1 if length == 4 else length + 7 if is_pangram else length
