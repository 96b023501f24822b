import pytest

from tests.support.courses import about_course, blocks_in, draft_of, lessons_in
from tests.support.courses import generate as generate_course
from tests.support.models import add_model, glb

MANUAL = """# Depot manual

## Our history

The depot opened in 1972. It has three loading bays.

## Changing a gas cylinder

1. Put on the gloves.
2. Close the valve within 30 seconds.
3. Loosen the gas cylinder with the spanner.
4. Stay calm.

Never switch on the heater.

## Making tea

Fill the kettle at the sink. Put the mug on the counter. Pour the kettle into the mug.

## Claiming expenses

1. Open the claim.
2. Enter the total.
3. Submit the claim.
"""
SCENE = "document unfoundQuotes check { verdict }"


async def generate(author, prompt):
    made = await author.mutate("generateScene", "id run { id }", courseId=author.course, prompt=prompt)
    run = await author.finish(made["run"]["id"])
    return run["error"] or await author.get("scene", made["id"], SCENE)


def titles(scene, group="steps"):
    return [each["title"] for each in scene["document"][group]]


async def test_the_procedure_that_is_meant_becomes_a_proven_scene_that_cites_it(author):
    await author.ingest("manual.md", MANUAL.encode())
    scene = await generate(author, "swap the gas bottle")
    assert (scene["check"]["verdict"], scene["unfoundQuotes"]) == ("PROVEN", [])
    assert titles(scene) == ["Put on the gloves", "Close the valve", "Loosen the gas cylinder with the spanner"]
    assert titles(scene, "mistakes") == ["Ran out of time", "Switch on the heater"]
    assert all(each["citations"][0]["citationId"] for each in scene["document"]["steps"])
    assert scene["document"]["omissions"] == ["Stay calm."]
    assert len(titles(await generate(author, "How to make a cup of tea"))) == 3


async def test_typed_steps_need_no_material(author):
    scene = await generate(author, "Уборка\n1. Наденьте перчатки.\n2. Протрите лужу шваброй.")
    assert (scene["document"]["title"], scene["check"]["verdict"], scene["unfoundQuotes"]) == ("Уборка", "PROVEN", [])


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        ("Conjugate Latin verbs", "No procedure in the materials"),
        ("Claiming expenses", "A timeline widget"),
        ("1. Take the hammer.\n2. Press the call point within 1 second.", "couldn't be proven"),
    ],
)
async def test_what_cannot_be_made_says_why_and_adds_nothing(author, prompt, reason):
    await author.ingest("manual.md", MANUAL.encode())
    assert reason in await generate(author, prompt)
    assert blocks_in(await draft_of(author)) == []


async def test_a_notion_is_no_thing_and_an_unknown_thing_is_a_labelled_stand_in(author):
    scene = await generate(author, "1. Explain the claim to the visitor.\n2. Pour the bleach into the burning bin.")
    made = {each["name"]: each for each in scene["document"]["entities"]}
    assert "Claim" not in made
    assert made["Burning bin"]["prop"] == {"type": "waste_bin"}
    assert (made["Bleach"]["label"], made["Bleach"]["primitives"][0]["shape"]) == ({"text": "Bleach"}, "cylinder")


async def test_the_organisations_own_model_is_used_and_credited(author):
    await add_model(author, "theodolite.glb", glb(size=0.4), license="CC BY 4.0", author="Survey club")
    scene = await generate(author, "1. Put the theodolite on the table.\n2. Take the mallet.")
    [model] = [each["model"] for each in scene["document"]["entities"] if "model" in each]
    assert (scene["check"]["verdict"], model["credit"]) == ("PROVEN", "Theodolite · Survey club · CC BY 4.0")
    assert (await author.http.get(f"/attachments/{model['attachmentId']}", headers=author.headers)).is_success


