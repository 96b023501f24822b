"""How many written procedures become proven scenes, and how soon. Run: python -m bench.staging [MODEL]"""

import asyncio
import json
import sys
import time
from pathlib import Path

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table

PROCEDURES: list[list[str]] = json.loads(Path(__file__).with_name("procedures.json").read_text(encoding="utf-8"))


async def stage(site: Installation, author: Client, title: str, sentences: list[str]) -> list[object]:
    author.course, listed = await author.new_course(), (f"{at}. {each}" for at, each in enumerate(sentences, 1))
    began = time.perf_counter()
    await author.ingest("procedure.md", "\n".join([f"# {title}\n", *listed]).encode())
    read = time.perf_counter()
    made = await author.mutate("generateScene", "id run { id }", courseId=author.course, prompt=title)
    run = await author.finish(made["run"]["id"], patience=900)
    times = f"{read - began:.1f}", f"{time.perf_counter() - read:.1f}"
    if run["error"]:
        return [title, run["error"], "", "", "", *times]
    scene = await author.get("scene", made["id"], "document check { verdict }")
    with site.connect_as_owner() as connection:
        [(noted,)] = connection.execute("SELECT arguments FROM runs WHERE id = %s", [made["run"]["id"]])
    counts = (len(scene["document"][each]) for each in ("steps", "omissions"))
    return [title, scene["check"]["verdict"], *counts, f"{noted['sentences_by_model']} of {len(sentences)}", *times]


async def main(model: str = "none") -> None:
    print_machine()
    async with temporary_installation(COURSEWRIGHT_MODEL=model) as site:
        await site.start()
        author = await site.author()
        rows = [await stage(site, author, title, sentences) for title, *sentences in PROCEDURES]
    print_table(
        [
            "Procedure",
            "Verdict",
            "Steps",
            "Left out",
            "Sentences by the model",
            "Baseline: reading it, s",
            "Generating, s (aim: 15)",
        ],
        rows,
    )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
