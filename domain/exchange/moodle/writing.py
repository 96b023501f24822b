"""Moodle XML."""

import base64
import html
import math
from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree
from lxml.builder import E

from domain.exchange import markup, reasons
from domain.exchange.answers import spelled
from domain.exchange.bundle import label
from domain.exchange.moodle import categories, cloze_writing, grades
from domain.exchange.moodle.picture_reading import half_a_box
from domain.exchange.outgoing import Enclosure, Outgoing, best_first, by_precedence
from domain.items import kinds
from domain.items.kinds import Question

OVAL_CORNERS = 24

_TYPES = {
    "SINGLE_CHOICE": "multichoice",
    "MULTIPLE_CHOICE": "multichoice",
    "TRUE_FALSE": "truefalse",
    "ORDERING": "ordering",
    "MATCHING": "matching",
    "FILL_BLANK": "cloze",
    "NUMERIC": "numerical",
    "SHORT_ANSWER": "shortanswer",
    "ESSAY": "essay",
    "HOTSPOT": "ddmarker",
    "DRAG_LABEL": "ddimageortext",
}


def document(questions: Sequence[Any], title: str) -> bytes:
    category = E.question(E.category(E.text(categories.path_of(title))), type="category")
    return bytes(
        etree.tostring(E.quiz(category, *questions), xml_declaration=True, encoding="UTF-8", pretty_print=True)
    )


def question(out: Outgoing) -> Any:
    asked, shown = out.question, list(out.shown())
    if isinstance(asked, kinds.ShortAnswer) and not asked.options:
        out.lose(reasons.changed_kind())
        asked = kinds.Essay(**asked.model_dump(exclude={"kind", "options", "is_case_sensitive"}))
    text = cloze_writing.text_of(out, asked) if isinstance(asked, kinds.FillBlank) else markup.as_html(asked.prompt)
    images = "".join(f'<p><img src="@@PLUGINFILE@@/{each.name}" alt="{html.escape(each.alt)}"></p>' for each in shown)
    return E.question(
        E.name(E.text(asked.name or label("", asked.prompt))),
        E.questiontext(E.text(f"<p>{text}</p>{images}"), *{s.name: _file(s) for s in shown}.values(), format="html"),
        _rich("generalfeedback", asked.explanation),
        E.defaultgrade(spelled(asked.points)),
        *_key(out, asked),
        *([E.tags(*(E.tag(E.text(each)) for each in asked.tags))] if asked.tags else []),
        type=_TYPES[asked.kind],
    )


def _key(out: Outgoing, asked: Question) -> Iterator[Any]:
    match asked:
        case kinds.SingleChoice() | kinds.MultipleChoice():
            is_single = isinstance(asked, kinds.SingleChoice)
            yield from _settings(single=str(is_single).lower(), shuffleanswers=str(not asked.keeps_order).lower())
            yield E.answernumbering("abc")
            shares = (
                [grades.percent(out, each.credit) for each in asked.options]
                if is_single
                else grades.percents_of_ticks(out, asked.options)
            )
            for option, share in zip(asked.options, shares, strict=True):
                yield _rich("answer", option.text, _rich("feedback", option.feedback), fraction=share)
        case kinds.TrueFalse():
            for value in (True, False):
                feedback = asked.feedback_if_right if value == asked.is_true else asked.feedback_if_wrong
                yield _typed(out, str(value).lower(), value == asked.is_true, feedback)
        case kinds.Ordering():
            yield from _settings(layouttype="VERTICAL", selecttype="ALL", selectcount="0", showgrading="SHOW")
            yield from _settings(gradingtype="LONGEST_ORDERED_SUBSET", numberingstyle="none", shownumcorrect="1")
            yield from (
                _rich(name, "") for name in ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
            )
            yield from (_rich("answer", each.text, fraction=str(n)) for n, each in enumerate(asked.steps, 1))
        case kinds.Matching():
            texts, used = {each.id: each.text for each in asked.targets}, {each.target_id for each in asked.slots}
            pairs = [(each.text, texts[each.target_id]) for each in asked.slots]
            yield E.shuffleanswers("true")
            for left, right in pairs + [("", text) for target_id, text in texts.items() if target_id not in used]:
                yield _rich("subquestion", left, E.answer(_line(right)))
        case kinds.Numeric():
            for each in best_first(asked.ranges):
                yield _typed(out, spelled(each.value), each.credit, each.feedback, E.tolerance(spelled(each.tolerance)))
            if asked.unit:
                yield E.units(E.unit(E.multiplier("1"), E.unit_name(asked.unit)))
                yield from _settings(unitgradingtype="0", unitpenalty="0", showunits="0", unitsleft="0")
        case kinds.ShortAnswer():
            if asked.rubric:
                out.lose(reasons.lost_rubric())
            yield E.usecase(str(int(asked.is_case_sensitive)))
            yield from (_typed(out, each.text, each.credit, each.feedback) for each in by_precedence(asked.options))
        case kinds.Essay():
            yield from _settings(responseformat="editor", responserequired=str(int(not asked.takes_file)))
            yield from _settings(
                responsefieldlines="15", attachments=str(int(asked.takes_file)), attachmentsrequired="0"
            )
            yield from (_rich("graderinfo", out.notes(asked.rubric)), _rich("responsetemplate", ""))
        case kinds.Hotspot():
            yield from _marker(out, asked)
        case kinds.DragLabel():
            yield from _labels(out, asked)


