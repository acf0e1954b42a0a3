"""Alembic's entry point, for both the program and the `alembic` command."""

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from archive.db.models import tables
from archive.db.opening import UPGRADE_LOCK, current_revision, locate
from archive.errors import ArchiveError


def migrate(connection: Connection) -> None:
    context.configure(connection, target_metadata=tables, render_as_batch=True, transactional_ddl=True)
    context.run_migrations()


def migrate_from_command_line() -> None:
    archive = locate(context.get_x_argument(as_dictionary=True).get("db"), writable=True)
    with archive.lock(UPGRADE_LOCK), archive.migrating() as connection:
        current_revision(connection, archive.name)
        migrate(connection)


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    try:
        migrate_from_command_line()
    except ArchiveError as error:
        raise CommandError(str(error)) from None
