import pytest

from tests.exchange.files import credits, losses, only, pairs, read, refused

AIKEN = "Что вызывает приливы на Земле?\nA) Ветер\nB) Притяжение Луны\nANSWER: B\n\nWhich is a star?\nA. Sun\nB. Mars\nANSWER: A\n"
GIFT = "// tides\n::Приливы:: Что вызывает приливы на Земле? {\n=Притяжение Луны # Верно\n~Ветер\n}\n\nThe Sun is a star. {T}\n"
SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "cp1251": lambda text: text.encode("cp1251"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "indented": lambda text: text.replace("\n", "\n  ").encode(),
    "hard spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "double-spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").encode(),
    "lower-case keys": lambda text: text.replace("B)", "b)").replace("ANSWER: B", "Answer: b").replace("{T}", "{t}"),
    "cyrillic letters": lambda text: text.replace("A)", "А)").replace("ANSWER: B", "Ответ: В"),
}


def summary(batch):
    return [(q.kind, q.name, q.prompt, credits(getattr(q, "options", []))) for q in batch.questions], batch.problems


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("text", [AIKEN, GIFT], ids=["aiken", "gift"])
def test_a_file_reads_the_same_however_it_was_saved(text, saving):
    batch = read(SAVINGS[saving](text))
    assert credits(batch.questions[0].options) == {"Ветер": 0, "Притяжение Луны": 1}
    assert summary(batch) == summary(read(text))


def test_a_broken_aiken_question_is_named_by_its_line_and_the_rest_import():
    batch = read(
        "No key?\nA) x\nB) y\n\nE. coli is a:\nA) germ\nof a kind\nB) plant\nANSWER: A\n\nWrong key?\nA) x\nB) y\nANSWER: D\n"
        "Which two?\nA) x\nB) y\nC) z\nANSWER: A, C\nCut short?\nA) x"
    )
    assert [(q.kind, q.prompt, credits(q.options)) for q in batch.questions] == [
        ("SINGLE_CHOICE", "E. coli is a:", {"germ\nof a kind": 1, "plant": 0}),
        ("MULTIPLE_CHOICE", "Which two?", {"x": 1, "y": 0, "z": 1}),
    ]
    assert [each[:2] for each in refused(batch)] == [("No key?", 1), ("Wrong key?", 11), ("Cut short?", 20)]


def test_a_broken_gift_question_is_named_by_its_line_and_the_rest_import():
    batch = read(
        "::Open:: Two? {=2 ~3\n\nFine. {T}\n\nOnly words.\n\n::None:: Pick {~a ~b}\n\nHow many? {#many}\n\nLast {}"
    )
    assert [each.prompt for each in batch.questions] == ["Fine.", "Last"]
    assert [each[:2] for each in refused(batch)] == [("Open", 1), ("Only words.", 5), ("None", 7), ("How many?", 9)]


def test_gift_weights_feedback_categories_and_tags_carry_over():
    question = only("$CATEGORY: $course$/top/Sea//Air/Tides\n\n// [tag:easy]\nPick {=a#Yes ~%50%b#Half ~c ####Because}")
    assert [(o.credit, o.feedback) for o in question.options] == [(1, "Yes"), (0.5, "Half"), (0, "")]
    assert (question.explanation, question.tags) == ("Because", ["Sea/Air", "Tides", "easy"])


@pytest.mark.parametrize(
    ("key", "ranges"),
    [
        ("3.14:0.01", [(3.14, 0.01, 1)]),
        ("0,5", [(0.5, 0, 1)]),
        ("0.1..0.3", [(0.2, 0.1, 1)]),
        ("-5…-1", [(-3, 2, 1)]),
        ("=1822:0 =%50%1822:2", [(1822, 0, 1), (1822, 2, 0.5)]),
    ],
)
def test_gift_numbers(key, ranges):
    assert [(r.value, r.tolerance, r.credit) for r in only(f"How much? {{#{key}}}").ranges] == ranges


def test_a_number_that_reads_two_ways_is_not_guessed():
    assert "two ways" in refused(read("How far? {#1,500}"))[0][2]


def test_gift_matching_missing_words_and_several_blanks():
    assert pairs(only("Match {=cat -> кот =dog → пёс = -> кит}")) == {"cat": "кот", "dog": "пёс"}
    assert only("The {=Moon ~wind} lifts the sea.").prompt == "The _____ lifts the sea."
    blanks = only("The {=Moon ~wind} lifts it {#2} times a {=day}.")
    assert (blanks.prompt, [each.is_menu for each in blanks.blanks]) == (
        "The [[1]] lifts it [[2]] times a [[3]].",
        [True, False, False],
    )


def test_latex_and_equals_signs_survive_without_escapes():
    question = only("Is \\(\\frac{a}{b} \\ne \\nu\\) or $$x^{2}$$? {\n=\\(x=1\\)\n~2+2=5\n}")
    assert question.prompt == r"Is \(\frac{a}{b} \ne \nu\) or \(x^{2}\)?"
    assert credits(question.options) == {r"\(x=1\)": 1, "2+2=5": 0}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("[html]<p>H<sub>2</sub>O &amp; a<b</p><ol><li>one</li><li>two</li></ol>", "H₂O & a<b\n1. one\n2. two"),
        ("[html]<table><tr><td>a</td><td><p>b</p></td></tr></table><script>x()</script>", "a | b"),
        ("[html]<math><mfrac><mn>1</mn><msqrt><mi>x</mi></msqrt></mfrac></math>", r"\(\frac{1}{\sqrt{x}}\)"),
        ("[markdown]**Bold** and \\(a_1 * b_2 * c\\)", r"Bold and \(a_1 * b_2 * c\)"),
        ("[plain]<b>x</b> &amp;", "<b>x</b> &amp;"),
        ("What does <p> do in x&param?", "What does <p> do in x&param?"),
    ],
)
def test_markup_becomes_plain_text(source, text):
    assert only(f"{source} {{}}").prompt == text


def test_a_picture_on_the_web_is_not_fetched_and_leaves_its_address():
    batch = read('[html]What is <img src\\="https\\://example.org/a.png" alt\\="this">? {}')
    assert batch.questions[0].prompt == "What is this (https://example.org/a.png) ?"
    assert (len(losses(batch)), batch.pictures) == (1, {})
