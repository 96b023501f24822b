"""The connectors, against a loopback mirror that answers as each service's specification says."""

import gzip
import json

import pytest
from pydantic import SecretStr
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from bench.servers import serving
from tests.support.models import candidates, glb, gltf, import_pack, library_of, png, prepared, set_commercial

FOUND = "notices candidates { asset { id name license author status thumbnailUrl } }"
HOST = "127.0.0.2"


class Mirror:
    """`pages` maps host and path to JSON, bytes, a response, or a function of the request that gives one of those."""

    def __init__(self):
        self.pages, self.requests = {}, []

    async def __call__(self, scope, receive, send):
        self.requests.append(request := Request(scope))
        page = self.pages.get(scope["path"][1:], Response(status_code=404))
        page = page(request) if callable(page) and not isinstance(page, Response) else page
        reply = (
            page if isinstance(page, Response) else Response(page) if isinstance(page, bytes) else JSONResponse(page)
        )
        await reply(scope, receive, send)

    def asked(self, ending):
        return [each for each in self.requests if each.url.path.endswith(ending)]


@pytest.fixture
async def mirror(variant):
    served = Mirror()
    async with serving(served, HOST) as port:

        async def author_with(sources, **more):
            keys = {"sketchfab_token": SecretStr("fab-token"), "smithsonian_key": SecretStr("si-key")}
            reach = {"asset_mirror": f"http://{HOST}:{port}", "link_networks": HOST}
            return await variant(asset_sources=sources, **keys, **reach, **more).author()

        served.author_with = author_with
        yield served


async def search(author, query):
    """The models by name, best first, and the notices."""
    run = (
        await author.mutate("searchAssetCollections", "run { id }", organizationId=author.organization, query=query)
    )["run"]
    assert (await author.finish(run["id"]))["error"] is None
    found = await author.get("assetSearch", run["id"], FOUND)
    return {each["asset"]["name"]: each["asset"] for each in found["candidates"]}, found["notices"]


async def adopt(author, asset):
    return await prepared(author, await author.act_on("adoptAsset", asset["id"], "id run { id }"))


async def test_poly_haven(mirror):
    files, home = gltf(texture="textures/skin.png") | {"textures/skin.png": png()}, "https://dl.polyhaven.org"
    barrel = {"name": "Barrel 01", "tags": ["oil"], "authors": {"Yard studio": "All"}, "thumbnail_url": f"{home}/b.png"}
    small = {"url": f"{home}/scene.gltf", "include": {n: {"url": f"{home}/{n}"} for n in (*[*files][1:], "../out.bin")}}
    mirror.pages = {f"dl.polyhaven.org/{name}": content for name, content in (files | {"b.png": png()}).items()} | {
        "api.polyhaven.com/assets": {"Barrel_01": barrel, "sofa": {"name": "Sofa"}, "odd": None},
        "api.polyhaven.com/files/Barrel_01": {"gltf": {"16k": {}, "1k": {"gltf": small}, "2k": {}}},
    }
    author = await mirror.author_with("poly_haven")
    found, notices = await search(author, "oil barrel")
    assert (list(found), notices, await library_of(author)) == (["Barrel 01"], [], [])
    assert (await author.http.get(found["Barrel 01"]["thumbnailUrl"], headers=author.headers)).is_success
    asset = await adopt(author, found["Barrel 01"])
    assert (asset["status"], asset["license"], asset["author"], asset["lostTextures"]) == (
        "READY",
        "CC0-1.0",
        "Yard studio",
        0,
    )
    assert await search(author, "zeppelin") == ({}, [])
    [listing] = mirror.asked("/assets")
    assert (listing.query_params["type"], listing.headers["user-agent"][:13]) == ("models", "Coursewright/")


def sketch(uid, name, licence, **more):
    return {"uid": uid, "name": name, "license": {"label": licence}, "user": {"username": "rigger"}, **more}


