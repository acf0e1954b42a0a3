"""Write a state folder from an archive, and fill an archive from one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from archive.db import settings
from archive.db.bulk import insert_typed_rows
from archive.db.schema import SAME_AS
from archive.errors import InputError, LimitError, MissingError
from archive.files import clear_drafts, write_file
from archive.puzzles import offered
from archive.state import files, shared
from archive.state.files import MANIFEST
from archive.state.kept import Kept, Record

KEPT: dict[str, Kept] = {
    kept.file_name: kept for kept in chain(shared.KEPT, *offered("archive.state.{}", "KEPT").values())
}
COMPUTED = [*chain(shared.COMPUTED, *offered("archive.state.{}", "COMPUTED").values())]


@dataclass(frozen=True)
class Dumped:
    folder: Path
    changed_files: list[str]
    has_history: bool


def has_state(folder: Path) -> bool:
    return any((folder / name).exists() for name in (MANIFEST, *KEPT))


def is_empty(connection: Connection) -> bool:
    """Every archive has an identity from the start, so that does not count."""
    names = set(connection.scalars(select(settings.settings.c.name).where(shared.SETTINGS.where)))
    tables = (kept.table for kept in KEPT.values() if kept is not shared.SETTINGS)
    return names <= {settings.ARCHIVE_ID} and not any(
        connection.execute(t.select().limit(1)).first() for t in tables
    )


def write(connection: Connection, folder: Path, *, with_history: bool) -> Dumped:
    """Only files that differ are replaced. A folder that has the real Bee days goes on having them."""
    if (folder / MANIFEST).exists():
        _listed_files(folder)
    old = {name: files.read_lines(folder / name) for name in (*KEPT, MANIFEST) if (folder / name).exists()}
    with_history |= any(kept.is_history and name in old for name, kept in KEPT.items())
    wanted = (kept for kept in KEPT.values() if with_history or not kept.is_history)
    tables = {kept.file_name: files.table_lines(kept.lines(connection)) for kept in wanted}
    new = {name: lines for name, lines in tables.items() if len(lines) > 1}
    new[MANIFEST] = files.manifest_lines(new)
    changed = [name for name in (*KEPT, MANIFEST) if old.get(name) != new.get(name)]
    for name in changed:
        if name in old and name in KEPT:
            _check_nothing_is_lost(connection, folder / name, old[name])
        if len(files.joined(new.get(name, []))) > files.LARGEST_FILE:
            raise LimitError(f"{name} would pass the limit of {files.LARGEST_FILE:,} bytes. Use backup.")
    folder.mkdir(parents=True, exist_ok=True)
    clear_drafts(folder)
    for name in changed:
        write_file(folder / name, files.joined(new[name])) if name in new else (folder / name).unlink()
    return Dumped(folder, changed, any(KEPT[name].is_history for name in new if name in KEPT))


def read(folder: Path) -> dict[str, Iterator[Record]]:
    """The rows of each file. All the files are checked first."""
    if not has_state(folder):
        raise MissingError(f"{folder} is not a state folder. To write one: puzzle-archive dump DIR")
    listed, found = _listed_files(folder), {}
    for name in (name for name in KEPT if name in listed or (folder / name).exists()):
        lines = files.read_lines(folder / name)
        found[name] = _records(folder / name, lines)
        length, digest = listed.get(name, (0, ""))
        if digest != files.digest(lines):
            fault = f"the file is cut off, or is not from the same dump as {MANIFEST}"
            files.refuse(folder / name, min(len(lines), length) + 1 if len(lines) != length else 1, fault)
    return found


def store(connection: Connection, found: dict[str, Iterator[Record]]) -> int:
    """Returns the number of rows."""
    settings.put(connection, settings.ARCHIVE_ID, None)
    row_count = 0
    for name, records in found.items():
        table = KEPT[name].table
        columns = [column.info.get(SAME_AS, column.name) for column in table.columns]
        row_count += insert_typed_rows(connection, table, ([row[c] for c in columns] for row in records))
    return row_count


def _listed_files(folder: Path) -> dict[str, tuple[int, str]]:
    listed = files.read_manifest(folder)
    if listed.keys() - KEPT.keys():
        files.refuse_as_newer(folder / MANIFEST)
    return listed


def _records(path: Path, lines: list[bytes]) -> Iterator[Record]:
    rows = files.parse_table(path, lines)
    records: Iterator[Any] = KEPT[path.name].records(rows)
    try:
        return chain([next(records)], records)
    except KeyError:  # a column that this release does not have
        files.refuse_as_newer(path)
    except StopIteration:
        files.refuse(path, 2, "the file is cut off")


def _check_nothing_is_lost(connection: Connection, path: Path, lines: list[bytes]) -> None:
    records, query = _records(path, lines), KEPT[path.name].known
    if path.name == shared.SETTINGS.file_name:
        theirs = {record["name"]: record["value"] for record in records}.get(settings.ARCHIVE_ID)
        if theirs != settings.get(connection, settings.ARCHIVE_ID):
            raise InputError(
                f"{path.parent} is the state of another archive, and was left alone. "
                "Check --db, or restore the folder into a new archive."
            )
    if query is not None:
        known, names = set(map(tuple, connection.execute(query))), query.selected_columns.keys()
        for row in (tuple(record[name] for name in names) for record in records):
            if row not in known:
                raise InputError(
                    f"{path} has {', '.join(filter(None, map(str, row)))}, which the archive lacks. "
                    "The folder was left alone. To work with it, restore it into a new archive."
                )
