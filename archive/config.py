"""The settings that an archive's owner chooses. They are stored in the archive, so every job follows them."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import Connection, select

from archive import stored_words
from archive.db import settings
from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.levels import LEVELS, checked_level
from archive.listings import LISTINGS, Names, OwnersFile
from archive.logo import Logo
from archive.text import MEGABYTE, decode, read_bytes, read_text
from archive.translation import LANGUAGES, Language, read_catalogue

LARGEST_FILE = MEGABYTE
_LONGEST_OWNERS_TEXT = 8 * MEGABYTE

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Config:
    """A field is None where its setting is unset."""

    time_zone: str | None = None
    level: str | None = None
    title: str | None = None
    about: str | None = None
    language: str = "en"
    translation: str | None = None
    """The text of a `.po` file, if one is stored and serves `language`."""
    url: str | None = None
    """It ends in a slash."""
    sections: tuple[str, ...] | None = None
    days: int | None = None
    """The site holds this many of each game's latest days."""
    logo: Logo | None = None
    colour: str | None = None
    style: str | None = None
    game_titles: Mapping[str, str] = field(default_factory=dict)
    """By puzzle, for those that were given a name."""
    home: str | None = None
    theme: str = "auto"
    dictionary: str | None = None

    def names_of(self, game: str, names: Names, language: Language) -> Names:
        """As readers get them."""
        own = self.game_titles.get(game)
        title, in_menu = (own or language.gettext(name) for name in (names.title, names.in_menu))
        return Names(
            title, in_menu, language.gettext(names.description), language.gettext(names.credit, game=title)
        )

    def shows(self, game: str) -> bool:
        return game in (self.sections or LISTINGS)

    def dictionary_for(self, language: str) -> str:
        """An address with `{word}` in it, or "" for no links."""
        if self.dictionary:
            return "" if self.dictionary == "none" else self.dictionary
        return f"https://{language}.wiktionary.org/wiki/{{word}}" if language else ""


class Setting(NamedTuple):
    label: str
    """The desk calls it this. `{game}` stands for the game that its key starts with."""
    meaning: str
    check: Callable[[str], str]
    """Refuses a bad value, and gives a good one as it is stored."""
    load: Callable[[Path, Tell], str] | None = None
    """It reads a setting that is given as a file, and tells what it read."""
    choices: Sequence[str] = ()
    """If there are any, it takes no other value."""


def read(connection: Connection) -> Config:
    value = values(connection)
    language = value["site.language"] or "en"
    translation = value["site.translation"]
    url = value["site.url"]
    sections = value["site.sections"]
    days = value["site.days"]
    logo = value["site.logo"]
    return Config(
        time_zone=value["time-zone"],
        level=value["level"],
        title=value["site.title"],
        about=value["site.about"],
        language=language,
        translation=translation if translation and _serves(translation, language) else None,
        url=url and url.rstrip("/") + "/",
        sections=tuple(sections.split(",")) if sections else None,
        days=int(days) if days and days != "all" else None,
        logo=Logo.from_uri(logo) if logo else None,
        colour=value["site.colour"],
        style=value["site.style"],
        game_titles={puzzle: title for puzzle in LISTINGS if (title := value.get(f"{puzzle}.title"))},
        home=value["site.home"],
        theme=_theme(value["site.theme"] or "auto", value["site.style"]),
        dictionary=value["site.dictionary"],
    )


def _theme(chosen: str, style: str | None) -> str:
    """An owner's style that says nothing of the dark theme was made for the light one."""
    return "light" if chosen == "auto" and style and "prefers-color-scheme" not in style else chosen


def values(connection: Connection) -> dict[str, str | None]:
    """Every setting as it is stored, in an order in which `put` takes them back."""
    rows = connection.execute(select(settings.settings).where(settings.settings.c.name.in_(SETTINGS)))
    return dict.fromkeys(SETTINGS) | {row.name: row.value for row in rows}


def value_of(key: str, typed: str | Path, tell: Tell) -> str:
    """Give the checked value for what a user typed. For a file, that is its content."""
    setting = _setting(key)
    return setting.check(setting.load(Path(typed), tell) if setting.load else str(typed))


