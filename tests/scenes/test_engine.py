import pytest

import scene_dsl
from scene_dsl import catalogue, solver, staging, viewing
from tests.support.scenes import OPENING, PRESS, WHOLE_WAY, block, fire, limited_to, on, step, vault


def after(document, *actions):
    world = scene_dsl.load(document)
    state = scene_dsl.begin(world).state
    for each in actions:
        action = dict(zip(("type", "target"), each.split(), strict=False)) if isinstance(each, str) else each
        state = scene_dsl.act(world, state, action).state
    return world, state


def result(document, *actions):
    found = scene_dsl.outcome(*after(document, *actions))
    return found.score, found.passed


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        (["pick key"], "out of reach"),
        (["walk bell"], "can't get there"),
        ([{"type": "teleport", "to": [8, 2]}], "can't get there"),
        ([{"type": "walk", "to": [-5, 2]}], "no room to stand"),
        (["walk door", "open door"], "locked"),
        (["walk door", "use door"], "aren't holding"),
        (["pick trap"], "can't do that"),
        (["press gong"], "no “gong”"),
        (["fly bell"], "isn't an action"),
        ([{"type": "wait", "seconds": -1}], "isn't an action"),
        ([*WHOLE_WAY, "drop"], "is over"),
    ],
)
def test_what_is_impossible_is_refused(actions, words):
    with pytest.raises(scene_dsl.Impossible, match=words):
        after(vault(), *actions)


def test_a_hand_does_not_reach_through_a_wall():
    document = vault()
    document["entities"][1] = block("bell", 6.3, 0.5, interaction=PRESS)
    with pytest.raises(scene_dsl.Impossible, match="out of reach"):
        after(document, {"type": "walk", "to": [5.7, 0.5]}, "press bell")


def test_a_mistake_costs_once_and_a_critical_one_costs_everything():
    assert result(vault(), *WHOLE_WAY) == (1, True)
    assert result(vault(), *OPENING) == (0.5, False)
    assert result(vault(), "press trap", "press trap", *WHOLE_WAY) == (0.75, True)
    assert result(vault(**limited_to(30)), *OPENING, {"type": "wait", "seconds": 31}) == (0, False)


def test_a_step_that_is_tried_too_early_does_not_happen_and_costs_points():
    document = vault(doors=[{"id": "door", "name": "Door", "position": [6, 2], "state": "open"}])
    assert after(document, "walk bell", "press bell")[1].done == 0
    assert result(document, "walk bell", "press bell", *WHOLE_WAY) == (0.9, True)
    document["steps"][1]["after"] = []
    assert result(document, "walk bell", "press bell", *OPENING) == (1, True)


def test_a_walk_keeps_out_of_a_trigger_if_it_can():
    def puddle(depth):
        spill = {
            "id": "spill",
            "name": "Spill",
            "transform": {"position": [4.4, 0, 2]},
            "trigger": {"size": [0.6, depth]},
        }
        return vault(entities=[*vault()["entities"], spill], mistakes=[step("slip", on("enter", "spill"), penalty=0.2)])

    assert [result(puddle(depth), *WHOLE_WAY)[0] for depth in (1.5, 4)] == [1, 0.8]


ALARM = ("select colleague", "walk call_point", "press call_point")
WAY_OUT = ("walk exit", "open exit", "walk phone", "press phone", "walk warden", "press warden")
SHUT = ("walk corridor", "walk office_door", "close office_door")


def fighting(tool):
    return f"walk {tool}", f"pick {tool}", f"press {tool}", "walk printer", "use printer"


def test_in_the_fire_one_may_fight_or_leave_but_not_with_water():
    assert result(fire(), *ALARM, *SHUT, *WAY_OUT) == (1, True)
    assert result(fire(), *ALARM, *fighting("co2"), *SHUT, *WAY_OUT) == (1, True)
    assert result(fire(), *ALARM, *WAY_OUT) == (0.8, True)
    assert result(fire(), *ALARM, *fighting("water")) == (0, False)
    assert result(fire(), *ALARM, *SHUT, *WAY_OUT[:4], "walk lift") == (0, False)


@pytest.mark.parametrize("name", catalogue.example_names())
def test_following_advice_passes_and_every_offer_on_the_way_can_be_taken(name):
    world, state = after(catalogue.example(name))
    while not state.ending:
        for offer in viewing.offers(world, state, "en"):
            try:
                near = scene_dsl.act(world, state, offer["approach"] or {"type": "wait"}).state
                scene_dsl.act(world, near, offer["action"])
            except scene_dsl.Impossible as error:
                assert near.ending or "” is shut" in str(error) or "locked" in str(error), offer  # noqa: PT017
        actions, _ = solver.advise(world, state)
        assert actions
        for action in actions:
            state = scene_dsl.act(world, state, action).state
    assert scene_dsl.outcome(world, state).score == 1


def test_what_an_assessed_student_is_sent_names_no_step_or_mistake():
    world, state = after(fire())
    sent = str(
        [staging.stage(world), viewing.view(world, state, shows_steps=False), viewing.offers(world, state, "en")]
    )
    secrets = [each["title"] for each in (*fire()["steps"][:5], *fire()["mistakes"])]
    assert [each for each in secrets if each in sent] == []
