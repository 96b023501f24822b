"""Cuts a GIFT file into questions, and hides the control characters that are meant as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from domain.exchange.collecting import MAX_LINE, MAX_TAGS
from domain.exchange.moodle import categories

# Noncharacters, which no text has, stand in for escaped characters while a question is taken apart.
_STAND_INS = {each: chr(0xFDD0 + n) for n, each in enumerate("\\:#={}~n")}
_HIDING = str.maketrans({each: _STAND_INS[each] for each in ":#={}~"})
_SHOWING = str.maketrans({stand_in: "\n" if each == "n" else each for each, stand_in in _STAND_INS.items()})
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_TYPED_FORMULA = re.compile(r"(?<!\\)\\\((?:(?!\\\().)+?\\\)|\$\$[^$\n]+\$\$")
_LATEX_N = re.compile(r"(?<!\\)\\(?=n(?:e|eq|eg|u|abla|ot|otin|mid|leq|geq)(?![a-zA-Z]))")
_SIGN = re.compile(
    r"\{\s*+(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*+[#}]|[0-9]{0,4}:[A-Z_]+:)|^::[^\n]{0,300}::|^\$CATEGORY:", re.I | re.M
)
_TAG = re.compile(r"\[tag:((?>(?:\\\]|(?!\[tag:)[^\]])+))\]")
_ONLY_A_NAME = re.compile(r"::(?:(?!::).)*::")


@dataclass
class Block:
    line: int
    tags: list[str]
    lines: list[str] = field(default_factory=list)
    depth: int = 0
    has_braces: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line)
        self.depth += line.count("{") - line.count("}")
        self.has_braces |= "{" in line


def signs_in(text: str) -> int:
    return sum(1 for _ in _SIGN.finditer(text))


def shown(text: str) -> str:
    return text.translate(_SHOWING).strip()


def blocks_of(text: str) -> Iterator[Block]:
    """A blank line ends a question, unless what follows can only be the rest of it."""
    block: Block | None = None
    category: list[str] = []
    tags: list[str] = []
    follows_gap = False
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if not (bare := line.strip()):
            follows_gap = True
        elif bare.startswith("//"):
            tags += [each.replace("\\]", "]") for each in _TAG.findall(bare)]
        elif bare.upper().startswith("$CATEGORY:"):
            category, follows_gap = _category(bare.partition(":")[2]), True
        else:
            if block and _has_ended(block, bare, follows_gap, lines[at + 1 : at + 2]):
                yield block
                block = None
            block = block or Block(at + 1, list(category))
            block.add(_hidden(line.rstrip()))
            block.tags += tags
            tags, follows_gap = [], False
    if block:
        yield block


def _category(path: str) -> list[str]:
    """Every question below gets a copy. One tag more than it can keep is enough for it to report the loss."""
    return list(dict.fromkeys(tag[:MAX_LINE] for tag in categories.tags_of(path)))[: MAX_TAGS + 1]


def _has_ended(block: Block, line: str, follows_gap: bool, ahead: list[str]) -> bool:
    if line.startswith("::"):
        return follows_gap or block.has_braces
    if block.depth > 0:
        return follows_gap and line[0] not in "=~#}"
    if not block.has_braces:
        is_name = len(block.lines) == 1 and _ONLY_A_NAME.fullmatch(block.lines[0].strip())
        return follows_gap and not (line.startswith("{") or is_name)
    asks_again = "{" in _hidden(line) or "".join(ahead).lstrip().startswith("{")
    return follows_gap or (block.lines[-1].endswith("}") and asks_again)


def _hidden(line: str) -> str:
    return _ESCAPE.sub(lambda found: _STAND_INS[found[1]], _TYPED_FORMULA.sub(_formula, line))


def _formula(found: re.Match[str]) -> str:
    """People type LaTeX without escaping it. Answers that stand inside a formula are left in sight."""
    latex = found[0]
    if re.search(r"(?<!\\)\{[=~#]", latex) or (latex.startswith("$") and not re.search(r"[\\^_]", latex)):
        return latex
    return _ESCAPE.sub(lambda escape: _STAND_INS[escape[1]], _LATEX_N.sub(r"\\\\", latex)).translate(_HIDING)
