"""nDCG@10 on SciFact through our own upload and search, beside bm25s and LlamaIndex with the same models.

python -m bench.retrieval SCIFACT_FOLDER [--keep FOLDER]
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
from bisect import bisect_right
from pathlib import Path

import numpy as np

from bench.client import PASSWORD, Client
from bench.installation import Installation
from bench.peers import RETRIEVERS, install_peers
from bench.report import print_machine, print_table
from bench.scifact import SciFact
from domain.core.settings import Settings
from jobs.encoder.catalogue import encoder_models

EMBEDDER, RERANKER = "intfloat/e5-small-v2", "cross-encoder/ms-marco-MiniLM-L6-v2"
PASSAGES = 16  # as many as a search reranks anyway
RESAMPLES = 5000


async def fill_course(installation: Installation, scifact: SciFact) -> Client:
    """Unless an earlier run has."""
    with installation.connect_as_owner() as database:
        kept = database.execute("SELECT email, courses.id::text FROM users, courses").fetchone()
    if kept:
        author = Client(installation.http, course=kept[1])
        author.token = (await author.mutate("signIn", "accessToken", email=kept[0], password=PASSWORD))["accessToken"]
        return author
    author = await installation.author()
    for material in [await author.add(f"a{number}.md", text) for number, (_, text) in enumerate(scifact.files())]:
        await author.finish(material["run"]["id"], patience=3600, pause=1)
    return author


async def our_rankings(installation: Installation, scifact: SciFact) -> dict[str, list[str]]:
    author, files = await fill_course(installation, scifact), scifact.files()
    with installation.connect_as_owner() as database:
        headings = database.execute("""
            SELECT edition_id::text, array_agg(start_offset ORDER BY start_offset) FROM content_blocks
            JOIN editions ON editions.id = edition_id
            WHERE kind = 'HEADING' AND jsonb_array_length(heading_path) = 2
            GROUP BY edition_id, editions.created_at ORDER BY editions.created_at
        """).fetchall()
    if [len(starts) for _, starts in headings] != [len(ids) for ids, _ in files]:
        raise RuntimeError("the course does not have a section for each abstract")
    layout = {edition: (starts, ids) for (edition, starts), (ids, _) in zip(headings, files, strict=True)}

    def abstract_at(edition_id: str, offset: int) -> str:
        starts, ids = layout[edition_id]
        return ids[bisect_right(starts, offset) - 1]

    return {
        name: [abstract_at(each["editionId"], each["startOffset"]) for each in await author.search(query, PASSAGES)]
        for name, query in scifact.queries.items()
    }


def peer_rankings(data: Path, output: Path) -> dict[str, dict[str, list[str]]]:
    if not output.exists():
        models = encoder_models(Settings(embedding_model=EMBEDDER, rerank_model=RERANKER))
        paths = data, models["embed"].folder, models["rerank"].folder, output
        environment = os.environ | {"PYTHONPATH": str(install_peers(RETRIEVERS))}
        subprocess.run([sys.executable, "-m", "bench.retrieval_peers", *paths], env=environment, check=True)
    return dict(json.loads(output.read_bytes()))


def lead(ours: list[float], theirs: list[float]) -> str:
    """With its 95% interval, by resampling the queries."""
    gaps = np.subtract(ours, theirs)
    low, high = np.percentile(np.random.default_rng(0).choice(gaps, (RESAMPLES, len(gaps))).mean(axis=1), [2.5, 97.5])
    return f"{gaps.mean():+.3f} ({low:+.3f} to {high:+.3f})"


async def main(data: Path, folder: Path) -> None:
    print_machine()
    scifact = SciFact.read(data)
    folder.mkdir(exist_ok=True)
    folder.chmod(0o711)  # under root, Postgres runs as another account
    models = {"COURSEWRIGHT_EMBEDDING_MODEL": EMBEDDER, "COURSEWRIGHT_RERANK_MODEL": RERANKER}
    installation = Installation(folder, models)
    try:
        await installation.start()
        ours = await our_rankings(installation, scifact)
    finally:
        await installation.stop()
    rows = [
        [name, f"{scifact.ndcg(theirs):.3f}", lead(scifact.gains(ours), scifact.gains(theirs))]
        for name, theirs in peer_rankings(data, folder / "peers.json").items()
    ]
    print_table(["", "nDCG@10 (aim 0.70)", "Our lead"], [["Coursewright", f"{scifact.ndcg(ours):.3f}", ""], *rows])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="keeps the indexed course and the peers' rankings for the next run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="coursewright-") as scratch:
        asyncio.run(main(arguments.data.resolve(), (arguments.keep or Path(scratch)).resolve()))
