"""SRT and WebVTT, as people and programs really write them."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.core.errors import Invalid
from domain.ingestion.decoding import tidy
from domain.ingestion.reading import ReadBlock
from jobs.reading.desk import Desk
from jobs.reading.recordings.bounds import check_duration
from jobs.reading.recordings.transcript import Spoken, paragraphs

_CLOCK = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3}))?"
_TIMING = re.compile(rf"^[ \t]*{_CLOCK}[ \t]*--?>[ \t]*{_CLOCK}.*$", re.MULTILINE)
_STYLING = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_SPEAKER_MARK = re.compile(r"^(?:[-–](?!\d)|>>)\s*")
_WORD = re.compile(r" ?(?:[\u2e80-\u9fff][^\w\s]*|[^ \u2e80-\u9fff]+)")


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read_captions(desk: Desk, text: str) -> Iterator[ReadBlock]:
    words = caption_words(text)
    desk.reading.reader, desk.reading.duration_seconds = "captions", max(word.end for word in words)
    return paragraphs(words)


def caption_words(text: str) -> list[Spoken]:
    """A cue's time is shared among its words by their length."""
    words: list[Spoken] = []
    previous = _Cue(0, 0, [])
    for cue in sorted(_cues(text), key=lambda cue: cue.start):
        # Automatic captions scroll: a cue begins with the last one's final line.
        is_scrolling = cue.start - previous.end < 0.05 and (len(cue.lines) > 1 or cue.end - cue.start < 0.05)
        said = " ".join(cue.lines[1:] if is_scrolling and cue.lines[:1] == previous.lines[-1:] else cue.lines)
        previous = cue
        pace = max(0, cue.end - cue.start) / (len(said) + 1)
        for word in _WORD.finditer(f" {said}"):
            start, end = (cue.start + pace * at for at in word.span())
            words.append(Spoken(word[0], start, end, ends_cue=word.end() > len(said)))
    if not words:
        raise Invalid("This caption file has no captions in it.")
    check_duration(words[-1].start)
    return words


def _cues(text: str) -> Iterator[_Cue]:
    timings = list(_TIMING.finditer(text))
    is_vtt = text.lstrip().startswith("WEBVTT")
    is_numbered = bool(timings) and text[: timings[0].start()].rstrip()[-1:].isdigit()
    for timing, following in zip(timings, [*timings[1:], None], strict=False):
        body = text[timing.end() : following.start() if following else None]
        if following and is_vtt:  # what stands alone just above the next timing is that cue's name
            body = re.sub(r"\n[ \t]*\n[^\n]+\n\Z", "", body)
        elif following and is_numbered:
            body = re.sub(r"\n[ \t]*\d+\s*\Z", "", body)
        stanzas = re.split(r"\n[ \t]*\n", body)
        spoken = (each for each in stanzas if not (is_vtt and re.match(r"\s*(?:NOTE|STYLE|REGION)(?:\s|$)", each)))
        lines = (tidy(html.unescape(_STYLING.sub("", line))) for each in spoken for line in each.split("\n"))
        clocks = timing.groups()
        yield _Cue(
            _seconds(*clocks[:4]), _seconds(*clocks[4:]), [s for line in lines if (s := _SPEAKER_MARK.sub("", line))]
        )


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return 3600 * int(hours or 0) + 60 * int(minutes) + float(f"{seconds}.{fraction or 0}")
