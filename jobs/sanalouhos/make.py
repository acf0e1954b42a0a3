"""Make boards at a level, or as near to it as the words allow."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from archive.errors import InputError, LimitError
from archive.levels import ANY, EASY, HARD, MEDIUM, WEEKLY, level_on
from archive.words import WordList
from jobs.calendar.keeper import MOST_DAYS, chosen_level, has_frequencies
from jobs.runtime.progress import progress
from jobs.runtime.runs import Run
from jobs.words.resolve import with_any_archive
from jobs.words.store import named_in, typed_words

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made

_BY_CHOICE_OF_WORDS = (EASY, MEDIUM, HARD, ANY)


@dataclass(frozen=True)
class Order:
    """What `sanalouhos make` is asked for."""

    count: int = 1
    seed: int | str | None = None
    most_solutions: int = 1
    using: str | Path | None = None
    theme: Sequence[str] = ()
    level: str | None = None


@dataclass(frozen=True)
class Wishes:
    """What a day remembers of its order."""

    level: str | None = None
    most_solutions: int = 1
    theme: Sequence[str] = ()
    pool: str | None = None
    """The digest of the words of `--using`."""

    def __str__(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def parse(cls, text: str) -> "Wishes":
        return cls(**json.loads(text or "{}"))


class Workshop:
    """Makes a row of different boards under the same wishes."""

    def __init__(
        self,
        run: Run,
        word_list: WordList,
        frequencies: Mapping[str, float],
        wishes: Wishes,
        using: Collection[str] | None,
        seed: int | str | None,
        avoided: Iterable[str] = (),
    ) -> None:
        from archive.sanalouhos.making import Maker

        has_a_level = wishes.level != ANY and has_frequencies(run, word_list.name, frequencies)
        self._run, self._level = run, wishes.level or WEEKLY if has_a_level else ANY
        self._left = list(_BY_CHOICE_OF_WORDS)
        self._maker = Maker(
            word_list,
            frequencies=frequencies,
            using=using,
            theme=wishes.theme,
            most_solutions=wishes.most_solutions,
            seed=seed,
            avoided=avoided,
        )

    def make(self, day: date | None) -> "Made":
        wanted = level_on(self._level, day)
        for level in _BY_CHOICE_OF_WORDS[_BY_CHOICE_OF_WORDS.index(wanted) : -1]:
            if level in self._left:
                try:
                    return self._maker.make(level)
                except InputError:
                    self._left.remove(level)
                    self._run.tell(f"The words make no more {level} boards, so those will have rarer words.")
        return self._maker.make(ANY)

    def make_all(self, days: Sequence[date | None]) -> list["Made"]:
        boards = []
        with progress("Making boards", len(days)) as advance:
            for day in days:
                boards.append(self.make(day))
                advance()
        return boards


def read_order(
    connection: Connection | None, run: Run, word_list: WordList, order: Order
) -> tuple[Wishes, Collection[str] | None]:
    """Its wishes, and the words of its `using`."""
    if not 1 <= order.count <= MOST_DAYS:
        raise LimitError(f"From 1 to {MOST_DAYS:,} boards can be made at once.")
    level = chosen_level(connection, order.level) or WEEKLY
    using = set(named_in([order.using], word_list.recipe, run)) if order.using else None
    return Wishes(level, order.most_solutions, sorted(typed_words(order.theme, word_list.recipe))), using


def make(db: str | None, word_list: WordList, frequencies: Mapping[str, float], order: Order) -> list["Made"]:
    """Boards that are for no day."""
    run = Run()
    (wishes, using), _ = with_any_archive(
        db, lambda connection: read_order(connection, run, word_list, order)
    )
    return Workshop(run, word_list, frequencies, wishes, using, order.seed).make_all([None] * order.count)
