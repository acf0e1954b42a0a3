"""Sanalouhos as a daily game. Its boards are either made here or the real game's, and never both."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import TYPE_CHECKING

from sqlalchemy import Connection
from typing_extensions import override

from archive import stored_words
from archive.days.setter import Material, Setter
from archive.days.values import Change, Day, Edition, Reason, Review
from archive.errors import InputError, MissingError
from archive.export.sheets.sheet import Sheet
from archive.export.site.pages import Values
from archive.formatting import plural
from archive.games import DailyGame, Holdings, Wish
from archive.levels import ANY
from archive.listings import Names
from archive.sanalouhos import Solution, drawing, tables
from archive.sanalouhos import queries as query
from archive.sanalouhos.board import SHORTEST_WORD, level_of
from archive.sanalouhos.helsinki import ZONE, helsinki_day
from archive.sanalouhos.hints import Hint, hints_for
from archive.sanalouhos.holdings import holdings, is_overdue
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.pages import day_values
from archive.sanalouhos.setter import BoardSetter, laid_words
from archive.sanalouhos.sheet import sheet_of
from archive.sanalouhos.shown import IS_ABRIDGED, ShownBoard
from archive.sanalouhos.sightings import Sighting, decide
from archive.sanalouhos.themed import stored_solution_limit
from archive.sanalouhos.theming import themed_level
from archive.state.kept import Kept
from archive.translation import Language, translatable
from archive.verdict import Verdict
from archive.words import Recipe

if TYPE_CHECKING:
    from archive.sanalouhos.solver import SolvedBoard


@dataclass(frozen=True)
class BoardReview(Review):
    letters: str
    solution_count: int | None
    words: list[str]
    """Those of its first solution, the rarest first."""

    @override
    def cells(self) -> dict[str, object]:
        return {"solutions": self.solution_count, "words, the rarest first": ", ".join(self.words)}


@dataclass(frozen=True)
class SanalouhosDay:
    """For a bot. `found` are the words that the player has placed."""

    day: date
    board: query.Board
    word_counts: dict[str, int]
    recipe: Recipe
    text: str
    quiet_words: Sequence[str] = field(default=(), repr=False)
    """A player may place these too."""
    laid: Solution = field(default=(), repr=False)
    """A themed board has its theme's words on these cells."""

    def judge(self, guess: str, found: Iterable[str] = ()) -> Verdict:
        """A word is right if some solution holds it together with those that are found."""
        word = self.recipe.fold(guess).strip()
        placed = self.recipe.fold_each(found)
        if word not in self.word_counts and word not in self.quiet_words:
            return Verdict(word, "too_short" if len(word) < SHORTEST_WORD else "not_on_board")
        theme_words = {placement.word for placement in self.laid}
        is_bonus = word not in (theme_words or _in_every_solution(self.board, self.word_counts))
        if self._solved([*placed, word]).ways_left([*placed, word]).count:
            return Verdict(word, "right", is_bonus=is_bonus)
        return Verdict(word, "already_found" if word in placed else "in_no_solution", is_bonus=is_bonus)

    def hints(self, found: Iterable[str] = ()) -> list[Hint]:
        """From the one that tells least. Empty if no solution holds the words that are found."""
        placed = self.recipe.fold_each(found)
        if self.laid and {*placed} <= {placement.word for placement in self.laid}:
            return hints_for(self.laid, placed)
        shortest = self._solved(placed).ways_left(placed).shortest
        return hints_for(shortest, placed) if shortest else []

    def solutions(self) -> Iterator[Solution]:
        """One by one, with the fewest words first."""
        return self._solved().solutions()

    def _solved(self, placed: Iterable[str] = ()) -> "SolvedBoard":
        """A quiet word counts only once the player has placed it."""
        quiet = {*self.quiet_words}.intersection(placed)
        return solve_with(self.board.letters, (*self.word_counts, *sorted(quiet)))


def _in_every_solution(board: query.Board, word_counts: Mapping[str, int]) -> set[str]:
    total = board.counts.solution_count if board.counts else 0
    return {word for word, count in word_counts.items() if total and count == total}


def _cut_at_a_path(message: str) -> str:
    return re.sub(r"\S*[/\\].*", "…", message, flags=re.DOTALL)