async def test_sketchfab_is_paged_filtered_by_licence_and_keeps_its_token_to_itself(mirror):
    pages = {
        None: {
            "results": [
                sketch("a", "Anchor NC", "CC Attribution-NonCommercial"),
                sketch("b", "Anchor paid", "Standard"),
            ],
            "cursors": {"next": "24"},
        },
        "24": {
            "results": [
                sketch("c", "Anchor", "CC Attribution"),
                sketch("d", "Anchor X", "CC Attribution", isAgeRestricted=True),
            ],
            "cursors": {"next": None},
        },
    }
    mirror.pages = {
        "api.sketchfab.com/v3/search": lambda request: pages[request.query_params.get("cursor")],
        "api.sketchfab.com/v3/models/c/download": RedirectResponse("https://files.example.org/links"),
        "files.example.org/links": {"glb": {"url": "https://files.example.org/c.glb"}},
        "files.example.org/c.glb": glb(),
    }
    author = await mirror.author_with("sketchfab")
    found, _ = await search(author, "anchor")
    assert {name: each["license"] for name, each in found.items()} == {"Anchor": "CC-BY-4.0"}
    assert (await adopt(author, found["Anchor"]))["status"] == "READY"
    told = [each.url.path for each in mirror.requests if each.headers.get("authorization") == "Token fab-token"]
    assert told == ["/api.sketchfab.com/v3/models/c/download"]
    await set_commercial(author, False)
    found, _ = await search(author, "anchor")
    assert found.keys() == {"Anchor", "Anchor NC"}
    assert "no longer offers" in (await adopt(author, found["Anchor NC"]))["error"]


async def test_the_smithsonian_is_paged_and_only_its_cc0_is_taken(mirror):
    def row(number, access):
        medium = {
            "type": "3d_voyager",
            "content": f"https://3d-api.si.edu/voyager/3d_package:p{number}",
            "usage": {"access": access},
        }
        return {
            "title": f"<i>Mammoth</i> skull {number}",
            "content": {"descriptiveNonRepeating": {"online_media": {"media": [medium]}}},
        }

    rows = [row(at, "Usage conditions apply") for at in range(20)] + [row(20, "CC0")]
    files = [{"content": {"uri": f"https://3d-api.si.edu/{usage}.glb", "usage": usage}} for usage in ("Web3D", "App3D")]
    mirror.pages = {
        "api.si.edu/openaccess/api/v1.0/search": lambda r: {
            "response": {"rows": rows[int(r.query_params["start"]) :][:20]}
        },
        "3d-api.si.edu/api/v1.0/content/file/search": {"rows": files},
        "3d-api.si.edu/App3D.glb": glb(),
    }
    author = await mirror.author_with("smithsonian")
    found, _ = await search(author, 'mammoth") skull')
    assert (await adopt(author, found.pop("Mammoth skull 20")))["status"] == "READY"
    first = mirror.requests[0]
    assert (found, first.headers["x-api-key"]) == ({}, "si-key")
    assert first.query_params["q"] == '(mammoth AND skull) AND online_media_type:"3D Models"'


async def test_nasa_and_khronos(mirror):
    samples = "raw.githubusercontent.com/KhronosGroup/glTF-Sample-Assets/main/Models"
    legal = {"Rover": ["CC0-1.0", "CC-BY-4.0"], "RoverToy": ["CC0-1.0", "LicenseRef-Maker-EULA"]}
    mirror.pages = {
        "api.github.com/repos/nasa/NASA-3D-Resources/git/trees/HEAD": {
            "tree": [{"path": "3D Models/Mars Rover/Mars Rover.glb"}, {"path": "rover.stl"}]
        },
        "raw.githubusercontent.com/nasa/NASA-3D-Resources/HEAD/3D Models/Mars Rover/Mars Rover.glb": glb(),
        f"{samples}/model-index.json": [
            {"name": name, "label": f"Rover {at}", "variants": {"glTF-Binary": "r.glb"}}
            for at, name in enumerate(legal)
        ],
        f"{samples}/Rover/glTF-Binary/r.glb": glb(),
        **{
            f"{samples}/{name}/metadata.json": {"legal": [{"spdx": each, "artist": "Studio"} for each in ids]}
            for name, ids in legal.items()
        },
    }
    author = await mirror.author_with("nasa khronos")
    found, _ = await search(author, "rover")
    assert {name: each["license"] for name, each in found.items()} == {
        "Mars Rover": "LicenseRef-Public-Domain",
        "Rover 0": "CC-BY-4.0",
    }
    assert [(await adopt(author, each))["status"] for each in found.values()] == ["READY"] * 2


