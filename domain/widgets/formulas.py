"""Arithmetic, read into a tree of plain data. Nothing is ever compiled or run; the browser walks the same tree."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from domain.core.errors import Invalid

MAX_LENGTH, MAX_DEPTH = 300, 40

Tree = float | str | list[Any]  # a number, a name, or an operation followed by its operands

CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan", "sqrt", "exp")},
    **{"floor": math.floor, "ceil": math.ceil, "round": lambda x: math.floor(x + 0.5), "abs": abs},
    **{"ln": math.log, "log": math.log10, "min": min, "max": max},
}
NAME = re.compile(r"[^\W\d_]\w*")

_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_SPELLINGS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "²": "2", "³": "3"})
_RAISED = re.compile("[²³]+")  # 10²³ is one power
_TOKEN = re.compile(rf"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)|(?P<name>{NAME.pattern})|\S")


def parse(formula: str, names: Collection[str]) -> Tree:
    """Numbers and names are swapped for placeholders first, so Python's grammar sees only operators and brackets."""
    atoms: dict[str, float | str] = {}

    def stand_in(token: re.Match[str]) -> str:
        if token.lastgroup is None:
            if token[0] not in "+-*/^(),":
                raise _unreadable()
            return token[0].replace("^", "**")
        atoms[key := f"a{len(atoms)}"] = float(token[0]) if token["number"] else token[0]
        return f" {key} "

    def tree(node: ast.expr, room: int) -> Tree:
        if not room:
            raise Invalid("This formula has too many steps. Work out a part of it as an earlier result.")
        match node:
            case ast.Name(key):
                return _atom(atoms[key], names)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return ["-" if isinstance(sign, ast.USub) else "+", 0.0, tree(operand, room - 1)]
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return [_SIGNS[type(sign)], tree(left, room - 1), tree(right, room - 1)]
            case ast.Call(ast.Name(key), operands, []) if atoms[key] in FUNCTIONS:
                if len(operands) == (2 if atoms[key] in ("min", "max") else 1):
                    return [atoms[key], *(tree(each, room - 1) for each in operands)]
        raise _unreadable()

    if len(formula) > MAX_LENGTH:
        raise Invalid("This is too long: the limit is {limit} characters.", limit=MAX_LENGTH)
    try:
        source = " ".join(_TOKEN.sub(stand_in, _RAISED.sub(r"^(\g<0>)", formula).translate(_SPELLINGS)).split())
        return tree(ast.parse(source, mode="eval").body, MAX_DEPTH)
    except (SyntaxError, RecursionError, MemoryError):
        raise _unreadable() from None


def value_of(tree: Tree, values: Mapping[str, float]) -> float:
    """NaN where it has none."""
    if not isinstance(tree, list):
        return values[tree] if isinstance(tree, str) else tree
    operands = [value_of(each, values) for each in tree[1:]]
    try:
        value = float((_OPERATIONS.get(tree[0]) or FUNCTIONS[tree[0]])(*operands))
    except (ArithmeticError, ValueError):
        return math.nan
    return value if all(map(math.isfinite, (value, *operands))) else math.nan


def _atom(atom: float | str, names: Collection[str]) -> Tree:
    if isinstance(atom, float) and not math.isfinite(atom):
        raise _unreadable()
    if isinstance(atom, float) or atom in names:
        return atom
    if atom not in CONSTANTS:
        raise Invalid("“{name}” is neither a slider nor an earlier result.", name=atom[:40])
    return CONSTANTS[atom]


def _unreadable() -> Invalid:
    return Invalid("This formula can't be read. Use numbers, names, + - * / ^, brackets, and functions as in sqrt(x).")
