"""What the public views and their columns mean. `schema.toml` is the one place that says it."""

import re
import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.resources import files


@dataclass(frozen=True)
class View:
    name: str
    meaning: str
    columns: dict[str, str]
    """Each column's meaning."""


def views() -> list[View]:
    text = files("archive.query").joinpath("schema.toml").read_text(encoding="utf-8")
    return [View(name, **view) for name, view in tomllib.loads(text).items()]


def advice(kind: str, name: str, query: str) -> str:
    """What to try instead of an unknown name. `kind` is `column`, or else it is the name of a view."""
    name, public = name.rpartition(".")[2].lower(), views()
    if kind == "column":
        words = set(re.findall(r"\w+", query.lower()))
        known = [column for view in public if view.name in words for column in view.columns]
        homes = [view.name for view in public if name in view.columns]
    else:
        known, homes = [view.name for view in public], []
    nearest = [] if name in known else get_close_matches(name, known, n=1)
    hints = [f"Did you mean {other}?" for other in nearest]
    if homes:
        hints.append(f"{name} is a column of {', '.join(homes)}.")
    return " ".join(hints) or "For the names, see: puzzle-archive sql --schema"
