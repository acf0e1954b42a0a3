"""One puzzle, solved the obvious way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from archive.bee.rules import SIZES, Rules, rules_named
from archive.errors import InputError
from archive.verdict import Verdict as Verdict
from archive.words import Recipe, WordList
from archive.words.alphabet import clean_letters


@dataclass(frozen=True)
class Answer:
    word: str
    points: int
    is_pangram: bool


@dataclass(frozen=True)
class Puzzle:
    name: str
    centre: str
    letters: str
    rules: str
    is_valid: bool
    faults: Sequence[str]
    """Why it is not valid."""
    answer_count: int
    pangram_count: int
    points: int
    ranks: dict[str, int]
    answers: Sequence[Answer]
    """In alphabetical order."""

    @classmethod
    def with_answers(cls, name: str, rules: Rules, answers: Sequence[Answer]) -> "Puzzle":
        pangram_count = sum([answer.is_pangram for answer in answers])
        points = sum([answer.points for answer in answers])
        faults = rules.faults(name, len(answers), pangram_count)
        return cls(
            name=name,
            centre=name[0],
            letters="".join(sorted(name)),
            rules=rules.name,
            is_valid=not faults,
            faults=faults,
            answer_count=len(answers),
            pangram_count=pangram_count,
            points=points,
            ranks=rules.ranks(points),
            answers=answers,
        )

    def judge(self, guess: str, found: Iterable[str] = (), recipe: Recipe | None = None) -> Verdict:
        """`found` are the words that the player has already. `recipe` spells a guess as its list does."""
        recipe = recipe or Recipe()
        word = recipe.fold(guess).strip()
        if word in recipe.fold_each(found):
            return Verdict(word, "already_found")
        for answer in self.answers:
            if answer.word == word:
                return Verdict(word, "right", answer.points, answer.is_pangram)
        if word.strip(self.letters):
            return Verdict(word, "wrong_letter")
        if len(word) < rules_named(self.rules).shortest_word:
            return Verdict(word, "too_short")
        return Verdict(word, "not_in_list" if self.centre in word else "missing_centre")

    def rank(self, points: int) -> str | None:
        """The highest rank that these points reach. None under rules that have no ranks."""
        if points not in range(self.points + 1):
            raise InputError(f"A score in this puzzle is from 0 to {self.points}, and not {points!r}.")
        reached = [rank for rank, needed in self.ranks.items() if needed <= points]
        # In a tiny puzzle several ranks need no points, but a player still starts at the first.
        return reached[-1 if points else 0] if reached else None


def puzzle_name(typed: str, size: int | None = None) -> str:
    """The name of the puzzle typed as its centre and then the other letters, in any order."""
    letters = clean_letters(typed)
    if not letters.isalpha():
        raise InputError(f"{typed!r} is not a row of letters. Type the centre, then the others.")
    if len(letters) not in SIZES or size not in (None, len(letters)):
        wanted = size or f"{SIZES[0]} to {SIZES[-1]}"
        raise InputError(f"A puzzle has {wanted} letters, and {letters[:40]!r} has {len(letters)}.")
    if repeated := [letter for letter in letters if letters.count(letter) > 1]:
        raise InputError(f"A puzzle's letters all differ, but {letters!r} repeats {repeated[0]!r}.")
    before, centre, after = "".join(sorted(letters)).partition(letters[0])
    return centre + after + before


def solve(letters: str, words: WordList | Iterable[str], rules: str = "online") -> Puzzle:
    """The puzzle whose centre is the first of `letters`, valid or not."""
    if isinstance(words, WordList):
        letters = words.recipe.parse(letters)
        words = words.words
    name = puzzle_name(letters)
    scoring = rules_named(rules)
    words = _checked(words)
    answers = []
    for word in sorted({word for word in words if name[0] in word and not word.strip(name)}):
        is_pangram = len(set(word)) == len(name)
        if points := scoring.points(len(word), is_pangram):
            answers.append(Answer(word, points, is_pangram))
    return Puzzle.with_answers(name, scoring, answers)


def _checked(words: Iterable[str]) -> list[str]:
    """Refuse what would silently give no answers: a list's name, a file's lines, or a list in capitals."""
    remedy = "Give the words of archive.words.scowl() or of archive.words.read_word_list(path)."
    if isinstance(words, str | bytes | Path):
        raise InputError(f"{str(words)[:40]!r} is one text, and not a list of words. {remedy}")
    found = list(words)
    has_word = any(word.isalpha() and word == word.lower() for word in found)
    if found and (found[0].endswith("\n") or not has_word):
        raise InputError(f"A word is only letters, in lower case, unlike {found[0][:40]!r}. {remedy}")
    return found


class Lexicon:
    """A list's words by their sets of letters, for solving many puzzles without building them all."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_letters: dict[frozenset[str], set[str]] = {}
        for word in words:
            self.add(word)

    def add(self, word: str) -> None:
        self._by_letters.setdefault(frozenset(word), set()).add(word)

    def remove(self, word: str) -> None:
        self._by_letters[frozenset(word)].remove(word)

    def words(self) -> list[str]:
        return sorted(word for words in self._by_letters.values() for word in words)

    def solve(self, name: str, rules: str = "online") -> Puzzle:
        return solve(name, self.fitting(name), rules)

    def fitting(self, name: str) -> list[str]:
        """The words of any length that hold the centre, and no letter but the puzzle's."""
        letter_sets = [frozenset(name[0])]
        for letter in name[1:]:
            letter_sets += [letters.union(letter) for letters in letter_sets]
        return [word for letters in letter_sets for word in self._by_letters.get(letters, ())]


def submasks(mask: int) -> list[int]:
    """Every subset of a set of letters."""
    subsets = [0]
    for bit in (1 << place for place in range(mask.bit_length()) if mask >> place & 1):
        subsets += [subset | bit for subset in subsets]
    return subsets
