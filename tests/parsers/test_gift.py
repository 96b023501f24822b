import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.exchange import markup
from domain.exchange.collecting import MAX_TAGS
from domain.exchange.gift.blocks import blocks_of
from tests.exchange.files import losses, only, read, refused
from tests.parsers.seeded import examples, share_accepted

# Every control character of the format, but no backslash before a bracket, which would be LaTeX.
WORDS = st.sampled_from([*"{}=~#:%aя7<&", "\\a", "\\n", "//", "::", "####", "->", "T", "[tag:x]", "a b"])
TEXTS = st.lists(WORDS, max_size=6).map(lambda words: "x" + "".join(words))
NUMBERS = st.integers(-(10**7), 10**7).map(lambda each: Decimal(each) / 1000)
GOOD = ["Flat? {F}", "::Two:: Pick {\n=a\n~b\n}", "Sum? {#2:0.5}", "Match {=a -> 1 =b -> 2}", "Explain. {}"]
BAD = ["Only words.", "Open {=a ~b", "Keyless {~a ~b}", "Sum? {#two}", "Stray } {T}"]


def escaped(text):
    return re.sub(r"[\\{}=~#:]", r"\\\g<0>", text)


@examples(80)
@given(TEXTS, TEXTS, st.lists(TEXTS, min_size=2, max_size=4, unique=True), st.sampled_from(["", " ", "\n", "\r\n\t"]))
def test_escaped_text_comes_back_as_it_was_typed(name, prompt, options, gap):
    key = gap.join(f"{'~' if at else '='}{escaped(text)}#{escaped(text)}!" for at, text in enumerate(options))
    question = only(f"::{escaped(name)}::[plain]{escaped(prompt)}{{{gap}{key}{gap}}}")
    assert (question.name, question.prompt) == (name, prompt)
    assert [(each.text, each.credit, each.feedback) for each in question.options] == [
        (text, not at, f"{text}!") for at, text in enumerate(options)
    ]


@examples(60)
@given(NUMBERS, NUMBERS)
def test_a_range_is_the_same_as_its_middle_with_a_tolerance(one, other):
    middle, tolerance = (one + other) / 2, abs(one - other) / 2
    for key in (f"{one}..{other}", f"{middle}:{tolerance}"):
        (found,) = only(f"How far? {{#{key}}}").ranges
        assert (found.value, found.tolerance) == (float(middle), float(tolerance))


@examples(60)
@given(st.lists(st.sampled_from(GOOD + BAD), max_size=8), st.sampled_from(["\n\n", "\n\n\n", "\n\n// a {comment\n"]))
def test_a_broken_question_costs_only_itself_and_is_named_by_its_line(blocks, gap):
    blocks = [GOOD[0], *blocks]
    batch = read(gap.join(blocks))
    assert [each.prompt for each in batch.questions] == [only(each).prompt for each in blocks if each in GOOD]
    lines = [gap.join([*blocks[:at], ""]).count("\n") + 1 for at, each in enumerate(blocks) if each in BAD]
    assert [line for _, line, _ in refused(batch)] == lines


def test_a_damaged_file_is_read_or_refused_in_a_sentence():
    assert 0.1 < share_accepted("GIFT", 400) < 0.9


def test_a_latex_line_break_opens_no_formula():
    """If it did, each of a long run of them would search all the rest for an end."""
    assert only(r"[plain]a \\\\[2mm] b \\] {T}").prompt == r"a \\[2mm] b \]"
    assert only(r"[plain]a \\[x\\] {T}").prompt == r"a \(x\)"


def test_a_long_category_is_not_copied_into_every_question():
    text = "$CATEGORY: " + "/".join(f"a/t{number}" for number in range(100)) + "\n\nFlat? {F}"
    assert [len(each.tags) for each in blocks_of(text)] == [MAX_TAGS + 1]
    batch = read(text)
    assert batch.questions[0].tags == ["a", *(f"t{number}" for number in range(MAX_TAGS - 1))]
    assert losses(batch) == ["Only its first 20 tags were kept."]


@pytest.mark.parametrize("margin", ["", "> "])
def test_a_small_text_cannot_ask_for_a_vast_table(margin):
    def asking(row):
        return "\n".join(["[markdown]Is it?", *(margin + each for each in ["|a" * 40, "|-" * 40, *[row] * 40]), "{T}"])

    assert [reason for _, _, reason in refused(read(asking("b")))] == [str(markup.too_intricate())]
    assert only(asking("|b" * 40)).prompt.count("b") == 40 * 40
