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
