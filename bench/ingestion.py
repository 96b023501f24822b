"""How soon a text PDF is searchable, beside LlamaIndex; and how time and memory grow from 100 pages to 1,000.

python -m bench.ingestion BOOK.pdf
"""

import argparse
import asyncio
import io
import json
import os
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path

import pypdfium2

from bench.faults import stored_rows
from bench.installation import Installation, temporary_installation
from bench.memory import peak_memory
from bench.peers import LLAMAINDEX, install_peers
from bench.report import print_machine, print_table
from domain.core.settings import Settings
from jobs.encoder.catalogue import encoder_models

ROUNDS = 3
CHUNK_TOKENS = 110  # what the default model's window leaves beside a context line


async def time_ingestion(installation: Installation, content: bytes) -> tuple[float, int]:
    """From the upload's first byte to the first search's answer, in an organisation that has not seen the file."""
    author = await installation.author()
    began = time.monotonic()
    material = await author.add("book.pdf", content)
    run = await author.finish(material["run"]["id"], patience=3600, pause=0.5)
    if run["status"] != "SUCCEEDED" or not await author.search("first search"):
        raise RuntimeError(f"the book was not read: {run['error']}")
    return time.monotonic() - began, stored_rows(installation, material["id"])["chunks"]


async def compare_with_llamaindex(book: Path) -> None:
    embedder = encoder_models(Settings())["embed"]
    environment = os.environ | {"PYTHONPATH": str(install_peers(LLAMAINDEX))}
    times: defaultdict[str, list[float]] = defaultdict(list)
    chunks: dict[str, int] = {}
    async with temporary_installation() as installation:
        await installation.start()
        pipe = asyncio.subprocess.PIPE
        arguments = map(
            str, (sys.executable, "-m", "bench.llamaindex_peer", embedder.name, embedder.folder, CHUNK_TOKENS)
        )
        peer = await asyncio.create_subprocess_exec(*arguments, stdin=pipe, stdout=pipe, env=environment)
        assert peer.stdin
        assert peer.stdout
        for _ in range(ROUNDS):
            peer.stdin.write(f"{book.resolve()}\n".encode())
            results = json.loads(await peer.stdout.readline())
            results["ours"] = await time_ingestion(installation, book.read_bytes())
            for name, (seconds, chunks[name]) in results.items():
                times[name].append(seconds)
        peer.stdin.close()
        await peer.wait()
    labels = {"ours": "Coursewright", "original": "LlamaIndex", "int8": "LlamaIndex, given our int8 export"}
    medians = {name: statistics.median(each) for name, each in times.items()}
    print_table(
        ["", "Seconds", "Range", "Chunks", "Its time over ours (aim: LlamaIndex 1.5)"],
        [
            [
                label,
                f"{medians[name]:.1f}",
                f"{min(times[name]):.1f}–{max(times[name]):.1f}",
                chunks[name],
                f"{medians[name] / medians['ours']:.2f}",
            ]
            for name, label in labels.items()
        ],
    )


def repeated(book: Path, pages: int) -> bytes:
    source, result, output = pypdfium2.PdfDocument(book), pypdfium2.PdfDocument.new(), io.BytesIO()
    while len(result) < pages:
        result.import_pages(source, list(range(min(len(source), pages - len(result)))))
    result.save(output)
    return output.getvalue()


async def compare_sizes(book: Path) -> None:
    results = []
    for pages in (100, 1000):
        async with temporary_installation() as installation:
            await installation.start()
            content = repeated(book, pages)
            async with peak_memory(installation.child("ingestion-worker")) as peak:
                seconds, _ = await time_ingestion(installation, content)
            results.append((pages, seconds, peak.megabytes))
    (_, short, small), (_, long, large) = results
    print_table(
        ["Pages", "Seconds", "Worker and readers at their peak, MB"],
        [
            *([pages, f"{seconds:.1f}", f"{megabytes:.0f}"] for pages, seconds, megabytes in results),
            ["Ratio (aims: 12 and 1.5)", f"{long / short:.1f}", f"{large / small:.2f}"],
        ],
    )


async def main(book: Path) -> None:
    print_machine()
    await compare_with_llamaindex(book)
    await compare_sizes(book)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    asyncio.run(main(parser.parse_args().book))
