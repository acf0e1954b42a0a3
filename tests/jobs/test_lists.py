"""A list's change reaches every puzzle, by whatever way it comes."""

from archive.db.opening import locate

BOGGLE = "qietaresnlodbump"


def test_boards_follow_a_list_although_the_command_then_fails(lone, write):
    lone.run("boggle", "add", BOGGLE, "--words", write("mine.txt", "quiet\n"))
    assert "no online puzzle" in lone.error("bee", "daily", "--words", write("mine.txt", "lump\n"))
    assert lone.column("SELECT word FROM boggle_answers") == ["lump"]


def test_the_scheduler_mends_what_a_killed_change_left(lone, write):
    lone.run("boggle", "add", BOGGLE, "--words", write("mine.txt", "quiet\nlump\n"))
    with locate(lone.db, writable=True).lock("boggle"):  # holds the edit up before its boards
        process = lone.start("words", "edit", "mine", "--drop", "lump")
        assert any("Waiting for another run" in line for line in process.stderr)
        process.kill()
        process.communicate()
    assert lone.value("SELECT word_count FROM boggle_boards") == 2
    lone.run("schedule", "--once", "--jobs", "grids", "--grids-up-to", 3)
    assert lone.column("SELECT word FROM boggle_answers") == ["quiet"]
