"""Warm start, idle memory and install size, each beside its aim.

python -m bench.footprint FILE.pdf
"""

import argparse
import asyncio
import os
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table
from cli.configuration import load_settings
from cli.provision import programs
from cli.provision.frontend import build_folder

STARTS = 5
SETTLE_SECONDS = 10
MB = 10**6


async def time_start(installation: Installation) -> tuple[float, float]:
    """Seconds until the front page is served, and until everything is ready."""
    began = time.monotonic()
    starting = asyncio.create_task(installation.start())
    while not starting.done():
        with suppress(httpx.TransportError):
            if (await installation.http.get("/")).is_success:
                break
        await asyncio.sleep(0.05)
    served = time.monotonic() - began
    await starting
    return served, time.monotonic() - began


def memory(installation: Installation) -> dict[str, int]:
    """Resident megabytes, with descendants. Pages that processes share count in each, so the sum errs high."""
    assert installation.supervisor
    used = {"supervisor": psutil.Process(installation.supervisor.pid).memory_info().rss // MB}
    for name in installation.record.children:
        child = installation.child(name)
        used[name] = sum(each.memory_info().rss for each in (child, *child.children(recursive=True))) // MB
    return used | {"everything": sum(used.values())}


def sizes() -> dict[str, int]:
    """Megabytes on disk. A file with several hard links counts once, in the first row that has it."""
    settings, seen = load_settings(), set()

    def measure(*folders: Path) -> int:
        total = 0
        for root, _, names in (found for folder in folders for found in os.walk(folder)):
            for status in (Path(root, name).lstat() for name in names):
                total += 0 if status.st_ino in seen else status.st_size
                seen.add(status.st_ino)
        return total // MB

    packages = [path for path in Path(sys.prefix).glob("lib/*/site-packages/*") if path.name in ("nvidia", "triton")]
    bundles = (programs.POSTGRES, programs.REDIS, programs.NODE, programs.FFMPEG, programs.TESSERACT)
    parts = {
        "CUDA libraries that torch's default build brings": measure(*packages),
        "Other Python packages": measure(Path(sys.prefix)),
        "Postgres, Redis, Node, ffmpeg and Tesseract": measure(*(bundle.prefix(settings) for bundle in bundles)),
        "Models": measure(settings.cache / "models"),
        "Built pages": measure(build_folder(settings)),
        "npm packages and download caches": measure(settings.cache / "ui" / "workshop", settings.cache / "downloads"),
    }
    return parts | {"Everything": sum(parts.values())}


async def main(name: str, document: bytes) -> None:
    print_machine()
    async with temporary_installation() as installation:
        await installation.start()
        timings = []
        for _ in range(STARTS):
            await installation.stop()
            timings.append(await time_start(installation))
        served, ready = (f"{statistics.median(each):.1f} s" for each in zip(*timings, strict=True))
        print_table(
            [f"Warm start, median of {STARTS}", "Measured", "Aim"],
            [["Pages served", served, "15 s"], ["Everything ready", ready, ""]],
        )

        await asyncio.sleep(SETTLE_SECONDS)
        fresh = memory(installation)
        author = await installation.author()
        if (material := await author.ingest(name, document))["status"] != "SUCCEEDED":
            sys.exit(material["error"])
        for _ in range(10):
            await author.ask("What are the main results?")
        await asyncio.sleep(SETTLE_SECONDS)
        used, aims = memory(installation), {"web": "400", "everything": "3,000"}
        print_table(
            ["Idle memory, MB", "After start", "After a document and 10 questions", "Aim"],
            [[part, fresh[part], used[part], aims.get(part, "")] for part in fresh],
        )
        libraries = [region.path for region in installation.child("web").memory_maps()]
        print(f"\ntorch loaded in the web process: {'yes' if any('libtorch' in path for path in libraries) else 'no'}")
    print_table(["Install size", "MB"], list(sizes().items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document", type=Path)
    path = parser.parse_args().document
    asyncio.run(main(path.name, path.read_bytes()))
