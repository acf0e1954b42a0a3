"""The record of every job run."""

from datetime import datetime

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    Connection,
    Index,
    Integer,
    Table,
    false,
    select,
    true,
)

from archive.db.schema import TEXT, UtcTime, key, required, tables

RUNNING = "running"
SUCCEEDED = "succeeded"
FAILED = "failed"
INTERRUPTED = "interrupted"

job_runs = Table(
    "job_runs",
    tables,
    key("id", Integer),
    required("job", TEXT),
    required("lock_name", TEXT),
    required("started_at", UtcTime),
    Column("finished_at", UtcTime),
    required("status", TEXT),
    required("message", TEXT),
    required("is_idle", Boolean),
    CheckConstraint("status IN ('running', 'succeeded', 'failed', 'interrupted')", name="status"),
    Index(None, "job", "id"),
    Index(None, "is_idle", "status"),
)
IS_RUNNING = (job_runs.c.is_idle == false()) & (job_runs.c.status == RUNNING)


def start(connection: Connection, job: str, lock_name: str, now: datetime) -> int:
    """Record a run. The caller holds its lock, so any other that seems to be running under it has died."""
    dead = IS_RUNNING & (job_runs.c.lock_name == lock_name)
    connection.execute(job_runs.update().where(dead).values(status=INTERRUPTED))
    row = {
        "job": job,
        "lock_name": lock_name,
        "started_at": now,
        "status": RUNNING,
        "message": "",
        "is_idle": False,
    }
    return int(connection.execute(job_runs.insert().values(row).returning(job_runs.c.id)).scalar_one())


def finish(connection: Connection, run_id: int, status: str, message: str, now: datetime) -> None:
    """A run without a message was idle. Its row lasts only until the job's next run ends."""
    run = job_runs.c
    job = connection.scalar(select(run.job).where(run.id == run_id))
    idle = connection.execute(select(run.id, run.job).where(run.is_idle == true())).all()
    connection.execute(job_runs.delete().where(run.id.in_([row.id for row in idle if row.job == job])))
    values = {"status": status, "message": storable(message or "Nothing to do."), "is_idle": not message}
    connection.execute(job_runs.update().where(run.id == run_id).values(finished_at=now, **values))


def has_failed(connection: Connection, job: str, since: datetime) -> bool:
    """Whether the job's last run began at that time or later, and failed."""
    run = job_runs.c
    last = connection.execute(select(job_runs).where(run.job == job).order_by(run.id.desc()).limit(1)).first()
    return last is not None and last.status == FAILED and last.started_at >= since


def forget(connection: Connection, run_id: int) -> None:
    connection.execute(job_runs.delete().where(job_runs.c.id == run_id))


def storable(message: str) -> str:
    """A message may quote bad input, with characters that a database refuses."""
    return message.replace("\0", "").encode(errors="backslashreplace").decode()
