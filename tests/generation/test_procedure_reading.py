import pytest

from domain.generation.practicals.by_rule import plan_of


def deeds(*sentences, language="en"):
    plan = plan_of("A job", sentences, language)

    def cast(name):
        return plan.items[name].prop or plan.items[name].name

    return [" ".join([s.deed.act, *map(cast, filter(None, (s.deed.thing, s.deed.target)))]) for s in plan.steps]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Put on the hard hat and the gloves.", ["wear hard_hat", "wear gloves"]),
        ("Put your goggles on.", ["wear goggles"]),
        ("Pick up the knife and lay it on the chopping board.", ["place knife chopping_board"]),
        ("Carefully tighten the valve with a spanner.", ["use spanner valve"]),
        ("Use the multimeter to test the motor.", ["use multimeter electric_motor"]),
        ("Wash your hands.", ["press hand_basin"]),
        ("If the lamp is lit, close the valve, then leave the room.", ["close valve", "leave Door"]),
        ("Examine the base of the microscope.", ["press microscope"]),
        ("Wind the theodolite.", ["press Theodolite"]),
        ("Weigh 20 g of rice on the scales.", ["use Rice balance"]),
        ("Mix the sand, lime and cement in a bucket.", ["use Sand bucket", "use Lime bucket", "use Cement bucket"]),
        ("Fill the mug from the jug.", ["use jug mug"]),
        ("Ask the visitor to wait outside.", ["press person"]),
        ("Set the heater to low.", ["press heater"]),
        ("Unscrew the mop's handle.", ["press mop_bucket"]),
        ("Release the clutch on the forklift.", ["press forklift"]),
        ("Keep the valve closed.", ["press valve"]),
    ],
)
def test_english_instructions(sentence, expected):
    assert deeds(sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Наденьте каску и перчатки.", ["wear hard_hat", "wear gloves"]),
        ("Возьмите нож и положите его на разделочную доску.", ["place knife chopping_board"]),
        ("Затяните вентиль гаечным ключом.", ["use spanner valve"]),
        ("Вымыть руки.", ["press hand_basin"]),
        ("Возьмите список сотрудников.", ["take Список сотрудников"]),
        ("Приложите полотенце к пострадавшему.", ["use cloth manikin"]),
        ("Проверьте пульс пациента.", ["press patient_in_bed"]),
        ("Наполните кружку из кувшина.", ["use jug mug"]),
    ],
)
def test_russian_instructions(sentence, expected):
    assert deeds(sentence, language="ru") == expected


def test_a_part_belongs_to_its_apparatus_and_a_limb_to_its_person():
    steps = deeds("Start the centrifuge.", "Greet the patient.", "Lift the lid.", "Wipe the wrist with the cloth.")
    assert steps[2:] == ["take centrifuge", "use cloth patient_in_bed"]


def test_things_that_differ_by_a_word_are_two():
    assert deeds("Remove the filter.", "Put the old filter in the bin.", "Take the new filter.") == [
        "take Filter",
        "place Filter waste_bin",
        "take New filter",
    ]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Shut the valve within 2 minutes.", "Never touch the heater.", "Stay calm in the building."]),
        ("ru", ["Закройте вентиль за 2 минуты.", "Никогда не трогайте обогреватель.", "Не торопитесь."]),
    ],
)
def test_limits_and_prohibitions_are_kept_and_what_cannot_be_staged_is_reported(language, sentences):
    plan = plan_of("A leak", sentences, language)
    [step], [ban] = plan.steps, plan.prohibitions
    assert (step.seconds, step.quote) == (120, sentences[0])
    assert (plan.items[ban.target].prop, ban.is_critical, ban.quote) == ("heater", True, sentences[1])
    assert plan.unstaged == sentences[2:]
