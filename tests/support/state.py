"""Compare an archive with one that was restored from its dump."""

from pathlib import Path

from sqlalchemy import select

from archive.db import models, open_archive

_NUMBERED_ANEW = {"bee_builds", "bee_build_puzzles", "bee_build_words", "boggle_scores", "boggle_words"}


def all_rows(program):
    """Of every table but the job runs. Where ids are given anew, the views that hide them stand in."""
    tables = [
        table for name, table in models.tables.tables.items() if name not in {*_NUMBERED_ANEW, "job_runs"}
    ]
    tables += [
        models.views.tables[name] for name in ("bee_puzzles", "bee_words", "boggle_boards", "boggle_answers")
    ]
    with open_archive(program.db).reading() as connection:
        rows = {table.name: connection.execute(select(table)).mappings().all() for table in tables}
    rows["settings"] = [row for row in rows["settings"] if row["name"] != "rounds"]
    for name in (
        "grid_counts",
        "grid_mirror_counts",
        "grid_word_counts",
    ):  # the databases pad them differently
        rows[name] = [{**row, "grid_count": int(row["grid_count"])} for row in rows[name]]
    rows["word_lists"] = [{**row, "source": Path(row["source"]).name} for row in rows["word_lists"]]
    return {name: sorted(repr(dict(row)) for row in found) for name, found in rows.items()}