def put(connection: Connection, key: str, value: str | None) -> None:
    """Store a setting, or unset it with None. For a file, `value` is the content that `value_of` gives."""
    setting = _setting(key)
    checked = None if value is None else setting.check(value)
    if key == "bonus-words" and checked not in (None, "auto", "none"):
        stored_words.require(connection, checked)
    after = values(connection) | {key: checked}
    language = after["site.language"] or "en"
    if _without_region(language) not in LANGUAGES and not after["site.translation"]:
        first = "set site.translation FILE" if key == "site.language" else "unset site.language"
        raise InputError(
            f"A site in the language {language} needs a translation, as only "
            f"{' and '.join(LANGUAGES)} are built in. First run: puzzle-archive config {first}"
        )
    settings.put(connection, key, checked)


def language_of(translation: str) -> str | None:
    """What the header of a `.po` file says that it is in."""
    found = re.search(r'^\s*(?:msgstr )?"Language: *([A-Za-z][\w-]*)', translation, re.MULTILINE)
    return found[1] if found else None


def _serves(translation: str, language: str) -> bool:
    """A Swedish translation rests while the site is set to English or Finnish."""
    wanted = _without_region(language)
    return wanted not in LANGUAGES or _without_region(language_of(translation) or wanted) == wanted


def _without_region(language: str) -> str:
    return re.split("[-_]", language)[0].lower()


def _setting(key: str) -> Setting:
    if key not in SETTINGS:
        raise InputError(f"There is no setting called {key[:40]!r}. Choose from {', '.join(SETTINGS)}.")
    return SETTINGS[key]


def checked_text(value: str, longest: int, allowed_controls: str = "") -> str:
    text = unicodedata.normalize("NFC", value.replace("\r\n", "\n")).strip()
    if not text:
        raise InputError("The value is empty. To go back to the default, use: puzzle-archive config unset")
    if len(text) > longest:
        raise LimitError(f"The value has {len(text):,} characters, and the limit is {longest:,}.")
    for character in sorted(set(text) - set(allowed_controls)):
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise InputError(f"The value has a line break or a control character in it: {character!r}.")
    return text


def _time_zone(value: str) -> str:
    from difflib import get_close_matches
    from zoneinfo import available_timezones

    typed = checked_text(value, 100).lower()
    zones = {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime", "Factory"})}
    if typed not in zones:
        near = [zone for zone in zones if zone.endswith(f"/{typed}")] or get_close_matches(typed, zones)
        example = zones[near[0]] if near else "Europe/Helsinki"
        raise InputError(f"There is no time zone called {value!r}. Give an IANA name, such as {example}.")
    return zones[typed]


def _language(value: str) -> str:
    from babel import Locale, UnknownLocaleError

    code = checked_text(value, 20)
    try:
        return str(Locale.parse(code.replace("-", "_"))).replace("_", "-")
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r} is not a language's code, such as en, fi or pt-BR.") from None


def _translation(value: str) -> str:
    read_catalogue(_file_text(value))
    return value


def _file_text(value: str) -> str:
    checked_text(value, LARGEST_FILE, "\n\t\f")
    return value


def _address(value: str) -> str:
    url = checked_text(value, 500)
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or "@" in parts.netloc or re.search(r'[\s<>"\\]', url):
        raise InputError("Give a web address, such as https://example.org/, with no password or space in it.")
    return url


def _dictionary(value: str) -> str:
    if value.strip().lower() == "none":
        return "none"
    if "{word}" not in value:
        raise InputError("Give an address with {word} in it, such as https://example.org/{word}, or none.")
    return _address(value)


def _url(value: str) -> str:
    if re.search(r"[?#]|\.html?$", url := _address(value)):
        raise InputError(
            "Give the address of the site's root, such as https://example.org/puzzles/, with no page or "
            "query in it."
        )
    return url


def _sections(value: str) -> str:
    names = checked_text(value, 200).lower().replace(",", " ").split()
    if not names or not set(names) <= set(LISTINGS) or len(set(names)) < len(names):
        raise InputError(f"Give some of {', '.join(LISTINGS)}, each once, with commas between them.")
    return ",".join(names)


def _day_count(value: str) -> str:
    count = value.strip().lower()
    if not re.fullmatch("all|[1-9][0-9]{0,5}", count):
        raise InputError(f"Give a number of days from 1 to 999999, or all, and not {value[:40]!r}.")
    return count


def _one_of(label: str, meaning: str, *choices: str) -> Setting:
    def check(value: str) -> str:
        if (chosen := value.strip().lower()) not in choices:
            raise InputError(f"The value is one of {', '.join(choices)}, and not {value[:40]!r}.")
        return chosen

    return Setting(label, meaning, check, choices=choices)


