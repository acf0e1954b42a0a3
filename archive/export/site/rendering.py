"""The templates and the static files, in the owner's language and look."""

from calendar import Calendar
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from archive.config import Config
from archive.export.folder import fingerprint_of
from archive.formatting import to_json
from archive.translation import Language, capitals

_HERE = Path(__file__).parent


class Names(NamedTuple):
    """What readers are told of a puzzle."""

    title: str
    in_menu: str
    description: str
    owner: str = ""
    """Whose game it is, for the credits."""


class Renderer:
    """`names` are translated here. `menu` has the link of each puzzle that has something to show."""

    def __init__(self, config: Config, names: Mapping[str, Names], menu: Mapping[str, str]) -> None:
        import jinja2

        language = Language(config.language, config.translation)
        self.language, self.title = language, config.title or language.gettext("Puzzle archive")
        self.names = {puzzle: Names(*map(language.gettext, own)) for puzzle, own in names.items()}
        for puzzle, title in config.game_titles.items():
            if puzzle in names:
                self.names[puzzle] = self.names[puzzle]._replace(title=title, in_menu=title)
        static = _static_files(config, language)
        places = {name: _place_of(name, content) for name, content in static.items()}
        self.static = {places[name]: content for name, content in static.items()}
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.filters |= {"number": language.number, "date": language.date, "capitals": capitals}
        # Jinja's own gettext functions would take a translation for HTML.
        self._templates.globals |= {"_": language.gettext, "ngettext": language.ngettext, "months": _months}
        self._templates.globals |= {"config": config, "language": language, "site_title": self.title}
        self._templates.globals |= {"names": self.names, "menu": menu, "assets": places}

    def page(self, name: str, template: str, values: Mapping[str, object]) -> str:
        """Every link is relative: `root` leads from the page to the top of the site."""
        place = {"root": "../" * name.count("/"), "section": name.partition("/")[0], "route": name}
        return self._templates.get_template(template).render({**place, **values})


def _static_files(config: Config, language: Language) -> dict[str, str | bytes]:
    files: dict[str, str | bytes] = {
        path.name: path.read_text(encoding="utf-8") for path in sorted((_HERE / "static").iterdir())
    }
    files["messages.js"] = f"const CATALOGUES = {to_json(language.catalogues, compact=True)};\n"
    if config.style:
        files["own.css"] = config.style
    if config.logo:
        files[f"logo.{config.logo.suffix}"] = config.logo.data
    return files


def _place_of(name: str, content: str | bytes) -> str:
    """A file's name follows its content, so no cache can serve a stale one."""
    return f"static/{Path(name).stem}-{fingerprint_of(content)[:8]}{Path(name).suffix}"


def _months(days: Collection[date]) -> list[tuple[date, list[list[date]]]]:
    """The latest first, each with its weeks from Monday."""
    firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
    return [(first, Calendar().monthdatescalendar(first.year, first.month)) for first in firsts]
