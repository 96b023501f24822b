import math

import pytest

from domain.core.errors import Invalid
from domain.embeds.document import Embed, framed_address, view
from domain.widgets import formulas
from tests.support.courses import about_course, blocks_in, draft_of, generate, lessons_in, publish, published_for
from tests.support.product import refusal
from tests.support.quizzes import add_block, grades_of, option
from tests.support.widgets import SCENARIO, SORTING


async def play(student, widget, **response):
    asked = {"courseId": student.course, "blockId": widget["block"], "response": response}
    return await student.mutate("playWidget", "share shown", **asked)


async def faults_in(author, document):
    query = "query($id: ID!, $it: JSON!) { checkWidget(courseId: $id, document: $it) { faults { pointer message } } }"
    return {
        each["pointer"]: each["message"]
        for each in (await author.query(query, id=author.course, it=document))["faults"]
    }


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * v^2", 50),
        ("-v^2", -16),
        ("2^3^2", 512),
        ("sqrt(v) × π", 2 * math.pi),
        ("max(v, 1e1)", 10),
        ("9^9^9", None),
    ],
)
def test_formulas_follow_the_usual_rules(formula, value):
    found = formulas.value_of(formulas.parse(formula, ["v"]), {"v": 4})
    assert math.isnan(found) if value is None else found == pytest.approx(value)


@pytest.mark.parametrize(
    "formula", ["__import__('os')", "v.real", "[v]", "v if v else 1", "open(v)", "w", "", "(" * 150]
)
def test_a_formula_is_only_arithmetic(formula):
    with pytest.raises(Invalid):
        formulas.parse(formula, ["v"])


async def test_a_scenarios_dead_ends_and_strays_are_named_and_keep_it_from_being_saved(author):
    loop = {"id": "lost", "text": "You circle.", "choices": [{"text": "Again", "to": "lost"}]}
    broken = SCENARIO | {"scenes": [*SCENARIO["scenes"][:2], loop, {"text": "Stray", "score": 0}]}
    faults = await faults_in(author, broken)
    assert (faults.keys(), "dead end" in faults["/scenes/2"]) == ({"/scenes/2", "/scenes/3"}, True)
    assert (await refusal(add_block(author, "WIDGET", broken))).field == "document/scenes/2"
    assert await faults_in(author, SCENARIO) == {}


async def test_the_server_scores_a_sorting_and_walks_a_scenario(author, student):
    sorting, scenario = [await add_block(author, "WIDGET", each | {"isGraded": True}) for each in (SORTING, SCENARIO)]
    await publish(author)
    cards, story = (each["document"] for each in blocks_in(await published_for(student)))
    exercise = cards["exercise"]
    all_knots = {each["id"]: option(exercise, "Knots") for each in exercise["slots"]}
    assert (await play(student, sorting, pairs=all_knots))["share"] == pytest.approx(2 / 3)
    ended = await play(student, scenario, optionIds=[option({"options": story["scene"]["choices"]}, "Slow down")])
    assert (ended["share"], ended["shown"]["feedback"]) == (1, "Speed leaves no time to react.")
    assert (await grades_of(student))["total"] == pytest.approx(250 / 3)
    assert (await refusal(play(student, scenario, optionIds=["safe"]))).code == "INVALID"


async def test_a_generated_widget_joins_its_lesson_with_citations(author):
    steps = "".join(
        f"{n}. {each} before you go on.\n"
        for n, each in enumerate(("Slow the boat", "Hang the fenders", "Throw the line", "Stop the engine"), 1)
    )
    await author.ingest(
        "mooring.md", f"# Mooring\n\n## Coming alongside\n\nFollow these steps to moor:\n\n{steps}".encode()
    )
    [lesson] = lessons_in(await generate(author, withQuizzes=False))
    run = await author.mutate("generateWidget", lessonId=lesson["id"], type="TIMELINE")
    assert await author.finish(run["id"]) == {"status": "SUCCEEDED", "error": None}
    widget = blocks_in(await draft_of(author))[-1]
    assert (widget["kind"], len(widget["document"]["events"]), len(widget["citations"])) == ("WIDGET", 4, 4)
    run = await author.mutate("generateWidget", lessonId=lesson["id"], type="SLIDERS")
    assert "formula" in (await author.finish(run["id"]))["error"]


@pytest.mark.parametrize(
    ("typed", "framed", "keeps_origin"),
    [
        (
            "phet.colorado.edu/en/simulations/ohms-law",
            "https://phet.colorado.edu/sims/html/ohms-law/latest/ohms-law_all.html",
            True,
        ),
        ("https://www.geogebra.org/m/abc123", "https://www.geogebra.org/material/iframe/id/abc123", True),
        (
            '<iframe width="9" src="https://h5p.org/h5p/embed/7?a=1&amp;b=2">',
            "https://h5p.org/h5p/embed/7?a=1&b=2",
            True,
        ),
        ("https://phet.colorado.edu.example.org/x", "https://phet.colorado.edu.example.org/x", False),
        ("http://127.0.0.1:3000/courses", "http://127.0.0.1:3000/courses", False),
    ],
)
def test_only_known_makers_keep_their_own_origin_in_the_sandbox(typed, framed, keeps_origin):
    assert framed_address(typed) == framed
    assert ("allow-same-origin" in view(Embed(title="T", url=framed))["sandbox"]) == keeps_origin


@pytest.mark.parametrize("typed", ["javascript:alert(1)", "data:text/html,hi", "https://a@example.org", "two words"])
def test_an_embed_needs_a_web_address(typed):
    with pytest.raises(Invalid):
        framed_address(typed)


async def test_an_embeds_score_is_kept_as_self_reported(author, student):
    [listing] = await author.query('{ embedCatalogue(search: "bending light") { title url } }')
    embed = await add_block(author, "EMBED", listing | {"isGraded": True})
    await publish(author)
    place = {"courseId": student.course, "blockId": embed["block"]}
    for report, value in (("STARTED", None), ("PROGRESS", 0.5), ("SCORE", 0.8), ("COMPLETED", None)):
        attempt = await student.mutate("reportEmbed", "number percent finishedAt", **place, report=report, value=value)
    assert (attempt["number"], attempt["percent"], bool(attempt["finishedAt"])) == (1, 80, True)
    assert (await refusal(student.mutate("reportEmbed", **place, report="SCORE", value=7))).field == "value"
    assert await about_course(author, "activities", "isSelfReported") == [{"isSelfReported": True}]
    assert (await grades_of(student))["total"] == 80
