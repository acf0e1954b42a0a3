"""What the two databases have in common."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, Engine, Table
from sqlalchemy.exc import DBAPIError

from archive.errors import DatabaseError

_LOCK_POLL_SECONDS = 0.1


class Archive(ABC):
    """A handle on one archive. Each transaction has its own connection, so there is nothing to close, threads
    may share the handle, and it outlives a restart of the server."""

    name: str
    """Its path or URL, without a password."""
    address: str
    """What another process opens it by. It may hold a password."""
    _engine: Engine
    _driver_error: type[Exception]

    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees one snapshot, and never waits for a writer."""
        return self._transaction("read")

    def writing(self) -> AbstractContextManager[Connection]:
        """A transaction that is committed whole, or not at all."""
        return self._transaction("write")

    def migrating(self) -> AbstractContextManager[Connection]:
        return self._transaction("migrate")

    @contextmanager
    def lock(self, name: str, wait: Callable[[float], None] = time.sleep) -> Iterator[None]:
        """Keep other threads and processes from the work called `name`. A dead holder's lock frees itself."""
        while True:
            with self._explained(), self._try_lock(name) as is_ours:
                if is_ours:
                    yield
                    return
            wait(_LOCK_POLL_SECONDS)

    def is_locked(self, name: str) -> bool:
        with self._explained(), self._try_lock(name) as is_ours:
            return not is_ours

    @abstractmethod
    def exists(self) -> bool: ...

    def check_encoding(self) -> None:  # noqa: B027
        """Refuse a database that cannot hold characters."""

    def obstacles(self) -> list[str]:
        """What would stop the archive's owner from writing, although it can be read."""
        return []

    def prepare_to_write(self) -> None:  # noqa: B027
        """Called once it is known that the database is an archive, or empty."""

    def settle(self, *tables: Table) -> None:  # noqa: B027
        """Called after a bulk load into these tables is committed."""

    @abstractmethod
    def _try_lock(self, name: str) -> AbstractContextManager[bool]: ...

    @abstractmethod
    def _begin(self, connection: Connection, purpose: str) -> None: ...

    @abstractmethod
    def _explain(self, error: BaseException) -> str: ...

    @contextmanager
    def _transaction(self, purpose: str) -> Iterator[Connection]:
        with self._explained(), self._engine.begin() as connection:
            self._begin(connection, purpose)
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise DatabaseError(self._explain(error.orig or error)) from None
        except self._driver_error as error:
            raise DatabaseError(self._explain(error)) from None