async def test_a_generated_course_offers_each_procedure_until_it_has_a_practical(author):
    await author.ingest("manual.md", MANUAL.encode())
    lessons = {each["id"] for each in lessons_in(await generate_course(author))}
    gas, tea = await about_course(author, "practicalOffers", "title stepCount prompt lessonId")
    assert (gas["title"], gas["stepCount"], tea["title"]) == ("Changing a gas cylinder", 3, "Making tea")
    assert {gas["lessonId"], tea["lessonId"]} <= lessons
    assert (await generate(author, gas["prompt"]))["document"]["title"] == gas["title"]
    assert await about_course(author, "practicalOffers", "title") == [{"title": "Making tea"}]


def deed(sentence, act, thing, other=""):
    return {"sentence": sentence, "title": "", "object": thing, "act": act, "other": other}


def events(scene):
    names = {each["id"]: each["name"] for each in scene["document"]["entities"]}
    happening = (step["on"][0] for step in scene["document"]["steps"])
    return [" ".join([each["type"], *(names[each[k]] for k in ("thing", "target") if k in each)]) for each in happening]


TYPED = "1. Put on the gloves.\n2. Give the valve a turn with the spanner.\n3. Do not touch the heater."
GOOD = [deed(1, "wear", "gloves"), deed(2, "use", "spanner", "valve"), deed(3, "forbid", "heater")]


async def test_a_models_plan_is_staged_under_a_prompt_that_never_changes(writer, scripted_model):
    for prompt in (TYPED, f"Again\n{TYPED}"):
        scripted_model.will_reply(objective="Shut off the gas", deeds=GOOD)
        scene = await generate(writer, prompt)
    assert (events(scene), titles(scene, "mistakes")) == (["press Gloves", "use Spanner Valve"], ["Touch the heater"])
    assert scene["document"]["briefing"].startswith("Shut off the gas.")
    first, second = (each["messages"][0] for each in scripted_model.requests)
    assert first == second


@pytest.mark.parametrize(
    "bad",
    [
        deed(2, "take", "forklift"),
        deed(2, "leave", "door"),
        deed(2, "use", "valve", "spanner"),
        deed(2, "forbid", "valve"),
        deed(2, "use", "?\0"),
        deed(9, "go", "desk"),
    ],
)
async def test_a_sentence_that_a_model_gets_wrong_is_read_by_the_rules(writer, scripted_model, bad):
    scripted_model.will_reply(objective="", deeds=[GOOD[0], bad, deed(3, "press", "heater")])
    scene = await generate(writer, TYPED.replace("Give the valve a turn", "Turn the valve"))
    assert (events(scene), titles(scene, "mistakes")) == (["press Gloves", "use Spanner Valve"], ["Touch the heater"])


GERMAN = (
    "1. Ziehen Sie die Handschuhe an.\n2. Legen Sie den Schlüssel in die Kiste.\n3. Schließen Sie danach die Kiste."
)
RIGHT = [deed(1, "wear", "Handschuhe"), deed(2, "place", "Schlüssel", "Kiste"), deed(3, "close", "Kiste")]


async def test_a_model_is_told_its_faults_and_repairs_them(writer, scripted_model):
    scripted_model.will_reply(objective="", deeds=[deed(1, "wear", "Hut")])
    scripted_model.will_reply(objective="", deeds=RIGHT)
    assert events(await generate(writer, GERMAN)) == ["press Handschuhe", "place Schlüssel Kiste", "press Kiste"]
    assert "names no “Hut”" in scripted_model.asked()[0]["faults"][0]


async def test_a_model_that_stays_wrong_fails_clearly_where_no_rules_can_step_in(writer, scripted_model):
    for _ in range(2):
        scripted_model.will_reply(objective="", deeds=[deed(1, "wear", "Hut")])
    assert "didn't match the procedure" in await generate(writer, GERMAN)
    assert (len(scripted_model.requests), blocks_in(await draft_of(writer))) == (2, [])


async def test_the_rules_stand_in_for_a_model_that_writes_nonsense(writer, scripted_model):
    scripted_model.improvise = lambda _request: "Certainly! Here is"
    assert (await generate(writer, TYPED))["check"]["verdict"] == "PROVEN"
