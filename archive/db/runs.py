"""The record of every job run."""

from datetime import datetime

from sqlalchemy import CheckConstraint, Column, Connection, Index, Integer, Table

from archive.db.schema import TEXT, UtcTime, key, required, tables

RUNNING, SUCCEEDED, FAILED, INTERRUPTED = "running", "succeeded", "failed", "interrupted"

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
    CheckConstraint("status IN ('running', 'succeeded', 'failed', 'interrupted')", name="status"),
    Index(None, "job", "id"),
)


def start(connection: Connection, job: str, lock_name: str, now: datetime) -> int:
    """Record a run. The caller holds its lock, so any other that seems to be running under it has died."""
    dead = (job_runs.c.lock_name == lock_name) & (job_runs.c.status == RUNNING)
    connection.execute(job_runs.update().where(dead).values(status=INTERRUPTED))
    row = {"job": job, "lock_name": lock_name, "started_at": now, "status": RUNNING, "message": ""}
    return int(connection.execute(job_runs.insert().values(row).returning(job_runs.c.id)).scalar_one())


def finish(connection: Connection, run_id: int, status: str, message: str, now: datetime) -> None:
    values = {"status": status, "message": storable(message), "finished_at": now}
    connection.execute(job_runs.update().where(job_runs.c.id == run_id).values(values))


def storable(message: str) -> str:
    """A message may quote bad input, with characters that a database refuses."""
    return message.replace("\0", "").encode(errors="backslashreplace").decode()
