"""What the games add their pages to, and what they tell the shared pages."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from typing import NamedTuple

from sqlalchemy import Connection

from archive.config import Config
from archive.days.editions import Edition
from archive.export.folder import Files, Section
from archive.export.site.rendering import Renderer, Template
from archive.files import fingerprint_of
from archive.games import Names

Texts = Mapping[str, str | bytes]
"""Files by name."""
Values = Mapping[str, object]
"""What a template is given. Their `repr` tells whether the page must be made again."""


class SiteChoice(NamedTuple):
    """Which site is wanted. The list, the rules and the size are for the games that have several."""

    now: datetime
    word_list: str | None
    rules: str
    size: int


class Source(NamedTuple):
    """What a site is made from: the archive, its settings and the choice."""

    connection: Connection
    config: Config
    now: datetime
    word_list: str | None
    rules: str
    size: int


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
    fill_with: str = ""
    """The command that the owner is told to run while it is empty."""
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
    def __init__(self, config: Config, names: Mapping[str, Names]) -> None:
        self.config, self._names = config, names
        self.entries: dict[str, MenuEntry] = {}
        self.routes: list[str] = []
        """The pages that are worth finding."""
        self._sections: dict[str, Section] = {}

    def files(
        self, key: str, content: object, make: Callable[[], Texts], edition: Edition | None = None
    ) -> None:
        """`make` is called only if `content` or the files have changed."""
        self._sections[key] = Section(content, lambda: Files.of(make()), edition)

    def page(self, name: str, template: Template, values: Values, edition: Edition | None = None) -> None:
        self.routes.append(name)
        makers = {name: lambda: self.renderer.page(name, template, values)}
        self._sections[name] = Section((template, values), partial(Files.made_by, makers), edition)

    def add_sections(self, sections: Mapping[str, Section]) -> None:
        self._sections |= sections

    @property
    def menu(self) -> dict[str, Values]:
        return {
            game: {"link": one.link, "others": one.others} for game, one in self.entries.items() if one.link
        }

    def sections(self) -> dict[str, Section]:
        """Every page shows the settings and the menu, so each depends on them too."""
        frame = fingerprint_of(self.config, self._names, self.menu)
        return {key: one._replace(content=(frame, one.content)) for key, one in self._sections.items()}

    def render(self, name: str, template: Template, values: Values) -> dict[str, str]:
        return {name: self.renderer.page(name, template, values)}

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.config, self._names, self.menu)
