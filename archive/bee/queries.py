"""Questions about Bee puzzles."""

import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from sqlalchemy import ColumnElement, Connection, func, select

from archive import stored_words
from archive.bee import SIZES, STANDARD_SIZE, Answer, Puzzle, puzzle_name, rules_named, solve
from archive.bee.picking import Filter
from archive.bee.puzzle import submasks
from archive.bee.tables import bee_build_puzzles, bee_build_words, bee_builds, bee_links
from archive.db.words import word_lists
from archive.db.words import words as word_rows
from archive.errors import InputError, MissingError, check_limit
from archive.words.alphabet import clean_letters

_puzzle = bee_build_puzzles.c
_word = bee_build_words.c
RANKINGS = {"points": _puzzle.points, "answers": _puzzle.answer_count, "pangrams": _puzzle.pangram_count}


@dataclass(frozen=True)
class Build:
    """The stored puzzles of one list, rule set and size."""

    id: int
    word_list_id: int
    word_list: str
    rules: str
    size: int
    puzzle_count: int
    answer_count: int
    points: int


@dataclass(frozen=True)
class PuzzleRow:
    """A row of `bee_puzzles`."""

    word_list: str
    rules: str
    size: int
    name: str
    centre: str
    letters: str
    answer_count: int
    pangram_count: int
    points: int


@dataclass(frozen=True)
class WordPuzzles:
    word: str
    puzzle_count: int
    puzzles: list[str]


LIKE_THE_REAL_ONES = Filter(min_answers=20, max_answers=80, min_points=50, max_points=500, without="s")


def builds(connection: Connection) -> list[Build]:
    build = bee_builds.c
    name = word_lists.c.name.label("word_list")
    query = select(bee_builds, name).join(word_lists).order_by(name, build.size, build.rules)
    return [Build(**row) for row in connection.execute(query).mappings()]


def find_build(
    connection: Connection, word_list: str | None = None, rules: str = "online", size: int = STANDARD_SIZE
) -> Build:
    name = word_list or stored_words.default_name(connection)
    rules = rules_named(rules).name
    if size not in SIZES:
        raise InputError(f"A puzzle's size is a number from {SIZES[0]} to {SIZES[-1]}, and not {size!r}.")
    for build in builds(connection):
        if (build.word_list, build.rules, build.size) == (name, rules, size):
            return build
    raise MissingError(
        f"The archive has no {rules} puzzles of size {size} from {name}. "
        f"Make them: puzzle-archive bee build --words {shlex.quote(name)} --rules {rules} --size {size}"
    )


def current(connection: Connection, build: Build) -> Build:
    """The build as it is stored now. Editing a list replaces its builds, so an old id may be gone."""
    if not isinstance(build, Build):
        raise InputError(f"{build!r} is not a Build. Get one from find_build.")
    return find_build(connection, build.word_list, build.rules, build.size)


def show(connection: Connection, letters: str, word_list: str | None = None, rules: str = "online") -> Puzzle:
    """The puzzle whose centre is the first of `letters`. It need not be valid, nor have been built."""
    stored = stored_words.require(connection, word_list)
    alphabet = stored.recipe.alphabet
    letters = alphabet.parse(puzzle_name(stored.recipe.fold(letters)))
    inside = word_rows.c.mask.in_(submasks(alphabet.mask(letters)))
    query = select(word_rows.c.word).where(word_rows.c.word_list_id == stored.id, inside)
    return solve(letters, connection.scalars(query), rules)


def top(
    connection: Connection, build: Build, by: str = "points", *, lowest: bool = False, limit: int = 10
) -> list[PuzzleRow]:
    """Puzzles ranked by `points`, `answers` or `pangrams`, with ties in order of name."""
    if by not in RANKINGS:
        raise InputError(f"Puzzles cannot be ranked by {by!r}. Choose from {', '.join(RANKINGS)}.")
    check_limit(limit)
    build = current(connection, build)
    query = (
        select(_puzzle.name, _puzzle.letters, _puzzle.answer_count, _puzzle.pangram_count, _puzzle.points)
        .where(_puzzle.build_id == build.id)
        .order_by(RANKINGS[by] if lowest else RANKINGS[by].desc(), _puzzle.name)
        .limit(min(limit, build.puzzle_count))
    )
    rows = connection.execute(query)
    return [PuzzleRow(build.word_list, build.rules, build.size, name, name[0], *rest) for name, *rest in rows]


def word_puzzles(connection: Connection, build: Build, word: str) -> WordPuzzles:
    """The names of the puzzles that a word answers."""
    build = current(connection, build)
    word = stored_words.require(connection, build.word_list).recipe.parse(word)
    if not word:
        raise InputError("Give a word to look for.")
    mask = connection.scalar(select(_word.mask).where(_word.build_id == build.id, _word.word == word))
    link = bee_links.c
    hives = select(link.hive).where(link.word_list_id == build.word_list_id, link.size == build.size)
    query = select(_puzzle.name).where(
        _puzzle.build_id == build.id, _puzzle.hive.in_(hives.where(link.mask == mask))
    )
    names = sorted(name for name in connection.scalars(query) if name[0] in word)
    return WordPuzzles(word, len(names), names)


def names(connection: Connection, build: Build, wanted: Filter | None = None) -> list[str]:
    """The sorted names of the puzzles, or of those that pass a filter."""
    build = current(connection, build)
    conditions = _conditions(wanted or Filter())
    return sorted(connection.scalars(select(_puzzle.name).where(_puzzle.build_id == build.id, *conditions)))


def every_puzzle(connection: Connection, build: Build) -> Iterator[Puzzle]:
    """All puzzles with their answers, in no set order. Far faster than `show` for each."""
    build = current(connection, build)
    rules = rules_named(build.rules)
    answers = defaultdict(list)
    stored = select(_word.mask, _word.word, _word.points, _word.is_pangram).where(_word.build_id == build.id)
    for mask, *answer in connection.execute(stored):
        answers[mask].append(Answer(*answer))
    query = select(_puzzle.hive, _puzzle.name).where(_puzzle.build_id == build.id).order_by(_puzzle.hive)
    for hive, rows in groupby(connection.execute(query).all(), attrgetter("hive")):
        inside = [answer for mask in submasks(hive) if mask in answers for answer in answers[mask]]
        inside.sort(key=attrgetter("word"))
        for _, name in rows:
            centre = name[0]
            yield Puzzle.with_answers(name, rules, [answer for answer in inside if centre in answer.word])


def _conditions(wanted: Filter) -> Iterator[ColumnElement[bool]]:
    for column, least, most in (
        (_puzzle.answer_count, wanted.min_answers, wanted.max_answers),
        (_puzzle.points, wanted.min_points, wanted.max_points),
    ):
        if least is not None and most is not None and least > most:
            raise InputError(f"No puzzle has at least {least} and at most {most}. Loosen the filters.")
        if least is not None:
            yield column >= least
        if most is not None:
            yield column <= most
    for letter in set(clean_letters("".join(wanted.without))):
        if not letter.isalpha():
            raise InputError(f"{letter!r} is not a letter, so it cannot be banned.")
        yield func.replace(_puzzle.letters, letter, "") == _puzzle.letters
