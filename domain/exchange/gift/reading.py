"""A GIFT question. Its kind follows from its answers, by Moodle's rules."""

import re
from functools import partial
from itertools import islice
from typing import Any

from domain.core.errors import Invalid
from domain.exchange import answers, markup, reasons
from domain.exchange.answers import Answer
from domain.exchange.collecting import Collector, Draft, Fields
from domain.exchange.gift.blocks import blocks_of, shown
from domain.exchange.moodle import cloze_reading

GAP = "_____"

_NAME = re.compile(r"\s*::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%\s?([-−]?[0-9]+(?:[.,][0-9]*)?)\s?%")
_TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_ARROW = re.compile("->|→|–>")  # word processors redraw it


def read(collector: Collector, text: str, limit: int) -> None:
    blocks = list(islice(blocks_of(text), limit + 1))
    collector.expect(len(blocks))
    sources = ["\n".join(block.lines) for block in blocks]
    markup.check_markdown_size(each for each in sources if "[markdown]" in each.lower())
    for block, source in zip(blocks, sources, strict=True):
        name, body = (shown(found[1]), source[found.end() :]) if (found := _NAME.match(source)) else ("", source)
        collector.add(partial(_question, body), name, block.line, block.tags)


def _question(source: str, draft: Draft) -> Fields:
    source, format = _formatted(source, "auto")
    pieces = re.split(r"\{([^{}]*)\}", source)
    texts, keys = pieces[::2], pieces[1::2]
    draft.opening = shown(texts[0].partition("{")[0])
    if cloze_reading.OPENING.search(source):
        return cloze_reading.question(draft, shown(source), format)
    if any("{" in each or "}" in each for each in texts):
        raise cloze_reading.unclosed()
    if not keys:
        raise reasons.not_a_question()
    answers.within_limit(len(keys))
    explanation = "\n".join(draft.words(_parsed(key.partition("####")[2], format)) for key in keys)
    keys = [key.partition("####")[0].strip() for key in keys]
    if len(keys) > 1:
        fields = {"kind": "FILL_BLANK", "blanks": [_blank(draft, key, format) for key in keys]}
        prompt = "".join(f"{text}[[{n}]]" for n, text in enumerate(texts[:-1], 1)) + texts[-1]
    else:
        fields = _key(draft, keys[0], format)
        has_gap = texts[1].strip() and fields["kind"] not in ("TRUE_FALSE", "ESSAY", "MATCHING")
        prompt = (GAP if has_gap else "").join(texts)
    return fields | {"prompt": draft.prompt(markup.parsed(shown(prompt), format)), "explanation": explanation}


def _key(draft: Draft, key: str, format: str) -> Fields:
    truth, *feedback = key.split("#", 2)
    if not key:
        return answers.essay()
    if key.startswith("#"):
        return answers.numeric(draft, _numbers(draft, key[1:], format))
    if (is_true := _TRUTH.get(truth.strip().upper())) is not None:
        if_wrong, if_right, *_ = [*(draft.words(_parsed(each, format)) for each in feedback), "", ""]
        return answers.true_false(draft, is_true, if_right, if_wrong)
    entries = _entries(key)
    signs = {sign for sign, _ in entries}
    if "~" in signs:
        options = [_answer(draft, *each, format) for each in entries]
        return answers.choice(draft, options, is_single="=" in signs)
    if len(entries) > 1 and any(_ARROW.search(text.partition("#")[0]) for _, text in entries):
        return answers.matching(draft, [_pair(draft, text, format) for _, text in entries])
    return answers.short_answer(draft, [_answer(draft, *each, format, is_typed=True) for each in entries])


def _blank(draft: Draft, key: str, format: str) -> Fields:
    if key.startswith("#"):
        return answers.blank(draft, _numbers(draft, key[1:], format), is_menu=False)
    if not key.startswith(("=", "~")):
        raise cloze_reading.unclosed()
    entries = _entries(key)
    is_menu = any(sign == "~" for sign, _ in entries)
    known = [_answer(draft, *each, format, is_typed=not is_menu) for each in entries]
    return answers.blank(draft, known, is_menu=is_menu)


def _entries(key: str) -> list[tuple[str, str]]:
    """Each answer's sign and text. Where every answer has a line, the = in “2+2=4” starts no other."""
    has_lines = len(re.findall(r"(?m)^[ \t]*+[=~]", key)) > 1
    first, *rest = re.split(r"(?m)(?:^[ \t]*+|(?<=[ \t])(?=[=~]\S))([=~])" if has_lines else "([=~])", key)
    answers.within_limit(len(rest) // 2)
    entries = list(zip(rest[::2], rest[1::2], strict=True))
    unsigned = "~" if "~" in rest[::2] else "="
    return [(unsigned, first), *entries] if first.strip() else entries


def _answer(draft: Draft, sign: str, source: str, format: str, *, is_typed: bool = False) -> Answer:
    credit = float(sign == "=")
    if weight := _WEIGHT.match(source):
        credit, source = answers.number(weight[1].replace(",", ".")) / 100, source[weight.end() :]
    text, _, feedback = source.partition("#")
    text = shown(_formatted(text, format)[0]) if is_typed else draft.entry(_parsed(text, format))
    return Answer(text, credit, draft.words(_parsed(feedback, format)))


def _numbers(draft: Draft, key: str, format: str) -> list[Answer]:
    found = []
    for sign, source in _entries(key if key.lstrip().startswith(("=", "~")) else f"={key}"):
        answer = _answer(draft, sign, source, format, is_typed=True)
        if answer.text in ("", "*"):
            found.append(Answer("*", answer.credit, answer.feedback))
            continue
        low, dots, high = answer.text.replace("…", "..").partition("..")
        middle, _, margin = answer.text.partition(":")
        value, tolerance = (
            answers.between(answers.number(low), answers.number(high))
            if dots
            else (answers.number(middle), answers.number(margin, 0))
        )
        found.append(Answer(answers.spelled(value), answer.credit, answer.feedback, tolerance))
    return found


def _pair(draft: Draft, source: str, format: str) -> tuple[str, str]:
    sides = source.split("->", 1) if "->" in source else _ARROW.split(source, 1)
    if len(sides) < 2:
        raise Invalid("“{text}” has no match. Write each pair as “=item -> match”.", text=shown(source)[:80])
    return draft.entry(_parsed(sides[0], format)), draft.entry(markup.parsed(shown(sides[1])))


def _formatted(source: str, format: str) -> tuple[str, str]:
    return (source[found.end() :], found[1].lower()) if (found := _FORMAT.match(source)) else (source, format)


def _parsed(source: str, format: str) -> Any:
    source, format = _formatted(source, format)
    return markup.parsed(shown(source), format)
