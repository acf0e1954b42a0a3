"""The Bee keeps its days with their answers, and which puzzles were built."""

from sqlalchemy import select, union

from archive.db import bee
from archive.db import bee_days as days
from archive.db.calendars import day_changes
from archive.state.kept import Kept

_ever_stored = union(
    select(*days.bee_days.c["word_list", "rules", "day", "name"]),
    select(*day_changes.c["word_list", "rules", "day", "old_name"]),
)

KEPT = (
    Kept(bee.bee_builds, without=("id", "puzzle_count", "answer_count", "points")),
    Kept(days.bee_days, known=_ever_stored),
    Kept(days.bee_day_answers, nested=3),
    Kept(days.bee_vetoes, known=select(days.bee_vetoes)),
    Kept(days.bee_history, known=select(days.bee_history.c.day), is_history=True),
    Kept(days.bee_history_answers, nested=3, is_history=True),
    Kept(days.bee_replaced_history, is_history=True),
)
COMPUTED = (bee.bee_links, bee.bee_build_puzzles, bee.bee_build_words)
