"""How long to wait for a server, and between requests to it, and how a request fails."""

from dataclasses import dataclass

from archive.errors import ArchiveError


@dataclass(frozen=True)
class Patience:
    timeout: float = 20
    """Seconds for one whole reply."""
    pause: float = 2
    """Seconds between requests. A retry waits this long, and then twice as long."""
    tries: int = 3
    """How often a request is made in all, while its failure may be a passing one."""


class WebError(ArchiveError):
    """A request failed."""


class NotFoundError(WebError):
    pass


class TransientError(WebError):
    """A failure that may be gone on the next try."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
