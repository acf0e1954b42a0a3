"""The words, numbers and dates that readers see, in their language.

A *message* is an English text, in which `{name}` stands for a value. A *catalogue* is a gettext `.po` file
that translates messages. A translation is plain text, so whoever puts it in HTML or XML must escape it.
"""

import re
from collections.abc import Callable
from datetime import date
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from archive.errors import InputError

if TYPE_CHECKING:
    from polib import POEntry

CATALOGUES = Path(__file__).parent / "locales"
TEMPLATE = CATALOGUES / "messages.pot"
LANGUAGES = ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Catalogue(NamedTuple):
    forms: dict[str, list[str]]
    """By message, its translation, or one for each plural form."""
    form_by_count: list[int]
    """For the counts below 200. A larger count takes the form of 100 plus its last two digits."""


class Language:
    """`translation` is the text of a catalogue. What it leaves out comes from ours, or stays English."""

    def __init__(self, code: str = "en", translation: str | None = None) -> None:
        from babel import Locale, localedata

        shipped = CATALOGUES / f"{code.partition('-')[0]}.po"
        texts = [translation, shipped.read_text(encoding="utf-8") if shipped.stem in LANGUAGES[1:] else None]
        self.code = code
        self.catalogues = [read_catalogue(text) for text in texts if text]
        names = (code.replace("-", "_"), code.partition("-")[0], "en")
        self.locale = Locale.parse(next(filter(localedata.exists, names)))

    def gettext(self, message: str, /, **values: object) -> str:
        return self.ngettext(message, message, None, **values)

    def ngettext(self, singular: str, plural: str, count: int | None, /, **values: object) -> str:
        """`{count}` stands for the count. Whole numbers and dates are written as the language does."""
        text = singular if count == 1 else plural
        for forms, form_by_count in reversed(self.catalogues):
            if singular in forms:
                form = 0 if count is None else form_by_count[min(count, 100 + count % 100)]
                text = forms[singular][min(form, len(forms[singular]) - 1)]
        values = {"count": count} | values
        return _PLACEHOLDER.sub(lambda found: self._written(values[found[1]]), text)

    def number(self, number: int) -> str:
        from babel.numbers import get_group_symbol

        return f"{number:,}".replace(",", get_group_symbol(self.locale))  # Babel's own stops at 28 digits

    def date(self, day: date, pattern: str = "medium") -> str:
        """`pattern` is `short`, `medium`, `long`, `full` or one of Babel's, such as `LLLL y`."""
        from babel.dates import format_date

        return format_date(day, pattern, self.locale)

    def note_on(self, spelling: str) -> list[str]:
        """Say which language a puzzle's words are in, if that is not this one."""
        name = self.name_of(spelling) if spelling != self.locale.language else None
        return [self.gettext("The words are in {language}.", language=name)] if name else []

    def name_of(self, code: str | None) -> str | None:
        """What this language calls another, if it is known."""
        name: str | None = self.locale.languages.get(code or "")
        return name

    def _written(self, value: object) -> str:
        if isinstance(value, date):
            return self.date(value)
        return self.number(value) if isinstance(value, int) else str(value)


def capitals(text: str, language: str = "") -> str:
    """Letter for letter, so `ß` stays as it is. Turkish keeps the dot of its `i`."""
    dotted = text.replace("i", "İ") if language in ("tr", "az") else text
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in dotted)


def translatable(message: str) -> str:
    """Marks a message for the catalogues, where it is named before the language is known."""
    return message


@cache
def read_catalogue(text: str) -> Catalogue:
    """Refuses a catalogue that would put a wrong text on a page. Fuzzy entries count as untranslated."""
    from polib import pofile

    try:
        catalogue = pofile(text.removeprefix("\ufeff").replace("\r\n", "\n") + "\n", encoding="utf-8")
        form_count, rule = _plural_forms(catalogue.metadata)
        form_of: Callable[[int], int] = c2py(rule)
        form_by_count = [int(form_of(count)) for count in range(200)]
    except (OSError, ValueError, LookupError, ArithmeticError) as error:
        raise InputError(f"The translation is not a sound .po file: {error}") from error
    if not set(form_by_count) <= set(range(form_count)):
        raise InputError("The translation's Plural-Forms gives a form that its nplurals does not allow.")
    in_use = [
        entry for entry in catalogue if entry.msgid and not (entry.fuzzy or entry.obsolete or entry.msgctxt)
    ]
    entries = [entry for entry in in_use if entry.msgstr or any(entry.msgstr_plural.values())]
    if not entries:
        raise InputError(f"The translation has no translated message. Fill in a copy of {TEMPLATE}")
    return Catalogue({entry.msgid: _checked_forms(entry, form_count) for entry in entries}, form_by_count)


def _plural_forms(header: dict[str, str]) -> tuple[int, str]:
    """How many there are, and the rule that chooses one. Without that header, they are the language's."""
    from babel import localedata
    from babel.messages.plurals import get_plural

    if found := re.search(r"nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;]+)", header.get("Plural-Forms", "")):
        return int(found[1]), found[2]
    language = header.get("Language", "")
    usual = get_plural(language if localedata.exists(language) else "en")
    return usual.num_plurals, usual.plural_expr


def _checked_forms(entry: "POEntry", form_count: int) -> list[str]:
    messages = [entry.msgid, entry.msgid_plural]
    forms = [entry.msgstr]
    if entry.msgid_plural:
        forms = [entry.msgstr_plural.get(form, "") for form in range(form_count)]
    known = set(_PLACEHOLDER.findall(" ".join(messages)))
    where = f"Line {entry.linenum} of the translation, for {messages[0]!r},"
    for form in forms:
        used = set(_PLACEHOLDER.findall(form))
        if not form:
            raise InputError(f"{where} leaves a plural form empty.")
        if re.search(r"[\x00-\x08\x0b-\x1f]", form):
            raise InputError(f"{where} has a control character.")
        if unknown := used - known:
            raise InputError(f"{where} has {{{min(unknown)}}}, which the message does not.")
        if lacking := known - used - ({"count"} if entry.msgid_plural else set()):
            raise InputError(f"{where} lacks {{{min(lacking)}}}.")
    return forms
