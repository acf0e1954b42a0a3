"""A *task* is one change that the editor asked for. Tasks run one at a time, beside the pages."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field

from archive.config import Config
from archive.errors import ArchiveError
from jobs.desk.forms import FieldError, Form
from jobs.desk.workplace import Workplace
from jobs.editor import Editor
from jobs.runtime.progress import Watched, watcher

log = logging.getLogger(__name__)

_TASKS_KEPT = 50


@dataclass(frozen=True)
class Question:
    """The editor must agree to a change, whose rehearsal gave the task's notices."""

    go_ahead: "Work"
    look: Config | None = None
    """The site would have these settings."""


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes


Work = Callable[[Editor], Question | Download | None]


@dataclass
class Task:
    form: Form
    success: str
    """This message says that it is done."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    progress: Watched = field(default_factory=Watched)
    notices: list[str] = field(default_factory=list)
    error: str = ""
    error_field: str = ""
    question: Question | None = None
    download: Download | None = None
    future: Future[None] = field(default_factory=Future)

    def has_ended_within(self, seconds: float) -> bool:
        return bool(wait([self.future], seconds).done)


class Tasks:
    def __init__(self, workplace: Workplace) -> None:
        self._workplace = workplace
        self._worker = ThreadPoolExecutor(1)
        self._by_id: dict[str, Task] = {}

    def start(self, task: Task, work: Work) -> None:
        task.future = self._worker.submit(self._run, task, work)
        latest = list(self._by_id.values())[-_TASKS_KEPT:]
        self._by_id = {one.id: one for one in (*latest, task)}

    def find(self, task_id: str) -> Task | None:
        return self._by_id.get(task_id)

    def finish(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _run(self, task: Task, work: Work) -> None:
        watcher.set(task.progress)
        with _collected(task.notices), _errors_told(task), task.form.files_on_disk():
            editor = self._workplace.editor()
            try:
                result = work(editor)
            finally:
                self._workplace.save()
            task.question = result if isinstance(result, Question) else None
            task.download = result if isinstance(result, Download) else None


@contextmanager
def _errors_told(task: Task) -> Iterator[None]:
    try:
        yield
    except ArchiveError as error:
        task.error = task.form.without_paths(str(error))
        task.error_field = error.field if isinstance(error, FieldError) else ""
    except OSError as error:
        task.error = f"{error.filename or ''} {error.strerror or error}.".strip()
    except Exception as error:
        log.exception("A change failed.")
        task.error = f"{type(error).__name__}: {error}"
    task.notices[:] = map(task.form.without_paths, task.notices)


class _Collector(logging.Handler):
    def __init__(self, notices: list[str]) -> None:
        super().__init__(logging.INFO)
        self._notices = notices
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._notices.append(record.getMessage())


@contextmanager
def _collected(notices: list[str]) -> Iterator[None]:
    collector = _Collector(notices)
    logging.getLogger("jobs").addHandler(collector)
    try:
        yield
    finally:
        logging.getLogger("jobs").removeHandler(collector)
