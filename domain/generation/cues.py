"""What the wording of a line says about its part in a material. The patterns know English and Russian."""

import re

_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_CREDIT = re.compile(
    r"(?:(?:cc[ -]?(?:by)? )?(?:images?|photos?|pictures?|illustrations?) (?:courtesy|credit|by|source)|©"
    r"|copyright \W*\d|(?:фото|изображение|иллюстрация):).{0,160}",
    re.IGNORECASE | re.DOTALL,
)
_EDITORIAL = re.compile(r"\[[^\[\]]{10,400}\]")
_CONTENTS_LINE = re.compile(r".{0,200}(?:\. ?){6,} ?\d+")
_QUIZ = re.compile(
    r"\W*(?:(?:suggested|sample|model|possible) (?:quiz|test|exam|answers?)|(?:quiz|exam) questions?|answers?(?: key)?:"
    r"|Q\d+[:.]|ответы?:|контрольные вопросы)",
    re.IGNORECASE,
)
_STAGE_TALK = re.compile(
    r"\W*(?:(?:these|the next|the following) slides?|click\b|note to (?:the )?(?:presenter|speaker|teacher|self)"
    r"|(?:ask|remind|tell) (?:the )?(?:students|class|audience|participants)|by the end of this|thank you|todo\b"
    r"|(?:presenter|instructor|facilitator|teacher)(?: notes?)?:|спросите|напомните|следующий слайд)",
    re.IGNORECASE,
)
_AGENDA = re.compile(
    r"(?:(?:lesson|course|today.s) )?(?:topics|agenda|outline)|(?:table of )?contents"
    r"|inhalt(?:sverzeichnis)?|sommaire|índice|содержание|оглавление|план(?: \w+)?",
    re.IGNORECASE,
)
_APPARATUS = re.compile(
    r"references|bibliography|works cited|index|acknowledge?ments?|credits|copyright|licen[cs]e|about the authors?"
    r"|thank you\W*|thanks\W*|(?:any )?questions\?|(?:список )?литератур[аы]|источники|указатель|спасибо.*"
    r"|\w+verzeichnis|literatur|bibliographie|références|referencias|bibliografía"
    r"|answer key|answers|solutions to .*|ответы",
    re.IGNORECASE,
)
_COLOPHON = re.compile(r"suggested citation|rights reserved|\bISBN\b|copyright licen[cs]e|все права", re.IGNORECASE)
_AIMS = re.compile(r"(?:learning |lesson |course )?(?:objectives|outcomes|goals|aims)|цели(?: \w+)?", re.IGNORECASE)
_RULE = re.compile(r"\b(?:must|shall|required?s?|долж[её]?н\w*|обязан\w*|запрещ\w+)\b", re.IGNORECASE)
_REFERENCE = re.compile(
    r"(?:(?:\d+ [A-Z]{2,6} )?§? ?\d+(?:[.-]\d+)+\.?|§ ?\d+\.?|\d{1,2}[.)]|\d{1,2}(?= [A-ZА-Я][a-zа-я])|[IVX]{1,5}\."
    r"|(?i:chapter|lesson|unit|module|section|part|lecture|глава|урок|раздел|тема|лекция)"
    r" [\dIVX]+(?:\.\d+)*[.:]?(?: [–—-])?)"
    r"\s+(?=\w)"
)
_CONTINUED = re.compile(
    r"[\s,;:(–—-]+(?:continued|cont(?:['’]?d)?\.?|продолжение|\d+ ?(?:/|of|из) ?\d+)\)?$|\s\(\d\)$", re.IGNORECASE
)


def count_words(text: str) -> int:
    return len(text.split()) + len(_UNSPACED.findall(text)) // 2


def is_furniture(text: str) -> bool:
    """A picture's credit, an editor's note or a line of a table of contents."""
    is_for_page = len(text) < 500 and any(each.fullmatch(text) for each in (_CREDIT, _EDITORIAL, _CONTENTS_LINE))
    return is_for_page or not any(map(str.isalnum, text))


def opens_a_quiz(text: str) -> bool:
    return bool(_QUIZ.match(text))


def is_stage_talk(text: str) -> bool:
    return bool(_STAGE_TALK.match(text))


def is_agenda(title: str) -> bool:
    return bool(_AGENDA.fullmatch(title))


def is_apparatus(title: str) -> bool:
    return is_agenda(title) or bool(_APPARATUS.fullmatch(title))


def is_colophon(text: str) -> bool:
    return count_words(text) < 150 and bool(_COLOPHON.search(text))


def lists_aims(title: str) -> bool:
    return bool(_AIMS.fullmatch(title))


def states_a_rule(text: str) -> bool:
    return bool(_RULE.search(text))


def has_reference(heading: str) -> bool:
    return bool(_REFERENCE.match(heading))


def as_title(heading: str) -> str:
    """Without its number, its full stop, or a note that it carries on."""
    line = " ".join(heading[:400].split())
    line = _CONTINUED.sub("", line[found.end() :] if (found := _REFERENCE.match(line)) else line)
    line = line.rstrip(".:;, ") or " ".join(heading.split())
    line = line.capitalize() if line.isupper() and len(line) > 6 else line
    return line if len(line) <= 150 else f"{line[:149].rsplit(' ', 1)[0]}…"
