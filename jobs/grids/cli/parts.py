"""The grids add these to the shared commands."""

from collections.abc import Mapping
from typing import Any

import click

from jobs.cli.command import db
from jobs.cli.parts import Built, Parts

_grids_up_to = click.option(
    "--grids-up-to",
    type=click.IntRange(3, 23),
    default=15,
    show_default=True,
    help="The largest square to count.",
)


def _build(chosen: Mapping[str, Any]) -> Built:
    from archive.grids import ALL
    from jobs.grids.editor import GridsEditor

    counts = GridsEditor(db()).count_squares()
    largest = next(row for row in reversed(counts) if row.kind == ALL)
    line = f"Grids are counted up to {largest.height}x{largest.width}, which has {int(largest.grid_count):,}."
    return Built({"grid_counts": counts}, [line])


PARTS = Parts(options={"schedule": [_grids_up_to]}, build=_build)
