import os
import shutil
import subprocess
from pathlib import Path

import pytest

from archive.words import Alphabet, Recipe, parse_word_list, read_word_list
from tests.support.needs import missing


@pytest.mark.parametrize(
    ("affixes", "stems"),
    [
        ("FORBIDDENWORD !\nNEEDAFFIX n\nONLYINCOMPOUND o", "cat/S kat/! dog/N pleasur/Sn mega/o"),
        ("FLAG long\nPSEUDOROOT ab\nFORBIDDENWORD !!", "cat/xabx kat/xx!! dog/ba pleasur/Sxab"),
        ("FLAG num\nNEEDAFFIX 1\nFORBIDDENWORD 20", "cat/11,2 kat/3,20 dog/201 pleasur/1,5"),
        ("FLAG UTF-8\nNEEDAFFIX ü", "cat/ä dog pleasur/äü"),
        ("NEEDAFFIX n\nFORBIDDENWORD 1\nAF 3\nAF S # 1\nAF Sn # 2\nAF 1 # 3", "cat/1 dog pleasur/2 kat/3"),
        ("NEEDAFFIX n\nFORBIDDENWORD !", "cat/n cat dog kat/! kat"),
    ],
)
def test_stems_that_are_no_words_are_left_out(affixes, stems, tmp_path):
    (tmp_path / "x.aff").write_text(f"SET UTF-8\n{affixes}\n", encoding="utf-8")
    (tmp_path / "x.dic").write_text("9\n" + stems.replace(" ", "\n"), encoding="utf-8")
    assert read_word_list(tmp_path / "x.dic").words == ("cat", "dog")


def test_the_affix_file_names_the_encoding():
    polish = Recipe(Alphabet.named("pl"))
    found = parse_word_list("2\nłąka/A\nżółw\n".encode("iso-8859-2"), polish, affixes=b"SET ISO8859-2\n")
    assert found.words == ("łąka", "żółw")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "least"), [("sv_SE", 120_000), ("de_DE", 24_000), ("en_US", 60_000)])
def test_hunspell_itself_accepts_every_word_that_is_kept(name, least):
    path = Path(f"/usr/share/hunspell/{name}.dic")
    if not (shutil.which("hunspell") and path.exists()):
        missing(f"hunspell with {name}")
    words = read_word_list(path, Recipe(Alphabet.named(name))).words
    refused = subprocess.run(
        ["hunspell", "-d", path.with_suffix(""), "-i", "utf-8", "-l"],
        input="\n".join([*words, "xqzzy"]),
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        encoding="utf-8",
        capture_output=True,
        check=True,
    )
    assert (refused.stdout.split(), len(words) > least) == (["xqzzy"], True)
