"""How long to wait for a site, and between requests to it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Patience:
    timeout: float = 20
    """Seconds for one reply."""
    pause: float = 2
    """Seconds between requests. A retry waits this long, and then twice as long."""
