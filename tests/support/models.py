"""3D models, built here byte by byte."""

import io
import json
import struct
import zipfile

import numpy as np
from PIL import Image

ASSET = "id name status license author size triangles lostTextures url thumbnailUrl error"
OBJ = b"v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def png(colour="red", side=32):
    written = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(written, "PNG")
    return written.getvalue()


def ball(size=1.0, rings=8, colour=(0.8, 0.8, 0.8), texture=None, **asset):
    """A glTF document and its buffer. It has 2 * rings² triangles, and its middle is well off the origin."""
    u, v = (each.ravel() for each in np.meshgrid(*[np.linspace(0, 1, rings + 1)] * 2))
    around = np.sin(np.pi * v)
    points = np.stack([around * np.cos(2 * np.pi * u), np.cos(np.pi * v), around * np.sin(2 * np.pi * u)], 1)
    points = ((points / 2 + 3) * size).astype("<f4")
    corners = (np.arange(rings)[:, None] * (rings + 1) + np.arange(rings)).reshape(-1, 1)
    indices = (corners + np.array([0, 1, rings + 1, 1, rings + 2, rings + 1])).astype("<u4").ravel()
    parts = [points.tobytes(), np.stack([u, v], 1).astype("<f4").tobytes(), indices.tobytes()]
    parts += [texture] if isinstance(texture, bytes) else []
    starts = np.cumsum([0, *map(len, parts)]).tolist()
    bounds = {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
    surface = {"baseColorFactor": [*colour, 1], "metallicFactor": 0}
    document = {
        "asset": {"version": "2.0", **asset},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": surface}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points), "type": "VEC3", **bounds},
            {"bufferView": 1, "componentType": 5126, "count": len(points), "type": "VEC2"},
            {"bufferView": 2, "componentType": 5125, "count": len(indices), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": at, "byteLength": len(e)} for at, e in zip(starts, parts, strict=False)
        ],
        "buffers": [{"byteLength": starts[-1]}],
    }
    if texture:
        surface["baseColorTexture"] = {"index": 0}
        image = {"uri": texture} if isinstance(texture, str) else {"bufferView": 3, "mimeType": "image/png"}
        document |= {"textures": [{"source": 0}], "images": [image]}
    return document, b"".join(parts)


def packed(document, buffer):
    text = json.dumps(document).encode()
    chunks = (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", buffer + b"\0" * (-len(buffer) % 4))
    body = b"".join(struct.pack("<I", len(content)) + kind + content for kind, content in chunks)
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def glb(**options):
    return packed(*ball(**options))


def gltf(**options):
    """As files by name."""
    document, buffer = ball(**options)
    document["buffers"][0]["uri"] = "my%20data.bin"
    return {"scene.gltf": json.dumps(document).encode(), "my data.bin": buffer}


def document_in(content):
    return json.loads(content[20 : 20 + struct.unpack_from("<I", content, 12)[0]])


def zipped(files):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return written.getvalue()


async def add_model(author, name, content, /, **details):
    given = {"organizationId": author.organization, "fileId": await author.upload(name, content), "license": "CC0"}
    return await prepared(author, await author.mutate("addAsset", "id run { id }", **given | details))


async def prepared(author, asset):
    await author.finish(asset["run"]["id"])
    return await author.get("asset", asset["id"], ASSET)


async def library_of(person, selection=ASSET):
    document = f"""query($id: ID!) {{
        assetLibrary(organizationId: $id) {{ assets(first: 50) {{ edges {{ node {{ {selection} }} }} }} }} }}"""
    return [each["node"] for each in (await person.query(document, id=person.organization))["assets"]["edges"]]


async def candidates(person, query):
    """Their names, best first."""
    document = """query($id: ID!, $query: String!) {
        assetCandidates(organizationId: $id, query: $query) { prop { name } asset { name } } }"""
    return [
        (e["prop"] or e["asset"])["name"] for e in await person.query(document, id=person.organization, query=query)
    ]


async def import_pack(author, name, content, /, **details):
    """How many were added and refused, or else why it failed."""
    file_id = await author.upload(name, content)
    made = await author.mutate(
        "importAssets", "run { id }", organizationId=author.organization, fileId=file_id, **details
    )
    error = (await author.finish(made["run"]["id"]))["error"]
    return error or tuple((await author.get("assetImport", made["run"]["id"], "added refused")).values())


async def set_commercial(admin, is_so):
    await admin.mutate("updateAssetLibrary", "isCommercial", organizationId=admin.organization, isCommercial=is_so)


async def use_model(author, asset):
    document = "mutation($input: UseAssetInput!) { useAsset(input: $input) }"
    return await author.query(document, input={"courseId": author.course, "assetId": asset["id"]})
