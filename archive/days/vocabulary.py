"""Work out what a list's days make of words, beyond what each day has stored."""

from collections.abc import Callable, Iterable
from functools import cached_property

from sqlalchemy import Connection

from archive import config, stored_words
from archive.days.values import Day, Words
from archive.files import fingerprint_of
from archive.words import WordList
from archive.words.blocklist import blocked_words, quiet_words
from archive.words.stock import has_a_wide_dictionary, wide_dictionary

Finder = Callable[[Day], Iterable[str]]
"""It gives the words of some list that fit a day's puzzle."""


class Vocabulary:
    """The owner's edits count from the list itself, and from the one that its calendar has now."""

    def __init__(self, connection: Connection, word_list: str, calendars_list: str = "") -> None:
        self._connection = connection
        self._lists = {word_list, calendars_list} - {""}
        self._settings = config.values(connection)
        self._finders: dict[object, Finder] = {}
        self.language = stored_words.language_of(connection, word_list)

    @cached_property
    def blocked(self) -> frozenset[str]:
        return self._unless_wanted(blocked_words(self.language))

    @cached_property
    def quiet(self) -> frozenset[str]:
        return self._unless_wanted(quiet_words(self.language))

    @cached_property
    def hidden(self) -> frozenset[str]:
        """No reader is shown these."""
        return self.blocked | self.quiet

    @cached_property
    def dropped(self) -> frozenset[str]:
        return frozenset().union(
            *(stored_words.dropped_words(self._connection, name) for name in self._lists)
        )

    @cached_property
    def stamp(self) -> str:
        """It changes with a day's further words. Once it is known, those need the archive no more."""
        own = self._owners_bonus_list
        source = own.digest if own else self._takes_the_wide_dictionary
        return fingerprint_of(source, sorted(self.dropped), len(self.blocked))

    def further_words(self, make_finder: Callable[[WordList], Finder], day: Day) -> Words:
        """Give a day's bonus words from outside its list."""
        if self._bonus_list is None:
            return ()
        if make_finder not in self._finders:
            self._finders[make_finder] = make_finder(self._bonus_list)
        found = set(self._finders[make_finder](day))
        return tuple(sorted(found - {*day.words} - self.blocked - self.dropped))

    @cached_property
    def _bonus_list(self) -> WordList | None:
        if self._owners_bonus_list:
            return self._owners_bonus_list
        return wide_dictionary(self.language) if self._takes_the_wide_dictionary else None

    @property
    def _takes_the_wide_dictionary(self) -> bool:
        return self._settings["bonus-words"] in (None, "auto") and has_a_wide_dictionary(self.language)

    @cached_property
    def _owners_bonus_list(self) -> WordList | None:
        """It serves only the days in its own language."""
        name = self._settings["bonus-words"]
        stored = None if name in (None, "auto", "none") else stored_words.find(self._connection, str(name))
        if stored is None or stored.recipe.language != self.language:
            return None
        return stored_words.load(self._connection, stored)

    def _unless_wanted(self, words: frozenset[str]) -> frozenset[str]:
        """The owner may want them all shown, or may have added some by name."""
        if self._settings["blocked-words"] == "show":
            return frozenset()
        return words.difference(*(stored_words.named_words(self._connection, name) for name in self._lists))
