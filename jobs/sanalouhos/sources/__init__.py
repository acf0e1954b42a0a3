"""Where a Sanalouhos board comes from. Fetching and parsing are separate steps in each source."""

from dataclasses import dataclass, field

from archive.errors import ArchiveError
from archive.text import MEGABYTE
from jobs.runtime.patience import Patience

BASE_URL = "https://sanalouhos.datadesk.hs.fi"
LARGEST_REPLY = 2 * MEGABYTE


@dataclass(frozen=True)
class Site:
    url: str = BASE_URL
    patience: Patience = field(default_factory=Patience)


class NoBoardError(ArchiveError):
    """The source works, and has no board for the day."""
