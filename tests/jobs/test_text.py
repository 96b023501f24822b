import pytest

from tests.support.reading import read_file

RUSSIAN = "# Причал\n\nГостевые суда швартуются у восточного причала.\nПлата взимается за каждую ночь.\n"
WESTERN = "# Café\n\nThe café on the quay opens at eight – “skippers first”.\nA crêpe costs £3.\n"


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_file(tmp_path, name, content).kinds


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (RUSSIAN, encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "koi8-r")
        ),
        *((WESTERN, encoding) for encoding in ("utf-8", "utf-16-le", "cp1252")),
    ],
    ids=lambda value: value[:9],
)
def test_encoding_and_line_ends_change_nothing(read, text, encoding, line_end):
    assert read("NOTES.MD", text.replace("\n", line_end).encode(encoding)) == read("notes.md", text.encode())


@pytest.mark.parametrize("text", [WESTERN, "Opening hours\n\nBerth 1: free\nBerth 2: taken\n"])
@pytest.mark.parametrize("name", ["notes.txt", "README", "第一章 (终稿).Markdown", "notes.html", "notes.srt", ".md"])
def test_a_files_name_changes_nothing(read, text, name):
    assert read(name, text.encode()) == read("notes.md", text.encode())


def test_pasted_spaces_and_terminal_colours_change_nothing(read):
    pasted = "\x1b[32m" + WESTERN.replace(" ", "\xa0") + "\x1b[0m"
    assert read("notes.md", pasted.encode()) == read("notes.md", WESTERN.encode())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Fire doors stay shut.", "en"),
        ("Лифтом пользоваться нельзя.", "ru"),
        ("Човни гостей швартуються біля східного причалу, де найглибше.", "uk"),
        ("Bezoekende boten meren af aan de oostelijke steiger, waar het water het diepst is.", "nl"),
    ],
)
def test_the_language_of_a_short_note_is_detected(tmp_path, text, language):
    assert read_file(tmp_path, "note", text.encode()).language == language


def test_markdown_becomes_the_words_a_reader_would_see(read):
    source = b"""---
title: Hidden
---
Knots *and* `ropes`
===================

A **bowline**, see [the guide](https://example.org) &amp; List<Knot>.<br>Next<!-- secret --> line.

<script>alert(1)</script>

3. Make a loop
1. Pass the end
   - slowly

| Knot | Use |
|---|---|
| Reef | Sails |

```
tie(  rope )
```
"""
    assert read("knots.md", source) == [
        ("HEADING", "Knots and ropes"),
        ("PARAGRAPH", "A bowline, see the guide & List<Knot>. Next line."),
        ("LIST_ITEM", "3. Make a loop"),
        ("LIST_ITEM", "4. Pass the end"),
        ("LIST_ITEM", "• slowly"),
        ("TABLE_ROW", "Knot: Reef | Use: Sails"),
        ("CODE", "tie(  rope )"),
    ]


def test_plain_text_keeps_its_marks_and_unwraps_its_lines(read):
    source = b"""Harbour rules

Boats longer than twelve metres use the outer wall, which is kept by
Marlin Services. The *inner* basin is for <small> craft.
(a) No fishing.
(b) No swimming.

Berth 1: free
Berth 2: taken
"""
    assert read("rules", source) == [
        ("HEADING", "Harbour rules"),
        (
            "PARAGRAPH",
            "Boats longer than twelve metres use the outer wall, which is kept by Marlin Services. The *inner* basin is for <small> craft.",
        ),
        ("LIST_ITEM", "(a) No fishing."),
        ("LIST_ITEM", "(b) No swimming."),
        ("PARAGRAPH", "Berth 1: free"),
        ("PARAGRAPH", "Berth 2: taken"),
    ]


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_delimited_text_is_a_table(read, mark):
    content = f'Berth,Depth,Note\nEast,4,"deep{mark} calm"\nWest,2,shallow\n'.replace(",", mark).encode()
    assert read("export", content)[1] == ("TABLE_ROW", "Berth: West | Depth: 2 | Note: shallow")


def test_prose_with_commas_a_timetable_and_a_power_are_left_as_they_are(read):
    lines = ["9:00 -> 9:30 Ropes, then knots.", "9:30 -> 10:15 Charts, then tides.", "Lunch, then home."]
    assert read("plan.txt", "\n".join(lines).encode()) == [("PARAGRAPH", line) for line in lines]
    assert read("a.md", b"**Weigh** 10<sup>3</sup> g") == [("PARAGRAPH", "Weigh 10³ g")]
