"""An archive in a PostgreSQL database."""

import hashlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, NullPool, Table, create_engine

from archive.db.base import Archive
from archive.errors import DatabaseError

_CONNECT_SECONDS = "10"
_SECRET_OPTIONS = ("password", "sslpassword")


class PostgresArchive(Archive):
    _driver_error = psycopg.Error

    def __init__(self, url: URL) -> None:
        public = URL.create("postgresql", url.username, None, url.host, url.port, url.database, url.query)
        self.name = public.difference_update_query(_SECRET_OPTIONS).render_as_string()
        self.address = url.render_as_string(hide_password=False)
        options = {"connect_timeout": _CONNECT_SECONDS, "client_encoding": "utf8", **url.query}
        self._engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=options), poolclass=NullPool
        )

    def exists(self) -> bool:
        return True

    def check_encoding(self) -> None:
        with self._explained(), self._session() as session:
            encoding = session.info.parameter_status("server_encoding")
        if encoding == "SQL_ASCII":
            raise DatabaseError(
                f"{self.name} has the encoding SQL_ASCII, which stores bytes and not letters. Make another "
                "database with: createdb --encoding UTF8 --template template0 NAME\n"
                "An archive that is there already can be moved with: puzzle-archive copy URL"
            )

    def settle(self, *tables: Table) -> None:
        """Until a table is vacuumed, each hit in one of its indexes costs a visit to the row."""
        with self._explained(), self._session() as session:
            session.execute(f"VACUUM (SKIP_LOCKED) {', '.join(table.name for table in tables)}")

    @contextmanager
    def _try_lock(self, name: str) -> Iterator[bool]:
        with self._session() as session:
            session.execute("SET idle_session_timeout = 0")  # the lock would end with the session
            # Archives in two schemas of one database are no rivals.
            [(schema,)] = session.execute("SELECT current_schema()")
            key = int.from_bytes(hashlib.sha256(f"puzzle-archive/{schema}/{name}".encode()).digest()[:7])
            [(is_ours,)] = session.execute("SELECT pg_try_advisory_lock(%s)", [key])
            try:
                yield is_ours
            finally:
                with suppress(psycopg.Error):  # closing frees it too, but a moment later
                    session.execute("SELECT pg_advisory_unlock_all()")

    def _session(self) -> closing[psycopg.Connection[Any]]:
        """A connection outside any transaction."""
        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        return closing(psycopg.connect(*arguments, **options, autocommit=True))

    def _begin(self, connection: Connection, purpose: str) -> None:
        if purpose == "read":
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")

    def _explain(self, error: BaseException) -> str:
        cause = str(error).partition("\n")[0].rstrip(".")
        if isinstance(error, psycopg.OperationalError) and error.sqlstate is None:
            cause += ". Check that the server is up and has disk space. Check the database name and the login"
        return f"{self.name}: {cause}."


def driver_of(connection: Connection) -> psycopg.Connection[Any]:
    driver = connection.connection.driver_connection
    assert isinstance(driver, psycopg.Connection)
    return driver
