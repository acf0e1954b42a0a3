"""Where a Sanalouhos board comes from. Fetching and parsing are separate steps in each source."""

from dataclasses import dataclass, field

from archive.errors import ArchiveError
from archive.text import MEGABYTE
from jobs.manners import Manners

BASE_URL = "https://sanalouhos.datadesk.hs.fi"
LARGEST_REPLY = 2 * MEGABYTE


@dataclass(frozen=True)
class Site:
    url: str = BASE_URL
    manners: Manners = field(default_factory=Manners)


class NoBoardError(ArchiveError):
    """The source works, and has no board for the day."""
