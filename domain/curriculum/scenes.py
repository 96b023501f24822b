"""Tying a scene's quotes to the course's materials, and holding back a course whose scenes aren't proven."""

import asyncio
import copy
from collections.abc import Collection, Iterable
from uuid import UUID

from sqlmodel import col

from domain.blocks import references, scenes
from domain.blocks.kinds import BlockKind, Document
from domain.blocks.references import CITATION
from domain.citations import matching, succession
from domain.citations.citing import Quote
from domain.citations.entities import Citation
from domain.core.errors import Invalid
from domain.core.work import UnitOfWork
from domain.curriculum.entities import Block
from domain.materials import access, excerpts
from domain.materials.entities import Edition, Material

LONGEST_QUOTE = 1000


def citations_in(document: Document) -> list[Document]:
    return [
        one for group in ("steps", "mistakes") for each in document.get(group, ()) for one in each.get("citations", ())
    ]


async def cited(work: UnitOfWork, course_id: UUID, document: Document) -> Document:
    """Each citation gets both its words and its id. Words that no material has stay, and are shown to no student."""
    document = copy.deepcopy(document)
    known = await succession.sources(work, course_id, references.ids_in(document, CITATION))
    loose = []
    for each in citations_in(document):
        source = known.get(UUID(each[CITATION])) if CITATION in each else None
        own = source and source.citation.quote[:LONGEST_QUOTE]
        if own and matching.squeeze(each.setdefault("quote", own)) == matching.squeeze(own):
            continue
        if "quote" not in each:
            raise Invalid("That passage isn't in this material.", field="document")
        each.pop(CITATION, None)
        loose.append(each)
    found = await _find(work, course_id, {each["quote"] for each in loose})
    for each in (each for each in loose if each["quote"] in found):
        each[CITATION] = str(found[each["quote"]].id)
    return document


def requoted(document: Document, successors: dict[str, Citation | None]) -> Document:
    """With the words of each changed passage's successor. One that has gone keeps only its words."""
    for each in (each for each in citations_in(document) if each.get(CITATION) in successors):
        if after := successors[each.pop(CITATION)]:
            each |= {CITATION: str(after.id), "quote": after.quote[:LONGEST_QUOTE]}
    return document


async def check_proven(blocks: Iterable[Block]) -> None:
    for block in (each for each in blocks if each.kind is BlockKind.SCENE):
        if (await scenes.check(block.document)).problems:
            raise Invalid(
                "The practical “{title}” isn't proven completable. Open it to see what to mend.",
                title=block.document["title"],
            )


async def _find(work: UnitOfWork, course_id: UUID, words: Collection[str]) -> dict[str, Citation]:
    """Materials that students can open come first."""
    current = access.visible_editions(work.principal).where(Material.corpus_id == course_id, col(Edition.is_current))
    ordered = current.where(col(Material.archived_at).is_(None)).order_by(
        col(Material.is_authors_only), col(Material.created_at)
    )
    quotes: dict[str, Quote] = {}
    for edition in await work.all(ordered) if words else ():
        if sought := [each for each in words if each not in quotes]:
            text = await excerpts.whole_text(work, edition.id)
            quotes |= await asyncio.to_thread(_located, edition.id, text, sought)
    citations = await succession.cite_for_keeps(work, quotes.values()) if quotes else {}
    return {each: citations[quote] for each, quote in quotes.items()}


def _located(edition_id: UUID, text: str, sought: list[str]) -> dict[str, Quote]:
    squeezed = matching.squeeze(text)
    present = [each for each in sought if matching.squeeze(each) in squeezed]
    spans = matching.locate(matching.Text(text), [(each, 0) for each in present]) if present else []
    return {each: Quote(edition_id, at[0], text[slice(*at)]) for each, at in zip(present, spans, strict=True) if at}
