"""Which paper a PDF is, by its first page."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from uuid import UUID

from sqlmodel import col, select

from domain.core.errors import DomainError
from domain.files import keeping
from domain.library import access, importing, shelving
from domain.library.entities import Import, Paper
from domain.library.services import arxiv, crossref
from domain.library.services.web import OpenWeb, Web
from domain.materials.access import current_editions, file_of
from domain.materials.entities import ContentBlock, Material
from domain.materials.kinds import BlockKind
from domain.references.identifiers import arxiv_id_in, doi_in
from domain.references.markup import folded
from domain.references.record import Reference
from domain.runs.entities import Run
from domain.runs.leases import Lease

MOST_TRIED = 3
OPENING_BLOCKS = 40


async def identify(lease: Lease, open_web: OpenWeb, first_page: Callable[[Path], Awaitable[str]]) -> None:
    paper_id, is_new = UUID(lease.run.arguments["paper_id"]), lease.run.arguments["is_new"]
    async with lease.work() as work:
        paper = await work.session.get(Paper, paper_id)
        reading = select(Run).join(Material, col(Material.run_id) == Run.id)
        run = await work.first(reading.where(Material.id == paper.material_id)) if paper and is_new else None
        editions = await current_editions(work, [paper.material_id] if run and paper and paper.material_id else [])
        opening = select(ContentBlock).where(col(ContentBlock.edition_id).in_(each.id for each in editions.values()))
        blocks = await work.all(opening.order_by(col(ContentBlock.position)).limit(OPENING_BLOCKS))
        files = [await file_of(work, each) for each in editions.values()]
        has_tally = await work.session.get(Import, lease.run.id) is not None
    if run and not run.status.is_over:
        await lease.wait_for_others()
    if paper and blocks:
        async with open_web(lease.runtime) as web:
            stated = next(iter(editions.values())).title
            printed = await first_page(await keeping.write_out(lease.runtime, files[0], web.scratch / "paper.pdf"))
            reference = await _looked_up(web, printed, blocks) or _as_printed(paper.reference, stated, blocks)
        is_new = await _settle(lease, paper_id, reference)
    if has_tally:
        async with importing.tallying(lease) as (_, _, tally):
            tally.added, tally.merged = int(is_new), int(not is_new)
        await importing.announce(lease)


async def _looked_up(web: Web, printed: str, blocks: Sequence[ContentBlock]) -> Reference | None:
    """A page also names other works, so a record counts only if its title is at the top."""
    page = printed.strip() or " ".join(each.text for each in blocks if each.page == 1)  # a scan has only what OCR read
    top = folded(" ".join(each.text for each in blocks)[:1000] + page[:500]).replace(" ", "")
    words = re.findall(r"(?i)arxiv:\s?\S+|\b10\.\d{4}\S+", page)
    for word in [*dict.fromkeys(words)][:MOST_TRIED]:
        with suppress(DomainError):
            if arxiv_id_in(word) or doi_in(word):
                asking = (
                    arxiv.look_up(web, arxiv_id_in(word)) if arxiv_id_in(word) else crossref.look_up(web, doi_in(word))
                )
                reference = (await asking).reference
                if folded(reference.title).replace(" ", "")[:60] in top:
                    return reference
    return None


def _as_printed(named: Reference, stated: str | None, blocks: Sequence[ContentBlock]) -> Reference:
    heading = next((each.text for each in blocks[:5] if each.kind is BlockKind.HEADING), None)
    under = (e.text for e in blocks if e.kind is not BlockKind.HEADING and "abstract" in map(str.lower, e.heading_path))
    return named.but(title=(heading or stated or named.title)[:500], abstract=" ".join(under)[:4000])


async def _settle(lease: Lease, paper_id: UUID, reference: Reference) -> bool:
    """Whether it is still a paper of its own. It stays one if its twin has another file, so that neither is lost."""
    async with lease.work() as work:
        paper = await access.to_edit(work, Paper, paper_id)
        twins = (await shelving.holdings(work, paper.library_id, [reference])).twins_of(reference)
        if not reference.people:  # all that is known is its title
            same = select(Paper).filter_by(library_id=paper.library_id, by_title=folded(reference.title)[:200])
            twins = [*await work.all(same)] if len(reference.title.split()) > 3 else []
        kept = next((e for e in twins if e.id != paper.id and not (e.material_id and e.has_full_text)), None)
        paper.describe(reference)
        await shelving.rekey(work, [paper])
        if material := await work.session.get(Material, paper.material_id):
            material.title = (kept or paper).reference.title[:200]
        if kept:
            await shelving.absorb(work, await access.library_to_read(work, paper.library_id), kept, paper)
        return kept is None
