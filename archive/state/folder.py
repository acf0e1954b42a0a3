"""Write a state folder from an archive, and fill an archive from one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, create_engine, select

from archive import games, gate
from archive.copies import rule
from archive.db import settings
from archive.db.bulk import insert_typed_rows
from archive.db.opening import FIRST_WITH_A_JOURNAL, REVISIONS
from archive.db.schema import SAME_AS
from archive.errors import MissingError
from archive.files import fingerprint_of
from archive.state import files, shared
from archive.state.files import MANIFEST, Manifest
from archive.state.kept import Kept

_ALL_KEPT = [*shared.KEPT, *(kept for game in games.every_game() for kept in game.kept)]
KEPT = {kept.file_name: kept for kept in _ALL_KEPT}
COMPUTED = [*shared.COMPUTED, *(table for game in games.every_game() for table in game.computed)]

_IDENTITY = (settings.ARCHIVE_ID, settings.SECRET)
_WAY_ON = "To work with it, restore it into a new archive, and make your changes there."

Tables = dict[str, list[list[Any]]]
"""By file name, the heading and the rows."""


@dataclass(frozen=True)
class Dumped:
    folder: Path
    changed_files: list[str]
    has_history: bool


def has_state(folder: Path) -> bool:
    return files.has_manifest(folder) or any((folder / name).exists() for name in KEPT)


def is_empty(connection: Connection) -> bool:
    """Every archive has an identity from the start, and a journal with one entry. Those do not count."""
    names = set(connection.scalars(select(settings.settings.c.name).where(shared.SETTINGS.where)))
    tables = [kept.table for kept in KEPT.values() if kept not in (shared.SETTINGS, shared.JOURNAL)]
    has_rows = any(connection.execute(table.select().limit(1)).first() for table in tables)
    return names <= {*_IDENTITY, settings.LAST_ROUND_DAY} and not has_rows


def forget_identity(connection: Connection) -> None:
    """Before an empty archive takes the place of another."""
    connection.execute(settings.settings.delete())
    connection.execute(shared.JOURNAL.table.delete())


def write(connection: Connection, folder: Path, *, with_history: bool) -> Dumped:
    """A folder that has another publisher's days goes on having them."""
    gate.admit(folder, gate.Audience.PRIVATE)
    if has_state(folder):
        manifest = files.read_manifest(folder)
        rule.check(connection, _as_a_copy(folder, manifest), _WAY_ON)
        with_history |= any(kept.is_history and name in manifest.files for name, kept in KEPT.items())
    wanted = [kept for kept in KEPT.values() if with_history or not kept.is_history]
    tables = {name: files.table_lines(rows) for name, rows in _tables(connection, wanted).items()}
    return Dumped(folder, files.write(folder, tables), any(KEPT[name].is_history for name in tables))


def read(folder: Path) -> Tables:
    """In today's format. All the files are checked first."""
    if not has_state(folder):
        raise MissingError(f"{folder} is not a state folder. To write one: puzzle-archive dump DIR")
    manifest = files.read_manifest(folder)
    if manifest.revision == REVISIONS[-1]:
        return _read(folder, manifest, KEPT)
    with _migrated(folder, manifest) as connection:
        lines = {name: files.table_lines(rows) for name, rows in _tables(connection, KEPT.values()).items()}
    return {name: files.parse_table(folder / name, own) for name, own in lines.items()}


def store(connection: Connection, found: Tables, kept: Mapping[str, Kept] = KEPT) -> int:
    """Returns the number of rows."""
    row_count = 0
    for name in (name for name in kept if name in found):
        table = kept[name].table
        records = kept[name].records(found[name])
        columns = [column.info.get(SAME_AS, column.name) for column in table.columns]
        row_count += insert_typed_rows(connection, table, ([row[c] for c in columns] for row in records))
    return row_count


def _tables(connection: Connection, wanted: Iterable[Kept]) -> Tables:
    """Those that have rows."""
    tables = {kept.file_name: list(kept.lines(connection)) for kept in wanted}
    return {name: rows for name, rows in tables.items() if len(rows) > 1}


def _read(folder: Path, manifest: Manifest, kept: Mapping[str, Kept]) -> Tables:
    if manifest.files.keys() - kept.keys():
        files.refuse_as_newer(folder / MANIFEST)
    return {name: files.read_table(folder, name, listed) for name, listed in manifest.files.items()}


@contextmanager
def _migrated(folder: Path, manifest: Manifest) -> Iterator[Connection]:
    """An older folder goes into an archive of its own format, and then through the migrations."""
    from archive.db.migrate import upgrade

    with create_engine("sqlite://").begin() as connection:
        upgrade(connection, manifest.revision)
        schema = MetaData()
        schema.reflect(connection, only=lambda name, _: name != "alembic_version")
        for table in schema.sorted_tables:
            connection.execute(table.delete())
        kept = {Kept(table).file_name: Kept(table) for table in schema.sorted_tables}
        store(connection, _read(folder, manifest, kept), kept)
        upgrade(connection)
        yield connection


def _as_a_copy(folder: Path, manifest: Manifest) -> rule.Copy:
    if manifest.revision < FIRST_WITH_A_JOURNAL:
        with _migrated(folder, manifest) as connection:
            return rule.Copy.of(folder, connection, had_a_journal=False)

    def records(kept: Kept) -> Iterable[dict[str, Any]]:
        listed = manifest.files.get(kept.file_name)
        return kept.records(files.read_table(folder, kept.file_name, listed)) if listed else ()

    values = {record["name"]: record["value"] for record in records(shared.SETTINGS)}
    notes = {record["entry"]: record["note"] for record in records(shared.JOURNAL)}
    return rule.Copy(
        folder, fingerprint_of(values.get(settings.ARCHIVE_ID, "")), next(reversed(notes), None), notes
    )
