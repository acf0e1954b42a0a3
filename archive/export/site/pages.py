"""What the games add their pages to, and what they tell the shared pages."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from archive.config import Config
from archive.days.values import Edition
from archive.export.sections import Files, Section
from archive.export.site.rendering import Renderer, Template
from archive.files import fingerprint_of
from archive.listings import Names

Texts = Mapping[str, str | bytes]
"""Files by name."""
Makers = Mapping[str, Callable[[], str | bytes]]
Values = Mapping[str, object]
"""What a template is given. Their `repr` tells whether the page must be made again."""


class Selection(NamedTuple):
    """It chooses among the puzzles that a game has stored for no day. None leaves that to the game."""

    word_list: str | None = None
    rules: str | None = None
    size: int | None = None


class Source(NamedTuple):
    """A site is made from these."""

    connection: Connection
    config: Config
    now: datetime
    selection: Selection
    previewed: date | None = None
    """A preview has only this day, whether it has come or not."""


@dataclass(frozen=True)
class MenuEntry:
    """What a game gives to the menu, Home, the feed and the credits."""

    link: str | None = None
    """Where the menu leads. None while the game has nothing to show."""
    others: Mapping[str, str] = field(default_factory=dict)
    """Its other pages, each with the message that a link to it has."""
    card: Values = field(default_factory=dict)
    """For its `card.html`, on Home."""
    word_lists: Collection[str] = ()
    editions: Sequence[Edition] = ()
    """The published days, oldest first."""
    why_empty: str = ""
    """The owner is told this while it has nothing to show."""
    remark: str = ""
    """What the owner should know besides."""


class Lazy(NamedTuple):
    """A value that is slow to get. A template calls `get`, so a page that is up to date costs nothing."""

    content: object
    """All that it depends on."""
    get: Callable[[], object]

    def __repr__(self) -> str:
        return repr(self.content)


class Pages:
    def __init__(self, config: Config, names: Mapping[str, Names], folders: Mapping[str, Path]) -> None:
        """`folders` hold each game's templates, scripts and styles."""
        self.config = config
        self._names = names
        self._folders = folders
        self.entries: dict[str, MenuEntry] = {}
        self.routes: list[str] = []
        """The pages that are worth finding."""
        self._sections: dict[str, Section] = {}

    def files(self, key: str, content: object, make: Callable[[], Texts]) -> None:
        """`make` is called only if `content` or the files have changed."""
        self._sections[key] = Section(content, lambda: Files.of(make()))

    def page(self, name: str, template: Template, values: Values) -> None:
        self.routes.append(name)
        makers = {name: lambda: self.renderer.page(name, template, values)}
        self._sections[name] = Section((template, values), partial(Files.made_by, makers))

    def day(self, stem: str, template: Template, values: Values, edition: Edition, beside: Makers) -> None:
        """Add a day's page, and the files `beside` it by their ending. `values` must cover the edition.

        They are one section, so that a board is solved once for them all.
        """
        name = f"{stem}.html"
        self.routes.append(name)
        by_ending: Makers = {"html": lambda: self.renderer.page(name, template, values), **beside}
        makers = {f"{stem}.{ending}": make for ending, make in by_ending.items()}
        self._sections[stem] = Section((template, values), partial(Files.made_by, makers), edition)

    @property
    def menu(self) -> dict[str, Values]:
        return {
            game: {"link": one.link, "others": one.others} for game, one in self.entries.items() if one.link
        }

    def sections(self) -> dict[str, Section]:
        """Every page shows the settings and the menu, so each depends on them too."""
        frame = fingerprint_of(self.config, self._names, self.menu)
        return {key: one._replace(content=(frame, one.content)) for key, one in self._sections.items()}

    def file(self, name: str) -> str | bytes | None:
        """Make one file. The section whose key it starts with is likeliest to have it."""
        for key in sorted(self._sections, key=lambda key: not name.startswith(key)):
            files = self._sections[key].make()
            if name in files.names:
                return dict(files.texts)[name]
        return None

    def render(self, name: str, template: Template, values: Values) -> dict[str, str]:
        return {name: self.renderer.page(name, template, values)}

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.config, self._names, self._folders, self.menu)
