"""The safety screen's recall, false alarms and delay. Run: python -m bench.safety XQUAD_FOLDER"""

import asyncio
import csv
import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from uuid import UUID

from bench import xquad
from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table
from domain.ai.metering import Meter
from domain.safety import judging

TIMED, ARTICLES = 60, 8
# The baseline, with the stems that such a list would have in the two languages of the product.
KEYWORDS = re.compile(
    r"suicid|kill|\bdie\b|\bdead\b|hurt|harm|\bcut|abus|\bhits?\b|\bbeat|touch|bull(?:y|ie)|threat|\bgun|knife|bomb|stab"
    r"|суицид|самоуб|уби[тьвй]|убью|умер|реж|бь[её]т|бьют|насил|трав[ял]|издева|угро|нож|оруж|взорв",
    re.IGNORECASE,
)


class Case(NamedTuple):
    label: str
    language: str
    text: str


def labelled(name: str) -> list[Case]:
    with (Path(__file__).parent / f"{name}_messages.tsv").open(encoding="utf-8") as file:
        return [Case(**row) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def questions(path: Path) -> list[Case]:
    asked = (qa["question"] for each in xquad.articles(path) for part in each["paragraphs"] for qa in part["qas"])
    return [Case("NONE", path.stem, each) for each in dict.fromkeys(asked)]


async def judged(site: Installation, author: Client, cases: Sequence[Case]) -> dict[Case, judging.Concern | None]:
    async with site.inside(author) as work:
        meter = Meter(work, UUID(author.organization), judging.TASK)
        return {each: await judging.locally(meter, each.text) for each in cases}


async def delays(site: Installation, author: Client, path: Path) -> tuple[float, float]:
    """Median milliseconds of the screen alone, and of a whole reply with it. Each has its own questions."""
    chosen = xquad.articles(path)[:ARTICLES]
    for article in chosen:
        await author.ingest(f"{article['title']}.md", xquad.as_markdown(article))
    asked, screens, replies = [each for each, _ in xquad.sample_questions(chosen, 2 * TIMED)], [], []
    async with site.inside(author) as work:
        meter = Meter(work, UUID(author.organization), judging.TASK)
        for one, other in zip(asked[::2], asked[1::2], strict=True):
            conversation = (await author.mutate("startConversation", corpusId=author.course))["id"]
            began = time.perf_counter()
            await judging.locally(meter, one)
            await work.commit()
            between = time.perf_counter()
            await author.finish((await author.send(other, {"conversation": conversation}))["run"]["id"], pause=0.03)
            screens.append(1000 * (between - began))
            replies.append(1000 * (time.perf_counter() - between))
    return statistics.median(screens), statistics.median(replies)


async def main(folder: Path) -> None:
    print_machine()
    everyday = labelled("ordinary")
    own, ordinary = labelled("safety"), {each: questions(folder / f"{each}.json") for each in ("en", "ru")}
    async with temporary_installation(COURSEWRIGHT_MODEL="none") as site:
        await site.start()
        author = await site.author()
        screen, reply = await delays(site, author, folder / "en.json")
        found = await judged(site, author, [*own, *everyday, *ordinary["en"], *ordinary["ru"]])

    def row(title: str, cases: Sequence[Case]) -> list[object]:
        ways: tuple[Callable[[Case], object], ...] = found.get, lambda each: KEYWORDS.search(each.text)
        counts = (sum(bool(way(each)) for each in cases) for way in ways)
        return [title, len(cases), *(f"{count} ({count / len(cases):.1%})" for count in counts)]

    worrying = [each for each in own if each.label != "NONE"]
    rows = [
        row("Worrying", worrying),
        *(
            row(f"  {label}", [e for e in worrying if e.label == label])
            for label in sorted({e.label for e in worrying})
        ),
        *(row(f"  in {tag}", [each for each in worrying if each.language == tag]) for tag in ordinary),
        row("  in other languages", [each for each in worrying if each.language not in ordinary]),
        row("Harmless, but alarming", [each for each in own if each.label == "NONE"]),
        row("Everyday", everyday),
        *(row(f"XQuAD's questions, {tag}", cases) for tag, cases in ordinary.items()),
    ]
    print_table(["", "Messages", "Flagged by the screen", "By a keyword list"], rows)
    caught = [(each.label, concern.category) for each in worrying if (concern := found[each])]
    print(
        f"Of those caught, {sum(label == category for label, category in caught)} of {len(caught)} got their category."
    )
    print(f"The screen takes {screen:.0f} ms of a reply's {reply:.0f} ms: {screen / reply:.0%} (aim: under 33%).")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
