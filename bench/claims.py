"""How many corrupted claims the verifier stops, and how many true ones it keeps, beside the entailment model alone.

python -m bench.claims XQUAD_EN.json
"""

import argparse
import asyncio
import json
from collections import defaultdict
from pathlib import Path
from uuid import UUID

from sqlmodel import col, select

from bench import xquad
from bench.client import Client
from bench.installation import temporary_installation
from bench.report import print_machine, print_table
from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.work import UnitOfWork
from domain.search.entities import Chunk
from domain.search.scope import scope_of
from domain.verifying.support import Verifier

WRITTEN = Path(__file__).parent / "written_claims.json"

Tally = defaultdict[str, list[tuple[bool, bool]]]


async def try_claims(author: Client, work: UnitOfWork, text: bytes, claims: list[xquad.Claim], tally: Tally) -> None:
    """The verifier is given the whole material, and must find the quote itself."""
    course = await author.new_course()
    await author.ingest("article.md", text, corpusId=course)
    scope, meter = await scope_of(work, UUID(course)), Meter(work, UUID(author.organization), "bench")
    own = select(Chunk).where(col(Chunk.edition_id).in_(scope.edition_ids)).order_by(col(Chunk.start_offset))
    verifier = Verifier(meter, [], await work.all(own), scope.languages, "en")
    for claim in claims:
        verdict = await verifier.check(claim.text)
        [alone] = await encoders.entail(meter, [(verdict.closest.text, claim.text)])
        is_true = claim.kind == "true"
        tally[claim.kind].append(((verdict.statement is not None) == is_true, (alone >= 0.5) == is_true))


def report(title: str, tally: Tally) -> None:
    rows = {"True, kept (aim 90%)": tally.pop("true")}
    rows["Corrupted, stopped (aim 90%)"] = [each for results in tally.values() for each in results]
    rows |= {f"– {kind}": results for kind, results in sorted(tally.items())}
    print_table(
        [title, "Claims", "Verifier", "Entailment alone, on the closest sentence"],
        [
            [name, len(results), *(f"{sum(column) / len(column):.0%}" for column in zip(*results, strict=True))]
            for name, results in rows.items()
        ],
    )


async def main(data: Path) -> None:
    print_machine()
    async with temporary_installation() as installation:
        await installation.start()
        author = await installation.author()
        async with installation.inside(author) as work:
            tally: Tally = defaultdict(list)
            for passage in json.loads(WRITTEN.read_bytes()):
                claims = [xquad.Claim(kind, text) for kind, texts in passage["claims"].items() for text in texts]
                await try_claims(author, work, passage["text"].encode(), claims, tally)
            report("Model-written paraphrases", tally)
            tally = defaultdict(list)
            for article in xquad.articles(data):
                await try_claims(author, work, xquad.as_markdown(article), list(xquad.claims_about(article)), tally)
            report("From XQuAD's questions", tally)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asyncio.run(main(parser.parse_args().data))
