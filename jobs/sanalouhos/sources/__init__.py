"""Where a Sanalouhos board comes from. Fetching and parsing are separate steps in each source."""

import os
from dataclasses import dataclass, field

from archive.errors import ArchiveError
from archive.text import MEGABYTE
from jobs.runtime.patience import Patience

BASE_URL = "https://sanalouhos.datadesk.hs.fi"
URL_VARIABLE = "PUZZLE_ARCHIVE_SANALOUHOS_URL"
LARGEST_REPLY = 2 * MEGABYTE


@dataclass(frozen=True)
class Site:
    url: str = field(default_factory=lambda: os.environ.get(URL_VARIABLE) or BASE_URL)
    patience: Patience = field(default_factory=Patience)


class NoBoardError(ArchiveError):
    """The source works, and has no board for the day."""
