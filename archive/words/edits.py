"""The user's changes to a list. They are kept in its recipe, and outlast a new reading of its source."""

import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import filterfalse, islice

from archive.errors import InputError
from archive.words.blocklist import blocked_words
from archive.words.word_list import Recipe


@dataclass(frozen=True)
class Change:
    name: str
    word_count: int
    added: list[str]
    dropped: list[str]

    @classmethod
    def between(cls, name: str, before: Collection[str], after: Collection[str]) -> "Change":
        return cls(name, len(after), sorted({*after} - {*before}), sorted({*before} - {*after}))


def edited(recipe: Recipe, add: set[str], drop: set[str], *, family_safe: bool = False) -> Recipe:
    """The later edit wins."""
    if both := add & drop:
        raise InputError(f"{min(both)} is to be both added and dropped. Choose one.")
    earlier = set(recipe.added) - blocked_words() if family_safe else set(recipe.added)
    return replace(
        recipe,
        added=tuple(sorted(earlier - drop | add)),
        dropped=tuple(sorted(set(recipe.dropped) - add | drop)),
        is_family_safe=recipe.is_family_safe or family_safe,
    )


def carried_over(earlier: Recipe, recipe: Recipe) -> Recipe:
    """A new recipe for the same list, with the edits that it does not overrule."""
    added = set(filter(recipe.alphabet.spells, earlier.added)) - set(recipe.exclude)
    return replace(
        recipe,
        added=tuple(sorted(added - blocked_words() if recipe.is_family_safe else added)),
        dropped=tuple(sorted(set(earlier.dropped) - set(recipe.include))),
        is_family_safe=earlier.is_family_safe or recipe.is_family_safe,
    )


def struck(recipe: Recipe) -> set[str]:
    """The words that the user has ruled out, by name or as not family-safe."""
    blocked = blocked_words() if recipe.is_family_safe else ()
    return {*recipe.exclude, *recipe.dropped, *blocked} - set(recipe.added)


def apply(recipe: Recipe, words: Iterable[str]) -> tuple[str, ...]:
    kept, unwanted = tuple(words) + (*recipe.include, *recipe.added), struck(recipe)  # noqa: RUF005 (faster)
    if not all(map(operator.lt, kept, islice(kept, 1, None))):  # most lists come sorted, and without repeats
        kept = tuple(sorted(dict.fromkeys(kept)))
    return tuple(filterfalse(unwanted.__contains__, kept)) if unwanted else kept


def inflections(words: Iterable[str]) -> set[str]:
    """The plurals and verb forms of English words. One that the dictionary lacks is inflected by rule."""
    import lemminflect

    found = set()
    for word in words:
        is_known = lemminflect.getAllLemmas(word) or lemminflect.getAllInflections(word)
        inflect = lemminflect.getAllInflections if is_known else lemminflect.getAllInflectionsOOV
        for part_of_speech in ("NOUN", "VERB"):
            found |= {form for forms in inflect(word, part_of_speech).values() for form in forms}
    return found
