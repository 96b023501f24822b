import random

import pytest

import scene_dsl
from domain.core.errors import Invalid
from domain.practicals.arranging import Handling, arranged
from tests.support.product import refusal
from tests.support.scenes import vault

ARRANGE = "query($input: ArrangeSceneInput!) { arrangeScene(input: $input) { stage } }"


def prop(kind, x, z, **transform):
    return {"id": kind, "name": kind, "prop": {"type": kind}, "transform": {"position": [x, 0, z], **transform}}


def furnished():
    document = vault()
    document["entities"] += [prop("table", 3, 1.5, rotation=90), prop("mug", 4.5, 1), prop("call_point", 5, 3)]
    return handled(document, "call_point", (5, 0, 0.3)).document


def handled(document, *handling, **more):
    return arranged(document, Handling(*handling, **more))


def test_a_thing_settles_on_a_table_rides_with_it_and_comes_down_again():
    on_it = handled(furnished(), "mug", (3.1, 0, 1.7))
    assert on_it.world.things["mug"].parent_id == "table"
    assert on_it.world.things["mug"].pose.position[::2] == pytest.approx((3.1, 1.7))
    larger = handled(on_it.document, "table", (3, 0, 1.2), 0, 1.2)
    assert larger.world.things["mug"].box.low[1] == pytest.approx(larger.world.things["table"].box.high[1], abs=0.01)
    down = handled(larger.document, "mug", (5, 0.9, 1))
    assert down.world.things["mug"].pose.position == (5, 0, 1)
    assert [scene_dsl.check(each.document).problems for each in (on_it, larger, down)] == [[]] * 3


def test_what_hangs_goes_to_the_nearest_wall_and_faces_the_room():
    thing = handled(furnished(), "call_point", (0.5, 1.2, 3)).world.things["call_point"]
    assert (thing.parent_id, thing.pose.rotation, thing.pose.position[1]) == ("hall.west", 90, 1.2)


@pytest.mark.parametrize("seed", range(12))
def test_wherever_a_thing_is_let_go_it_neither_floats_nor_leaves_the_building(seed):
    chance = random.Random(seed)
    place = [chance.uniform(-3, 13), chance.uniform(-1, 4), chance.uniform(-3, 7)]
    done = handled(furnished(), chance.choice(["mug", "table", "call_point"]), place, chance.uniform(-180, 180))
    said = " ".join(each.message for each in scene_dsl.check(done.document).problems)
    assert not [word for word in ("floats", "sinks", "outside") if word in said]


def test_an_overlap_is_left_for_the_checks_to_mark():
    [problem, *_] = scene_dsl.check(handled(furnished(), "table", (3, 0, 3.3)).document).problems
    assert (problem.path[:10], "overlap" in problem.message) == ("/entities/", True)


def test_a_replaced_thing_keeps_its_part_in_the_steps_and_a_new_one_gets_a_free_place():
    replaced = handled(furnished(), "key", shape={"prop": {"type": "hammer"}})
    added = handled(replaced.document, None, shape={"prop": {"type": "locker"}, "name": "Locker"})
    assert (added.world.names["key"], added.world.names[added.entity_id]) == ("Key", "Locker")
    assert scene_dsl.check(added.document).verdict == "PROVEN"


@pytest.mark.parametrize(
    "handling",
    [
        Handling("piano", (1, 0, 1)),
        Handling("mug", (1, 0)),
        Handling("mug", scale=0),
        Handling("mug", shape={"prop": {"type": "piano"}}),
        Handling("mug", shape=["prop"]),
        Handling(None, shape={"model": 3, "name": "A"}),
    ],
)
def test_a_bad_handling_is_refused(handling):
    with pytest.raises(Invalid):
        arranged(furnished(), handling)


async def test_only_an_author_may_arrange(author, student):
    asked = {"courseId": author.course, "document": vault(), "entityId": "key", "position": [2, 1, 3]}
    stage = (await author.query(ARRANGE, input=asked))["stage"]
    assert [each["position"] for each in stage["things"] if each["id"] == "key"] == [[2, 0, 3]]
    assert (await refusal(student.query(ARRANGE, input=asked))).code == "FORBIDDEN"