async def test_objaverses_metadata_becomes_searchable_and_a_model_is_fetched_when_it_is_picked(mirror):
    records = {
        uid: {"uid": uid, "name": f"Sextant {uid}", "license": terms} for uid, terms in (("a1", "by"), ("b2", "by-nc"))
    }
    mirror.pages = {"huggingface.co/datasets/allenai/objaverse/resolve/main/glbs/000-023/a1.glb": glb()}
    author, content = await mirror.author_with("objaverse"), gzip.compress(json.dumps(records).encode())
    assert "Keep the name" in await import_pack(author, "meta.json.gz", content)
    assert "neither a zip" in await import_pack(author, "000-023.json.gz", content[:-9])
    assert await import_pack(author, "000-023.json.gz", content) == (1, 1)
    assert ((await candidates(author, "sextant"))[0], mirror.requests) == ("Sextant a1", [])
    assert (await adopt(author, (await search(author, "sextant"))[0]["Sextant a1"]))["status"] == "READY"


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_kept_to(mirror):
    replies = [
        Response(status_code=429, headers={"retry-after": "1"}),
        {"results": [sketch("a", "Anchor", "CC0 Public Domain")]},
    ]
    replies.append(Response(status_code=429, headers={"retry-after": "120"}))
    mirror.pages = {"api.sketchfab.com/v3/search": lambda _request: replies.pop(0)}
    author = await mirror.author_with("sketchfab")
    assert (await search(author, "anchor"))[1] == []
    for _ in range(2):
        found, [notice] = await search(author, "anchor")
        assert (list(found), "Sketchfab is limiting our requests" in notice) == (["Anchor"], True)
    assert len(mirror.requests) == 3


@pytest.mark.parametrize(
    ("reply", "notice"),
    [
        ({}, None),
        ([], None),
        (b"", "made no sense"),
        (b"<html>", "made no sense"),
        (Response(status_code=403), "turned this server away"),
    ],
)
async def test_empty_and_senseless_replies_cost_only_that_collection(mirror, reply, notice):
    paths = ("api.polyhaven.com/assets", "api.sketchfab.com/v3/search", "api.si.edu/openaccess/api/v1.0/search")
    paths += ("api.github.com/repos/nasa/NASA-3D-Resources/git/trees/HEAD",)
    paths += ("raw.githubusercontent.com/KhronosGroup/glTF-Sample-Assets/main/Models/model-index.json",)
    mirror.pages = dict.fromkeys(paths, reply)
    found, notices = await search(await mirror.author_with("poly_haven sketchfab smithsonian nasa khronos"), "anchor")
    assert (found, [notice in each for each in notices]) == ({}, [True] * 5 if notice else [])


async def test_a_vision_models_marks_reorder_the_finds(mirror, scripted_model):
    pictures = {"images": [{"width": 256, "url": "https://media.example.org/a.png"}]}
    results = [
        sketch(name, name, "CC Attribution", thumbnails=pictures) for name in ("Anchor", "Old anchor with a chain")
    ]
    mirror.pages = {"api.sketchfab.com/v3/search": {"results": results}, "media.example.org/a.png": png()}
    author = await mirror.author_with(
        "sketchfab", vision_model=scripted_model.name, vision_model_url=scripted_model.url
    )
    for mark in (1, 10):
        scripted_model.will_reply(score=mark)
    assert list((await search(author, "anchor"))[0]) == ["Old anchor with a chain", "Anchor"]
    assert "data:image/jpeg" in json.dumps(scripted_model.requests[0])
