"""Answers as files list them, made into the parts of a question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from domain.core.errors import Invalid
from domain.exchange import reasons
from domain.exchange.collecting import Draft, Fields
from domain.items.kinds import MAX_PARTS

MAX_FEEDBACK = 2000

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?")


@dataclass(frozen=True)
class Answer:
    text: str
    credit: float = 0
    feedback: str = ""
    tolerance: float = 0


def is_number(text: str) -> bool:
    return len(text) <= 80 and bool(_NUMBER.fullmatch(_pointed(text)))


def number(text: str | None, default: float | None = None) -> float:
    text = (text or "").strip()
    if not text and default is not None:
        return default
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):
        raise Invalid("“{text}” could be read two ways. Write it with a decimal point, or with no comma.", text=text)
    if not is_number(text) or abs(value := float(_pointed(text))) > 1e300:
        raise Invalid("“{text}” isn't a number.", text=text[:80])
    return value


def spelled(value: float) -> str:
    return repr(float(value) + 0).removesuffix(".0")


def between(low: float, high: float) -> tuple[float, float]:
    """The middle and the tolerance, in decimals so that both ends stay inside."""
    start, end = Decimal(repr(low)), Decimal(repr(high))
    return float((start + end) / 2), float(abs(end - start) / 2)


def joined(*lines: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, lines)))


def said(draft: Draft, feedback: str) -> str:
    if len(feedback) <= MAX_FEEDBACK:
        return feedback
    draft.lose(reasons.lost_feedback())
    return f"{feedback[: MAX_FEEDBACK - 1]}…"


def within_limit(count: int) -> None:
    """For lists that cost more than their length to read. Repeats are still in them."""
    if count > 4 * MAX_PARTS:
        raise _too_many()


def options(draft: Draft, answers: Sequence[Answer], *, are_shown: bool = True) -> list[Fields]:
    """Of answers that read alike, the best one counts."""
    kept: dict[str, Answer] = {}
    for each in answers:
        if each.text and (each.text not in kept or each.credit > kept[each.text].credit):
            kept[each.text] = each
    if len(kept) > MAX_PARTS:
        raise _too_many()
    if are_shown and len(kept) < len(answers):
        draft.lose(reasons.lost_entries())
    return [
        {"text": each.text, "credit": round(each.credit, 9), "feedback": said(draft, each.feedback)}
        for each in kept.values()
    ]


def choice(draft: Draft, answers: Sequence[Answer], *, is_single: bool, keeps_order: bool = False) -> Fields:
    kind = "SINGLE_CHOICE" if is_single else "MULTIPLE_CHOICE"
    return {"kind": kind, "options": options(draft, answers), "keeps_order": keeps_order}


def true_false(draft: Draft, is_true: bool, if_right: str, if_wrong: str) -> Fields:
    feedback = {"feedback_if_right": said(draft, if_right), "feedback_if_wrong": said(draft, if_wrong)}
    return {"kind": "TRUE_FALSE", "is_true": is_true} | feedback


def short_answer(draft: Draft, answers: Sequence[Answer], *, is_case_sensitive: bool = False) -> Fields:
    known = options(draft, answers, are_shown=False)
    return {"kind": "SHORT_ANSWER", "options": known, "is_case_sensitive": is_case_sensitive}


def numeric(draft: Draft, answers: Sequence[Answer]) -> Fields:
    ranges = []
    for each in answers:
        if each.text not in ("*", ""):
            bounds = {"value": number(each.text), "tolerance": abs(each.tolerance)}
            ranges.append(bounds | {"credit": max(0, each.credit), "feedback": said(draft, each.feedback)})
        elif each.credit > 0:
            draft.lose(reasons.changed_marking())
        elif each.feedback:
            draft.lose(reasons.lost_feedback())
    return {"kind": "NUMERIC", "ranges": ranges}


def essay(model_answer: str = "", *, takes_file: bool = False) -> Fields:
    rubric = {"model_answer": model_answer} if model_answer else None
    return {"kind": "ESSAY", "rubric": rubric, "takes_file": takes_file}


def ordering(steps: Iterable[str]) -> Fields:
    return {"kind": "ORDERING", "steps": [{"text": each} for each in steps if each]}


def blank(
    draft: Draft, answers: Sequence[Answer], *, is_menu: bool, weight: float = 1, is_case_sensitive: bool = False
) -> Fields:
    """A blank has one tolerance for all its answers: that of the best."""
    tolerance = max(answers, key=lambda each: (each.credit, each.tolerance), default=Answer("")).tolerance
    if any(each.tolerance != tolerance and each.credit > 0 for each in answers):
        draft.lose(reasons.changed_marking())
    return {
        "options": options(draft, answers, are_shown=is_menu),
        "is_menu": is_menu,
        "is_case_sensitive": is_case_sensitive and not is_menu,
        "tolerance": abs(tolerance),
        "weight": weight,
    }


def targets(texts: Iterable[str]) -> tuple[list[Fields], dict[str, str]]:
    """Each text once, and the id that it got."""
    ids = {text: f"t{n}" for n, text in enumerate(dict.fromkeys(filter(None, texts)), 1)}
    return [{"id": target_id, "text": text} for text, target_id in ids.items()], ids


def matching(draft: Draft, pairs: Sequence[tuple[str, str]], offered: Sequence[str] = ()) -> Fields:
    """A pair with nothing on its left only adds a wrong choice."""
    parts, ids = targets([*offered, *(right for _, right in pairs)])
    asked = [pair for pair in pairs if pair[0]]
    slots = [{"text": left, "target_id": ids.get(right, "none")} for left, right in dict.fromkeys(asked)]
    if len(slots) < len(asked):
        draft.lose(reasons.lost_entries())
    return {"kind": "MATCHING", "slots": slots, "targets": parts}


def as_shares(answers: Sequence[Answer], whole: float) -> list[Answer]:
    return [replace(each, credit=max(-1, min(1, each.credit / whole)) if whole > 0 else 0) for each in answers]


def _pointed(text: str) -> str:
    return text.strip().replace(",", ".").replace("−", "-").replace("–", "-")


def _too_many() -> Invalid:
    return Invalid("It has more than {limit} answers or blanks.", limit=MAX_PARTS)
