"""What a schema cannot say about a question."""

from collections.abc import Sequence
from typing import Any

from domain.core.documents import Identified, has_repeats, parsed
from domain.core.errors import Invalid
from domain.items import kinds
from domain.items.kinds import Option, Part, Question

FIELD = "content"


def checked(content: Any) -> Question:
    """From its JSON. Raises `Invalid` unless it can be asked, and answered in full."""
    question = parsed(kinds.QUESTION, content, field=FIELD)
    question.tags = list({tag.casefold(): tag for tag in (" ".join(t.split()) for t in question.tags) if tag}.values())
    if not question.prompt:
        raise Invalid("Write the question.", field=FIELD)
    _check_ids([*kinds.choices_of(question), *getattr(question, "blanks", ())])
    _check_kind(question)
    if rubric := kinds.rubric_of(question):
        _check_ids(rubric.criteria)
        if not all(each.text for each in rubric.criteria) or (rubric.is_approved and not rubric.criteria):
            raise Invalid("A rubric needs criteria, each saying what a good answer does.", field=FIELD)
    return question


def _check_kind(question: Question) -> None:
    match question:
        case kinds.SingleChoice():
            _check_list(question.options, least=2)
            _check_full_credit(question.options)
        case kinds.MultipleChoice():
            _check_list(question.options, least=2)
            if not any(each.credit > 0 for each in question.options):
                raise _no_key()
        case kinds.Ordering():
            _check_list(question.steps, least=2)
        case kinds.Matching() | kinds.DragLabel():
            _check_list(question.targets, least=2)
            if isinstance(question, kinds.Matching):
                _check_list(question.slots, least=1)
            if not question.slots or {s.target_id for s in question.slots} - {t.id for t in question.targets}:
                raise Invalid("Give every item or place its match.", field=FIELD)
        case kinds.FillBlank():
            _check_blanks(question)
        case kinds.Numeric():
            _check_full_credit(question.ranges)
        case kinds.ShortAnswer() if question.options or not question.rubric:
            _check_list(question.options, least=0)
            _check_full_credit(question.options)
        case kinds.Hotspot():
            _check_ids(question.spots)
            _check_full_credit(question.spots)
            if not all(each.width and each.height for each in question.spots):
                raise Invalid("Every area needs a width and a height.", field=FIELD)
            if question.shows_spots:
                _check_list(question.spots, least=2)


def _check_blanks(question: kinds.FillBlank) -> None:
    numbers = sorted(map(int, kinds.BLANK.findall(question.prompt)))
    if not numbers or numbers != list(range(1, len(question.blanks) + 1)):
        raise Invalid("Mark each blank once in the question, as [[1]], [[2]] and so on.", field=FIELD)
    for blank in question.blanks:
        _check_list(blank.options, least=2 if blank.is_menu else 0)
        _check_full_credit(blank.options)


def _check_list(parts: Sequence[Part], *, least: int) -> None:
    if len(parts) < least:
        raise Invalid("This list needs at least {count} entries.", field=FIELD, count=least)
    if not all(each.text for each in parts):
        raise Invalid("An entry is empty. Fill it in or remove it.", field=FIELD)
    texts = [each.text for each in parts]
    if twin := next((text for text in texts if texts.count(text) > 1), None):
        raise Invalid("“{text}” is listed twice.", field=FIELD, text=twin[:80])


def _check_full_credit(options: Sequence[Option | kinds.Range]) -> None:
    if not any(each.credit == 1 for each in options):
        raise _no_key()


def _check_ids(parts: Sequence[Identified]) -> None:
    if has_repeats(each.id for each in parts):
        raise Invalid("Two parts have the same id.", field=FIELD)


def _no_key() -> Invalid:
    return Invalid("Mark an answer that earns full credit.", field=FIELD)