def _marker(out: Outgoing, asked: kinds.Hotspot) -> Iterator[Any]:
    """Moodle wants a marker in every zone, so only the best area can go."""
    picture, spot = out.backdrop(asked.picture), max(asked.spots, key=lambda each: each.credit)
    if any(each.credit > 0 for each in asked.spots if each is not spot):
        out.lose(reasons.changed_marking())
    if any(each.feedback for each in asked.spots):
        out.lose(reasons.lost_feedback())
    if picture.alt or any(each.text for each in asked.spots):
        out.lose(reasons.lost_descriptions())
    left, top, width, height = picture.frame.pixels(spot)
    x, y = left + width / 2, top + height / 2
    shape, coords = "rectangle", f"{left},{top};{width},{height}"
    if spot.is_round and width == height:
        shape, coords = "circle", f"{round(x)},{round(y)};{max(1, round(width / 2))}"
    elif spot.is_round:
        turns = (math.tau * n / OVAL_CORNERS for n in range(OVAL_CORNERS))
        corners = (f"{round(x + width / 2 * math.cos(t))},{round(y + height / 2 * math.sin(t))}" for t in turns)
        shape, coords = "polygon", ";".join(dict.fromkeys(corners))
    yield _file(picture)
    yield E.drag(E.no("1"), E.text("×"), E.noofdrags("1"))
    yield E.drop(*_settings(no="1", shape=shape, coords=coords, choice="1"))


def _labels(out: Outgoing, asked: kinds.DragLabel) -> Iterator[Any]:
    picture, numbers = out.backdrop(asked.picture), {each.id: str(n) for n, each in enumerate(asked.targets, 1)}
    if picture.alt:
        out.lose(reasons.lost_descriptions())
    across, down = half_a_box(each.text for each in asked.targets)
    yield from (E.shuffleanswers(), _file(picture))
    for target in asked.targets:
        yield E.drag(E.no(numbers[target.id]), E.text(markup.as_html(target.text)), E.draggroup("1"), E.infinite())
    for n, zone in enumerate(asked.slots, 1):
        left, top = round(zone.x * picture.frame.width) - across, round(zone.y * picture.frame.height) - down
        place = _settings(no=str(n), choice=numbers[zone.target_id], xleft=str(max(0, left)), ytop=str(max(0, top)))
        yield E.drop(_line(zone.text), *place)


def _settings(**values: str) -> list[Any]:
    return [E(name, value) for name, value in values.items()]


def _rich(tag: str, text: str, *children: Any, **attributes: str) -> Any:
    return E(tag, E.text(markup.as_html(text)), *children, **attributes, format="html")


def _line(text: str) -> Any:
    """Moodle strips tags from these fields, and shows their entities."""
    return E.text(html.escape(text, quote=False))


def _typed(out: Outgoing, text: str, credit: float, feedback: str, *children: Any) -> Any:
    share = grades.percent(out, max(0, credit))
    return E.answer(E.text(text), _rich("feedback", feedback), *children, fraction=share, format="moodle_auto_format")


def _file(picture: Enclosure) -> Any:
    return E.file(base64.b64encode(picture.content).decode(), name=picture.name, path="/", encoding="base64")
