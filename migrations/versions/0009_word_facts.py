"""What is known of a list (its language, folding and origin) and of each word (its frequency and score)."""

import string
import unicodedata
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

STOCK_CREDITS = {"scowl": "%SCOWL%", "enable1": "%ENABLE, the Enhanced%", "kotus": "%Nykysuomen sanalista%"}
LEARNED = "learned from "
LATIN = {
    "en": ("", ""),
    "fi": ("åäö", ""),
    "sv": ("åäö", ""),
    "da": ("æøå", ""),
    "no": ("æøå", ""),
    "is": ("áðéíóúýþæö", "cqwz"),
    "et": ("šžõäöü", ""),
    "de": ("äöüß", ""),
    "nl": ("éèëïöü", ""),
    "fr": ("àâæçéèêëîïôœùûüÿ", ""),
    "es": ("áéíñóúü", ""),
    "ca": ("àçéèíïóòúü", ""),
    "pt": ("áàâãçéêíóôõúü", ""),
    "it": ("àèéìòóù", ""),
    "ro": ("ăâîșț", ""),
    "pl": ("ąćęłńóśźż", ""),
    "cs": ("áčďéěíňóřšťúůýž", ""),
    "sk": ("áäčďéíĺľňóôŕšťúýž", ""),
    "sl": ("čšž", ""),
    "hr": ("čćđšž", ""),
    "hu": ("áéíóöőúüű", ""),
    "lv": ("āčēģīķļņšūž", "qwxy"),
    "lt": ("ąčęėįšųūž", "qwx"),
    "tr": ("çğıöşü", "qwx"),
}
"""The letters that each language adds to a-z, and those that it lacks."""
ALPHABETS = {
    **{code: {*string.ascii_lowercase, *more} - {*fewer} for code, (more, fewer) in LATIN.items()},
    "el": set("αβγδεζηθικλμνξοπρστυφχψω"),
    "he": set("אבגדהוזחטיךכלםמןנסעףפץצקרשת"),
    "ru": set("абвгдеёжзийклмнопрстуфхцчшщъыьэюя"),
    "uk": set("абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
    "bg": set("абвгдежзийклмнопрстуфхцчшщъьюя"),
}
WORDFREQ_CODES = {"no": "nb", "hr": "sh"}

words = sa.Table(
    "words",
    sa.MetaData(),
    sa.Column("word_list_id", sa.Integer),
    sa.Column("mask", sa.BigInteger),
    sa.Column("word", TEXT),
    sa.Column("frequency", sa.Float),
)


def upgrade() -> None:
    for name in ("language", "folds", "stock", "learned_from", "unfit"):
        op.add_column("word_lists", sa.Column(name, TEXT, nullable=False, server_default=""))
    op.add_column("word_lists", sa.Column("has_heading", sa.Boolean))
    op.add_column("word_lists", sa.Column("min_score", sa.Integer))
    op.add_column("words", sa.Column("frequency", sa.Float))
    op.add_column("words", sa.Column("score", sa.Integer))
    record_origins()
    record_removed_finnish_lists()
    for stored in run("SELECT id, alphabet, fold_accents, stock FROM word_lists").all():
        record_language_and_frequencies(stored)


def run(statement: str, **values: object) -> sa.CursorResult[Any]:
    return op.get_bind().execute(sa.text(statement), values)


def record_origins() -> None:
    """Until now, only the wording of a list's source and credit told where it came from."""
    learned = "UPDATE word_lists SET learned_from = substr(source, :start) WHERE source LIKE :source"
    run(learned, start=len(LEARNED) + 1, source=f"{LEARNED}%")
    for stock, credit in STOCK_CREDITS.items():
        stored = "UPDATE word_lists SET stock = :stock WHERE credit LIKE :credit AND stock = ''"
        removed = """INSERT INTO settings SELECT 'stock of ' || substr(name, 11), :stock FROM settings
            WHERE name LIKE 'credit of %' AND value LIKE :credit
              AND 'stock of ' || substr(name, 11) NOT IN (SELECT name FROM settings)"""
        for statement in (stored, removed):
            run(statement, stock=stock, credit=credit)


def record_removed_finnish_lists() -> None:
    """All that is left to tell a removed list's language by is the words of its days."""
    run(
        """INSERT INTO settings SELECT DISTINCT 'language of ' || word_list, 'fi' FROM (
            SELECT word_list, word FROM bee_day_answers
            UNION ALL SELECT word_list, word FROM sanalouhos_counts JOIN sanalouhos_words USING (day)
        ) AS used WHERE word LIKE '%ä%' AND word_list NOT IN (SELECT name FROM word_lists)"""
    )


def record_language_and_frequencies(stored: sa.Row[Any]) -> None:
    """Of two languages with one alphabet, the list is in the one that knows more of its words."""
    rows = run(
        "SELECT mask, word FROM words WHERE word_list_id = :id ORDER BY mask, word", id=stored.id
    ).all()
    listed = sorted(row.word for row in rows)
    by_language = {
        code: frequencies_in(code, listed, folds_accents=stored.fold_accents or code == "el")
        for code in (["fi"] if stored.stock == "kotus" else ALPHABETS)
        if ALPHABETS[code] == set(stored.alphabet)
    }
    language = max(by_language, key=lambda code: sum(by_language[code].values()), default="")
    run("UPDATE word_lists SET language = :language WHERE id = :id", language=language, id=stored.id)
    if frequencies := by_language.get(language):
        run("DELETE FROM words WHERE word_list_id = :id", id=stored.id)
        new = [
            {"word_list_id": stored.id, "frequency": frequencies[row.word], **row._mapping} for row in rows
        ]
        op.get_bind().execute(words.insert(), new)


def frequencies_in(language: str, listed: list[str], *, folds_accents: bool) -> dict[str, float]:
    """Each word's Zipf value, which is that of its commonest spelling. Empty for an unknown language."""
    import wordfreq

    code = WORDFREQ_CODES.get(language, language)
    if code not in wordfreq.available_languages():
        return {}
    known: dict[str, float] = {}
    for centibels, band in enumerate(wordfreq.get_frequency_list(code)):
        for word in folded(band, ALPHABETS[language]) if folds_accents else band:
            known.setdefault(word, (900 - centibels) / 100)
    return {word: known.get(word.casefold(), 0.0) for word in listed}


def folded(band: list[str], alphabet: set[str]) -> list[str]:
    """Without the accents that the alphabet lacks."""
    text = unicodedata.normalize("NFC", "\n".join(band).lower())
    if "σ" in alphabet:
        text = text.replace("ς", "σ")
    for letter in set(text) - alphabet:
        parts = unicodedata.normalize("NFD", letter)
        text = text.replace(letter, "".join(part for part in parts if not unicodedata.combining(part)))
    return text.split("\n")
