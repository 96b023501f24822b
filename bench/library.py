"""Importing references, and the table's first page, at two sizes. Run: python -m bench.library SCIFACT_FOLDER"""

import asyncio
import json
import random
import statistics
import sys
import time
from pathlib import Path

from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table
from domain.references import files
from domain.references.record import Entry, Name, Reference

SIZES, TIMED = (1000, 10_000), 25
PAGE = """query($id: ID!, $filter: PaperFilter, $order: PaperOrder! = ADDED) { library(id: $id) {
    paperCount(filter: $filter) papers(first: 50, filter: $filter, order: $order) {
        edges { node { id status hasFullText title kind year container link label authors { name key } } } } } }"""
VIEWS: dict[str, dict[str, object]] = {
    "First page": {},
    "First page by title": {"order": "TITLE"},
    "A search, with its count": {"filter": {"search": "cell tumor"}},
}


def entries(folder: Path, count: int) -> list[Entry]:
    """Real titles and abstracts, each used again under other numbers. The names are random words from them."""
    papers = [json.loads(line) for line in (folder / "corpus.jsonl").read_text(encoding="utf-8").splitlines()]
    chance, words = random.Random(count), [*filter(str.isalpha, " ".join(each["title"] for each in papers).split())]
    return [
        Entry(
            reference=Reference(
                type="article-journal",
                title=f"{papers[at % len(papers)]['title']} ({at})",
                abstract=papers[at % len(papers)]["text"],
                authors=[Name(family=each.title(), given="A.") for each in chance.sample(words, 4)],
                year=chance.randrange(1980, 2026),
                doi=f"10.5555/{at}" if at % 2 else "",
            ),
            tags=chance.sample(words, 3),
        )
        for at in range(count)
    ]


async def imported(author: Client, kind: files.FileFormat, made: list[Entry]) -> tuple[str, float]:
    library = (await author.mutate("createLibrary", organizationId=author.organization, title="Bench"))["id"]
    file_id = await author.upload(f"references.{kind}", files.write(kind, made).encode())
    began = time.perf_counter()
    run = await author.finish(
        (await author.mutate("importReferences", libraryId=library, fileId=file_id))["id"], pause=0.1
    )
    seconds, count = time.perf_counter() - began, (await author.get("library", library, "paperCount"))["paperCount"]
    if count != len(made):
        raise RuntimeError(f"{count} of {len(made)} were imported: {run}")
    return library, seconds


async def main(folder: Path) -> None:
    print_machine()
    rows, made = [], [entries(folder, each) for each in SIZES]
    async with temporary_installation() as site:
        await site.start()
        author = await site.author()
        for kind in files.FileFormat:
            await imported(author, kind, made[0][:50])
            (small, quick), (large, slow) = [await imported(author, kind, each) for each in made]
            rows.append([f"Importing {kind.name}", f"{quick:.1f} s", f"{slow:.1f} s", f"{slow / quick:.1f}"])
        for title, variables in VIEWS.items():
            times: dict[str, list[float]] = {small: [], large: []}
            for library in [small, large] * TIMED:
                began = time.perf_counter()
                await author.query(PAGE, id=library, **variables)
                times[library].append(1000 * (time.perf_counter() - began))
            quick, slow = map(statistics.median, times.values())
            rows.append([title, f"{quick:.0f} ms", f"{slow:.0f} ms", f"{slow / quick:.2f}"])
    print_table(["", *(f"{each:,}" for each in SIZES), "Ratio"], rows)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
