"""The Khronos Group's glTF sample assets. Each has licences of its own, sometimes one for each of its parts."""

from pathlib import Path
from urllib.parse import quote

from domain.assets import licences
from domain.assets.collections.listing import Listing, Web, joined, list_at, matching, text_at

NAME = "Khronos"
REPOSITORY = "KhronosGroup/glTF-Sample-Assets"
MODELS = f"https://raw.githubusercontent.com/{REPOSITORY}/main/Models"
LOOKED_UP = 6


async def search(web: Web, query: str) -> list[Listing]:
    listings = (
        Listing(
            key=f"{name}/glTF-Binary/{file}",
            name=text_at(each, "label") or name,
            description="",
            licence="",
            author="",
            page_url=f"https://github.com/{REPOSITORY}/tree/main/Models/{quote(name)}",
            thumbnail_url=f"{MODELS}/{quote(name)}/{quote(text_at(each, 'screenshot'), safe='/%')}",
        )
        for each in list_at(await web.catalogue(f"{MODELS}/model-index.json"))
        if (name := text_at(each, "name")) and (file := text_at(each, "variants", "glTF-Binary"))
    )
    return [await _with_terms(web, each) for each in matching(query, listings, LOOKED_UP)]


async def _with_terms(web: Web, listing: Listing) -> Listing:
    """The licence that has all its parts' terms. If there is none such, or one is unknown, so is the whole's."""
    metadata = await web.catalogue(f"{MODELS}/{quote(listing.key.partition('/')[0])}/metadata.json")
    parts = list_at(metadata, "legal")
    named = [licences.named(text_at(each, "spdx") or text_at(each, "license")) for each in parts]
    strictest = (each.id for each in named if each and all(other and other.terms <= each.terms for other in named))
    artists = joined(*dict.fromkeys(text_at(each, "artist") for each in parts))
    return listing._replace(licence=next(strictest, ""), author=artists, description=text_at(metadata, "summary"))


async def download(web: Web, key: str, folder: Path) -> Path:
    return await web.save(f"{MODELS}/{quote(key)}", folder / "model.glb")
