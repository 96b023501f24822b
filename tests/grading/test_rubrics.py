import pytest

from domain.core.errors import Invalid
from domain.grading import rubrics
from domain.grading.verdicts import Finding, Flag, Verdict, feedback

PROMPT = "What should you do when you discover a fire?"


@pytest.mark.parametrize(
    ("model_answer", "criteria"),
    [
        ("Sound the alarm; leave by the stairs.", ["Sound the alarm", "leave by the stairs."]),
        ("Two steps:\n1. Sound the alarm\n2. Leave", ["Sound the alarm", "Leave"]),
        ("You discover a fire. Sound the alarm. Sound the alarm!", ["Sound the alarm."]),
        ("Включить сирену. Выйти по лестнице.", ["Включить сирену.", "Выйти по лестнице."]),
        (
            "Get out. Walk calmly out of the nearest marked exit.",
            ["Get out. Walk calmly out of the nearest marked exit."],
        ),
        (" ", []),
    ],
)
def test_each_new_point_of_the_model_answer_is_a_criterion(model_answer, criteria):
    assert [each.text for each in rubrics.from_model_answer(PROMPT, model_answer).criteria] == criteria


def test_a_long_model_answer_is_grouped_and_loses_nothing():
    text = " ".join(f"Check room {number}." for number in range(100, 130))
    criteria = rubrics.from_model_answer(PROMPT, text).criteria
    assert len(criteria) <= rubrics.MAX_CRITERIA
    assert " ".join(each.text for each in criteria) == text


async def test_without_a_model_answer_the_rubric_quotes_the_sources(meter):
    wanted = "Anyone who discovers a fire should sound the alarm and leave."
    rubric = await rubrics.draft(meter, [], PROMPT, "", [f"The canteen opens at noon. {wanted}"])
    assert [each.text for each in rubric.criteria] == [wanted]
    with pytest.raises(Invalid):
        await rubrics.draft(meter, [], PROMPT, "", ["The canteen opens at noon."])


def test_feedback_sorts_the_criteria_and_explains_a_flag():
    rubric = rubrics.from_model_answer(PROMPT, "Sound the alarm. Close the doors. Take the stairs.")
    shares = zip(rubric.criteria, (1, 0.5, 0), strict=True)
    findings = [Finding(criterion_id=each.id, share=share, evidence="") for each, share in shares]
    verdict = Verdict(share=0.5, confidence=0.5, findings=findings, model="encoders", flags=[Flag.ORDERS_THE_GRADER])
    assert feedback(verdict, rubric, "en") == (
        "Covered: Sound the alarm. Partly covered: Close the doors. Not covered: Take the stairs. "
        "Instructions to the grader earn nothing."
    )
