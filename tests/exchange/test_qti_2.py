import re

import pytest

from domain.exchange import reasons
from tests.exchange.files import PNG, credits, only, pairs, read, refused, zipped


def item(body, right, cardinality="single", base="identifier", mapping="", rest=""):
    values = "".join(f"<value>{each}</value>" for each in right)
    declared = f'<responseDeclaration identifier="R" cardinality="{cardinality}" baseType="{base}"><correctResponse>{values}</correctResponse>{mapping}</responseDeclaration>'
    body = re.sub(r"<(\w+Interaction)", r'<\1 responseIdentifier="R"', body)
    return f'<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" title="Q">{declared}<itemBody>{body}</itemBody>{rest}</assessmentItem>'


def parts(tag, names):
    return "".join(f'<{tag} identifier="{each.upper()}">{each}</{tag}>' for each in names)


CHOICE = f"<choiceInteraction><prompt>Which?</prompt>{parts('simpleChoice', 'abc')}</choiceInteraction>"


def test_a_mapping_gives_credit_penalties_and_points():
    mapping = '<mapping defaultValue="-1"><mapEntry mapKey="A" mappedValue="3"/><mapEntry mapKey="B" mappedValue="1"/></mapping>'
    question = only(item(CHOICE, "AB", "multiple", mapping=mapping))
    assert (question.kind, question.points) == ("MULTIPLE_CHOICE", 4)
    assert credits(question.options) == {"a": 0.75, "b": 0.25, "c": -0.25}


def test_feedback_follows_the_processing_and_stays_out_of_the_options():
    show = '<setOutcomeValue identifier="F"><baseValue baseType="identifier">{}</baseValue></setOutcomeValue>'
    is_right = '<match><variable identifier="R"/><correct identifier="R"/></match>'
    branches = (
        f"<responseIf>{is_right}{show.format('yes')}</responseIf><responseElse>{show.format('no')}</responseElse>"
    )
    rest = f"<responseProcessing><responseCondition>{branches}</responseCondition></responseProcessing>"
    rest += '<modalFeedback identifier="yes">Yes</modalFeedback><modalFeedback identifier="no">No</modalFeedback>'
    body = CHOICE.replace(">c<", '>c<feedbackInline identifier="C">Far off</feedbackInline><')
    options = only(item(body, "A", rest=rest)).options
    assert [(each.text, each.feedback) for each in options] == [("a", "Yes"), ("b", "No"), ("c", "Far off\nNo")]


def test_qti_3_names_are_read_too():
    renamed = re.sub(r"<(/?)(\w+)", r"<\1qti-\2", item(CHOICE, "B").replace("baseType", "base-type"))
    renamed = re.sub(r"(?<=[a-z])[A-Z]", lambda found: f"-{found[0].lower()}", renamed)
    assert credits(only(renamed).options) == {"a": 0, "b": 1, "c": 0}


def test_matches_and_associations():
    sides = "".join(
        f"<simpleMatchSet>{parts('simpleAssociableChoice', each)}</simpleMatchSet>" for each in ("ab", "xyz")
    )
    match = item(
        f"Pair <matchInteraction>{sides}</matchInteraction>", ["A X", "A Y", "B Z"], "multiple", "directedPair"
    )
    assert pairs(only(match)) == {"x": "a", "y": "a", "z": "b"}
    body = f"Pair <associateInteraction>{parts('simpleAssociableChoice', 'abxyz')}</associateInteraction>"
    assert pairs(only(item(body, ["A X", "B Y"], "multiple", "pair"))) == {"a": "x", "b": "y"}


def test_gaps_and_menus_in_text():
    body = f'<gapMatchInteraction>{parts("gapText", "ab")}<p>See <gap identifier="G"/> and <gap identifier="H"/>.</p></gapMatchInteraction>'
    question = only(item(body, ["B G", "A H"], "multiple", "directedPair"))
    assert question.prompt == "See [[1]] and [[2]]."
    assert [credits(each.options) for each in question.blanks] == [{"a": 0, "b": 1}, {"a": 1, "b": 0}]
    menu = only(
        item(f"<p>See <inlineChoiceInteraction>{parts('inlineChoice', 'ab')}</inlineChoiceInteraction>.</p>", "B")
    )
    assert (menu.prompt, credits(menu.blanks[0].options)) == ("See [[1]].", {"a": 0, "b": 1})


@pytest.mark.parametrize(
    ("comparison", "tolerance"),
    [('equal toleranceMode="relative" tolerance="10"', 2.5), ('equalRounded figures="3"', 0.05), ("equal", 0)],
)
def test_tolerances(comparison, tolerance):
    condition = f'<{comparison}><variable identifier="R"/><correct identifier="R"/></{comparison.split()[0]}>'
    score = '<setOutcomeValue identifier="SCORE"><baseValue baseType="float">2</baseValue></setOutcomeValue>'
    rest = f"<responseProcessing><responseCondition><responseIf>{condition}{score}</responseIf></responseCondition></responseProcessing>"
    question = only(item("<p>How many? <textEntryInteraction/></p>", ["25"], base="float", rest=rest))
    assert (question.points, [(each.value, each.tolerance) for each in question.ranges]) == (2, [(25, tolerance)])


def test_a_hotspot_is_measured_at_the_size_at_which_its_picture_is_shown():
    area = '<hotspotChoice identifier="A" shape="circle" coords="100,50,25"/>'
    content = item(
        f'Where? <hotspotInteraction><object data="../map.png" width="200"/>{area}</hotspotInteraction>', "A"
    )
    (spot,) = only(zipped({"items/q.xml": content, "map.png": PNG})).spots
    assert (spot.x, spot.y, spot.width, spot.height, spot.is_round) == (0.375, 0.25, 0.25, 0.5, True)
    assert refused(read(content)) == [("Q", None, str(reasons.missing_picture()))]


def test_a_package_gives_its_test_and_names_what_it_cannot_import():
    references = "".join(f'<assessmentItemRef href="{each}.xml"/>' for each in ("b", "torn", "drawn", "A"))
    members = {
        "a.xml": item(CHOICE, "A"),
        "b.xml": item(CHOICE, "B"),
        "torn.xml": item(CHOICE, "B")[:-20],
        "drawn.xml": item("Draw <drawingInteraction/>", []),
        "test.xml": f'<assessmentTest title="T"><timeLimits maxTime="90"/>{references}</assessmentTest>',
    }
    batch = read(zipped(members))
    assert [(each.question_indexes, each.time_limit_minutes) for each in batch.quizzes] == [([1, 0], 1.5)]
    assert [reason for _, _, reason in refused(batch)] == [
        "torn.xml is damaged at line 1.",
        str(reasons.unknown_kind("drawingInteraction")),
    ]
