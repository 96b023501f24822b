"""The model is scripted, and the entailment that checks it is real."""

from domain.generation.questions.writing import write_questions
from domain.generation.typesetting import Typesetter
from domain.generation.widgets.writing import write_widget
from tests.generation.texts import HISTORY, MOTION

DOCK = """# The dock

## Fuel

Diesel is sold at the fuel dock beside the slipway. The mooring fee is 18 euros a night.
The red locker holds absorbent booms and rubber gloves.
"""
WHERE = {
    "kind": "SINGLE_CHOICE",
    "quote": "Diesel is sold at the fuel dock",
    "statement": "Diesel is sold at _____.",
    "prompt": "Where is diesel sold?",
    "right": ["the fuel dock"],
    "wrong": ["the clubhouse", "the harbour office"],
    "difficulty": "EASY",
}
LOCKER = WHERE | {
    "quote": "The red locker holds absorbent booms and rubber gloves.",
    "statement": "The red locker holds _____.",
    "prompt": "What does the red locker hold?",
    "right": ["absorbent booms"],
    "wrong": ["spare anchors", "rubber gloves"],
}


async def questions(with_model, count):
    setter = Typesetter()
    made = await with_model(DOCK, lambda author, sections: write_questions(author, setter, sections, count=count))
    return made, [each.text for each in setter.quotes.values()]


async def widget(with_model, text, kind):
    setter, stages = Typesetter(), []

    async def report(stage):
        stages.append(stage)

    options = {"type": kind, "wish": "", "picture": None, "report": report}
    made = await with_model(text, lambda author, sections: write_widget(author, setter, sections, **options))
    return made, stages, [each.text for each in setter.quotes.values()]


def item(label, text, quote):
    return {"label": label, "text": text, "quote": quote, "mistakes": []}


async def test_a_verified_question_is_kept_and_rules_top_it_up(with_model, scripted_model):
    scripted_model.will_reply(questions=[WHERE])
    (written, by_rule), quotes = await questions(with_model, 2)
    assert written.prompt.endswith("Where is diesel sold?")
    assert "_____ euros" in by_rule.prompt
    assert quotes[0] == "Diesel is sold at the fuel dock beside the slipway."
    assert "Diesel" in str(scripted_model.asked()[0]["sections"])
    assert "Diesel" not in scripted_model.requests[-1]["messages"][0]["content"]


async def test_questions_that_fail_a_check_are_dropped(with_model, scripted_model):
    failing = [
        WHERE | {"quote": "Diesel can be bought at the fuel dock."},
        WHERE | {"quote": "The mooring fee is 18 euros a night."},
        WHERE | {"right": ["the clubhouse"], "wrong": ["the beach", "the harbour office"]},
        WHERE | {"prompt": "Where is diesel not sold?"},
        WHERE | {"prompt": "Is diesel sold at the fuel dock?"},
        WHERE | {"wrong": ["a fuel dock", "the clubhouse"]},
        LOCKER,
    ]
    scripted_model.will_reply(questions=[*failing, WHERE | {"prompt": "Where exactly is diesel sold?"}])
    made, _ = await questions(with_model, 8)
    written = [line for each in made if (line := each.prompt.splitlines()[-1]).endswith("?")]
    assert written == ["Where exactly is diesel sold?"]


async def test_the_other_kinds_are_built_from_the_checked_statement(with_model, scripted_model):
    fee = {"kind": "NUMERIC", "quote": "18 euros a night", "statement": "The mooring fee is ___ euros a night."}
    fee |= {"prompt": "How many euros a night is the mooring fee?", "right": ["18"]}
    locker = LOCKER | {"kind": "MULTIPLE_CHOICE", "right": ["absorbent booms", "rubber gloves"], "wrong": ["anchors"]}
    scripted_model.will_reply(questions=[WHERE | {"kind": "TRUE_FALSE", "prompt": ""}, WHERE | fee, locker])
    (judged, numeric, several), _ = await questions(with_model, 3)
    assert judged.prompt.endswith("the fuel dock." if judged.is_true else "the clubhouse.")
    assert (numeric.ranges[0].value, numeric.unit) == (18, "euros")
    assert {each.text for each in several.options if each.credit} == {"absorbent booms", "rubber gloves"}


async def test_a_failing_model_leaves_it_to_the_rules(with_model, scripted_model):
    made, _ = await questions(with_model, 2)
    assert scripted_model.requests
    assert any("_____ euros" in each.prompt for each in made)


async def test_an_invented_event_is_dropped_and_a_wrong_date_patched(with_model, scripted_model):
    events = [
        item("1850", "A railway company bought the canal", "A railway company bought the canal in 1846."),
        item("1788", "Parliament approved the canal", "Parliament approved the canal"),
        item("1800", "The king visited the canal", "The king visited the canal in 1800."),
    ]
    scripted_model.will_reply(type="TIMELINE", title="The canal's life", items=events, variables=[])
    scripted_model.will_reply(operations=[{"op": "replace", "path": "/events/1/when", "value": '"1846"'}])
    made, stages, quotes = await widget(with_model, HISTORY, "TIMELINE")
    assert [each.when for each in made.events] == ["1788", "1846"]
    assert stages == ["PLANNING", "COMPILING", "CHECKING", "REPAIRING", "CHECKING"]
    assert [each["path"] for each in scripted_model.asked()[0]["faults"]] == ["/events/1"]
    assert quotes[0] == "Parliament approved the canal in 1788."


async def test_a_formula_that_is_not_the_materials_gives_way_to_the_rules(with_model, scripted_model):
    variables = [{"name": name, "label": "", "unit": "", "least": 0, "most": 5} for name in "mv"]
    scripted_model.will_reply(
        type="SLIDERS", title="Energy", items=[item("E", "m * v", "E = ½mv²")], variables=variables
    )
    scripted_model.will_reply(operations=[{"op": "replace", "path": "/outputs/0/formula", "value": "m * v^2"}])
    scripted_model.will_reply(operations=[])
    made, _, quotes = await widget(with_model, MOTION, "SLIDERS")
    assert (made.title, made.outputs[0].formula, len(quotes)) == ("Kinetic energy", "(1 / 2) * m * v^2", 1)
