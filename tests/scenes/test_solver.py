from collections import Counter

import pytest

import scene_dsl
from scene_dsl import catalogue
from tests.scenes.random_scenes import random_scene, search_everything
from tests.support.scenes import PRESS, block, limited_to, on, step, vault


def said(document):
    return [(each.path, each.message) for each in scene_dsl.check(document).problems]


def test_every_walkthrough_replays_to_a_pass():
    proofs = [(world, scene_dsl.solve(world)) for world in map(scene_dsl.load, map(random_scene, range(250)))]
    walked = [(world, proof) for world, proof in proofs if proof.walkthrough]
    assert len(walked) > 100
    for world, proof in walked:
        found = scene_dsl.outcome(world, scene_dsl.replay(world, proof.walkthrough))
        assert (found.passed, found.score) == (True, proof.score), world.document["title"]


@pytest.mark.thorough
@pytest.mark.slow
def test_the_solver_agrees_with_a_search_of_everything():
    kinds = Counter()
    for seed in range(50):
        world = scene_dsl.load(random_scene(seed))
        (can_pass, can_stick), proof = search_everything(world), scene_dsl.solve(world)
        kinds[can_pass, can_stick] += 1
        assert bool(proof.walkthrough) == can_pass, seed
        assert proof.verdict == ("PROVEN" if can_pass and not can_stick else "FLAWED"), seed
    assert len(kinds) == 4


def needed_by(document):
    walkthrough = scene_dsl.check(document).proof.walkthrough
    return {each["target"] for each in walkthrough if each["type"] in ("pick", "press")}


@pytest.mark.parametrize("name", catalogue.example_names())
def test_removing_or_walling_off_any_needed_thing_is_caught(name):
    document = catalogue.example(name)
    things = scene_dsl.load(document).things
    for needed in sorted(needed_by(document)):
        assert said(document | {"entities": [each for each in document["entities"] if each["id"] != needed]})
        (west, _, north), (east, _, south) = things[needed].box
        corners = [
            [west - 0.1, north - 0.1],
            [east + 0.1, north - 0.1],
            [east + 0.1, south + 0.1],
            [west - 0.1, south + 0.1],
        ]
        walls = [{"id": f"cage{at}", "from": corners[at - 1], "to": each} for at, each in enumerate(corners)]
        assert scene_dsl.check(document | {"walls": walls}).proof.walkthrough is None, needed


def test_a_time_limit_is_held_against_the_walk():
    seconds = scene_dsl.check(vault()).proof.seconds
    assert seconds > 9 / 1.2
    assert said(vault(**limited_to(seconds + 1))) == []
    assert said(vault(**limited_to(seconds - 2))) == [
        ("/steps/1", "The step “Ring” can't be reached in time at a walking pace.")
    ]


@pytest.mark.parametrize("name", catalogue.example_names())
def test_starving_an_example_of_time_is_caught(name):
    document = catalogue.example(name)
    limit = limited_to(scene_dsl.check(document).proof.seconds / 2)
    found = scene_dsl.check(document | {part: [*document.get(part, ()), *limit[part]] for part in limit})
    assert (found.verdict, found.proof.walkthrough) == ("FLAWED", None)
    assert "in time" in found.problems[-1].message


def test_the_quickest_order_is_found_when_the_nearest_first_is_too_slow():
    places = {"near": 7.5, "behind": 1.5, "far": 29}
    corridor = vault(
        start={"position": [4.8, 1]},
        rooms=[{"id": "hall", "name": "Hall", "min": [0, 0], "max": [30, 2]}],
        doors=[],
        entities=[block(name, x, 0.3, interaction=PRESS) for name, x in places.items()],
        steps=[step(name, on("press", name), after=[]) for name in places],
    )
    walkthrough = scene_dsl.check(corridor | limited_to(33)).proof.walkthrough
    assert [each["target"] for each in walkthrough if each["type"] == "press"] == ["behind", "near", "far"]


def test_a_key_behind_its_own_door_names_the_step():
    document = vault()
    document["entities"][0]["transform"]["position"] = [9, 0, 3.5]
    assert said(document) == [("/steps/0", "The step “Unlock” can't be reached.")]


def test_a_scene_that_passes_by_doing_nothing_is_reported():
    timers = [{"id": "delay", "name": "Delay", "seconds": 5, "isRunning": True}]
    assert said(vault(timers=timers, steps=[step("wait", on("timer", "delay"))])) == [
        ("/steps", "A student passes this scene by doing nothing.")
    ]


def test_a_dead_end_is_reported_with_the_way_into_it():
    document = vault(rules=[{"id": "slam", "on": on("press", "trap"), "then": on("set", "key", to="gone")}])
    document["entities"][0]["state"] = {"values": [{"id": "here"}, {"id": "gone", "isHidden": True}]}
    assert said(document) == [
        ("/steps/0", "A student can get stuck before “Unlock”, unable to finish or fail, after this: Press: Trap.")
    ]
    assert said(document | limited_to(600)) == []


def test_a_search_that_is_cut_off_proves_nothing():
    world = scene_dsl.load(catalogue.example("diluting-acid"))
    assert [scene_dsl.solve(world, moves).verdict for moves in (10, 500, 100_000)] == ["UNPROVEN", "UNPROVEN", "PROVEN"]
