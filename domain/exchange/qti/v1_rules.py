"""The material and the <resprocessing> of a QTI 1.2 item."""

import copy
from collections.abc import Iterable, Iterator
from typing import Any

from lxml.builder import E

from domain.exchange import answers, markup, reasons
from domain.exchange.collecting import Draft
from domain.exchange.qti import keys
from domain.exchange.qti.keys import Key, Rule, Test

PIECES = ("mattext", "matemtext", "mat_formattedtext", "matimage", "mataudio", "matvideo", "matbreak")


def page_of(pieces: Iterable[Any]) -> Any:
    """Pieces of material as one piece of HTML."""
    return E.div(*map(piece_of, pieces))


def piece_of(piece: Any) -> Any:
    if piece.tag == "matimage":
        address = piece.get("uri") or f"data:,{piece.text or ''}"
        return E.img(src=address, alt=piece.get("label", ""))
    if piece.tag in ("mataudio", "matvideo", "matbreak"):
        return E.br() if piece.tag == "matbreak" else E.audio()
    if len(piece):  # HTML that was written in as XML
        return copy.deepcopy(piece)
    stated = piece.get("texttype", "").lower()
    is_html = "html" in stated or piece.tag == "mat_formattedtext"
    page = markup.parsed(piece.text or "", "html" if is_html else "plain" if stated else "auto")
    if page.tag == "pre":  # plain text runs on into a blank that follows it
        return E.span(*[part for line in markup.lines_of(page.text or "") for part in (E.br(), line)][1:])
    return page


def key_of(draft: Draft, item: Any) -> Key:
    feedback = {each.get("ident", ""): draft.words(page_of(each.iter(*PIECES))) for each in item.iter("itemfeedback")}
    key, has_scored = Key(draft, feedback), False
    conditions = list(item.iter("respcondition"))
    if len(conditions) > keys.MAX_RULES:
        raise markup.too_intricate()
    for condition in conditions:
        asked = condition.find("conditionvar")
        tests = [] if asked is None else list(_tests(asked))
        names = [each.get("linkrefid", "") for each in condition.iter("displayfeedback")]
        score = _score(condition)
        key.add(Rule(tests, score, names))
        if asked is not None and [each.tag for each in asked] == ["other"]:
            (key.otherwise if has_scored else key.always).extend(names)
        has_scored |= bool(tests and score and score > 0)
    if "general_fb" in feedback:
        key.always.append("general_fb")
    return key


def _score(condition: Any) -> float | None:
    for change in condition.iter("setvar"):
        value = (change.text or "").strip()
        if "incorrect" not in change.get("varname", "").lower():  # a tally of wrong picks
            score = 100 if value.endswith(".max") else answers.number(value) if answers.is_number(value) else 0
            return -score if change.get("action", "").lower() == "subtract" else score
    return 100 if condition.get("title", "").lower() == "correct" else None


def _tests(holder: Any) -> Iterator[Test]:
    """What must hold, less what must not. An exact value beside a range around it is that range."""
    bounds = {each.tag[:5]: each for each in holder if each.tag in ("vargt", "vargte", "varlt", "varlte")}
    if bounds:
        low, high = (bounds[end].text if end in bounds else None for end in ("vargt", "varlt"))
        yield keys.span(next(iter(bounds.values())).get("respident", ""), low, high)
    inner = [test for each in holder if each.tag in ("and", "or") for test in _tests(each)]
    for each in holder:
        if each.tag in ("varequal", "varsubstring"):
            keeps_case, value = each.get("case", "").lower() == "yes", (each.text or "").strip()
            if not (answers.is_number(value) and any(_covers(test, value) for test in inner)):
                yield Test(each.get("respident", ""), value, 0, keeps_case, each.tag == "varsubstring")
        elif each.tag == "varsubset":
            yield from (Test(each.get("respident", ""), value.strip()) for value in (each.text or "").split(","))
        elif each.tag == "varinside":
            raise reasons.unknown_kind("hotspot (QTI 1.2)")
    yield from inner


def _covers(test: Test, value: str) -> bool:
    return test.is_span and abs(answers.number(value) - answers.number(test.value)) <= test.tolerance
