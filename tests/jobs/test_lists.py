"""A list's change reaches every puzzle, by whatever way it comes."""

from tests.support.stand_in import ROW_WORDS

BOGGLE = "qietaresnlodbump"


def test_boards_follow_a_list_although_the_command_then_fails(lone, write):
    lone.run("boggle", "add", BOGGLE, "--words", write("mine.txt", "quiet\n"))
    assert "no online puzzle" in lone.error("bee", "daily", "--words", write("mine.txt", "lump\n"))
    assert lone.column("SELECT word FROM boggle_answers") == ["lump"]


def test_the_scheduler_mends_what_a_killed_change_left(finnish, write):
    finnish.run("boggle", "add", BOGGLE, "--words", write("mine.txt", "quiet\n"))
    finnish.run("sanalouhos", "add", "2024-05-11", *ROW_WORDS[:6])
    finnish.execute(
        "UPDATE boggle_scores SET word_list_digest = 'old', points = 99",
        "UPDATE sanalouhos_counts SET word_list_digest = 'old', solution_count = 99",
    )
    finnish.run("schedule", "--once", "--jobs", "grids", "--grids-up-to", 3)
    assert finnish.value("SELECT points FROM boggle_boards") == 2
    assert finnish.value("SELECT solution_count FROM sanalouhos_boards") == 1
