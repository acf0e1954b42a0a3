"""An archive in a SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, Table, create_engine

from archive.db.base import Archive
from archive.errors import DatabaseError

_READER_PATIENCE_SECONDS = 60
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
        self.path = path.resolve()
        self._writable = writable
        self._locks = self.path.with_name(self.path.name + ".locks")
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def exists(self) -> bool:
        return self.path.exists()

    def prepare_to_write(self) -> None:
        with self._explained(), closing(self._connect()) as connection:
            connection.execute(f"PRAGMA page_size = {_PAGE_BYTES}")  # only a new file takes it
            _execute_when_free(connection, "PRAGMA journal_mode = WAL")

    def settle(self, *tables: Table) -> None:
        pass

    def is_locked(self, name: str) -> bool:
        if not (self._locks / name).exists():
            return False
        try:
            with self._try_lock(name) as is_ours:
                return not is_ours
        except DatabaseError:
            return True  # a reader without permission cannot tell, and so believes the record

    @contextmanager
    def _try_lock(self, name: str) -> Iterator[bool]:
        import filelock  # a tenth of a second that most readers can do without

        lock = filelock.FileLock(self._locks / name)
        try:
            self._locks.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except filelock.Timeout:
            pass
        except OSError as error:
            raise DatabaseError(f"Cannot write beside {self.name}: {error.strerror}.") from None
        try:
            yield lock.is_locked
        finally:
            lock.release()

    def _connect(self) -> sqlite3.Connection:
        # Without an isolation level the driver begins no transaction, so that `_begin` can, DDL included.
        uri = f"{self.path.as_uri()}?{self._mode()}"
        return sqlite3.connect(uri, uri=True, isolation_level=None, timeout=_READER_PATIENCE_SECONDS)

    def _mode(self) -> str:
        if self._writable:
            return "mode=rwc"
        if os.access(self.path.parent, os.W_OK) or Path(f"{self.path}-wal").exists():
            return "mode=ro"
        return "immutable=1"  # WAL mode cannot make its side files here, and with none, nobody is writing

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
        return f"{self.name}: {error}. {advice}".strip()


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
