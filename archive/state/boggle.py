"""Boggle keeps its boards. Restored without their list's digest, they count as outdated and are solved."""

from archive.db.boggle import boggle_scores, boggle_words
from archive.state.kept import Kept

KEPT = (
    Kept(
        boggle_scores,
        without=("id", "word_list_digest", "word_count", "points"),
        order=("word_list_id", "rules", "shape", "letters"),
    ),
)
COMPUTED = (boggle_words,)
