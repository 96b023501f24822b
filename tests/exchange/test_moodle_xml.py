import base64

import pytest

from domain.exchange import reasons
from tests.exchange.files import PNG, credits, losses, only, read, refused

FILE = f'<file name="a map.png" encoding="base64">{base64.b64encode(PNG).decode()}</file>'
TRUE = '<answer fraction="100"><text>true</text></answer><answer fraction="0"><text>false</text></answer>'


def entry(kind, rest="", text="Which?", name="Q", files=""):
    prompt = f'<questiontext format="html"><text><![CDATA[{text}]]></text>{files}</questiontext>'
    return f'<question type="{kind}"><name><text>{name}</text></name>{prompt}{rest}</question>'


def quiz(*entries, encoding="UTF-8"):
    return "\n".join([f'<?xml version="1.0" encoding="{encoding}"?>', "<quiz>", *entries, "</quiz>"])


def answer(text, fraction=0, rest=""):
    return f'<answer fraction="{fraction}"><text><![CDATA[{text}]]></text>{rest}</answer>'


def test_a_choice_keeps_its_points_order_credit_and_feedback():
    rest = "<defaultgrade>2.5</defaultgrade><shuffleanswers>0</shuffleanswers>"
    rest += "<correctfeedback><text>Your answer is correct.</text></correctfeedback>"
    rest += "<incorrectfeedback><text>Think of night.</text></incorrectfeedback>"
    question = only(quiz(entry("multichoice", rest + answer("Moon", 100) + answer("Sun", 50) + answer("Wind", -25))))
    assert (question.points, question.keeps_order) == (2.5, True)
    assert [(o.credit, o.feedback) for o in question.options] == [(1, ""), (0.5, ""), (-0.25, "Think of night.")]


def test_cloze():
    text = r"{2:SAC:=Paris#Yes~%50%a\}b~*#No} {:MCS:x~=y &amp; z} {1:NM:=3,5:0.1}"
    question = only(quiz(entry("cloze", text=text)))
    typed, menu, number = question.blanks
    assert (question.prompt, question.points) == ("[[1]] [[2]] [[3]]", 4)
    assert (credits(typed.options), typed.is_case_sensitive, typed.weight) == (
        {"Paris": 1, "a}b": 0.5, "*": 0},
        True,
        2,
    )
    assert (credits(menu.options), menu.is_menu) == ({"x": 0, "y & z": 1}, True)
    assert (credits(number.options), number.tolerance) == ({"3.5": 1}, 0.1)


@pytest.mark.parametrize(("kind", "tag"), [("gapselect", "selectoption"), ("ddwtos", "dragbox")])
def test_a_gap_offers_the_choices_of_its_group(kind, tag):
    choices = "".join(f"<{tag}><text>{t}</text><group>{g}</group></{tag}>" for t, g in zip("abcd", "1212", strict=True))
    question = only(quiz(entry(kind, choices, "[[4]] then [[1]]")))
    assert question.prompt == "[[1]] then [[2]]"
    assert [credits(each.options) for each in question.blanks] == [{"b": 0, "d": 1}, {"a": 1, "c": 0}]


def test_one_marker_is_a_hotspot_and_two_are_labels():
    drag = "<drag><no>{0}</no><text>m{0}</text></drag>"
    drop = "<drop><shape>rectangle</shape><coords>100,50;200,100</coords><choice>1</choice></drop>"
    (spot,) = only(quiz(entry("ddmarker", FILE + drag.format(1) + drop))).spots
    assert (spot.x, spot.y, spot.width, spot.height) == (0.25, 0.25, 0.5, 0.5)
    batch = read(quiz(entry("ddmarker", FILE + drag.format(1) + drag.format(2) + drop)))
    assert [(each.x, each.y) for each in batch.questions[0].slots] == [(0.5, 0.5)]
    assert losses(batch) == [str(reasons.changed_kind())]


def test_only_the_pictures_of_imported_prompts_are_kept():
    image = '<img src="@@PLUGINFILE@@/a%20map.png" alt="Map">'
    batch = read(quiz(entry("truefalse", TRUE, f"Flat? {image}", files=FILE)))
    (picture,) = batch.questions[0].pictures
    assert (picture.alt, batch.pictures[picture.attachment_id].content) == ("Map", PNG)
    wordless = answer('<img src="@@PLUGINFILE@@/b.png">', 0) + answer("x", 100) + answer("y")
    batch = read(quiz(entry("multichoice", wordless, image, files=FILE)))
    assert (refused(batch), batch.pictures) == ([("Q", 3, str(reasons.wordless_answer()))], {})


def test_kinds_that_we_lack_are_named():
    batch = read(quiz(entry("calculated", name="Sum"), entry("cloze", text="{1:MR:=a~b}"), entry("truefalse", TRUE)))
    assert [(where, reason) for where, _, reason in refused(batch)] == [
        ("Sum", str(reasons.unknown_kind("calculated"))),
        ("Q", str(reasons.unknown_kind("cloze MR"))),
    ]
    assert len(batch.questions) == 1


def test_damaged_xml_costs_only_the_damaged_questions():
    fine, broken = entry("truefalse", TRUE, name="R&D&nbsp;1"), entry("truefalse", "\n<answer><text>", name="Torn")
    batch = read(quiz(fine, broken, fine, entry("essay", name="Cut"))[:-30])
    assert [each.name for each in batch.questions] == ["R&D 1", "R&D 1"]
    assert [(where, line) for where, line, _ in refused(batch)] == [("Torn", 4), ("Cut", 7)]
    assert refused(batch)[0][2] == "Its XML is damaged at line 5."


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("windows-1251", "cp1251"), ("UTF-8", "cp1251"), ("windows-1251", "utf-8"), ("UTF-8", "utf-16")],
)
def test_the_declared_encoding_may_be_wrong(declared, saved):
    text = "Правда ли, что приливы вызывает притяжение Луны?"
    assert only(quiz(entry("truefalse", TRUE, text), encoding=declared).encode(saved)).prompt == text
