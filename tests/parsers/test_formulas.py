import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.core.errors import Invalid
from domain.widgets import formulas
from tests.parsers.seeded import examples, share_accepted

NAMES = ["v", "время", "lambda", "a0"]  # one of Python's keywords, and one of the parser's own stand-ins
VALUES = st.fixed_dictionaries(dict.fromkeys(NAMES, st.integers(-40, 40).map(lambda each: each / 4)))
ATOMS = st.sampled_from([*NAMES, "pi", "e", "0.0", "2.", ".5", "3.25", "1e2", "1E-2"])
PYTHONS = {name: getattr(math, name) for name in ("sin", "cos", "atan", "asin", "sqrt", "exp")}
PYTHONS |= {"ln": math.log, "log": math.log10, "floor": lambda x: float(math.floor(x))}


def around(inner):
    """Few brackets, so that precedence decides."""
    return st.one_of(
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*/^"), inner),
        st.builds(str.format, st.sampled_from(["-{}", "({})", "+{}"]), inner),
        st.builds("{}({})".format, st.sampled_from(list(PYTHONS)), inner),
        st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner),
    )


FORMULAS = st.recursive(ATOMS, around, max_leaves=6)
TREES = st.recursive(
    st.sampled_from(NAMES) | st.floats(min_value=0, allow_infinity=False).map(abs),
    lambda inner: st.tuples(st.sampled_from([*"+-*/^", "min"]), inner, inner).map(list),
    max_leaves=6,
)


def value(formula, values):
    return formulas.value_of(formulas.parse(formula, values), values)


def by_python(formula, values):
    names = PYTHONS | values | {"pi": math.pi, "e": math.e, "keyword": values["lambda"]}
    try:
        found = eval(formula.replace("^", "**").replace("lambda", "keyword"), names)
    except (ArithmeticError, ValueError, TypeError):
        return math.nan
    return found if isinstance(found, float) and math.isfinite(found) else math.nan


def written(tree):
    if not isinstance(tree, list):
        return str(tree)
    sign, left, right = tree[0], *map(written, tree[1:])
    return f"min({left},{right})" if sign == "min" else f"({left}{sign}{right})"


@examples(200)
@given(FORMULAS, VALUES)
def test_a_formula_agrees_with_pythons_arithmetic(formula, values):
    assert value(formula, values) == pytest.approx(by_python(formula, values), nan_ok=True)


@examples(60)
@given(TREES)
def test_a_tree_comes_back_from_its_text(tree):
    assert formulas.parse(written(tree), NAMES) == tree


@examples(60)
@given(FORMULAS, st.sampled_from(["", "\n", "\xa0\t"]))
def test_spaces_and_typeset_signs_change_nothing(formula, space):
    typeset = formula.replace("pi", "π").translate(str.maketrans({"*": "×", "/": "÷", "-": "−", " ": space}))
    assert formulas.parse(typeset, NAMES) == formulas.parse(formula, NAMES)


def test_a_damaged_formula_is_read_or_refused_in_a_sentence():
    assert 0.1 < share_accepted("Formulas", 4000) < 0.9


def test_raised_digits_are_one_power():
    assert [value(each, {"v": 2}) for each in ("10²³", "v³²", "-v²")] == pytest.approx([1e23, 2**32, -4])
    with pytest.raises(Invalid, match="can't be read"):
        formulas.parse("v²3", ["v"])


def test_a_slider_may_have_pi_in_its_name():
    assert value("π + Δπ + pi", {"π": 1, "Δπ": 2}) == 3 + math.pi


def test_a_long_chain_is_told_that_it_is_too_long():
    assert value("+".join("1" * 40), {}) == 40
    with pytest.raises(Invalid, match="too many steps"):
        formulas.parse("+".join("1" * 41), [])
