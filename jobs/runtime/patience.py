"""How long to wait for a site, and between requests to it, and how a request fails."""

from dataclasses import dataclass

from archive.errors import ArchiveError


@dataclass(frozen=True)
class Patience:
    timeout: float = 20
    """Seconds for one whole reply."""
    pause: float = 2
    """Seconds between requests. A retry waits this long, and then twice as long."""


class WebError(ArchiveError):
    """A request failed."""


class NotFoundError(WebError):
    pass


class TransientError(WebError):
    """A failure that may be gone on the next try."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
