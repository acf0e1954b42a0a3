"""These methods of `Editor` are Sanalouhos's own."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from archive import stored_words
from archive.dates import as_day
from archive.days.values import MADE
from archive.errors import InputError
from archive.sanalouhos import queries
from archive.sanalouhos.board import board_alphabet
from archive.sanalouhos.game import GAME
from archive.sanalouhos.sightings import Sighting
from archive.text import several
from archive.words import FINNISH, Alphabet
from jobs import editing
from jobs.common_editor import CommonEditor, Date, File, typed_name, wishes_for
from jobs.sanalouhos import days as boards
from jobs.sanalouhos import due_days, dump
from jobs.sanalouhos.make import Order
from jobs.sanalouhos.sources import Host, saved
from jobs.sanalouhos.today import helsinki_today

__all__ = ["Host", "Order"]
"""`jobs.editor` offers these too."""


class SanalouhosEditor(CommonEditor):
    def add_sanalouhos(
        self, day: Date, letters: File, word_list: File | None = None, *, replaces: bool = False
    ) -> queries.Board:
        """`replaces`, here and below, allows both a different board and a list from another source."""
        [board] = self._add_boards(
            [saved.read(as_day(day), str(letters), self._alphabet(word_list))], word_list, replaces
        )
        return board

    def load_sanalouhos(
        self,
        path: File,
        word_list: File | None = None,
        date_order: str | None = None,
        *,
        replaces: bool = False,
    ) -> list[queries.Board]:
        sightings = dump.load(Path(path), date_order, self._alphabet(word_list))
        try:
            loaded = self._add_boards(sightings, word_list, replaces)
        finally:
            due_days.carry_on_after(self.archive, sightings)
        for board in loaded:
            if board.source == MADE and board.counts and not board.counts.solution_count:
                raise InputError(
                    f"The boards are stored, but the made one of {board.day} has no solution with "
                    f"{board.word_list}. Load them again with the --words that made them."
                )
        return loaded

    def fetch_sanalouhos(
        self,
        days: Iterable[Date] | None = None,
        site: Host | None = None,
        source: str = "auto",
        word_list: File | None = None,
        *,
        replaces: bool = False,
    ) -> list[queries.Board]:
        wanted = [helsinki_today()] if days is None else list(map(as_day, several(days)))
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            boards.fetch(
                self.archive,
                choice,
                site or Host(),
                wanted,
                source,
                solves_again=bool(word_list),
                asks_again=replaces,
            )
        return self._boards(wanted)

    def make_sanalouhos(
        self, first: Date, order: Order, word_list: File | None = None, *, replaces: bool = False
    ) -> list[queries.Board]:
        planning = editing.Planning(
            first=as_day(first),
            day_count=order.count,
            wishes=wishes_for(GAME, order.level, order.wishes),
            seed=None if order.seed is None else str(order.seed),
            if_taken=editing.IfTaken.REPLACE if replaces else editing.IfTaken.REFUSE,
        )
        request = editing.Request(GAME, typed_name(word_list), replaces_list=replaces, first_list="kotus")
        planned = editing.plan(self.archive, request, planning)
        return self._boards(edition.when for edition in planned.editions)

    def veto_sanalouhos(
        self, day: Date, *, level: str | None = None, replaces_board: bool = False
    ) -> queries.Board:
        self.veto_days("sanalouhos", [day], level=level, replaces_day=replaces_board)
        return self._boards([as_day(day)])[0]

    def remove_sanalouhos(self, day: Date, *, replaces_board: bool = False) -> None:
        self.remove_day("sanalouhos", day, replaces_day=replaces_board)

    def move_sanalouhos(self, day: Date, new_day: Date, *, replaces_board: bool = False) -> queries.Board:
        self.move_day("sanalouhos", day, new_day, replaces_day=replaces_board)
        return self._boards([as_day(new_day)])[0]

    def _add_boards(
        self, sightings: list[Sighting], word_list: File | None, replaces: bool
    ) -> list[queries.Board]:
        with self._using(word_list or "kotus", replaces, FINNISH) as choice:
            boards.add(self.archive, choice, sightings, solves_again=bool(word_list), replaces_board=replaces)
        return self._boards(sighting.day for sighting in sightings)

    def _boards(self, days: Iterable[date]) -> list[queries.Board]:
        with self.archive.reading() as connection:
            wanted = set(days)
            return [board for board in queries.boards(connection) if board.day in wanted]

    def _alphabet(self, word_list: File | None) -> Alphabet:
        with self.archive.reading() as connection:
            return board_alphabet(stored_words.letters_of(connection, str(word_list or "kotus")))


EDITOR = SanalouhosEditor
