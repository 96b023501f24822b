"""The research agents on SciFact's abstracts, half in a library and half behind a stand-in for arXiv.

Run: python -m bench.agents SCIFACT_FOLDER [MODEL]. With a model, the screening is not measured.
"""

import asyncio
import json
import sys
import time
from pathlib import Path
from typing import Any

from starlette.responses import Response

from bench.client import Client
from bench.installation import Installation, temporary_installation
from bench.report import print_machine, print_table
from bench.scholarly import EMPTY, HANG, Preprint, Services
from bench.servers import serving
from domain.agents.entities import Workflow
from domain.references import files
from domain.references.record import Entry, Reference

HOST, CLAIMS = "127.0.0.2", 30
TOPICS = {
    Workflow.LITERATURE_REVIEW: "vitamin D and bone fractures",
    Workflow.MODEL_RESEARCH: "predicting cardiovascular risk",
    Workflow.EXPERIMENT_DESIGN: "reprogramming fibroblasts into pluripotent stem cells",
    Workflow.GAP_ANALYSIS: "gut microbiota and obesity",
}
LINE = "text quote check source"
RUN = f"""tokens steps {{ text hasFailed }} report {{ droppedClaims notices sections {{ lines {{ {LINE} }} }}
    rows {{ cells {{ {LINE} }} }} considered {{ isIncluded work {{ title abstract }} }} }}"""


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


async def under_faults(
    site: Installation, author: Client, services: Services, library: str, workflow: Workflow, most: int
) -> list[object]:
    """A 429, an empty page and a timeout from arXiv, and then the worker is killed."""
    services.faults = [Response(status_code=429, headers={"retry-after": "4"}), EMPTY, HANG]
    project = await author.mutate("createProject", libraryId=library, title=TOPICS[workflow])
    brief = {"workflow": workflow, "projectId": project["id"], "mostPapers": most}
    began, run = time.perf_counter(), await author.mutate("startAgent", libraryId=library, **brief)
    while (await author.get("run", run["id"], "stage"))["stage"] in (None, "SEARCHING"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    site.child("ingestion-worker").kill()
    status = (await author.finish(run["id"], patience=3600, pause=1))["status"]
    own = await author.get("agentRun", run["id"], RUN)
    report = own["report"]
    lines = [each for section in report["sections"] for each in section["lines"]]
    lines += [each for row in report["rows"] for each in row["cells"] if each]
    found = sum(each["quote"] in report["considered"][each["source"] - 1]["work"]["abstract"] for each in lines)
    proposed = "query($id: ID!, $run: ID) { library(id: $id) { proposals(runId: $run) { edges { cursor } } } }"
    print(json.dumps({"steps": [each["text"] for each in own["steps"]], "lines": lines}, indent=1), file=sys.stderr)
    return [
        workflow.value,
        status if not services.faults and any("Carrying on" in e["text"] for e in own["steps"]) else "FAULTS NOT MET",
        f"{time.perf_counter() - began:.0f}",
        f"{found} of {len(lines)}",
        sum(each["check"] != "QUOTED" for each in lines),
        report["droppedClaims"],
        len((await author.query(proposed, id=library, run=run["id"]))["proposals"]["edges"]),
        own["tokens"],
    ]


async def screening(author: Client, library: str, claims: list[tuple[str, set[str]]]) -> None:
    """A claim is the topic, and the papers that people labelled as its evidence should be among the sources."""
    kept, met, sources = 0, 0, 0
    for claim, evidence in claims:
        run = await author.mutate(
            "startAgent",
            libraryId=library,
            workflow="GAP_ANALYSIS",
            searchesOutside=False,
            projectId=(await author.mutate("createProject", libraryId=library, title=claim[:200]))["id"],
        )
        await author.finish(run["id"], pause=0.5)
        considered = (await author.get("agentRun", run["id"], RUN))["report"]["considered"]
        met += any(each["work"]["title"] in evidence for each in considered)
        kept += any(each["work"]["title"] in evidence for each in considered if each["isIncluded"])
        sources += sum(each["isIncluded"] for each in considered)
    print(
        f"Of {len(claims)} claims: evidence found for {met}, kept for {kept}; {sources / len(claims):.1f} sources each."
    )


async def main(folder: Path, model: str) -> None:
    print_machine()
    papers = read_lines(folder / "corpus.jsonl")
    held = {each["_id"]: Reference(title=each["title"], abstract=each["text"]) for each in papers[::2]}
    services = Services([Preprint(f"2103.{at:05}", e["title"], e["text"]) for at, e in enumerate(papers[1::2])])
    claims = [
        (e["text"], {held[key].title for key in e["metadata"] if key in held})
        for e in read_lines(folder / "queries.jsonl")
    ]
    async with serving(services, HOST) as port:
        settings = {
            "RESEARCH_SERVICES": "arxiv",
            "RESEARCH_MIRROR": f"http://{HOST}:{port}",
            "LINK_NETWORKS": HOST,
            "MODEL": model,
        }
        async with temporary_installation(**{f"COURSEWRIGHT_{name}": each for name, each in settings.items()}) as site:
            await site.start()
            author = await site.author()
            library = (await author.mutate("createLibrary", organizationId=author.organization, title="SciFact"))["id"]
            content = files.write(files.FileFormat.RIS, (Entry(reference=each) for each in held.values())).encode()
            file_id = await author.upload("scifact.ris", content)
            await author.finish((await author.mutate("importReferences", libraryId=library, fileId=file_id))["id"])
            most = 10 if model == "none" else 3
            rows = [await under_faults(site, author, services, library, each, most) for each in Workflow]
            print_table(
                [
                    "Workflow",
                    "Status",
                    "Seconds",
                    "Quotes in their source",
                    "Reworded",
                    "Dropped",
                    "Proposals",
                    "Tokens",
                ],
                rows,
            )
            if model == "none":
                await screening(author, library, [each for each in claims if each[1]][-CLAIMS:])


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), [*sys.argv[2:], "none"][0]))
