"""An archive in a SQLite file."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from archive.db import access
from archive.db.base import Archive
from archive.errors import DatabaseError
from archive.files import address_of, real_path

_READER_PATIENCE_SECONDS = 60
_VISITOR_PATIENCE_SECONDS = 10
_PAGE_BYTES = 16_384
_CACHE_KILOBYTES = 128_000
_ANALYZED_ROWS = 20_000
_ADVICE = {
    "SQLITE_NOTADB": "Choose another path with --db.",
    "SQLITE_CORRUPT": "Restore it from a backup.",
    "SQLITE_FULL": "Free some space and run the command again.",
    "SQLITE_IOERR": "The disk may be full or failing.",
    "SQLITE_READONLY": "Writing needs permission for both the file and its folder.",
    "SQLITE_CANTOPEN": "Check that the path names a file, and the permissions of the file and its folder.",
}


class SqliteArchive(Archive):
    _driver_error = sqlite3.Error

    def __init__(self, path: Path, *, writable: bool) -> None:
        self.name = str(path)
        self.path = real_path(path)
        self.address = str(self.path)
        if self.path.is_dir():
            raise DatabaseError(f"{path} is a folder. Give --db a path that names a file.")
        self._writable = writable
        self._locks = self.path.with_name(self.path.name + ".locks")
        self._snapshot = access.Snapshot(self.path)
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def exists(self) -> bool:
        return self.path.exists()

    def obstacles(self) -> list[str]:
        side_files = [Path(f"{self.path}-wal"), Path(f"{self.path}-shm"), self._locks, *self._locks.glob("*")]
        barred = [str(path) for path in side_files if access.is_barred(path, self.path)]
        remedy = "Give them the owner and the permissions of the archive, with chown and chmod."
        return [f"The owner of {self.name} cannot write {', '.join(barred)}. {remedy}"] if barred else []

    def prepare_to_write(self) -> None:
        with self._explained(), closing(self._connect()) as connection:
            connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")  # only a new file takes it
            _execute_when_free(connection, "PRAGMA journal_mode = WAL")

    def is_locked(self, name: str) -> bool:
        try:
            return (self._locks / name).exists() and super().is_locked(name)
        except DatabaseError:
            return True  # a reader without permission cannot tell, and so believes the record

    @contextmanager
    def _try_lock(self, name: str) -> Iterator[bool]:
        import filelock  # a tenth of a second that most readers can do without

        lock = filelock.FileLock(self._locks / name)
        try:
            self._locks.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
            access.give_to_owner(self.path, self._locks, self._locks / name)
        except filelock.Timeout:
            pass
        except OSError as error:
            cause = f"Cannot write beside {self.name}: {error.strerror}."
            raise DatabaseError(" ".join([cause, *self.obstacles()])) from None
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def _connect(self) -> sqlite3.Connection:
        if self._writable:
            return _open(self.path, "mode=rwc")
        if access.may_write(self.path) or not self._snapshot.is_in_wal_mode():
            return _open(self.path, "mode=ro")
        return self._connect_without_writing()

    def _connect_without_writing(self) -> sqlite3.Connection:
        """Join a writer through its side files. Without any, read a copy, as one may come at any moment."""
        deadline = time.monotonic() + _VISITOR_PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if copy := self._snapshot.take():
                return _open(copy, "immutable=1")
            connection = _open(self.path, "mode=ro")
            with suppress(sqlite3.OperationalError):  # the side files may be gone, or not ready
                connection.execute("PRAGMA schema_version")
                return connection
            connection.close()
            time.sleep(0.02)
        raise DatabaseError(f"{self.name} is in use, and this user cannot read its -wal and -shm files.")

    def _begin(self, connection: Connection, purpose: str) -> None:
        driver = driver_of(connection)
        if purpose == "read":
            driver.execute("BEGIN")
            return
        # A migration that rebuilds a table must not trip over the keys that point to it.
        driver.execute(f"PRAGMA foreign_keys = {purpose == 'write'}")
        driver.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        driver.execute(f"PRAGMA analysis_limit = {_ANALYZED_ROWS}")
        _execute_when_free(driver, "BEGIN IMMEDIATE")

    def _explain(self, error: BaseException) -> str:
        code = getattr(error, "sqlite_errorname", "")
        advice = next((advice for start, advice in _ADVICE.items() if code.startswith(start)), "")
        return " ".join([f"{self.name}: {error}.", *(self.obstacles() or [advice])]).strip()


def _open(path: Path, mode: str) -> sqlite3.Connection:
    """Without an isolation level the driver begins no transaction, so that `_begin` can, DDL included."""
    uri = f"{address_of(path)}?{mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_READER_PATIENCE_SECONDS)


def driver_of(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _execute_when_free(connection: sqlite3.Connection, statement: str) -> None:
    """Wait for other writers however long they take, in steps short enough for Ctrl-C to be heard."""
    connection.execute("PRAGMA busy_timeout = 500")
    while True:
        try:
            connection.execute(statement)
            break
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            time.sleep(0.02)
    connection.execute(f"PRAGMA busy_timeout = {_READER_PATIENCE_SECONDS * 1000}")
