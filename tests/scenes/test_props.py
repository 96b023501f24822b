import json
import re

import pytest
from jsonschema import Draft202012Validator

from scene_dsl import catalogue, shapes
from scene_dsl.schema import PART

FIELDS = {"office", "warehouse", "workshop", "laboratory", "kitchen", "clinic"}
MOUNTS = {"floor", "surface", "wall", "ceiling"}
REQUIRED = {"id", "names", "size", "colour", "mounts", "parts"}
OPTIONAL = {"mountHeight", "isPortable", "surfaces"}

PROPS = catalogue.props()
WRITTEN = [
    each
    for path in sorted((catalogue.FOLDER / "props").glob("*.json"))
    for each in json.loads(path.read_text(encoding="utf-8"))
]


def those_failing(is_sound):
    return [prop.id for prop in PROPS.values() if not is_sound(prop)]


def test_the_catalogue_covers_every_field():
    assert len(PROPS) >= 60
    assert {prop.field for prop in PROPS.values()} == FIELDS | {"common"}


def test_ids_are_unique_and_plain():
    assert sorted(each["id"] for each in WRITTEN) == sorted(PROPS)
    assert not those_failing(lambda prop: re.fullmatch("[a-z][a-z0-9_]*", prop.id))


def test_no_key_is_missing_or_misspelt():
    assert not [each["id"] for each in WRITTEN if not REQUIRED <= each.keys() <= REQUIRED | OPTIONAL]


def test_parts_follow_the_schema():
    validator = Draft202012Validator(PART)
    assert not those_failing(lambda prop: prop.parts and all(map(validator.is_valid, prop.parts)))


def test_parts_fill_the_size_about_the_centre_of_the_base():
    def fills(prop):
        found, wanted = shapes.extent(prop.parts), shapes.Box.standing(prop.size)
        return all(
            abs(found.low[k] - wanted.low[k]) + abs(found.high[k] - wanted.high[k]) <= max(0.01, 0.03 * prop.size[k])
            for k in range(3)
        )

    assert not those_failing(fills)


def test_props_keep_to_the_triangle_budget():
    assert not those_failing(lambda prop: shapes.triangles(prop.parts) < 1500)


@pytest.mark.parametrize(("language", "letters"), [("en", "[A-Za-z]"), ("ru", "[А-Яа-я]")])
def test_each_prop_has_a_name_of_its_own(language, letters):
    assert not those_failing(lambda prop: prop.names.get(language))
    assert not those_failing(lambda prop: all(re.search(letters, name) for name in prop.names[language]))
    names = [prop.name_in(language) for prop in PROPS.values()]
    assert not those_failing(lambda prop: names.count(prop.name_in(language)) == 1)


def test_the_main_colour_shows_so_that_a_prop_can_be_recoloured():
    assert not those_failing(lambda prop: re.fullmatch("#[0-9a-f]{6}", prop.colour))
    assert not those_failing(lambda prop: any("colour" not in part for part in prop.parts))


def test_mounts_are_known_and_only_wall_props_have_a_mount_height():
    assert not those_failing(lambda prop: prop.mounts and set(prop.mounts) <= MOUNTS)
    assert not [each["id"] for each in WRITTEN if ("wall" in each["mounts"]) != ("mountHeight" in each)]


def test_surfaces_lie_inside_the_size():
    def holds(size, surface):
        (left, back), (right, front), (width, height, depth) = surface["min"], surface["max"], size
        x, z = width / 2 + 0.002, depth / 2 + 0.002  # rounded to millimetres
        return 0 <= surface["y"] <= height and -x <= left < right <= x and -z <= back < front <= z

    assert not those_failing(lambda prop: all(holds(prop.size, each) for each in prop.surfaces))
