"""Make boards to order: for days, or just to look at."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive import games
from archive.days import decisions
from archive.days.setter import chosen_level, has_frequencies
from archive.days.values import Day, Reason, Wishes
from archive.db import Archive
from archive.errors import InputError
from archive.levels import ANY, WEEKLY, level_on
from archive.query import words
from archive.sanalouhos.setter import LevelMaker, marks
from archive.sanalouhos.tables import save_pool
from archive.words import WordList
from jobs.days import editing
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run
from jobs.words.resolve import Choice, with_any_archive
from jobs.words.store import named_in, typed_words

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made


@dataclass(frozen=True)
class Order:
    """What `sanalouhos make` is asked for."""

    count: int = 1
    seed: int | str | None = None
    most_solutions: int = 1
    using: str | Path | None = None
    theme: Sequence[str] = ()
    level: str | None = None


def make(db: str | None, word_list: WordList, frequencies: Mapping[str, float], order: Order) -> list["Made"]:
    """Boards that are for no day."""
    editing.check_day_count(order.count)
    run = Run()
    (wishes, using), _ = with_any_archive(db, lambda connection: _read(connection, run, word_list, order))
    maker = LevelMaker(word_list, frequencies, wishes.own, using, order.seed, (), run.tell)
    return _make_all(maker, _levels(wishes, [None] * order.count, word_list.name, frequencies, run))


def make_days(
    archive: Archive, choice: Choice, order: Order, first: date, *, replaces_board: bool
) -> list[date]:
    """Store boards on consecutive days: all of them, or none."""
    dates = editing.span(first, order.count)
    with editing.picking(archive, editing.Which(games.daily("sanalouhos"), choice)) as desk:
        connection, run, name = desk.connection, desk.run, desk.calendar.word_list
        stored = words.require(connection, name)
        word_list, frequencies = words.load(connection, stored), words.frequencies(connection, stored)
        wishes, using = _read(connection, run, word_list, order)
        if using is not None:
            wishes = replace(wishes, own={**wishes.own, "pool": save_pool(connection, using)})
        others = [mark for day, mark in marks(connection) if not dates[0] <= day <= dates[-1]]
        maker = LevelMaker(word_list, frequencies, wishes.own, using, order.seed, others, run.tell)
        boards, days = (
            _make_all(maker, _levels(wishes, dates, name, frequencies, run)),
            desk.days(dates[0], dates[-1]),
        )
        new = {
            when: Day(made.letters, tuple(made.solved.words), word_list=name, wishes=wishes)
            for when, made in zip(dates, boards, strict=True)
            if when not in days.by_date or days.by_date[when].puzzle != made.letters
        }
        if (taken := new.keys() & days.by_date.keys()) and not replaces_board:
            raise InputError(f"{min(taken)} already has a board. Start later, or add --replace.")
        desk.apply(decisions.put(days, new, Reason.SET, replaces_day=replaces_board))
    return dates


def _read(
    connection: Connection | None, run: Run, word_list: WordList, order: Order
) -> tuple[Wishes, Collection[str] | None]:
    """An order's wishes, and the words of its `using`."""
    using = set(named_in([order.using], word_list.recipe, run)) if order.using else None
    own = {
        "most_solutions": order.most_solutions,
        "theme": sorted(typed_words(order.theme, word_list.recipe)),
    }
    return Wishes(chosen_level(connection, order.level) or WEEKLY, own), using


def _levels(
    wishes: Wishes, dates: Iterable[date | None], name: str, frequencies: Mapping[str, float], run: Run
) -> list[str]:
    has_a_level = wishes.level != ANY and has_frequencies(name, frequencies, run.tell)
    return [level_on(str(wishes.level), when) if has_a_level else ANY for when in dates]


def _make_all(maker: LevelMaker, levels: Sequence[str]) -> list["Made"]:
    boards = []
    with progress("Making boards", len(levels)) as advance:
        for level in levels:
            boards.append(maker.make(level))
            advance()
    return boards
