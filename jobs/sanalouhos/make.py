"""Make boards to order that are for no day."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from archive.days.setter import chosen_level, has_frequencies
from archive.levels import ANY, WEEKLY, level_on
from archive.sanalouhos.setter import LevelMaker, read_order
from archive.words import WordList
from jobs import editing
from jobs.runtime.progress import progress
from jobs.words.resolve import with_any_archive

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made


log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    """What `sanalouhos make` is asked for."""

    count: int = 1
    seed: int | str | None = None
    most_solutions: int = 1
    using: str | Path | None = None
    theme: Sequence[str] = ()
    level: str | None = None

    @property
    def wishes(self) -> dict[str, object]:
        """These are as `sanalouhos plan` takes them."""
        using = str(self.using) if self.using else None
        return {"most_solutions": self.most_solutions, "with_words": self.theme, "using": using}


def make(db: str | None, word_list: WordList, frequencies: Mapping[str, float], order: Order) -> list["Made"]:
    editing.check_day_count(order.count)
    wishes, using = read_order(order.wishes, word_list, log.info)
    chosen, _ = with_any_archive(db, lambda connection: chosen_level(connection, order.level))
    level = level_on(chosen or WEEKLY, None)
    if level != ANY and not has_frequencies(word_list.name, frequencies, log.info):
        level = ANY
    maker = LevelMaker(word_list, frequencies, wishes, using, order.seed, (), log.info)
    boards = []
    with progress("Making boards", order.count) as advance:
        for _ in range(order.count):
            boards.append(maker.make(level))
            advance()
    return boards
