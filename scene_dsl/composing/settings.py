"""Kinds of room, and what is in one that no procedure would mention."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scene_dsl import catalogue


class Setting(NamedTuple):
    floor: str
    colour: str
    table: str
    furnishings: str  # props; "desk+mug" stands one on the other


SETTINGS = {
    "office": Setting(
        "carpet",
        "#e8e4da",
        "desk",
        "desk+monitor+mug bookcase filing_cabinet potted_plant window whiteboard wall_clock",
    ),
    "kitchen": Setting(
        "tile", "#f0ebdc", "counter", "cooker+saucepan counter+kettle fridge sink_unit window wall_clock"
    ),
    "laboratory": Setting(
        "vinyl", "#e6eeec", "lab_bench", "lab_bench+microscope+test_tube_rack fume_hood stool window eyewash_station"
    ),
    "clinic": Setting(
        "vinyl", "#dcebe1", "medical_trolley", "hospital_bed iv_stand cabinet chair window hand_basin wall_clock"
    ),
    "workshop": Setting(
        "concrete", "#d9dde0", "workbench", "workbench+vice+toolbox pillar_drill shelf_unit window tool_board fuse_box"
    ),
    "warehouse": Setting(
        "concrete", "#d9dde0", "workbench", "pallet_rack+cardboard_box crate drum hand_truck window warning_sign"
    ),
    "utility": Setting(
        "tile", "#e4e8ea", "table", "shelf_unit+cardboard_box locker cabinet window notice_board waste_bin"
    ),
}
FOUND_ANYWHERE = {"hand_basin", "soap_dispenser", "paper_towels", "lab_coat", "tray", "fridge", "step_ladder", "cable"}
FREE_STANDING = frozenset(
    (
        "barrier",
        "bicycle",
        "car",
        "conveyor",
        "forklift",
        "manikin",
        "pallet",
        "pallet_jack",
        "person",
        "puddle",
        "rug",
        "wheelchair",
    )
)


def setting_for(props: Iterable[str]) -> Setting:
    """That which most of the props belong in."""
    telling = (catalogue.props()[each].field for each in props if each not in FOUND_ANYWHERE)
    fields = Counter(each for each in telling if each in SETTINGS)
    return SETTINGS[fields.most_common(1)[0][0] if fields else "utility"]
