"""MathML as a line of text."""

from lxml.html import HtmlElement

from jobs.reading.punctuation import lowered, raised


def linear(element: HtmlElement) -> str:
    parts = [linear(child) for child in element if not str(child.tag).startswith("annotation")]
    match element.tag, parts:
        case _, []:
            return str(element.text or "").strip()
        case "msup", [base, power]:
            return base + raised(power)
        case "msub", [base, index]:
            return base + lowered(index)
        case "msubsup", [base, index, power]:
            return base + lowered(index) + raised(power)
        case "mfrac", [above, below]:
            return f"{_bound(above)}/{_bound(below)}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_bound(base)}"
        case "msqrt", _:
            return f"√{_bound(''.join(parts))}"
        case "mtable" | "mtr" | "munder" | "mover" | "munderover", _:
            return " ".join(parts)
    return "".join(parts)


def _bound(text: str) -> str:
    return text if text.isdigit() or len(text) == 1 else f"({text})"
