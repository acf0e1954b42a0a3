"""What the public views and their columns mean. `schema.toml` is the one place that says it."""

import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.resources import files

from sqlalchemy import Connection, inspect


@dataclass(frozen=True)
class View:
    name: str
    meaning: str
    columns: dict[str, str]
    """This is each column's meaning."""
    may_be_published: bool = False
    """Lists, builds and counts may be. Days, runs and other publishers' puzzles may not."""


def views() -> list[View]:
    text = files("archive.query").joinpath("schema.toml").read_text(encoding="utf-8")
    return [View(name, **view) for name, view in tomllib.loads(text).items()]


def advice(kind: str, name: str, query: str) -> str:
    """What to try instead of an unknown name. `kind` is `column`, or else it is the name of a view."""
    name = name.rpartition(".")[2].lower()
    public = views()
    if kind == "column":
        words = set(re.findall(r"\w+", query.lower()))
        known = [column for view in public if view.name in words for column in view.columns]
        homes = [view.name for view in public if name in view.columns]
    else:
        known = [view.name for view in public]
        homes = []
    nearest = [] if name in known else get_close_matches(name, known, n=1)
    hints = [f"Did you mean {other}?" for other in nearest]
    if homes:
        hints.append(f"{name} is a column of {', '.join(homes)}.")
    return " ".join(hints) or "For the names, see: puzzle-archive sql --schema"


def may_be_published(connection: Connection, query: str) -> bool:
    """Tell whether a query names only views that hold nothing private."""
    schema = inspect(connection)
    private = {*schema.get_table_names(), *schema.get_view_names()}
    private -= {view.name for view in views() if view.may_be_published}
    return private.isdisjoint(re.findall(r"\w+", query.lower()))
