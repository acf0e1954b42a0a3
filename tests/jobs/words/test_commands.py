import pytest

from archive.errors import ArchiveError
from archive.words import ENGLISH
from archive.words.stock import StockList
from jobs.words.downloads import stock_bytes
from tests.support.needs import KOTUS, shared
from tests.support.server import serving

pytestmark = pytest.mark.usefixtures("_own_cache")


def test_add_reports_what_it_skipped(program, write):
    added = program.json("words", "add", write("mine.txt", "Max\nhim's\ngame\ngame\nplea\n"))
    assert added == {
        "name": "mine",
        "word_count": 2,
        "skipped": {"capitalised": 1, "outside_alphabet": 1, "duplicate": 1},
    }
    assert program.last_run("words")[0] == "succeeded"


def test_a_persons_refused_input_is_no_failed_job(finnish, write):
    finnish.run("sanalouhos", "add", "2024-05-11", "a" * 30)
    assert "no usable word" in finnish.error("words", "add", write("empty.txt", ""))
    for typo in (
        "words add nowhere.txt",
        "boggle add abc",
        "bee build --words x",
        f"sanalouhos add 11.5.2024 {'b' * 30}",
    ):
        finnish.error(*typo.split())
    assert finnish.json("status")["is_healthy"]


def test_kotus_is_tried_as_text_and_then_as_csv(lone, monkeypatch):
    body, asked = shared(f"words/{KOTUS}").read_bytes(), []

    def answer(request):
        asked.append(request.path)
        request.reply(body) if request.path.endswith(".csv") else request.reply(status=404)

    with serving(answer) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_KOTUS_URL", f"{url}/sanalista.txt")
        assert lone.json("words", "add", "kotus")["word_count"] == 101_670
    assert asked == ["/sanalista.txt", "/sanalista.csv"]


def test_excluded_words_stay_out_when_the_file_is_read_again(program, write):
    path = write("mine.txt", "megaplex\ngame\nplea\n")
    program.run(
        "words", "add", path, "--include", write("in", "gleam\n"), "--exclude", write("out", "GAME\nplea")
    )
    program.run("bee", "build", "--words", path)
    assert set(program.column("SELECT word FROM bee_answers")) == {"megaplex", "gleam"}
    assert "back now: 2 words" in program.run("words", "add", path).stderr


def test_a_name_is_not_taken_from_another_source_unasked(program, write):
    program.run("bee", "build", "--words", write("a/mine.txt", "megaplex\n"))
    other = write("b/mine.txt", "tirades\n")
    assert "--replace" in program.error("bee", "build", "--words", other)
    assert program.json("bee", "top")[0]["letters"] == "aeglmpx"
    program.run("words", "add", other, "--replace")
    assert program.json("bee", "top")[0]["letters"] == "adeirst"


@pytest.mark.both_databases
def test_the_default_is_the_first_list_built(program, write):
    program.run("words", "add", write("unbuilt.txt", "game\n"))
    for name in ("first", "second"):
        program.run("bee", "build", "--words", write(f"{name}.txt", "megaplex\n"))
    assert program.json("bee", "top")[0]["word_list"] == "first"
    program.run("words", "default", "second")
    assert [row["name"] for row in program.json("words", "list") if row["is_default"]] == ["second"]
    program.run("words", "remove", "second")
    assert program.json("bee", "top")[0]["word_list"] == "first"
    assert program.column("SELECT DISTINCT word_list FROM bee_answers") == ["first"]
    assert "no word list called" in program.error("words", "remove", "second")
    assert program.json("status")["is_healthy"]


@pytest.mark.both_databases
def test_a_name_stays_text(program, write):
    name = "x'; DROP TABLE words; -- %s ../<b>"
    program.run("words", "add", write("mine.txt", "megaplex\n"), "--name", name)
    program.run("bee", "build", "--words", name)
    assert program.json("bee", "top")[0]["word_list"] == name


def test_a_stock_list_is_downloaded_once(lone, monkeypatch):
    body, requests = shared("words/enable1.txt").read_bytes(), []
    with serving(lambda request: (requests.append(request.headers), request.reply(body))) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_ENABLE1_URL", url)
        for name in ("one", "two"):
            assert lone.json("words", "add", "enable1", "--name", name)["word_count"] == 172_820
    assert [headers["User-Agent"].split("/")[0] for headers in requests] == ["puzzle-archive"]


