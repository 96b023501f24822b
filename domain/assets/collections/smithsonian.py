"""The Smithsonian's Open Access API finds objects, and its 3D API their files."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from domain.assets.collections.listing import MOST_PAGES, WANTED, Listing, Web, at, dict_at, list_at, text_at, withdrawn

NAME = "Smithsonian"
SEARCH = "https://api.si.edu/openaccess/api/v1.0/search"
FILES = "https://3d-api.si.edu/api/v1.0/content/file/search"
PAGE = 20

_QUALITIES = ("Medium", "Low", "High", "Thumb")  # best first, for a model that is thinned anyway


async def search(web: Web, query: str) -> list[Listing]:
    words = " AND ".join(re.findall(r"[^\W_]+", query.lower()))  # so that none of it is read as syntax
    asked = {"q": f'({words}) AND online_media_type:"3D Models"', "rows": PAGE}
    key, found = {"X-Api-Key": web.settings.smithsonian_key.get_secret_value()}, list[Listing]()
    for start in range(0, MOST_PAGES * PAGE if words else 0, PAGE):
        rows = list_at(await web.json(SEARCH, asked | {"start": start}, key), "response", "rows")
        found += [each for row in rows for each in _listings(row)]
        if len(rows) < PAGE or sum(each.licence == "CC0" for each in found) >= WANTED:
            break
    return found


def _listings(row: Any) -> Iterator[Listing]:
    record = dict_at(row, "content", "descriptiveNonRepeating")
    for medium in list_at(record, "online_media", "media"):
        package = re.search(r"3d_package:[\w-]+", text_at(medium, "content"))
        if package and at(medium, "type") == "3d_voyager":
            beside = f"https://3d-api.si.edu/content/document/{package[0]}/scene-image-thumb.jpg"
            yield Listing(
                key=package[0],
                name=re.sub(r"<[^>]*>", "", text_at(row, "title")),
                description="",
                licence=text_at(medium, "usage", "access"),
                author=text_at(record, "data_source"),
                page_url=text_at(record, "record_link") or text_at(medium, "content"),
                thumbnail_url=text_at(medium, "thumbnail") or beside,
            )


async def download(web: Web, key: str, folder: Path) -> Path:
    """An App3D file is in metres and upright. A Web3D one relies on a scene file for that."""
    reply = await web.json(FILES, {"model_url": key, "file_type": "glb", "rows": 100})
    files = [dict_at(row, "content") for row in list_at(reply, "rows") if text_at(row, "content", "uri")]
    if not files:
        raise withdrawn(NAME)
    best = min(
        files, key=lambda e: (e.get("usage") != "App3D", (*_QUALITIES, e.get("quality")).index(e.get("quality")))
    )
    return await web.save(best["uri"], folder / "model.glb")
