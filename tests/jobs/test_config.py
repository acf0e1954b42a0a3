import io

import pytest
from PIL import Image

from archive import config
from archive.db import open_archive

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:l="http://www.w3.org/1999/xlink">{}</svg>'
SWEDISH = 'msgid ""\nmsgstr "Language: sv\\n"\n\nmsgid "Letter Posy"\nmsgstr "Stavningsbi på svenska"\n'


def stored(program):
    with open_archive(program.db).reading() as connection:
        return config.read(connection)


@pytest.mark.both_databases
def test_settings_are_stored_tidied_shown_and_unset(program):
    for key, typed, kept in [
        ("time-zone", "europe/helsinki", "Europe/Helsinki"),
        ("site.title", " -Päivän 'Sanat'; ", "-Päivän 'Sanat';"),
        ("site.about", "One\r\nTwo", "One\nTwo"),
        ("site.language", "FI_fi", "fi-FI"),
        ("site.sections", "Boggle, bee", "boggle,bee"),
        ("level", "easy", "easy"),
    ]:
        assert program.json("config", "set", key, typed)[key] == kept
    assert "Europe/Helsinki" in program.run("config").stdout
    assert program.json("config", "unset", "level")["level"] is None
    assert list(program.json("config")) == list(config.SETTINGS)


def test_a_bad_value_is_refused_and_the_old_one_stays(lone, write):
    before = lone.json("config", "set", "site.title", "Kept")
    for key, value, cause in [
        ("time-zone", "Helsinki", "Europe/Helsinki"),
        ("time-zone", "../etc/passwd", "IANA"),
        ("level", "fiendish", "easy"),
        ("site.title", " ", "config unset"),
        ("site.title", "a\nb", "line break"),
        ("site.title", "a" * 101, "limit is 100"),
        ("site.language", "finnish", "code"),
        ("site.language", "sv", "site.translation"),
        ("site.url", "example.org", "https://"),
        ("site.url", "javascript:alert(1)", "https://"),
        ("site.url", "https://example.org/index.html", "root"),
        ("site.url", "https://me:secret@example.org/", "password"),
        ("site.url", "https://example.org:port/", "https://"),
        ("site.sections", "bee,chess", "boggle"),
        ("site.sections", "bee,bee", "each once"),
        ("site.style", "missing.css", "missing.css"),
        ("site.style", write("big.css", "a" * 2_000_000), "limit"),
        ("site.logo", write("logo.png", "text"), "not a picture"),
        ("site.logo", write("a.svg", SVG.format("<script/>")), "script"),
        ("site.logo", write("b.svg", SVG.format('<g onload="x()"/>')), "script"),
        ("site.logo", write("c.svg", SVG.format('<a l:href="javascript:x()"/>')), "script"),
        ("site.translation", write("no.po", "Hello"), ".po"),
    ]:
        assert cause in lone.error("config", "set", key, value), (key, value)
    assert "site.title" in lone.error("config", "set", "title", "x", status=2)
    assert lone.json("config") == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_files_content_is_stored_however_it_was_saved(lone, write, encoding):
    css = 'h1::after { content: "päivä" }'
    for key, text in (("site.style", css), ("site.translation", SWEDISH)):
        path = write("file", text.replace("\n", "\r\n").encode(encoding))
        lone.run("config", "set", key, path)
        path.unlink()
    lone.run("config", "set", "site.language", "sv")
    assert stored(lone).style == css
    assert "på svenska" in stored(lone).translation


def test_a_logos_kind_is_told_from_its_bytes(lone, write):
    Image.new("RGB", (4, 4)).save(png := io.BytesIO(), "png")
    svg = SVG.format('<rect width="4" height="4"/>').encode()
    assert "cannot be drawn" in lone.error(
        "config", "set", "site.logo", write("cut.png", png.getvalue()[:20])
    )
    for suffix, data in (("png", png.getvalue()), ("svg", svg)):
        lone.run("config", "set", "site.logo", write("logo.jpg", data))
        assert (stored(lone).logo.suffix, stored(lone).logo.data) == (suffix, data)


def test_a_translation_serves_its_own_language_alone(lone, write):
    assert "site.language sv" in lone.run("config", "set", "site.translation", write("sv.po", SWEDISH)).stderr
    assert stored(lone).translation is None
    lone.run("config", "set", "site.language", "sv")
    assert stored(lone).translation
    assert "unset site.language" in lone.error("config", "unset", "site.translation")
