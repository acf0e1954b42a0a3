"""The alphabets that are known by name."""

import string

_A_TO_Z = string.ascii_lowercase
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"


def _latin(more: str, without: str = "") -> str:
    return "".join(letter for letter in _A_TO_Z if letter not in without) + more


_LETTERS = {
    "en eng english": _A_TO_Z,
    "fi fin finnish suomi": _latin("åäö"),
    "sv swe swedish svenska": _latin("åäö"),
    "da dan danish dansk": _latin("æøå"),
    "no nb nn nor norwegian norsk": _latin("æøå"),
    "is isl icelandic íslenska": _latin("áðéíóúýþæö", without="cqwz"),
    "et est estonian eesti": _latin("šžõäöü"),
    "de deu ger german deutsch": _latin("äöüß"),
    "nl nld dutch nederlands": _latin("éèëïöü"),
    "fr fra french français francais": _latin("àâæçéèêëîïôœùûüÿ"),
    "es spa spanish español espanol": _latin("áéíñóúü"),
    "ca cat catalan català": _latin("àçéèíïóòúü"),
    "pt por portuguese português portugues": _latin("áàâãçéêíóôõúü"),
    "it ita italian italiano": _latin("àèéìòóù"),
    "ro ron romanian română": _latin("ăâîșț"),
    "pl pol polish polski": _latin("ąćęłńóśźż"),
    "cs ces czech čeština": _latin("áčďéěíňóřšťúůýž"),
    "sk slk slovak slovenčina": _latin("áäčďéíĺľňóôŕšťúýž"),
    "sl slv slovene slovenian": _latin("čšž"),
    "hr hrv croatian hrvatski": _latin("čćđšž"),
    "hu hun hungarian magyar": _latin("áéíóöőúüű"),
    "lv lav latvian": _latin("āčēģīķļņšūž", without="qwxy"),
    "lt lit lithuanian": _latin("ąčęėįšųūž", without="qwx"),
    "tr tur turkish türkçe turkce": _latin("çğıöşü", without="qwx"),
    "el ell greek ελληνικά": "αβγδεζηθικλμνξοπρστυφχψω",
    "he heb hebrew עברית": "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
    "ru rus russian русский": _RUSSIAN,
    "uk ukr ukrainian українська": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "bg bul bulgarian български": "абвгдежзийклмнопрстуфхцчшщъьюя",
}

LETTERS_OF = {name: letters for names, letters in _LETTERS.items() for name in names.split()}
CODE_OF = {name: names.split()[0] for names in _LETTERS for name in names.split()}
CODES = [names.split()[0] for names in _LETTERS]
