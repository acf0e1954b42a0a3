"""The site's sections, and its templates."""

from calendar import Calendar
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from archive.export.folder import Files, Section, fingerprint_of
from archive.formatting import plural

if TYPE_CHECKING:
    import jinja2

_HERE = Path(__file__).parent

Texts = Mapping[str, str]
"""Files by name."""


class Pages:
    def __init__(self) -> None:
        self.sections: dict[str, Section] = {}
        texts = {path: path.read_text(encoding="utf-8") for path in sorted((_HERE / "static").iterdir())}
        self._assets = {
            path.name: f"static/{path.stem}-{fingerprint_of(text)[:8]}{path.suffix}"
            for path, text in texts.items()
        }
        """Where each static file goes. Its name follows its content, so no cache can serve a stale one."""
        self.section("static", None, lambda: dict(zip(self._assets.values(), texts.values(), strict=True)))

    def section(self, key: str, content: object, make: Callable[[], Texts]) -> None:
        """`make` is called only if `content` or the files have changed."""
        self.sections[key] = Section(content, lambda: Files.of(make()))

    def page(self, name: str, template: str, /, **values: object) -> None:
        """A section of one page, which depends on these values alone."""
        self.section(name, (template, values), lambda: self.render(name, template, **values))

    def render(self, name: str, template: str, /, **values: object) -> dict[str, str]:
        """Every link is relative: `root` leads from the page to the top of the site."""
        place = {"root": "../" * name.count("/"), "section": name.partition("/")[0], "assets": self._assets}
        return {name: self._templates.get_template(template).render(place | values)}

    @cached_property
    def _templates(self) -> "jinja2.Environment":
        import jinja2

        templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        templates.filters |= {"number": lambda value: f"{int(value):,}", "counted": plural}
        templates.globals["months"] = _months
        return templates


def with_neighbours(days: Collection[date]) -> Iterator[tuple[date | None, date, date | None]]:
    padded = [None, *days, None]
    return zip(padded, days, padded[2:], strict=False)


def _months(days: Collection[date]) -> list[tuple[date, list[list[date]]]]:
    """The latest first, each with its weeks."""
    firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
    return [(first, Calendar().monthdatescalendar(first.year, first.month)) for first in firsts]
