"""The journal has an entry for each change to what cannot be made again.

An entry's id follows from the change and from the entry before it, as a commit's does in git. So an archive
that has an entry also has all that led up to it. The archive's secret goes into the id too, since a site's
folder shows it.
"""

import hmac
from datetime import date, datetime

from sqlalchemy import Column, Connection, Integer, Table, UniqueConstraint, select

from archive.db import settings
from archive.db.runs import storable
from archive.db.schema import TEXT, UtcTime, required, tables

journal = Table(
    "journal",
    tables,
    Column("number", Integer, primary_key=True, autoincrement=False),
    required("entry", TEXT),
    required("made_at", UtcTime),
    required("note", TEXT),
    UniqueConstraint("entry"),
)

_LONGEST_NOTE = 200


def hold(connection: Connection) -> None:
    """Keep other writers of the journal waiting until this transaction ends. On SQLite, all writers wait.

    Call it before any change that the journal will note, so that two writers never wait for each other.
    """
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("LOCK TABLE journal IN EXCLUSIVE MODE")


def add(connection: Connection, now: datetime, note: str, *content: object) -> None:
    """`content` is what changed, as values with a telling `repr`."""
    hold(connection)
    newest = select(journal.c.number, journal.c.entry).order_by(journal.c.number.desc()).limit(1)
    number, earlier = connection.execute(newest).first() or (0, "")
    entry = hmac.digest(
        settings.secret(connection).encode(), ascii((earlier, note, content)).encode(), "sha256"
    )
    note = note if len(note) <= _LONGEST_NOTE else f"{note[:_LONGEST_NOTE]}…"
    row = {"number": number + 1, "entry": entry.hex()[:32], "made_at": now, "note": storable(note)}
    connection.execute(journal.insert().values(row))


def last_entry(connection: Connection) -> str | None:
    entry: str | None = connection.scalar(select(journal.c.entry).order_by(journal.c.number.desc()).limit(1))
    return entry


def last_day(connection: Connection) -> date | None:
    """Give the day of the last entry, in UTC."""
    made_at = connection.scalar(select(journal.c.made_at).order_by(journal.c.number.desc()).limit(1))
    return made_at.date() if made_at else None


def has(connection: Connection, entry: str) -> bool:
    return connection.scalar(select(journal.c.number).where(journal.c.entry == entry)) is not None


def notes(connection: Connection) -> dict[str, str]:
    """By entry, oldest first."""
    return dict(connection.execute(select(journal.c.entry, journal.c.note).order_by(journal.c.number)).all())
