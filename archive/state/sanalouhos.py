"""Sanalouhos keeps its boards, and what the host answered. The solutions are found again."""

import re

from sqlalchemy import select, union

from archive.db import sanalouhos as db
from archive.db.words import word_lists
from archive.sanalouhos.sightings import MADE
from archive.state.kept import Kept

_days, _replaced, _counts = db.sanalouhos_days.c, db.sanalouhos_replaced_boards.c, db.sanalouhos_counts.c
_is_its_list = (word_lists.c.name == _counts.word_list) & (word_lists.c.digest == _counts.word_list_digest)
_solved_by_a_list = select(_counts.day).join(db.sanalouhos_days).join(word_lists, _is_its_list)


def _cut_at_a_path(message: str) -> str:
    return re.sub(r"\S*[/\\].*", "…", message, flags=re.DOTALL)


KEPT = (
    Kept(
        db.sanalouhos_days,
        known=union(select(*_days["day", "letters"]), select(*_replaced["day", "letters"])),
    ),
    Kept(db.sanalouhos_replaced_boards, known=select(*_replaced["day", "letters"])),
    Kept(db.sanalouhos_attempts, cleaned={"message": _cut_at_a_path}),
    Kept(db.sanalouhos_pools),
    Kept(db.sanalouhos_counts),
    # A made board may have words that its list has lost, and any board may have outlived its list.
    Kept(
        db.sanalouhos_words,
        db.sanalouhos_words.c.day.not_in(_solved_by_a_list.where(_days.source != MADE)),
        nested=2,
    ),
)
COMPUTED = (db.sanalouhos_solutions,)
