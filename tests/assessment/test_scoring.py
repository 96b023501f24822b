import random

import pytest

from domain.core.errors import Invalid
from domain.items import checks, kinds, scoring, typed
from domain.items.presenting import Sheet
from domain.items.scoring import Response
from tests.exchange import random_questions
from tests.support.quizzes import choice

LISTS = ("options", "targets", "slots", "spots", "ranges")


def share(content, **response):
    return scoring.mark(checks.checked(content), Response(**response)).share


def rearranged(rng, question):
    """As its author might have listed its parts."""
    twin = question.model_copy(deep=True)
    for holder in (twin, *getattr(twin, "blanks", ())):
        for name in LISTS:
            rng.shuffle(getattr(holder, name, []))
    return twin


def by_text(question, view, response):
    """The same answer, as a student would give it who knows only the texts on their sheet."""
    shown = [
        *view.get("options", ()),
        *view.get("slots", ()),
        *(o for b in view.get("blanks", ()) for o in b["options"]),
    ]
    own = {each.id: each for each in kinds.choices_of(question)}

    def alias(key, among=shown):
        part = own[key]
        return next(e["id"] for e in among if (e["text"], e.get("x"), e.get("y")) == (part.text, *place(part)))

    def place(part):
        return getattr(part, "x", None), getattr(part, "y", None)

    if "blanks" in view:
        menus = {each["id"]: each["options"] for each in view["blanks"]}
        pairs = {key: alias(each, menus[key]) if menus[key] else each for key, each in response.pairs.items()}
    else:
        pairs = {alias(key, view["slots"]): alias(each, view["options"]) for key, each in response.pairs.items()}
    return response.model_copy(update={"option_ids": list(map(alias, response.option_ids)), "pairs": pairs})


@pytest.mark.parametrize("kind", kinds.QuestionKind)
def test_no_shuffle_changes_a_score(kind):
    seen = set()
    for seed in range(150):
        rng = random.Random(seed)
        question = random_questions.question(rng, kind)
        response = random_questions.response(rng, question)
        expected = scoring.mark(question, response).share
        seen.add(expected)
        for _ in range(4):
            sheet = Sheet(rearranged(rng, question), str(rng.random()), shuffles=rng.random() < 0.8)
            given = sheet.inward(by_text(question, sheet.view(), response))
            assert scoring.mark(sheet.question, given).share == pytest.approx(expected), f"seed {seed}"
    assert len(seen) > 1


@pytest.mark.parametrize("kind", sorted(set(kinds.QuestionKind) - {"ESSAY"}))
def test_a_key_earns_everything_and_no_answer_nothing(kind):
    for seed in range(100):
        question = random_questions.question(random.Random(seed), kind)
        assert scoring.mark(question, scoring.key_of(question)).share == pytest.approx(1), f"seed {seed}"
        assert scoring.mark(question, Response()).share == 0


def test_neither_an_options_id_nor_its_place_tells_whether_it_is_right():
    views = [Sheet(checks.checked(choice()), str(seed)).view()["options"] for seed in range(300)]
    places = [[each["text"] for each in view].index("Red") for view in views]
    assert all(70 < places.count(at) < 130 for at in range(3))
    assert len({each["id"] for view in views for each in view}) == 900


@pytest.mark.parametrize("response", [{"option_ids": ["o0"]}, {"option_ids": ["Red"]}, {"text": "Red"}])
def test_an_option_is_named_only_by_the_id_on_the_sheet(response):
    with pytest.raises(Invalid):
        Sheet(checks.checked(choice()), "seed").inward(Response(**response))


@pytest.mark.parametrize(
    ("typed", "earned"),
    [("1.5", 1), (" 1,5 ", 1), ("1,50 M", 1), ("3/2", 1), ("1½", 1), ("15e-1", 1), ("1.6", 0.5), ("15", 0), ("x", 0)],
)
def test_a_number_may_be_written_in_many_ways(typed, earned):
    ranges = [{"value": 1.5}, {"value": 1.5, "tolerance": 0.1, "credit": 0.5}]
    assert share({"kind": "NUMERIC", "prompt": "Depth?", "ranges": ranges, "unit": "m"}, text=typed) == earned


@pytest.mark.parametrize(
    ("key", "typed", "earned"),
    [
        ("Bow line", "  BOW   LINE. ", 1),
        ("Bow line", "bowline", 1),
        ("ёлка", "Елка", 1),
        ("0.5", "0,5", 1),
        ("reef*", "Reef knot", 1),
        ("Bow line", "stern line", 0),
    ],
)
def test_typed_words_forgive_case_and_spacing(key, typed, earned):
    assert share({"kind": "SHORT_ANSWER", "prompt": "?", "options": [{"text": key, "credit": 1}]}, text=typed) == earned


def test_partial_credit():
    options = [{"id": name, "text": name, "credit": int(name in "ab")} for name in "abcd"]
    several = {"kind": "MULTIPLE_CHOICE", "prompt": "?", "options": options}
    assert [share(several, option_ids=list(each)) for each in ("ab", "a", "abc", "abcd", "c")] == [1, 0.5, 0.5, 0, 0]
    steps = {"kind": "ORDERING", "prompt": "?", "steps": [{"id": name, "text": name} for name in "abcde"]}
    assert [share(steps, option_ids=list(each)) for each in ("abcde", "eabcd", "edcba")] == [1, 0.75, 0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (choice(prompt=" "), "Write the question"),
        (choice(wrong=["Red"]), "listed twice"),
        (choice(wrong=[]), "at least 2"),
        (choice() | {"options": [{"text": "a"}, {"text": "b"}]}, "full credit"),
        (choice(points=-1), "/points"),
        ({"kind": "FILL_BLANK", "prompt": "No gap", "blanks": [{"options": [{"text": "a", "credit": 1}]}]}, "[[1]]"),
        ({"kind": "RIDDLE", "prompt": "?"}, "RIDDLE"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid) as caught:
        checks.checked(content)
    assert cause in caught.value.template.format(**caught.value.values)


@pytest.mark.parametrize(
    ("answer", "key", "is_right"),
    [
        ("2500", "2,500", True),
        ("2.5", "2,500", True),
        ("1.5.", "1.5", True),
        ("3/4", "6/8", False),
        ("A red buoy.", "*buoy", True),
    ],
)
def test_keys_that_could_be_read_two_ways(answer, key, is_right):
    assert typed.fits(answer, key) is is_right


@pytest.mark.parametrize(("typed", "earned"), [("Six", 1), ("six inches", 1), ("шесть", 1), ("six hundred", 0)])
def test_a_small_number_may_be_spelled_out(typed, earned):
    assert (
        share({"kind": "NUMERIC", "prompt": "High?", "ranges": [{"value": 6}], "unit": "inches"}, text=typed) == earned
    )
