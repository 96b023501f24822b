"""All of Poly Haven is CC0. Its API's terms ask for a User-Agent of our own, and that it is named as the source."""

from pathlib import Path
from urllib.parse import quote

from domain.assets.collections.listing import Listing, Web, dict_at, joined, list_at, matching, text_at, withdrawn
from domain.assets.unpacking import inside

NAME = "Poly Haven"
API = "https://api.polyhaven.com"
MOST_PARTS = 100


async def search(web: Web, query: str) -> list[Listing]:
    listings = (
        Listing(
            key=key,
            name=text_at(each, "name"),
            description=joined(*list_at(each, "tags"), *list_at(each, "categories"), text_at(each, "category")),
            licence="CC0",
            author=joined(*dict_at(each, "authors")),
            page_url=f"https://polyhaven.com/a/{quote(key)}",
            thumbnail_url=text_at(each, "thumbnail_url"),
        )
        for key, each in dict_at(await web.catalogue(f"{API}/assets?type=models")).items()
    )
    return matching(query, listings)


async def download(web: Web, key: str, folder: Path) -> Path:
    """With its smallest textures, since they are shrunk anyway."""
    sizes = dict_at(await web.json(f"{API}/files/{quote(key, safe='')}"), "gltf")
    gltf = dict_at(sizes, min(sizes, key=lambda size: (len(size), size), default=""), "gltf")
    if not text_at(gltf, "url"):
        raise withdrawn(NAME)
    for path, part in list(dict_at(gltf, "include").items())[:MOST_PARTS]:
        if target := inside(folder, path):
            await web.save(text_at(part, "url"), target)
    return await web.save(gltf["url"], folder / "model.gltf")
