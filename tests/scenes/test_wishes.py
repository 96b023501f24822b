import re

import pytest

import scene_dsl
from domain.core.errors import Invalid
from domain.generation.drafting import patched
from domain.generation.practicals.editing import patch_for
from tests.support.product import refusal
from tests.support.scenes import fire, vault

EDIT = """query($id: ID!, $scene: JSON!, $wish: String!) {
    sceneEdit(courseId: $id, document: $scene, wish: $wish) { patch check { verdict } } }"""


def after(wish, document=None):
    document = document or fire()
    return scene_dsl.check(patched(document, patch_for(scene_dsl.load(document), wish)))


def gap(world, one, other):
    return -min(world.things[one].box.overlaps(world.things[other].box)[::2])


@pytest.mark.parametrize(
    "wish", ["Put the carbon dioxide extinguisher by the office door.", "Перевесь углекислотный огнетушитель к двери"]
)
def test_a_thing_moves_beside_another(wish):
    found = after(wish)
    assert found.problems == []
    assert gap(found.world, "co2", "office_door") < 0.6 < gap(scene_dsl.load(fire()), "co2", "office_door")


def test_a_thing_is_added_on_another():
    found = after("add a stethoscope on the desk")
    added = found.world.things["stethoscope-1"]
    assert (found.problems, found.world.things[added.parent_id].name) == ([], "Desk")


@pytest.mark.parametrize(("wish", "seconds"), [("allow 60 seconds", 60), ("Дай 2 минуты", 120)])
def test_a_time_limit_is_added_and_then_changed(wish, seconds):
    limited = after("set the time limit to 5 minutes", vault()).world.document
    assert scene_dsl.time_limit(limited) == 300
    assert [each["seconds"] for each in after(wish, limited).world.document["timers"]] == [seconds]


def test_renaming_removing_and_the_pass_mark():
    assert after("rename the printer to Old copier").world.names["printer"] == "Old copier"
    assert "Whiteboard" not in after("remove the whiteboard").world.names.values()
    assert after("set the pass mark to 80%").world.script.pass_mark == 0.8


def test_a_thing_is_turned_and_resized():
    before, world = (
        scene_dsl.load(fire()).things["printer"].pose,
        after("make the printer smaller and turn the printer round").world,
    )
    pose = world.things["printer"].pose
    assert (pose.scale, (pose.rotation - before.rotation) % 360) == (0.75 * before.scale, 180)


def test_steps_and_mistakes_are_added_and_removed():
    wishes = ["add a step before step 2: polish the bell", "forbid kicking the door", "add a hint to step 1: Look down"]
    document = vault()
    for wish in wishes:
        document = (found := after(wish, document)).world.document
    assert [each["title"] for each in document["steps"]] == ["Unlock", "Polish the bell", "Ring"]
    assert (document["mistakes"][-1]["title"], document["steps"][0]["hint"]) == ("Kicking the door", "Look down")
    assert found.verdict == "PROVEN"
    assert len(after("remove step 2", document).world.document["steps"]) == 2


@pytest.mark.parametrize("wish", ["allow 5 seconds", "remove the call point"])
def test_a_wish_that_breaks_the_scene_is_not_proven(wish):
    assert after(wish).verdict == "FLAWED"


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ("sing", "understood"),
        ("remove the piano", "no “piano”"),
        ("put the sofa on the printer", "no free place"),
        ("add a ???", "no “???”"),
    ],
)
def test_a_wish_that_cannot_be_met_says_why(wish, reason):
    with pytest.raises(Invalid, match=re.escape(reason)):
        after(wish)


async def test_an_author_gets_a_patch_and_a_student_does_not(author, student):
    asked = {"id": author.course, "scene": vault(), "wish": "rename the bell to Gong"}
    assert await author.query(EDIT, **asked) == {
        "patch": [{"op": "replace", "path": "/entities/1/name", "value": "Gong"}],
        "check": {"verdict": "PROVEN"},
    }
    assert (await refusal(student.query(EDIT, **asked))).code == "FORBIDDEN"


def command(do, thing="", number=0):
    return {"do": do, "thing": thing, "other": "", "text": "", "number": number}


async def by_model(author, wish):
    run = await author.mutate("proposeSceneEdit", courseId=author.course, document=vault(), wish=wish)
    error = (await author.finish(run["id"]))["error"]
    return error or await author.get("proposedSceneEdit", run["id"], "document check { verdict }")


async def test_a_models_edit_that_breaks_the_proof_is_repaired(writer, scripted_model):
    scripted_model.will_reply(commands=[command("time_limit", number=2)])
    scripted_model.will_reply(commands=[command("time_limit", number=120)])
    edit = await by_model(writer, "two minutes is plenty")
    assert (edit["check"]["verdict"], scene_dsl.time_limit(edit["document"])) == ("PROVEN", 120)
    assert scripted_model.asked()[0]["faults"]


async def test_a_models_edit_of_what_is_not_there_fails_clearly(writer, scripted_model):
    for _ in range(2):
        scripted_model.will_reply(commands=[command("remove", "Piano")])
    assert "no “Piano”" in await by_model(writer, "lose the big thing")
