"""The procedures in a course's materials that would make practicals, and have none yet."""

import asyncio
import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from domain.blocks.kinds import BlockKind
from domain.citations.matching import squeeze
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_edit
from domain.curriculum import contents
from domain.curriculum.entities import Block, Lesson
from domain.curriculum.scenes import citations_in
from domain.generation import sections
from domain.generation.practicals import by_rule, procedures
from domain.generation.sections import Source

MOST_OFFERS = 50
FEWEST_OFFERED_STEPS = 3
KEPT_SECONDS = 86400


class Offer(NamedTuple):
    title: str
    sentences: list[str]
    step_count: int
    section_key: str

    @property
    def prompt(self) -> str:
        """Its opening tells it from a namesake."""
        return f"{self.title}. {self.sentences[0]}"[:300]


async def for_course(work: UnitOfWork, course_id: UUID) -> list[tuple[Offer, UUID | None]]:
    """Each with the lesson that teaches it, if one does."""
    await corpus_to_edit(work, course_id)
    draft = contents.Version(course_id)
    made = await work.all(contents.parts(Block, draft).where(Block.kind == BlockKind.SCENE))
    quoted = {squeeze(each.get("quote", "")) for block in made for each in citations_in(block.document)}
    lessons = {key: each.id for each in await work.all(contents.parts(Lesson, draft)) for key in each.section_keys}
    return [
        (offer, lessons.get(offer.section_key))
        for offer in await _found(work, course_id)
        if 2 * sum(squeeze(each) in quoted for each in offer.sentences) <= len(offer.sentences)
    ]


async def _found(work: UnitOfWork, course_id: UUID) -> list[Offer]:
    """Reading every material is slow, so it is done once for each set of editions."""
    editions = sorted(str(each.id) for each in await work.all(sections.teachable(work, course_id)))
    key = f"practical-offers:{hashlib.sha256(' '.join(editions).encode()).hexdigest()}"
    if kept := await work.runtime.redis.get(key):
        return [Offer(*each) for each in json.loads(kept)]
    sources = await sections.sources_of(work, course_id)
    await work.commit()
    found = await asyncio.to_thread(_offers_in, sources)
    await work.runtime.redis.set(key, json.dumps(found), ex=KEPT_SECONDS)
    return found


def _offers_in(sources: Sequence[Source]) -> list[Offer]:
    """An offer is a promise, so most of its things must be ones that can be shown."""
    found = []
    for each in procedures.written_in(sources)[: procedures.MOST_COMPARED]:
        if each.language in by_rule.GRAMMARS and len(each.sentences) <= procedures.MOST_SENTENCES:
            plan = by_rule.plan_of(*each[:3])
            real = sum(bool(item.prop or item.is_door) for item in plan.items.values())
            if len(plan.steps) >= FEWEST_OFFERED_STEPS and real >= max(2, len(plan.items) / 2):
                found.append(Offer(each.title, each.sentences, len(plan.steps), each.section_key))
    return found[:MOST_OFFERS]
