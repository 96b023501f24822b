"""Makes an edition's digest from its chunks and their vectors. It needs no language model."""

import asyncio
import math
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.core.work import UnitOfWork
from domain.digests import terms
from domain.digests.entities import EditionDigest, KeyTerm, Section, Spot
from domain.materials import excerpts
from domain.materials.entities import ContentBlock, Edition
from domain.materials.kinds import BlockKind
from domain.runs.leases import Lease
from domain.search import keywords
from domain.search.entities import Chunk, ChunkVector

MAX_CHUNKS = 600  # spread evenly over a longer material
MAX_SECTIONS = 60
MAX_HEADING = 200
TERM_CANDIDATES, KEY_TERMS = 40, 12
SUMMARY_SENTENCES = 5
VARIETY = 0.4  # how much likeness to a sentence already chosen counts against another
SHORTEST = 24
GOOD_LENGTH = range(30, 300)
_CARRIES_ON = re.compile(r"(?:And|But|So|Or|It|They|He|She|That|These|However|А|И|Но|Он[аои]?|Однако)\b")


async def distil(lease: Lease, edition: Edition) -> None:
    async with lease.runtime.work(lease.principal) as work:
        if await work.session.get(EditionDigest, edition.id):
            return
        chunks, vectors = await _sample(work, edition)
        sections = await _outline(work, edition)
        key_terms = await _key_terms(Meter(work, edition.organization_id, "ingest"), edition, chunks, vectors)
    members = defaultdict(list)
    for number, chunk in enumerate(chunks):
        members[bisect_right(sections, chunk.start_offset, key=lambda section: section["start"]) - 1].append(number)
    for place, section in enumerate(sections):
        own = members[place]
        section["summary"] = next(iter(_summary([chunks[each] for each in own], vectors[own], key_terms, 1)), None)
    digest = EditionDigest(
        edition_id=edition.id,
        organization_id=edition.organization_id,
        sections=sections,
        terms=key_terms,
        summary=_summary(chunks, vectors, key_terms, SUMMARY_SENTENCES),
    )
    async with lease.work() as work:
        for spot in (*key_terms, *digest.summary, *(each["summary"] for each in sections if each["summary"])):
            span = spot["start"], spot["start"] + len(spot["text"])
            found = excerpts.cut(await excerpts.blocks_between(work, edition.id, *span), *span)
            spot["page"], spot["start_seconds"] = found.page, found.start_seconds
        await work.execute(insert(EditionDigest).values(digest.model_dump()).on_conflict_do_nothing())


async def _sample(work: UnitOfWork, edition: Edition) -> tuple[list[Chunk], Any]:
    ids = await work.all(select(Chunk.id).where(Chunk.edition_id == edition.id).order_by(col(Chunk.start_offset)))
    pairs = select(Chunk, ChunkVector.embedding).join(ChunkVector, col(ChunkVector.chunk_id) == Chunk.id)
    spread = pairs.where(col(Chunk.id).in_(ids[:: math.ceil(len(ids) / MAX_CHUNKS) or 1]))
    rows = (await work.session.exec(spread.order_by(col(Chunk.start_offset)))).all()
    return [row[0] for row in rows], np.array([row[1] for row in rows])


async def _outline(work: UnitOfWork, edition: Edition) -> list[Section]:
    """As many levels of headings as fit."""
    depth = sa.func.jsonb_array_length(ContentBlock.heading_path)
    headings = sa.select(col(ContentBlock.text), col(ContentBlock.start_offset), depth, col(ContentBlock.page)).where(
        col(ContentBlock.edition_id) == edition.id, col(ContentBlock.kind) == BlockKind.HEADING
    )
    rows = (await work.execute(headings.order_by(col(ContentBlock.position)))).all()
    kept: list[int] = []
    counts = Counter(row[2] for row in rows)
    for level in sorted(counts):
        so_far = sum(counts[each] for each in kept)
        if so_far > 1 and so_far + counts[level] > MAX_SECTIONS:
            break
        kept.append(level)
    chosen = [row for row in rows if row[2] in kept]
    return [
        Section(text=text[:MAX_HEADING], start=start, depth=kept.index(level) + 1, page=page, summary=None)
        for text, start, level, page in chosen[:: math.ceil(len(chosen) / MAX_SECTIONS) or 1]
    ]


async def _key_terms(meter: Meter, edition: Edition, chunks: Sequence[Chunk], vectors: Any) -> list[KeyTerm]:
    """Frequent, and close in meaning to the material as a whole, which "shall" and "going" are not."""
    words = {word.lower() for chunk in chunks for word in terms.WORD.findall(chunk.text)}
    stems = await keywords.stems_of(meter.work, list(words), edition.language)
    candidates = await asyncio.to_thread(terms.candidates, chunks, stems, TERM_CANDIDATES)
    if not candidates:
        return []
    closeness = await encoders.embed_passages(meter, [each.term["text"] for each in candidates]) @ vectors.mean(axis=0)
    merit = (closeness - closeness.min() + 1e-6) * np.sqrt([each.weight for each in candidates])
    chosen: list[terms.Candidate] = []
    for each in (candidates[at] for at in np.argsort(-merit)):
        if sum(bool(set(each.stems) & set(other.stems)) for other in chosen) < 2:
            chosen.append(each)
    return [each.term for each in chosen[:KEY_TERMS]]


def _summary(chunks: Sequence[Chunk], vectors: Any, key_terms: Sequence[KeyTerm], count: int) -> list[Spot]:
    """A sentence from each of the most central chunks, avoiding repeats. Openings tend to say what follows."""
    sentences = [_best_sentence(chunk, key_terms) for chunk in chunks]
    left = [at for at, sentence in enumerate(sentences) if sentence]
    if not left:
        return []
    centrality = vectors @ vectors.mean(axis=0)
    spread = centrality.std()
    centrality[left[0]] += spread
    centrality -= [2 * spread * (not each or not _stands_alone(each["text"])) for each in sentences]
    likeness = np.zeros(len(chunks))
    chosen: list[int] = []
    while left and len(chosen) < count:
        merit = centrality - VARIETY * likeness
        chosen.append(best := left.pop(int(merit[left].argmax())))
        likeness = np.maximum(likeness, vectors @ vectors[best])
    return [sentence for at in chosen if (sentence := sentences[at])]


def _stands_alone(text: str) -> bool:
    is_whole = text[-1] in ".。!" and not text[0].islower()
    return is_whole and len(text) in GOOD_LENGTH and not _CARRIES_ON.match(text)


def _best_sentence(chunk: Chunk, key_terms: Sequence[KeyTerm]) -> Spot | None:
    def merit(span: tuple[int, int]) -> tuple[bool, int]:
        text = chunk.text[slice(*span)]
        named = sum(term["text"].lower() in text.lower() for term in key_terms)
        return _stands_alone(text), min(named, 2)

    def is_prose(span: tuple[int, int]) -> bool:
        text = chunk.text[slice(*span)]
        return len(text) >= SHORTEST and sum(map(str.isalpha, text)) > 0.65 * len(text)

    best = max(filter(is_prose, chunk.sentences), key=merit, default=None)
    return Spot(text=chunk.text[slice(*best)], start=chunk.start_offset + best[0]) if best else None
