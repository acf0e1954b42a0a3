"""The user's changes to a list. They are kept in its recipe, and outlast a new reading of its source."""

import operator
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import filterfalse, islice

from archive.errors import InputError
from archive.words.blocklist import blocked_words
from archive.words.word_list import Recipe

_RARE_PLURALS = {"ox": "en", "cherub": "im", "seraph": "im"}
"""Those that lemminflect lacks."""
_LONG_WORD = 5
"""The form of a shorter word may be another word by chance, as "his" is of "hi"."""


@dataclass(frozen=True)
class Change:
    name: str
    word_count: int
    added: list[str]
    dropped: list[str]

    @classmethod
    def between(cls, name: str, before: Collection[str], after: Collection[str]) -> "Change":
        return cls(name, len(after), sorted({*after} - {*before}), sorted({*before} - {*after}))


def edited(
    recipe: Recipe, add: set[str], drop: set[str], named: set[str], *, family_safe: bool = False
) -> Recipe:
    """The later edit wins. `named` are those of `add` that came from no file."""
    if both := add & drop:
        raise InputError(f"{min(both)} is to be both added and dropped. Choose one.")
    earlier = set(recipe.added) - blocked_words(recipe.language) if family_safe else set(recipe.added)
    return replace(
        recipe,
        added=tuple(sorted(earlier - drop | add)),
        dropped=tuple(sorted(set(recipe.dropped) - add | drop)),
        named=tuple(sorted(earlier.intersection(recipe.named) - drop | named)),
        is_family_safe=recipe.is_family_safe or family_safe,
    )


def carried_over(earlier: Recipe, recipe: Recipe) -> Recipe:
    """A new recipe for the same list, with its edits. Only what is new in the recipe overrules them."""
    added = set(filter(recipe.alphabet.spells, earlier.added)) - ({*recipe.exclude} - {*earlier.exclude})
    if recipe.is_family_safe and not earlier.is_family_safe:
        added -= blocked_words(recipe.language)
    return replace(
        recipe,
        added=tuple(sorted(added)),
        named=tuple(sorted(added.intersection(earlier.named))),
        dropped=tuple(sorted(set(earlier.dropped) - ({*recipe.include} - {*earlier.include}))),
        is_family_safe=earlier.is_family_safe or recipe.is_family_safe,
    )


def struck(recipe: Recipe) -> set[str]:
    """The words that the user has ruled out, by name or as not family-safe."""
    blocked = blocked_words(recipe.language) if recipe.is_family_safe else ()
    return {*_lower(recipe, *recipe.exclude, *recipe.dropped), *blocked} - {*_lower(recipe, *recipe.added)}


def apply(recipe: Recipe, words: Iterable[str]) -> tuple[str, ...]:
    kept = tuple(words) + _lower(recipe, *recipe.include, *recipe.added)
    unwanted = struck(recipe)
    if not all(map(operator.lt, kept, islice(kept, 1, None))):  # most lists come sorted, and without repeats
        kept = tuple(sorted(dict.fromkeys(kept)))
    return tuple(filterfalse(unwanted.__contains__, kept)) if unwanted else kept


def _lower(recipe: Recipe, *words: str) -> tuple[str, ...]:
    return tuple(map(recipe.alphabet.lower, words))


def inflections(words: Iterable[str], listed: Collection[str]) -> set[str]:
    """The plurals and verb forms of English words, from lemminflect's dictionary or else by rule."""
    import lemminflect

    def forms(by_tag: dict[str, tuple[str, ...]]) -> set[str]:
        return {form for of_tag in by_tag.values() for form in of_tag}

    found = set()
    for word in words:
        nouns, verbs = (forms(lemminflect.getAllInflectionsOOV(word, part)) for part in ("NOUN", "VERB"))
        rare = {word + ending for stem, ending in _RARE_PLURALS.items() if word.endswith(stem)}
        likely = (set() if lemminflect.getAllLemmas(word) else nouns) | rare
        if all(form in listed for form in verbs - {word}):  # the list shows it to be a verb
            likely |= verbs
        for form in nouns | verbs | rare:
            bases = forms(lemminflect.getAllLemmas(form))  # "has" is of "have", and so not of "ha"
            if len(word) >= _LONG_WORD:
                bases.discard(form)
            if word in bases or (not bases and form in likely):
                found.add(form)
        for part in ("NOUN", "VERB"):
            found |= forms(lemminflect.getAllInflections(word, part))
    return found
