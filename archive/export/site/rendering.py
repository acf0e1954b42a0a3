"""The templates and the static files, in the owner's language and look."""

import re
from calendar import Calendar
from collections.abc import Collection, Mapping
from datetime import date
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from archive.config import Config
from archive.files import fingerprint_of
from archive.formatting import to_json
from archive.listings import Names
from archive.translation import Language, capitals

_HERE = Path(__file__).parent
_BUNDLES = {
    "common.js": ("common", "progress", "earlier", "results", "fresh", "statistics"),
    "shell.js": ("moments", "news", "sharing", "answers", "shell"),
}
"""Scripts that are always loaded together are served as one file, in this order."""
_COMPACT_JSON = {"sort_keys": True, "separators": (",", ":"), "ensure_ascii": False}
_remembered = lru_cache(maxsize=20_000, typed=True)

Template = str | tuple[str, ...]
"""A name, or several of which the first that exists is used. A game's own start with its name and a slash."""


class Renderer:
    """`shown` are the games that are wanted. `menu` has the links of each that has something to show."""

    def __init__(
        self,
        config: Config,
        shown: Mapping[str, Names],
        folders: Mapping[str, Path],
        menu: Mapping[str, object],
    ) -> None:
        import jinja2

        language = Language(config.language, config.translation)
        self.language = language
        self.title = config.title or language.gettext("Puzzle archive")
        self.names = {game: config.names_of(game, names, language) for game, names in shown.items()}
        own_templates = {game: jinja2.FileSystemLoader(folder) for game, folder in folders.items()}
        static = _static_files(config, language, folders.values())
        places = {name: _place_of(name, content) for name, content in static.items()}
        self.static = {places[name]: content for name, content in static.items()}
        self._templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader(
                [jinja2.PrefixLoader(own_templates), jinja2.FileSystemLoader(_HERE / "templates")]
            ),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._templates.policies["json.dumps_kwargs"] = _COMPACT_JSON
        self._templates.filters |= {"number": language.number, "capitals": capitals}
        self._templates.filters |= {"date": _remembered(language.date)}
        self._templates.filters |= {"digit_groups": _digit_groups, "host": _host}
        # Jinja's own gettext functions would take a translation for HTML.
        self._templates.globals |= {"_": _remembered(language.gettext), "ngettext": language.ngettext}
        self._templates.globals |= {"months": _months}
        self._templates.globals |= {"config": config, "language": language, "site_title": self.title}
        self._templates.globals |= {"names": self.names, "menu": menu, "assets": places}

    def page(self, name: str, template: Template, values: Mapping[str, object]) -> str:
        """Every link is relative: `root` leads from the page to the top of the site."""
        place = {"root": "../" * name.count("/"), "section": name.partition("/")[0], "route": name}
        found = self._templates.select_template([template] if isinstance(template, str) else template)
        return found.render({**place, **values})


def _static_files(config: Config, language: Language, folders: Collection[Path]) -> dict[str, str | bytes]:
    from archive.export.site.styles import STATIC, style_sheets

    scripts = [path for folder in (STATIC, *folders) for path in sorted(folder.glob("*.js"))]
    texts = {path.name: path.read_text(encoding="utf-8") for path in scripts}
    for bundle, parts in _BUNDLES.items():
        texts[bundle] = "\n".join(texts.pop(f"{part}.js") for part in parts)
    files: dict[str, str | bytes] = {**texts}
    files |= style_sheets(config, folders)
    files["messages.js"] = f"const CATALOGUES = {to_json(language.catalogues, compact=True)};\n"
    if config.logo:
        files[f"logo.{config.logo.suffix}"] = config.logo.data
    return files


def _place_of(name: str, content: str | bytes) -> str:
    """A file's name follows its content, so no cache can serve a stale one."""
    return f"static/{Path(name).stem}-{fingerprint_of(content)[:8]}{Path(name).suffix}"


def _digit_groups(number: str) -> list[str]:
    """Each with the separator that follows it."""
    return re.findall(r"\d+\D*", number)


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def _months(days: Collection[date]) -> list[tuple[date, list[list[date]]]]:
    """The latest first, each with its weeks from Monday."""
    firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
    return [(first, Calendar().monthdatescalendar(first.year, first.month)) for first in firsts]
