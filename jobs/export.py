"""The scheduled export: rewrite the folders whose content has changed."""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection

from archive.db import Archive
from archive.export.answers import export_bee, export_sanalouhos
from archive.export.folder import Exported
from archive.export.site import export_site
from archive.query import bee, sanalouhos
from jobs.runtime import clock
from jobs.runtime.runs import recorded


def catch_up(archive: Archive, answers_folder: Path | None, site_folder: Path | None) -> None:
    with recorded(archive, "export") as run, archive.reading() as connection:
        for exported in _export(connection, answers_folder, site_folder):
            if exported.written or exported.removed:
                run.note(str(exported))


def _export(
    connection: Connection, answers_folder: Path | None, site_folder: Path | None
) -> Iterator[Exported]:
    if answers_folder and sanalouhos.boards(connection):
        yield export_sanalouhos(connection, answers_folder, only_if_changed=True, advance=clock.check_stop)
    build = bee.find_build(connection) if bee.builds(connection) else None
    if site_folder:
        yield export_site(connection, build, site_folder, only_if_changed=True, advance=clock.check_stop)
    if answers_folder and build:
        yield export_bee(connection, build, answers_folder, only_if_changed=True, advance=clock.check_stop)
