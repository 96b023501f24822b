import pytest

from domain.core.errors import Invalid

SRT = """1
00:00:01,000 --> 00:00:03,000
<i>Добро пожаловать</i> в гавань.

2
00:00:06,000 --> 00:00:08,000
{\\an8}- Гостевые суда швартуются
у причала номер

3
00:00:08,000 --> 00:00:10,000
7
"""
VTT = """WEBVTT - гавань
Language: ru

STYLE
::cue { color: red }

intro
00:01.000 --> 00:03.000 align:start
<v Капитан>Добро пожаловать в гавань.</v>

NOTE this is
not said

second cue
00:06.000 --> 00:08.000
Гостевые&nbsp;суда <00:07.000><c.loud>швартуются</c>
у причала номер

00:08.000 --> 00:10.000
7
"""


def timed(reading):
    return [(block.text, block.times[0][2], block.times[-1][3]) for block in reading.blocks]


@pytest.mark.parametrize(
    "text", [SRT, VTT, SRT.replace("\n\n", "\n"), SRT.replace("\n", "\n\n"), SRT.replace(",", ".")]
)
@pytest.mark.parametrize(
    ("name", "encoding", "line_end"),
    [
        ("a.srt", "utf-8", "\n"),
        ("Лекция 1.VTT", "utf-8-sig", "\r\n"),
        ("a.txt", "cp1251", "\r\n"),
        ("a", "utf-16", "\r"),
    ],
)
def test_captions_read_the_same_however_they_were_saved(read, text, name, encoding, line_end):
    reading = read(name, text.replace("\n", line_end).encode(encoding))
    assert (reading.format, reading.language, reading.duration_seconds) == ("CAPTIONS", "ru", 10)
    assert timed(reading) == [
        ("Добро пожаловать в гавань.", 1, 3),
        ("Гостевые суда швартуются у причала номер 7", 6, 10),
    ]


def test_brackets_that_are_not_styling_stay(read):
    assert read("a.srt", b"1\n00:00:01,000 --> 00:00:03,000\nA List<String> if x < 5\n-3 is less.\n").texts == [
        "A List<String> if x < 5 -3 is less."
    ]


def test_scrolling_captions_say_each_line_once(read):
    cues = [
        ("00:00.000 --> 00:02.000", " \nvisiting boats"),
        ("00:02.000 --> 00:02.010", "visiting boats\n "),
        ("00:02.010 --> 00:04.000", "visiting boats\ntie up here"),
        ("00:04.000 --> 00:05.000", "no"),
        ("00:05.000 --> 00:06.000", "no"),
    ]
    content = "WEBVTT\n\n" + "\n\n".join(f"{timing}\n{text}" for timing, text in cues)
    assert read("auto.vtt", content.encode()).texts == ["visiting boats tie up here no no"]


def test_captions_without_punctuation_still_come_in_short_paragraphs(read):
    cues = (
        f"00:{minute:02}:{second:02},000 --> 00:{minute:02}:{second + 2:02},000\nand then the tide came in\n"
        for minute in range(3)
        for second in range(0, 57, 3)
    )
    assert {len(text) < 250 for text in read("auto.srt", "\n".join(cues).encode()).texts} == {True}


def test_a_caption_file_with_no_cues_says_so(read):
    with pytest.raises(Invalid, match="no captions"):
        read("a.vtt", b"WEBVTT\n\n")


@pytest.mark.parametrize("opening", ["WEBVTT\n\n", "Captions by the harbour school\n\n"])
def test_a_number_that_is_said_is_not_taken_for_the_next_cues(read, opening):
    cues = "00:01.000 --> 00:02.000\nIt ended in\n1945\n\n00:02.000 --> 00:03.000\nat last.\n"
    assert read("a", (opening + cues).encode()).texts == ["It ended in 1945 at last."]
