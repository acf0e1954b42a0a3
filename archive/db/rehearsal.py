"""An archive for a dry run: the real work is done in one transaction, which is then rolled back."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from archive.db.base import Archive
from archive.db.opening import REVISIONS, current_revision, locate


@contextmanager
def rehearsal(archive: Archive, lock_name: str) -> Iterator[Archive]:
    """The one lock is taken first, since to wait for a lock inside a transaction could be a deadlock."""
    with TemporaryDirectory(prefix="puzzle-archive-") as folder:
        stage = archive if archive.exists() else locate(Path(folder, "empty.db"), writable=True)
        with stage.lock(lock_name), stage.migrating() as connection:
            if current_revision(connection, archive.name) != REVISIONS[-1]:
                from archive.db.migrate import upgrade

                upgrade(connection)
            yield _Rehearsal(stage, connection)
            connection.rollback()


class _Rehearsal(Archive):
    def __init__(self, stage: Archive, connection: Connection) -> None:
        self.name = stage.name
        self._stage = stage
        self._connection = connection
        self._driver_error = stage._driver_error

    def is_locked(self, name: str) -> bool:
        return False

    def exists(self) -> bool:
        return True

    def _try_lock(self, name: str) -> AbstractContextManager[bool]:
        return nullcontext(True)

    def _begin(self, connection: Connection, purpose: str) -> None:
        pass

    def _explain(self, error: BaseException) -> str:
        return self._stage._explain(error)

    @contextmanager
    def _transaction(self, purpose: str) -> Iterator[Connection]:
        with self._explained(), self._connection.begin_nested():
            yield self._connection
