"""What the quality gate makes of 3D models, beside the files as they came. Run: python -m bench.modelling FILE..."""

import asyncio
import sys
import time
from pathlib import Path

from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table


async def normalise(author: Client, name: str, content: bytes) -> list[object]:
    given = {"organizationId": author.organization, "fileId": await author.upload(name, content), "license": "own work"}
    began = time.perf_counter()
    made = await author.mutate("addAsset", "id run { id }", **given)
    if error := (await author.finish(made["run"]["id"]))["error"]:
        return [name, error, "", "", ""]
    seconds, asset = time.perf_counter() - began, await author.get("asset", made["id"], "triangles url")
    served = await author.http.get(asset["url"], headers=author.headers)
    return [name, len(content) // 1000, len(served.content) // 1000, asset["triangles"], f"{seconds:.1f}"]


async def main(files: dict[str, bytes]) -> None:
    print_machine()
    async with temporary_installation() as site:
        await site.start()
        author = await site.author()
        rows = [await normalise(author, *each) for each in files.items()]
    print_table(["Model", "Baseline: as it came, kB", "Normalised, kB", "Triangles", "Seconds"], rows)


if __name__ == "__main__":
    asyncio.run(main({Path(each).name: Path(each).read_bytes() for each in sys.argv[1:]}))
