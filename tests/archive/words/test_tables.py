"""Headings, scores, and the first bytes of a file."""

import pytest

from archive.errors import InputError
from archive.words import Recipe, parse_word_list
from archive.words.reader import read_named_words


def parse(text, name="list.csv", **recipe):
    return parse_word_list(text.encode(), Recipe(**recipe), name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("amalgam,n/a\nbrick,4\ngame,7\n", "amalgam brick game"),
        ("word,count\namalgam,N/A\nbrick,4\n", "amalgam brick"),
        ("amalgam\t-\nbrick\t4\ngame\t7\n", "amalgam brick game"),
        ("amalgam n/a\nbrick 4\ngame 7\n", "amalgam brick game"),
        ("class,noun\ncount,verb\ngame,noun\n", "class count game"),
        ("term,a period of time\nbrick,a block\n", "brick term"),
        ("term\nbrick\n", "brick term"),
        ("Term\nbrick\n", "brick"),
        ("term,definition\nbrick,a block\n", "brick"),
        ("word,example sentence here\nbrick,a brick fell\n", "brick"),
        ("token,freq,\nbrick,4,\ngame,5,\n", "brick game"),
        (",word,count\n0,brick,4\n1,game,5\n", "brick game"),
    ],
)
def test_a_first_row_is_left_out_only_if_it_is_a_heading(text, words, tmp_path):
    (tmp_path / "out.csv").write_text(text)
    assert parse(text).words == read_named_words(tmp_path / "out.csv", Recipe())[0] == tuple(words.split())


def test_a_row_that_is_left_out_is_named_and_the_option_settles_it():
    text = "amalgam,many\nbrick,4\ngame,7\n"
    assert "Left out 'amalgam, many'" in parse(text).remarks[0]
    assert parse(text, has_heading=False).words == ("amalgam", "brick", "game")
    assert "give --heading" in parse("term,noun\nbrick,noun\n").remarks[0]
    assert parse("animals\ncat\n", "list.txt", has_heading=True).words == ("cat",)
    assert "such as '5'" in parse("word,count\ncat,4\n,5\n").remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        "table;60\nblanket;50\nblat;5\n",
        "TABLE;60;of wood\nBLANKET;50\nBLAT;5\nTABLE;10\n",
        "WORD;SCORE\ntable ; 60\nblanket ; 50\nblat\n",
        "score,word\n60.0,table\n50.0,blanket\n5.0,blat\n",
        "table\t60\nblanket\t50\nblat\t5\n",
    ],
)
def test_a_scored_list(text):
    found = parse(text, min_score=50)
    assert (found.scores, found.skipped["low_score"]) == ({"table": 60, "blanket": 50}, 1)
    assert found.words == ("blanket", "table")


def test_counts_are_no_scores():
    for text in ("word,count\ntable,60\n", "table,60000\nblat,5\n", "table\nblat\n"):
        with pytest.raises(InputError, match="no scores"):
            parse(text, min_score=1)
    with pytest.raises(InputError, match="best score is 60"):
        parse("table;60\n", min_score=61)


@pytest.mark.parametrize(
    "text",
    [
        '{"words": ["cat", "dog"]}',
        '{"version": 2, "about": {"by": "me"}, "all": ["cat", "dog"]}',
        '{"data": {"words": ["cat", "dog"]}}',
        '{"words": {"cat": 1, "dog": 1}}',
    ],
)
def test_wrapped_json(text):
    found = parse(text)
    assert found.words == ("cat", "dog")
    assert "under the key" in found.remarks[0]


def test_doubtful_json_is_refused():
    two = '{"answers": ["cat"], "guesses": ["dog"]}'
    for text in (two, '{"cat": {"n": 1}}', '[{"word": "cat"}]'):
        with pytest.raises(InputError, match="not a flat array"):
            parse(text)
    assert parse(two, column="guesses").words == ("dog",)


@pytest.mark.parametrize(
    "text", ["OTTO\nCAT\n", "dex\ncat\n", "BM\r\nCAT\r\n", "dex\r\ncat\r\n\x1a", "a\x1a"]
)
def test_text_that_starts_or_ends_like_binary_data(text):
    assert parse(text).words == tuple(sorted(text.strip("\x1a").lower().split()))
