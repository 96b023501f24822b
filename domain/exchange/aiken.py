"""Aiken: a question, its lettered options, and a line that names the right letter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, pairwise

from domain.core.errors import Invalid
from domain.exchange import answers
from domain.exchange.answers import Answer
from domain.exchange.collecting import Collector, Draft, Fields

_OPTION = re.compile(r"\(?([^\W\d_])\s?[.):]\s*(.*)")
_KEY = re.compile(r"(?:(?:correct |правильный )?(?:answers?|ответы?)\s*[:：=]|answer\s(?=\w\W*$))\s*(.*)", re.I)
_KEY_LINE = re.compile(rf"^[^\S\n]*+{_KEY.pattern}", re.IGNORECASE | re.MULTILINE)
_FIRST_OPTION = re.compile(r"^[^\S\n]*+\(?[aа]\s?[.):]", re.IGNORECASE | re.MULTILINE)
_ALIKE = str.maketrans("АВСЕ", "ABCE")  # Cyrillic letters that are typed for Latin ones


@dataclass
class _Block:
    line: int
    prompt: list[str]
    options: list[tuple[str, list[str]]] = field(default_factory=list)
    key: str | None = None


def signs_in(text: str) -> int:
    return len(_KEY_LINE.findall(text)) if _FIRST_OPTION.search(text) else 0


def read(collector: Collector, text: str, limit: int) -> None:
    blocks = list(islice(_blocks(text), limit + 1))
    collector.expect(len(blocks))
    for block in blocks:
        collector.add(partial(_question, block), "", block.line)


def _blocks(text: str) -> Iterator[_Block]:
    block: _Block | None = None
    loose: list[tuple[int, str]] = []  # the rest of the last option, or the start of the next question
    lines = [(number, each.rstrip()) for number, each in enumerate(text.split("\n"), 1) if each.strip()]
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        bare = line.strip()
        option, key = _OPTION.fullmatch(bare), _KEY.fullmatch(bare)
        is_first = bool(_FIRST_OPTION.match(bare))
        if _FIRST_OPTION.match(following) and not is_first:  # a question may begin “E. coli”
            option = None
        if block is None:
            block = _Block(number, [bare])
        elif not key and not (option and (is_first or block.options)):
            if block.options:
                loose.append((number, bare))
            else:
                block.prompt.append(line)
        else:
            if is_first and loose:  # the question before had no key
                yield block
                block = _Block(loose[0][0], [each for _, each in loose])
            elif loose:
                block.options[-1][1].extend(each for _, each in loose)
            loose = []
            if key:
                block.key = key[1]
                yield block
                block = None
            elif option:
                block.options.append((_letter(option[1]), [option[2]]))
    if block:
        yield block


def _letter(text: str) -> str:
    return text.upper().translate(_ALIKE)


def _question(block: _Block, draft: Draft) -> Fields:
    draft.opening = prompt = "\n".join(block.prompt)
    letters = [letter for letter, _ in block.options]
    if len(letters) < 2 or len(set(letters)) < len(letters):
        raise Invalid("Give it two or more options, each on its own line with its own letter: A), B) and so on.")
    if not block.key:
        raise Invalid("End it with a line such as “ANSWER: B”.")
    named = re.match(r"\(?\w\b(?:(?:\s*[,;&]\s*|\s+and\s+|\s+и\s+|\s+(?=\w(?:\s\w)*$))\w\b)*", block.key[:200])
    right = {_letter(each) for each in re.findall(r"\b\w\b", named[0].replace(" и ", ","))} if named else set()
    if not right or right - set(letters):
        raise Invalid("Its answer, “{text}”, isn't the letter of one of its options.", text=block.key[:80])
    options = [Answer("\n".join(lines).strip(), float(letter in right)) for letter, lines in block.options]
    return {"prompt": prompt} | answers.choice(draft, options, is_single=len(right) == 1)
