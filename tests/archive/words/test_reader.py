import gzip

import pytest

from archive.errors import InputError
from archive.words import FINNISH, Alphabet, Recipe, parse_word_list, read_word_list, scowl
from archive.words.languages import LETTERS_OF
from tests.support.needs import KOTUS, shared, shared_words

WORDS = ("amalgam", "brick", "game", "glam", "gleam", "maple", "megaplex", "plea")


def lines(pattern="{word}", before="", end="\n"):
    return before + "".join(pattern.format(word=word, n=n) + end for n, word in enumerate(WORDS))


SAVED = {
    "plain": lines(),
    "capitals": lines().upper(),
    "title case": lines().title(),
    "old Mac": lines(end="\r"),
    "BOM and CRLF": lines(before="\ufeff", end="\r\n"),
    "comments": lines("  {word}  # a remark", "# mine, all mine\n\n"),
    "counts after": lines("{word} {n}"),
    "counts before": lines("   {n} {word}"),
    "numbered": lines("{n}. {word}"),
    "quoted": lines('"{word}"'),
    "trailing commas": lines('"{word}",'),
    "scored": lines("{word};50").upper(),
    "header": lines('"{word}",{n}', "word,count\n"),
    "unknown header": lines("{word},{n}", "mot,nombre\n"),
    "title above the header": lines("{word},{n}", "mine,\n,\nword,count\n"),
    "decimal commas": lines("{word};{n},5", "sep=;\nWord;Score\n"),
    "second column": lines("noun\t{word}", "class\tword\n"),
    "row numbers": lines("{n},{word}"),
    "no header": lines("{word},noun"),
    "Hunspell, numbered flags": lines("{word}/1{n},204\tpo:noun", "8\n\tby somebody\n"),
    "Hunspell, no count": lines("{word}/Aa!ü"),
    "Hunspell, fields": lines("{word} po:noun st:{word}", "8 # stems\n"),
    "definitions with commas": lines("{word}").upper().replace("\n", " a thing, or two, or more [n]\n"),
    "definitions after a dash": lines("{word} - to be; to do"),
    "one definition after a tab": lines().replace("game", "game\ta contest"),
    "definitions after a colon": lines().replace("e\n", "e: a noun\n"),
    "definitions after a bare colon": lines("{word}:a thing"),
    "definitions after a spaced colon": lines("{word} : a thing, or two"),
    "definitions after a long dash": lines("{word}—a thing"),
    "a header, and one definition": lines(before="word,definition\n").replace("game", "game,a contest"),
    "clues first": lines("A hint, {word}", "clue, solution\n"),
    "XML without a declaration": lines("<word>{word}</word>", "<words>\n") + "</words>",
    "third column, no header": lines("{n};noun;{word}"),
    "third column, unknown header": lines("{n}\tx\t{word}", "nro\tluokka\tmuoto\n"),
    "labels first": lines("noun,{word}", "pos,form\n"),
    "two headers": lines("noun,{word}", "entry,\nclass,word\n"),
    "labels under a heading for words": lines("noun,{word}", "entry,\nclass,form\n"),
    "definitions with no-break spaces": lines("{word} - a thing").replace(" ", "\xa0"),
    "two whole headers": lines("noun,{word},{n}", "entry,entry,usage\nclass,word,count\n"),
    "XML with a doctype": lines("<st><s>{word}</s><hn>1</hn></st>", '<!DOCTYPE k SYSTEM "k.dtd">\n<k>')
    + "</k>",
    "XML of words": lines("<word> {word} </word>", '<?xml version="1.0" encoding="ISO-8859-1"?><all>')
    + "</all>",
    "JSON": "[" + ", ".join(f'"{word}"' for word in WORDS) + "]",
    "UTF-16": lines().encode("utf-16"),
    "UTF-32": lines().encode("utf-32"),
    "gzip": gzip.compress(lines().encode()),
}


def parse(content, **recipe):
    return parse_word_list(content.encode() if isinstance(content, str) else content, Recipe(**recipe))


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_list_reads_like_a_clean_one(form):
    assert parse(SAVED[form]).words == WORDS


def test_the_shared_samples_read_alike():
    paths = list(shared("inputs/word-lists").iterdir())
    assert len(paths) >= 14
    assert {path.name: read_word_list(path).words for path in paths} == {path.name: WORDS for path in paths}


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("enable1.txt", 172_820),
        ("enable2k.txt", 173_528),
        ("american-english.txt", 62_887),
        ("cube-words.txt", 23_882),
        (KOTUS, 101_670),
    ],
)
def test_real_lists(name, count):
    assert len(shared_words(name).words) == count


def test_the_bundled_list():
    assert (len(scowl().words), scowl().skipped) == (77_092, {})


def test_entries_are_skipped_and_never_stripped():
    word_list = parse("Max\nhim's\ne-mail\nice age\n3rd\ncafé\ngame\ngame\nword\n")
    assert word_list.words == ("game", "word")
    assert word_list.skipped == {"capitalised": 1, "outside_alphabet": 5, "duplicate": 1}


@pytest.mark.parametrize(
    "content",
    ["yö\nsää\n", "yo\u0308\nsa\u0308a\u0308", "yö\nsää".encode("cp1252"), "yö\nsää".encode("utf-16")],
)
def test_finnish_letters_in_any_encoding(content):
    assert parse(content, alphabet=FINNISH).words == ("sää", "yö")


