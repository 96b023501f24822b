import pytest

from tests.support.courses import blocks_in, draft_of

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


def deed(sentence, act, target, thing=""):
    return {"sentence": sentence, "title": f"Deed {sentence}", "act": act, "thing": thing, "target": target}


TYPED = "1. Put on the gloves.\n2. Tighten the valve with the spanner.\n3. Do not touch the heater."


@pytest.mark.parametrize(
    ("deeds", "expected"),
    [
        ([deed(1, "wear", "gloves"), deed(2, "use", "valve", "spanner"), deed(3, "press", "heater")], "Deed 2"),
        ([deed(1, "take", "forklift"), deed(2, "place", "valve", "valve"), deed(3, "leave", "heater")], "Deed 2"),
        ([deed(1, "wear", "gloves"), deed(2, "use", "?"), deed(9, "go", "desk")], "Tighten the valve with the spanner"),
    ],
)
async def test_a_models_plan_is_mended_or_gives_way_to_the_rules(writer, scripted_model, deeds, expected):
    scripted_model.will_reply(deeds=deeds)
    scene = await generate(writer, TYPED)
    assert (titles(scene)[1:], titles(scene, "mistakes")) == ([expected], ["Touch the heater"])
    assert scene["check"]["verdict"] == "PROVEN"
