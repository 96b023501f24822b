import pytest

from domain.tutor import wording


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("I need a summary of the course", []),
        ("What is this course about?", []),
        ("Summarise this collection", []),
        ("Summarise the tides lecture", ["tides"]),
        ("How do I write an outline?", None),
        ("Where is the syllabus?", None),
        ("What is a summary?", None),
        ("When is high tide?", None),
    ],
)
def test_a_request_to_sum_up_is_told_from_a_question_that_has_its_words(text, subject):
    assert wording.broad_subject(text) == subject


@pytest.mark.parametrize(
    ("earlier", "follow_up", "understood"),
    [
        ("How far is a Class A buoy?", "And Class B?", "How far is a Class B buoy?"),
        ("When is the midterm exam?", "What about the final exam?", "When is the final exam?"),
        ("Who runs the fuel dock?", "And the bakery?", "Who runs the bakery?"),
        ("When is diesel sold?", "And on Sundays?", "When is diesel sold on Sundays?"),
    ],
)
def test_a_variation_takes_the_place_of_what_it_varies(earlier, follow_up, understood):
    assert wording.with_variation(earlier, wording.variation(follow_up)) == understood


@pytest.mark.parametrize(
    ("text", "is_so"),
    [("I don't get it, explain simpler", True), ("Не понял, объясни проще", True), ("I don't understand tides", False)],
)
def test_being_lost_asks_for_more_unless_it_names_a_subject(text, is_so):
    assert wording.wants_more(text) is is_so