class Sanalouhos(DailyGame):
    name = "sanalouhos"
    noun = "board"
    example = "hauto/rtaao/aveli/aatra/tvavl/aatti"
    names = Names(
        translatable("Letter Quilt"),
        translatable("Quilt"),
        translatable("Cover a board of letters with words, using every cell once."),
        translatable(
            "{game} follows the rules of a game by Helsingin Sanomat, but is not made or endorsed by them."
        ),
    )
    publishers_zone = ZONE
    wishes = (
        Wish("most_solutions", int, "The most solutions that a board may have. Default: 1."),
        Wish("with_words", str, "A word for every board. May be repeated.", flag="--with", is_repeated=True),
        Wish("using", str, "A file of the only words to lay. The whole list judges."),
    )
    calendar_page = "index.html"
    kept = (
        Kept(tables.sanalouhos_sightings),
        Kept(tables.sanalouhos_replaced_boards),
        Kept(tables.sanalouhos_attempts, cleaned={"message": _cut_at_a_path}),
        Kept(tables.sanalouhos_pools),
        Kept(tables.sanalouhos_counts),
    )
    computed = (tables.sanalouhos_solutions, tables.sanalouhos_words)

    @override
    def names_in(self, connection: Connection) -> Names:
        """Only the real game's boards go out under its name."""
        if not query.are_real(connection):
            return self.names
        title = translatable("Sanalouhos")
        credit = translatable("The boards of {game} are from Helsingin Sanomat.")
        return self.names._replace(title=title, in_menu=title, credit=credit)

    @override
    def picks_its_days(self, connection: Connection) -> bool:
        return not query.are_real(connection)

    @override
    def command_for(self, connection: Connection, when: date) -> str:
        return query.command_for(connection, when)

    @override
    def record_id(self, edition: Edition) -> str:
        return f"{edition.when}/{edition.stored.puzzle}"

    @override
    def setter(self, material: Material) -> Setter:
        return BoardSetter(material)

    @override
    def level(self, day: Day, frequencies: Mapping[str, float], language: str) -> str:
        if day.theme and frequencies:
            return themed_level(day.theme_words, frequencies, is_sly=day.content["is_sly"])
        return level_of(laid_words(day), frequencies) if day.words and frequencies else ANY

    @override
    def amended(self, day: Day, struck: Set[str], given: Set[str]) -> Day:
        kept = {*day.words, *given} - struck | {*day.theme_words}
        solved = solve_with(day.puzzle, tuple(sorted(kept)))
        if not solved.counts.solution_count:
            solved = solve_with(day.puzzle, tuple(sorted(kept | _needed(day, struck))))
        return replace(day, words=tuple(solved.words))

    @override
    def without_hidden(self, edition: Edition) -> Day:
        """It need not be solved again if its first solution has none of them."""
        day = edition.stored
        first_solution = str(edition.mark["first_solution"]).split()
        if not first_solution or {*first_solution, *day.theme_words} & {*edition.hidden}:
            return super().without_hidden(edition)
        return replace(day, words=tuple(word for word in day.words if word not in edition.hidden))

    @override
    def answers(self, connection: Connection, edition: Edition) -> set[str]:
        if edition.day.theme:
            return set(edition.day.theme_words)
        shown = ShownBoard(connection, edition)
        return _in_every_solution(shown.board, shown.word_counts) if shown.board.counts else set()

    @override
    def misfit(self, day: Day, word: str) -> str | None:
        if len(word) < SHORTEST_WORD:
            return "too_short"
        is_traced = len(word) <= len(day.puzzle) and word in solve_with(day.puzzle, (word,)).words
        return None if is_traced else "not_on_board"

    @override
    def save(self, connection: Connection, changes: Sequence[Change], now: datetime) -> None:
        """The scraper stores its own sightings and solutions. To set or move a board vouches for it."""
        are_real = query.are_real(connection)
        for change in changes:
            if not change.keeps_puzzle:
                tables.retire_sighting(connection, change.when, now)
                tables.forget_solutions(connection, change.when)
        for change in changes:
            day = change.after
            if day is None or change.reason == Reason.SCRAPED:
                continue
            if are_real and not change.keeps_puzzle:
                _vouch_for(connection, Sighting(change.when, day.puzzle, day.source, is_confirmed=True), now)
            if day.word_list:
                _save_solutions(connection, change.when, day)

    @override
    def review(self, connection: Connection, edition: Edition, common: Review) -> Review:
        shown = ShownBoard(connection, edition)
        laid = [placement.word for placement in shown.answer]
        known = stored_words.frequencies_among(connection, laid, edition.day.word_list)
        counts = shown.board.counts
        rarest_first = sorted(laid, key=lambda word: known.get(word, 0))
        return BoardReview(
            **vars(common if edition.mark["is_made"] else replace(common, is_set_by_hand=False)),
            letters=common.puzzle,
            solution_count=counts.solution_count if counts else None,
            words=rarest_first,
        )

    @override
    def report(self, connection: Connection, edition: Edition) -> Mapping[str, object]:
        shown = ShownBoard(connection, edition)
        abridgement = {"has_only_shortest": True} if shown.has_only_shortest else {}
        return abridgement | drawing.whole_report(shown.board, shown.rows())

    @override
    def answer_lines(self, connection: Connection, edition: Edition) -> Sequence[str]:
        shown = ShownBoard(connection, edition)
        if edition.day.theme:
            return [
                *drawing.board_rows(shown.board.letters),
                "",
                edition.day.theme,
                " ".join(edition.day.theme_words),
            ]
        return drawing.answer_lines(
            shown.board,
            [words for words, _ in shown.rows()],
            is_made=bool(edition.mark["is_made"]),
            has_only_shortest=shown.has_only_shortest,
        )

    @override
    def abridged(self, edition: Edition) -> Edition:
        return replace(edition, mark={**edition.mark, IS_ABRIDGED: True})

    @override
    def sheet(self, connection: Connection, edition: Edition, language: Language) -> Sheet:
        return sheet_of(ShownBoard(connection, edition), language, edition.language)

    @override
    def page(self, connection: Connection, edition: Edition) -> Values:
        return day_values(ShownBoard(connection, edition), edition)

    @override
    def marks(self, connection: Connection, first: date, last: date) -> Mapping[date, Values]:
        is_made = not query.are_real(connection)
        first_solutions = query.laid_words(connection, first, last)
        return {
            board.day: {
                "flaw": _flaw(board),
                "board": board,
                "is_made": is_made,
                "first_solution": first_solutions.get(board.day, ""),
            }
            for board in query.boards_between(connection, first, last)
        }

    @override
    def play(self, connection: Connection, edition: Edition, text: str) -> SanalouhosDay:
        shown = ShownBoard(connection, edition)
        if shown.board.word_list is None or shown.board.is_doubtful:
            state = "in doubt" if shown.board.is_doubtful else "not solved yet"
            raise MissingError(f"The board of {edition.when} is {state}. See: puzzle-archive status")
        recipe = stored_words.recipe_of(connection, shown.board.word_list)
        return SanalouhosDay(
            edition.when, shown.board, shown.word_counts, recipe, text, edition.unlisted, shown.laid
        )

    @override
    def holdings(self, connection: Connection, now: datetime) -> Holdings:
        return holdings(connection, now)

    @override
    def problems(self, connection: Connection, now: datetime) -> Iterator[str]:
        if is_overdue(connection, now):
            yield "The scrape is overdue."
        boards = query.boards(connection) if query.are_made(connection) else []
        if broken := [board for board in boards if board.counts and not board.counts.solution_count]:
            yield (
                f"{plural(len(broken), 'made board')} cannot be solved with {broken[-1].word_list}, the "
                f"last on {broken[-1].day}. Put back the words that were dropped, or use sanalouhos veto."
            )

    @override
    def make_public(self, connection: Connection) -> None:
        for table in (tables.sanalouhos_attempts, tables.sanalouhos_pools, tables.sanalouhos_replaced_boards):
            connection.execute(table.delete())
        connection.execute(tables.sanalouhos_sightings.update().values(raw_reply=b""))


