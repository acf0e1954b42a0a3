"""The Bee as a daily game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from sqlalchemy import Connection
from typing_extensions import override

from archive import stored_words
from archive.bee import RULES, Hints, Puzzle, Verdict, hints_for, judging, solve, tables
from archive.bee import history_tables as history
from archive.bee.bonus import BonusFinder
from archive.bee.day_queries import real_day_count
from archive.bee.pages import add_pages, day_values
from archive.bee.queries import builds
from archive.bee.setter import BOUNDS, BeeSetter
from archive.bee.sheet import sheet_of
from archive.days import calendars, queries
from archive.days.setter import Material, Setter
from archive.days.values import MADE, Day, Edition, Review
from archive.export.sheets.sheet import Sheet
from archive.export.site.pages import MenuEntry, Pages, Source, Values
from archive.formatting import plural
from archive.games import DailyGame, Holdings, Wish
from archive.listings import Names
from archive.state.kept import Kept
from archive.translation import Language, translatable
from archive.words import Recipe
from archive.words.blocklist import quiet_words

_RARE_WORDS_SHOWN = 3


@dataclass(frozen=True)
class BeeReview(Review):
    name: str
    answer_count: int
    points: int
    pangrams: list[str]
    familiar_share: float | None
    rare_words: list[str]
    bonus_words: list[str]
    """Those from outside its list are among them, but no quiet ones."""

    @override
    def cells(self) -> dict[str, object]:
        return {
            "answers": self.answer_count,
            "points": self.points,
            "familiar": "" if self.familiar_share is None else f"{self.familiar_share:.0%}",
            "pangrams": ", ".join(self.pangrams),
            "rarest": ", ".join(self.rare_words[:_RARE_WORDS_SHOWN]),
        }


class PuzzleWithBonus(Puzzle):
    """Bonus words can take a score past the puzzle's own points."""

    @override
    def rank(self, points: int) -> str | None:
        return super().rank(min(points, self.points))

    @override
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and vars(self) == vars(other)


@dataclass(frozen=True)
class BeeDay:
    """For a bot. `found` are the words that the player has already."""

    day: date
    puzzle: Puzzle
    recipe: Recipe
    text: str
    bonus_words: list[str]
    """These are the ones that may be listed."""
    unlisted: Sequence[str] = field(repr=False)

    def judge(self, guess: str, found: Iterable[str] = ()) -> Verdict:
        verdict = self.puzzle.judge(guess, found, self.recipe)
        if verdict.reason != "not_in_list" or verdict.word not in (*self.bonus_words, *self.unlisted):
            return verdict
        as_bonus = solve(self.puzzle.name, [verdict.word], self.puzzle.rules).judge(verdict.word)
        return replace(as_bonus, is_bonus=True)

    def hints(self, found: Iterable[str] = ()) -> Hints:
        """Of the answers that are left."""
        known = set(self.recipe.fold_each(found))
        left = [answer for answer in self.puzzle.answers if answer.word not in known]
        hints = hints_for(Puzzle.with_answers(self.puzzle.name, RULES[self.puzzle.rules], left))
        return replace(hints, is_valid=self.puzzle.is_valid, is_bingo=hints_for(self.puzzle).is_bingo)


