"""Let helpers make the pages of a site that has years of days to write. They write nothing themselves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from archive.db.opening import open_archive
from archive.export.folder import Files, Plan
from archive.export.site import site_of
from archive.export.site.pages import SiteChoice
from jobs.runtime import helpers

_LEAST_SHARE = 1500

Texts = list[tuple[str, str | bytes]]


class Order(NamedTuple):
    key: str
    fingerprint: str


@contextmanager
def helped(plan: Plan, address: str, choice: SiteChoice) -> Iterator[Plan]:
    """The same plan, with its days' files made elsewhere. They must be read in the plan's order."""
    orders = [Order(key, plan.part[key].fingerprint) for key in plan.due if plan.part[key].day]
    if not (count := helpers.count_for(len(orders), _LEAST_SHARE)):
        yield plan
        return
    with helpers.results_of(partial(_made, address, choice), orders, count) as results:
        due = {key: Files(plan.due[key].names, _next_or(results, plan.due[key])) for key, _ in orders}
        yield plan._replace(due=plan.due | due)


def _next_or(results: Iterator[Texts | None], own: Files) -> Iterator[tuple[str, str | bytes]]:
    yield from next(results) or own.texts


def _made(address: str, choice: SiteChoice, orders: Sequence[Order]) -> Iterator[Texts | None]:
    """A helper reads the archive a moment later than the export. It gives None for what has changed since."""
    with open_archive(address).reading() as connection:
        sections = site_of(connection, choice).sections
        for key, fingerprint in orders:
            section = sections.get(key)
            yield list(section.make().texts) if section and section.fingerprint == fingerprint else None
