"""Blanks as Moodle's embedded answers."""

import re

from domain.core.errors import Invalid
from domain.exchange import markup, reasons
from domain.exchange.answers import spelled
from domain.exchange.outgoing import Outgoing, by_precedence
from domain.items import kinds, typed

_UNESCAPED = re.compile(r"\\(?=[}#])")  # Moodle drops this backslash even if it came as an entity


def text_of(out: Outgoing, question: kinds.FillBlank) -> str:
    weights = _weights(out, question)
    prompt = re.sub(r"\{(?=[0-9]*:|#)", "&#123;", markup.as_html(question.prompt))
    return kinds.BLANK.sub(lambda gap: _gap(out, question.blanks[int(gap[1]) - 1], weights[int(gap[1]) - 1]), prompt)


def _weights(out: Outgoing, question: kinds.FillBlank) -> list[int]:
    """Whole numbers in the same proportion. Moodle makes their sum the question's points."""
    given = [each.weight for each in question.blanks]
    for scale in (question.points / sum(given), *(n / min(given) for n in range(1, 21))):
        weights = [max(1, round(each * scale)) for each in given]
        if all(abs(whole - each * scale) < 1e-3 for whole, each in zip(weights, given, strict=True)):
            break
    else:
        out.lose(reasons.changed_marking())
    if sum(weights) != question.points:
        out.lose(
            Invalid("Moodle counts whole points for each blank, so there it is worth {count}.", count=sum(weights))
        )
    return weights


def _gap(out: Outgoing, blank: kinds.Blank, weight: int) -> str:
    options = blank.options if blank.is_menu else by_precedence(blank.options)
    numbers = [typed.readings(each.text) for each in options]
    if blank.is_menu:  # shuffled, or the first option would often be the key
        kind, texts = "MULTICHOICE_S", [_shown(each.text) for each in options]
    elif blank.tolerance and all(n or each.text == "*" for n, each in zip(numbers, options, strict=True)):
        kind, texts = "NUMERICAL", [f"{each[0]}:{spelled(blank.tolerance)}" if each else "*" for each in numbers]
    else:
        kind = "SHORTANSWER_C" if blank.is_case_sensitive else "SHORTANSWER"
        texts = [_coded(each.text).replace("<", "&#60;").replace(">", "&#62;") for each in options]
        if blank.tolerance or any(_UNESCAPED.search(each.text) for each in options):
            out.lose(reasons.changed_marking())
    if any(abs(100 * each.credit - round(100 * each.credit)) > 1e-3 for each in options):
        out.lose(reasons.changed_marking())
    alternatives = (
        f"%{round(100 * each.credit)}%{text}" + f"#{_shown(each.feedback)}" * bool(each.feedback)
        for each, text in zip(options, texts, strict=True)
    )
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _shown(text: str) -> str:
    return _coded(_UNESCAPED.sub("&#92;", markup.as_html(text)))


def _coded(text: str) -> str:
    """Moodle decodes entities once it has taken the gap apart, and has no backslash escape for some of these."""
    return re.sub(r"[&~#{}\\]", lambda found: f"&#{ord(found[0])};", text)
