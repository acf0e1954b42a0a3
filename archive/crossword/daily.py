"""A crossword as a calendar holds it: its rows are the day's puzzle, and all else is the day's content."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from archive.days.values import Day
from archive.errors import InputError
from archive.grids.crossword import Crossword, Entry
from archive.markup import as_html, from_html, runs_of
from archive.words import Recipe

KEPT_TEXTS = ("title", "author", "editor", "copyright", "intro", "notes")


class Clued(NamedTuple):
    number: int
    direction: str
    answer: str
    clue: str


def day_of(crossword: Crossword, recipe: Recipe) -> Day:
    """Every entry has its clue. Of the markup, only that of the clues is kept."""
    texts = {key: str(text) for key, text in crossword.texts.items() if key in KEPT_TEXTS}
    places = {entry: place for place, entry in enumerate(crossword.entries)}
    content = {
        "clues": [str(crossword.clues[entry]) for entry in crossword.entries],
        "texts": texts,
        "circles": sorted(map(list, crossword.circles)),
        "shaded": sorted(map(list, crossword.shaded)),
        "markup": {
            str(places[entry]): as_html(clue)
            for entry, clue in crossword.clues.items()
            if any(run.styles for run in runs_of(clue))
        },
        "links": [[places[entry] for entry in (head, *rest)] for head, rest in crossword.links.items()],
        "rebuses": [[*cell, letters] for cell, letters in crossword.places.items() if len(letters) > 1],
    }
    return Day(
        puzzle="/".join(crossword.rows),
        words=tuple(sorted({as_word(crossword.answer(entry), recipe) for entry in crossword.entries})),
        content={key: value for key, value in content.items() if value},
    )


def crossword_of(day: Day) -> Crossword:
    """The reverse of `day_of`."""
    plain = Crossword(tuple(map(tuple, day.puzzle.split("/"))))
    entries = plain.entries
    marked = {entries[int(place)]: from_html(text) for place, text in day.content.get("markup", {}).items()}
    return replace(
        plain.with_cells({(row, column): letters for row, column, letters in day.content.get("rebuses", ())}),
        texts=day.content.get("texts", {}),
        circles=frozenset(map(tuple, day.content.get("circles", ()))),
        clues=dict(zip(entries, day.content["clues"], strict=True)) | marked,
        shaded=frozenset(map(tuple, day.content.get("shaded", ()))),
        links={
            entries[head]: tuple(entries[one] for one in rest) for head, *rest in day.content.get("links", ())
        },
    )


def titled(crossword: Crossword, when: date) -> Crossword:
    """For a file, which has no page around it to tell its date."""
    return replace(crossword, texts={"title": f"Crossword {when}", **crossword.texts})


def untitled(crossword: Crossword) -> Crossword:
    """The reverse of `titled`."""
    if not re.fullmatch(r"Crossword \d{4}-\d\d-\d\d", crossword.texts.get("title", "")):
        return crossword
    return replace(crossword, texts={key: text for key, text in crossword.texts.items() if key != "title"})


def clued_entries(crossword: Crossword) -> list[Clued]:
    """Across first."""
    return [
        Clued(entry.number, entry.direction, crossword.answer(entry), str(crossword.clues[entry]))
        for entry in sorted(crossword.entries, key=lambda entry: entry.direction)
    ]


def entry_named(crossword: Crossword, name: str) -> Entry:
    """Find an entry by a name such as `1 across` or `17-Down`."""
    for entry in crossword.entries:
        if [str(entry.number), entry.direction] == re.findall(r"\d+|[a-z]+", name.lower()):
            return entry
    raise InputError(f"The crossword has no entry {name[:40]!r}. Name one such as '1 across'.")


def as_word(answer: str, recipe: Recipe) -> str:
    return "".join(recipe.fold(answer).split())
