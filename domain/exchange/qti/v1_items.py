"""A QTI 1.2 item. Canvas and Common Cartridge name its kind; otherwise its responses tell."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from lxml.builder import E

from domain.exchange import answers, reasons, trees
from domain.exchange.answers import Answer
from domain.exchange.collecting import Draft, Fields
from domain.exchange.qti import v1_rules
from domain.exchange.qti.keys import Key
from domain.exchange.qti.v1_rules import PIECES, page_of

_RESPONSES = ("response_lid", "response_grp", "response_str", "response_num", "response_xy")
_NAMED_BLANKS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
_HEADED = (*_NAMED_BLANKS, "matching_question", "categorization_question")
_ESSAYS = ("essay_question", "cc.essay.v0p1", "essay", "long answer", "short response")
_LACKING = ("calculated_question", "hot_spot_question", "calculated", "arithmetic", "hot spot")


def metadata(element: Any) -> dict[str, str]:
    fields = [*element.iterfind("qtimetadata/*"), *element.iterfind("itemmetadata/*/*")]
    named = {trees.words(each, "fieldlabel"): trees.words(each, "fieldentry") for each in fields}
    return {each.tag: (each.text or "").strip() for each in element.iterfind("itemmetadata/*")} | named


def question(item: Any, draft: Draft) -> Fields:
    trees.check_whole(item)
    facts, page = metadata(item), item.find("presentation")
    kind = _first(facts, "question_type", "cc_profile", "bbmd_questiontype", "qmd_questiontype").lower()
    if page is None:
        raise reasons.not_a_question()
    responses = list(page.iter(*_RESPONSES))
    answers.within_limit(len(responses))
    prompt = draft.prompt(page_of(_around(page, has_headings=len(responses) > 1 or kind in _HEADED)))
    if kind in _LACKING or any(each.tag == "response_xy" for each in responses):
        raise reasons.unknown_kind(kind or "response_xy")
    key = v1_rules.key_of(draft, item)
    if kind == "file_upload_question":
        fields = answers.essay(takes_file=True)
    elif not responses:
        raise reasons.not_a_question() if kind in ("", "text_only_question") else reasons.unknown_kind(kind)
    elif kind in _NAMED_BLANKS:
        fields = _named_blanks(key, responses, prompt, has_menus=kind == "multiple_dropdowns_question")
    elif kind == "categorization_question":
        fields = _categories(key, responses)
    elif kind == "matching_question" or (len(responses) > 1 and _is_matching(draft, responses)):
        fields = _matching(key, responses)
    elif len(responses) > 1 or (not kind and _is_inline(page, responses[0]) and key.right(_name(responses[0]))):
        blanks = [key.blank(_name(each), _labels(draft, each) if _is_choice(each) else None) for each in responses]
        prompt = re.sub(r"(?<=\]\]) (?=[.,;:!?])", "", draft.prompt(E.div(*_gapped(page, responses))))
        fields = {"kind": "FILL_BLANK", "blanks": blanks}
    else:
        fields = _single(key, item, responses[0], kind)
    points = _first(facts, "points_possible", "cc_weighting", "qmd_weighting", "qmd_absolutescore_max")
    worth = answers.number(points, 1)
    return {"prompt": prompt, "points": worth if worth >= 0 else 1} | fields | {"explanation": key.explanation()}


def _first(facts: dict[str, str], *names: str) -> str:
    return next((facts[name] for name in names if facts.get(name)), "")


def _name(response: Any) -> str:
    return str(response.get("ident") or response.get("respident", ""))


def _is_choice(response: Any) -> bool:
    return response.tag in ("response_lid", "response_grp")


def _around(page: Any, *, has_headings: bool) -> Iterator[Any]:
    """The prompt's material. What stands inside a response is part of it, unless it is that response's heading."""
    for piece in page.iter(*PIECES):
        holders = {each.tag for each in piece.iterancestors()}
        if "response_label" not in holders and (not has_headings or holders.isdisjoint(_RESPONSES)):
            yield piece


def _is_inline(page: Any, response: Any) -> bool:
    order = [each for each in page.iter(*PIECES, "response_label") if each.tag == "response_label" or each.text]
    return not _is_choice(response) and len(order) > 1 and any(each.tag == "response_label" for each in order[:-1])


def _gapped(holder: Any, responses: Sequence[Any], gap: str = "") -> Iterator[Any]:
    for child in holder:
        if child.tag in PIECES:
            yield v1_rules.piece_of(child)
        elif child.tag in _RESPONSES:
            parts = list(_gapped(child, responses, own := f"[[{responses.index(child) + 1}]]"))
            at = parts.index(own) if own in parts else len(parts)
            yield from (" ", *parts[:at], " ", own, " ", *(each for each in parts[at:] if each != own))
        elif child.tag == "response_label":
            yield gap
        else:
            yield from _gapped(child, responses, gap)


def _labels(draft: Draft, response: Any) -> dict[str, str]:
    return {each.get("ident", ""): draft.entry(page_of(each.iter(*PIECES))) for each in response.iter("response_label")}


def _heading(draft: Draft, response: Any) -> str:
    return draft.entry(page_of(piece for each in response.iterfind("material") for piece in each.iter(*PIECES)))


def _single(key: Key, item: Any, response: Any, kind: str) -> Fields:
    name, cardinality = _name(response), response.get("rcardinality", "").lower()
    if not _is_choice(response):
        if kind in _ESSAYS or not (key.right(name) or kind):
            solutions = [each.getparent().get("ident", "") for each in item.iterfind("itemfeedback/solution")]
            return answers.essay(key.said(solutions))
        is_number = any(each.get("fibtype", "").lower() not in ("", "string") for each in response.iter("render_fib"))
        return key.entry(name, is_number=is_number or response.tag == "response_num" or kind.startswith("numeric"))
    if response.find("render_hotspot") is not None or response.find("render_slider") is not None:
        raise reasons.unknown_kind(next(response.iter("render_hotspot", "render_slider")).tag)
    labels = _labels(key.draft, response)
    if cardinality == "ordered":
        if sorted(key.right(name)) != sorted(labels):
            raise reasons.unreadable_key()
        return answers.ordering(labels[each] for each in key.right(name))
    keeps_order = any(each.get("shuffle", "").lower() == "no" for each in response.iter("render_choice"))
    return key.choice(name, labels, is_single=cardinality != "multiple", keeps_order=keeps_order)


def _named_blanks(key: Key, responses: Sequence[Any], prompt: str, *, has_menus: bool) -> Fields:
    """Canvas writes a blank as [name]. Of a typed blank it scores the first answer, and means them all."""
    blanks = []
    for n, response in enumerate(responses, 1):
        name, labels = _name(response), _labels(key.draft, response)
        marks = (f"[{each}]" for each in (name.removeprefix("response_"), _heading(key.draft, response)))
        mark = next((each for each in marks if each in prompt), None)
        # Brackets go in last, or the [1] of one blank would be found in the [[1]] of another.
        prompt = prompt.replace(mark, f"\0{n}\1", 1).replace(mark, "…") if mark else f"{prompt} \0{n}\1"
        ways = {each.get("answer_type") for each in response.iter("response_label")}
        if has_menus or ways & {"dropdown", "wordbank"}:
            blanks.append(key.blank(name, labels))
        else:
            known = [Answer(each.text.replace("*", "\\*"), 1, each.feedback) for each in key.offered(name, labels)]
            blanks.append(answers.blank(key.draft, known or key.typed(name), is_menu=False))
    return {"kind": "FILL_BLANK", "blanks": blanks, "prompt": prompt.replace("\0", "[[").replace("\1", "]]")}


def _is_matching(draft: Draft, responses: Sequence[Any]) -> bool:
    if not all(_is_choice(each) and each.find("material") is not None for each in responses):
        return False
    return len({frozenset(_labels(draft, each).values()) for each in responses}) == 1


def _matching(key: Key, responses: Sequence[Any]) -> Fields:
    pairs, offered = [], list[str]()
    for response in responses:
        labels, heading = _labels(key.draft, response), _heading(key.draft, response)
        right = [labels[each] for each in key.right(_name(response)) if each in labels]
        if not heading or len(set(right)) > 1:
            key.draft.lose(reasons.changed_marking() if heading else reasons.lost_entries())
        pairs.append((heading, "".join(right[:1])))
        offered += labels.values()
    return answers.matching(key.draft, pairs, offered)


def _categories(key: Key, responses: Sequence[Any]) -> Fields:
    """Each thing is matched with its category."""
    headings, pairs, things = [_heading(key.draft, each) for each in responses], [], set[str]()
    for heading, response in zip(headings, responses, strict=True):
        labels = _labels(key.draft, response)
        pairs += [(labels[each], heading) for each in key.right(_name(response)) if each in labels]
        things |= set(labels.values())
    if things - {thing for thing, _ in pairs}:
        key.draft.lose(reasons.lost_entries())
    return answers.matching(key.draft, pairs, headings)
