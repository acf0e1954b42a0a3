from datetime import timedelta

import pytest

from archive.words.blocklist import blocked_words

pytestmark = pytest.mark.usefixtures("frozen")


def week_one(program):
    return {day: program.json("bee", "daily", f"2027-02-0{day}") for day in range(3, 10)}


@pytest.mark.both_databases
def test_the_editors_month(program, small_words, write, frozen, tmp_path):
    path = write("house.txt", "\n".join([*small_words, "retard", "retarded"]))
    program.run("words", "add", path, "--family-safe", "--credit", "Grandmother's dictionary")
    assert not blocked_words() & set(program.json("words", "show", "house"))
    month = ("bee", "plan", "--words", "house", "--days", 28)
    preview = program.json(*month, "--dry-run")
    assert program.json("bee", "days") == []
    assert program.json(*month) == preview == program.json("bee", "days")
    assert len({frozenset(day["name"]) for day in preview}) == 28

    vetoed = preview[1]["name"]
    assert sorted(program.json("bee", "veto", "2027-02-04")["name"]) != sorted(vetoed)
    assert "--replace" in program.error("bee", "veto", "2027-02-03")
    for day, letters in (("2027-02-05", "eirstad"), ("2027-02-20", "gaeimst")):
        program.run("bee", "set", day, letters)
    assert "not a valid puzzle" in program.error("bee", "set", "2027-02-06", "xyzabcd")
    program.run("export", "site", "site")

    frozen.now += timedelta(8)
    published, word = week_one(program), "tire"
    assert word in [answer["word"] for answer in published[5]["answers"]]
    doomed = [program.json("bee", "daily", day) for day in ("2027-02-19", "2027-02-20")]
    pangrams = [answer["word"] for puzzle in doomed for answer in puzzle["answers"] if answer["is_pangram"]]
    program.run("words", "edit", "house", "--add", "tiseraddd")
    changed = program.run("words", "edit", "house", "--drop", word, "--drop", ",".join(pangrams))
    assert "The Bee of 2027-02-19" in changed.stderr
    assert program.json("bee", "daily", "2027-02-19")["is_valid"]
    assert "2027-02-20" in program.run("status", status=1).stdout
    program.run("bee", "veto", "2027-02-20")

    program.run("words", "add", write("other.txt", "\n".join(small_words[::2])))
    program.run("words", "default", "other", "--keep-days")
    program.run("words", "remove", "house")
    for day, puzzle in week_one(program).items():
        gone = {word, *pangrams}
        kept = [answer for answer in published[day]["answers"] if answer["word"] not in gone]
        assert (puzzle["name"], puzzle["answers"]) == (published[day]["name"], kept)
        assert puzzle["ranks"]["Queen Bee"] == sum(answer["points"] for answer in kept)
    program.run("schedule", "--once", "--jobs", "bee,export", "--plan-days", 30, "--site", "site")
    assert program.json("bee", "days")[-1]["day"] == "2027-03-12"
    assert all(sorted(day["name"]) != sorted(vetoed) for day in program.json("bee", "days"))
    assert "Grandmother" in (tmp_path / "site/credits.html").read_text()


@pytest.mark.usefixtures("_scowl_is_built")
@pytest.mark.slow
def test_a_year_of_picks_looks_like_the_real_ones(lone):
    days = lone.json("bee", "plan", "--days", 365)
    assert len({frozenset(day["name"]) for day in days}) == 365
    for day in days:
        assert (20 <= day["answer_count"] <= 70, 50 <= day["points"] <= 350) == (True, True)
        assert "s" not in day["name"]
        assert not {"e", "r"} <= set(day["name"])
    assert not blocked_words() & set(lone.column("SELECT word FROM bee_day_answers"))


def test_a_small_list_relaxes_but_never_to_a_blocked_word(lone, write):
    plan = ("bee", "plan", "--words", write("tiny.txt", "tirades\ntits\n"), "--days")
    assert "no online puzzle left" in lone.error(*plan, 5)
    told = lone.run(*plan, 4).stderr
    for concession in ("may have an s", "any number of answers and points", "the letters of another day"):
        assert concession in told
    assert sorted(day["name"][0] for day in lone.json("bee", "days")) == list("ader")


