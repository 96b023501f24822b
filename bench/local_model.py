"""The written path on the local model, beside quoting: how long an answer takes, and what becomes of its sentences.

python -m bench.local_model XQUAD_EN.json
"""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from pathlib import Path

from bench import xquad
from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table

ARTICLES, QUESTIONS = 4, 8


async def measure(author: Client, questions: list[tuple[str, str]]) -> list[object]:
    seconds, tally = [], Counter[str]()
    for question, answer in questions:
        began = time.monotonic()
        reply = await author.send(question)
        await author.finish(reply["run"]["id"], pause=0.25)
        seconds.append(time.monotonic() - began)
        reply = await author.read(reply)
        tally.update(claim["check"] for claim in reply["claims"])
        tally.update(right=answer.lower() in reply["text"].lower(), dropped=reply["droppedClaims"])
        tally.update(fell_back=reply["notice"] is not None)
    counts = (tally[name] for name in ("right", "ENTAILED", "QUOTED", "dropped", "fell_back"))
    return [f"{statistics.median(seconds):.1f}", *counts]


async def main(data: Path) -> None:
    print_machine()
    articles = xquad.articles(data)[-ARTICLES:]
    async with temporary_installation(COURSEWRIGHT_MODEL="local") as installation:
        await installation.start()
        author, rows = await installation.author(), []
        for article in articles:
            await author.ingest("article.md", xquad.as_markdown(article))
        for name, is_used in (("The local model", True), ("Quoting", False)):
            await author.mutate(
                "updateModelPolicy", "__typename", organizationId=author.organization, usesInstallationModel=is_used
            )
            rows.append([name, *await measure(author, xquad.sample_questions(articles, QUESTIONS))])
    header = [f"{QUESTIONS} questions", "Median, s", "Has the answer", "Sentences entailed", "Word for word", "Dropped"]
    print_table([*header, "Fell back"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asyncio.run(main(parser.parse_args().data))
