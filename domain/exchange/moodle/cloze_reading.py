"""Moodle's embedded answers, such as {2:SHORTANSWER:=Paris#Yes~%50%Lutetia}."""

import re
from typing import Any

from domain.core.errors import Invalid
from domain.exchange import answers, markup, reasons
from domain.exchange.answers import Answer
from domain.exchange.collecting import Draft, Fields

OPENING = re.compile(r"\{([0-9]{0,4}):([A-Z_]{2,20}):")

_GAP = re.compile(OPENING.pattern + r"(.*?)(?:(?<!\\)(\})|\Z)", re.DOTALL)
_ALTERNATIVE = re.compile(r"\s*(?:(=)|%(-?[0-9.,]+)%)?(.*?)(?:(?<![\\&])(?<!&amp;)#(.*))?", re.DOTALL)
_MENU = re.compile(r"MULTICHOICE(?:_[VH]?S?)?|MC[VH]?S?")
_TYPED = {"SHORTANSWER": False, "SA": False, "MW": False, "SHORTANSWER_C": True, "SAC": True, "MWC": True}


def question(draft: Draft, source: str, format: str) -> Fields:
    gaps: list[re.Match[str]] = []

    def marked(gap: re.Match[str]) -> str:
        gaps.append(gap)
        return f"[[{len(gaps)}]]"

    prompt = draft.prompt(markup.parsed(_GAP.sub(marked, source), format))
    answers.within_limit(len(gaps))
    if not gaps:
        raise reasons.unreadable_key()
    blanks = [_blank(draft, each) for each in gaps]
    return {"kind": "FILL_BLANK", "prompt": prompt, "blanks": blanks, "points": sum(b["weight"] for b in blanks)}


def unclosed() -> Invalid:
    return Invalid("Its braces don't pair up. Put a backslash before a brace that is part of the text.")


def _blank(draft: Draft, gap: re.Match[str]) -> Fields:
    weight, kind, body, closing = gap.groups()
    is_menu, is_number = bool(_MENU.fullmatch(kind)), kind in ("NUMERICAL", "NM")
    if not (is_menu or is_number or kind in _TYPED):
        raise reasons.unknown_kind(f"cloze {kind}")
    if not closing:
        raise unclosed()
    known = []
    for found in filter(None, map(_ALTERNATIVE.fullmatch, filter(str.strip, re.split(r"(?<!\\)~", body)))):
        text, tolerance = draft.entry(_parsed(found[3])), ""
        if is_number and text != "*":
            value, _, tolerance = text.partition(":")
            text = answers.spelled(answers.number(value))
        # Moodle decodes the entities, and then shows a menu's options and all feedback as HTML.
        feedback = markup.unescaped(draft.words(_parsed(found[4] or "")))
        credit = 1 if found[1] else answers.number(found[2], 0) / 100
        known.append(
            Answer(markup.unescaped(text) if is_menu else text, credit, feedback, answers.number(tolerance, 0))
        )
    keeps_case = _TYPED.get(kind, False)
    return answers.blank(draft, known, is_menu=is_menu, weight=int(weight or 1) or 1, is_case_sensitive=keeps_case)


def _parsed(text: str) -> Any:
    return markup.parsed(re.sub(r'\\([}#~/"])', r"\1", text), "html")
