"""Run the Alembic revisions, from a checkout or from an installed package."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

_PACKAGE = Path(__file__).parent.parent


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate inside the caller's transaction, so that a failure leaves nothing behind."""
    command.upgrade(alembic_config(connection), revision)


def alembic_config(connection: Connection | None = None) -> Config:
    installed = _PACKAGE / "migrations"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