@pytest.mark.parametrize(
    ("body", "cause"), [("<html>Log in</html>", "web page"), ("one\ntwo\n", "has 2 words")]
)
def test_a_wrong_download_is_not_kept(lone, monkeypatch, tmp_path, body, cause):
    with serving(lambda request: request.reply(body)) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_ENABLE1_URL", url)
        assert cause in lone.error("words", "add", "enable1")
    assert not list(tmp_path.glob("cache/*/*.txt"))


def test_offline_the_error_says_how_to_give_the_file(lone):
    assert "words add FILE --name kotus" in lone.error("bee", "build", "--words", "kotus")


def test_a_reader_says_when_the_file_has_changed(lone, write):
    lone.run("bee", "build", "--words", write("mine.txt", "megaplex\n"))
    assert "has changed since" in lone.run("bee", "top", "--words", write("mine.txt", "tirades\n")).stderr
    assert "nor a file" in lone.error("bee", "top", "--words", "~nobody-of-that-name.txt")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("count-missing.csv", "", "amalgam brick game"),
        ("like-a-heading.csv", "", "class count game"),
        ("like-a-heading.csv", "--heading", "count game"),
        ("wrapped.json", "", "bank blanket table"),
        ("turkish.txt", "--alphabet turkish", "deniz iğne kapı ılık"),
        ("catalan-dots.txt", "--alphabet ca --fold game", "cola coll colla lloc tictac"),
        ("hebrew.txt", "--alphabet he --fold game", "מימ מלכ מלכה שלומ"),
    ],
)
def test_the_lists_as_found(lone, name, options, words):
    lone.run("words", "add", shared(f"inputs/as-found/words-{name}"), "--name", "found", *options.split())
    assert lone.json("words", "show", "found") == words.split()


def test_a_folded_list_gives_the_real_games_answers_and_folds_its_edits(lone):
    path = shared("inputs/as-found/words-catalan-accents.txt")
    added = lone.run("words", "add", path, "--name", "ca", "--alphabet", "ca", "--fold", "game")
    assert "but not those of ç" in added.stderr
    lone.run("bee", "build", "--words", "ca")
    puzzle = lone.json("bee", "show", "acçinos")
    assert (puzzle["answer_count"], puzzle["points"]) == (5, 25)
    assert lone.json("words", "edit", "ca", "--drop", "òssos")["dropped"] == ["ossos"]


@pytest.mark.both_databases
def test_scores_and_frequencies_are_stored_and_outlast_an_edit(program, write):
    program.run("words", "add", write("mine.dict", "table;60\nblanket;50\nblat;5\n"), "--min-score", "50")
    program.run("words", "edit", "mine", "--add", "the")
    assert program.column("SELECT score FROM list_words ORDER BY word") == [50, 60, None]
    assert program.column("SELECT word FROM list_words WHERE frequency > 7") == ["the"]


def test_family_safe_is_refused_for_a_language_without_a_blocklist(lone, write):
    adding = ("words", "add", write("de.txt", "mond\n"), "--alphabet", "de")
    assert "no blocklist for the language de" in lone.error(*adding, "--family-safe")
    lone.run(*adding)
    assert "no blocklist" in lone.error("words", "edit", "de", "--family-safe")


def test_a_download_that_was_cut_short_in_the_cache_is_fetched_again(monkeypatch, tmp_path):
    body, stock = b"ant\nbee\ncat\n", StockList("tiny", ENGLISH, "", ("unused.txt",), range(2, 5))
    with serving(lambda request: request.reply(body)) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_TINY_URL", url)
        stock_bytes(stock)
        [copy] = tmp_path.glob("cache/*/tiny.txt")
        copy.write_bytes(body[:-4])
        assert stock_bytes(stock) == copy.read_bytes() == body
    with serving(lambda request: request.reply(status=404)) as url:
        monkeypatch.setenv("PUZZLE_ARCHIVE_TINY_URL", url)
        copy.write_bytes(body[:-4])
        with pytest.raises(ArchiveError, match="Cannot download"):
            stock_bytes(stock)