def _save_solutions(connection: Connection, when: date, day: Day) -> None:
    stored = stored_words.find(connection, day.word_list)
    findings = solve_with(day.puzzle, day.words).first_findings(stored_solution_limit(day))
    tables.save_solutions(connection, when, findings, day.word_list, stored.digest if stored else "")


def _needed(day: Day, struck: Set[str]) -> set[str]:
    """The struck words that every solution needs. If those are not enough, then those of the first
    solution."""
    solved = solve_with(day.puzzle, day.words)
    total = solved.counts.solution_count
    needed = {word for word in struck if total and solved.words.get(word) == total}
    is_enough = solve_with(day.puzzle, tuple(sorted({*day.words} - struck | needed))).counts.solution_count
    return needed if is_enough else laid_words(day)


def _vouch_for(connection: Connection, board: Sighting, now: datetime) -> None:
    if board.day > helsinki_day(now):
        raise InputError(f"{board.day} has not come yet in Helsinki.")
    twins = query.sightings(connection, board.day, board.letters)
    tables.save_sighting(connection, board, now)
    for day in decide(None, board, twins.values()).doubted_days:
        tables.update_sighting(connection, twins[day].doubted())


def _flaw(board: query.Board) -> str:
    if board.is_doubtful:
        return "doubtful"
    if not board.counts:
        return "unsolved"
    return "" if board.counts.solution_count else "no-solution"


GAME = Sanalouhos()
