"""From timed words to paragraphs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.ingestion.reading import ReadBlock
from domain.materials.kinds import BlockKind, WordTime

USUAL_LENGTH = 320
UNPUNCTUATED_LENGTH = 180
MAX_LENGTH = 1200
PAUSE_SECONDS = 2.5
SILENCE_SECONDS = 10


class Spoken(NamedTuple):
    text: str  # with the space before it, if it has one
    start: float
    end: float
    ends_cue: bool = False


def paragraphs(words: Sequence[Spoken], changes: Sequence[float] = ()) -> Iterator[ReadBlock]:
    """They end with a sentence, and sooner after a pause or one of the slides' `changes`."""
    is_punctuated = sum(map(_ends_sentence, words)) > len(words) / 100
    upcoming = list(reversed(changes))
    first = length = 0
    for index, word in enumerate(words):
        length += len(word.text)
        while upcoming and upcoming[-1] <= words[first].start:
            upcoming.pop()
        following = words[index + 1].start if index + 1 < len(words) else float("inf")
        may_end = _ends_sentence(word) if is_punctuated else word.ends_cue
        is_due = length >= (USUAL_LENGTH if is_punctuated else UNPUNCTUATED_LENGTH)
        is_due = is_due or following - word.end > PAUSE_SECONDS or bool(upcoming and upcoming[-1] <= following)
        if (may_end and is_due) or length >= MAX_LENGTH or following - word.end > SILENCE_SECONDS:
            yield _block(words[first : index + 1])
            first, length = index + 1, 0


def _ends_sentence(word: Spoken) -> bool:
    return word.text.rstrip("\"'”’»)]").endswith((".", "?", "!", "…", "。", "？", "！"))


def _block(words: Sequence[Spoken]) -> ReadBlock:
    text = ""
    times: list[WordTime] = []
    for word in words:
        text += word.text if text else word.text.lstrip()
        times.append((len(text) - len(word.text.lstrip()), len(text), round(word.start, 2), round(word.end, 2)))
    return ReadBlock(kind=BlockKind.SPEECH, text=text, times=times, start_seconds=times[0][2])
