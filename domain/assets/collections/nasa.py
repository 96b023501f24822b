"""NASA's 3D Resources are a GitHub repository, which calls them free and without copyright."""

from pathlib import Path, PurePosixPath
from urllib.parse import quote

from domain.assets.collections.listing import Listing, Web, list_at, matching, text_at
from domain.assets.licences import PUBLIC_DOMAIN

NAME = "NASA"
REPOSITORY = "nasa/NASA-3D-Resources"
RAW = f"https://raw.githubusercontent.com/{REPOSITORY}/HEAD"


async def search(web: Web, query: str) -> list[Listing]:
    tree = list_at(await web.catalogue(f"https://api.github.com/repos/{REPOSITORY}/git/trees/HEAD?recursive=1"), "tree")
    paths = [PurePosixPath(text_at(each, "path")) for each in tree]
    pictures = {each.parent: f"{RAW}/{quote(str(each))}" for each in paths if each.suffix in (".png", ".jpg")}
    listings = (
        Listing(
            key=str(each),
            name=each.stem,
            description="",
            licence=PUBLIC_DOMAIN,
            author=NAME,
            page_url=f"https://github.com/{REPOSITORY}/tree/HEAD/{quote(str(each.parent))}",
            thumbnail_url=pictures.get(each.parent, ""),
        )
        for each in paths
        if each.suffix == ".glb"
    )
    return matching(query, listings)


async def download(web: Web, key: str, folder: Path) -> Path:
    return await web.save(f"{RAW}/{quote(key)}", folder / "model.glb")
