"""What every question must pass before it is offered, whoever wrote it."""

import re
from collections.abc import Sequence

from domain.core.errors import Invalid
from domain.generation.questions import grammar
from domain.items import checks, kinds, typed
from domain.items.kinds import Question

_CATCH_ALL = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)|(?:вс[её]|ничего) .*перечисленн", re.I)


def is_sound(question: Question) -> bool:
    try:
        checks.checked(question.as_json())
    except Invalid:
        return False
    return all(map(_differ, _lists(question))) and not _gives_away(question)


def contains(text: str, words: str) -> bool:
    """As whole words, in whichever form."""
    wanted = _spelling(words)
    return bool(wanted) and f" {wanted} " in f" {_spelling(text)} "


def _spelling(text: str) -> str:
    tokens = re.findall(r"[^\W\d_]+|\d+(?:[.,]\d+)*", typed.plain(text))
    return " ".join(
        t if t[0].isdecimal() else grammar.root(t) for t in tokens if t not in ("a", "an", "the") or len(tokens) < 3
    )


def _lists(question: Question) -> list[Sequence[kinds.Part]]:
    match question:
        case kinds.Matching():
            return [question.slots, question.targets]
        case kinds.FillBlank():
            return [each.options for each in question.blanks if each.is_menu]
    return [kinds.choices_of(question)]


def _differ(parts: Sequence[kinds.Part]) -> bool:
    spelled = {re.sub(r"^(?:an?|the) |s?\.?$", "", typed.plain(each.text)) for each in parts}
    return len(spelled) == len(parts) and not any(_CATCH_ALL.match(each.text) for each in parts)


def _gives_away(question: Question) -> bool:
    match question:
        case kinds.SingleChoice() | kinds.MultipleChoice() | kinds.ShortAnswer():
            answers = [each.text for each in question.options if each.credit > 0]
        case kinds.FillBlank():
            answers = [each.text for blank in question.blanks for each in blank.options if each.credit > 0]
        case kinds.Numeric():
            answers = [f"{each.value:.10g}" for each in question.ranges]
        case _:
            answers = []
    return any(contains(kinds.BLANK.sub("", question.prompt), each) for each in answers if "*" not in each)
