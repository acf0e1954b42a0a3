"""The few choices that an archive remembers."""

import secrets

from sqlalchemy import Connection, Table, select

from archive.db.schema import TEXT, key, required, tables

DEFAULT_WORD_LIST = "default_word_list"
ARCHIVE_ID = "archive_id"
SECRET = "secret"
ROUNDS = "rounds"
LAST_ROUND_DAY = "last_round_day"

settings = Table("settings", tables, key("name", TEXT), required("value", TEXT))


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return value


def secret(connection: Connection) -> str:
    """What picks are drawn from, so that nobody else can compute them. A public copy gets its own."""
    if (value := get(connection, SECRET)) is None:
        put(connection, SECRET, value := secrets.token_hex())
    return value


def put(connection: Connection, name: str, value: str | None) -> None:
    connection.execute(settings.delete().where(settings.c.name == name))
    if value is not None:
        connection.execute(settings.insert().values(name=name, value=value))
