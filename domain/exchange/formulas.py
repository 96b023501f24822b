"""MathML as LaTeX, for the elements that school algebra needs."""

import re
from typing import Any

_SHAPES = {
    ("mfrac", 2): r"\frac{%s}{%s}",
    ("msup", 2): "{%s}^{%s}",
    ("msub", 2): "{%s}_{%s}",
    ("msubsup", 3): "{%s}_{%s}^{%s}",
    ("munderover", 3): "{%s}_{%s}^{%s}",
}


def latex_of(math: Any) -> str | None:
    """None if it has an element that would be misread."""
    for note in math.iter("annotation"):
        if "tex" in note.get("encoding", "").lower().replace("text", "") and note.text:
            return str(note.text).strip()
    return _written(math)


def _written(element: Any) -> str | None:
    tag, text = element.tag, re.sub(r"[{}%#&$_]", r"\\\g<0>", (element.text or "").strip())
    children = [each for each in element if isinstance(each.tag, str) and not each.tag.startswith("annotation")]
    parts = [part for each in children if (part := _written(each)) is not None]
    if len(parts) < len(children):
        return None
    if shape := _SHAPES.get((tag, len(parts))):
        return shape % tuple(parts)
    match tag:
        case "mi" | "mn" | "mo" | "mspace":
            return re.sub("[\u2061-\u2064]", "", text)  # invisible operators
        case "mtext":
            return rf"\text{{{text}}}"
        case "math" | "mrow" | "mstyle" | "semantics" | "mpadded":
            return " ".join(filter(None, parts))
        case "msqrt":
            return rf"\sqrt{{{' '.join(parts)}}}"
        case "mroot" if len(parts) == 2:
            return rf"\sqrt[{parts[1]}]{{{parts[0]}}}"
        case "mfenced" if element.get("open", "(") == "(" and element.get("close", ")") == ")":
            return f"({', '.join(parts)})"
    return None
