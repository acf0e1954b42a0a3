"""A section is a few files that are made together, and made again only if what they depend on changes."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from archive.cache import program_digest
from archive.days.values import Edition
from archive.files import fingerprint_of
from archive.formatting import to_json
from archive.manifest import Published, fingerprint_of_words


class Files(NamedTuple):
    names: Collection[str]
    texts: Iterable[tuple[str, str | bytes]]
    """Each name with its text, made as late as need be."""

    @classmethod
    def of(cls, texts: Mapping[str, str | bytes]) -> "Files":
        return cls(texts.keys(), texts.items())

    @classmethod
    def made_by(cls, makers: Mapping[str, Callable[[], str | bytes]]) -> "Files":
        return cls(makers.keys(), ((name, make()) for name, make in makers.items()))


class Section(NamedTuple):
    content: object
    """All that its files depend on, as a value with a telling `repr`."""
    make: Callable[[], Files]
    edition: Edition | None = None
    """The day that it publishes."""

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(program_digest(), self.content)


def as_published(edition: Edition) -> Published:
    """What else a day holds, such as clues, counts among its answers."""
    content = [to_json(edition.day.content, compact=True)] if edition.day.content else []
    answers = fingerprint_of_words([*edition.day.words, *content])
    return Published(edition.calendar.game, edition.when, edition.day.puzzle, answers)
