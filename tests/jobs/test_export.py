import json

import pytest


def names(folder):
    return {path.name for path in folder.glob("[!.]*")}


def test_text_and_json_files(program, write, tmp_path):
    program.run("bee", "build", "--words", write("mine.txt", "megaplex\nplea\ngame\n"))
    program.run("export", "answers", "out")
    program.run("export", "answers", "out", "--format", "json")
    assert (tmp_path / "out/glmpxae.txt").read_bytes() == b"game\nmegaplex\n16\n"
    assert (tmp_path / "out/ls-7.txt").read_text().split()[:2] == ["aeglmpx", "eglmpxa"]
    assert json.loads((tmp_path / "out/glmpxae.json").read_text()) == program.json("bee", "show", "glmpxae")
    assert program.json("export", "answers", "out")["written"] == 0


def test_a_rerun_removes_only_its_own_stale_files_of_that_size(program, write, tmp_path):
    folder = write("out/abcdefg.txt", "not ours").parent
    for size in (4, 7):
        program.run("bee", "build", "--words", write("mine.txt", "megaplex\ngame\n"), "--size", size)
        program.run("export", "answers", folder, "--size", size)
    before = names(folder)
    program.run("bee", "build", "--words", write("mine.txt", "tirades\n"))
    assert program.json("export", "answers", folder)["removed"] == 7
    assert {"".join(sorted(name[:-4])) for name in before - names(folder)} == {"aeglmpx"}
    assert {"abcdefg.txt", "aegm.txt", "ls-4.txt", "eirstad.txt"} <= names(folder)


def test_a_folder_with_another_export_is_refused(built, write):
    built.run("export", "answers", "out")
    assert "under online rules" in built.error("export", "answers", "out", "--rules", "print")
    assert "not a folder" in built.error("export", "answers", write("file", ""))


def test_a_manifest_cannot_point_outside_its_folder(built, write):
    outside = write("outside.txt", "keep")
    write(
        "out/.puzzle-archive.json",
        json.dumps({"owner": "", "parts": {"text-7": {"files": ["../outside.txt"]}}}),
    )
    assert "damaged" in built.error("export", "answers", "out")
    assert outside.exists()


@pytest.mark.parametrize(("what", "name"), [("answers", "ls-7.txt"), ("site", "index.html")])
def test_someone_elses_file_is_not_overwritten(built, write, what, name):
    path = write(f"out/{name}", "mine")
    assert "is not from this export" in built.error("export", what, "out")
    assert [file.read_text() for file in path.parent.iterdir()] == ["mine"]
