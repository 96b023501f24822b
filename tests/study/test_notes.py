import pytest

from tests.support.courses import GUIDE
from tests.support.documents import FEE_QUOTE
from tests.support.product import refusal
from tests.support.recordings import CAPTIONS, lecture
from tests.support.study import NOTE, new_note, with_notebook

TIDES = """# Tides

A tide is the daily rise and fall of the sea. The Moon pulls the tide along.
The semidiurnal constituent of the tide (M2) has a period of approximately 12.42 hours, and dominates predictions.
For example, the tide at the harbour mouth rises four metres. A tide is like water rocking in a bath.
A common mistake is to think that the wind makes the tide. Tide tables list the times of high water.
"""
ANALYSIS = "runId status subjects summary { citation { quote } } chapters { title citation { startSeconds } }"


def parts_of(note):
    parts = {}
    for line in note["lines"]:
        if line["heading"]:
            own = parts[line["text"]] = []
        else:
            own.append(line)
    return parts


@pytest.mark.parametrize("kind", ["SUMMARY", "OUTLINE"])
async def test_every_topic_is_covered_and_every_point_cited(learner, kind):
    parts = parts_of(await new_note(learner, kind))
    points = [line for each in ("Mooring", "Fuel", "Storms") for line in parts[each]]
    assert all(parts[each] for each in ("Mooring", "Fuel", "Storms"))
    assert all(each["text"] == each["citation"]["quote"] and each["text"] in GUIDE for each in points)
    assert sum(len(each["text"]) for each in points) < len(GUIDE) / 2


async def test_a_reworded_line_becomes_the_students_own_and_a_stale_edit_is_refused(learner):
    note = await new_note(learner, "SUMMARY")
    first, second = [at for at, each in enumerate(note["lines"]) if each["citation"]][:2]
    lines = [{"text": note["lines"][first]["text"], "was": first}, {"text": "Mine", "was": second}, {"text": "New"}]
    change = {"noteId": note["id"], "revision": note["revision"], "lines": lines}
    changed = (await learner.mutate("updateStudyNote", NOTE, **change))["lines"]
    assert [(e["backing"], bool(e["citation"])) for e in changed] == [("QUOTED", True), ("OWN", True), ("OWN", False)]
    assert (await refusal(learner.mutate("updateStudyNote", **change))).code == "CONFLICT"


async def test_with_no_model_an_explanation_picks_sentences_for_its_level(product):
    learner = await with_notebook(await product.person(), TIDES)
    simple, deep = [await new_note(learner, "EXPLANATION", concept="tide", level=e) for e in ("CHILD", "ADVANCED")]
    parts = {name: " ".join(each["text"] for each in own) for name, own in parts_of(simple).items()}
    assert "four metres" in parts["Example"]
    assert "bath" in parts["Analogy"]
    assert "wind" in parts["Common mistakes"]
    assert "semidiurnal" not in str(simple)
    assert "semidiurnal" in str(deep)
    asked = {"corpusId": learner.course, "kind": "EXPLANATION", "concept": "photosynthesis"}
    run = (await learner.mutate("generateStudyNote", "run { id }", **asked))["run"]
    assert "don't cover" in (await learner.finish(run["id"]))["error"]


async def test_what_a_model_adds_is_marked_and_a_course_can_forbid_it(writer, scripted_model):
    said = {"points": [FEE_QUOTE], "example": "", "analogy": "It is like paying for a hotel room.", "mistakes": []}
    scripted_model.will_reply(**said)
    assert "hotel" not in str(await new_note(writer, "EXPLANATION", concept="mooring fee"))
    scripted_model.will_reply(**said)
    parts = parts_of(await new_note(await with_notebook(writer, FEE_QUOTE), "EXPLANATION", concept="mooring fee"))
    assert parts["Key points"][0]["citation"] == {"quote": FEE_QUOTE}
    assert [(each["backing"], each["citation"]) for each in parts["Analogy"]] == [("UNSOURCED", None)]


async def test_a_models_summary_keeps_only_what_checks_out(writer, scripted_model):
    scripted_model.will_write("Mooring is free of charge.", "The fee for mooring is 18 euros a night.")
    lines = (await new_note(writer, "SUMMARY"))["lines"]
    assert [each["citation"]["quote"] for each in lines if each["backing"] == "CHECKED"] == [FEE_QUOTE]
    assert "free" not in str(lines)


async def test_a_recording_is_analysed_once_from_what_is_said(author, student):
    said = ["The stars and planets circle far above the Moon.", "A telescope shows the rings of the planet Saturn."] * 3
    said += ["A rocket carries the satellite into orbit.", "The rocket drops its empty stages before orbit."] * 3
    cues = (f"{n + 1}\n00:{n:02}:00,000 --> 00:{n:02}:05,000\n{each}\n" for n, each in enumerate(said))
    material = await author.ingest("Baking bread.srt", "\n".join(cues).encode())
    run = (await student.act_on("analyseVideo", material["id"], ANALYSIS))["runId"]
    await author.product.do(run)
    found = await author.act_on("analyseVideo", material["id"], ANALYSIS)
    assert (found["runId"], found["status"], found["subjects"][0]) == (run, "SUCCEEDED", "Space")
    assert "rocket" in next(e["title"] for e in found["chapters"] if e["citation"]["startSeconds"] == 360).lower()
    assert {each["citation"]["quote"] for each in found["summary"]} <= set(said)


@pytest.mark.slow
async def test_what_is_only_shown_counts_too(learner):
    material = await learner.ingest("talk.mp4", lecture())
    await learner.finish((await learner.act_on("analyseVideo", material["id"], "runId"))["runId"])
    assert (await learner.get("videoAnalysis", material["id"], ANALYSIS))["chapters"][0]["title"] == "Mooring at night"


async def test_only_a_recording_is_analysed(learner):
    assert (await refusal(learner.act_on("analyseVideo", learner.material, "runId"))).field == "materialId"
    short = await learner.ingest("short.srt", CAPTIONS)
    assert (await learner.get("videoAnalysis", short["id"], ANALYSIS))["status"] is None
