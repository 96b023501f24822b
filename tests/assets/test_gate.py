"""What happens to a file on its way into the library."""

import io
import json
import re

import pytest
from PIL import Image

from tests.support.models import (
    OBJ,
    add_model,
    ball,
    document_in,
    glb,
    gltf,
    import_pack,
    library_of,
    packed,
    png,
    set_commercial,
    use_model,
    zipped,
)
from tests.support.product import refusal


async def fetched(author, url):
    return (await author.http.get(url, headers=author.headers)).raise_for_status().content


async def test_a_heavy_model_in_centimetres_comes_out_light_in_metres_on_its_base(author):
    asset = await add_model(author, "redBall_large.glb", glb(size=150, rings=300, texture=png()))
    assert (asset["name"], asset["size"]) == ("Red ball large", pytest.approx([1.5] * 3, abs=0.01))
    made = document_in(await fetched(author, asset["url"]))
    levels = [made["accessors"][mesh["primitives"][0]["indices"]]["count"] // 3 for mesh in made["meshes"]]
    assert [each["name"] for each in made["scenes"]] == ["lod0", "lod1", "lod2"]
    assert levels == sorted(levels, reverse=True)
    assert 50_000 < asset["triangles"] == levels[0] < sum(levels) <= 100_000
    assert made["nodes"][0]["translation"] == pytest.approx([0, 0.75, 0], abs=0.01)  # the middle of its quantised box
    assert {"EXT_meshopt_compression", "KHR_texture_basisu"} <= {*made["extensionsRequired"]}
    picture = Image.open(io.BytesIO(await fetched(author, asset["thumbnailUrl"]))).convert("RGBA")
    (red, green, _, _), corner = picture.getpixel((128, 128)), picture.getpixel((0, 0))
    assert (red > 100 > green, corner[3]) == (True, 0)


@pytest.mark.parametrize(
    ("name", "content", "size", "lost"),
    [
        ("wedge.OBJ", OBJ, [1, 2, 1], 0),
        ("old-mac.obj", OBJ.replace(b"\n", b"\r"), [1, 2, 1], 0),
        (
            "ball.zip",
            zipped({f"ball/{k}": v for k, v in gltf(texture="skin.png").items()} | {"ball/skin.png": png()}),
            [1] * 3,
            0,
        ),
        ("bare.zip", zipped(gltf(texture="http://127.0.0.1:9/skin.png") | {"__MACOSX/._scene.gltf": b"x"}), [1] * 3, 1),
        ("torn.glb", glb(texture=b"not a picture"), [1] * 3, 1),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_other_forms_are_read_and_a_lost_texture_is_counted(author, name, content, size, lost):
    asset = await add_model(author, name, content)
    assert (asset["error"], asset["size"], asset["lostTextures"]) == (None, pytest.approx(size, abs=0.01), lost)


def overrunning():
    document, buffer = ball()
    document["accessors"][0]["count"] += 5000
    return packed(document, buffer)


def reaching_out():
    document, _ = ball()
    document["buffers"][0]["uri"] = "../upload"
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (overrunning(), "validator says: Accessor .* does not fit"),
        (glb()[:-200], "validator says"),
        (b"%PDF-1.7", "isn't a 3D model"),
        (b'{"asset": {"version": "2.0"}}', "no surfaces"),
        (gltf()["scene.gltf"], "needs the file my.*data.bin"),
        (reaching_out(), "needs the file ../upload"),
        (zipped({"a.glb": glb(), "b.glb": glb()}), "Import it as a pack"),
        (zipped({"a.fbx": b"x"}), "holds no GLB"),
        (zipped({"a.glb": glb()})[:-40], "zip file is damaged"),
        (
            glb(extras={"license": "CC-BY-NC-4.0 (http://creativecommons.org/licenses/by-nc/4.0/)"}),
            "under CC BY-NC 4.0",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_a_bad_file_is_refused_with_its_reason(author, content, reason):
    asset = await add_model(author, "thing.glb", content)
    assert (asset["status"], asset["url"]) == ("FAILED", None)
    assert re.search(reason, asset["error"]), asset["error"]


async def test_a_files_own_notice_outranks_a_looser_licence(author):
    asset = await add_model(author, "a.glb", glb(copyright="CC-BY 4.0 Reef lab"), license="CC0")
    assert (asset["status"], asset["license"], "Reef lab" in asset["author"]) == ("READY", "CC-BY-4.0", True)


async def test_an_nc_model_needs_an_organisation_that_is_not_commercial(author):
    assert (await refusal(add_model(author, "a.glb", glb(), license="CC BY-NC 4.0"))).field == "license"
    await set_commercial(author, False)
    asset = await add_model(
        author, "a.glb", glb(extras={"author": "Reef lab (https://example.org)"}), license="CC BY-NC 4.0"
    )
    assert (asset["status"], asset["author"]) == ("READY", "Reef lab")
    await set_commercial(author, True)
    assert "commercial" in (await refusal(use_model(author, asset))).message


PACK = {
    "License.txt": "Kit 1.0\r\nCreated/distributed by Toy works (example.org)\r\nLicense: (Creative Commons Zero, CC0)",
    "Models/GLB format/kitchenSink.glb": glb(),
    "Models/OBJ format/kitchenSink.obj": OBJ,
    "Models/OBJ format/wedge.obj": OBJ,
    "Models/GLB format/broken.glb": b"glTF",
}


async def test_a_pack_adds_each_model_once_and_a_damaged_one_fails_by_itself(author):
    content = zipped(PACK)
    assert [await import_pack(author, "kit.zip", content) for _ in range(2)] == [(2, 1)] * 2
    found = sorted(tuple(each.values()) for each in await library_of(author, "name status author license"))
    assert found == [
        (name, status, "Toy works", "CC0-1.0")
        for name, status in (("Broken", "FAILED"), ("Kitchen sink", "READY"), ("Wedge", "READY"))
    ]


@pytest.mark.parametrize(
    ("files", "details", "reason"),
    [
        ({"a.obj": OBJ}, {}, "don't name one licence"),
        ({"a.obj": OBJ}, {"license": "CC BY 4.0"}, "Say who made"),
        ({"a.obj": OBJ, "README": "CC BY-NC 4.0"}, {"license": "CC0"}, "under CC BY-NC"),
        ({f"{at}.obj": b"" for at in range(1001)}, {"license": "CC0"}, "up to 1000 models"),
    ],
)
async def test_a_pack_that_cannot_be_taken_adds_nothing(author, files, details, reason):
    assert reason in (await import_pack(author, "kit.zip", zipped(files), **details)).replace(",", "")
    assert await library_of(author) == []
