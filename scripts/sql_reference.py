"""Write what follows from `archive/query/schema.toml`: `python -m scripts.sql_reference`.

That is the last section of docs/sql.md, and the metadata for Datasette, which also takes that page's queries.
"""

import json
import re
from pathlib import Path

from archive.db.models import tables
from archive.query.sql_schema import views

PAGE = Path(__file__).parent.parent / "docs" / "sql.md"
METADATA = PAGE.with_name("datasette.json")
HEADING = "## The views\n"


def queries() -> dict[str, str]:
    """The page's queries, by the comment above each."""
    return dict(re.findall(r"^-- (.*)\n([^;]*);", PAGE.read_text(encoding="utf-8"), re.MULTILINE))


def page() -> str:
    lines = [PAGE.read_text(encoding="utf-8").partition(HEADING)[0] + HEADING]
    for view in views():
        lines += [f"### {view.name}\n", f"{view.meaning}\n", "| Column | Meaning |", "|---|---|"]
        lines += [*(f"| `{column}` | {meaning} |" for column, meaning in view.columns.items()), ""]
    return "\n".join(lines)


def metadata() -> str:
    described: dict[str, object] = {
        name: {"hidden": True} for name in ("alembic_version", *sorted(tables.tables))
    }
    for view in views():
        sortable = [column for column in view.columns if column != "exact_count"]
        described[view.name] = {
            "description": view.meaning,
            "columns": view.columns,
            "sortable_columns": sortable,
        }
    canned = {
        "-".join(re.findall(r"\w+", title.lower().replace("'", ""))): {"title": title, "sql": sql}
        for title, sql in queries().items()
    }
    database = {"tables": described, "queries": canned}
    return json.dumps({"title": "Puzzle archive", "databases": {"puzzles": database}}, indent=2) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
    METADATA.write_text(metadata(), encoding="utf-8")
