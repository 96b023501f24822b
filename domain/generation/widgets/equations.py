"""Finding equations in running text, and spelling them as the DSL's formulas are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.core.errors import Invalid
from domain.generation.questions import grammar
from domain.generation.widgets.plans import Variable
from domain.widgets import formulas

MAX_NAME_WORDS = 3

_LATEX = (
    (r"_\{(\w+)\}", r"_\1"),
    (r"\^\{([^{}]*)\}", r"^(\1)"),
    (r"\\sqrt\{([^{}]*)\}", r" sqrt(\1)"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\[()\[\]]|\$", " "),
    (r"\\(?:left|right)|\\(?=[a-z])", ""),
)
_SPELLINGS = str.maketrans(
    {
        "×": "*",
        "·": "*",
        "⋅": "*",
        "÷": "/",
        "−": "-",
        "–": "-",
        "²": "^2",
        "³": "^3",
        "π": " pi ",
        "½": "(1/2)",
        "√": " sqrt",
    }
)
_LEFT = re.compile(r"(?P<words>(?:[^\W\d_]\w* ){0,2}[^\W\d_]\w*)(?:\([^\W\d_]\))? ?=(?!=) ?")
_TOKEN = re.compile(r"(\s*)([0-9]+(?:[.,][0-9]+)?|[^\W\d_]\w*|[-+*/^()])")
_NUMBER = r"-?[0-9]{1,9}(?:[.,][0-9]{1,6})?"
# An amount with its unit, a function of something, or letters whose raised or lowered place was lost.
_NO_FORMULA = re.compile(
    rf"{_NUMBER}(?: ?[*x] ?10\^-?\d+)?(?: (?!pi)[^\W\d]{{1,3}}|k?m(?=/))(?:[/*^]-?\w{{1,3}})*(?![\w/*^]| ?[-+*/^])"
    r"|.{0,40}?(?<![^\W\d])[^\W\d] ?\([^\W\d]\)|[^\W\d] [^\W\d](?![\w^]| ?[-+*/^])"
)
_UNKNOWN_SIGN = re.compile(r"[%!'′]| ?[±|_{\[<>\u2190-\u22ff]")
_BUILT_IN = {*formulas.FUNCTIONS, "pi"}


class Equation(NamedTuple):
    name: str
    formula: str
    inputs: list[str]


def equations_in(text: str) -> Iterator[Equation]:
    """Only those solved for one name: "a² + b² = c²" says nothing of what to work out."""
    for pattern, replacement in _LATEX:
        text = re.sub(pattern, replacement, text)
    text = text.translate(_SPELLINGS)
    for found in _LEFT.finditer(text):
        words = found["words"].split()
        is_symbol = len(words[-1]) <= 2 or "_" in words[-1] or words[-1].isupper()
        while len(words) > 1 and (
            is_symbol or len(words[0]) < 3 or grammar.SMALL_WORDS & set(map(str.lower, words[:-1]))
        ):
            words.pop(0)
        name = "_".join(words)
        if re.search(r"[-+*/^=0-9?&] ?$", text[: found.end("words") - len(name)][-2:]):
            continue
        right = text[found.end() : found.end() + formulas.MAX_LENGTH]
        tokens = list(_tokens(right, has_symbols=len(name.partition("_")[0]) == 1))
        if not _NO_FORMULA.match(right) and (equation := _equation(name, tokens)):
            yield equation


def variable(name: str, text: str, wish: str) -> Variable:
    """With what the text says it stands for. Its range is the educator's, or else lies around the text's value."""
    own = rf"(?<![\w/^]){re.escape(name)}"
    said = re.search(
        rf"{own} (?:is|stands for|denotes|[—–-]) (?:the |its |an? |это )?([^\W\d_][^,.;:=\n]{{2,60}})", text
    )
    meaning = re.split(r" (?:and|и) ", said[1])[0] if said else name.replace("_", " ") * (len(name) > 2)
    label, unit = re.fullmatch(r"(.*?)(?: \(([^()]*)\)| (?:measured )?(?:in|в) (.*))?", meaning.strip()), ""
    if label:
        meaning, unit = label[1], label[2] or label[3] or ""
    described = name, grammar.capitalised(meaning), unit
    if limits := re.search(
        rf"{own} (?:\w+ )?(?:from|between|от) ({_NUMBER}) (?:to|and|до) ({_NUMBER})", f"{wish}\n{text}"
    ):
        least, most = sorted(map(_number, limits.groups()))
        return Variable(*described, least, most) if least < most else Variable(*described)
    given = re.search(rf"{own} ?[=≈] ?({_NUMBER})(?![0-9]|[.,][0-9]| ?[-+*/^×·(]|[^\W\d])", f"{wish}\n{text}")
    if given and (value := _number(given[1])):
        return Variable(*described, min(0, 2 * value), max(0, 2 * value), value)
    return Variable(*described)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _tokens(text: str, *, has_symbols: bool) -> Iterator[str]:
    """Up to where prose resumes, with the signs that are understood in "2πr" or "mc²" written out."""
    at, last, words = 0, "", 0
    held = ""  # a name of several words, while it may still grow
    while found := _TOKEN.match(text, at):
        space, token, at = found[1], found[2], found.end()
        is_name, follows_value = (
            token[0].isalpha(),
            bool(last) and last not in "+-*/^(" and last not in formulas.FUNCTIONS,
        )
        if token in ("x", "х") and follows_value and space and re.match(r" [\w(]", text[at:]):
            token, is_name = "*", False
        if is_name and follows_value and space and token not in _BUILT_IN and last != "pi":
            is_factor = len(token) == 1 and has_symbols and not re.match(r" [^\W\d]{2}", text[at:])
            if held and not has_symbols and words < MAX_NAME_WORDS and token.lower() not in grammar.SMALL_WORDS:
                held, words = f"{held}_{token}", words + 1
                continue
            if not is_factor:
                break
        if token == "(" and follows_value and space and re.match(r"[^\W\d]{3}|\w+\)", text[at:]):
            break  # a remark, a unit or the equation's number
        if held:
            yield held
        if follows_value and token not in "+-*/^)":
            yield "*"
        is_product = has_symbols and is_name and 1 < len(token) <= 3 and token.isalpha() and token not in _BUILT_IN
        held, words, last = token if is_name and not is_product else "", 1, token
        if not held:
            yield from "*".join(token) if is_product else [token.replace(",", ".")]
    if held:
        yield held
    if found is None and _UNKNOWN_SIGN.match(text, at):
        yield "?"  # so that it can't be parsed


def _equation(name: str, tokens: list[str]) -> Equation | None:
    """A formula that breaks off is refused, since a part of it would be another formula."""
    while tokens and tokens[-1] == ")" and tokens.count(")") > tokens.count("("):
        tokens.pop()
    inputs = list(dict.fromkeys(each for each in tokens if each[0].isalpha() and each not in _BUILT_IN))
    inputs = [each for each in inputs if each != "e" or "e ^" not in " ".join(tokens)]
    formula = re.sub(r"(?<=\() | (?=[)^])|(?<=\^) |(?<=\w) (?=\()", "", " ".join(tokens))
    try:
        tree = formulas.parse(formula, inputs)
    except Invalid:
        return None
    return Equation(name, formula, inputs) if inputs and isinstance(tree, list) and name not in inputs else None
