from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, TypeAdapter

from domain.core.errors import Invalid
from domain.generation.drafting import Operation, Recipe, draft, patched


class Tower(BaseModel):
    kind: Literal["tower"]
    floors: list[int]


class Hut(BaseModel):
    kind: Literal["hut"]


BUILDING = TypeAdapter(Annotated[Tower | Hut, Field(discriminator="kind")])


async def build(document, *patches, repairs=3):
    """The building, and the pointers that each repair was told of."""
    told, waiting = [], list(patches)

    async def plan():
        return document

    async def repair(_document, faults):
        told.append([pointer for pointer, _ in faults])
        return waiting.pop(0) if waiting else []

    async def report(_stage):
        pass

    def faults_of(tower):
        return [(f"/floors/{at}", Invalid("Too low.")) for at, height in enumerate(tower.floors) if height < 2]

    recipe = Recipe(plan, lambda planned: {"kind": "tower", **planned}, BUILDING, faults_of, repair)
    return (await draft(recipe, report, repairs=repairs)).floors, told


async def test_faults_of_the_schema_and_then_of_the_checks_are_fed_back():
    patches = (
        [Operation("add", "/floors", [3, "tall"])],
        [Operation("replace", "/floors/1", 1)],
        [Operation("remove", "/floors/1")],
    )
    assert await build({}, *patches) == ([3], [["/floors"], ["/floors/1"], ["/floors/1"]])


async def test_a_patch_that_does_not_apply_is_reported_to_the_next_repair():
    patches = [Operation("remove", "/roof")], [Operation("replace", "/floors/0", 4)]
    assert await build({"floors": [1]}, *patches) == ([4], [["/floors/0"], ["/floors/0", ""]])


async def test_repairs_are_bounded():
    useless, good = [Operation("replace", "/floors/0", 0)], [Operation("replace", "/floors/0", 4)]
    assert (await build({"floors": [1]}, useless, good, repairs=2))[0] == [4]
    with pytest.raises(Invalid, match="Too low"):
        await build({"floors": [1]}, useless, useless, good, repairs=2)


def test_a_patch_works_on_a_copy():
    document = {"a/b": [1, 3]}
    assert patched(document, [Operation("add", "/a~1b/1", 2), Operation("add", "/a~1b/-", 4)]) == {"a/b": [1, 2, 3, 4]}
    assert document == {"a/b": [1, 3]}


@pytest.mark.parametrize(
    ("op", "path"),
    [
        ("replace", "/b"),
        ("add", "/a/5"),
        ("remove", "/a/-1"),
        ("add", "/a/0/x"),
        ("add", ""),
        ("add", "a/0"),
        ("move", "/a"),
    ],
)
def test_an_operation_that_does_not_fit_is_refused(op, path):
    with pytest.raises(Invalid):
        patched({"a": [1]}, [Operation(op, path, 0)])
