"""Let helpers make the pages of a site that has years of days to write. They write nothing themselves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import NamedTuple

from archive.db.opening import open_archive
from archive.export.folder import Plan
from archive.export.sections import Files
from archive.export.site import site_of
from archive.export.site.pages import Selection
from jobs.runtime import helpers

_LEAST_SHARE = 750

Texts = list[tuple[str, str | bytes]]


class DueSection(NamedTuple):
    key: str
    fingerprint: str


@contextmanager
def shared_with_helpers(plan: Plan, address: str, now: datetime, selection: Selection) -> Iterator[Plan]:
    """The same plan, with its days' files made elsewhere. They must be read in the plan's order."""
    orders = [DueSection(key, plan.part[key].fingerprint) for key in plan.due if plan.part[key].day]
    if not (count := helpers.count_for(len(orders), _LEAST_SHARE)):
        yield plan
        return
    with helpers.results_of(partial(_made, address, now, selection), orders, count) as results:
        due = {key: Files(plan.due[key].names, _next_or(results, plan.due[key])) for key, _ in orders}
        yield plan._replace(due=plan.due | due)


def _next_or(results: Iterator[Texts | None], own: Files) -> Iterator[tuple[str, str | bytes]]:
    yield from next(results) or own.texts


def _made(
    address: str, now: datetime, selection: Selection, orders: Sequence[DueSection]
) -> Iterator[Texts | None]:
    """A helper reads the archive a moment later than the export. It gives None for what has changed since."""
    with open_archive(address).reading() as connection:
        sections = site_of(connection, now, selection).sections
        for key, fingerprint in orders:
            section = sections.get(key)
            yield list(section.make().texts) if section and section.fingerprint == fingerprint else None
