"""Doubtful boards, idle runs, and the archive's identity."""

import hashlib
import uuid
from collections import defaultdict
from datetime import UTC
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

DAYS = sa.table(
    "sanalouhos_days",
    sa.column("day", sa.Date),
    sa.column("letters"),
    sa.column("source"),
    sa.column("is_confirmed", sa.Boolean),
    sa.column("is_doubtful", sa.Boolean),
    sa.column("stored_at", sa.DateTime),
    sa.column("seen_at", sa.DateTime),
)


def upgrade() -> None:
    op.add_column("sanalouhos_days", sa.Column("seen_at", sa.DateTime))
    op.add_column("sanalouhos_days", flag("is_doubtful"))
    op.create_index("ix_sanalouhos_days_letters", "sanalouhos_days", ["letters"])
    judge_boards()
    op.add_column("job_runs", flag("is_idle"))
    op.create_index("ix_job_runs_is_idle_status", "job_runs", ["is_idle", "status"])
    name_archive()


def flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def judge_boards() -> None:
    is_vouched_for = (DAYS.c.source == "manual") & DAYS.c.is_confirmed
    op.execute(DAYS.update().where(~is_vouched_for).values(seen_at=DAYS.c.stored_at))
    boards, days_with = op.get_bind().execute(sa.select(DAYS)).all(), defaultdict(list)
    for board in boards:
        days_with[board.letters].append(board.day)
    for board in (board for board in boards if board.seen_at):
        seen_on = board.seen_at.replace(tzinfo=UTC).astimezone(ZoneInfo("Europe/Helsinki")).date()
        has_twin = any(board.day != day <= seen_on for day in days_with[board.letters])
        if has_twin or (board.source == "api" and not board.is_confirmed):
            op.execute(
                DAYS.update().where(DAYS.c.day == board.day).values(is_confirmed=False, is_doubtful=True)
            )


def name_archive() -> None:
    """An older archive is named after its first run, so that its backups get the same name."""
    runs = sa.table("job_runs", sa.column("id"), sa.column("started_at", sa.DateTime))
    first = op.get_bind().scalar(sa.select(runs.c.started_at).order_by(runs.c.id).limit(1))
    name = f"upgraded-{hashlib.sha256(str(first).encode()).hexdigest()[:32]}" if first else uuid.uuid4().hex
    op.execute(
        sa.table("settings", sa.column("name"), sa.column("value")).insert().values(("archive_id", name))
    )
