"""What other systems insist on, and what an export says that it lost."""

import io
import random
import zipfile

import pytest
from lxml import etree

from domain.exchange import reasons, writing
from domain.exchange.writing import ExportFormat
from domain.items import kinds
from domain.items.kinds import Option
from tests.exchange import random_questions
from tests.exchange.files import credits, losses, read, refused


def exported(format, *questions):
    return writing.write(format, questions, random_questions.pictures(), "Tides")


def ticks(*given):
    return kinds.MultipleChoice(prompt="Which?", options=[Option(text=f"o{n}", credit=c) for n, c in enumerate(given)])


@pytest.mark.parametrize(
    ("given", "fractions", "is_changed"),
    [
        ((1, 1, 1, 0), ["33.33333", "33.33333", "33.33333", "-100"], False),
        ((1, 0, 0), ["100", "-50", "-50"], False),
        ((0.57, 0.43, -0.31), ["60", "40", "-30"], True),
        ((0.46, 0.27, 0.27), ["50", "25", "25"], True),
        ((0.36, 0.36, 0.28), ["33.33333"] * 3, True),
    ],
)
def test_moodle_gets_grades_from_its_menu_that_add_up(given, fractions, is_changed):
    export = exported(ExportFormat.MOODLE_XML, ticks(*given))
    assert etree.fromstring(export.content).xpath("//answer/@fraction") == fractions
    assert losses(export) == [str(reasons.changed_marking())] * is_changed


def test_gift_is_written_as_moodle_reads_it():
    options = [Option(text="a=b", credit=1, feedback="#1"), Option(text="%5", credit=0.5), Option(text="<c>")]
    question = kinds.SingleChoice(name="A: B", prompt="\\(x^{2}\\)\nWhich?", options=options, tags=["sea"])
    assert exported(ExportFormat.GIFT, question).content.decode().splitlines()[2:] == [
        "// [tag:sea]",
        r"::A\: B::[html]\\(x^\{2\}\\)<br>Which?{",
        "\t=a\\=b #\\#1",
        "\t~%50%[html]%5",
        "\t~&lt;c&gt;",
        "}",
    ]


def test_one_blank_goes_into_gift_as_a_missing_word():
    blank = kinds.Blank(options=[Option(text="Moon", credit=1)])
    export = exported(ExportFormat.GIFT, kinds.FillBlank(prompt="The [[1]] lifts it.", blanks=[blank]))
    (question,) = read(export.content).questions
    assert (question.prompt, credits(question.options)) == ("The _____ lifts it.", {"Moon": 1})
    assert losses(export) == [str(reasons.changed_kind())]


def test_qti_has_no_wildcards_and_says_so():
    options = [Option(text="*tide*", credit=1), Option(text="a\\*b", credit=1)]
    export = exported(ExportFormat.QTI, kinds.ShortAnswer(prompt="What?", options=options))
    assert credits(read(export.content).questions[0].options) == {"tide": 1, "a\\*b": 1}
    assert losses(export) == [str(reasons.changed_marking())]


@pytest.mark.parametrize("format", ExportFormat)
def test_a_question_that_cannot_go_is_named_and_the_rest_go(format):
    hotspot, hard = random_questions.question(random.Random(0), "HOTSPOT"), ticks(1, 0)
    hotspot.name, hard.difficulty = "Map", kinds.Difficulty.HARD
    export = writing.write(format, [hotspot, hard], {}, "Tides")
    assert [where for where, _, _ in refused(export)] == ["Map"]
    assert losses(export) == ["This format can't hold citations or difficulty."]
    assert len(read(export.content).questions) == 1


def test_a_qti_package_lists_its_files_and_repeats_no_identifier():
    questions = [random_questions.question(random.Random(seed), k) for k in kinds.QuestionKind for seed in range(5)]
    package = zipfile.ZipFile(io.BytesIO(exported(ExportFormat.QTI, *questions).content))
    manifest = etree.fromstring(package.read("imsmanifest.xml"))
    assert {each.get("href") for each in manifest.iter("{*}file")} == set(package.namelist()) - {"imsmanifest.xml"}
    for path in manifest.xpath("//*[@type='imsqti_item_xmlv2p1']/@href"):
        names = etree.fromstring(package.read(path)).xpath("//*[local-name()='itemBody']//@identifier")
        assert len(set(names)) == len(names)


def test_latex_braces_in_a_menu_survive_moodles_unescaping():
    blank = kinds.Blank(options=[Option(text=r"\(\{1\}\)", credit=1), Option(text="b")], is_menu=True)
    export = exported(ExportFormat.MOODLE_XML, kinds.FillBlank(prompt="[[1]]", blanks=[blank]))
    assert "&#38;&#35;92;&#125;" in etree.fromstring(export.content).findtext(".//questiontext/text")
    assert credits(read(export.content).questions[0].blanks[0].options) == {r"\(\{1\}\)": 1, "b": 0}
