"""Read the banks of clues as plainly as can be."""

import re

from archive.grids.clues import BANKS


def bank(name):
    """Give each answer its plain, lively and weekend clues."""
    rows = (line.split("\t") for line in (BANKS / f"{name}.tsv").read_text(encoding="utf-8").splitlines())
    return {
        re.sub(r"\W", "", answer.lower()): [kind.split("|") if kind else [] for kind in [*kinds, "", ""][:3]]
        for answer, *kinds in rows
    }


def every_clue(answers):
    return [(word, clue) for word, kinds in answers.items() for kind in kinds for clue in kind]