def _colour(value: str) -> str:
    digits = value.strip().lower().removeprefix("#")
    if not re.fullmatch("([0-9a-f]{3}){1,2}", digits):
        raise InputError(f"Give a colour such as #c8102e, and not {value[:40]!r}.")
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _logo_file(path: Path, tell: Tell) -> str:
    logo = Logo.of(read_bytes(path, LARGEST_FILE))
    logo.picture()  # a damaged one is refused now, and not at the next export
    tell(f"Read {path} as a picture in {logo.suffix.upper()}.")
    return logo.uri


def _css_file(path: Path, tell: Tell) -> str:
    text = _file_text(read_text(path, LARGEST_FILE))
    tell(f"Read {plural(len(text.splitlines()), 'line')} of CSS from {path}.")
    return text


def _po_file(path: Path, tell: Tell) -> str:
    """Its header names its encoding."""
    from polib import detect_encoding

    data = read_bytes(path, LARGEST_FILE)
    named = detect_encoding(f"\n{data.decode('latin-1')}")
    text = decode(data, str(path), LARGEST_FILE, legacy="cp1252" if named.lower() == "utf-8" else named)
    tell(f"Read {plural(len(read_catalogue(_file_text(text))), 'translation')} from {path}.")
    return text


def _owners_file(file: OwnersFile) -> Setting:
    def load(path: Path, tell: Tell) -> str:
        return str(import_module(file.reader).read_setting(path, tell))

    return Setting(
        file.label,
        file.meaning,
        partial(checked_text, longest=_LONGEST_OWNERS_TEXT, allowed_controls="\n\t"),
        load,
    )


_title = partial(checked_text, longest=100)
_about = partial(checked_text, longest=2000, allowed_controls="\n\t")

SETTINGS = {
    "time-zone": Setting(
        "Time zone, such as Europe/Helsinki",
        "Where the days begin, as an IANA name such as Europe/Helsinki.",
        _time_zone,
    ),
    "level": Setting(
        "Usual level", f"The usual --level: {', '.join(LEVELS)}.", checked_level, choices=LEVELS
    ),
    "blocked-words": _one_of(
        "Words that readers may mind",
        "hide (default) or show: whether readers are shown blocked and quiet words.",
        "hide",
        "show",
    ),
    "bonus-words": Setting(
        "Bonus words: auto, none or the name of a list",
        "auto (default), none or a stored list: the further words that some games accept.",
        _title,
    ),
    "site.title": Setting("Name of the site", "The site's name.", _title),
    "site.about": Setting("A few words for the front page", "A few words for the front page.", _about),
    "site.translation": Setting(
        "Translation, as a .po file", "FILE: a .po file with the site's texts.", _translation, _po_file
    ),
    "site.language": Setting(
        "Language, such as en or fi", "en or fi, or any code once site.translation is set.", _language
    ),
    "site.url": Setting(
        "Address of the site", "The address of the site's root, for the feed and the sitemap.", _url
    ),
    "site.home": Setting(
        "Address of your own front page",
        "The address of your own front page, which the masthead links to.",
        _address,
    ),
    "site.theme": _one_of("Light or dark", "auto (default), light or dark.", "auto", "light", "dark"),
    "site.colour": Setting(
        "Colour, such as #c8102e", "Your colour, such as #c8102e. Both themes follow it.", _colour
    ),
    "site.dictionary": Setting(
        "Address of a dictionary, or none",
        "An address with {word} in it, or none. Default: Wiktionary.",
        _dictionary,
    ),
    "site.sections": Setting(
        "Sections, in the menu's order", f"Some of {','.join(LISTINGS)}, in the menu's order.", _sections
    ),
    "site.days": Setting(
        "How many days the site holds, or all",
        "How many of the latest days the site holds. Default: all.",
        _day_count,
    ),
    "site.logo": Setting(
        "Logo", "FILE: a PNG, JPEG, GIF, WebP or SVG.", lambda uri: Logo.from_uri(uri).uri, _logo_file
    ),
    "site.style": Setting("Your own CSS", "FILE: CSS that is loaded after ours.", _file_text, _css_file),
    **{
        f"{game}.title": Setting("Your name for {game}", f"What the site and the sheets call {game}.", _title)
        for game in LISTINGS
    },
    **{f"{game}.{file.key}": _owners_file(file) for game, one in LISTINGS.items() for file in one.files},
}
