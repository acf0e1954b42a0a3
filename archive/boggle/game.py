"""Boggle as a daily game, and its stored boards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from sqlalchemy import Connection
from typing_extensions import override

from archive import stored_words
from archive.boggle import queries
from archive.boggle.bonus import BonusFinder
from archive.boggle.daily import Board, level_of, shortest_word
from archive.boggle.pages import add_pages
from archive.boggle.setter import BoggleSetter, needed_words
from archive.boggle.sheet import sheet_of
from archive.boggle.tables import boggle_scores, boggle_words
from archive.days.setter import Material, Setter
from archive.days.values import Day, Edition, Review
from archive.export.sheets.sheet import Sheet
from archive.export.site.pages import MenuEntry, Pages, Source, Values
from archive.formatting import plural
from archive.games import DailyGame, Holdings, Wish
from archive.levels import ANY
from archive.listings import Names
from archive.state.kept import Kept
from archive.translation import Language, translatable
from archive.verdict import Verdict
from archive.words import Recipe
from archive.words.tags import tag_of


@dataclass(frozen=True)
class BoggleReview(Review):
    shape: str
    letters: str
    words: list[str]
    bonus_words: list[str]

    @override
    def cells(self) -> dict[str, object]:
        return {
            "words": len(self.words),
            "bonus": len(self.bonus_words),
            "longest": max(self.words, key=len, default=""),
        }


@dataclass(frozen=True)
class BoggleHints:
    """How many needed words are left."""

    by_length: dict[int, int]
    by_first_cell: dict[int, int]


@dataclass(frozen=True)
class BoggleDay:
    """For a bot. `found` are the words that the player has already."""

    day: date
    board: Board
    words: list[str]
    bonus_words: list[str]
    recipe: Recipe
    text: str
    unlisted: Sequence[str] = field(repr=False)

    def judge(self, guess: str, found: Iterable[str] = ()) -> Verdict:
        word = self.recipe.fold(guess).strip()
        if word not in (*self.words, *self.bonus_words, *self.unlisted):
            return Verdict(word, _misfit(self.board, word) or "not_in_list")
        is_bonus = word not in self.words
        if word in self.recipe.fold_each(found):
            return Verdict(word, "already_found", is_bonus=is_bonus)
        return Verdict(word, "right", points=0 if is_bonus else 1, is_bonus=is_bonus)

    def hints(self, found: Iterable[str] = ()) -> BoggleHints:
        left = {*self.words} - {*self.recipe.fold_each(found)}
        starts = [cell for word in left for cell in {path[0] for path in self.board.paths(word)}]
        return BoggleHints(dict(Counter(sorted(map(len, left)))), dict(Counter(sorted(starts))))


def _misfit(board: Board, word: str) -> str | None:
    if len(word) < shortest_word(board.shape):
        return "too_short"
    return None if any(board.paths(word)) else "not_on_board"


class Boggle(DailyGame):
    bonus_finder = BonusFinder
    name = "boggle"
    noun = "Boggle board"
    example = "pers/latg/sine/ters"
    names = Names(
        translatable("Letter Ramble"),
        translatable("Ramble"),
        translatable("Find the words that wind through a board of letters."),
        translatable("{game} follows the rules of a game by Hasbro, but is not made or endorsed by them."),
    )
    wishes = (Wish("shape", str, "One shape for all days, such as 5x5. Default: 4x4, and 3x3x3 on Sundays."),)
    # Restored without their list's digest, the stored boards count as outdated and are solved.
    kept = (
        Kept(
            boggle_scores,
            without=("id", "word_list_digest", "word_count", "points"),
            order=("word_list_id", "rules", "shape", "letters"),
        ),
    )
    computed = (boggle_words,)

    @override
    def setter(self, material: Material) -> Setter:
        return BoggleSetter(material)

    @override
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        return level_of(len(needed_words(day))) if frequencies else ANY

    @override
    def amended(self, day: Day, struck: Set[str], given: Set[str]) -> Day:
        """A word that is added later is a bonus word, so it takes nobody's win away."""
        board = Board.of(day.puzzle)
        new = [
            w for w in given - {*day.words} if len(w) >= shortest_word(board.shape) and any(board.paths(w))
        ]
        longer = replace(day, words=(*day.words, *new), bonus_words=(*day.bonus_words, *new))
        return super().amended(longer, struck, given)

    @override
    def misfit(self, day: Day, word: str) -> str | None:
        return _misfit(Board.of(day.puzzle), word)

    @override
    def likeness(self, puzzle: str) -> str:
        return Board.of(puzzle).likeness

    @override
    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        board = Board.of(edition.day.puzzle)
        day = edition.day
        return BoggleReview(
            **vars(common),
            shape=str(board.shape),
            letters=board.letters,
            words=needed_words(day),
            bonus_words=list(day.bonus_words),
        )

    @override
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        board = Board.of(edition.day.puzzle)
        day = edition.day
        return {
            "shape": str(board.shape),
            "letters": board.letters,
            "words": needed_words(day),
            "bonus_words": day.bonus_words,
        }

    @override
    def answer_lines(self, connection: Connection, edition: Edition) -> list[str]:
        return [*needed_words(edition.day), "", *edition.day.bonus_words]

    @override
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet:
        return sheet_of(edition.day, language, edition.language)

    @override
    def page(self, connection: Connection, edition: Edition) -> Values:
        board = Board.of(edition.day.puzzle)
        data = {
            "tiles": board.tiles,
            "sides": board.shape.sides,
            "shortestWord": shortest_word(board.shape),
            "needed": needed_words(edition.day),
            "bonus": edition.day.bonus_words,
            "themeWords": edition.day.theme_words,
            "unlisted": sorted(map(tag_of, edition.unlisted)),
        }
        return {"data": data}

    @override
    def play(self, connection: Connection, edition: Edition, text: str) -> BoggleDay:
        day = edition.day
        recipe = stored_words.recipe_of(connection, edition.list_name)
        return BoggleDay(
            edition.when,
            Board.of(day.puzzle),
            needed_words(day),
            list(day.bonus_words),
            recipe,
            text,
            edition.unlisted,
        )

    @override
    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        return add_pages(pages, source, entry)

    @override
    def holdings(self, connection: Connection, now: datetime) -> Holdings:
        count = sum(queries.collections(connection).values())
        lines = [f"Boggle boards for no day: {count:,}"] if count else []
        return Holdings({"boggle_board_count": count}, lines)

    @override
    def remarks(self, connection: Connection, now: datetime) -> Iterator[str]:
        for collection, boards in queries.unsolved(connection).items():
            yield (
                f"{collection.word_list} leaves {plural(len(boards), f'{collection.shape} Boggle board')} "
                "unsolved, as it gives more word paths than the limit."
            )


GAME = Boggle()
