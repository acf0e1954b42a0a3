"""The desk works on an archive, or on a state folder through a temporary archive."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from archive import gate
from archive.db.opening import Target
from archive.state import files
from archive.state.folder import has_state
from jobs.editor import Editor


class Workplace:
    def __init__(self, editor: Editor, site_folder: Path | None) -> None:
        self.site_folder = site_folder
        self._editor = editor

    def editor(self) -> Editor:
        return self._editor

    def save(self) -> None:
        """Make the changes last."""


class InAStateFolder(Workplace):
    def __init__(self, folder: Path, scratch: Path, site_folder: Path | None) -> None:
        gate.admit(folder, gate.Audience.PRIVATE, soon_public=[site_folder] if site_folder else [])
        self._folder = folder
        self._scratch = scratch
        self._lock = threading.Lock()
        super().__init__(self._restored(), site_folder)

    def editor(self) -> Editor:
        """A pull or a round may have changed the folder."""
        with self._lock:
            if self._manifest() != self._known:
                self._editor = self._restored()
            return self._editor

    def save(self) -> None:
        with self._lock:
            self._editor.dump(self._folder)
            self._known = self._manifest()

    def _restored(self) -> Editor:
        manifest = self._manifest()
        editor = Editor(Path(mkdtemp(dir=self._scratch), "puzzles.db"))
        if manifest:
            editor.restore(self._folder)
        self._known = manifest
        return editor

    def _manifest(self) -> files.Manifest | None:
        return files.read_manifest(self._folder) if has_state(self._folder) else None


@contextmanager
def opened(target: Target, site_folder: Path | None, state_folder: Path | None) -> Iterator[Workplace]:
    if state_folder is None:
        yield Workplace(Editor(target), site_folder)
        return
    with TemporaryDirectory(prefix="puzzle-archive-") as scratch:
        yield InAStateFolder(state_folder, Path(scratch), site_folder)
