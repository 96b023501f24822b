"""Moodle XML."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from lxml.builder import E

from domain.exchange import answers, markup, reasons, trees
from domain.exchange.answers import Answer
from domain.exchange.collecting import Collector, Draft, Fields
from domain.exchange.moodle import categories, cloze_reading, picture_reading, texts

_VERDICTS = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
# Moodle fills these in unasked, and they say no more than the mark does.
_STOCK = re.compile(r"Your answer is (?:partially |in)?correct\.?|Ваш ответ (?:частично )?(?:не)?(?:вер|правиль)ный\.?")
_TRUTH = {"true": True, "false": False, "верно": True, "неверно": False}


def read(collector: Collector, root: Any) -> None:
    collector.expect(sum(each.get("type") != "category" for each in root.iter("question")))
    markup.check_markdown_size(map(texts.source_of, root.iterfind(".//*[@format='markdown']")))
    category: list[str] = []
    for element in root.iter("question"):
        if element.get("type") == "category":
            category = categories.tags_of(texts.source_of(element.find("category")))
            continue
        name = texts.source_of(element.find("name")) or element.get("title", "")
        tags = [*category, *map(texts.source_of, element.iterfind("tags/tag"))]
        collector.add(partial(_question, element), name, element.sourceline, tags, partial(texts.file_in, element))


def _question(element: Any, draft: Draft) -> Fields:
    trees.check_whole(element)
    kind, field = element.get("type", "").strip().lower(), element.find("questiontext")
    answers.within_limit(len(element))
    if kind in ("cloze", "multianswer"):
        fields = cloze_reading.question(draft, texts.source_of(field), texts.format_of(field))
    elif kind in ("gapselect", "ddwtos"):
        fields = _gaps(draft, element, draft.prompt(texts.parsed(field)))
    else:
        fields = {"prompt": draft.prompt(texts.parsed(field))}
        if kind not in _READERS:
            raise reasons.not_a_question() if kind == "description" else reasons.unknown_kind(kind or "?")
        fields |= _READERS[kind](draft, element)
    if address := trees.words(element, "image"):  # where Moodle 1.9 kept a question's picture
        draft.prompt(E.div(E.img(src=address)))
    has_verdicts = fields["kind"] != "SINGLE_CHOICE" and any(_verdicts(draft, element))
    if has_verdicts or any(map(texts.source_of, element.iterfind("hint"))):
        draft.lose(reasons.lost_feedback())
    return fields | {
        "points": answers.number(element.findtext("defaultgrade"), fields.get("points", 1)),
        "explanation": draft.words(texts.parsed(element.find("generalfeedback"))),
    }


def _verdicts(draft: Draft, element: Any) -> list[str]:
    said = (draft.words(texts.parsed(element.find(name))) for name in _VERDICTS)
    return ["" if _STOCK.fullmatch(each) else each for each in said]


def _answers(draft: Draft, element: Any, *, are_typed: bool = False) -> list[Answer]:
    format = texts.format_of(element.find("questiontext"))
    return [
        Answer(
            texts.source_of(each) if are_typed else draft.entry(texts.parsed(each, format)),
            answers.number(each.get("fraction"), 0) / 100,
            draft.words(texts.parsed(each.find("feedback"))),
            answers.number(each.findtext("tolerance"), 0),
        )
        for each in element.iterfind("answer")
    ]


def _choice(draft: Draft, element: Any) -> Fields:
    options = _answers(draft, element)
    is_single = element.get("type") == "multichoice" and texts.is_on(element, "single", default=True)
    if is_single:
        right, partly, wrong = _verdicts(draft, element)
        verdicts = [right if each.credit >= 1 else partly if each.credit > 0 else wrong for each in options]
        options = [replace(o, feedback=answers.joined(o.feedback, v)) for o, v in zip(options, verdicts, strict=True)]
    keeps_order = not texts.is_on(element, "shuffleanswers", default=True)
    return answers.choice(draft, options, is_single=is_single, keeps_order=keeps_order)


def _true_false(draft: Draft, element: Any) -> Fields:
    given = _answers(draft, element, are_typed=True)
    right = [(at, each) for at, each in enumerate(given) if each.credit >= 1]
    if len(right) != 1:
        raise reasons.unreadable_key()
    at, key = right[0]
    if_wrong = answers.joined(*(each.feedback for each in given if each is not key))
    return answers.true_false(draft, _TRUTH.get(key.text.lower(), at == 0), key.feedback, if_wrong)


def _short_answer(draft: Draft, element: Any) -> Fields:
    keeps_case = texts.is_on(element, "usecase", default=False)
    return answers.short_answer(draft, _answers(draft, element, are_typed=True), is_case_sensitive=keeps_case)


def _numeric(draft: Draft, element: Any) -> Fields:
    units = element.findall("units/unit")
    base = [trees.words(each, "unit_name") for each in units if answers.number(each.findtext("multiplier"), 1) == 1]
    if len(units) > len(base[:1]):
        draft.lose(reasons.lost_unit())
    return answers.numeric(draft, _answers(draft, element, are_typed=True)) | {"unit": "".join(base[:1])}


def _matching(draft: Draft, element: Any) -> Fields:
    sides = ((texts.parsed(each), texts.parsed(each.find("answer"))) for each in element.iterfind("subquestion"))
    return answers.matching(draft, [(draft.entry(left), draft.entry(right)) for left, right in sides])


def _essay(draft: Draft, element: Any) -> Fields:
    if texts.source_of(element.find("responsetemplate")):
        draft.lose(reasons.lost_feedback())
    notes = draft.words(texts.parsed(element.find("graderinfo")))
    return answers.essay(notes, takes_file=answers.number(element.findtext("attachments"), 0) != 0)


def _ordering(draft: Draft, element: Any) -> Fields:
    """An answer's fraction is its place, where it is anything."""
    steps = _answers(draft, element)
    if any(each.feedback for each in steps):
        draft.lose(reasons.lost_feedback())
    has_places = len({each.credit for each in steps}) == len(steps) and all(0 < each.credit < 1 for each in steps)
    return answers.ordering(
        each.text for each in (sorted(steps, key=lambda each: each.credit) if has_places else steps)
    )


def _gaps(draft: Draft, element: Any, prompt: str) -> Fields:
    """In Moodle [[3]] is a gap whose answer is the third choice. It offers the choices of that one's group."""
    choices = [
        (draft.entry(texts.parsed(each)), trees.words(each, "group"))
        for each in element.iter("selectoption", "dragbox")
    ]
    blanks: list[Fields] = []

    def marked(gap: re.Match[str]) -> str:
        answers.within_limit(len(blanks))
        if not 0 < int(gap[1]) <= len(choices):
            raise reasons.unreadable_key()
        right, group = choices[int(gap[1]) - 1]
        menu = dict.fromkeys(text for text, other in choices if other == group)
        blanks.append(answers.blank(draft, [Answer(text, float(text == right)) for text in menu], is_menu=True))
        return f"[[{len(blanks)}]]"

    return {"kind": "FILL_BLANK", "prompt": re.sub(r"\[\[([0-9]{1,4})\]\]", marked, prompt), "blanks": blanks}


_READERS: dict[str, Callable[[Draft, Any], Fields]] = {
    "multichoice": _choice,
    "multichoiceset": _choice,
    "oumultiresponse": _choice,
    "truefalse": _true_false,
    "shortanswer": _short_answer,
    "numerical": _numeric,
    "matching": _matching,
    "match": _matching,
    "ddmatch": _matching,
    "essay": _essay,
    "ordering": _ordering,
    "ddimageortext": picture_reading.labels,
    "ddmarker": picture_reading.markers,
}
