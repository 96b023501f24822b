"""The run that analyses a recording, once for everyone who may watch it. It never reads the title."""

import asyncio
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import col, select

from domain.ai import encoders
from domain.ai.metering import Meter
from domain.citations import succession
from domain.citations.citing import Quote
from domain.core.errors import Conflict, Invalid
from domain.core.i18n import translate
from domain.core.work import UnitOfWork
from domain.digests.entities import EditionDigest
from domain.materials import access
from domain.materials.entities import ContentBlock, Edition
from domain.materials.kinds import BlockKind, Format
from domain.runs import requests
from domain.runs.entities import Run, RunStatus
from domain.runs.leases import Lease
from domain.search.sentences import split_sentences
from domain.study import aids
from domain.study.entities import VideoAnalysis
from domain.study.notes import drafts
from domain.study.videos.chapters import chapters_of

ANALYSE = requests.RunKind("analyse-video", aids.QUEUE)
CONCEPTS, SUMMARY_POINTS, SAMPLED = 8, 6, 30
SUBJECTS_SUGGESTED, NEARLY_AS_CLOSE = 3, 0.8


class State(NamedTuple):
    edition: Edition
    findings: dict[str, Any] | None
    run: Run | None  # whoever asked for it


def subjects(language: str) -> dict[str, str]:
    """By what the encoder is shown of each."""
    return {
        "mathematics, algebra, geometry, calculus, statistics": translate("Mathematics", language),
        "physics, forces, energy, electricity, waves": translate("Physics", language),
        "chemistry, molecules, reactions, acids": translate("Chemistry", language),
        "biology, cells, genes, plants, animals": translate("Biology", language),
        "medicine, nursing, patients, disease, anatomy": translate("Medicine", language),
        "geography, geology, climate, oceans, maps": translate("Earth science", language),
        "astronomy, space, planets, rockets, the moon": translate("Space", language),
        "computer science, programming, algorithms, data": translate("Computing", language),
        "engineering, machines, construction, tools": translate("Engineering", language),
        "workplace safety, hazards, fire, emergencies, first aid": translate("Safety", language),
        "history, wars, empires, revolutions, the past": translate("History", language),
        "politics, government, nations, citizens, rights": translate("Politics", language),
        "law, courts, contracts, regulations": translate("Law", language),
        "economics, business, money, markets, management": translate("Business and economics", language),
        "psychology, behaviour, emotions, society": translate("Psychology and society", language),
        "philosophy, ethics, religion, meaning": translate("Philosophy", language),
        "literature, poetry, novels, grammar, languages": translate("Language and literature", language),
        "art, music, painting, film, design": translate("The arts", language),
        "cooking, food, nutrition, farming": translate("Food and farming", language),
        "sport, exercise, training, games": translate("Sport", language),
        "teaching, learning, schools, students": translate("Education", language),
    }


async def state_of(work: UnitOfWork, material_id: UUID) -> State:
    await access.material_to_read(work, material_id)
    if (edition := (await access.current_editions(work, [material_id])).get(material_id)) is None:
        raise Conflict("This material is still being read.")
    if not (edition.format.is_recording or edition.format is Format.CAPTIONS):
        raise Invalid("Only a video or a recording can be analysed.", field="materialId")
    row = await work.session.get(VideoAnalysis, edition.id, populate_existing=True)
    run = await work.session.get(Run, row.run_id) if row and row.run_id else None
    return State(edition, row.findings if row else None, run)


async def request(work: UnitOfWork, material_id: UUID) -> State:
    """It starts a run only if there is no analysis, and none is on its way."""
    edition = (await state_of(work, material_id)).edition
    adding = insert(VideoAnalysis).values(edition_id=edition.id, organization_id=edition.organization_id)
    await work.execute(adding.on_conflict_do_nothing())
    row = await work.session.get_one(VideoAnalysis, edition.id, with_for_update=True, populate_existing=True)
    _, findings, run = await state_of(work, material_id)
    if findings is None and (run is None or run.status in (RunStatus.FAILED, RunStatus.CANCELLED)):
        about = str((await access.material_to_read(work, material_id)).corpus_id)
        run = await requests.start(work, ANALYSE, edition.organization_id, edition_id=str(edition.id), about=about)
        row.run_id = run.id
    return State(edition, findings, run)


async def analyse(lease: Lease) -> None:
    async with lease.runtime.work(lease.principal) as work:
        edition = await access.edition_to_read(work, UUID(lease.run.arguments["edition_id"]))
        in_order = select(ContentBlock).filter_by(edition_id=edition.id).order_by(col(ContentBlock.position))
        blocks = [each for each in await work.all(in_order) if each.text.strip()]
        if not blocks:
            raise Invalid("Nothing is said or written in this recording, so there is nothing to analyse.")
        material, digest = (
            await access.material_to_read(work, edition.material_id),
            await work.session.get(EditionDigest, edition.id),
        )
        author = await aids.author_for(work, material.corpus_id)
        duration = edition.duration_seconds or max(each.end_seconds or each.start_seconds or 0 for each in blocks)
        await work.commit()
        chapters, points = await asyncio.to_thread(chapters_of, blocks, duration), []
        count = max(SUMMARY_POINTS // len(chapters), 1)
        for at, chapter in enumerate(chapters):
            await lease.report(at / len(chapters), "WRITING")
            points += await drafts.summed_up(
                author, chapter.title, _sentences(edition, chapter.blocks), edition.language, count
            )
        suggested = await _subjects_of(author.meter, blocks)
    terms = [Quote(edition.id, each["start"], each["text"]) for each in (digest.terms[:CONCEPTS] if digest else [])]
    openings = [Quote(edition.id, each.blocks[0].start_offset, each.blocks[0].text[:200]) for each in chapters]
    async with lease.work() as work:
        cited = await succession.cite_for_keeps(work, [*terms, *openings])
        (await work.session.get_one(VideoAnalysis, edition.id)).findings = {
            "summary": await drafts.as_lines(work, points),
            "concepts": [{"title": each.text, "citation_id": str(cited[each].id)} for each in terms],
            "chapters": [
                {"title": c.title, "citation_id": str(cited[q].id)} for c, q in zip(chapters, openings, strict=True)
            ],
            "subjects": suggested,
        }


def _sentences(edition: Edition, blocks: Sequence[ContentBlock]) -> list[Quote]:
    """What is shown counts where nothing is said."""
    told = [each for each in blocks if each.kind is BlockKind.SPEECH] or blocks
    spans = ((each, span) for each in told for span in split_sentences(each.text.replace("\n", " "), edition.language))
    return [Quote(edition.id, each.start_offset + start, each.text[start:end]) for each, (start, end) in spans]


async def _subjects_of(meter: Meter, blocks: Sequence[ContentBlock]) -> list[str]:
    """In English, which is translated when it is shown."""
    known, sample = subjects("en"), [each.text for each in blocks[:: max(len(blocks) // SAMPLED, 1)]]
    vectors = np.array(await encoders.embed_passages(meter, [*known, *sample], urgent=True))
    closeness = vectors[: len(known)] @ vectors[len(known) :].mean(axis=0)
    best = np.argsort(-closeness)[:SUBJECTS_SUGGESTED]
    return [list(known.values())[at] for at in best if closeness[at] >= NEARLY_AS_CLOSE * closeness.max()]
