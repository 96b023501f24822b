import json
import random
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator
from typer.testing import CliRunner

import scene_dsl
from cli.main import app
from scene_dsl import catalogue
from tests.support.scenes import block, fire, on, step, vault


def with_thing(thing, **transform):
    thing["transform"] |= transform
    return vault(entities=[*vault()["entities"], block("table", 3, 1, size=0.8), thing])


LAMP = {"state": {"values": [{"id": "off"}, {"id": "on"}]}}
LOOP = [{"id": "flip", "on": on("change", "lamp"), "then": on("set", "lamp", to="off")}]
AT = "/entities/4/transform/position"
FAULTS = [
    (vault(version=2), "/version", "must be 1"),
    (vault(colour="red"), "/colour", "no field “colour”"),
    (vault(start={"position": [float("nan"), 1]}), "/start/position/0", "a number"),
    (vault(start={"position": [20, 1]}), "/start/position", "no room to stand"),
    (vault(steps=[step("ring", on("press", "gong"))]), "/steps/0/on/0/target", "“gong”"),
    (vault(steps=[step("ring", on("press", "key"))]), "/steps/0/on/0/target", "can be pressed"),
    (vault(steps=[step("a", on("press", "trap"), after=["a"])]), "/steps/0", "wait for each other"),
    (vault(doors=[{"id": "door", "name": "Door", "position": [3, 2]}]), "/doors/0/position", "any wall"),
    (with_thing(block("bell", 2, 2)), "/entities/4/id", "used twice"),
    (with_thing(block("cup", 0, 0), position=[2, 1, 2]), AT, "floats"),
    (with_thing(block("cup", 0, 0), position=[2, -0.1, 2]), AT, "sinks into the floor"),
    (with_thing(block("cup", 3.2, 1)), AT, "overlaps “Table”"),
    (with_thing(block("cup", 0, 0), position=[0, 0.7, 0], parent="table"), AT, "sinks into “Table”"),
    (with_thing(block("cup", 0, 0), position=[0.5, 0.8, 0], parent="table"), AT, "would fall off"),
    (with_thing(block("cup", 0, 0), position=[2, 1, 0.5], parent="hall.north"), AT, "doesn't touch"),
    (with_thing(block("cup", 0.1, 2)), AT, "through a wall"),
    (with_thing(block("cup", -2, 2)), AT, "outside every room"),
    (
        with_thing(block("cup", 0, 0, body={"isPortable": True}), position=[2, 2.4, 0.21], parent="hall.north"),
        AT,
        "out of reach",
    ),
    (with_thing(block("lamp", 2, 2, **LAMP)) | {"rules": LOOP}, "/rules/0", "loop: flip → flip"),
    (vault(entities=[block(f"b{n}", 1, 1) for n in range(301)]), "/entities", "at most 300"),
    (vault(briefing="x" * 400_000), "", "at most 300000 characters"),
]


@pytest.mark.parametrize(("document", "path", "words"), FAULTS, ids=[each[2] for each in FAULTS])
def test_a_fault_is_named_with_its_place(document, path, words):
    found = scene_dsl.check(document)
    assert found.verdict == "FLAWED"
    assert [each.path for each in found.problems if words in each.message][:1] == [path], found.problems
    assert found.problems[0].sentence.in_language("ru") != found.problems[0].message


def test_things_may_stand_on_others_and_hang_on_walls():
    for place in ({"position": [0.2, 0.8, 0], "parent": "table"}, {"position": [2, 1, 0.21], "parent": "hall.north"}):
        assert scene_dsl.check(with_thing(block("cup", 0, 0), **place)).problems == []


def test_too_many_triangles_are_refused():
    ball = {"shape": "sphere", "size": [0.01] * 3, "at": [0, 0.005, 0], "sides": 48, "repeat": [50, 0.001, 0, 0]}
    document = with_thing(block("cup", 2, 2) | {"primitives": [ball] * 4})
    assert ["460" in each.message for each in scene_dsl.check(document).problems] == [True]


@pytest.mark.parametrize("name", catalogue.example_names())
def test_an_example_is_proven_and_its_order_matters(name):
    found = scene_dsl.check(catalogue.example(name))
    assert (found.problems, found.proof.score) == ([], 1)
    assert len(found.bounds) >= 6
    untimed = [{key: value for key, value in each.items() if key != "at"} for each in found.proof.walkthrough]
    ways = (found.proof.walkthrough, untimed[::-1], untimed[: len(untimed) // 2], [])
    assert [scene_dsl.outcome(found.world, scene_dsl.replay(found.world, way)).passed for way in ways] == [1, 0, 0, 0]


def spots_in(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from spots_in(each)


def test_a_damaged_document_gives_problems_and_never_a_crash():
    chance, refused = random.Random(7), 0
    for _ in range(150):
        document = chance.choice([vault, vault, fire])()
        spots = list(spots_in(document))
        (holder, key), (other, name) = chance.choice(spots), chance.choice(spots)
        holder[key] = json.loads(json.dumps(chance.choice([None, [], {}, "", -1, 0, 1e9, 1.0, "door", other[name]])))
        refused += bool(scene_dsl.check(document).problems)
    assert refused > 100


def test_the_schema_is_a_valid_one_that_other_tools_can_use():
    schema = json.loads(CliRunner().invoke(app, ["scene", "schema"]).stdout)
    Draft202012Validator.check_schema(schema)
    assert Draft202012Validator(schema).is_valid(fire())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_solves_a_file_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "сейф.json"
    path.write_text(json.dumps(vault(), indent=2), encoding=encoding, newline="\r\n")
    result = CliRunner().invoke(app, ["scene", "solve", str(path)])
    assert (result.exit_code, result.stdout.splitlines()[-1].split("s  ")[1]) == (0, "Press: Bell")


def test_the_command_fails_for_a_flawed_scene(tmp_path):
    (path := tmp_path / "scene.json").write_text(json.dumps(vault(steps=[step("ring", on("press", "bell"))])))
    result = CliRunner().invoke(app, ["scene", "check", str(path)])
    assert (result.exit_code, result.stdout) == (1, "/steps/0: The step “Ring” can't be reached.\n")


def test_the_library_needs_nothing_else_of_ours():
    code = "import sys, scene_dsl; print(*sorted({'api', 'domain', 'sqlalchemy'} & sys.modules.keys()), end='.')"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "."
