"""Sketchfab's Data API, version 3."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from domain.assets import licences
from domain.assets.collections.listing import MOST_PAGES, WANTED, Listing, Web, at, joined, list_at, text_at, withdrawn

NAME = "Sketchfab"
API = "https://api.sketchfab.com/v3"
PAGE = 24  # the most that it allows


async def search(web: Web, query: str) -> list[Listing]:
    """Until there are enough that any organisation may use."""
    asked, found = {"type": "models", "q": query, "downloadable": "true", "count": PAGE}, list[Listing]()
    for _ in range(MOST_PAGES):
        reply = await web.json(f"{API}/search", asked)
        found += [listing_of(each) for each in list_at(reply, "results")]
        named = filter(None, (licences.named(each.licence) for each in found))
        if not (cursor := at(reply, "cursors", "next")) or sum(e.suits(is_commercial=True) for e in named) >= WANTED:
            break
        asked["cursor"] = cursor
    return found


def listing_of(model: Any) -> Listing:
    """Its Creative Commons licences are version 4.0. What is for adults gets none, so that the gate turns it away."""
    licence = text_at(model, "license", "label") or text_at(model, "license")
    pictures = [each for each in list_at(model, "thumbnails", "images") if isinstance(at(each, "width"), int)]
    return Listing(
        key=text_at(model, "uid"),
        name=text_at(model, "name"),
        description=joined(*(at(each, "name") for each in list_at(model, "tags")), text_at(model, "description")),
        licence="" if at(model, "isAgeRestricted") else licence if "0" in licence else f"{licence} 4.0",
        author=text_at(model, "user", "displayName") or text_at(model, "user", "username"),
        page_url=text_at(model, "viewerUrl"),
        thumbnail_url=text_at(min(pictures, key=lambda each: abs(each["width"] - 300), default=None), "url"),
    )


async def download(web: Web, key: str, folder: Path) -> Path:
    """The addresses that it gives last a few minutes, and need no token."""
    assert web.settings.sketchfab_token
    account = {"Authorization": f"Token {web.settings.sketchfab_token.get_secret_value()}"}
    archives = await web.json(f"{API}/models/{quote(key, safe='')}/download", headers=account)
    for kind, name in (("glb", "model.glb"), ("gltf", "model.zip")):
        if url := text_at(archives, kind, "url"):
            return await web.save(url, folder / name)
    raise withdrawn(NAME)
