import pytest

from domain.generation.questions import altering, candidates, measures, standalone, vetting
from domain.items.kinds import Difficulty


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("A fuse melts when too much current flows through it.", True),
        ("It melts when too much current flows.", False),
        ("This effect is used in every household fuse.", False),
        ("Invented in Paris by a chemist, it soon spread abroad.", False),
        ("The current is plotted against time in Figure 3.", False),
        ("Fuses age quickly in damp rooms (Smith et al., 2019).", False),
        ("Therefore the wire must be thicker than the fuse.", False),
        ("Includes fuses, breakers and earth leakage relays.", False),
        ("Two years later the factory made its first fuse.", False),
        ("Предохранитель плавится при слишком большом токе.", True),
        ("Он плавится при слишком большом токе.", False),
        ("Этот эффект используется в каждом предохранителе.", False),
    ],
)
def test_a_sentence_must_stand_alone(sentence, stands):
    assert standalone.stands_alone(sentence) is stands


@pytest.mark.parametrize(
    ("sentence", "language", "false"),
    [
        ("The mast is over 40 metres tall.", "en", "The mast is over 80 metres tall."),
        ("The mast is less than 40 metres tall.", "en", "The mast is less than 20 metres tall."),
        ("Wash your hands before you eat.", "en", "Wash your hands after you eat."),
        ("Drivers must not park on the ramp.", "en", "Drivers may park on the ramp."),
        ("Курить на причале нельзя.", "ru", "Курить на причале можно."),
        ("Высота мачты составляет 30 метров.", "ru", "Высота мачты составляет 60 метров."),
        ("Call the office if the gate is not locked.", "en", None),
        ("Some alloys become stronger with age.", "en", None),
        ("Visitors must not touch anything.", "en", None),
        ("Der Mast ist 40 m hoch.", "de", None),
    ],
)
def test_a_sentence_is_altered_only_where_that_makes_it_false(sentence, language, false):
    altered = altering.falsified(sentence, language)
    assert (altered and altered.text) == false


@pytest.mark.parametrize(
    ("sentence", "language", "values"),
    [
        ("The tank holds 1,500 litres.", "en", [1500]),
        ("Бак вмещает 1,5 литра.", "ru", [1.5]),
        ("Бак вмещает 12 000 литров.", "ru", [12000]),
        ("Bake for 20 to 25 minutes.", "en", []),
        ("Wait twenty five minutes.", "en", []),
        ("Wait 5 minutes, and then 5 minutes more.", "en", []),
    ],
)
def test_amounts_are_read_as_their_language_writes_them(sentence, language, values):
    assert [each.value for each in measures.measures_in(sentence, language)] == values


@pytest.mark.parametrize(
    ("prompt", "wrong", "is_sound"),
    [
        ("What melts when the current is too high?", ["Relay", "Switch"], True),
        ("Which of the fuses melts?", ["Relay", "Switch"], False),
        ("What melts when the current is too high?", ["The fuse", "Switch"], False),
        ("What melts when the current is too high?", ["Relay", "None of the above"], False),
    ],
)
def test_options_must_differ_and_the_prompt_must_not_hold_the_answer(prompt, wrong, is_sound):
    assert vetting.is_sound(candidates.single_choice(prompt, "Fuse", wrong, Difficulty.EASY)) is is_sound
