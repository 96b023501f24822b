import random

import pytest

import scene_dsl
from scene_dsl import catalogue
from scene_dsl.composing import Act, Deed, Item, Plan, Prohibition, Step, compose


def random_plan(seed):
    chance, props = random.Random(seed), catalogue.props()
    indoors = [name for name, each in props.items() if each.size[1] < 2.7]
    items = {f"i{at}": Item(f"i{at}", f"Thing {at}", prop) for at, prop in enumerate(chance.sample(indoors, 7))}
    items |= {"box": Item("box", "Unheard-of thing"), "door": Item("door", "Door", is_door=True)}
    light = ["box", *(name for name, each in items.items() if each.prop and props[each.prop].is_portable)]
    for each in chance.sample(list(items.values()), 3):
        each.on = chance.choice(list(items))
    steps = [Step("Begin", Deed(Act.PRESS, "i0"))]
    for at in range(6):
        act, tool = chance.choice([each for each in Act if each is not Act.LEAVE]), chance.choice(light)
        target = chance.choice([each for each in items if each != tool])
        deed = Deed(act, tool) if act in (Act.TAKE, Act.WEAR) else Deed(act, target)
        steps.append(Step(f"Step {at}", Deed(act, target, tool) if act in (Act.PLACE, Act.USE) else deed))
    return Plan("Anything", items=items, steps=steps, prohibitions=[Prohibition("Kick it", "i1")])


@pytest.mark.parametrize("seed", range(25))
def test_any_plan_becomes_a_proven_room_with_all_its_things(seed):
    document, found = compose(plan := random_plan(seed))
    assert found.problems == []
    assert plan.items.keys() <= {each["id"] for each in document["entities"] + document["doors"]}
    assert not scene_dsl.outcome(found.world, scene_dsl.replay(found.world, found.proof.walkthrough[::-1])).passed


def test_the_same_plan_gives_the_same_scene():
    assert compose(random_plan(1)).document == compose(random_plan(1)).document


def test_a_limit_that_cannot_be_met_is_reported_rather_than_stretched():
    plan = random_plan(2)
    plan.steps[0].seconds = 1
    document, found = compose(plan)
    assert (found.verdict, document["timers"][0]["seconds"]) == ("FLAWED", 1)


def test_more_than_a_hall_holds_is_refused():
    items = {f"i{at}": Item(f"i{at}", "Forklift", "forklift") for at in range(30)}
    with pytest.raises(scene_dsl.Unplayable, match="too many things"):
        compose(Plan("Depot", items=items, steps=[Step("Begin", Deed(Act.PRESS, "i0"))]))
