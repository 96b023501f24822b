"""Objaverse has no search. Its metadata comes in files of some 5,000 of Sketchfab's records, which are imported."""

import gzip
import json
import re
from pathlib import Path
from urllib.parse import quote

from domain.assets.collections import sketchfab
from domain.assets.collections.listing import Listing, Web, text_at
from domain.core.errors import Invalid, TooLarge
from domain.core.zips import BROKEN_ZIP

NAME = "Objaverse"
MODELS = "https://huggingface.co/datasets/allenai/objaverse/resolve/main/glbs"
MOST_MEGABYTES, MOST_RECORDS = 64, 10_000


def listings_in(path: Path, name: str) -> list[Listing]:
    """Only the file's name says which folder its models are in."""
    try:
        with path.open("rb") as raw:
            content = gzip.open(raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw  # noqa: SIM115
            text = content.read(MOST_MEGABYTES * 2**20 + 1)
        if len(text) > MOST_MEGABYTES * 2**20:
            raise TooLarge("This file is larger than the limit of {limit} MB.", limit=MOST_MEGABYTES)
        records = json.loads(text)
    except BROKEN_ZIP:
        records = None
    if not isinstance(records, dict) or not any(text_at(each, "uid") for each in records.values()):
        raise Invalid("This is neither a zip of models nor a file of Objaverse's metadata.")
    if (shard := re.search(r"\d{3}-\d{3}", name)) is None:
        raise Invalid("Keep the name that Objaverse gave this file, such as 000-023.json.gz.")
    if len(records) > MOST_RECORDS:
        raise TooLarge("A file of metadata can list up to {limit} models.", limit=MOST_RECORDS)
    return [
        each._replace(key=each.key and f"{shard[0]}/{each.key}") for each in map(sketchfab.listing_of, records.values())
    ]


async def search(web: Web, query: str) -> list[Listing]:
    """What has been imported is found in the library's own index."""
    return []


async def download(web: Web, key: str, folder: Path) -> Path:
    return await web.save(f"{MODELS}/{quote(key)}.glb", folder / "model.glb")
