"""What the puzzles add their pages to, and what they tell the shared pages."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property, partial
from typing import NamedTuple

from sqlalchemy import Connection

from archive.config import Config
from archive.db.bee_days import Series
from archive.export.folder import Day, Files, Section, fingerprint_of
from archive.export.site.rendering import Names, Renderer
from archive.query import bee

Texts = Mapping[str, str | bytes]
"""Files by name."""
Values = Mapping[str, object]
"""What a template is given. Their `repr` tells whether the page must be made again."""


class Source(NamedTuple):
    connection: Connection
    config: Config
    build: bee.Build | None
    series: Series
    now: datetime


@dataclass(frozen=True)
class Offer:
    """What a puzzle gives to the menu, Home, the feed and the credits."""

    names: Names
    place: int
    """In the menu, unless the owner has given an order."""
    fill_with: str
    """The command that the owner is told to run while it is empty."""
    link: str | None = None
    """Where the menu leads. None while the puzzle has nothing to show."""
    card: Values = field(default_factory=dict)
    """For `NAME_card.html`, on Home."""
    days: Collection[date] = ()
    """Those that have come, oldest first. Each has its page at `NAME/DATE.html`."""
    word_lists: Collection[str] = ()


class Later(NamedTuple):
    """A value that is slow to get. A template calls `get`, so a page that is up to date costs nothing."""

    content: object
    """All that it depends on."""
    get: Callable[[], object]

    def __repr__(self) -> str:
        return repr(self.content)


class Pages:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.offers: dict[str, Offer] = {}
        self.routes: list[str] = []
        """The pages that are worth finding."""
        self._sections: dict[str, tuple[object, Callable[[], Texts], Day | None]] = {}

    def files(self, key: str, content: object, make: Callable[[], Texts]) -> None:
        """`make` is called only if `content` or the files have changed."""
        self._sections[key] = (content, make, None)

    def page(self, name: str, template: str, values: Values, day: Day | None = None) -> None:
        self.routes.append(name)
        self._sections[name] = ((template, values), partial(self.render, name, template, values), day)

    def empty(self, *names: str) -> None:
        """Addresses that keep working while they have nothing to show."""
        for name in names:
            self.files(name, None, partial(self.render, name, "empty.html", {}))

    def days(self, puzzle: str, days: Mapping[Day, Values]) -> None:
        """A page for each day, oldest first, and `today.html`, which is a copy of the last."""
        dates = [None, *(day.day for day in days), None]
        template, today = f"{puzzle}_day.html", f"{puzzle}/today.html"
        self.empty(today)
        for (day, own), before, after in zip(days.items(), dates, dates[2:], strict=False):
            name = f"{puzzle}/{day.day}.html"
            values = {"day": day.day, "before": before, "after": after, **own}
            self.page(name, template, values, day)
            if after is None:
                self.files(today, values, partial(self.render, today, template, values | {"route": name}))

    @property
    def menu(self) -> dict[str, str]:
        return {puzzle: offer.link for puzzle, offer in self.offers.items() if offer.link}

    def sections(self) -> dict[str, Section]:
        """Every page shows the settings and the menu, so each depends on them too."""
        frame = fingerprint_of(self.config, list(self.offers), self.menu)
        return {
            key: Section((frame, content), partial(_files, make), day)
            for key, (content, make, day) in self._sections.items()
        }

    def render(self, name: str, template: str, values: Values) -> dict[str, str]:
        return {name: self.renderer.page(name, template, values)}

    @cached_property
    def renderer(self) -> Renderer:
        names = {puzzle: offer.names for puzzle, offer in self.offers.items()}
        return Renderer(self.config, names, self.menu)


def last_week(days: Mapping[date, Values]) -> dict[date, Values]:
    return dict(list(days.items())[-7:])


def _files(make: Callable[[], Texts]) -> Files:
    return Files.of(make())