class Bee(DailyGame):
    name = "bee"
    noun = "Bee"
    example = "tacilno"
    reads_files = False
    names = Names(
        translatable("Letter Posy"),
        translatable("Posy"),
        translatable("Find as many words as you can in a hive of letters."),
        translatable(
            "{game} follows the rules of a game by The New York Times, but is not made or endorsed by them."
        ),
    )
    rule_sets = tuple(RULES)
    bonus_finder = BonusFinder
    wishes = (
        *(Wish(name, int, "One bound replaces all four usual ones.") for name in BOUNDS),
        Wish("without", str, "Banned letters; '' for none. Default: s, while possible."),
    )
    kept = (
        Kept(tables.bee_builds, without=("id", "puzzle_count", "answer_count", "points")),
        Kept(history.bee_history, is_history=True),
        Kept(history.bee_history_answers, nested=3, is_history=True),
        Kept(history.bee_replaced_history, is_history=True),
    )
    computed = (tables.bee_links, tables.bee_build_puzzles, tables.bee_build_words)

    @override
    def setter(self, material: Material) -> Setter:
        return BeeSetter(material)

    @override
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        played = judging.answers_of(judging.without_quiet_words(day, language))
        return judging.judged(played, frequencies, language).level

    @override
    def amended(self, day: Day, struck: Set[str], given: Set[str]) -> Day:
        fitting = solve(day.puzzle, {*day.words, *given}, day.rules).answers
        longer = replace(day, words=tuple(answer.word for answer in fitting))
        return super().amended(longer, struck, given)

    @override
    def misfit(self, day: Day, word: str) -> str | None:
        reason = judging.answers_of(day).judge(word).reason
        return None if reason in ("right", "not_in_list") else reason

    @override
    def likeness(self, puzzle: str) -> str:
        return "".join(sorted(puzzle))

    @override
    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        day = edition.day
        puzzle = puzzle_of(edition)
        frequencies = stored_words.frequencies_among(
            connection, day.words, day.word_list, edition.calendar.word_list
        )
        pangrams, _, share, rare_words = judging.judged(puzzle, frequencies, edition.language)
        return BeeReview(
            **vars(common),
            name=puzzle.name,
            answer_count=puzzle.answer_count,
            points=puzzle.points,
            pangrams=pangrams,
            familiar_share=share,
            rare_words=rare_words,
            bonus_words=sorted({*day.bonus_words} | {*edition.unlisted} - quiet_words(edition.language)),
        )

    @override
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        return {**vars(puzzle_of(edition)), "bonus_words": edition.day.bonus_words}

    @override
    def answer_lines(self, connection: Connection, edition: Edition) -> Sequence[str]:
        return answer_lines(puzzle_of(edition))

    @override
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet:
        return sheet_of(puzzle_of(edition), edition.day.bonus_words, language, edition.language)

    @override
    def page(self, connection: Connection, edition: Edition) -> Values:
        return day_values(puzzle_of(edition), edition.day.bonus_words, edition.unlisted)

    @override
    def record_id(self, edition: Edition) -> str:
        """The lookup shares a day's progress."""
        return edition.stored.puzzle

    @override
    def add_pages(self, pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
        return add_pages(pages, source, entry)

    @override
    def play(self, connection: Connection, edition: Edition, text: str) -> BeeDay:
        recipe = stored_words.recipe_of(connection, edition.list_name)
        puzzle = PuzzleWithBonus(**vars(puzzle_of(edition)))
        return BeeDay(edition.when, puzzle, recipe, text, list(edition.day.bonus_words), edition.unlisted)

    @override
    def holdings(self, connection: Connection, now: datetime) -> Holdings:
        built = builds(connection)
        real_count = real_day_count(connection)
        lines = [
            f"Bee puzzles: {one.puzzle_count:,} from {one.word_list}, {one.rules} rules, size {one.size}"
            for one in built
        ]
        if real_count:
            lines.append(f"Real Bees: {plural(real_count, 'day')}")
        return Holdings({"bee": built, "bee_history_day_count": real_count}, lines)

    @override
    def problems(self, connection: Connection, now: datetime) -> Iterator[str]:
        calendar = calendars.of(connection, self)
        today = calendars.today(connection, calendar, now)
        for when, day in queries.days(connection, calendar, today).items():
            if day.source != MADE and (faults := solve(day.puzzle, day.words, day.rules).faults):
                yield (
                    f"The Bee of {when} from {day.word_list}, {day.puzzle}, was set by hand and is "
                    f"no longer valid: {'; '.join(faults)}. Use bee set or bee veto."
                )

    @override
    def make_public(self, connection: Connection) -> None:
        """The real game's days are the newspaper's."""
        for kept in reversed(self.kept):
            if kept.is_history:
                connection.execute(kept.table.delete())


def puzzle_of(edition: Edition) -> Puzzle:
    return judging.answers_of(edition.day)


def answer_lines(puzzle: Puzzle) -> list[str]:
    return [*[answer.word for answer in puzzle.answers], str(puzzle.points)]


GAME = Bee()
