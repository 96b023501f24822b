"""GIFT, as Moodle reads it."""

import html
import re
from collections.abc import Sequence

from domain.core.errors import Invalid
from domain.exchange import markup, reasons
from domain.exchange.answers import spelled
from domain.exchange.moodle import categories, grades
from domain.exchange.outgoing import Outgoing, best_first, by_precedence
from domain.items import kinds, typed
from domain.items.kinds import Option, Question


def document(blocks: Sequence[str], title: str) -> bytes:
    return "\n\n".join([f"$CATEGORY: {categories.path_of(title)}", *blocks]).encode() + b"\n"


def question(out: Outgoing) -> str:
    asked = out.question
    before, after = asked.prompt, ""
    if isinstance(asked, kinds.FillBlank):
        if len(asked.blanks) > 1:
            raise Invalid("GIFT holds one blank in a question. Choose another format.")
        before, _, after = kinds.BLANK.split(asked.prompt)
    lines = [*_key(out, asked), *([f"####{_rich(asked.explanation)}"] if asked.explanation else [])]
    if asked.pictures:
        out.lose(reasons.lost_media())
    if kinds.rubric_of(asked):
        out.lose(reasons.lost_rubric())
    if asked.points != 1:
        out.lose(Invalid("GIFT can't hold its points, so it is worth 1."))
    if any(getattr(asked, name, False) for name in ("keeps_order", "is_case_sensitive", "takes_file")):
        out.lose(_lost_setting())
    tags = "".join("// [tag:{}]\n".format(tag.replace("]", "\\]")) for tag in asked.tags)
    name = f"::{_escaped(asked.name)}::" if asked.name else ""
    key = "".join(f"\n\t{line}" for line in lines) + "\n" * bool(lines)
    return f"{tags}{name}[html]{_escaped(markup.as_html(before))}{{{key}}}{_escaped(markup.as_html(after))}"


def _lost_setting() -> Invalid:
    return Invalid("GIFT can't ask for a fixed order, exact case or a file.")


def _key(out: Outgoing, asked: Question) -> list[str]:
    match asked:
        case kinds.SingleChoice():
            return _single(out, asked.options)
        case kinds.MultipleChoice():
            shares = zip(asked.options, grades.percents_of_ticks(out, asked.options), strict=True)
            return [f"~%{share}%{_rich(each.text)}{_said(each.feedback)}" for each, share in shares]
        case kinds.TrueFalse():
            if_wrong = _said(asked.feedback_if_wrong) or " #" * bool(asked.feedback_if_right)
            return [str(asked.is_true).upper() + if_wrong + _said(asked.feedback_if_right)]
        case kinds.Matching():
            texts = {each.id: _escaped(html.escape(each.text, quote=False)) for each in asked.targets}
            used = {each.target_id for each in asked.slots}
            pairs = [f"={_rich(each.text)} -> {texts[each.target_id]}" for each in asked.slots]
            return pairs + [f"= -> {text}" for target_id, text in texts.items() if target_id not in used]
        case kinds.Numeric():
            if asked.unit:
                out.lose(reasons.lost_unit())
            return ["#", *(_number(out, spelled(r.value), r.tolerance, r) for r in best_first(asked.ranges))]
        case kinds.FillBlank():
            return _blank(out, asked.blanks[0])
        case kinds.ShortAnswer() if asked.options:
            return _typed(out, asked.options)
        case kinds.ShortAnswer():
            out.lose(reasons.changed_kind())
            return []
        case kinds.Essay():
            return []
    raise reasons.no_such_kind()


def _single(out: Outgoing, options: Sequence[Option]) -> list[str]:
    """One = makes it a single choice, and one ~ keeps it from being a short answer."""
    right = next(each for each in options if each.credit == 1)
    signs = ("=" if o is right else f"~%{grades.percent(out, o.credit)}%" if o.credit else "~" for o in options)
    return [f"{sign}{_rich(each.text)}{_said(each.feedback)}" for sign, each in zip(signs, options, strict=True)]


def _blank(out: Outgoing, blank: kinds.Blank) -> list[str]:
    out.lose(reasons.changed_kind())
    if blank.is_menu:
        return _single(out, blank.options)
    if blank.is_case_sensitive:
        out.lose(_lost_setting())
    options = by_precedence(blank.options)
    numbers = [typed.readings(each.text) for each in options]
    if blank.tolerance and all(numbers):
        return ["#", *(_number(out, str(n[0]), blank.tolerance, o) for n, o in zip(numbers, options, strict=True))]
    if blank.tolerance:
        out.lose(reasons.changed_marking())
    return _typed(out, options)


def _number(out: Outgoing, value: str, tolerance: float, answer: Option | kinds.Range) -> str:
    return f"=%{grades.percent(out, max(0, answer.credit))}%{value}:{spelled(tolerance)}{_said(answer.feedback)}"


def _typed(out: Outgoing, options: Sequence[Option]) -> list[str]:
    if any("->" in each.text for each in options):
        raise Invalid("GIFT would read the “->” in its answer as a match. Choose another format.")
    return [
        f"=%{grades.percent(out, max(0, each.credit))}%{'[plain]' * each.text.startswith('[')}"
        f"{_escaped(each.text)}{_said(each.feedback)}"
        for each in by_precedence(options)
    ]


def _said(feedback: str) -> str:
    return f" #{_rich(feedback)}" if feedback else ""


def _rich(text: str) -> str:
    """Naming the format keeps a leading [ or % from being read as a format or a weight."""
    return "[html]" * text.startswith(("[", "%")) + _escaped(markup.as_html(text))


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).replace("\r", "").replace("\n", "\\n")
