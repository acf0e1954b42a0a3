"""How the days of made boards are made, read and checked."""

import random
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from archive.days.setter import Setter
from archive.days.themes import shipped_themes
from archive.days.values import Day, Theme, Words
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.levels import ANY, EASY, HARD, MEDIUM
from archive.sanalouhos import MOST_STORED_SOLUTIONS
from archive.sanalouhos import queries as query
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD, board_alphabet, parse_board
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.tables import pool, save_pool
from archive.sanalouhos.themed import themed_board, with_more_words
from archive.sanalouhos.theming import LONGEST_WORD, Choice, Chooser, can_fill
from archive.text import MEGABYTE, file_named, read_text
from archive.words import WordList
from archive.words.blocklist import blocked_words
from archive.words.naming import named_in, typed_words

if TYPE_CHECKING:
    from archive.sanalouhos.making import Made
    from archive.sanalouhos.solver import Solver

_BY_CHOICE_OF_WORDS = (EASY, MEDIUM, HARD, ANY)
_MOST_CHOICES = 10
_MOST_TRIES_FOR_A_THEME = 3_000_000


class LevelMaker:
    """Makes a row of different boards, each at its level or as near to it as the words allow."""

    def __init__(
        self,
        word_list: WordList,
        frequencies: Mapping[str, float],
        wishes: Mapping[str, Any],
        using: Collection[str] | None,
        seed: int | str | None,
        avoided: Iterable[str],
        tell: Callable[[str], None],
        earlier: Iterable[Sequence[str]] = (),
    ) -> None:
        from archive.sanalouhos.making import Maker

        self._tell = tell
        self._left = list(_BY_CHOICE_OF_WORDS)
        self._maker = Maker(
            word_list,
            frequencies=frequencies,
            using=using,
            theme=wishes.get("theme", ()),
            most_solutions=wishes.get("most_solutions", 1),
            seed=seed,
            avoided=avoided,
            earlier=earlier,
        )

    def make(self, wanted: str) -> "Made":
        for level in _BY_CHOICE_OF_WORDS[_BY_CHOICE_OF_WORDS.index(wanted) : -1]:
            if level in self._left:
                try:
                    return self._maker.make(level)
                except InputError:
                    self._left.remove(level)
                    self._tell(f"The words make no more {level} boards, so those will have rarer words.")
        return self._maker.make(ANY)


