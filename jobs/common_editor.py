"""These methods of `Editor` are the same for all games."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from typing import Any, Self

from archive import config, games, stored_words
from archive.dates import as_day
from archive.days import editions
from archive.days.setter import AskedTheme
from archive.days.values import Edition, Review, Wishes
from archive.db import Archive, journal, open_for_writing
from archive.db.opening import Target, locate, open_for_exporting, revision_of
from archive.db.rehearsal import rehearsal
from archive.errors import InputError
from archive.export.answers import SUFFIXES
from archive.export.changes import Exported
from archive.export.site.pages import Selection
from archive.formatting import plural
from archive.levels import checked_level
from archive.state.folder import Dumped
from archive.text import several
from archive.words import ENGLISH, Alphabet, WordList
from archive.words.stock import stock_for
from jobs import editing, export, lists, sheets, state
from jobs.days import publishing
from jobs.games import NewDefault, job_of
from jobs.runtime import clock
from jobs.words import drafts
from jobs.words.resolve import Choice
from jobs.words.store import LOCK

log = logging.getLogger(__name__)

File = str | Path
Date = date | str
Seen = Mapping[date, str] | None
"""A change is refused unless these days still have these versions, which `version_of` gives."""
_FIRST_WEEKS = 28


class CommonEditor:
    def __init__(self, target: Target = None) -> None:
        self.archive = open_for_writing(target)
        lists.follow_calendars(self.archive)

    @classmethod
    def existing(cls, target: Target = None) -> Self:
        """Open an archive for exports. This creates none, and also serves a user who cannot write it."""
        return cls._of(open_for_exporting(target))

    @classmethod
    def unopened(cls, target: Target = None) -> Self:
        """Give an editor for dry runs, which neither creates nor migrates the archive."""
        return cls._of(locate(target, writable=True))

    @contextmanager
    def rehearsal(self) -> Iterator[Self]:
        """Give an editor whose changes are all rolled back at the end."""
        with rehearsal(self.archive, LOCK) as archive:
            yield self._of(archive)

    def start_paper(self, title: str, language: str, game_names: Iterable[str]) -> None:
        """Name the site, take the words of its language, and plan the first four weeks of its games."""
        names = [games.daily(name).name for name in several(game_names)]
        if not names:
            raise InputError("Choose at least one game.")
        checked_title = config.value_of("site.title", title, log.info)
        word_list = stock_for(language).name
        with self.archive.reading() as connection:
            is_stored = stored_words.find(connection, word_list) is not None
        if not is_stored:
            self.add_words(word_list)
        self.set_default_words(word_list)
        self.set_config("site.language", language)
        self.set_config("site.sections", ",".join(names))
        self.set_config("site.title", checked_title)
        for name in names:
            self.plan_days(name, day_count=_FIRST_WEEKS)

    def set_config(self, key: str, value: File) -> None:
        self._put_config(key, config.value_of(key, value, log.info))

    def unset_config(self, key: str) -> None:
        self._put_config(key, None)

    def add_words(self, source: File, *, replaces_list: bool = False, **options: Any) -> WordList:
        """The options are the fields of `jobs.words.drafts.Cleaning`."""
        with lists.following(self.archive):
            return lists.add(
                self.archive, str(source), drafts.Cleaning(**options), replaces_list=replaces_list
            )

    def edit_words(
        self, name: str, *, since: Date | None = None, dry_run: bool = False, **options: Any
    ) -> lists.Edit:
        """The options are the fields of `jobs.words.drafts.WordEdit`."""
        with self._on_stage(dry_run) as archive, lists.following(archive):
            return lists.edit(archive, name, day_or_none(since), drafts.WordEdit(**options))

    def set_default_words(
        self,
        name: str,
        *,
        rules: str | None = None,
        keeps_days: bool | None = None,
        replaces_day: bool = False,
    ) -> None:
        with lists.following(self.archive):
            lists.set_default(self.archive, NewDefault(name, rules, keeps_days, replaces_day))

    def remove_words(self, name: str) -> None:
        with lists.following(self.archive):
            lists.remove(self.archive, name)

    def plan_days(
        self,
        game: str,
        first: Date | None = None,
        day_count: int = 7,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        theme: File | None = None,
        theme_title: str | None = None,
        seed: str | None = None,
        dry_run: bool = False,
        replaces_list: bool = False,
        **wishes: object,
    ) -> list[Review]:
        """`wishes` are the game's own, and are named as the options of its `plan` are."""
        request = request_for(game, word_list, rules, replaces_list)
        planning = editing.Planning(
            day_or_none(first),
            day_count,
            wishes_for(request.game, level, wishes),
            seed,
            theme=_asked(theme, theme_title),
        )
        with self._on_stage(dry_run, picks_by_secret=not seed) as archive:
            planned = editing.plan(archive, request, planning)
            if kept := day_count - len(planned.picked):
                log.info(
                    "%s had a puzzle already. Planned days stay as they are. "
                    "To change one: puzzle-archive %s veto DATE%s",
                    plural(kept, "day"),
                    game,
                    " --theme THEME" if theme else "",
                )
            with archive.reading() as connection:
                return editions.reviews(connection, planned.editions)

    def set_day(
        self,
        game: str,
        day: Date,
        puzzle: File,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
        seen: Seen = None,
    ) -> Edition:
        request = request_for(game, word_list, rules, seen=seen)
        return editing.set_day(self.archive, request, as_day(day), str(puzzle), replaces_day=replaces_day)

    def veto_days(
        self,
        game: str,
        vetoed: Iterable[Date],
        word_list: File | None = None,
        rules: str | None = None,
        *,
        level: str | None = None,
        theme: File | None = None,
        theme_title: str | None = None,
        replaces_day: bool = False,
        seen: Seen = None,
    ) -> list[Edition]:
        if not (dates := list(dict.fromkeys(map(as_day, several(vetoed))))):
            raise InputError("Give a day to veto.")
        request = request_for(game, word_list, rules, seen=seen)
        return editing.veto(
            self.archive, request, dates, level, _asked(theme, theme_title), replaces_day=replaces_day
        )

    def remove_day(
        self,
        game: str,
        day: Date,
        word_list: File | None = None,
        rules: str | None = None,
        *,
        replaces_day: bool = False,
        seen: Seen = None,
    ) -> None:
        request = request_for(game, word_list, rules, seen=seen)
        editing.remove(self.archive, request, as_day(day), replaces_day=replaces_day)

    def move_day(
        self, game: str, day: Date, new_day: Date, *, replaces_day: bool = False, seen: Seen = None
    ) -> None:
        request = request_for(game, seen=seen)
        editing.move(self._followed(), request, as_day(day), as_day(new_day), replaces_day=replaces_day)

    def set_clue(
        self,
        game: str,
        day: Date,
        entry: str,
        clue: str,
        *,
        keeps_clue: bool = False,
        replaces_day: bool = False,
        seen: Seen = None,
    ) -> None:
        """Give an entry such as `1 across` another clue. With `keeps_clue`, later days may get it too."""
        request = request_for(game, seen=seen)
        editing.reword(
            self.archive, request, as_day(day), entry, clue, keeps_clue=keeps_clue, replaces_day=replaces_day
        )

    def undo_day(self, game: str, day: Date, *, seen: Seen = None) -> None:
        """Take back the latest set, veto, removal, move or new clue of a coming day."""
        editing.undo(self.archive, request_for(game, seen=seen), as_day(day))

    def export_answers(
        self,
        folder: File,
        puzzle: str | None = None,
        file_format: str = "text",
        word_list: File | None = None,
        rules: str | None = None,
        size: int | None = None,
        *,
        takes_over: bool = False,
        trusts_clock: bool = False,
    ) -> Exported:
        """`puzzle` is the game, by default the first."""
        if file_format not in SUFFIXES:
            raise InputError(f"The format of answers is {' or '.join(SUFFIXES)}.")
        job = job_of(games.daily(puzzle).name)
        wanted = export.Wanted(Selection(typed_name(word_list), rules, size), takes_over)
        return job.export_answers(self._ready_to_publish(trusts_clock), Path(folder), file_format, wanted)

    def export_site(
        self,
        folder: File,
        word_list: File | None = None,
        rules: str | None = None,
        size: int | None = None,
        *,
        takes_over: bool = False,
        trusts_clock: bool = False,
    ) -> Exported:
        wanted = export.Wanted(Selection(typed_name(word_list), rules, size), takes_over)
        return export.site(self._ready_to_publish(trusts_clock), Path(folder), wanted)

    def export_days(
        self,
        folder: File,
        first: Date | None = None,
        day_count: int | None = None,
        puzzle: str | None = None,
        file_format: str = "pdf",
        word_list: File | None = None,
        rules: str | None = None,
        *,
        takes_over: bool = False,
    ) -> Exported:
        """`puzzle` is the game, by default the first."""
        game = games.daily(puzzle)
        wanted = export.Wanted(Selection(typed_name(word_list), rules), takes_over)
        return sheets.write(
            self._followed(), Path(folder), game, day_or_none(first), day_count, file_format, wanted
        )

    def export_page(
        self,
        file: File,
        day: Date | None = None,
        game_names: Iterable[str] = (),
        paper: str = "a4",
        *,
        is_weekly: bool = False,
        overwrites_file: bool = False,
    ) -> sheets.Printed:
        from jobs import printing

        order = printing.Order(Path(file), list(several(game_names)), paper, overwrites_file)
        return printing.page(self._followed(), order, day_or_none(day), is_weekly=is_weekly)

    def export_book(
        self,
        file: File,
        first: Date | None = None,
        day_count: int | None = None,
        game_names: Iterable[str] = (),
        paper: str = "a4",
        *,
        title: str | None = None,
        overwrites_file: bool = False,
    ) -> sheets.Printed:
        from jobs import printing

        order = printing.Order(Path(file), list(several(game_names)), paper, overwrites_file)
        return printing.book(self._followed(), order, day_or_none(first), day_count, title)

    def dump(self, folder: File, *, with_history: bool = False) -> Dumped:
        return state.dump(self._followed(), Path(folder), with_history)

    def restore(self, folder: File) -> int:
        return state.restore(self.archive, Path(folder))

    @classmethod
    def _of(cls, archive: Archive) -> Self:
        editor = cls.__new__(cls)
        editor.archive = archive
        return editor

    def _followed(self) -> Archive:
        """Finish what a killed change to a list left, so that no export publishes it."""
        lists.follow(self.archive)
        return self.archive

    def _ready_to_publish(self, trusts_clock: bool) -> Archive:
        if trusts_clock:
            publishing.take_back(self.archive)
        return self._followed()

    def _put_config(self, key: str, value: str | None) -> None:
        with self.archive.writing() as connection:
            journal.hold(connection)
            before = config.values(connection)
            config.put(connection, key, value)
            if config.values(connection) != before:
                journal.add(connection, clock.now(), f"{'Unset' if value is None else 'Set'} {key}.", value)

    def _using(
        self, word_list: File | None, replaces_list: bool = False, alphabet: Alphabet = ENGLISH
    ) -> AbstractContextManager[Choice]:
        return lists.using(self.archive, Choice(typed_name(word_list), alphabet, replaces_list))

    @contextmanager
    def _on_stage(self, dry_run: bool, *, picks_by_secret: bool = False) -> Iterator[Archive]:
        """Give the archive itself, or for a dry run one whose changes are rolled back."""
        if not dry_run:
            yield self.archive
            return
        is_new = not (self.archive.exists() and revision_of(self.archive))
        with rehearsal(self.archive, LOCK) as archive:
            yield archive
        log.info("That was a dry run, and nothing was written.")
        if is_new and picks_by_secret:
            log.info(
                "There is no archive yet, and so no secret to pick by. The real run will pick other puzzles."
            )


def request_for(
    game: str,
    word_list: File | None = None,
    rules: str | None = None,
    replaces_list: bool = False,
    seen: Seen = None,
) -> editing.Request:
    return editing.Request(games.daily(game), typed_name(word_list), rules, replaces_list, seen=seen or {})


def wishes_for(game: games.DailyGame, level: str | None, given: dict[str, object]) -> Wishes:
    own = {name: value for name, value in given.items() if value not in (None, ())}
    if unknown := own.keys() - {wish.name for wish in game.wishes}:
        raise InputError(f"{game.name} has no wish called {min(unknown)}.")
    return Wishes(level and checked_level(level), own)


def typed_name(word_list: File | None) -> str | None:
    return None if word_list is None else str(word_list)


def day_or_none(day: Date | None) -> date | None:
    return as_day(day) if day else None


def _asked(theme: File | None, title: str | None) -> AskedTheme | None:
    if title is not None and not theme:
        raise InputError("A title needs a theme. Give its words too.")
    return AskedTheme(str(theme), title) if theme else None