def test_folding_keeps_the_letters_of_the_alphabet():
    assert parse("café\nsää\n", alphabet=FINNISH, fold_accents=True).words == ("cafe", "sää")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("# nothing\n", "only comments"),
        ("one two three\n", "several words"),
        ("one, two, three\n", "several words"),
        ("言葉\n遊び\n", "--alphabet"),
        ("noun,1\nverb,2\nnoun,3\n", "no column of words"),
        ("123\n456\n", "more than letters"),
        ("<!DOCTYPE html>\n<p>\nhello\n", "web page"),
        ('{"words": [["one"]]}', "flat array"),
        (b"PK\x03\x04\x14\x00abc", "zip file, but no sound"),
        ("game".encode("utf-16-be"), "Save it as UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        pytest.param(gzip.compress(lines().encode())[:-9], "cut-off", id="cut-off gzip"),
    ],
)
def test_a_file_without_words_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        parse(content)


def test_alphabets():
    assert Alphabet.named("C, b a").letters == "abc"
    assert Alphabet.named("FI") == FINNISH
    with pytest.raises(InputError, match="limit is 63"):
        Alphabet.named(LETTERS_OF["ru"] + LETTERS_OF["fr"])
    assert Alphabet.named("French") == Alphabet.named("fr_FR") == Alphabet.of(LETTERS_OF["fr"])
    for name in ("xx", "klingon", "Welsh"):
        with pytest.raises(InputError, match="no alphabet"):
            Alphabet.named(name)


def test_a_number_is_only_a_count_where_most_lines_have_one():
    assert parse("catch 22\ngame\nplea\n").words == ("game", "plea")


def test_a_word_far_down_a_table_is_no_heading():
    assert parse("aah,interj\nanswer,noun\napple,noun\n").words == ("aah", "answer", "apple")


@pytest.mark.parametrize(
    "name",
    [
        *("hunspell.dic", "flagged.dic", "some-definitions.txt", "all-definitions.txt"),
        *("third-column.csv", "two-headers.csv", "kotus.xml"),
    ],
)
def test_the_lists_as_found(name):
    assert read_word_list(shared(f"inputs/as-found/words-{name}")).words == WORDS


@pytest.mark.parametrize(
    ("content", "alphabet", "words"),
    [
        ("Işık\nİnci\n", "tr", ("inci", "ışık")),
        ("IRMAK,1\nI\u0307NCI\u0307,2\n", "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ", ("inci", "ırmak")),
        ("ЁЖ\nЯМА\n", "russian", ("яма", "ёж")),
        ("2\nёж/K\nяма/I\n", LETTERS_OF["ru"], ("яма", "ёж")),
        ("ΟΔΟΣ\n", "el", ("οδοσ",)),
    ],
)
def test_other_alphabets(content, alphabet, words):
    assert parse(content, alphabet=Alphabet.named(alphabet)).words == words


def test_a_doubtful_table_names_its_columns_and_the_option_settles_it():
    table = "id,english,finnish\n1,cat,kissa\n2,dog,koira\n"
    with pytest.raises(InputError, match=r"2 \(english\): cat, dog; 3 \(finnish\)"):
        parse(table)
    assert parse(table, column="Finnish").words == parse(table, column="3").words == ("kissa", "koira")
    assert "Read column 2 (english)" in parse(table, column="2").remarks[0]
    assert parse("cat a pet\ndog a friend\n", column="1").words == ("cat", "dog")


def test_what_was_not_read_is_said():
    assert "affixes are not expanded" in parse("2\ncat/S\ndog\n").remarks[0]
    [warning] = parse("café\nété\ngame\n").remarks
    assert all(part in warning for part in ("WARNING: 2 of its 3", "'café', 'été'", "--alphabet"))
    assert parse("ICE AGE\nHOT DOG\nGAME\n").words == ("game",)


@pytest.mark.parametrize("mark", ",;")
def test_a_comma_in_a_definition_makes_no_table(mark):
    text = lines(f"{{word}} a thing{mark} {{word}}s")
    with pytest.raises(InputError, match="--column 1"):
        parse(text)
    assert parse(text, column="1").words == WORDS


def test_an_older_encoding_is_named_as_the_cause():
    [warning] = parse("kot\nłąka\nżółw\n".encode("iso-8859-2"), alphabet=Alphabet.named("pl")).remarks
    assert "Save it as UTF-8" in warning


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("wn:17\tcat\nwn:19\tdog\n", "cat dog"),
        ("animals:\ncat\ntv:ssa\ndog\nusa:n\n", "cat dog"),
        ("apple,a fruit,\nclue,a hint,\ndog,a pet,\n", "apple clue dog"),
        ("solution,a liquid\nacid,a sour thing\n", "acid solution"),
        ("question, answer\nA big cat, lion\nA small dog, pug\n", "lion pug"),
        ("Big cat, lion\nSmall dog, pug\n", "lion pug"),
        ("<s>\n</s>\n<unk>\ncat\n", "cat"),
    ],
)
def test_what_only_looks_like_a_definition_a_heading_or_xml(text, words):
    assert parse(text).words == tuple(words.split())