def test_edits_add_up_and_outlast_the_source(lone, write):
    path = write("mine.txt", "megaplex\nrun\nruns\nran\nrunning\nrunner\ngame\nplea\n")
    lone.run("words", "add", path, "--exclude", write("a", "game"), "--exclude", write("b", "plea"))
    dropped = lone.json("words", "edit", "mine", "--drop", "RUN", "--inflections")["dropped"]
    assert dropped == ["ran", "run", "running", "runs"]
    assert lone.json("words", "edit", "mine", "--add", "ran", "--add", "game")["added"] == ["game", "ran"]
    write("mine.txt", path.read_text() + "gleam\n")
    lone.run("bee", "build", "--words", path)
    assert lone.json("words", "show", "mine") == ["game", "gleam", "megaplex", "ran", "runner"]
    lone.run("words", "add", path)
    assert "run" not in lone.json("words", "show", "mine")
    assert "not a word" in lone.error("words", "edit", "mine", "--add", "ice age")
    lone.run("words", "add", path, "--name", "suomi", "--alphabet", "fi")
    assert "only English" in lone.run("words", "edit", "suomi", "--drop", "run", "--inflections").stderr


def test_editing_a_stock_list_that_is_not_stored_says_how_to_store_it(lone):
    assert "words add scowl" in lone.error("words", "edit", "scowl", "--family-safe")
    assert "words list" in lone.error("words", "edit", "scwol", "--family-safe")
    assert "words list" in lone.error("words", "remove", "scowl")


def test_credit_goes_by_source_and_not_by_name(finnish):
    finnish.run("words", "add", "scowl", "--name", "house")
    finnish.run("words", "edit", "house", "--drop", "game")
    credits = {row["name"]: row["credit"][:5] for row in finnish.json("words", "list")}
    assert credits == {"house": "SCOWL", "kotus": ""}


def test_the_scheduler_publishes_the_list_that_it_is_given(lone, write, tmp_path):
    for name, word in (("one", "megaplex"), ("two", "tirades")):
        lone.run("bee", "build", "--words", write(f"{name}.txt", word))
    lone.run(
        "schedule", "--once", "--jobs", "bee,export", "--words", "two", "--plan-days", 3, "--answers", "out"
    )
    assert lone.column("SELECT word_list FROM bee_days") == ["two"] * 3
    assert (tmp_path / "out/eirstad.txt").exists()


def test_repeating_an_add_undoes_no_later_edit(lone, write):
    add = ("words", "add", write("mine.txt", "game\nplea\ntits\n"), "--family-safe")
    add += ("--exclude", write("out.txt", "game"), "--include", write("in.txt", "maple"))
    lone.run(*add)
    lone.run("words", "edit", "mine", "--add", "game,tits", "--drop", "maple")
    lone.run(*add)
    assert lone.json("words", "show", "mine") == ["game", "plea", "tits"]


def test_an_edit_finds_verbs_in_the_list_and_says_what_it_did_not_read(lone, write):
    lone.run("words", "add", write("mine.txt", "text\ntexts\ntexted\ntexting\nrug\nrugs\nrugged\nplea\n"))
    dropping = ("--exclude", write("out.txt", "text,x1\nrug,x2\n"), "--inflections")
    assert "Read column 1" in lone.run("words", "edit", "mine", *dropping).stderr
    assert lone.json("words", "show", "mine") == ["plea", "rugged"]


def test_another_default_list_tells_what_comes_back(lone, write):
    path = write("old.txt", "tirades\ntits\n")
    lone.run("words", "add", path, "--family-safe")
    lone.run("bee", "set", "2027-02-05", "tadeirs", "--words", "old")
    lone.run("words", "add", path, "--name", "new")
    told = lone.run("words", "default", "new").stderr
    assert "1 word that you ruled out of old" in told
    assert "The coming Bee of 2027-02-05 gained tits" in told
    assert [day["day"] for day in lone.json("bee", "days")] == ["2027-02-05"]


def test_published_days_stay_on_the_site_when_their_list_is_removed(lone, write, tmp_path):
    published = lone.json("bee", "daily", "--words", write("old.txt", "megaplex\ngame\n"))
    lone.run("bee", "plan", "--days", 1, "--words", write("new.txt", "tirades\n"))
    lone.run("words", "remove", "old")
    assert lone.json("bee", "daily") == published
    lone.run("export", "site", "site")
    assert "megaplex" in (tmp_path / "site/bee/2027-02-03.html").read_text()


def test_striking_a_published_days_last_pangram_is_told(lone, write):
    lone.run("bee", "daily", "--words", write("mine.txt", "megaplex\ngame\n"))
    assert "2027-02-03 has no pangram" in lone.run("words", "edit", "mine", "--drop", "megaplex").stderr


def test_days_are_not_handed_over_to_another_language(lone, write):
    lone.run("words", "add", write("suomi.txt", "ystävyys\nkävelty\n"), "--alphabet", "fi")
    lone.run("bee", "daily", "--words", "suomi")
    assert "bee plan --words OTHER" in lone.error("words", "remove", "suomi")
    assert lone.column("SELECT word_list FROM bee_days") == ["suomi"]
