"""The few choices that an archive remembers."""

from sqlalchemy import Connection, Table, select

from archive.db.schema import TEXT, key, required, tables

DEFAULT_WORD_LIST = "default_word_list"
FORMER_WORD_LIST = "former_word_list"
"""The earlier default, while its days have not been carried on."""
SCRAPING_SINCE = "scraping_since"
LOADED_UNTIL = "loaded_until"
"""The last day of the boards that `sanalouhos load` brought. The scheduler asks for the days after it."""
ARCHIVE_ID = "archive_id"
ROUNDS = "rounds"
NO_REQUESTS_BEFORE = "no_requests_before"

settings = Table("settings", tables, key("name", TEXT), required("value", TEXT))


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return value


def put(connection: Connection, name: str, value: str | None) -> None:
    connection.execute(settings.delete().where(settings.c.name == name))
    if value is not None:
        connection.execute(settings.insert().values(name=name, value=value))
