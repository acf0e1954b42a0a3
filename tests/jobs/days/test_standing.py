"""All that shows a day agrees on each word's standing. The clock stands at Wednesday 2027-02-03."""

import json
import re
import shutil
from pathlib import Path

import pytest
from wordfreq import zipf_frequency

from archive.bee.judging import Judge
from archive.bee.puzzle import Lexicon
from archive.boggle.bonus import BonusFinder
from archive.days.values import Day
from archive.db import open_archive
from archive.query import today
from archive.words import english, scowl
from archive.words.blocklist import blocked_words, quiet_words, unfit_words
from archive.words.frequencies import frequencies_of
from archive.words.stock import wide_dictionary
from archive.words.tags import tag_of
from tests.support.content import MINI
from tests.support.needs import KOTUS, shared, shared_words
from tests.support.plain_boards import prefixes_of, word_paths
from tests.support.site import page_of

pytestmark = pytest.mark.usefixtures("frozen")

TODAY = "2027-02-03"
BOARD = "rape/stle/hive/ands"


@pytest.fixture
def paper(lone, shared_archive, frozen):
    commands = (
        ("bee", "build"),
        ("config", "set", "site.sections", "bee,boggle"),
        ("bee", "set", TODAY, "naciglp"),
        ("boggle", "set", TODAY, BOARD),
    )
    shutil.copy(shared_archive("sqlite", *commands).db, lone.db)
    return lone


def check(program, game, word, day=TODAY):
    return program.json(game, "daily", day, "--check", word)


def test_the_default_list_has_the_words_that_readers_know():
    words = set(english().words)
    assert {"cafe", "cliche", "tech", "intro", "donut", "grey", "apnea"} <= words - set(scowl().words)
    assert set(scowl().words) < words < set(wide_dictionary("en").words)


@pytest.mark.parametrize("language", ["en", "fi"])
def test_a_word_is_of_one_unwanted_kind_at_most(language):
    kinds = [kind(language) for kind in (blocked_words, quiet_words, unfit_words)]
    assert sum(map(len, kinds)) == len(frozenset().union(*kinds))


def test_the_real_games_answers_are_accepted():
    days = json.loads(shared("inputs/bee-history/by-date.json").read_text(encoding="utf-8"))
    judge = Judge(english(), frequencies_of(english()), "online")
    accepted = Lexicon(set(wide_dictionary("en").words) - blocked_words("en"))
    real_count = our_count = 0
    refused = []
    unwanted = []
    for _, day in sorted(days.items())[-700:]:
        name = day["center"] + "".join(day["others"])
        ours = {answer.word for answer in judge.as_played(name).answers} - blocked_words("en")
        refused += set(day["solutions"]).difference(accepted.fitting(name))
        unwanted += ours.difference(day["solutions"])
        real_count += len(day["solutions"])
        our_count += len(ours)
    assert len(refused) / real_count < 0.025
    assert sum(zipf_frequency(word, "en") >= 2.5 for word in refused) / 700 < 0.2
    assert len(unwanted) / our_count < 0.07


STANDINGS = [
    ("bee", "placing", "answer", "answer"),
    ("bee", "piing", "bonus", "bonus"),
    ("bee", "anal", "bonus", "quiet"),
    ("bee", "inia", "bonus", "outside_list"),
    ("bee", "pingpang", "refused", "not_in_list"),
    ("bee", "nigga", "refused", "blocked"),
    ("bee", "nap", "refused", "too_short"),
    ("bee", "call", "refused", "missing_centre"),
    ("bee", "nice", "refused", "wrong_letter"),
    ("boggle", "elves", "answer", "answer"),
    ("boggle", "hand", "answer", "answer"),
    ("boggle", "hands", "bonus", "bonus"),
    ("boggle", "rape", "bonus", "quiet"),
    ("boggle", "alit", "bonus", "outside_list"),
    ("boggle", "zebra", "refused", "not_on_board"),
    ("boggle", "rat", "refused", "too_short"),
]


def test_the_check_the_bot_the_page_and_the_files_agree(paper, frozen):
    paper.run("export", "site", "site")
    for game in ("bee", "boggle"):
        paper.run("export", "days", f"print/{game}", "--puzzle", game, "--format", "text")
    for game, word, standing, reason in STANDINGS:
        found = check(paper, game, word.title())
        assert (found["word"], found["standing"], found["reason"]) == (word, standing, reason)
        with open_archive(paper.db).reading() as connection:
            verdict = getattr(today, game)(connection, now=frozen.now).judge(word)
        assert (bool(verdict), verdict.is_bonus) == (standing != "refused", standing == "bonus"), word
        page = json.loads(page_of(Path(f"site/{game}/{TODAY}.html")).find(id="day").text)
        tags = set(map(int, page.get("unlisted") or page["bonusPoints"]))
        assert (word in page["bonus"] or tag_of(word) in tags) == (standing == "bonus"), word
        listed = re.findall(r"\w+", Path(f"site/{game}/{TODAY}.json").read_text())
        assert (word in listed) == (reason in ("answer", "bonus")), word
        on_sheet = re.findall(r"\w+", Path(f"print/{game}/{TODAY}.txt").read_text())
        assert (word in on_sheet) == (standing == "answer") or reason == "bonus", word


