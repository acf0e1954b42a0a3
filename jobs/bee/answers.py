"""A file of answers for each of a list's Bee puzzles."""

import logging
from collections.abc import Iterator
from pathlib import Path

from archive.bee import STANDARD_SIZE, queries
from archive.bee.game import answer_lines
from archive.bee.shown import ShownBuild
from archive.db import Archive
from archive.errors import ArchiveError
from archive.export.answers import SUFFIXES, as_lines
from archive.export.changes import Exported
from archive.export.folder import Folder
from archive.export.sections import Files, Section
from archive.formatting import to_json
from archive.gate import Audience
from archive.manifest import ANSWERS, PartName
from jobs import export
from jobs.bee import stored

log = logging.getLogger(__name__)


def export_every_puzzle(archive: Archive, path: Path, file_format: str, wanted: export.Wanted) -> Exported:
    word_list, rules, size = wanted.selection
    choice = (word_list, rules or "online", size or STANDARD_SIZE)
    with archive.reading() as connection:
        if wanted.is_scheduled and not (word_list or queries.builds(connection)):
            return Exported(str(path))
        total = stored.built(connection, *choice).puzzle_count
    with export.writing(archive, path, Audience.PUBLIC, wanted, total) as (connection, folder):
        shown = ShownBuild(connection, stored.built(connection, *choice))
        part = PartName(ANSWERS, "bee", file_format, shown.build.size)
        _make_room(folder, part, shown.build, wanted)
        plan = folder.plan(part, {"bee": Section(shown.content, lambda: _files(shown, file_format))})
        if plan.due or not wanted.is_scheduled:
            export.tell_of_missing_blocklists(connection, [shown.build.word_list])
            if not total:
                log.info("%s makes no valid %s puzzle of size %s.", shown.build.word_list, *choice[1:])
        folder.apply(plan)
    return folder.exported


def _make_room(folder: Folder, part: PartName, build: queries.Build, wanted: export.Wanted) -> None:
    """A folder holds one list under one set of rules."""
    held = folder.manifest.origins.get("bee")
    new = [build.word_list, build.rules]
    if held and held != new:
        # The scheduler's folder follows what it is told to publish, but the default rules oust no others.
        may_follow = wanted.is_scheduled and (build.rules != "online" or held[1] == "online")
        if not (wanted.takes_over or may_follow):
            raise ArchiveError(
                f"{folder.path} holds the Bee answers of {held[0]} under {held[1]} rules, not of "
                f"{build.word_list} under {build.rules} rules. Export to another folder, "
                "or once by hand, as in: puzzle-archive export answers DIR --take-over"
            )
        for other in folder.manifest.parts:
            if (other.kind, other.game) == (ANSWERS, "bee") and other != part:
                folder.apply(folder.plan(other, {}))
    folder.manifest.origins = folder.manifest.origins | {"bee": new}


def _files(shown: ShownBuild, file_format: str) -> Files:
    """A file for each puzzle, and last the index of their names."""
    suffix = SUFFIXES[file_format]
    index = f"ls-{shown.build.size}.txt"
    names = shown.names()

    def texts() -> Iterator[tuple[str, str]]:
        for puzzle in shown.every_puzzle():
            lines = answer_lines(puzzle) if file_format == "text" else [to_json(puzzle)]
            yield f"{puzzle.name}.{suffix}", as_lines(lines)
        yield index, as_lines(names)

    return Files([*(f"{name}.{suffix}" for name in names), index], texts())
