from uuid import uuid4

import pytest

from domain.blocks import references
from domain.core.documents import Picture
from domain.core.errors import Invalid
from domain.generation.typesetting import Typesetter
from domain.generation.widgets.equations import equations_in
from domain.generation.widgets.writing import write_widget
from domain.widgets import checks
from tests.generation.texts import BOILER, CELLS, HISTORY, MOTION

PICTURE = Picture(attachment_id=uuid4(), alt="A cell")


@pytest.fixture
def make(material, nobody):
    """Whatever it makes must pass the DSL's checks, and cite the material's very words."""

    async def write(text, kind=None, *, wish="", picture=None, language="en"):
        made, setter, stages = material(text, language), Typesetter(), []

        async def report(stage):
            stages.append(stage)

        widget = await write_widget(nobody, setter, made.sections, type=kind, wish=wish, picture=picture, report=report)
        assert stages[:3] == ["PLANNING", "COMPILING", "CHECKING"]
        assert checks.faults_of(widget) == []
        assert set(map(str, references.ids_in(widget.as_json(), references.CITATION))) == setter.quotes.keys()
        assert all(made.whole[each.start : each.end] == each.text for each in setter.quotes.values())
        assert setter.quotes or "=" in wish
        return widget

    return write


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Newton wrote F = ma, where m is the mass.", [("F", "m * a")]),
        ("The period is T = 2π√(L/g) for small swings.", [("T", "2 * pi * sqrt(L / g)")]),
        (r"\(s = \frac{a}{2} \cdot t^{2}\)", [("s", "((a) / (2)) * t^(2)")]),
        ("Gross profit = total revenue - total cost.", [("Gross_profit", "total_revenue - total_cost")]),
        ("Сила тока = напряжение / сопротивление", [("Сила_тока", "напряжение / сопротивление")]),
        ("Take g = 9.8 m/s² and n = 30.", []),
        ("a² + b² = c²", []),
        ("y = f(x)", []),
        ("I = P × r% × t", []),
    ],
)
def test_equations_are_read_whole_or_not_at_all(text, formulas):
    assert [(each.name, each.formula) for each in equations_in(text)] == formulas


async def test_a_formula_in_the_text_becomes_labelled_sliders(make):
    widget = await make(MOTION)
    assert [(each.name, each.label, each.unit) for each in widget.sliders] == [
        ("m", "Mass", "kilograms"),
        ("v", "Speed", "metres per second"),
    ]


async def test_a_wish_may_bring_its_own_formula_and_range(make):
    widget = await make(CELLS, wish="Plot y = 1/x + k for x from -4 to 4")
    assert (widget.across, widget.sliders[0].least, widget.sliders[0].most) == ("x", -4, 4)
    assert widget.sliders[0].start != 0


async def test_dated_events_are_sorted_and_steps_become_an_exercise(make):
    dated, steps = await make(HISTORY), await make(CELLS, "TIMELINE")
    assert ([each.when for each in dated.events], dated.is_exercise) == (["1788", "1794", "1846"], False)
    assert (steps.events[0].text, steps.is_exercise) == ("Peel a thin layer from an onion", True)


async def test_cards_come_from_a_table_or_from_lists_under_headings(make):
    def groups(widget):
        return {g.text: [c.text for c in widget.cards if c.group_id == g.id] for g in widget.groups}

    assert groups(await make(CELLS, "SORTING"))["Eosin"] == ["Colours: Cytoplasm", "Shade: Pink"]
    lists = "# Waste\n\n## Compost\n\n- Peel\n- Leaves\n- Card\n\n## Recycling\n\n- Cans\n- Bottles\n- Card\n"
    assert groups(await make(lists)) == {"Compost": ["Peel", "Leaves"], "Recycling": ["Cans", "Bottles"]}


@pytest.mark.parametrize(("mistakes", "score"), [(0, 100), (1, 60), (2, 0)])
async def test_a_procedure_branches_by_the_mistakes_made(make, mistakes, score):
    widget = await make(BOILER, "SCENARIO", language="ru")
    scenes, scene = {each.id: each for each in widget.scenes}, widget.scenes[0]
    assert (scene.text, scene.choices[0].text) == ("Порядок пуска\nЧто вы сделаете сначала?", "Откройте вентиляцию")
    while scene.score is None:
        scene, mistakes = scenes[scene.choices[mistakes > 0].to], mistakes - 1
    assert scene.score == score


async def test_a_picture_is_given_the_defined_terms_to_place(make):
    widget = await make(CELLS, picture=PICTURE)
    assert (widget.picture, [each.label for each in widget.pins]) == (PICTURE, ["Ribosome", "Nucleus", "Vacuole"])
    assert len({(each.x, each.y) for each in widget.pins}) == 3


async def test_a_part_that_fails_its_check_is_taken_out(make):
    widget = await make("## Rinsing\n\nSteps:\n\n1. Fill the tub.\n2. Stir.\n3. Add soap.\n4. Stir.\n", "TIMELINE")
    assert [each.text for each in widget.events] == ["Fill the tub", "Stir", "Add soap"]


@pytest.mark.parametrize(
    ("kind", "needed"),
    [
        ("SLIDERS", "a formula"),
        ("SORTING", "a table"),
        ("TIMELINE", "dated events"),
        ("SCENARIO", "a procedure"),
        ("DIAGRAM", "a picture"),
        (None, "have none"),
        ("PUZZLE", "no such type"),
    ],
)
async def test_a_refusal_says_what_would_be_needed(make, kind, needed):
    with pytest.raises(Invalid, match=needed):
        await make("## Welcome\n\nWe hope that you enjoy the course.", kind)