def test_no_file_shows_a_quiet_word_unless_the_owner_wants_them(paper):
    def shown():
        paper.run("export", "site", "site")
        texts = (file.read_text() for file in Path("site").glob("b*/**/*.*"))
        return {word for text in texts for word in re.findall("[a-z]+", text)} & quiet_words("en")

    assert shown() == set()
    paper.run("config", "set", "blocked-words", "show")
    assert {"anal", "rape"} <= shown()
    assert check(paper, "bee", "anal")["standing"] == "answer"


@pytest.mark.parametrize("word", ["pingpang", "nigga", "inia"])
def test_the_command_that_a_refusal_gives_accepts_the_word(paper, word):
    paper.run("words", "edit", "english", "--drop", "inia")
    refusal = check(paper, "bee", word)
    assert (refusal["standing"], refusal["reason"] == "dropped") == ("refused", word == "inia")
    paper.run(*refusal["command"].split()[1:])
    assert check(paper, "bee", word)["standing"] != "refused"


def test_the_owner_chooses_the_further_words(paper, write):
    assert "inia" in paper.json("bee", "days")[0]["bonus_words"]
    paper.run("config", "set", "bonus-words", "none")
    assert [check(paper, "bee", word)["standing"] for word in ("inia", "piing")] == ["refused", "bonus"]
    assert "words list" in paper.error("config", "set", "bonus-words", "mine")
    paper.run("words", "add", write("mine.txt", "pingpang\n"))
    paper.run("config", "set", "bonus-words", "mine")
    assert [check(paper, "bee", word)["standing"] for word in ("inia", "pingpang")] == ["refused", "bonus"]
    assert "bonus-words" in paper.error("words", "remove", "mine")


def test_a_coming_pick_that_needs_a_quiet_word_is_picked_again(lone, write):
    rows = ["zebra", "tiger", "koala", "whale", "lynch", "camel"]
    lone.run("config", "set", "blocked-words", "show")
    lone.run("words", "add", write("zoo.txt", "\n".join([*rows, "hippo", "rhino"])))
    for day, order in ((TODAY, rows), ("2027-02-04", rows[::-1]), ("2027-02-05", rows[1:] + rows[:1])):
        lone.run("sanalouhos", "set", day, *order, "--words", "zoo")
    lone.execute("UPDATE calendar_days SET source = 'made' WHERE day = '2027-02-05'")
    lone.run("config", "unset", "blocked-words")
    told = lone.run("upgrade").stderr
    assert f"{TODAY} keeps lynch" in told
    assert "2027-02-04 keeps lynch" in told
    days = lone.json("sanalouhos", "days")
    assert [("lynch" in day["words"], day["flagged_words"]) for day in days] == [(True, ["lynch"])] * 2 + [
        (False, [])
    ]
    assert [check(lone, "sanalouhos", word)["reason"] for word in ("zebra", "hippo")] == [
        "answer",
        "not_on_board",
    ]


def test_a_crosswords_title_is_checked_like_its_clues(lone, write):
    assert "blocked word" in lone.error("crossword", "set", TODAY, write("a.xd", f"Title: Oh shit\n{MINI}"))
    lone.run("crossword", "set", TODAY, write("b.xd", MINI))
    assert [check(lone, "crossword", word)["standing"] for word in ("bat", "cat")] == ["answer", "refused"]


def test_a_constructors_list_is_laid_as_it_is_but_for_quiet_words(lone, write):
    assert (
        "ALAN"
        in lone.run("grids", "fill", write("row", "A...\n"), "--words", write("a.dict", "alan;50\n")).stdout
    )
    assert "anal" in lone.error("grids", "fill", "row", "--words", write("b.dict", "anal;50\nbeer;50\n"))


@pytest.mark.parametrize("board", [BOARD, "qiet/ares/nlod/bump", "rhc/ctn/slv/yei/aoa/uie/gnt/drs/bmp"])
def test_the_finder_of_bonus_words_agrees_with_the_plain_twin(board):
    words = set(scowl().words)
    letters = board.replace("/", "")
    sides, shortest = ((4, 4), 4) if len(letters) == 16 else ((3, 3, 3), 6)
    tiles = ["qu" if letter == "q" else letter for letter in letters]
    traced = {
        word for word, _ in word_paths(tiles, sides, words, prefixes_of(words)) if len(word) >= shortest
    }
    assert set(BonusFinder(scowl())(Day(board, ()))) == traced


@pytest.mark.parametrize(
    ("board", "tiles"),
    [
        ("[th]e#s/qiät/ures/[q]atn", "th e # s qu i ä t u r e s q a t n"),
        ("quit/e#ä[äs]/stal/renö", "qu u i t e # ä äs s t a l r e n ö"),
        ("ääää/öööö/ääää/öööö", "# " * 16),
    ],
)
def test_the_finder_of_bonus_words_takes_odd_tiles_and_letters_that_its_list_lacks(board, tiles):
    traced = {word for word, _ in word_paths(tiles.split(), (4, 4), set(scowl().words)) if len(word) >= 4}
    assert set(BonusFinder(scowl())(Day(board, ()))) == traced


def test_finnish_words_are_counted_with_their_forms_and_no_frozen_form_is_laid():
    kotus = shared_words(KOTUS)
    frequencies = frequencies_of(kotus)
    assert min(frequencies[word] for word in ("naula", "hillo", "hana")) >= 3.5
    assert {"seudulla", "tarpeen", "ketä"} <= kotus.never_laid
