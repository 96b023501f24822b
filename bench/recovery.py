"""How much longer an ingestion takes when something breaks in the middle of it. The baseline is an undisturbed one.

python -m bench.recovery FILE.pdf
"""

import argparse
import asyncio
import time
from pathlib import Path

from bench.faults import FAULTS, no_fault, stored_rows
from bench.installation import temporary_installation
from bench.report import print_machine, print_table


async def main(name: str, document: bytes) -> None:
    print_machine()
    results = []
    async with temporary_installation() as installation:
        await installation.start()
        for label, fault in {"None": no_fault, **FAULTS}.items():
            author = await installation.author()  # of an organisation that has not read the file
            began = time.monotonic()
            material = await fault(installation, author, name, document)
            run = await author.finish(material["run"]["id"])
            results.append((label, time.monotonic() - began, run["status"], stored_rows(installation, material["id"])))
    _, usual, _, whole = results[0]
    print_table(
        ["Fault", "Seconds", "Over the usual (aim: under 60)", "One complete copy"],
        [
            [
                label,
                f"{seconds:.1f}",
                f"{seconds - usual:.1f}",
                "yes" if (status, rows) == ("SUCCEEDED", whole) else "NO",
            ]
            for label, seconds, status, rows in results
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("document", type=Path)
    path = parser.parse_args().document
    asyncio.run(main(path.name, path.read_bytes()))
