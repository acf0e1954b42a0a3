"""The site's files while they are being made."""

from collections.abc import Callable
from pathlib import Path

import jinja2

from archive.export.folder import fingerprint_of
from archive.formatting import plural

_HERE = Path(__file__).parent


class Pages:
    def __init__(self, advance: Callable[[], None]) -> None:
        self.files: dict[str, str] = {}
        self.assets: dict[str, str] = {}
        """Where each static file goes. Its name follows its content, so no cache can serve a stale one."""
        for path in sorted((_HERE / "static").iterdir()):
            text = path.read_text(encoding="utf-8")
            self.assets[path.name] = f"static/{path.stem}-{fingerprint_of(text)[:8]}{path.suffix}"
            self.files[self.assets[path.name]] = text
        self._advance = advance
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._templates.filters["number"] = lambda value: f"{int(value):,}"
        self._templates.filters["counted"] = plural

    def add(self, name: str, template: str, /, **values: object) -> None:
        """Every link is relative: `root` leads from the page to the top of the site."""
        place = {"root": "../" * name.count("/"), "section": name.partition("/")[0], "assets": self.assets}
        self.files[name] = self._templates.get_template(template).render(place | values)
        self._advance()
