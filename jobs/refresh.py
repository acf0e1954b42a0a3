"""Keep solved boards up to date with their word lists."""

from collections.abc import Iterator
from contextlib import contextmanager

from archive.db.base import Archive
from archive.db.opening import Target, open_for_writing


@contextmanager
def refreshing(target: Target) -> Iterator[Archive]:
    """Open an archive for work that may change a list, and afterwards solve again what that has outdated."""
    from jobs import boards, boggle

    archive = open_for_writing(target)
    yield archive
    boggle.refresh(archive)
    boards.refresh(archive)