class BoardSetter(Setter):
    _why_none = ""

    @override
    def read_wishes(self, typed: Mapping[str, Any]) -> Mapping[str, Any]:
        wishes, using = read_order(typed, self.material.word_list, self.material.tell)
        if using is None:
            return wishes
        return {**wishes, "pool": save_pool(self.material.connection, using)}

    @override
    def pick(self, when: date, level: str, wishes: Mapping[str, Any]) -> Day | None:
        """A board that is made to order has no theme, as it keeps to its number of solutions."""
        rng = self.material.rng(when)
        if not wishes and (
            day := self._themed(when, self._chooser.from_the_bank(when, level, rng), set(), rng)
        ):
            return day
        if (key := repr(wishes)) not in self._makers:
            self._makers[key] = self._maker(when, wishes)
        try:
            made = self._makers[key].make(level)
        except InputError as error:
            self._why_none = str(error)
            return None
        return Day(made.letters, tuple(made.solved.words))

    @override
    def pick_themed(self, when: date, level: str, wishes: Mapping[str, Any], theme: Theme) -> Day | None:
        if not can_fill(theme.words):
            raise InputError(
                f"No choice of the theme's words has exactly {SHAPE.cell_count} letters, as a board does. "
                f"Give more words of {SHORTEST_WORD} to {LONGEST_WORD} letters, of mixed lengths."
            )
        self._why_none = "The theme's words give no new board. Give more of them."
        rng = self.material.rng(when)
        return self._themed(when, self._chooser.from_a_theme(theme, rng), {*theme.words}, rng)

    @override
    def remedy(self) -> str:
        return self._why_none

    @override
    def read(self, typed: str) -> Day:
        text = read_text(path, MEGABYTE) if (path := file_named(typed)) else typed
        letters = parse_board(text, board_alphabet(self.material.word_list.alphabet.letters))
        solved = self._solver.solve(letters)
        if not solved.counts.solution_count:
            raise InputError(f"That board has no solution with {self.material.list_name}.")
        return Day(letters, tuple(solved.words))

    @override
    def followed(self, day: Day) -> Day:
        with suppress(LimitError):
            listed = replace(day, words=tuple(self._solver.solve(day.puzzle).words))
            return with_more_words(listed, day.wishes.theme_words)
        return day

    @override
    def faults(self, before: Day, after: Day) -> list[str]:
        """A board that had no solution may only have been loaded with the wrong list, so it stays."""
        if before.theme:
            return [
                f"has lost {word} from its theme" for word in before.theme_words if word not in after.words
            ]
        old, new = (solve_with(day.puzzle, day.words).counts.solution_count for day in (before, after))
        if not old:
            return []
        if not new:
            return [f"cannot be solved with {self.material.list_name}"]
        if lost := sorted(laid_words(before) - {*after.words}):
            return [f"has lost {', '.join(lost)} from its solution"]
        return (
            [f"now has {plural(new, 'solution')}"]
            if new > max(old, before.wishes.own.get("most_solutions", 1))
            else []
        )

    def _themed(
        self, when: date, choices: Iterable[Choice], more: set[str], rng: random.Random
    ) -> Day | None:
        """`more` are the words that the board accepts besides those of the list."""

        def words_on(letters: str) -> tuple[Words, int]:
            solved = self._solver.solve(letters, most_tries=_MOST_TRIES_FOR_A_THEME)
            if unlisted := more - self._listed:
                words = tuple(sorted({*solved.words, *unlisted}))
                solved = solve_with(letters, words)
            return tuple(solved.words), solved.counts.solution_count

        blocked = blocked_words(self.material.word_list.language)
        for choice in islice(choices, _MOST_CHOICES):
            if day := themed_board(choice, words_on, blocked, self._used, rng):
                self._chooser.note(when, choice)
                self._used.add(day.puzzle)
                return day
        return None

    @cached_property
    def _chooser(self) -> Chooser:
        material = self.material
        word_list = material.word_list
        layable = self._listed - word_list.never_laid
        return Chooser(shipped_themes(word_list.language), layable, material.frequencies, material.themes)

    @cached_property
    def _listed(self) -> set[str]:
        return set(self.material.word_list.words)

    @cached_property
    def _used(self) -> set[str]:
        return {*self.material.taken.values(), *self.material.vetoed}

    def _maker(self, when: date, wishes: Mapping[str, Any]) -> LevelMaker:
        from archive.sanalouhos.making import why_not_laid

        material = self.material
        connection = material.connection
        on_record = query.ever_stored(connection)
        seed = material.given_seed or f"{material.seed}/{when}/{len(on_record)}"
        laid = {
            day: words for day, words in query.laid_words(connection).items() if day not in material.freed
        }
        used = [letters for day, letters in on_record if day not in material.freed]
        avoided = [*used, *laid.values(), *material.vetoed]
        nearest_last = sorted(laid, key=lambda day: (abs(day - when), day), reverse=True)
        earlier = [laid[day].split() for day in nearest_last]
        using = pool(connection, wishes["pool"]) if wishes.get("pool") else None
        most_solutions = wishes.get("most_solutions", 1)
        theme = [
            word
            for word in wishes.get("theme", ())
            if not why_not_laid(word, material.word_list, most_solutions)  # the list may have changed
        ]
        wishes = {**wishes, "theme": theme}
        return LevelMaker(
            material.word_list, material.frequencies, wishes, using, seed, avoided, material.tell, earlier
        )

    @cached_property
    def _makers(self) -> dict[str, LevelMaker]:
        return {}

    @cached_property
    def _solver(self) -> "Solver":
        from archive.sanalouhos.solver import Solver

        return Solver(self.material.word_list, starts_uncompiled=False)


def read_order(
    typed: Mapping[str, Any], word_list: WordList, tell: Callable[[str], None]
) -> tuple[dict[str, Any], Collection[str] | None]:
    """Give the wishes for a board as they are stored, and the words of the file `using`."""
    from archive.sanalouhos.making import check_theme

    most_solutions = typed.get("most_solutions", 1)
    if not 1 <= most_solutions <= MOST_STORED_SOLUTIONS:
        raise InputError(f"--most-solutions is from 1 to {MOST_STORED_SOLUTIONS:,}.")
    theme = sorted(typed_words(typed.get("with_words", ()), word_list.recipe))
    check_theme(theme, word_list, most_solutions)
    using = named_in([typed["using"]], word_list.recipe, tell) if typed.get("using") else None
    return {"most_solutions": most_solutions, "theme": theme}, using


def laid_words(day: Day) -> set[str]:
    """Give those of its theme, or else those of its first solution, if it has one."""
    if day.theme:
        return set(day.theme_words)
    first = next(solve_with(day.puzzle, day.words).solutions(), ())
    return {placement.word for placement in first}
