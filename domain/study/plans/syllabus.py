"""A typed syllabus: a subject on each line, perhaps with the time that it takes."""

import re

from domain.core.errors import Invalid
from domain.core.text import required_text
from domain.study.entities import Subject

LONGEST, MOST_SUBJECTS = 20_000, 200
USUAL_MINUTES, MOST_MINUTES = 40, 6000

_MARK = re.compile(r"^(?:[-*•–—#]+|\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+)\s+")
_TIME = re.compile(
    r"[\s,:;(\[–—-]+(?=\d)(?:(?P<hours>\d+(?:[.,]\d+)?) ?(?:h|hrs?|hours?|ч|час\w*)\.?)? ?"
    r"(?:(?P<minutes>\d+) ?(?:mins?|minutes?|мин\w*|(?<=\d)m)\.?)?[)\]]?$",
    re.I,
)


def subjects_in(text: str) -> list[Subject]:
    lines = required_text(text, field="syllabus", limit=LONGEST).splitlines()
    titles = [_MARK.sub("", " ".join(each.split())) for each in lines if any(map(str.isalnum, each))]
    if not 0 < len(titles) <= MOST_SUBJECTS:
        raise Invalid("Write 1 to {limit} subjects, one on each line.", field="syllabus", limit=MOST_SUBJECTS)
    return [_subject(at, each) for at, each in enumerate(titles)]


def _subject(number: int, line: str) -> Subject:
    minutes, stated = USUAL_MINUTES, _TIME.search(line[:300])
    if stated and stated.start() and (stated["hours"] or stated["minutes"]):
        typed = 60 * float((stated["hours"] or "0").replace(",", ".")) + int(stated["minutes"] or 0)
        line, minutes = line[: stated.start()], round(min(max(typed, 1), MOST_MINUTES))
    return Subject(key=f"line:{number}", title=line[:200], minutes=minutes, edition_id=None, start=0, end=0)
