"""What a student knows of each topic, from all that they have done on its passages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from domain.citations.entities import Citation
from domain.core.tables import now
from domain.core.work import UnitOfWork
from domain.corpora.access import corpus_to_read
from domain.study import topics
from domain.study.entities import Evidence, Origin
from domain.study.topics import Locator, Topic

WEIGHTS = {Origin.QUIZ: 1.0, Origin.PRACTICAL: 1.0, Origin.ROUND: 0.8, Origin.CARD: 0.5}
DOUBT = 0.6  # the weight of not knowing, which evidence must outweigh
EACH_EARLIER = 0.8
HALF_LIFE_DAYS = 60
FAMILIAR, MASTERED = 0.4, 0.7
MOST_READ = 5000  # the newest pieces of evidence in a corpus


class Standing(StrEnum):
    NEW = "NEW"
    LEARNING = "LEARNING"
    FAMILIAR = "FAMILIAR"
    MASTERED = "MASTERED"


@dataclass(frozen=True)
class Known:
    topic: Topic
    evidence: Sequence[Evidence] = field(default_factory=list)  # newest first

    @property
    def knowledge(self) -> float:
        return knowledge_from(self.evidence, now())

    @property
    def standing(self) -> Standing:
        if not self.evidence:
            return Standing.NEW
        return [Standing.LEARNING, Standing.FAMILIAR, Standing.MASTERED][
            sum(self.knowledge >= e for e in (FAMILIAR, MASTERED))
        ]

    @property
    def need(self) -> float:
        """What went badly comes before what hasn't been tried."""
        return 1 - (self.knowledge if self.evidence else FAMILIAR)


def knowledge_from(evidence: Sequence[Evidence], at: datetime) -> float:
    """From 0 to 1. It fades, since old evidence weighs less against the doubt."""
    weights = [
        WEIGHTS[each.origin] * EACH_EARLIER**place * 0.5 ** ((at - each.created_at).days / HALF_LIFE_DAYS)
        for place, each in enumerate(evidence)
    ]
    return sum(weight * each.share for weight, each in zip(weights, evidence, strict=True)) / (sum(weights) + DOUBT)


async def of_corpus(work: UnitOfWork, corpus_id: UUID) -> list[Known]:
    """In the order of the materials. Evidence follows its passage into a new edition, unless the words changed."""
    await corpus_to_read(work, corpus_id)
    listed, successor = await topics.of_corpus(work, corpus_id), aliased(Citation)
    place = [
        sa.func.coalesce(getattr(successor, each), getattr(Citation, each)) for each in ("edition_id", "start_offset")
    ]
    rows = await work.session.exec(
        select(Evidence, place[0], place[1])
        .where(Evidence.organization_id == work.principal.workspace_id, Evidence.corpus_id == corpus_id)
        .join(Citation, (col(Citation.id) == Evidence.citation_id) & ~col(Citation.is_outdated))
        .outerjoin(successor, col(successor.id) == Citation.successor_id)
        .order_by(col(Evidence.created_at).desc())
        .limit(MOST_READ)
    )
    locator, found = Locator(listed), defaultdict(list)
    for evidence, edition_id, offset in rows:
        found[locator.at(edition_id, offset)].append(evidence)
    return [Known(each, found[each]) for each in listed]


async def record(
    work: UnitOfWork, corpus_id: UUID, citation_id: UUID, origin: Origin, share: float, **more: object
) -> None:
    """Nothing, if the passage has been deleted."""
    if await work.first(select(Citation.id).filter_by(id=citation_id).with_for_update(read=True, key_share=True)):
        own = {"organization_id": work.principal.workspace_id, "corpus_id": corpus_id, "citation_id": citation_id}
        await work.add(Evidence.model_validate(own | {"origin": origin, "share": share} | more))
