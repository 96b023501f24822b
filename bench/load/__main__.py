"""100 students: at ease, while a book is read, and while the tutor is swamped. Then more, to find the ceiling."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.load.costing import compare_with_bare
from bench.load.driving import Seen, drive
from bench.load.school import QUESTIONS, found_school
from bench.report import print_machine, print_table

CLASS, SWAMPING_QUESTIONS, FLOOR_MS, AIM = 100, 60, 25, 4
READS = {"Reading by GraphQL": "WithAnApp", "Reading by Reflex's socket": "InABrowser"}
WRITES = ("Saving an answer", "Acting in a practical")


async def lone_medians(site: Installation, school: dict[str, Any]) -> dict[str, float]:
    waiting = partial(asyncio.sleep, 12)
    return {
        name: (await drive(site.url, school, 1, waiting, pause=(0.05, 0.15), kinds=(kind,))).median(name)
        for name, kind in READS.items()
    }


def row_of(title: str, seen: Seen, alone: dict[str, float]) -> list[object]:
    reads = [f"{seen.p95(name):.0f} ({seen.p95(name) / max(alone[name], FLOOR_MS):.1f}×)" for name in READS]
    tutor = f"{seen.median(name) / 1000:.1f}" if (name := "The tutor's answer") in seen.milliseconds else ""
    count = sum(map(len, seen.milliseconds.values()))
    print(title, *sorted(set(seen.failures))[:5], sep="\n  ", flush=True)
    return [title, count, len(seen.failures), *reads, *(f"{seen.p95(name):.0f}" for name in WRITES), tutor]


async def swamp_the_tutor(author: Client) -> None:
    began = time.monotonic()
    asking = (author.send(f"{QUESTIONS[at % len(QUESTIONS)]} I am at desk {at}.") for at in range(SWAMPING_QUESTIONS))
    replies = [await each for each in asking]
    ahead = (await author.get("run", replies[-1]["run"]["id"], "runsAhead"))["runsAhead"]
    statuses = [(await author.finish(each["run"]["id"], pause=1))["status"] for each in replies]
    seconds = time.monotonic() - began
    print(
        f"The last question was told of {ahead} ahead. {statuses.count('SUCCEEDED')} were answered in {seconds:.0f} s."
    )


async def ingest(author: Client, book: Path) -> None:
    began, material = time.monotonic(), await author.add(book.name, book.read_bytes())
    run = await author.finish(material["run"]["id"], patience=1800, pause=1)
    print(f"The book: {run['status']} in {time.monotonic() - began:.0f} s.")


async def main(book: Path, minutes: int, crowds: list[int]) -> None:
    print_machine()
    async with temporary_installation(COURSEWRIGHT_RATE_LIMITS="true", COURSEWRIGHT_ACCESS_TOKEN_MINUTES="600") as site:
        await site.start()
        author, other, memory = await site.author(), await site.author(), []
        school = await found_school(author, max(CLASS, *crowds))
        print_table(
            ["One lesson", "Coursewright", "Bare Strawberry", "Ratio (aim: 2)"], await compare_with_bare(site, school)
        )
        alone = await lone_medians(site, school)
        print_table(["A lone student", "Median, ms"], [[name, f"{each:.0f}"] for name, each in alone.items()])

        async def watch_memory() -> None:
            for _ in range(minutes):
                await asyncio.sleep(60)
                memory.append(site.child("web").memory_info().rss // 2**20)

        cases: list[tuple[str, int, Callable[[], Awaitable[None]]]] = [
            (f"{CLASS} students", CLASS, watch_memory),
            ("The same, while a book is read", CLASS, partial(ingest, other, book)),
            (f"The same, with {SWAMPING_QUESTIONS} questions at once", CLASS, partial(swamp_the_tutor, author)),
            *((f"{size} students", size, partial(asyncio.sleep, 45)) for size in crowds),
        ]
        rows = [row_of(title, await drive(site.url, school, size, during), alone) for title, size, during in cases]
    print_table([f"p95, ms (aim for reads: {AIM}×)", "Requests", "Failed", *READS, *WRITES, "Tutor's median, s"], rows)
    print(f"\nThe web process after each minute with {CLASS} students, MB:", *memory)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--minutes", type=int, default=5)
    parser.add_argument("--crowds", type=int, nargs="+", default=[200, 300])
    given = parser.parse_args()
    asyncio.run(main(given.book, given.minutes, given.crowds))
