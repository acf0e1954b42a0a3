"""The scheduled export: rewrite the folders whose content has changed."""

from pathlib import Path

from sqlalchemy import Connection

from archive.db import Archive
from archive.errors import MissingError
from archive.export import answers
from archive.export.folder import Exported
from archive.query import bee, sanalouhos
from jobs import clock
from jobs.runs import recorded


def catch_up(archive: Archive, answers_folder: Path | None, site_folder: Path | None) -> None:
    with recorded(archive, "export") as run, archive.reading() as connection:
        for exported in _export_answers(connection, answers_folder) if answers_folder else []:
            if exported.written or exported.removed:
                run.note(str(exported))


def _export_answers(connection: Connection, folder: Path) -> list[Exported]:
    done = []
    if sanalouhos.boards(connection):
        done.append(
            answers.export_sanalouhos(connection, folder, only_if_changed=True, advance=clock.check_stop)
        )
    try:
        build = bee.find_build(connection)
    except MissingError:
        return done
    return [
        *done,
        answers.export_bee(connection, build, folder, only_if_changed=True, advance=clock.check_stop),
    ]
