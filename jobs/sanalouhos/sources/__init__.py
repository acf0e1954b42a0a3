"""Where a Sanalouhos board comes from. The server that is scraped is called the host."""

import os
from dataclasses import dataclass, field
from datetime import date
from importlib import import_module
from typing import Protocol, cast

from archive.errors import ArchiveError
from archive.sanalouhos.sightings import API, BROWSER, Sighting
from archive.text import MEGABYTE, decode
from jobs.runtime import clock
from jobs.runtime.patience import Patience

BASE_URL = "https://sanalouhos.datadesk.hs.fi"
ARTICLE_URL = "https://www.hs.fi/pelit/art-2000010229611.html"
URL_VARIABLE = "PUZZLE_ARCHIVE_SANALOUHOS_URL"
LARGEST_REPLY = 2 * MEGABYTE
TITLES = {API: "the API", BROWSER: "the page"}
"""The host's sources, each of which is a module of this package."""

Evidence = dict[str, bytes]
"""What a source met, by file name, for a bug report."""


@dataclass(frozen=True)
class Host:
    url: str = field(default_factory=lambda: os.environ.get(URL_VARIABLE) or BASE_URL)
    patience: Patience = field(default_factory=Patience)

    @property
    def page(self) -> str:
        """The address of the game. `url` is that of a folder, or of a page such as an article."""
        is_a_page = self.url.endswith((".html", ".htm")) or "?" in self.url
        return self.url if is_a_page else self.url.rstrip("/") + "/"

    @property
    def advice(self) -> str:
        """Say what is left to try when the page gives no board."""
        if self.url == ARTICLE_URL:
            return "The game may have moved again. If so, give its new address with --url."
        return f"If the game has moved, try --url {ARTICLE_URL} (untried)."


class NoBoardError(ArchiveError):
    """The source works, and has no board for the day."""


class Source(Protocol):
    def find(self, host: Host, day: date) -> str:
        """The address of the day's board."""

    def fetch(self, url: str, patience: Patience, evidence: Evidence | None = None) -> bytes:
        """The reply. `evidence`, if it is given, is filled even when the fetch fails."""

    def parse(self, text: str, /) -> str:
        """The board's letters."""


def source_named(name: str) -> Source:
    """Imported late, since Selenium and httpx are slow to load."""
    return cast(Source, import_module(f"{__name__}.{name}"))


def look(name: str, host: Host, day: date, evidence: Evidence | None = None) -> Sighting:
    """Ask one source for a day's board. Only the API is asked by date, so only its board is confirmed."""
    source = source_named(name)
    reply = source.fetch(source.find(host, day), host.patience, evidence)
    letters = source.parse(decode(reply, "the reply", LARGEST_REPLY))
    return Sighting(day, letters, name, name == API, reply, clock.now())
