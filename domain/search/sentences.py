import re
from collections.abc import Iterator

import sentencex

MAX_SENTENCE = 500
MAX_LABEL_WORDS = 6

Span = tuple[int, int]

_NOTE_MARKS = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]*")
_ITEM_MARK = re.compile(r"^\s*(?:[•◦▪*-]|\(\w{1,4}\))(?=\s)")
_RUNS_ON = re.compile(r"\(\d{4}|[,;:)\]]")  # as in "Lo et al. (2020)"
_ENDS_IN_INITIAL = re.compile(r"(?:^|[\s.(])[A-ZА-ЯЁ]\.$")
_MIN_SENTENCE = 5  # anything shorter is a list's number
_PAUSES = ("\n", "; ", "；", ": ", ", ", "，", " ")


def split_sentences(text: str, language: str | None) -> list[Span]:
    """Spans that cover all of the text but the spaces between sentences. None is longer than MAX_SENTENCE."""
    cuts = [0]
    unmarked = _ITEM_MARK.sub(lambda mark: "X" * len(mark[0]), text)  # or sentencex takes the whole item for one
    for boundary in sentencex.get_sentence_boundaries(language or "en", unmarked)[1:]:
        marks = _NOTE_MARKS.match(text, boundary["start_index"])
        cut = marks.end() if marks else boundary["start_index"]
        if _is_real_break(text[cuts[-1] : cut].strip(), text[cut : cut + 20].lstrip()):
            cuts.append(cut)
    return [span for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True) for span in fit(text, start, end)]


def fit(text: str, start: int, end: int, limit: int = MAX_SENTENCE) -> Iterator[Span]:
    """The span without the spaces at its ends, broken at its strongest pauses if it is too long to quote."""
    while True:
        while start < end and text[start].isspace():
            start += 1
        if start == end:
            return
        stop = end
        if end - start > limit:
            found = (text.rfind(pause, start + limit // 3, start + limit) for pause in _PAUSES)
            stop = next((at + 1 for at in found if at >= 0), start + limit)
        yield start, start + len(text[start:stop].rstrip())
        start = stop


def is_lead_in(sentence: str) -> bool:
    """A list's introduction, a question or a bare label: it says little without what follows."""
    is_label = sentence[0].isupper() and sentence[-1].isalpha() and len(sentence.split()) <= MAX_LABEL_WORDS
    return sentence.endswith((":", "?", "：", "？")) or (is_label and " | " not in sentence)


def _is_real_break(before: str, after: str) -> bool:
    if len(before) < _MIN_SENTENCE and not before.endswith(("。", "！", "？")):
        return False
    return bool(after) and not (after[0].islower() or _RUNS_ON.match(after) or _ENDS_IN_INITIAL.search(before[-4:]))
