import ast
import re
from datetime import date
from io import BytesIO

import pytest
from babel.messages.pofile import read_po
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import String

from archive.errors import InputError
from archive.translation import CATALOGUES, LANGUAGES, TEMPLATE, Language, capitals, read_catalogue
from scripts.messages import SOURCES, extracted

POLISH = """msgid ""
msgstr ""
"Language: pl\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgid "{count} word"
msgid_plural "{count} words"
msgstr[0] "{count} słowo"
msgstr[1] "{count} słowa"
msgstr[2] "{count} słów"

msgid "It is {word}."
msgstr "To {word}."
"""


def messages_of(catalogue):
    return {entry.id[0] if entry.pluralizable else entry.id for entry in catalogue if entry.id}


def strings_in(script):
    """A template is given without the expressions in it."""
    tokens = list(JavascriptLexer().get_tokens(script))
    quoted = [ast.literal_eval(text) for kind, text in tokens if kind in (String.Double, String.Single)]
    templates = "".join(text for kind, text in tokens if kind is String.Backtick)
    return quoted + list(filter(None, templates.split("`")))


def test_the_strings_of_a_script_are_found():
    script = """f("A \\"b\\"", 'C', /"D"/, `E${g("F")} h`); // 'I'"""
    assert strings_in(script) == ['A "b"', "C", "F", "E h"]


def test_every_message_is_in_the_template_and_translated():
    """To mend it, run `python -m scripts.messages` and translate what is new."""
    messages = messages_of(extracted())
    assert messages_of(read_po(BytesIO(TEMPLATE.read_bytes()))) == messages
    for code in LANGUAGES[1:]:
        assert set(read_catalogue((CATALOGUES / f"{code}.po").read_text()).forms) == messages


def test_no_script_has_a_sentence_that_is_not_a_message():
    messages = {form for entry in extracted() for form in (entry.id if entry.pluralizable else [entry.id])}
    for path in SOURCES[0].rglob("*.js"):
        for text in strings_in(path.read_text()):
            assert not re.search(r"\b[A-Z][a-z]+[ .!:]", text) or text in messages, path


def test_finnish_has_its_own_numbers_dates_and_plurals():
    finnish = Language("fi")
    assert [finnish.ngettext("{count} word", "{count} words", count) for count in (0, 1, 1001)] == [
        *("0 sanaa", "1 sana", "1\xa0001 sanaa")
    ]
    assert finnish.gettext("{game}, {day}", game="{day}", day=date(2024, 5, 1)) == "{day} 1.5.2024"
    assert finnish.number(10**36 + 1).replace("\xa0", "") == str(10**36 + 1)


@pytest.mark.parametrize("text", [POLISH, "\ufeff" + POLISH.replace("\n", "\r\n")])
def test_a_catalogue_adds_a_language_and_what_it_lacks_stays_english(text):
    polish = Language("pl", text)
    words = [polish.ngettext("{count} word", "{count} words", count) for count in (1, 2, 12, 22, 301, 512)]
    assert words == ["1 słowo", "2 słowa", "12 słów", "22 słowa", "301 słów", "512 słów"]
    assert polish.gettext("Calendar") == "Calendar"


def test_an_owners_catalogue_rewords_ours():
    finnish = Language("fi", 'msgid "Calendar"\nmsgstr "Arkisto"\n')
    assert (finnish.gettext("Calendar"), finnish.gettext("Hints")) == ("Arkisto", "Vihjeet")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("To {word}.", "To {słowo}.", "has {słowo}"),
        ("To {word}.", "To.", "lacks {word}"),
        ('"{count} słów"', '""', "leaves a plural form empty"),
        ("To {word}.", "To\x01 {word}.", "control character"),
        ("? 1 : 2", "? 1 : 3", "nplurals"),
        ("n==1 ?", "n==1 ? ?", "not a sound .po file"),
        ('msgstr "To', 'mgsstr "To', "not a sound .po file"),
        (POLISH, TEMPLATE.read_text(), "no translated message"),
    ],
    ids=range(8),
)
def test_a_bad_catalogue_is_refused_with_its_cause(right, wrong, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_catalogue(POLISH.replace(right, wrong))


def test_capitals_are_letter_for_letter():
    assert (capitals("straße"), capitals("iı", "tr"), capitals("i")) == ("STRAßE", "İI", "I")


@pytest.mark.parametrize(
    ("charset", "word"), [("ISO-8859-2", "Zahřej"), ("KOI8-R", "Играть"), ("UTF-8", "Spēlēt")]
)
def test_a_file_is_read_as_msgfmt_would(lone, write, charset, word):
    text = (
        f'msgid ""\nmsgstr ""\n"PO-Revision-Date: 2026-01-02 03:04:05+0200\\n"\n'
        f'"Content-Type: text/plain; charset={charset}\\n"\n\n'
        f'#| msgid "Ply"\nmsgid "Play"\nmsgstr "{word}"\n\n'
        '#~| msgid "Older"\n#~ msgid "Close"\n#~ msgstr "Gone"\n'
    )
    lone.run("config", "set", "site.translation", write("own.po", text.encode(charset)))
    language = Language("en", lone.value("SELECT value FROM settings WHERE name = 'site.translation'"))
    assert (language.gettext("Play"), language.gettext("Close")) == (word, "Close")
