"""Find an archive, check that it is one, and bring it to the current format."""

import os
import re
import time
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, make_url
from sqlalchemy.exc import ArgumentError

from archive import gate
from archive.db.access import may_write
from archive.db.base import Archive
from archive.db.sqlite import SqliteArchive
from archive.errors import DatabaseError, MissingError, MissingExtraError

REVISIONS = tuple(f"{number:04}" for number in range(1, 16))
"""Every Alembic revision, oldest first. Repeated here so that a reader need not import Alembic."""

FIRST_WITH_A_JOURNAL = "0014"
UPGRADE_LOCK = "upgrade"
DEFAULT_PATH = "puzzles.db"

Target = str | Path | None


def open_archive(target: Target = None) -> Archive:
    """Open an existing archive for reading. `target` is a path or a URL, and defaults as `--db` does."""
    archive = locate(target, writable=False)
    archive.check_encoding()
    return require_current(archive)


def require_current(archive: Archive) -> Archive:
    if not archive.exists():
        raise MissingError(f"There is no archive at {archive.name}. Make one: puzzle-archive build")
    if revision_of(archive) == REVISIONS[-1]:
        return archive
    while archive.is_locked(UPGRADE_LOCK):
        time.sleep(0.05)
    revision = revision_of(archive)
    if revision is None:
        raise MissingError(f"The archive at {archive.name} is empty. Fill it: puzzle-archive build")
    if revision != REVISIONS[-1]:
        raise DatabaseError(f"{archive.name} has an older format. Update it: puzzle-archive upgrade")
    return archive


def open_for_writing(target: Target = None) -> Archive:
    """Open an archive, first creating or migrating it if need be."""
    archive = locate(target, writable=True)
    revision = revision_of(archive) if archive.exists() else None
    if revision is None:
        archive.check_encoding()
        admit_archive(archive)
    if revision != REVISIONS[-1]:
        from archive.db.migrate import upgrade

        with archive.lock(UPGRADE_LOCK):
            archive.prepare_to_write()
            with archive.migrating() as connection:
                upgrade(connection)
    archive.check_encoding()  # only now, since an archive must be current to be copied elsewhere
    archive.prepare_to_write()
    return archive


def admit_archive(archive: Archive) -> None:
    """Refuse an archive that lies where readers would find it."""
    if isinstance(archive, SqliteArchive):
        gate.admit(archive.path, gate.Audience.PRIVATE)


def open_for_exporting(target: Target = None) -> Archive:
    """Open an existing archive: for writing too, if this user may write it."""
    archive = open_archive(target)
    is_writable_file = isinstance(archive, SqliteArchive) and may_write(archive.path)
    return locate(target, writable=True) if is_writable_file else archive


def locate(target: Target, *, writable: bool) -> Archive:
    """A handle on `target`, whatever is there."""
    target = str(target or os.environ.get("PUZZLE_ARCHIVE_DB") or DEFAULT_PATH)
    if not is_url(target):
        path = os.path.expanduser(target)  # noqa: PTH111 (Path.expanduser raises on an unknown user)
        return SqliteArchive(Path(path), writable=writable)
    url = _parse_url(target.strip())
    if url.get_backend_name() == "sqlite" and url.database:
        return SqliteArchive(Path(url.database), writable=writable)
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise DatabaseError(
            f"{url.drivername}:// is not supported. Give a file's path or a postgresql:// URL."
        )
    try:
        from archive.db.postgres import PostgresArchive
    except ImportError:
        raise MissingExtraError("PostgreSQL", "postgres") from None
    return PostgresArchive(url)


def is_url(target: str) -> bool:
    """Also a mistyped one, which must not become the name of a file with a password in it."""
    return bool(re.match(r"\s*[\w+]+:/+.*@|\s*[\w+]+://|.*\bpassword\s*=", target))


def current_revision(connection: Connection, name: str) -> str | None:
    """The archive's revision, or None for an empty database. Anything else is refused."""
    tables = set(inspect(connection).get_table_names())
    has_version = "alembic_version" in tables
    revision = has_version and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if not revision and tables <= {"alembic_version"}:
        return None
    if not revision or not {"job_runs", "word_lists"} <= tables:
        raise DatabaseError(f"{name} is another program's database, and was left alone. Choose another --db.")
    if revision not in REVISIONS:
        raise DatabaseError(f"{name} was written by a newer release. Install a newer puzzle-archive.")
    return str(revision)


def revision_of(archive: Archive) -> str | None:
    with archive.reading() as connection:
        return current_revision(connection, archive.name)


def _parse_url(target: str) -> URL:
    """No message quotes the URL: where it cannot be parsed, any part of it may be the password."""
    try:
        url = make_url(target)
    except (ArgumentError, ValueError):
        url = None
    if url is None or (url.password and "@" in f"{url.host}{url.database}{url.query}"):
        raise DatabaseError(
            "The database URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with %40 for an @ in the password."
        )
    return url
