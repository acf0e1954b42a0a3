"""A plan says what each round of the scheduler is to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from archive.db.opening import Target

READY_DAYS = 7


@dataclass(frozen=True)
class Plan:
    target: Target
    jobs: tuple[str, ...] | None = None
    """None is all of them, but no game begins its calendar for that alone."""
    answers_folder: Path | None = None
    site_folder: Path | None = None
    state_folder: Path | None = None
    interval: timedelta = timedelta(hours=1)
    word_list: str | None = None
    rules: str | None = None
    """A calendar that the round begins gets this list and these rules."""
    plan_days: int = READY_DAYS
    trusts_clock: bool = False
    own: Mapping[str, Any] = field(default_factory=dict)
    """These are the options that only one game's job reads."""

    def wants(self, job: str) -> bool:
        return self.jobs is None or job in self.jobs
